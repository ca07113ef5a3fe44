"""What goes into a runner and what comes out. None of it knows the game being played."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Annotated, Literal, NamedTuple, Protocol

from msgspec import Meta, Struct

from grader._source import SourceFile, files_in

_Seconds = Annotated[float, Meta(gt=0, le=86400)]
_Count = Annotated[int, Meta(ge=1, le=1_000_000)]

# Given what was printed since the last prompt, and the site that the program asks from (a number for its
# chain of calls): the line to type, or None to end the game there.
Answer = Callable[[str, int], str | None]
END_OF_INPUT = "\x04"  # typed in place of a line, as Ctrl-D is
# The opening is typed before the conversation starts. An aside, such as a pause, comes in the middle of it.
Part = Literal["opening", "aside", "conversation"]


class Question(NamedTuple):
    """One time that the program waited for a line."""

    line: int  # of its output, at whose end it waited
    site: int
    part: Part


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    cpu_seconds: _Seconds = 2
    wall_seconds: _Seconds = 30
    memory_mb: Annotated[int, Meta(ge=64, le=1_000_000)] = 256
    output_kb: _Count = 100
    file_size_kb: _Count = 1024
    processes: _Count = 1
    prompts: _Count = 40
    runaway_games: _Count = 30
    submission_cpu_seconds: _Seconds = 60


@dataclass(frozen=True)
class Attachment:
    """A file that lies beside a program, and that it does not import."""

    name: str  # from the main file's folder, with forward slashes
    data: bytes


@dataclass(frozen=True)
class Program:
    """All that runs, and all that is in the folder that it runs in."""

    name: str  # of its main file
    source: str  # with the student's helpers joined on
    supplied: tuple[SourceFile, ...] = ()  # the teacher's modules that it imports
    attachments: tuple[Attachment, ...] = ()

    def folder(self) -> dict[str, bytes]:
        """Each file by its path."""
        contents = {file.name: file.data for file in self.attachments}
        for file in (*self.supplied, *files_in(self.source)):
            contents[file.name or self.name] = file.source.encode(errors="replace")
        return contents


@dataclass(frozen=True)
class Host:
    """How programs are to be run."""

    python: str
    driver: Literal["fork", "portable", "wasm"]
    require_confinement: bool = False
    packages: str = ""  # a folder of those that the assignment requires
    reuse: bool = True  # many games may share a process
    jobs: int = 1  # Pythons that one program's games may start at once
    deno: str = ""  # the program that holds the sandbox of the driver "wasm"
    runtime: str = ""  # the folder that the sandbox starts from, which is named for what it holds


class RandomDraw(NamedTuple):
    """One that a program made. A shuffle's value is the place of the item that it put last."""

    kind: Literal["pick", "shuffle", "fraction"]
    options: int  # 0 for a fraction
    value: float


CueKind = Literal["any", "pick", "fraction", "first of a shuffle", "last of a shuffle"]
# High and low: a pick is the last or first that it can be, unless it looks like a second try. Top: the last.
Lean = Literal["seed", "high", "low", "top"]


class Cue(NamedTuple):
    """The answer to one draw."""

    kind: CueKind
    value: float  # which of the options, in order of what they hold; with none, a share of the draw's range
    options: int = 0  # before any were used up
    branch: int = 0  # the cues that choose among the same options have the same one
    is_last: bool = False  # this uses its option up


class Tape(NamedTuple):
    """What a run's random draws are to be. In a run with calls, it starts again at the first of them."""

    start: int = 0  # how many are passed over before the first cue
    cues: tuple[Cue, ...] = ()
    lean: Lean = "seed"  # for each that no cue answers


NO_TAPE = Tape()

# How a pile is put in order. The first two move the items of one list, or of all that are as long. The others
# are tapes: of the random keys by which the program sorts its items, or of the draws by which it takes them.
Way = Literal["list", "lists", "keys"] | CueKind
Path = tuple[tuple[int, int], ...]  # for each pick that leads to an item: which option, and of how many


class Pile(Struct, frozen=True):
    """Items that the program held at some moment, and whose order can be chosen: perhaps its deck."""

    moment: int  # how many trace events of its own code had passed; or how many draws, if its way is a tape
    labels: tuple[str, ...]  # a text for each item, sorted
    mixed_copy: int = 0  # the length of a shorter list that was made from it in another order
    way: Way = "list"
    paths: tuple[Path, ...] = ()  # for each label, if it is taken by draws


@dataclass(frozen=True)
class Edited:
    """A copy of the program to run in its place. Lines are still reported by the program's numbers."""

    source: str
    origins: tuple[int, ...]  # for each of the copy's lines, the program's


class Calls(NamedTuple):
    """Lines of Python to run among the program's own names. What one assigns is kept for the rest."""

    lines: tuple[str, ...]
    lead_in: tuple[str, ...] = ()  # typed to the program first, so that it gets as far as its definitions
    goes_on: bool = False  # after an error, which otherwise ends the run as a crash
    watches_arguments: bool = False


class CannedReply(NamedTuple):
    """What the network answers. The first that fits is used, and any other address gives no answer."""

    address: str  # any that holds this text
    body: bytes
    status: int = 200  # 0 for no answer


@dataclass(frozen=True)
class Given:
    """What one run finds around it."""

    arguments: tuple[str, ...] = ()
    files: tuple[Attachment, ...] = ()  # they take the place of any of the program's with the same names
    absent: tuple[str, ...] = ()  # the names of files that are not to be there
    date: datetime | None = None  # local time, as the run starts
    network: tuple[CannedReply, ...] = ()  # with none, any use of the network is refused
    reports_files: bool = False  # its ending is to say which it wrote


NOTHING_GIVEN = Given()


class PytestRun(NamedTuple):
    """The program's own tests are run in its place."""

    module: str  # the name of the file that they test
    source: str | None = None  # to use for that, in place of the program's own


@dataclass(frozen=True)
class Setup:
    """One game's randomness, and what to watch."""

    seed: int = 0
    tape: Tape = NO_TAPE
    pile: Pile | None = None
    order: tuple[int, ...] = ()  # for each place in `pile`, the index of the label to put there
    record: bool = False  # its draws, and the numbers and words that it then holds
    survey: bool = False  # look for piles
    trace: bool = False  # record which lines run
    cpu_seconds: float | None = None  # in place of the assignment's limit
    prompts: int | None = None  # a looser one
    hash_seed: int = 0  # any other than 0 needs a new Python, in which sets have another order
    clock: int = 0  # any other than 0 sets the clock to another date and time
    clock_seeds: tuple[int, ...] = ()  # lines that seed from the clock, where the game's seed is used instead
    secret: bool = False  # its cards may enter no process that plays another game
    edited: Edited | None = None
    steps: int = 0  # any other than 0 ends the game as "cpu" after so many, alike on every machine
    call: Calls | None = None
    given: Given = NOTHING_GIVEN
    tests: PytestRun | None = None

    @property
    def changes_its_process(self) -> bool:
        """Whether no other run could use the same process and folder afterwards."""
        given = self.given
        return bool(self.tests or given.files or given.absent or given.network or given.reports_files)


class TaggedValue(Struct, frozen=True, array_like=True):
    """A value that a function returned, as plain data."""

    tag: str  # such as "int" or "list"
    text: str  # a number's or a string's
    parts: "tuple[TaggedValue, ...]"


class Argument(Struct, frozen=True, array_like=True):
    """One that was passed to a function."""

    before: str  # as Python writes it
    after: str
    value: TaggedValue | None  # afterwards


class CallResult(Struct, frozen=True):
    """What came of one line of `Calls`. A statement returns None."""

    returned: str | None = None  # as Python writes it; None if the call did not return
    value: TaggedValue | None = None  # the same, to compare; None if it is not plain data
    raised: tuple[str, ...] = ()  # the error's class, and then those that it inherits from
    crash: "Ending | None" = None  # the same error, as it would end a run; None for `SystemExit`
    arguments: tuple[Argument, ...] = ()  # of its outermost call, if they were watched


class WrittenFile(Struct, frozen=True):
    name: str  # from the program's folder, with forward slashes
    size: int
    data: bytes | None = None  # None if there was no room to send it
    sha256: str = ""  # sent in its place

    @property
    def digest(self) -> str:
        return self.sha256 if self.data is None else sha256(self.data).hexdigest()


class TestOutcome(Struct, frozen=True):
    name: str  # empty for a file of tests that could not be loaded
    passed: bool
    file: str = ""  # where it failed; empty for the main file
    line: int = 0
    error: str = ""
    message: str = ""


class Ending(Struct, frozen=True):
    """How a game ended. It comes from the student's process, so it is checked and never trusted for marks."""

    kind: Literal[
        "exited", "stopped", "syntax", "crash", "killed", "cpu", "wall", "output", "memory", "prompts"
    ]
    line: int | None = None
    error: str = ""
    message: str = ""
    frames: tuple[tuple[int, str], ...] = ()  # the student's own: line and function
    piles: tuple[Pile, ...] = ()
    trace: tuple[tuple[int, ...], ...] = ()  # the lines run before each prompt, and after the last
    seeds: tuple[tuple[int, str], ...] = ()  # the first that it gave to `random`: the line and the value
    draws: tuple[RandomDraw, ...] = ()
    numbers: tuple[tuple[str, float], ...] = ()  # those that it held, each with a label
    words: tuple[tuple[str, str], ...] = ()  # the same for short texts
    status: int = 0  # that it exited with, if it ended by itself and without a crash
    calls: tuple[CallResult, ...] = ()  # one for each that was begun
    undefined: str = ""  # the name that the next call needed, and that the program had not defined
    files: tuple[WrittenFile, ...] = ()  # that it made or changed
    removed: tuple[str, ...] = ()  # the names of files
    addresses: tuple[str, ...] = ()  # that it asked the canned network for
    tests: tuple[TestOutcome, ...] = ()
    lack: Literal["", "network", "pytest"] = ""  # what the grader could not stand in for
    effort: int = 0  # how many random numbers it drew
    cpu: float = 0
    wall: float = 0  # seconds by the clock, less any for which the grader was suspended

    @property
    def failed(self) -> bool:
        return self.kind not in ("exited", "stopped")

    @property
    def runaway(self) -> bool:
        return self.kind in ("cpu", "wall", "output", "memory", "killed")

    @property
    def from_outside(self) -> bool:
        """Whether the process stalled or was killed without a word, which the machine can cause too."""
        return self.kind in ("wall", "killed") or (self.kind == "cpu" and not self.cpu)


class Runner(Protocol):
    """Runs one program, once for each game."""

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        """Returns what was printed after the last prompt, and how the game ended."""


class Bench(Runner, Protocol):
    """A runner with a budget."""

    @property
    def limits(self) -> Limits: ...

    @property
    def spent(self) -> bool:
        """Whether the submission has used its budget, so that no more games should be asked for."""
