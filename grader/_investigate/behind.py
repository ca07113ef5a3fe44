"""Goes on testing behind the edits that are proved, for mistakes that had been taken for symptoms.

A fault that is still there on the mended copy was no symptom of what the edits ended. It is told from the
student's own games, so its words and its replay are true of their file.
"""

from collections.abc import Callable
from dataclasses import replace

from grader._grading.causes import find_causes
from grader._model.assignment import Assignment
from grader._model.evidence import Cause, Evidence, Mistake, Witness
from grader._model.exercise import Inquiry, Scripted
from grader._model.running import Bench, Runner

from .budget import BudgetedRunner
from .edits.copies import Copy
from .mending.benches import CopyRunner
from .mending.panel import STEPS
from .mending.stage import Stage


def with_mistakes_behind(
    evidence: Evidence,
    assignment: Assignment,
    runner: Runner,
    inquire: Callable[[Bench], Inquiry],
    look_into: Callable[[Cause], Mistake],
    last: Stage,
) -> Evidence:
    """`last` is where the search ended. If that is the mended program, its games are not played again."""
    exercise, limits = assignment.exercise, assignment.limits
    if not evidence.mended or isinstance(exercise, Scripted):  # a solution may have lent those edits
        return evidence
    charged = {cause.rule for cause in evidence.causes}
    if all(exercise.kinds[each.sighting.fault.kind].rule in charged for each in _seen(evidence)):
        return evidence
    behind = last.exploration
    if evidence.mended != last.copy.text:
        mended = BudgetedRunner(CopyRunner(runner, limits, Copy.of(evidence.mended), STEPS[-1]), limits)
        behind = inquire(mended).explore([each for each in assignment.scenarios if not each.hidden])
    for cause in find_causes(behind, exercise):
        if own := as_another_mistake(cause, evidence):
            mistakes = (*evidence.mistakes, look_into(own))
            evidence = replace(evidence, causes=(*evidence.causes, own), mistakes=mistakes)
    return evidence


def as_another_mistake(cause: Cause, evidence: Evidence) -> Cause | None:
    """A mended copy's fault as the student's own games show it, unless its rule is charged already."""
    if cause.program_fault or any(cause.rule == other.rule for other in evidence.causes):
        return None
    places = set(map(_place, cause.witnesses))
    witnesses = tuple(each for each in _seen(evidence) if _place(each) in places)
    return replace(cause, witnesses=witnesses) if witnesses else None


def _seen(evidence: Evidence) -> list[Witness]:
    games = [game for game in evidence.exploration.games if not game.hidden]
    return [Witness(game, sighting) for game in games for sighting in game.verdict.sightings]


def _place(witness: Witness) -> tuple[object, ...]:
    return witness.sighting.fault.signature, witness.sighting.situation
