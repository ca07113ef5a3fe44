"""Works out how many ordinary games a program's mistakes spoil, and what that costs.

The grader's own games seek out rare hands, so they are not counted as they come. They give the chance that
play goes wrong in each situation; the reference gives the situations that ordinary games pass through.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from grader._model.assignment import Assignment
from grader._model.evidence import Evidence
from grader._model.faults import Circumstance, Fault, Situation, Verdict
from grader._model.results import Deduction, RuleScore

_Place = tuple[frozenset[Circumstance], Situation]


def spoiled_games(
    evidence: Evidence, rules: Sequence[RuleScore], assignment: Assignment
) -> Iterator[Deduction]:
    earned = sum(rule.score for rule in rules if assignment.exercise.rules[rule.rule].of_play)
    if not earned or not assignment.spoiled_games:
        return
    per_cent = round(100 * spoiled_share(evidence, assignment))
    if points := math.floor(earned * assignment.spoiled_games * per_cent / 100 + 0.5):
        yield Deduction(
            "Games that go wrong",
            min(points, earned),
            f"About {per_cent} in 100 ordinary games go wrong. That costs {per_cent}% of "
            f"{100 * assignment.spoiled_games:g}% of the {earned:g} points that you earned for play.",
        )


def spoiled_share(evidence: Evidence, assignment: Assignment, only: type[Fault] = Fault) -> float:
    spoiled: Counter[_Place] = Counter()
    sound: Counter[_Place] = Counter()
    verdicts = [game.verdict for game in evidence.exploration.games]
    firsts = [_first_spoiled(verdict, assignment, only) for verdict in verdicts]
    if not any(firsts):
        return 0
    for verdict, first in zip(verdicts, firsts, strict=True):
        if first:
            spoiled[verdict.circumstances, first] += 1
        else:
            met = verdict.held.union(sighting.situation for sighting in verdict.sightings)
            sound.update((verdict.circumstances, situation) for situation in met)

    @cache
    def goes_wrong(circumstances: frozenset[Circumstance], situation: Situation) -> float:
        """From games with the same circumstances; or, if none got here, from plain ones."""
        for place in ((circumstances, situation), (frozenset(), situation)):
            if games := spoiled[place] + sound[place]:
                return spoiled[place] / games
        return 0

    goes_right = [
        math.prod(sorted(1 - goes_wrong(game.circumstances, situation) for situation in game.held))
        for game in assignment.exercise.ordinary_games()
    ]
    return 1 - math.fsum(goes_right) / len(goes_right)


def _first_spoiled(verdict: Verdict, assignment: Assignment, only: type[Fault]) -> Situation | None:
    for sighting in (each for each in verdict.sightings if isinstance(each.fault, only)):
        kind = assignment.exercise.kinds[sighting.fault.kind]
        if (kind.harm == "spoils" or sighting.fault.hides_result) and assignment.rubric.get(kind.rule):
            return sighting.situation
    return None
