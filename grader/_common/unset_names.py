"""Says why a name had no value where Python stopped, from where the program sets it."""

import ast
import builtins
import sys
from collections.abc import Iterator
from difflib import get_close_matches

from grader._source import Source, span

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def why_unset(name: str, line: int, source: Source) -> str:
    """Advice for a NameError or an UnboundLocalError on this line."""
    usual = f"`{name}` has no value when this line runs. Where should it get one?"
    if not source.nodes or any(isinstance(node, ast.Delete) for node in source.nodes):
        return usual
    module, function = source.nodes[0], source.function_around(line)
    if function and _settings(name, function):
        if _settings(name, module) and not _is_declared(name, function):
            return (
                f"`{function.name}` sets `{name}`, so it has a `{name}` of its own, apart from the one "
                "outside it. Its own has no value yet. Could you pass the value in, and return the new one?"
            )
        return _not_set_yet(name, line, function, source)
    if _settings(name, module):
        return _not_set_yet(name, line, module, source)
    if close := get_close_matches(name, sorted(_known_names(source) - {name}), 1, 0.85):
        return f"Python does not know the name `{name}`. Did you mean `{close[0]}`?"
    for other in source.functions:
        if _settings(name, other) and not _is_declared(name, other):
            return f"`{name}` belongs to the function `{other.name}`, so this line cannot see it."
    if name in _known_names(source):
        return usual
    if name in sys.stdlib_module_names and _is_used_as_a_module(name, source):
        return f"`{name}` is one of Python's modules, and your program does not import it by that name."
    return f"Your program never gives `{name}` a value, or defines it."


def _not_set_yet(name: str, line: int, scope: ast.AST, source: Source) -> str:
    """The scope does set the name, so none of the lines that set it can have finished."""
    settings = _settings(name, scope)
    lines = sorted({node.lineno for node in settings})
    if lines == [line]:
        return f"This line needs the value of `{name}` before it has given it one."
    if len(lines) > 1:
        return f"None of the lines that set `{name}` had done so yet. The first is {source.place(lines[0])}."
    where = source.place(lines[0])
    for loop in (node for node in source.nodes if isinstance(node, ast.For)):
        if settings[0] in ast.walk(loop.target) and _follows(line, loop, scope):
            return (
                f"Only the loop on {where} sets `{name}`. "
                "It had nothing to go through this time, so it did not run at all."
            )
    return f"Only {where} sets `{name}`, and it had not done so yet."


def _follows(line: int, loop: ast.For, scope: ast.AST) -> bool:
    """Whether the line cannot be reached without coming to the loop first."""
    for holder in ast.walk(scope):
        block = getattr(holder, "body", None)
        if isinstance(block, list) and loop in block:
            later = block[block.index(loop) + 1 :]
            return any(line in span(statement) for statement in later)
    return False


def _settings(name: str, scope: ast.AST) -> list[ast.stmt | ast.expr | ast.arg | ast.alias]:
    """The places where this scope itself gives the name a value."""
    found: list[ast.stmt | ast.expr | ast.arg | ast.alias] = []
    for node in _own_nodes(scope):
        if isinstance(node, ast.stmt | ast.expr | ast.arg | ast.alias) and _name_set_by(node) == name:
            found.append(node)
    return found


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    waiting = list(ast.iter_child_nodes(scope))
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, _SCOPES + _COMPREHENSIONS):
            waiting.extend(ast.iter_child_nodes(node))


def _name_set_by(node: ast.AST) -> str | None:
    match node:
        case ast.Name(ctx=ast.Store()):
            return node.id
        case ast.arg():
            return node.arg
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.ExceptHandler():
            return node.name
    return None


def _is_declared(name: str, function: ast.AST) -> bool:
    declarations = (node for node in _own_nodes(function) if isinstance(node, ast.Global | ast.Nonlocal))
    return any(name in node.names for node in declarations)


def _is_used_as_a_module(name: str, source: Source) -> bool:
    owners = (node.value for node in source.nodes if isinstance(node, ast.Attribute))
    return any(isinstance(owner, ast.Name) and owner.id == name for owner in owners)


def _known_names(source: Source) -> set[str]:
    return {*dir(builtins), *filter(None, map(_name_set_by, source.nodes))}
