"""Tests the tests: finds planted bugs that an assignment misses, and a scenario that would catch each.

A bug counts only if some input that the solution handles on purpose shows it, in what a draft would check.
So an edit that changes nothing, or only a prompt, is never reported.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from grader._dialogue.exercise import Dialogue
from grader._errors import GraderError
from grader._model.evidence import Game
from grader._model.exercise import Scenario
from grader._model.planting import Gaps, MissedBug, PlantedBug, Testbed
from grader._model.submission import Submission
from grader._session.transcript import as_typed

from . import luck
from .cases import Case, WholeProgram
from .choosing import catcher, plainest_first
from .clues import Clues
from .exploring import Explorer, varied
from .functions import is_helper, learn_function, top_functions
from .marking import Marker, scenario_from
from .phrasing import Phrasing
from .sketching import Sketch
from .slots import SlotLearner
from .telling import Telling
from .writing import as_yaml, scenarios_of

_MOST_REPORTED = 5
_FIRST_TRIED = 12  # of the assignment's own runs
_FOR_A_GAME = 2  # runs of a scenario with a secret
_MOST_SHOWN = 6  # of the teacher's own answers and calls, from each scenario


def gaps_in(dialogue: Dialogue, scenarios: Sequence[Scenario], testbed: Testbed) -> Gaps:
    tests, further = _Tests(dialogue, scenarios, testbed), _FurtherCases(dialogue, testbed)
    names = {scenario.name for scenario in scenarios}
    bugs = testbed.bugs
    missed: list[MissedBug] = []
    suggested: list[Case] = []
    offered: list[Sketch] = []
    for tried, bug in enumerate(bugs):
        if len(missed) == _MOST_REPORTED:
            return Gaps(tried, tuple(missed), has_more=True)
        if tests.catch_at_once(bug) or any(further.marker.catches(case, bug) for case in suggested):
            continue
        case = catcher(bug, further.cases, further.marker)
        sketch = further.sketch(case) if case else further.game_that_catches(bug)
        if sketch and sketch not in offered and not tests.catch(bug):
            offered.append(sketch)
            suggested += [case] if case else []
            missed.append(MissedBug(bug, as_yaml(_with_a_new_name(sketch, names))))
    return Gaps(len(bugs), tuple(missed), could_look=bool(further.cases or further.guesses))


def _with_a_new_name(sketch: Sketch, taken: set[str]) -> dict[str, Any]:
    """Names must differ in their letters or digits, since a replay code is made from those."""
    [scenario] = scenarios_of([sketch])
    plain = {re.sub(r"\W", "", name.lower()) for name in taken}
    tries = (
        scenario["name"] + (f", part {number}" if number > 1 else "") for number in range(1, len(taken) + 3)
    )
    scenario["name"] = next(name for name in tries if re.sub(r"\W", "", name.lower()) not in plain)
    taken.add(scenario["name"])
    return scenario


class _Tests:
    """Some scenarios and checks, with the runs that they make of the solution."""

    def __init__(self, dialogue: Dialogue, scenarios: Sequence[Scenario], testbed: Testbed) -> None:
        self._dialogue, self._scenarios = dialogue, scenarios
        self._submission = Submission("", "", "", testbed.source.text)
        self._inquiry = dialogue.open_inquiry(testbed.bench, self._submission, 0)
        self._games = _spread(self._inquiry.explore(scenarios).games)

    def catch_at_once(self, bug: PlantedBug, runs: int = _FIRST_TRIED) -> bool:
        return self._fails_one(bug, self._games[:runs])

    def catch(self, bug: PlantedBug) -> bool:
        """As a student's program would be graded, unless one of the runs settles it sooner."""
        if self._fails_one(bug, self._games[_FIRST_TRIED:]):
            return True
        try:
            seen = self._dialogue.open_inquiry(bug.bench, self._submission, 0).explore(self._scenarios)
        except GraderError:
            return True  # a check broke on it, so it would not be given a mark
        return bool(seen.faults) or any(game.verdict.sightings for game in seen.games)

    def _fails_one(self, bug: PlantedBug, games: list[Game]) -> bool:
        for game in games:
            try:
                again = self._inquiry.again(game, bug.bench)
            except GraderError:
                return True  # as in `catch`
            if again and again.verdict.sightings:
                self._games.remove(game)
                self._games.insert(0, game)  # what has caught one bug often catches the next
                return True
        return False


def _spread(games: Sequence[Game]) -> list[Game]:
    """So that the first few come from all over."""
    step = max(1, len(games) // _FIRST_TRIED)
    return [game for start in range(step) for game in games[start::step]]


class _FurtherCases:
    """What a draft would try, for those parts of the solution that the assignment tests."""

    def __init__(self, dialogue: Dialogue, testbed: Testbed) -> None:
        self._dialogue, self._testbed = dialogue, testbed
        self._clues = Clues(testbed.source, *_teachers_own(dialogue))
        self._phrasing = Phrasing(self._clues)

    @cached_property
    def cases(self) -> list[Case]:
        return varied(plainest_first(case for case in self._all if not luck.uses_chance(case)))

    @cached_property
    def marker(self) -> Marker:
        return Marker(self._testbed, Telling([case for case in self.cases if not case.subject.function]))

    @cached_property
    def guesses(self) -> list[Sketch]:
        lucky = plainest_first(
            case for case in self._all if luck.uses_chance(case) and not case.subject.function
        )
        return luck.with_a_secret(lucky, self._testbed.bench)

    def sketch(self, case: Case) -> Sketch:
        given = ", ".join(as_typed(text) or "nothing" for text in case.texts)
        name = case.transcript.calls[0].code if case.subject.function else f"Given {given or 'nothing'}"
        return replace(self.marker.sketch(case), name=name[:60].replace("<", "").strip())

    def game_that_catches(self, bug: PlantedBug) -> Sketch | None:
        return next((sketch for sketch, tests in self._games if tests.catch_at_once(bug, _FOR_A_GAME)), None)

    @cached_property
    def _games(self) -> list[tuple[Sketch, _Tests]]:
        only_these = replace(self._dialogue, checks=())
        return [(each, _Tests(only_these, [scenario_from(each)], self._testbed)) for each in self.guesses]

    @cached_property
    def _all(self) -> list[Case]:
        return [
            case
            for learner, known in self._subjects()
            for case in Explorer(learner, self._testbed.bugs).pool(known).cases
        ]

    def _subjects(self) -> Iterator[tuple[SlotLearner, list[Case]]]:
        bench, scripts = self._testbed.bench, self._dialogue.scripts
        program = SlotLearner(WholeProgram(self._clues, self._phrasing), bench, self._clues)
        first = program.completed([])
        is_only_functions = not (first.entries or first.transcript.questions)
        if any(script.turns for script in scripts) or (self._dialogue.checks and not is_only_functions):
            yield program, []
        named = self._dialogue.required_names()
        for function in top_functions(self._clues):
            is_asked_for = function.name in named or (
                is_only_functions and not is_helper(function, self._clues)
            )
            lead_in = first.transcript.answers
            if is_asked_for and (
                learnt := learn_function(function, bench, self._clues, self._phrasing, lead_in)
            ):
                yield learnt


def _teachers_own(dialogue: Dialogue) -> tuple[list[str], list[str]]:
    """Some lines that its scenarios type, each of another shape, and some calls that they make."""
    typed: dict[str, str] = {}
    calls = []
    for script in dialogue.scripts:
        for values in script.examples[:: max(1, len(script.examples) // _MOST_SHOWN)]:
            for line in filter(None, (turn.typed for turn in script.conversation(values))):
                typed.setdefault(re.sub(r"[a-z]+", "a", re.sub(r"\d+", "0", line)), line)
            calls += [call.filled(values).call for call in script.calls]
    return list(typed.values()), calls
