"""Gives each mistake its line, and lets the edits say which findings are one mistake and which are two."""

from collections.abc import Callable
from dataclasses import replace

from grader._grading.scoring import score_rules
from grader._investigate.edits.copies import Copy
from grader._investigate.searching import may_fail
from grader._model.assignment import Assignment
from grader._model.evidence import Cause, Evidence, Location, Mistake
from grader._model.exercise import Inquiry
from grader._model.running import Bench, Runner
from grader._source import Source

from .mender import Mender
from .stage import Stage

_MOST_SECOND_MISTAKES = 2  # under rules that already have one


def with_lines(
    evidence: Evidence,
    source: Source,
    assignment: Assignment,
    runner: Runner,
    inquiry: Inquiry,
    inquire: Callable[[Bench], Inquiry],
    look_into: Callable[[Cause], Mistake],
) -> Evidence:
    stage = Stage(Copy.of(source.text), inquiry, evidence.exploration)
    mender = Mender(stage, runner, assignment, inquire)
    mendable = _mendable(evidence, source, assignment)
    looked_into = {mistake.cause: mistake for mistake in evidence.mistakes}
    causes, seconds = list(evidence.causes), _MOST_SECOND_MISTAKES
    mistakes: list[Mistake] = []
    for cause in evidence.causes:
        if cause not in causes:
            continue
        same_rule = [mistake for mistake in mistakes if mistake.cause.rule == cause.rule]
        if same_rule and not (seconds and cause in mendable and all(map(_is_mended, same_rule))):
            continue
        seconds -= bool(same_rule)
        mistake = looked_into.get(cause) or look_into(cause)
        if cause in mendable:
            mistake = replace(mistake, location=_better(_located(mender, mistake), mistake.location))
        if not _is_mended(mistake):
            mistakes += [] if same_rule else [mistake]
            continue
        ended = [other for other in causes if other is not cause and other in mendable]
        ended = [other for other in ended if mender.stage.is_free_of(other)]
        # The finding that is best fixed first stands for all that the edit ended.
        earlier = [m for m in mistakes if m.cause in ended and not _is_mended(m)]
        kept = replace(earlier[0], location=mistake.location) if earlier else mistake
        gone = [other for other in (*ended, cause) if other is not kept.cause]
        gone = [other for other in gone if not any(m.cause is other and _is_mended(m) for m in mistakes)]
        causes = [other for other in causes if other not in gone]
        mistakes = [m for m in mistakes if m.cause in causes and m.cause is not kept.cause] + [kept]
    mistakes.sort(key=lambda mistake: causes.index(mistake.cause))
    return replace(evidence, causes=tuple(causes), mistakes=tuple(mistakes))


def _located(mender: Mender, mistake: Mistake) -> Location | None:
    with may_fail():
        return mender.locate(mistake)
    return None


def _is_mended(mistake: Mistake) -> bool:
    return mistake.location is not None and mistake.location.edit is not None


def _mendable(evidence: Evidence, source: Source, assignment: Assignment) -> list[Cause]:
    """Not what is only missing, what is in the file and not the game, or what a student may not see."""
    exercise = assignment.exercise
    faults = [mistake.fault for mistake in evidence.mistakes if not mistake.cause.hidden]
    unfinished = exercise.unfinished(faults, score_rules(evidence, assignment), source)
    return [
        cause
        for cause in evidence.causes
        if not cause.hidden and not cause.fault.own_line and not exercise.rules[cause.rule].from_file
        if not unfinished or cause.kind != unfinished.kind
    ]


def _better(by_experiment: Location | None, by_itself: Location | None) -> Location | None:
    """What the fault itself points to gives way only to an edit that is proved, or to a placeholder."""
    if not by_itself or not by_experiment:
        return by_itself or by_experiment
    if not by_experiment.edit and not by_experiment.columns:
        return by_itself
    return replace(by_experiment, hint=by_itself.hint if by_itself.line == by_experiment.line else "")
