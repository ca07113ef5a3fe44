"""Holds a program against the scenario that a case would become, just as it would be held in grading."""

from dataclasses import replace
from pathlib import Path

from grader._assignment.documents import Document
from grader._dialogue.literals import Literals
from grader._dialogue.player import ExamplePlayer
from grader._dialogue.runs import Example
from grader._dialogue.scenarios import read_scenario
from grader._errors import UsageError
from grader._model.exercise import Scenario
from grader._model.planting import PlantedBug, Testbed

from .cases import Case
from .sketching import Sketch, sketch_of
from .telling import Telling


def scenario_from(sketch: Sketch) -> Scenario:
    return read_scenario(
        Document(Path("draft"), sketch.data, {(): 1}), None, has_solution=False, folder=Path()
    )


class Marker:
    def __init__(self, testbed: Testbed, telling: Telling) -> None:
        self.telling = telling
        self._player = ExamplePlayer(testbed.bench, 0, Literals(testbed.source))
        self._sketches: dict[Case, Sketch] = {}
        self._plans: dict[Case, list[Example]] = {}

    def sketch(self, case: Case) -> Sketch:
        if case not in self._sketches:
            self._sketches[case] = sketch_of(case, self.telling)
        return self._sketches[case]

    def can_use(self, case: Case) -> bool:
        """Whether it makes a valid scenario, which the solution passes."""
        if case not in self._plans:
            plans = self._read(self.sketch(case))
            is_passed = not any(self._player.play(plan).verdict.sightings for plan in plans)
            self._plans[case] = plans if is_passed else []
        return bool(self._plans[case])

    def catches(self, case: Case, bug: PlantedBug) -> bool:
        if bug.needs and case.lines.isdisjoint(bug.needs):
            return False
        player = replace(self._player, bench=bug.bench)
        return self.can_use(case) and any(player.play(plan).verdict.sightings for plan in self._plans[case])

    def _read(self, sketch: Sketch) -> list[Example]:
        try:
            script = scenario_from(sketch).script
        except UsageError:
            return []
        return [Example(script, script.examples[0], *part) for part in script.parts]
