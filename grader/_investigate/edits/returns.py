"""Edits to what a function gives back."""

import ast
from collections.abc import Iterator

from .copies import Candidate
from .outline import Outline, called_name, is_docstring, parameters

IN_PLACE = frozenset("shuffle append extend insert remove reverse sort".split())  # each gives back None
_PLAIN_RESULTS = ("0", "False", "True", "[]", '""', "-1")
_MOST_NAMES = 8


def result_edits(outline: Outline, called: str = "") -> Iterator[Candidate]:
    """`called` names the function that the grader calls, if it does."""
    yield from _misnamed(outline, called)
    giving = [each for each in outline.functions if each.name == called or _is_asked(outline, each)]
    for function in giving:
        yield from _at_the_end(outline, function)
    for node in (node for block in outline.blocks for node in block.body):
        if not isinstance(scope := outline.scope(node), ast.FunctionDef):
            continue
        if isinstance(node, ast.Return):
            yield from _other_result(outline, node, scope)
        elif isinstance(node, ast.Expr) and called_name(node.value) == "print" and scope in giving:
            for printed in getattr(node.value, "args", [])[-1:]:
                returned = f"return {outline.text(printed)}"
                yield outline.rewrite(node, returned, 1.2, "`return` in place of `print`")


def _is_asked(outline: Outline, function: ast.FunctionDef) -> bool:
    """Whether the program uses what it gives back."""
    return any(not isinstance(outline.parent[call], ast.Expr) for call in outline.source.calls(function.name))


def likely_results(outline: Outline, function: ast.FunctionDef) -> dict[str, float]:
    """What it might give back, each with a small cost. The first are those that it gives elsewhere."""
    returns = (node for node in ast.walk(function) if isinstance(node, ast.Return))
    found = {outline.text(node.value): 0.0 for node in returns if node.value}
    for name in outline.own_variables(function)[::-1][:_MOST_NAMES]:
        found.setdefault(name, 0.1)
    for value in (*(f"len({name})" for name in parameters(function)), *_PLAIN_RESULTS):
        found.setdefault(value, 0.2)
    return found


def _at_the_end(outline: Outline, function: ast.FunctionDef) -> Iterator[Candidate]:
    last = next((node for node in function.body[::-1] if not is_docstring(node)), None)
    if not last or isinstance(last, ast.Pass) or last.lineno == function.lineno or _always_returns(last):
        return
    for value, cost in likely_results(outline, function).items():
        yield outline.insert_after(last, f"return {value}", 1.4 + cost, "`return` added")


def _always_returns(node: ast.stmt) -> bool:
    if isinstance(node, ast.If):
        return bool(node.orelse) and _always_returns(node.body[-1]) and _always_returns(node.orelse[-1])
    return isinstance(node, ast.Return)


def _other_result(outline: Outline, node: ast.Return, function: ast.FunctionDef) -> Iterator[Candidate]:
    value = node.value
    gives_nothing = value is None or outline.text(value) == "None"
    for other, cost in likely_results(outline, function).items():
        yield outline.rewrite(node, f"return {other}", (1.6 if gives_nothing else 3) + cost, "another result")
    if value and outline.text(value) in ("True", "False"):
        for name in outline.own_variables(function)[::-1][:_MOST_NAMES]:
            yield outline.rewrite(value, f"bool({name})", 3.2, "another result")
    if isinstance(value, ast.Call) and called_name(value) in IN_PLACE:
        changed = value.func.value if isinstance(value.func, ast.Attribute) else value
        both = f"{outline.text(value)}\nreturn {outline.text(changed)}"
        yield outline.replace([node], both, 1, "the list returned, and not the call")


def _misnamed(outline: Outline, wanted: str) -> Iterator[Candidate]:
    """One of its functions takes the name by which it is called."""
    if wanted and all(function.name != wanted for function in outline.functions):
        for function in outline.functions:
            line = function.lineno
            start = outline.lines[line - 1].index(function.name, function.col_offset + len("def"))
            columns = start, start + len(function.name)
            edit = outline.respell(function, line, columns, wanted, 1, "another name")
            yield edit._replace(needs=())
