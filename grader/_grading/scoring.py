"""Points for each rule and each scenario.

A rule passes only when every one of its situations was seen to hold. Otherwise it earns by the share that
was, and less again if it was broken. Where the grader fell short, and not the program, no point is lost.
"""

import math
from typing import Literal

from grader._model.assignment import Assignment, tidy
from grader._model.evidence import Evidence
from grader._model.exercise import Scenario
from grader._model.faults import Situation
from grader._model.results import RuleScore, ScenarioResult
from grader._source import Source

from .doubts import in_doubt
from .findings import shown_game


def score_rules(evidence: Evidence, assignment: Assignment) -> tuple[RuleScore, ...]:
    doubts = in_doubt(evidence.exploration, assignment.exercise.kinds)
    return tuple(
        _score_rule(rule, evidence, doubts, assignment)
        for rule, points in assignment.rubric.items()
        if points
    )


def _score_rule(name: str, evidence: Evidence, doubts: set[Situation], assignment: Assignment) -> RuleScore:
    rule, points, exploration = assignment.exercise.rules[name], assignment.rubric[name], evidence.exploration
    causes = [cause for cause in evidence.causes if cause.rule == name]
    broken = {witness.sighting.situation for cause in causes for witness in cause.witnesses}
    unseen = [s for s in rule.situations if s not in exploration.held and s not in broken]
    blocked = set(unseen) - exploration.excused

    def share_without(missing: set[Situation]) -> float:
        return 1 - len(missing.intersection(rule.situations)) / max(1, len(rule.situations))

    status: Literal["passed", "failed", "not reached"]
    earned: float
    if not causes:
        unseen = [s for s in rule.situations if s in unseen or s in doubts]
        status = "not reached" if unseen or any(s.rule == name for s in doubts) else "passed"
        earned = _rounded_down(points * share_without(blocked)) if blocked else points
    elif any(cause.program_fault for cause in causes):
        status, earned = "failed", 0
    else:
        status, earned = (
            "failed",
            _rounded_down(points * assignment.partial_credit * share_without(blocked | broken)),
        )
        if all(assignment.exercise.kinds[cause.kind].harm == "slip" for cause in causes):
            whole = _rounded_down(points * share_without(blocked)) if blocked else points
            earned = max(earned, whole - assignment.slip_points)
    return RuleScore(name, rule.title, status, tidy(earned), points, tuple(s.name for s in unseen))


def _rounded_down(points: float) -> int:
    return math.floor(points + 1e-9)


def _blameless(evidence: Evidence) -> bool:
    """Only a program's own mistakes can put points out of reach, never the grader's luck."""
    under_way = any(game.record.under_way for game in evidence.exploration.games)
    return under_way and not any(cause.witnesses for cause in evidence.causes)


def score_scenario(scenario: Scenario, evidence: Evidence, assignment: Assignment) -> ScenarioResult:
    name, points, hidden = scenario.name, scenario.points, scenario.hidden
    if not (played := evidence.exploration.scenarios.get(name)):
        return ScenarioResult(name, "not reached", points if _blameless(evidence) else 0, points, hidden)
    game = played.game
    if not game.verdict.sightings:
        shown = shown_game(game, None)
        return ScenarioResult(
            name, "passed" if played.as_written else "similar", points, points, hidden, "", shown
        )
    first = game.verdict.sightings[0]
    seen = assignment.exercise.word(first.fault.kind, first.fault, (), Source("")).seen
    return ScenarioResult(name, "failed", 0, points, hidden, seen, shown_game(game, first))
