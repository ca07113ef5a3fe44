"""A program as the notes on style read it, with what its assignment gave the student."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from grader._model.results import StyleNote
from grader._source import Source, span, tree_of

_MOST_LISTED = 4
_LONGEST_QUOTE = 60


class Remarked(NamedTuple):
    """A name or a piece of code, and where it first stands."""

    line: int
    text: str


class StudentsCode:
    def __init__(self, source: Source, starter: str, required: Iterable[str]) -> None:
        """`required` is the names that the assignment asks for, such as those of the functions it calls."""
        self.source = source
        self.required = frozenset(required)
        self._starters_lines = {line.strip() for line in starter.split("\n")}
        self._starters_words = set(re.findall(r"\w+", re.sub(r'#.*|"""[\s\S]*?"""', "", starter)))

    def is_given(self, name: str) -> bool:
        return name in self.required or name in self._starters_words

    def is_from_starter(self, statement: ast.stmt | ast.expr) -> bool:
        """Whether its first line is one that the teacher wrote."""
        return self.source.lines[statement.lineno - 1].strip() in self._starters_lines

    def own_statements(self, block: Sequence[ast.stmt]) -> list[ast.stmt]:
        """Those that the student wrote, at any depth."""
        inside = (node for statement in block for node in ast.walk(statement))
        return [node for node in inside if isinstance(node, ast.stmt) and not self.is_from_starter(node)]

    @cached_property
    def modules(self) -> list[ast.Module]:
        """A tree for each file. Its lines keep the numbers that they have in the whole program."""
        whole = tree_of(self.source.text)
        return [
            ast.Module([statement for statement in whole.body if statement.lineno in extent], [])
            for extent in self.source.extents.values()
        ]

    def blocks(self) -> Iterator[list[ast.stmt]]:
        """Each run of statements that stand one under another."""
        for module in self.modules:
            for node in ast.walk(module):
                for part in ("body", "orelse", "finalbody"):
                    block = getattr(node, part, None)
                    if isinstance(block, list) and block:
                        yield block

    def quote(self, node: ast.expr) -> str:
        text = " ".join((ast.get_source_segment(self.source.text, node) or "").split()).replace("`", "'")
        return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"

    def lines_of(self, block: Sequence[ast.stmt]) -> str:
        """Such as "lines 3 to 9 of cards.py"."""
        last = self.source.place(span(block[-1])[-1])
        return str(last).replace("line", f"lines {self.source.place(block[0].lineno).line} to", 1)

    def listed(self, found: Iterable[Remarked]) -> str:
        """The first few, each once and with its line."""
        first_lines: dict[str, int] = {}
        for line, text in sorted(found):
            first_lines.setdefault(text, line)
        parts = [
            f"`{text[:_LONGEST_QUOTE]}` ({self.source.place(line)})" for text, line in first_lines.items()
        ]
        if len(parts) > _MOST_LISTED:
            parts[_MOST_LISTED:] = [f"{len(parts) - _MOST_LISTED} more"]
        return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))

    def note(self, kind: str, message: str, seen: str, hint: str, line: int) -> StyleNote:
        place = self.source.place(line)
        return StyleNote(kind, message, seen, hint, place.line, place.file)
