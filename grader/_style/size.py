"""Finds blocks that are written twice, and functions that are very long.

Both count statements, so that a picture or a long list does not count for much.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from grader._model.results import StyleNote
from grader._source import span

from .reading import Remarked, StudentsCode

_LEAST_SAME, _LEAST_ALIKE, _LONGEST_FUNCTION = 6, 10, 60  # statements
_MOST_COMPARED = 12  # places at which one statement stands
_CHOICES = (ast.If, ast.For, ast.While, ast.Try)


class _Twice(NamedTuple):
    size: int
    first: list[ast.stmt]
    second: list[ast.stmt]


def pasted_blocks(code: StudentsCode) -> StyleNote | None:
    ways = (
        (ast.dump, _LEAST_SAME, "the same code"),
        (_shape, _LEAST_ALIKE, "the same but for names and values"),
    )
    for key, least, how in ways:
        longest = max(_repeats(code, key), key=lambda twice: twice.size, default=None)
        if longest and longest.size >= least:
            first, second = code.lines_of(longest.first), code.lines_of(longest.second)
            return code.note(
                "pasted",
                "A block of code is written more than once.",
                f"Compare {first} with {second}: they are {how}.",
                "Could a function or a loop do this, so that you write it once?",
                longest.second[0].lineno,
            )
    return None


def long_functions(code: StudentsCode) -> StyleNote | None:
    found = [
        Remarked(function.lineno, function.name)
        for function in code.source.functions
        if len(code.own_statements(function.body)) > _LONGEST_FUNCTION
    ]
    if not found:
        return None
    return code.note(
        "long-function",
        "A function is very long.",
        f"Look at {code.listed(found)}, with more than {_LONGEST_FUNCTION} steps.",
        "Find a part that does one job, and give it a function of its own.",
        min(found).line,
    )


def _repeats(code: StudentsCode, key: Callable[[ast.stmt], str]) -> Iterator[_Twice]:
    """Runs of statements that have the same keys and do not overlap. The earlier comes first."""
    keys: dict[ast.stmt, str] = {}
    onward_from: dict[str, list[list[ast.stmt]]] = defaultdict(list)
    for block in code.blocks():
        for place, statement in enumerate(block):
            keys[statement] = key(statement)
            if len(onward_from[keys[statement]]) < _MOST_COMPARED:
                onward_from[keys[statement]].append(block[place:])
    for places in onward_from.values():
        for one, other in combinations(sorted(places, key=lambda rest: rest[0].lineno), 2):
            length = _shared_length(one, other, keys)
            statements = code.own_statements(other[:length])
            # A run of prints, or of first values, is a list and not a piece of logic.
            if any(isinstance(statement, _CHOICES) for statement in statements):
                yield _Twice(len(statements), one[:length], other[:length])


def _shared_length(one: list[ast.stmt], other: list[ast.stmt], keys: dict[ast.stmt, str]) -> int:
    length = 0
    for mine, theirs in zip(one, other, strict=False):
        if keys[mine] != keys[theirs] or span(mine).stop > other[0].lineno:
            break
        length += 1
    return length


def _shape(statement: ast.stmt) -> str:
    """All of it but its variables' names and its values."""
    parts = []
    for node in ast.walk(statement):
        parts.append(f"{type(node).__name__}{len(list(ast.iter_child_nodes(node)))}")
        if isinstance(node, ast.Call):
            parts.append(getattr(node.func, "attr", None) or getattr(node.func, "id", ""))
    return " ".join(parts)
