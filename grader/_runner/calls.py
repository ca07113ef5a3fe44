"""Prepares lines of Python for `inside/calling.py`, which has no `ast` to read them with."""

import ast
import builtins
from functools import lru_cache
from typing import TypeVar

from grader._model.running import Calls

from .inside.protocol import WATCH

_Node = TypeVar("_Node", bound=ast.AST)


@lru_cache(maxsize=1024)
def calls_request(calls: Calls) -> tuple[object, ...]:
    prepared = []
    kept: set[str] = set()
    for line in calls.lines:
        tree = ast.parse(line)
        assigned = _names(tree, ast.Store) + [_imported_as(node) for node in _nodes(tree, ast.alias)]
        needs = [name for name in _needs(tree) if name not in kept and name not in assigned]
        called = {call.func.id for call in _nodes(tree, ast.Call) if isinstance(call.func, ast.Name)}
        prepared.append(
            {
                "shown": line,
                "code": _watching_arguments(tree) if calls.watches_arguments else line,
                "mode": "eval" if isinstance(tree.body[0], ast.Expr) and len(tree.body) == 1 else "exec",
                "needs": needs,
                "functions": [name for name in needs if name in called],
                "assigned": assigned,
            }
        )
        kept.update(assigned)
    return prepared, calls.lead_in, calls.goes_on


def _needs(tree: ast.Module) -> list[str]:
    """The names that the program must define."""
    names = _names(tree, ast.Load)
    call = _outer_call(tree)
    if call and isinstance(call.func, ast.Name) and isinstance(tree.body[0], ast.Expr) and len(names) == 1:
        return names  # as in `max(1, 2)`, where Python's own would be no test of the program
    parameters = {node.arg for node in _nodes(tree, ast.arg)}
    return [name for name in dict.fromkeys(names) if not hasattr(builtins, name) and name not in parameters]


def _outer_call(tree: ast.Module) -> ast.Call | None:
    value = getattr(tree.body[0], "value", None)
    return value if isinstance(value, ast.Call) else None


def _watching_arguments(tree: ast.Module) -> str:
    """The same line, with each argument of its outermost call shown to the watcher on its way in."""

    def watched(argument: ast.expr) -> ast.expr:
        return argument if isinstance(argument, ast.Starred) else ast.Call(ast.Name(WATCH), [argument], [])

    if call := _outer_call(tree):
        call.args = [watched(argument) for argument in call.args]
        for keyword in call.keywords:
            keyword.value = watched(keyword.value)
    return ast.unparse(tree)


def _nodes(tree: ast.AST, kind: type[_Node]) -> list[_Node]:
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def _names(tree: ast.AST, context: type[ast.expr_context]) -> list[str]:
    return [node.id for node in _nodes(tree, ast.Name) if isinstance(node.ctx, context)]


def _imported_as(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]
