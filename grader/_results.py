"""The results, field for field as `results.json` stores them. Reports render these and compute nothing."""

from dataclasses import dataclass
from typing import Literal

from ._submission import Skipped

SCHEMA_VERSION = 1
Points = int | float  # whole marks stay whole in JSON


@dataclass(frozen=True)
class Line:
    """A line of a game's output, without colour codes, and what was typed at its end."""

    text: str
    typed: str | None = None


@dataclass(frozen=True)
class Hand:
    """A hand as the program showed it. A card is (rank, suit); a face-down one is ("?", "?")."""

    owner: str  # "Dealer", "You" or "Your second hand"
    cards: tuple[tuple[str, str], ...]
    count: int | None


@dataclass(frozen=True)
class Step:
    """The table at one moment of a game."""

    caption: str
    hands: tuple[Hand, ...]
    line: int  # index of the last line printed by then


@dataclass(frozen=True)
class Game:
    """One game that was played, beside what the reference prints for the same cards and moves."""

    code: str  # the GAME of `grader replay`
    moves: tuple[str, ...]
    lines: tuple[Line, ...]
    expected: tuple[Line, ...] = ()
    steps: tuple[Step, ...] = ()
    mark: int | None = None  # index of the line where the mistake shows


@dataclass(frozen=True)
class NearMiss:
    printed: str
    wanted: str


@dataclass(frozen=True)
class Finding:
    """One mistake. `message` states the pattern; `seen` and `wanted` describe `game`."""

    rule: str
    kind: str  # the same for students who made the same mistake
    message: str
    seen: str = ""
    wanted: str = ""
    hint: str = ""
    line: int | None = None  # of the source
    traceback: str = ""  # the student's own frames only
    near_miss: NearMiss | None = None
    game: Game | None = None  # the smallest that shows it
    replay: str = ""  # the command that plays `game` again
    hidden: bool = False  # only a hidden scenario shows it


@dataclass(frozen=True)
class RuleScore:
    rule: str
    title: str
    status: Literal["passed", "failed", "not reached"]
    score: Points
    max_score: Points


@dataclass(frozen=True)
class ScenarioResult:
    """`similar` passed on other cards of the same kind; `not reached` was never dealt."""

    name: str
    status: Literal["passed", "similar", "failed", "not reached"]
    score: Points = 0
    max_score: Points = 0
    hidden: bool = False
    message: str = ""
    game: Game | None = None


@dataclass(frozen=True)
class Coverage:
    """How much of the sweep was reached.

    `grid` has a row per player total and a letter per dealer total: p passed, f failed, - not reached.
    """

    method: Literal["stacked", "seed search", "none"] = "none"
    reached: int = 0
    total: int = 0
    player_totals: tuple[int, ...] = ()
    dealer_totals: tuple[int, ...] = ()
    grid: tuple[str, ...] = ()


@dataclass(frozen=True)
class Result:
    """One submission's marks. `score` is None, and `error` says why, when it was not graded."""

    file: str
    student: str
    score: Points | None
    max_score: Points
    games: int = 0
    notes: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()  # the first is the one to fix first
    rules: tuple[RuleScore, ...] = ()
    scenarios: tuple[ScenarioResult, ...] = ()
    coverage: Coverage = Coverage()
    name: str = ""  # the file name that the student gave
    student_id: str | None = None
    platform: str | None = None
    late: bool = False
    attempts: int = 1
    protection: str = ""
    source: str = ""
    error: str | None = None

    @property
    def passed(self) -> bool:
        """Whether it has full marks and nothing to fix."""
        return self.score == self.max_score and not self.findings


@dataclass(frozen=True)
class Run:
    """What holds for a whole run of the grader."""

    assignment: str
    seed: int
    protection: str
    skipped: tuple[Skipped, ...] = ()  # files that were not graded, and why
    missing: tuple[str, ...] = ()  # on the roster, and handed in nothing
    unsure: tuple[str, ...] = ()  # matches with the gradebook that were not made
