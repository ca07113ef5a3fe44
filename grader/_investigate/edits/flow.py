"""Follows values through a program: where one was set, and whether it is ever used."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import dropwhile

from .outline import LOOPS, Outline, called_name, is_docstring, names_read, parameters
from .returns import IN_PLACE

_STEPS_BACK = 3
_CHANGES_ITS_LIST = IN_PLACE | {"pop", "add", "clear", "update"}


def lines_that_set(outline: Outline, lines: Iterable[int]) -> set[int]:
    """The lines that give the variables on these lines their values, a few steps back."""
    statements = [node for node in outline.nodes if isinstance(node, ast.stmt)]
    found, latest = set(lines), set(lines)
    for _ in range(_STEPS_BACK):
        uses = [node for node in statements if node.lineno in latest]
        latest = {line for use in uses for line in _sources(outline, use, statements)} - found
        found |= latest
    return found - set(lines)


def _sources(outline: Outline, use: ast.stmt, statements: list[ast.stmt]) -> Iterator[int]:
    scope, names = outline.scope(use), _read_by(use)
    own = set(outline.own_variables(scope))
    for node in statements:
        if _set_by(node) & (names if outline.scope(node) is scope else names - own):
            yield node.lineno
    if isinstance(scope, ast.FunctionDef) and names.intersection(parameters(scope)):
        yield from (call.lineno for call in outline.source.calls(scope.name))


def working_lines(outline: Outline) -> set[int]:
    """The first lines of the statements that can have a part in what the program prints or returns."""
    unreachable = _after_a_return(outline)
    idle = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Pass, ast.Global)
    statements = [node for node in outline.nodes if isinstance(node, ast.stmt)]
    statements = [node for node in statements if not isinstance(node, idle) and not is_docstring(node)]
    waiting = {node: _set_by(node) for node in statements if node not in unreachable}
    latest = [node for node, names in waiting.items() if not names and not hasattr(node, "body")]
    working: set[ast.AST] = set()
    while latest:
        working.update(latest)
        readers: dict[str, list[ast.stmt]] = defaultdict(list)
        for node in latest:
            for name in _read_by(node):
                readers[name].append(node)
        around = {outer for node in latest for outer in outline.above(node)}
        latest = [
            node
            for node, names in waiting.items()
            if node not in working
            if node in around or any(_may_feed(outline, node, use) for name in names for use in readers[name])
        ]
    return {node.lineno for node in statements if node in working}


def _may_feed(outline: Outline, setter: ast.stmt, use: ast.stmt) -> bool:
    """A line further down can matter only by way of a loop, or from another function."""
    is_elsewhere = outline.scope(setter) is not outline.scope(use)
    return (
        setter.lineno < use.lineno or is_elsewhere or outline.loops_around(use) > 0 or isinstance(use, LOOPS)
    )


def _after_a_return(outline: Outline) -> set[ast.AST]:
    found: set[ast.AST] = set()
    for block in outline.blocks:
        for node in list(dropwhile(lambda node: not isinstance(node, ast.Return), block.body))[1:]:
            found.update(ast.walk(node))
    return found


def _own_parts(node: ast.stmt) -> list[ast.AST]:
    """Its expressions, without the statements inside it."""
    return [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr | ast.withitem)]


def _read_by(node: ast.stmt) -> set[str]:
    return {name for part in _own_parts(node) for name in names_read(part)}


def _set_by(node: ast.stmt) -> set[str]:
    """The variables that it sets, or whose lists it changes."""
    found = set()
    for part in (each for own in _own_parts(node) for each in ast.walk(own)):
        if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
            found.add(part.id)
        elif isinstance(part, ast.Subscript | ast.Attribute) and not isinstance(part.ctx, ast.Load):
            found |= names_read(part.value)
        elif isinstance(part, ast.Call) and called_name(part) in _CHANGES_ITS_LIST:
            found |= names_read(part.func)
    return set() if isinstance(node, ast.Return) else found
