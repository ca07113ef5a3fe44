"""A program's branches, and which of them a traced game took."""

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from grader._source import Source, only, span

_ELSE = re.compile(r"\s*else\s*:")


@dataclass(frozen=True, eq=False)
class Branch:
    """The lines under an `if`, an `elif`, an `else` or a `while`."""

    head: ast.If | ast.While
    line: int  # of its test, or of its `else`
    body: list[ast.stmt]

    @property
    def is_else(self) -> bool:
        return self.body is self.head.orelse

    @property
    def lines(self) -> range:
        return range(self.body[0].lineno, span(self.body[-1]).stop)

    def was_taken(self, ran: Collection[int]) -> bool:
        """A body that shares its test's line cannot be told from the test."""
        return any(line in ran for line in self.lines if line not in span(self.head.test))

    def nodes(self) -> Iterator[ast.AST]:
        for statement in self.body:
            yield from ast.walk(statement)


def branches_of(source: Source) -> list[Branch]:
    """The outer come before the inner."""
    found = []
    for head in (node for node in source.nodes if isinstance(node, ast.If | ast.While)):
        found.append(Branch(head, head.lineno, head.body))
        if head.orelse:
            between = range(span(head.body[-1]).stop, head.orelse[0].lineno + 1)
            if line := next((n for n in between if _ELSE.match(source.lines[n - 1])), None):
                found.append(Branch(head, line, head.orelse))
    return found


def innermost(branches: list[Branch], line: int) -> Branch | None:
    return next((branch for branch in reversed(branches) if line in branch.lines), None)


def only_caller(line: int, source: Source) -> int | None:
    """The one line that calls the function in which this line is."""
    function = source.function_around(line)
    return only({call.lineno for call in source.calls(function.name)}) if function else None


def constants_in(node: ast.AST) -> set[object]:
    return {part.value for part in ast.walk(node) if isinstance(part, ast.Constant)}
