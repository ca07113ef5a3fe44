"""One case of a check: what was planned, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from grader._dialogue.literals import Literals
from grader._dialogue.runs import did_something
from grader._model.evidence import Game
from grader._model.faults import FailedRun, Fault, Sighting, Situation, Verdict
from grader._model.results import ShownGame
from grader._model.running import Bench, RandomDraw, Setup
from grader._session.probing import Asides, Probe
from grader._session.transcript import Transcript

from .check_faults import RULE, InCheck, OverManyRuns
from .check_file import PythonCheck
from .choices import Choices, simpler_choices
from .luck import Luck
from .replay_codes import code_for
from .secret_words import WordFinder
from .tallies import Observation, Sample

if TYPE_CHECKING:
    from .chance_scenarios import ChanceScenario

    AnyCheck = PythonCheck | ChanceScenario


class Case(NamedTuple):
    check: "AnyCheck"
    choices: Choices
    luck: Luck


@dataclass(frozen=True)
class Venue:
    """Where cases are played: one program, and what has been learnt of its ways."""

    bench: Bench
    seed: int
    literals: Literals
    finder: WordFinder
    lead_in: tuple[str, ...] = ()
    asides: Asides = field(default_factory=dict)
    holder: int = 0  # which of the variables that may hold its secret word does
    traces: bool = False
    blames: bool = True  # a value that makes a check raise an error may be the program's fault

    def setup(self, check: "AnyCheck", luck: Luck) -> Setup:
        seed, tape, clock = luck
        plain = Setup(self.seed + seed, tape, record=True, trace=self.traces, secret=check.hidden)
        return replace(plain, clock=clock, hash_seed=clock)

    def probe(self, setup: Setup, typed: Sequence[str]) -> Probe:
        """Every question of a function is the function's own."""
        return Probe(self.bench, setup, typed=tuple(typed), asides={} if setup.call else self.asides)


@dataclass(frozen=True, eq=False)
class CaseRun:
    """It is a `GameRecord`."""

    case: Case
    transcript: Transcript  # of the run that went wrong, or else of the last
    function: str = ""  # that this run calls
    setting: str = ""  # a sentence on what the program had picked
    met: int = 0  # how many expectations
    observations: tuple[Observation, ...] = ()
    answers: tuple[tuple[str, str, str], ...] = ()  # the function, what it returned and what was wanted
    draws: tuple[RandomDraw, ...] = ()  # of the run that made most
    is_void: bool = False  # the program picked other values than this case is about
    by_chance: bool = True

    is_long = False

    def game(self, found: Sequence[tuple[Fault, int | None]] = ()) -> Game:
        """`found` has each fault, with its line of the transcript."""
        check, run = self.case.check, self.transcript
        runs, passes = Situation("runs", check.label), Situation(RULE, check.label)
        sightings = []
        for fault, line in found:
            if isinstance(fault, FailedRun):
                sightings.append(Sighting(fault, runs, line, len(run.answers)))
            else:
                is_steered = self.case.luck.is_steered and bool(run.ending.draws)
                fault = InCheck(fault, check.name, check.order, self.function, self.setting, is_steered)
                sightings.append(Sighting(fault, passes, line, len(run.answers)))
        held = set() if sightings else {passes}
        if not any(each.situation == runs for each in sightings) and (self.under_way or not sightings):
            held.add(runs)
        verdict, subject = (
            Verdict(tuple(sightings), frozenset(held)),
            self.function or f"scenario {check.name}",
        )
        return Game(run.setup, run.answers, run.questions, run.ending, verdict, self, check.hidden, subject)

    def with_fault(self, fault: OverManyRuns) -> Game:
        """This run stands for the many."""
        return replace(self, setting="", is_void=False, by_chance=False).game([(fault, None)])

    def sample(self, first: Choices) -> Sample:
        return Sample(self.observations, self.case.luck.is_steered, self.case.choices == first)

    @property
    def under_way(self) -> bool:
        run = self.transcript
        if run.setup.call:
            return bool(run.questions) or did_something(run.ending) or any(c.printed for c in run.calls)
        return bool(run.questions or run.lines)

    @property
    def size(self) -> tuple[int, ...]:
        """The teacher's order comes first. A run that was left to chance is the more telling."""
        check, choices, luck = self.case
        run = self.transcript
        return check.order, luck.is_steered, len(run.answers), len(choices), sum(choices), len(run.lines)

    def simpler_plans(self) -> list[Case]:
        if not self.by_chance or not isinstance(self.case.check, PythonCheck):
            return []
        return [self.case._replace(choices=choices) for choices in simpler_choices(self.case.choices)]

    def shown(self, sighting: Sighting | None) -> ShownGame:
        run, code = self.transcript, code_for(self.transcript.setup)
        if run.setup.call:
            return ShownGame(code, run.answers, run.shown_calls())
        return ShownGame(code, run.answers, run.shown_lines(), mark=sighting.line if sighting else None)
