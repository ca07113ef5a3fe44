"""Bugs that are put into a teacher's solution on purpose, to see whether scenarios would catch them."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader._source import Place, Source

from .results import EditLine
from .running import Bench


@dataclass(frozen=True, eq=False)
class PlantedBug:
    place: Place
    change: tuple[EditLine, ...]
    needs: Sequence[int]  # it can change only a run in which one of these lines runs
    does_less: bool  # it leaves out, or narrows, something that the solution takes the trouble to do
    bench: Bench  # plays the solution with this bug


@dataclass(frozen=True)
class Testbed:
    """A solution to experiment on."""

    source: Source
    bench: Bench  # stops a run after so many steps, alike on every machine
    bugs: Sequence[PlantedBug]  # the likeliest first


@dataclass(frozen=True)
class Draft:
    """Scenarios that were written from a solution, and what its teacher should know of them."""

    scenarios: tuple[str, ...]  # each in YAML
    starter: str = ""
    words: tuple[str, ...] = ()  # of the solution's own, that a student's program must print too
    oddities: tuple[str, ...] = ()  # the unusual inputs that are tested
    left_out: tuple[str, ...] = ()
    obstacle: str = ""  # why there are no scenarios


@dataclass(frozen=True)
class MissedBug:
    bug: PlantedBug
    scenario: str  # that catches it, in YAML


@dataclass(frozen=True)
class Gaps:
    """What came of planting bugs to test an assignment."""

    planted: int
    missed: tuple[MissedBug, ...]
    has_more: bool = False  # it stopped looking
    could_look: bool = True  # it had inputs of its own to try
