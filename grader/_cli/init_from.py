"""What `grader init --from` tells a teacher: what was learnt, or why nothing was written."""

import textwrap
from collections.abc import Sequence
from pathlib import Path

import click

from grader._batch.from_solution import Learnt, Request, learn
from grader._batch.job import new_job
from grader._errors import UsageError
from grader._model.learner import CannotLearn
from grader._model.results import Line
from grader._output.text import clip, visible

_HEADING, _WIDTH = 16, 100
_MOST_LINES, _AFTER_THE_FLAG, _LONGEST_LINE = 40, 8, 200
_MOST_FINDINGS = 4


def learn_into(folder: Path, solution: Path, asked: Request) -> None:
    """Fill `folder` with the assignment, or raise `UsageError` once the reason has been shown."""
    click.echo(f"Playing {visible(str(solution))} to learn its game.")
    try:
        learnt = learn(solution, new_job(), folder, asked)
    except CannotLearn as refusal:
        game = " See the game above." if any(line.text for line in refusal.game) else ""
        _show_game(refusal.game, refusal.flagged)
        raise UsageError(
            f"{solution} cannot be learnt. {refusal.reason}{game} Nothing was written."
        ) from None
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
