"""Marks a program that was graded past its typos: they still fail `runs`, and they cap the mark."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader._model.assignment import Assignment, tidy
from grader._model.evidence import Typos
from grader._model.faults import FailedRun
from grader._model.results import Deduction, RuleScore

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


def cap(mark: float, typos: Typos, assignment: Assignment) -> Iterator[Deduction]:
    """A typo on a rare path lowers the cap only a little."""
    stopped = spoiled_share(typos.before, assignment, only=FailedRun)
    share = 1 - (1 - assignment.typo_cap) * min(1, stopped / _FULL_CAP_FROM)
    most = math.floor(assignment.max_score * share + 1e-9)
    if mark > most:
        unit = assignment.presentation.unit
        games = f"stops in about {stopped * 100:.0f} in 100 {unit}s"
        if stopped > 0.995:
            games = f"cannot finish a {unit}"
        reason = f"As it stands your program {games}, so it can get {most} at most."
        yield Deduction(f"A typo that stops the {unit}", tidy(mark - most), reason)
