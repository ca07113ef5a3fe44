"""What goes into a driver and what comes out. None of it knows the game being played."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

_Seconds = Annotated[float, Meta(gt=0, le=86400)]
_Count = Annotated[int, Meta(ge=1, le=1_000_000)]

# Given what was printed since the last prompt, and whether the program will ignore the answer:
# the line to type, or None to end the game there.
Answer = Callable[[str, bool], str | None]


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
class Program:
    name: str
    source: str
    clock_seeded: bool = False  # its own seeds come from the clock, so each game's seed replaces them
    ignored_inputs: frozenset[int] = frozenset()  # lines that call input() and drop what was typed


@dataclass(frozen=True)
class Host:
    """How programs are to be run."""

    python: str
    driver: Literal["fork", "portable"]
    require_confinement: bool = False
    hash_seed: int = 0


class Pile(Struct, frozen=True):
    """A long list that the program held at some moment: perhaps its deck."""

    moment: int  # how many trace events of its own code had passed
    labels: tuple[str, ...]  # a text for each item, sorted


@dataclass(frozen=True)
class Setup:
    """One game's randomness, and what to watch."""

    seed: int = 0
    luck: str = "seed"
    pile: Pile | None = None
    order: tuple[int, ...] = ()  # for each place in `pile`, the index of the label to put there
    survey: bool = False  # look for piles
    trace: bool = False  # record which lines run
    cpu_seconds: float | None = None  # a tighter limit than the assignment's
    prompts: int | None = None  # a looser one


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
    cpu: float = 0

    @property
    def failed(self) -> bool:
        return self.kind not in ("exited", "stopped")

    @property
    def runaway(self) -> bool:
        return self.kind in ("cpu", "wall", "output", "memory", "killed")
