"""What `grader check` prints.

In comes a student's view; out goes the first finding in full and a line for each of the others, on one
screen where that is possible. It uses Click's colours, as importing Rich would slow every check.
"""

import os
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from math import ceil
from pathlib import Path

import click

from grader._model.presentation import Presentation
from grader._model.results import Crash, Finding, Line, ShownGame
from grader._model.student_view import StudentView
from grader._output.comparison import compare, flagged_step
from grader._output.differences import Difference, Piece, Pieces, by_character, explain
from grader._output.places import where_to_look
from grader._output.points import rule_state, the_sum
from grader._output.text import (
    CODE,
    STILL_CHECKING,
    clip,
    counted,
    first_sight,
    how_far,
    how_it_was_run,
    how_much_was_tried,
    is_next_step,
    keys_for,
    not_all_tried,
    past_typos,
    readiness,
    things_to_do,
    try_it,
    visible,
    what_to_type,
)

_MOST_STEPS, _MOST_TRACEBACK_LINES, _LONGEST_TEXT = 3, 5, 400
_LONGEST_MOVES = 4000
_MOST_NAMED = 5  # scenarios
_SHELL_LINES = 2  # the command above, and the next prompt below
_GUTTER = 12  # columns for "  Expected  "


def print_feedback(
    view: StudentView,
    shadowing: Sequence[str],
    page: Path | None,
    presentation: Presentation,
    assignment: str = "",
) -> None:
    sections = [_heading(view, presentation), _say(how_far(view), "green")]
    if view.findings:
        sections += _first_finding(view.findings[0], view, presentation)
    sections += [
        _other_findings(view),
        _failed_scenarios(view),
        _remarks(view, shadowing),
    ]
    style, footer = _style(view), _footer(view, page, assignment)
    if view.findings and _spare_rows([*sections, style, footer]) < 0:  # a mistake must not scroll away
        style = _style_in_brief(view)
    print_text(_fitted([lines for lines in (*sections, style, footer) if lines]))


def first_sight_text(view: StudentView, presentation: Presentation) -> str:
    """One game that goes wrong, laid out as the feedback will have it."""
    [finding] = view.findings
    sections = [
        _say(first_sight(view), bold=True),
        _steps(finding.game, presentation) if finding.game else [],
        _evidence(finding, presentation),
        _seen_and_wanted(finding),
        _say(STILL_CHECKING, "yellow"),
    ]
    return _fitted([lines for lines in sections if lines])


def first_sight_in_brief(view: StudentView) -> str:
    [finding] = view.findings
    lines = [*_say(first_sight(view), bold=True), *_say(finding.seen), *_say(finding.wanted)]
    return "\n".join(lines + _say(STILL_CHECKING, "yellow"))


def print_text(text: str) -> None:
    click.echo(text, color=False if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" else None)


def _spare_rows(sections: list[list[str]]) -> int:
    columns, rows = shutil.get_terminal_size()
    used = sum(ceil(len(click.unstyle(line)) / columns) for lines in sections for line in lines)
    return rows - _SHELL_LINES - used


def _fitted(sections: list[list[str]]) -> str:
    """Give up blank lines, from the bottom, where that keeps it all on one screen."""
    spare = _spare_rows(sections)
    gaps = min(spare, len(sections) - 1) if spare >= 0 else len(sections) - 1
    fitted = []
    for index, lines in enumerate(sections):
        fitted += lines
        if index < gaps:
            fitted.append("")
    return "\n".join(fitted)


def _width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 100))


def _say(
    text: str, colour: str | None = None, bold: bool = False, hang: int = 0, most: int = _LONGEST_TEXT
) -> list[str]:
    """Wrapped, with code picked out."""
    lines = textwrap.wrap(
        visible(clip(text, most)), _width(), subsequent_indent=" " * hang, break_on_hyphens=False
    )
    if colour or bold:
        return [click.style(line, fg=colour, bold=bold) for line in lines]
    return [CODE.sub(lambda code: click.style(code[0], fg="cyan"), line) for line in lines]


def _quote(text: str) -> str:
    return clip("  " + visible(text.expandtabs(4)), _width())


def _heading(view: StudentView, presentation: Presentation) -> list[str]:
    name = view.name
    if view.score is None:
        reason = _say(f"The reason: {view.error}")
        game = [_quote(line.text + (line.typed or "")) for line in view.unread_game]
        advice = _say("This is not a mark. If you cannot put that right yourself, show it to your teacher.")
        return [*_say(f"{name} was not graded.", "yellow", True), *reason, *game, *advice]
    score = f"{name}: {view.score} out of {view.max_score}"
    if view.passed:
        verdict, next_step = readiness(view, presentation)
        if not (view.partial or view.refused):
            verdict += " Well done!"
        colour = "yellow" if view.refused else "green"
        return [*_say(f"{score}.", bold=True), *_say(verdict, colour, True), *_say(next_step)]
    if to_do := things_to_do(view):
        return _say(f"{score}, with {to_do}.")
    return _say(f"{score}.")


def _first_finding(finding: Finding, view: StudentView, presentation: Presentation) -> list[list[str]]:
    lead, colour = ("Build this next", None) if is_next_step(finding) else ("Fix this first", "red")
    title = _say(f"{lead}: {finding.message}  ({finding.rule})", colour, True, hang=2)
    steps = _steps(finding.game, presentation) if finding.game else []
    return [
        title,
        steps,
        _evidence(finding, presentation),
        _advice(finding),
        _places(finding, view, presentation),
    ]


def _seen_and_wanted(finding: Finding) -> list[str]:
    lines = [] if finding.crash else _say(finding.seen)  # the traceback says what was seen
    return lines + _say(finding.wanted)


def _advice(finding: Finding) -> list[str]:
    lines = _seen_and_wanted(finding)
    if is_next_step(finding) or finding.typo:
        lines += _say(finding.hint)
    elif finding.hint:
        lines += _say(f"Hint: {finding.hint}", hang=6)
    return lines


def _places(finding: Finding, view: StudentView, presentation: Presentation) -> list[str]:
    lines = []
    last = finding.crash.frames[-1] if finding.crash else None
    traceback_ends_there = last and (last.file, last.line) == (finding.file, finding.line)
    if finding.line and (finding.columns or not traceback_ends_there):
        lines += _marked_line(finding, view)
    elif finding.region:
        lines += _say(f"{where_to_look(finding, view)}.")
    if finding.replay:  # never wrapped, so that it can be copied
        lines += [f"{try_it(presentation.unit)}:", "  " + click.style(visible(finding.replay), fg="cyan")]
        if finding.game and finding.game.moves:
            lines += _say(f"  {what_to_type(finding.game.moves)}", hang=4, most=_LONGEST_MOVES)
    return lines


def _marked_line(finding: Finding, view: StudentView) -> list[str]:
    where = f"{where_to_look(finding, view)}:"
    if view.helpers:  # with a file's name in it, that leaves too little room for the code
        return [*_say(where), *_with_carets("  ", finding, view.source_of(finding.file))]
    return _with_carets(f"{where}  ", finding, view.source)


def _with_carets(lead: str, finding: Finding, source: str) -> list[str]:
    text = source.split("\n")[(finding.line or 1) - 1 :][:1] or [""]
    start, end = finding.columns or (0, 0)
    before, part, after = text[0][:start].lstrip(), text[0][start:end], text[0][end:].rstrip()
    if not before:
        part, after = (part.lstrip(), after) if part.strip() else ("", after.lstrip())
    room = _width() - len(lead)
    if len(visible(before)) > room * 2 // 3:
        before = "…" + before[-room // 3 :]
    lines = [clip(lead + visible(before + part + after), _width())]
    if part and (before or after):
        carets = (" " * len(lead + visible(before)) + "^" * len(visible(part)))[: _width()]
        lines.append(click.style(carets, fg="yellow", bold=True))
    return lines


def _steps(game: ShownGame, presentation: Presentation) -> list[str]:
    steps = game.steps[: flagged_step(game, presentation.listed_item) + 1][-_MOST_STEPS:]
    rows = [
        [clip(visible(step.caption), 22), *map(visible, presentation.hands_as_text(step.hands))]
        for step in steps
    ]
    widths = [max(len(row[column]) for row in rows) for column in range(min(map(len, rows), default=0))]
    padded = ([*map(str.ljust, row, widths), *row[len(widths) :]] for row in rows)
    lines = ["   ".join(row).rstrip() for row in padded]
    return [
        part
        for line in lines
        for part in textwrap.wrap(line, _width(), initial_indent="  ", subsequent_indent=" " * 6)
    ]


def _evidence(finding: Finding, presentation: Presentation) -> list[str]:
    if finding.crash:
        return _end_of_traceback(finding.crash)
    if miss := finding.near_miss:
        lines = list(_one_above_the_other(by_character(miss)))
        if note := explain(miss):
            lines += _say(f"  {note}", hang=2)
        return lines
    return _flagged_line(finding.game, presentation) if finding.game else []


def _end_of_traceback(crash: Crash) -> list[str]:
    *earlier, last = crash.lines[-_MOST_TRACEBACK_LINES:]
    return [*(_quote(line.removeprefix("  ")) for line in earlier), *_say(f"  {last}", hang=4)]


def _flagged_line(game: ShownGame, presentation: Presentation) -> list[str]:
    row = next((row for row in compare(game, presentation.listed_item) if row.flagged), None)
    if not row:
        return []
    if row.difference:
        return list(_one_above_the_other(row.difference))
    printed = row.printed or Line("")
    if printed.typed is not None:
        typed = printed.typed if printed.typed.strip(" ") else f"({keys_for(printed.typed)})"
        prompt = printed.text[_GUTTER * 2 - _width() :]  # so that what was typed stays on the screen
        cut = "…" if prompt != printed.text else ""
        return list(_underlined("Typed", (Piece(cut + prompt), Piece(typed, True)), "red", 0))
    lines: list[str] = []
    if any(map(str.isalnum, printed.text)):
        lines += _underlined("Printed", (Piece(printed.text),), "red", 0)
    elif row.lacks_prompt:
        lines += _underlined("Printed", (Piece("(nothing was asked here)"),), "red", 0)
    if row.lacks_prompt and row.expected:
        lines += _underlined("Expected", (Piece(row.expected.text.rstrip()),), "green", 0)
    return lines


def _one_above_the_other(difference: Difference) -> Iterator[str]:
    """Both lines lose the same start, if that is needed to keep the first difference on the screen."""
    room = _width() - _GUTTER
    underlines = [_carets(difference.printed), _carets(difference.wanted)]
    first = min((line.index("^") for line in underlines if "^" in line), default=0)
    skip = max(0, min(first - room // 3, max(map(len, underlines)) - room))
    yield from _underlined("Printed", difference.printed, "red", skip)
    yield from _underlined("Expected", difference.wanted, "green", skip)


def _carets(pieces: Pieces) -> str:
    return "".join(("^" if piece.differs else " ") * len(visible(piece.text)) for piece in pieces)


def _underlined(label: str, pieces: Pieces, colour: str, skip: int) -> Iterator[str]:
    text, room = "".join(visible(piece.text) for piece in pieces), _width() - _GUTTER
    yield f"  {label}".ljust(_GUTTER) + clip("…" + text[skip + 1 :] if skip else text, room)
    if carets := _carets(pieces)[skip : skip + room].rstrip():
        yield " " * _GUTTER + click.style(carets, fg=colour, bold=True)


def _other_findings(view: StudentView) -> list[str]:
    findings = view.findings[1:]
    lines = [click.style("After that:", bold=True)] if findings else []
    for number, finding in enumerate(findings, 2):
        place = f"{view.place(finding.file, finding.line)}, " if finding.line else ""
        lines += _say(f"  {number}. {finding.message}  ({place}{finding.rule})", hang=5)
        if is_next_step(finding) or finding.typo:
            lines += _say(f"     {finding.hint}", hang=5)
    return lines


def _failed_scenarios(view: StudentView) -> list[str]:
    """Where scenarios are all that is run, one finding may stand for several of them."""
    names = [scenario.name for scenario in view.scenarios if scenario.status == "failed"]
    if view.unit != "run" or len(names) < 2:
        return []
    lead = f"It goes wrong in {len(names)} of {len(view.scenarios)} scenarios"
    if len(names) > _MOST_NAMED:
        return _say(f"{lead}.")
    return [*_say(f"{lead}:"), *(line for name in names for line in _say(f"  - {name}", hang=4))]


def _remarks(view: StudentView, shadowing: Sequence[str]) -> list[str]:
    lines = []
    for name in shadowing:
        warning = f"Warning: rename {name} in this folder. When you run your program, Python will import it"
        lines += _say(f"{warning} in place of its own {name.removesuffix('.py')} module.", "yellow", hang=2)
    for remark in (past_typos(view), the_sum(view), _out_of_reach(view), not_all_tried(view)):
        lines += _say(remark)
    return lines + [line for note in view.notes for line in _say(f"Note: {note}", hang=6)]


def _style(view: StudentView) -> list[str]:
    lines = (
        [click.style("Style (the grader takes no points for these):", bold=True)]
        if view.free_style_notes
        else []
    )
    for note in view.free_style_notes:
        lines += _say(f"  - {note.message} {note.seen} {note.hint}", hang=4, most=2 * _LONGEST_TEXT)
    return lines


def _style_in_brief(view: StudentView) -> list[str]:
    count = len(view.free_style_notes)
    return _say(f"Style: {counted(count, 'note')} for later. Add --open to read more.") if count else []


def _out_of_reach(view: StudentView) -> str:
    """Leaves out a rule that kept its points: the student can do nothing about it."""
    states = [rule_state(rule, view) for rule in view.rules if rule.score < rule.max_score]
    parts = [
        f"{counted(states.count(state), 'rule')} {state}"
        for state in ("partly tested", "not tested")
        if state in states
    ]
    return f"Points still to win: {' and '.join(parts)} so far." if parts else ""


def _footer(view: StudentView, page: Path | None, assignment: str) -> list[str]:
    lines = [f"Assignment: {visible(assignment)}."] if assignment else []
    if view.score is not None:
        for sentence in (how_much_was_tried(view), how_it_was_run(view)):
            lines += textwrap.wrap(sentence, _width())
    if page:
        lines.append(f"Full report: {visible(str(page))}")
    elif len(view.findings) > 1:
        lines.append("Add --open to see them all in your browser.")
    return [click.style(line, dim=True) for line in lines]
