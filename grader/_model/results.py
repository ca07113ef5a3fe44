"""The results, which the outputs render without computing anything.

`results.json` stores them field for field, apart from the few that say otherwise. Users read that
file, so a field keeps its name and its place.
"""

from dataclasses import dataclass, replace
from typing import Literal

from grader._source import Place, SourceFile, joined

from .submission import Skipped

SCHEMA_VERSION = 1
STYLE_RULE = "style"
Points = int | float  # whole marks stay whole in JSON
Unit = Literal["game", "run"]  # what one run of a program is called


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
class ShownGame:
    """One game that was played, beside what the reference prints for the same cards and moves."""

    code: str  # the GAME of `grader replay`
    moves: tuple[str, ...]  # every line to type, in order
    lines: tuple[Line, ...]
    expected: tuple[Line, ...] = ()
    steps: tuple[Step, ...] = ()
    mark: int | None = None  # index of the line where the mistake shows

    @property
    def flagged_line(self) -> int | None:
        """`mark` is this index's name in results.json. Everywhere else, a mark is a score."""
        return self.mark


@dataclass(frozen=True)
class NearMiss:
    printed: str
    wanted: str


@dataclass(frozen=True)
class Frame:
    line: int
    function: str
    code: str | None  # None for a line that the file does not have
    file: str = ""  # a helper's name; empty for the main file


@dataclass(frozen=True)
class Crash:
    """The student's own frames, outermost first, and the error."""

    file: str
    frames: tuple[Frame, ...]
    error: str
    message: str

    @property
    def lines(self) -> list[str]:
        """As Python prints them under its "Traceback" heading."""
        lines = []
        for frame in self.frames:
            lines.append(f'  File "{frame.file or self.file}", line {frame.line}, in {frame.function}')
            if frame.line > 0 and frame.code is not None:
                lines.append(f"    {frame.code}")
        return [*lines, *f"{self.error}: {self.message}".split("\n")]


@dataclass(frozen=True)
class EditLine:
    sign: Literal["-", "+", " "]
    line: int | None  # of the source; None for one that is added
    text: str
    file: str = ""  # a helper's name; empty for the main file


@dataclass(frozen=True)
class Edit:
    """A change to a copy of the program, after which a mistake was gone."""

    summary: str  # the same for students whose programs needed the same change
    lines: tuple[EditLine, ...]


@dataclass(frozen=True)
class Region:
    """A part of the program to read, where no one line is sure."""

    first: int
    last: int
    function: str = ""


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
    game: ShownGame | None = None  # the smallest that shows it
    replay: str = ""  # the command that plays `game` again
    hidden: bool = False  # only a hidden scenario shows it
    crash: Crash | None = None  # what `traceback` was written from; not in results.json
    columns: tuple[int, int] | None = None  # the part of `line` to look at, as a slice
    gap: bool = False  # something is missing just after `line`
    region: Region | None = None
    edit: Edit | None = None  # a student sees it only for a typo
    typo: bool = False  # it was mended on a copy, and the rest was graded there
    file: str = ""  # that `line` or `region` is in: a helper's name, or empty for the main file


@dataclass(frozen=True)
class StyleNote:
    """One way in which a program is harder to read than it need be."""

    kind: str
    message: str  # the same for every note of its kind
    seen: str  # the names or lines
    hint: str
    line: int  # the first of those
    file: str = ""  # that `line` is in: a helper's name, or empty for the main file


@dataclass(frozen=True)
class RuleScore:
    rule: str
    title: str
    status: Literal["passed", "failed", "not reached"]
    score: Points
    max_score: Points
    unseen: tuple[str, ...] = ()  # the situations that were not seen to hold


@dataclass(frozen=True)
class Deduction:
    """Points taken from the sum of the rules and the scenarios."""

    title: str
    points: Points
    reason: str


@dataclass(frozen=True)
class Progress:
    """How far along the handout an unfinished program is."""

    step: int  # the one to build next, from 1
    steps: int
    works: tuple[str, ...]
    next: str


@dataclass(frozen=True)
class ScenarioResult:
    """`similar` passed on other cards of the same kind; `not reached` was never dealt."""

    name: str
    status: Literal["passed", "similar", "failed", "not reached"]
    score: Points = 0
    max_score: Points = 0
    hidden: bool = False
    message: str = ""
    game: ShownGame | None = None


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
class Mark:
    score: Points | None
    max_score: Points


@dataclass(frozen=True)
class Adjustment:
    """Points that the teacher's review adds to the automatic mark, or takes from it."""

    kind: Literal["hand-marked", "adjustment", "late", "override", "floor"]
    title: str
    points: Points
    reason: str = ""
    out_of: Points = 0  # for a hand-marked line


@dataclass(frozen=True)
class Comment:
    """The teacher's own words."""

    text: str
    line: int | None = None
    code: str = ""  # the line that it is about
    earlier: bool = False  # it was written about another version of the program
    file: str = ""  # that `line` is in: a helper's name, or empty for the main file


@dataclass(frozen=True)
class PastAttempt:
    file: str
    automatic_score: Points | None
    counts: bool


@dataclass(frozen=True)
class Resubmission:
    """From a student's last attempt but one to their latest, by the automatic marks."""

    before: Points
    after: Points
    fixed: tuple[str, ...]


@dataclass(frozen=True)
class Gloss:
    """What some of a program's own words were taken to mean, for the teacher to check."""

    meaning: str
    words: str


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
    deductions: tuple[Deduction, ...] = ()
    partial: str = ""  # for the teacher: why the grader could not check it all
    progress: Progress | None = None
    confined: bool = False  # what `protection` was written from; not in results.json
    adjustments: tuple[Adjustment, ...] = ()
    comments: tuple[Comment, ...] = ()
    unmarked: tuple[str, ...] = ()  # hand-marked lines that are still empty
    look_again: str = ""  # for the teacher: their entry is about other code
    section: str = ""
    handed_in: str = ""
    history: tuple[PastAttempt, ...] = ()  # where there are several
    change: Resubmission | None = None  # it can depend on an earlier run, so it is not in results.json
    before_review: Mark | None = None  # results.json has it as `automatic_score`
    unit: Unit = "game"  # not in results.json
    error_for_student: str = ""  # what they may be told in place of `error`; not in results.json
    helpers: tuple[SourceFile, ...] = ()  # the student's other modules; `source` is the main file's
    refused: bool = False  # Python will not run the file as it is saved; results.json has only the note
    # For the teacher: each file that the proved edits change, with them made. The main file has no name.
    mended: tuple[SourceFile, ...] = ()
    glossary: tuple[Gloss, ...] = ()
    unread_game: tuple[Line, ...] = ()  # that the grader could not follow, so that a person must mark it
    style: tuple[StyleNote, ...] = ()

    def source_of(self, file: str) -> str:
        """The text of the file that a finding or a comment names. It is empty if there is no such file."""
        if not file:
            return self.source
        return next((helper.source for helper in self.helpers if helper.name == file), "")

    def name_of(self, file: str) -> str:
        """The name that the student gave to the file that a finding or a comment names."""
        return file or self.name

    def place(self, file: str, line: int) -> Place:
        """A line as a reader is told it: with its file's name, if there is more than one file."""
        return Place(self.name_of(file) if self.helpers else "", line)

    @property
    def modules(self) -> tuple[SourceFile, ...]:
        """The main file, which has no name here, and then the helpers."""
        return (SourceFile("", self.source), *self.helpers)

    @property
    def code(self) -> str:
        """All the student's modules as one text."""
        return joined(self.source, self.helpers)

    def without_code(self) -> "Result":
        """Small enough to hold for a whole class. The files keep their names."""
        helpers = tuple(SourceFile(each.name, "") for each in self.helpers)
        return replace(self, source="", helpers=helpers, mended=())

    @property
    def automatic_score(self) -> Points | None:
        """The grader's own mark. `score` is the final one."""
        return (self.before_review or self).score

    @property
    def passed(self) -> bool:
        """Whether the grader gave it full marks, and found nothing to fix."""
        mark = self.before_review or self
        return mark.score == mark.max_score and not self.findings

    @property
    def free_style_notes(self) -> tuple[StyleNote, ...]:
        """Where style has points, its notes are among the findings, and are not told twice."""
        return () if any(rule.rule == STYLE_RULE for rule in self.rules) else self.style

    @property
    def typos(self) -> tuple[Finding, ...]:
        """The findings that were graded past."""
        return tuple(finding for finding in self.findings if finding.typo)


@dataclass(frozen=True)
class LookAlikes:
    """Programs that share what is rare in their class. No student is shown this."""

    files: tuple[str, ...]  # the two that are most alike come first
    share: float  # of the rare parts of the shorter of those two
    clues: tuple[str, ...]
    lines: tuple[tuple[int, ...], ...]  # for each file, those that it shares
    helper_lines: tuple[dict[str, tuple[int, ...]], ...] = ()  # the same, by the name of each of its helpers

    def shared_by(self, file: str) -> dict[str, tuple[int, ...]]:
        """One program's shared lines, by the module that they are in. The main file has no name."""
        index = self.files.index(file)
        return {"": self.lines[index]} | (self.helper_lines[index] if self.helper_lines else {})


@dataclass(frozen=True)
class Run:
    """What holds for a whole run of the grader."""

    assignment: str
    seed: int
    protection: str
    skipped: tuple[Skipped, ...] = ()  # files that were not graded, and why
    missing: tuple[str, ...] = ()  # on the roster, and handed in nothing
    unsure: tuple[str, ...] = ()  # matches with the gradebook that were not made
    similar: tuple[LookAlikes, ...] = ()  # the strongest first
    remarks: tuple[str, ...] = ()  # for the teacher, such as what the review file asks for to no effect
