"""Marks a program that was graded past its typos: they still fail `runs`, and they cap the mark."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader._model.assignment import Assignment, tidy
from grader._model.evidence import Mistake, Typos
from grader._model.faults import DoesNotCompile, FailedRun
from grader._model.mistakes import BEHIND_EARLIER, BEHIND_ONE, BEHIND_SEVERAL
from grader._model.results import Deduction, Finding, RuleScore

from .odds import spoiled_share
from .scoring import score_rules

_FULL_CAP_FROM = 0.5  # of ordinary games stopped


def with_runs_failed(
    rules: Sequence[RuleScore], typos: Typos, assignment: Assignment
) -> tuple[RuleScore, ...]:
    """It earns no more than it did in the program as handed in."""
    before = {rule.rule: rule.score for rule in score_rules(typos.before, assignment)}
    return tuple(
        replace(rule, status="failed", score=min(rule.score, before["runs"])) if rule.rule == "runs" else rule
        for rule in rules
    )


def as_seen_on_the_copy(finding: Finding, mistake: Mistake, typos: Typos) -> Finding:
    """Say so, if the program as it was handed in did not show this mistake."""
    own = {cause.fault.instance for cause in typos.before.causes}
    is_typo_of_syntax = finding.typo and isinstance(mistake.fault, DoesNotCompile)
    if mistake.fault.instance in own or is_typo_of_syntax:
        return finding
    lead = BEHIND_ONE if len(typos.mistakes) == 1 else BEHIND_SEVERAL
    if finding.typo:
        lead = BEHIND_EARLIER
    return replace(finding, message=lead + finding.message)


def cap(mark: float, copys_mark: float, typos: Typos, assignment: Assignment) -> Iterator[Deduction]:
    """The cap is a share of what the mended copy earns, so a mistake behind a typo still costs points.

    A typo on a rare path lowers it only a little.
    """
    stopped = spoiled_share(typos.before, assignment, only=FailedRun)
    share = 1 - (1 - assignment.typo_cap) * min(1, stopped / _FULL_CAP_FROM)
    most = math.floor(copys_mark * share + 1e-9)
    if mark > most:
        unit = assignment.presentation.unit
        games = f"stops in about {stopped * 100:.0f} in 100 {unit}s"
        if stopped > 0.995:
            games = f"cannot finish a {unit}"
        reason = (
            f"With its typos fixed, your program would get {tidy(copys_mark)}. "
            f"As it stands it {games}, so it can get {most} at most."
        )
        yield Deduction(f"A typo that stops the {unit}", tidy(mark - most), reason)
