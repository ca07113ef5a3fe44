"""Finds `move == "hit" or "h"`, and the other conditions that read well in English and not in Python."""

import ast
from collections.abc import Iterator

from grader._model.results import StyleNote

from .reading import Remarked, StudentsCode


def half_comparisons(code: StudentsCode) -> StyleNote | None:
    # Outside a condition, `or` may be choosing a value.
    tests = (node.test for node in code.source.nodes if isinstance(node, ast.If | ast.While | ast.IfExp))
    parts = (part for test in tests for part in ast.walk(test) if isinstance(part, ast.BoolOp | ast.Compare))
    found = [
        Remarked(part.lineno, code.quote(part))
        for part in parts
        if _is_half(part) and not code.is_from_starter(part)
    ]
    if not found:
        return None
    return code.note(
        "half-comparison",
        "Each side of `or` or `and` needs a whole comparison of its own.",
        f"Look at {code.listed(found)}.",
        'Python does not compare both values. Write it like `size == "big" or size == "large"`.',
        min(found).line,
    )


def _is_half(node: ast.BoolOp | ast.Compare) -> bool:
    if isinstance(node, ast.Compare):  # move == ("hit" or "h")
        sides = (node.left, *node.comparators)
        return any(isinstance(side, ast.BoolOp) and all(map(_kind, side.values)) for side in sides)
    bare = set(filter(None, map(_kind, node.values)))
    return not bare.isdisjoint(_kinds_compared(node))


def _kinds_compared(node: ast.BoolOp) -> Iterator[type | None]:
    for part in node.values:
        if isinstance(part, ast.Compare):
            yield from map(_kind, (part.left, *part.comparators))


def _kind(node: ast.expr) -> type | None:
    """`str` or `int`, for a text or a number that is written out."""
    if isinstance(node, ast.Constant) and type(node.value) in (str, int):
        return type(node.value)
    return None
