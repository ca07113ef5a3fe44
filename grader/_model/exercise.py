"""The interface between the grader and what it grades.

An exercise knows its own game: which games to play, how to judge them, and what to tell a student.
The stages know only these protocols, so none of them imports an exercise. A member with a body is optional.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from grader._source import Source

from .evidence import Exploration, Game, Location, Witness
from .faults import Fault, Kind, Situation, Verdict
from .results import NearMiss, Points, Progress, RuleScore
from .running import Bench, Setup
from .submission import Submission


@dataclass(frozen=True)
class Identity:
    """All that an exercise's `Naming` and `Presentation` are made from.

    Reports keep it, so that they can be written again without the assignment.
    """

    kind: str
    title: str
    file_name: str
    rule_titles: tuple[tuple[str, str], ...]
    listed_item: str = ""  # its pattern, where the assignment has its own way to write one
    milestone: str = ""  # if it is only a first part: what is checked, and what comes next


@dataclass(frozen=True)
class Rule:
    title: str
    from_file: bool = False  # it is judged from the file alone
    of_play: bool = False  # its points are for playing, and count for less where games go wrong
    situations: tuple[Situation, ...] = ()  # all must be seen to hold
    hidden: frozenset[Situation] = frozenset()  # those that only a hidden scenario reaches
    points: float = 0  # where the rubric says nothing


@dataclass(frozen=True)
class Scenario:
    name: str
    where: str  # file and line
    script: Any  # what to play and expect, in the exercise's own terms
    points: Points = 0
    hidden: bool = False


@dataclass(frozen=True)
class Wording:
    message: str  # the pattern
    seen: str  # what happened in the game shown
    wanted: str
    hint: str
    near_miss: NearMiss | None = None


@dataclass(frozen=True)
class Replay:
    setup: Setup
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Unfinished:
    """A part of the assignment that a program does not have yet."""

    progress: Progress
    kind: str  # of the fault that shows it
    message: str


@dataclass(frozen=True)
class Vocabulary:
    """What a right program is likely to hold, for edits to draw on."""

    texts: tuple[str, ...] = ()
    alternatives: tuple[tuple[str, ...], ...] = ()  # texts of which one may stand where another belongs
    numbers: tuple[int, ...] = ()
    statements: tuple[str, ...] = ()  # that may be missing; `{}` stands for a variable
    wraps: tuple[str, ...] = ()  # that a value may need around it
    clues: tuple[str, ...] = ()  # the lines that hold one are tried first


@dataclass(frozen=True)
class Doubt:
    """What may still be wrong with an edited copy."""

    games: Sequence[Game]  # that went wrong before the edit
    is_borne_out: Callable[[Game], bool]  # by this game of the copy


class Inquiry(Protocol):
    """Plays one program, through the bench that it was opened with."""

    def explore(self, scenarios: Sequence[Scenario]) -> Exploration:
        """None of the scenarios is hidden."""

    def explore_briefly(self, scenarios: Sequence[Scenario], doubt: Doubt) -> Exploration:
        """For an edited copy. It may stop early, once the doubt is borne out or nothing at all goes wrong."""
        return self.explore(scenarios)

    def report_to(self, listener: Callable[[Exploration], None]) -> None:
        """Before `explore`. If that is long, pass on the games so far, once they can be judged fairly."""
        return

    def with_hidden(self, scenarios: Sequence[Scenario], bench: Bench) -> Exploration:
        """After `explore`, for all the scenarios. Nothing that it learns may change a later game."""

    def attempt(self, plan: Any) -> Game | None:
        """Play one of a record's `simpler_plans`, after `explore`. None if it cannot be set up."""

    def as_replayed(self, game: Game) -> Game | None:
        """What `set_up` gives for this game's code, with the same moves. None if it cannot be played."""
        return game

    def again(self, game: Game, edited: Bench) -> Game | None:
        """One of its games, on a bench that plays an edited copy. None if the edit upsets its setting up."""

    def still_has(self, fault: Fault, edited: Bench) -> bool:
        """The same for a fault that no one game proves. A quick look, which may miss it."""

    def set_up(self, code: str, scenarios: Sequence[Scenario]) -> Replay:
        """The game with this code or name. Raises `UsageError` if the program cannot be given it."""


@runtime_checkable
class ReadsSource(Protocol):
    """An inquiry whose faults can be traced to the source without trying any edit."""

    def known(self, fault: Fault, witness: Witness | None) -> Location | None:
        """What was seen of where the fault is, if anything."""


@runtime_checkable
class ComparesTraces(Protocol):
    """An inquiry that can play more games to see which line decided what went wrong."""

    def deciding_line(self, fault: Fault, witness: Witness) -> Location | None: ...


@runtime_checkable
class Answered(Protocol):
    """An inquiry for an exercise that may have a teacher's solution, which can answer any input."""

    def near_cases(self, edited: Bench) -> Sequence[Game]:
        """On an edited copy: inputs near the scenarios' own, judged by what the solution does with them."""


class Exercise(Protocol):
    """One assignment's game, with its settings applied."""

    @property
    def identity(self) -> Identity: ...

    @property
    def rules(self) -> Mapping[str, Rule]:
        """Those that apply, by id."""

    @property
    def kinds(self) -> Mapping[str, Kind]: ...

    def vocabulary(self, fault: Fault) -> Vocabulary: ...

    def prepare(self) -> None:
        """Work out now what every submission will need, for forked workers to share."""

    def open_inquiry(self, bench: Bench, submission: Submission, seed: int) -> Inquiry: ...

    def check_file(self, submission: Submission) -> Sequence[Fault]: ...

    def word(
        self,
        kind: str,
        example: Fault,
        faults: Sequence[Fault],
        source: Source,
        held: Collection[Situation] = (),
        game: Game | None = None,
    ) -> Wording:
        """What to tell the student about `faults`, with `example` as the instance, seen in `game`.

        Nothing may be said to go wrong always if it is among those `held` in some game.
        """

    def unfinished(
        self, faults: Sequence[Fault], rules: Sequence[RuleScore], source: Source
    ) -> Unfinished | None:
        """`faults` has one for each mistake. None, unless the exercise knows in what order it is built."""
        return None

    def ordinary_games(self) -> Sequence[Verdict]:
        """The reference's verdicts on games that come up as often as they do in ordinary play."""

    def describe(self, scenario: Scenario) -> str:
        """One line for a teacher."""

    def play_reference(self, assignment: str, **options: Any) -> None:
        """Let a person play the reference, with the options of `grader play`."""

    def starter(self) -> bytes:
        """The file that students begin from."""

    def required_names(self) -> Collection[str]:
        """The names that the assignment chooses for the student, which are no fault of style."""

    def handout(self) -> str:
        """In Markdown. It is shown where the teacher has not written one."""


@runtime_checkable
class Scripted(Protocol):
    """An exercise with no game of its own: its scenarios say all that it asks."""

    @property
    def solution_file(self) -> Path | None:
        """The teacher's own program, if there is one to prove the scenarios by."""

    @property
    def solution_text(self) -> str:
        """Its source, or else empty. Nothing of it may reach a student."""

    def with_scenarios(
        self, scenarios: Sequence[Scenario], problems: list[str]
    ) -> tuple[Exercise, Sequence[Scenario]]:
        """The whole exercise, and the scenarios that stand. What is wrong with the rest joins `problems`."""

    def recorded(self, scenario: Scenario) -> dict[str, Any]:
        """As it could be written with no solution at hand."""

    def teachers_modules(self, scenarios: Sequence[Scenario]) -> dict[str, bytes]:
        """The programs that these scenarios run beside a student's, by their paths. No student gets one."""

    def without_teachers_modules(self, scenarios: Sequence[Scenario]) -> Sequence[Scenario]:
        """As much of these scenarios as can be tried without any."""
