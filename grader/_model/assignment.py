"""An assignment, as the stages see it."""

from dataclasses import dataclass, field

from .exercise import Exercise, Scenario
from .naming import Naming
from .presentation import Presentation
from .results import Points
from .running import Limits
from .supplies import Supplies


@dataclass(frozen=True)
class StyleSettings:
    notes: bool = True
    points: Points = 0
    starter: str = ""  # the teacher's own code, in which nothing is a student's fault


@dataclass(frozen=True)
class Assignment:
    name: str
    option: str  # what --assignment was given
    students_option: str  # the same for a student, who has no private folder; empty if none is needed
    exercise: Exercise
    # These follow from the exercise, and stay out of the key that a result is stored under.
    naming: Naming = field(repr=False)
    presentation: Presentation = field(repr=False)
    strict: bool
    limits: Limits
    rubric: dict[str, Points]  # the rules that apply
    partial_credit: float
    slip_points: float
    spoiled_games: float
    scenarios: tuple[Scenario, ...]
    grade_past_typos: bool
    typo_cap: float
    supplies: Supplies = field(default_factory=Supplies)
    for_students: bool = False  # it is their copy, so no result holds an edit that would mend a mistake
    find_lines: bool = True  # by mending a copy
    style: StyleSettings = StyleSettings()

    @property
    def max_score(self) -> Points:
        for_scenarios = sum(scenario.points for scenario in self.scenarios)
        return tidy(sum(self.rubric.values()) + for_scenarios + self.style.points)


def tidy(points: float) -> Points:
    rounded = round(points, 2)
    return int(rounded) if rounded == int(rounded) else rounded
