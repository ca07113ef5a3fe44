"""The interface by which an exercise learns an assignment from a teacher's solution."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from grader._source import Source

from .results import Line
from .running import Bench


@dataclass(frozen=True)
class Lesson:
    """One reading of a solution. It counts only once the solution has got full marks by it."""

    settings: Mapping[str, object]  # as in assignment.yaml
    remarks: tuple[str, ...] = ()  # on what the solution does and the settings leave out


class CannotLearn(Exception):
    """The solution does something that no assignment can express, or is not consistent."""

    def __init__(self, reason: str, game: Sequence[Line] = (), flagged: int | None = None) -> None:
        super().__init__(reason)
        self.reason, self.game, self.flagged = reason, tuple(game), flagged


@runtime_checkable
class Learner(Protocol):
    def lessons(self, bench: Bench, source: Source, exact_wording: bool) -> Iterator[Lesson]:
        """The strictest first. Raises `CannotLearn` if there is none."""

    def not_checked(self) -> Sequence[str]:
        """What this exercise's format gives no sight of, each as a sentence."""

    def own_handout(self) -> str:
        """Written from this exercise's settings, in Markdown."""

    def in_plain_words(self) -> Sequence[tuple[str, str]]:
        """This exercise's settings for a teacher to check, each under a heading."""
