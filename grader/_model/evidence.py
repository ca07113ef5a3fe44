"""What the investigation hands to grading: the games that were played, and what they show.

All of it is frozen. Nothing that receives it can play another game or change a verdict.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from .faults import Account, Circumstance, Fault, Sighting, Situation, Verdict
from .results import Coverage, Edit, Gloss, Line, Region, ShownGame
from .running import Ending, Question, Setup


class GameRecord(Protocol):
    """The exercise's own account of one game."""

    @property
    def under_way(self) -> bool:
        """Whether the program got far enough to show a game."""

    @property
    def size(self) -> tuple[int, ...]:
        """Of two games that show a mistake, the smaller is the better example."""

    @property
    def by_chance(self) -> bool:
        """Whether nothing but its seed was chosen, so that it is sure to go the same way again."""

    @property
    def is_long(self) -> bool:
        """Whether it is too long to be an example while any other will do."""

    def simpler_plans(self) -> Sequence[Hashable]:
        """Smaller games that might go wrong in the same way, the smallest first."""

    def shown(self, sighting: Sighting | None) -> ShownGame:
        """The game as a report shows it."""


@dataclass(frozen=True, eq=False)
class Game:
    """One run of the program, judged. `setup` and `answers` are enough to run it again."""

    setup: Setup
    answers: tuple[str, ...]
    questions: tuple[Question, ...]
    ending: Ending
    verdict: Verdict
    record: GameRecord
    hidden: bool = False  # it is a hidden scenario's
    subject: str = ""  # the function or the scenario that it is one case of, if it is


@dataclass(frozen=True)
class ScenarioGame:
    game: Game
    as_written: bool  # or else the scenario could not be set up, and this game is like it


@dataclass(frozen=True)
class ProgramFault:
    """A fault that no single game proves."""

    fault: Fault
    illustration: Game | None = None
    accounts: tuple[Account, ...] = ()
    hidden: bool = False  # it was found only with the hidden scenarios


@dataclass(frozen=True)
class Unread:
    """A program that runs, and whose output the grader cannot follow. A person must mark it."""

    reason: str
    game: tuple[Line, ...]


@dataclass(frozen=True)
class Exploration:
    """What the planned games showed."""

    games: tuple[Game, ...] = ()
    faults: tuple[ProgramFault, ...] = ()
    held: frozenset[Situation] = frozenset()  # in any game, or for the program as a whole
    excused: frozenset[Situation] = frozenset()  # not seen, through no fault of the program's
    shortfall: Literal["", "budget", "set-up"] = ""  # why the grader could not play all that it planned
    scenarios: Mapping[str, ScenarioGame] = field(default_factory=dict)  # by name
    coverage: Coverage = field(default_factory=Coverage)
    notes: tuple[str, ...] = ()
    glossary: tuple[Gloss, ...] = ()
    unread: Unread | None = None


@dataclass(frozen=True)
class Witness:
    game: Game
    sighting: Sighting


@dataclass(frozen=True, eq=False)
class Cause:
    """One mistake, with all that shows it."""

    rule: str
    program_fault: ProgramFault | None = None
    witnesses: tuple[Witness, ...] = ()
    only_after: Circumstance | None = None
    renamed: str = ""  # a sharper kind than any one game could tell

    @property
    def kind(self) -> str:
        return self.renamed or self.fault.kind

    @property
    def fault(self) -> Fault:
        return self.program_fault.fault if self.program_fault else self.witnesses[0].sighting.fault

    @property
    def topic(self) -> Hashable:
        """Of causes with one topic, only the first is told, unless edits show that they are separate."""
        return self.rule, self.fault.topic

    @property
    def hidden(self) -> bool:
        """Whether only hidden scenarios show it."""
        if self.program_fault:
            return self.program_fault.hidden
        return all(witness.game.hidden for witness in self.witnesses)

    @property
    def showable(self) -> tuple[Witness, ...]:
        """The witnesses that its finding may quote."""
        if self.hidden:
            return self.witnesses
        return tuple(witness for witness in self.witnesses if not witness.game.hidden)


@dataclass(frozen=True)
class Location:
    line: int | None  # of the source
    hint: str = ""  # in place of the usual one, where the line itself tells more
    columns: tuple[int, int] | None = None
    gap: bool = False
    region: Region | None = None
    edit: Edit | None = None  # that proves it
    fact: str = ""  # what was seen of the source, such as the line that printed a text; it opens the hint


@dataclass(frozen=True)
class Mistake:
    """A cause, looked into."""

    cause: Cause
    fault: Fault  # the instance to quote
    game: Game | None  # the smallest that shows it
    sighting: Sighting | None
    location: Location | None


@dataclass(frozen=True)
class Evidence:
    exploration: Exploration
    causes: tuple[Cause, ...]  # every mistake that is not a symptom of another
    # The first cause on each topic, and any other that needs an edit of its own. The first is to fix first.
    mistakes: tuple[Mistake, ...]
    typos: "Typos | None" = None  # if any were mended, all the above is of the mended copy
    mended: str | None = None  # the program with every edit that is proved, if there is one


@dataclass(frozen=True)
class Typos:
    mistakes: tuple[Mistake, ...]
    before: Evidence  # on the program as it was handed in
    mended: str  # every line has kept its number
