"""What `grader check` prints. It uses Click's colours, as importing Rich would slow every check."""

import os
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from math import ceil
from pathlib import Path

import click

from .._grading.redaction import for_student
from .._results import Finding, Game, Hand, Result
from .comparison import compare, marked_step
from .differences import Piece, Pieces, by_character, explain
from .text import CODE, SUIT_SIGNS, clip, counted, visible

_MOST_STEPS, _MOST_TRACEBACK_LINES, _LONGEST_TEXT = 3, 5, 400
_SHELL_LINES = 2  # the command above, and the next prompt below
_GUTTER = 12  # columns for "  Expected  "


def print_feedback(result: Result, shadowing: Sequence[str], page: Path | None) -> None:
    result = for_student(result)
    sections = [_heading(result)]
    if result.findings:
        sections += _first_finding(result.findings[0], result.source)
    sections += [_other_findings(result.findings[1:]), _remarks(result, shadowing), _footer(result, page)]
    text = _fitted([lines for lines in sections if lines])
    click.echo(text, color=False if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" else None)


def _fitted(sections: list[list[str]]) -> str:
    """Give up blank lines, from the bottom, where that keeps it all on one screen."""
    columns, rows = shutil.get_terminal_size()
    used = sum(ceil(len(click.unstyle(line)) / columns) for lines in sections for line in lines)
    spare = rows - _SHELL_LINES - used
    gaps = min(spare, len(sections) - 1) if spare >= 0 else len(sections) - 1
    return "\n".join("\n".join(lines) + "\n" * (index < gaps) for index, lines in enumerate(sections))


def _width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 100))


def _say(text: str, colour: str | None = None, bold: bool = False, hang: int = 0) -> list[str]:
    """Wrapped, with code picked out."""
    lines = textwrap.wrap(
        visible(clip(text, _LONGEST_TEXT)), _width(), subsequent_indent=" " * hang, break_on_hyphens=False
    )
    if colour or bold:
        return [click.style(line, fg=colour, bold=bold) for line in lines]
    return [CODE.sub(lambda code: click.style(code[0], fg="cyan"), line) for line in lines]


def _quote(text: str) -> str:
    return clip("  " + visible(text.expandtabs(4)), _width())


def _heading(result: Result) -> list[str]:
    if result.score is None:
        reason = _say(f"The grader could not do its job: {result.error}")
        advice = _say("This is not a mark. Try again, and tell your teacher if it happens twice.")
        return [*_say(f"{result.name} was not graded.", "yellow", True), *reason, *advice]
    score = f"{result.name}: {result.score} out of {result.max_score}"
    if result.passed:
        return [*_say(f"{score}.", bold=True), *_say("Ready to hand in. Well done!", "green", True)]
    to_fix = f", with {counted(len(result.findings), 'thing')} to fix" * bool(result.findings)
    return _say(f"{score}{to_fix}.")


def _first_finding(finding: Finding, source: str) -> list[list[str]]:
    evidence = _evidence(finding)
    seen = "" if finding.traceback else finding.seen
    advice = [*_say(seen), *_say(finding.wanted)]
    advice += _say(f"Hint: {finding.hint}", hang=6) if finding.hint else []
    places = []
    stopped_at = [line for line in finding.traceback.split("\n") if line.startswith("  File")][-1:]
    if finding.line and f", line {finding.line}," not in "".join(stopped_at):
        code = "".join(source.split("\n")[finding.line - 1 : finding.line]).strip()
        places.append(clip(f"Look at line {finding.line}:  {visible(code)}", _width()))
    if finding.replay:  # never wrapped, so that it can be copied
        places += ["Play this game yourself:", "  " + click.style(visible(finding.replay), fg="cyan")]
    title = _say(f"Fix this first: {finding.message}  ({finding.rule})", "red", True, hang=2)
    return [title, _steps(finding.game) if finding.game else [], evidence, advice, places]


def _steps(game: Game) -> list[str]:
    steps = game.steps[: marked_step(game) + 1][-_MOST_STEPS:]
    rows = [
        [clip(visible(step.caption), 22), *map(_hand, (*step.hands[1:], *step.hands[:1]))] for step in steps
    ]
    widths = [max(len(row[column]) for row in rows) for column in range(min(map(len, rows), default=0))]
    padded = ([*map(str.ljust, row, widths), *row[len(widths) :]] for row in rows)
    lines = ["   ".join(row).rstrip() for row in padded]
    if len(game.moves) >= len(steps) and game.moves:  # the steps do not tell them all
        lines.append(clip("Typed: " + ", ".join(visible(repr(move)) for move in game.moves), _width() - 2))
    return [
        part
        for line in lines
        for part in textwrap.wrap(line, _width(), initial_indent="  ", subsequent_indent=" " * 6)
    ]


def _hand(hand: Hand) -> str:
    cards = " ".join(rank + SUIT_SIGNS.get(suit, "?" if suit else "") for rank, suit in hand.cards)
    owner = hand.owner.replace("Your second hand", "Second")
    return visible(f"{owner}: {cards}" + f" = {hand.count}" * (hand.count is not None))


def _evidence(finding: Finding) -> list[str]:
    if finding.traceback:
        *frames, error = finding.traceback.split("\n")[1:] or [""]
        last = [_quote(line.removeprefix("  ")) for line in frames[1 - _MOST_TRACEBACK_LINES :]]
        return [*last, *_say(f"  {error}", hang=4)]
    if miss := finding.near_miss:
        note = explain(miss)
        return [*_pair(*by_character(miss)), *(_say(f"  {note}", hang=2) if note else [])]
    for row in compare(finding.game) if finding.game else ():
        if row.difference:
            return list(_pair(*row.difference))
        if (
            row.marked
            and row.printed
            and row.printed.typed is None
            and any(map(str.isalnum, row.printed.text))
        ):
            return list(_underlined("Printed", (Piece(row.printed.text),), "red", 0))
    return []


def _pair(printed: Pieces, expected: Pieces) -> Iterator[str]:
    """Both lines lose the same start, if that is needed to keep the first difference on the screen."""
    room = _width() - _GUTTER
    marks = [_carets(pieces) for pieces in (printed, expected)]
    first = min((mark.index("^") for mark in marks if "^" in mark), default=0)
    skip = max(0, min(first - room // 3, max(map(len, marks)) - room))
    yield from _underlined("Printed", printed, "red", skip)
    yield from _underlined("Expected", expected, "green", skip)


def _carets(pieces: Pieces) -> str:
    return "".join(("^" if piece.differs else " ") * len(visible(piece.text)) for piece in pieces)


def _underlined(label: str, pieces: Pieces, colour: str, skip: int) -> Iterator[str]:
    text, room = "".join(visible(piece.text) for piece in pieces), _width() - _GUTTER
    yield f"  {label}".ljust(_GUTTER) + clip("…" + text[skip + 1 :] if skip else text, room)
    if carets := _carets(pieces)[skip : skip + room].rstrip():
        yield " " * _GUTTER + click.style(carets, fg=colour, bold=True)


def _other_findings(findings: Sequence[Finding]) -> list[str]:
    lines = [click.style("After that:", bold=True)] if findings else []
    for number, finding in enumerate(findings, 2):
        place = f"line {finding.line}, " if finding.line else ""
        lines += _say(f"  {number}. {finding.message}  ({place}{finding.rule})", hang=5)
    return lines


def _remarks(result: Result, shadowing: Sequence[str]) -> list[str]:
    lines = []
    for name in shadowing:
        warning = f"Warning: rename {name} in this folder. When you run your game, Python will import it"
        lines += _say(f"{warning} in place of its own {name.removesuffix('.py')} module.", "yellow", hang=2)
    if unreached := sum(rule.status == "not reached" for rule in result.rules):
        lines += _say(f"{counted(unreached, 'rule')} could not be tested yet. Fix this and check again.")
    return lines + [line for note in result.notes for line in _say(f"Note: {note}", hang=6)]


def _footer(result: Result, page: Path | None) -> list[str]:
    coverage, lines = result.coverage, []
    if result.score is not None:
        parts = [f"{counted(result.games, 'game')} played"]
        parts += [f"{coverage.reached} of {coverage.total} situations reached"] * bool(coverage.total)
        parts += [result.protection.partition(" (")[0]] * bool(result.protection)
        lines.append("; ".join(parts) + ".")
    if page:
        lines.append(f"Full report: {visible(str(page))}")
    elif len(result.findings) > 1:
        lines.append("Add --open to see them all in your browser.")
    return [click.style(line, dim=True) for line in lines]
