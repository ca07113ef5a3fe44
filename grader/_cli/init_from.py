"""What `grader init --from` tells a teacher: what was learnt or drafted, or why nothing was written."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import click

from grader._batch.drafting import Drafted, draft_assignment, signs_of_blackjack
from grader._batch.from_solution import Learnt, Request, learn
from grader._batch.job import new_job
from grader._errors import UsageError
from grader._model.learner import CannotLearn
from grader._model.results import Line
from grader._output.text import clip, visible

_HEADING, _WIDTH = 16, 98
_MOST_LINES, _AFTER_THE_FLAG, _LONGEST_LINE = 40, 8, 200
_MOST_FINDINGS, _MOST_WORDS = 4, 12
_NOT_BLACKJACK = " If it is not meant as Blackjack, add --kind dialogue."


def assignment_from(solution: Path, scratch: Path, asked: Request, kind: str | None) -> Path:
    """A new folder in `scratch` with the assignment. Raises `UsageError` once the reason has been shown."""
    click.echo(f"Running {visible(str(solution))} to learn what it does.")
    job, game, dialogue = new_job(own_work=True), scratch / "game", scratch / "dialogue"
    signs = None if kind or asked.exact_wording else signs_of_blackjack(solution, job)
    if kind != "dialogue" and (not signs or signs.may_be_blackjack):
        game.mkdir()
        try:
            _show_learnt(solution, learn(solution, job, game, asked))
            return game
        except CannotLearn as refusal:
            if not signs or signs.is_meant_as_blackjack:
                _refuse(solution, refusal, _NOT_BLACKJACK if signs else "")
    if asked.exact_wording:
        raise UsageError("--exact-wording is for Blackjack. In a dialogue's scenarios, use `line`.")
    _show_drafted(draft_assignment(solution, job, dialogue, asked), is_by_experiment=bool(signs))
    return dialogue


def _refuse(solution: Path, refusal: CannotLearn, advice: str) -> NoReturn:
    game = " See the game above." if any(line.text for line in refusal.game) else ""
    _show_game(refusal.game, refusal.flagged)
    raise UsageError(
        f"{solution} cannot be learnt. {refusal.reason}{game} Nothing was written.{advice}"
    ) from None


def _show_drafted(drafted: Drafted, is_by_experiment: bool) -> None:
    draft, scenarios = drafted.draft, drafted.assignment.scenarios
    found = "It is not Blackjack, so it gets scenarios of its own. " if is_by_experiment else ""
    click.echo(f"\n{found}Check these against your handout:\n")
    lines = [("Scenarios", scenario.name) for scenario in scenarios]
    if draft.words:
        words = ", ".join(f'"{word}"' for word in draft.words[:_MOST_WORDS])
        more = f" and {len(draft.words) - _MOST_WORDS} more" if draft.words[_MOST_WORDS:] else ""
        lines.append(("Your words", f"Students must print these too, in any sentence: {words}{more}."))
    if draft.oddities:
        unusual = "; ".join(draft.oddities)
        lines.append(("Unusual input", f"Tested, as your solution handles it on purpose: {unusual}."))
    _show_settings([*lines, *drafted.taken.described(), *(("Left out", each) for each in draft.left_out)])
    click.echo(
        f"\nYour solution passes {'its one scenario' if len(scenarios) == 1 else f'all {len(scenarios)}'}.\n"
    )


def _show_learnt(solution: Path, learnt: Learnt) -> None:
    click.echo("\nCheck this against your handout:\n" if learnt.proved else "\nIt was read like this:\n")
    _show_settings([*learnt.plain_words, *(("Not checked", remark) for remark in learnt.remarks)])
    if not learnt.proved:
        _show_findings(learnt)
        raise UsageError(f"{solution}: it does not get full marks by its own game. Nothing was written.")
    result = learnt.result
    click.echo(
        f"\nBy this, the solution gets {result.score} out of {result.max_score}, in {result.games} games."
    )
    if result.partial:
        click.echo(result.partial)
    click.echo(
        "The file's name, a name on line 1 and TODO comments carry no points, and are only remarked on.\n"
    )


def _show_settings(lines: Sequence[tuple[str, str]]) -> None:
    above = ""
    for heading, line in lines:
        label = "" if heading == above else heading
        first, *rest = textwrap.wrap(visible(line), _WIDTH - _HEADING, break_long_words=False)
        click.echo(
            "\n".join([f"  {label:{_HEADING}}{first}", *(f"  {'':{_HEADING}}{more}" for more in rest)])
        )
        above = heading


def _show_findings(learnt: Learnt) -> None:
    findings = learnt.result.findings
    click.echo(
        "\nThe solution does not keep to that. This is a mistake in it, or a rule that cannot be expressed:"
    )
    for finding in findings[:_MOST_FINDINGS]:
        click.echo(f"\n{visible(finding.message)}  ({finding.rule})")
        click.echo(textwrap.indent(visible(" ".join(filter(None, (finding.seen, finding.wanted)))), "  "))
        if finding is findings[0] and finding.game:
            _show_game(finding.game.lines, finding.game.flagged_line)
    if not findings:
        unseen = (f"{rule.rule} ({', '.join(rule.unseen)})" for rule in learnt.result.rules if rule.unseen)
        click.echo(f"\nNo game reached these: {'; '.join(unseen)}.")
    click.echo()


def _show_game(lines: Sequence[Line], flagged: int | None) -> None:
    end = len(lines) if flagged is None else flagged + _AFTER_THE_FLAG
    kept = [(n, line) for n, line in enumerate(lines[:end]) if line.text.strip() or line.typed is not None]
    click.echo()
    if len(kept) > _MOST_LINES:
        click.echo("    ...")
    for number, line in kept[-_MOST_LINES:]:
        text = clip(visible(line.text.expandtabs() + (line.typed or "")), _LONGEST_LINE)
        click.echo(f"  {'>' if number == flagged else ' '} | {text}")
    click.echo()
