"""What the referee says of one game."""

from dataclasses import dataclass, field
from typing import Any, Literal, NoReturn

# Something unusual that came before a fault. If it always did, it is the likely cause.
Context = Literal["", "bad-input", "rounds", "split", "double"]


@dataclass(frozen=True)
class Fault:
    kind: str  # a key of messages.yaml
    line: int | None = None  # of the transcript
    facts: dict[str, Any] = field(default_factory=dict)
    context: Context = ""
    unless: tuple[str, ...] = ()  # notes that, if any game has one, clear the program of this


class Unjudgeable(Exception):
    """The game has gone so far wrong that what follows says nothing of the other rules."""


@dataclass
class Verdict:
    faults: list[Fault] = field(default_factory=list)
    held: set[str] = field(default_factory=set)  # rules that were put to the test and held at least once
    notes: set[str] = field(default_factory=set)
    context: Context = ""
    unreliable: bool = False  # it showed a wrong count or wrong cards, and may be playing by others

    def fault(self, kind: str, line: int | None, unless: tuple[str, ...] = (), **facts: Any) -> None:
        if all(fault.kind != kind for fault in self.faults):
            self.faults.append(Fault(kind, line, facts, self.context, unless))

    def stop(self, kind: str, line: int | None, **facts: Any) -> NoReturn:
        if not self.unreliable:
            self.fault(kind, line, **facts)
        raise Unjudgeable
