"""Reads the one line of Python that a `call` or a `do` holds."""

import ast
import builtins
from collections.abc import Collection
from functools import lru_cache

from grader._source import syntax_error, tree_of


@lru_cache(maxsize=1024)
def statement_in(line: str) -> ast.stmt | None:
    """None unless the line is one expression, assignment or import."""
    body = [] if syntax_error(line) else tree_of(line).body
    kinds = ast.Expr | ast.Assign | ast.AugAssign | ast.Delete | ast.Import | ast.ImportFrom
    return body[0] if len(body) == 1 and isinstance(body[0], kinds) else None


@lru_cache(maxsize=1024)
def tidied_line(line: str) -> str:
    """The line with all its quotes alike."""
    statement = statement_in(line)
    return ast.unparse(statement) if statement else line


def subject_of(line: str) -> str:
    """The name of the function, method or class that the line calls; or else the line itself.

    The line may still have placeholders in it, and so may not be Python yet.
    """
    callee, bracket, rest = line.partition("(")
    name = callee.rpartition("=")[2].rpartition(".")[2].strip()
    # `str(jar)` is about the jar.
    wraps_a_name = name == callee and hasattr(builtins, name) and rest[:1].isalpha()
    return name if bracket and name.isidentifier() and not wraps_a_name else line


def names_made(statement: ast.stmt) -> set[str]:
    """Those that it assigns, imports or takes as parameters."""
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.arg):
            names.add(node.arg)
    return names


def unknown_argument(statement: ast.stmt, known: Collection[str]) -> str | None:
    """A bare word among a call's arguments that nothing has defined. It is likely text without quotes."""
    made = names_made(statement)
    calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
    nodes = [
        node for call in calls for argument in (*call.args, *call.keywords) for node in ast.walk(argument)
    ]
    callees = {call.func for call in calls}
    for node in nodes:
        is_bare = isinstance(node, ast.Name) and node not in callees and not hasattr(builtins, node.id)
        if isinstance(node, ast.Name) and is_bare and node.id not in known and node.id not in made:
            return node.id
    return None
