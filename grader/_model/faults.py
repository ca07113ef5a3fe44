"""What went wrong in a program, and what a referee says of one game.

Each kind of fault is a type, and its fields are the facts that its message quotes. The kinds here can
befall any program; an exercise adds its own. A type's tag is its `kind` in results.json.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct

from .running import Ending


class Fault(Struct, frozen=True):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def signature(self) -> Hashable:
        """Faults with the same signature are the same mistake."""
        return self.kind

    @property
    def instance(self) -> Hashable:
        """One edit is expected to end all the faults of an instance. A mistake may have several."""
        return self.signature

    @property
    def topic(self) -> Hashable:
        """What it is about, such as one function. Under a rule, each topic gets a finding of its own."""
        return None

    @property
    def precedence(self) -> int:
        """Of two mistakes of one kind, the lower is told first."""
        return 0

    @property
    def own_line(self) -> int | None:
        """The line of the source, if the fault is the line itself."""
        return None

    @property
    def doubt(self) -> str:
        """A note, if it can only be suspected. Its rule then keeps its points, and does not pass."""
        return ""

    @property
    def comes_from_none(self) -> bool:
        """Whether a stray None is behind it."""
        return False

    @property
    def hides_result(self) -> bool:
        """Whether it keeps anyone from seeing that the game came out right, and so may hide another."""
        return False


class FailedRun(Fault, frozen=True):
    """The program crashed, or met a limit."""

    ending: Ending
    move: str | None  # what was last typed
    on_bad_input: bool = False

    @property
    def instance(self) -> Hashable:
        return "runaway" if self.ending.runaway else self.signature  # which limit comes first is chance

    @property
    def comes_from_none(self) -> bool:
        return "NoneType" in self.ending.message


class Crashed(FailedRun, frozen=True, tag="crash"):
    @property
    def signature(self) -> Hashable:
        return self.kind, self.ending.error, self.ending.line


class DoesNotCompile(FailedRun, frozen=True, tag="syntax"): ...


class KeptRunning(FailedRun, frozen=True, tag="cpu"): ...


class KeptPrinting(FailedRun, frozen=True, tag="output"): ...


class OutOfMemory(FailedRun, frozen=True, tag="memory"): ...


class StoppedResponding(FailedRun, frozen=True, tag="wall"): ...


class KeptAsking(FailedRun, frozen=True, tag="prompts"): ...


class Killed(FailedRun, frozen=True, tag="killed"): ...


FAILED_RUNS: dict[str, type[FailedRun]] = {  # by the kind of ending
    "syntax": DoesNotCompile,
    "crash": Crashed,
    "cpu": KeptRunning,
    "output": KeptPrinting,
    "memory": OutOfMemory,
    "wall": StoppedResponding,
    "prompts": KeptAsking,
    "killed": Killed,
}


@dataclass(frozen=True)
class Circumstance:
    """Something unusual that came before a fault. If it always did, that is where to look."""

    rule: str
    words: str  # completes "It happens only after ..."
    hint: str
    takes_blame: bool  # its own rule is charged, and not the rule of the fault


class Situation(NamedTuple):
    """One way in which a rule is put to the test."""

    rule: str
    name: str


Account = Callable[[Fault], bool]  # picks out the faults that would account for another


class Sighting(NamedTuple):
    """A fault, where one game shows it."""

    fault: Fault
    situation: Situation
    line: int | None  # of the transcript
    prompts: int = 0  # how many lines had been typed
    circumstances: frozenset[Circumstance] = frozenset()
    accounts: tuple[Account, ...] = ()
    # What its game had that most games lack. A fault that always needs one explains no game without it.
    conditions: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Verdict:
    sightings: tuple[Sighting, ...] = ()
    held: frozenset[Situation] = frozenset()  # at least once
    notes: frozenset[str] = frozenset()
    circumstances: frozenset[Circumstance] = frozenset()  # all that the game had


@dataclass(frozen=True)
class Kind:
    """What grading needs to know of one kind of fault."""

    rule: str
    rank: int  # the lowest is best fixed first
    # A slip is in the wording alone. A fault that spoils keeps a game from being played to its right result.
    harm: Literal["slip", "wrong", "spoils"]
