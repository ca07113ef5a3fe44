"""A copy of a program, and an edit that could be made to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from grader._model.results import EditLine

Numbered = tuple[int, str]  # a line's text, with the number of the line that it stands for


class Hunk(NamedTuple):
    """Lines `first` to `last` give way to others. If `last` is the smaller, they go in before `first`."""

    first: int
    last: int
    lines: Sequence[Numbered] = ()


class Candidate(NamedTuple):
    cost: float  # the likeliest edits cost about 1, and the least likely about 6
    summary: str  # the same for the same edit in another student's program
    changes: tuple[Hunk, ...]
    line: int  # to look at
    columns: tuple[int, int] | None = None  # the part of it; None if something is missing after it
    needs: Sequence[int] = ()  # it can change only a game in which one of these lines runs
    is_lent: bool = False  # it comes from the teacher's solution
    borrows: float = 0  # the share of the statements of the solution's function that it brings in
    parts: "Sequence[Candidate]" = ()  # if it is one change in several places


class Family(NamedTuple):
    """Edits that are worked out together, once the cheapest of them could be tried next."""

    least_cost: float  # roughly
    edits: Callable[[], Iterable[Candidate]]
    needs: Sequence[int] = ()  # as for a candidate, if it is the same for them all


@dataclass(frozen=True)
class Copy:
    lines: tuple[str, ...]
    origins: tuple[int, ...]  # for each line, its number in the student's file

    @classmethod
    def of(cls, source: str) -> "Copy":
        lines = tuple(source.split("\n"))
        return cls(lines, tuple(range(1, len(lines) + 1)))

    @cached_property
    def text(self) -> str:
        return "\n".join(self.lines)

    def origin(self, line: int) -> int:
        return self.origins[min(max(line, 1), len(self.origins)) - 1]

    def changed(self, changes: Iterable[Hunk]) -> "Copy":
        lines, origins = list(self.lines), list(self.origins)
        for first, last, new in sorted(changes, key=lambda change: change[:2], reverse=True):
            lines[first - 1 : last] = [text for _, text in new]
            origins[first - 1 : last] = [self.origin(line) for line, _ in new]
        return Copy(tuple(lines), tuple(origins))

    def difference(self, later: "Copy") -> tuple[EditLine, ...]:
        """As a diff, with a line of context above a plain addition."""
        found = []
        for kind, start, end, new_start, new_end in _opcodes(self.lines, later.lines):
            if kind == "insert" and start:
                found.append(EditLine(" ", self.origins[start - 1], self.lines[start - 1]))
            if kind != "equal":
                found += [EditLine("-", self.origins[n], self.lines[n]) for n in range(start, end)]
                found += [EditLine("+", None, text) for text in later.lines[new_start:new_end]]
        return tuple(found)


def _opcodes(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, int, int, int, int]]:
    """As difflib gives them. It is slow on long programs, so it is spared what both start and end with."""
    head = _lines_in_common(old, new)
    tail = _lines_in_common(old[head:][::-1], new[head:][::-1])
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail], autojunk=False)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        yield kind, head + start, head + end, head + new_start, head + new_end


def _lines_in_common(one: Sequence[str], other: Sequence[str]) -> int:
    """At their starts."""
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def deeper(indent: str) -> str:
    """The indentation of a block inside one that has this."""
    return indent + ("\t" if "\t" in indent else "    ")


def respelt(line: int, text: str, start: int, end: int, new: str) -> tuple[Hunk, ...]:
    """One part of one line, replaced."""
    return (Hunk(line, line, ((line, text[:start] + new + text[end:]),)),)
