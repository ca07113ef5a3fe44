"""Edits to what a function gives back."""

import ast
from collections.abc import Iterator

from grader._source import span

from .copies import Candidate, Hunk
from .outline import Outline, called_name, is_docstring, parameters

IN_PLACE = frozenset("shuffle append extend insert remove reverse sort".split())  # each gives back None
_PLAIN_RESULTS = ("0", "False", "True", "[]", '""', "-1")
_MOST_NAMES = 8


def result_edits(outline: Outline) -> Iterator[Candidate]:
    for function in outline.functions:
        yield from _at_the_end(outline, function)
    for node in (node for block in outline.blocks for node in block.body):
        if not isinstance(scope := outline.scope(node), ast.FunctionDef):
            continue
        if isinstance(node, ast.Return):
            yield from _other_result(outline, node, scope)
        elif isinstance(node, ast.Expr) and called_name(node.value) == "print":
            for printed in getattr(node.value, "args", [])[-1:]:
                returned = f"return {outline.text(printed)}"
                yield outline.rewrite(node, returned, 1.2, "`return` in place of `print`")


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
    if not last or isinstance(last, ast.Return | ast.Pass) or last.lineno == function.lineno:
        return
    line = span(last)[-1]
    for value, cost in likely_results(outline, function).items():
        change = Hunk(line + 1, line, [(line, f"{outline.indent(last)}return {value}")])
        yield Candidate(1.4 + cost, "`return` added", (change,), line, None, outline.head(last))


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


def misnamed_function_edits(outline: Outline, wanted: str) -> Iterator[Candidate]:
    """One of its functions takes the name by which it is called."""
    if wanted and all(function.name != wanted for function in outline.functions):
        for function in outline.functions:
            line = function.lineno
            start = outline.lines[line - 1].index(function.name, function.col_offset + len("def"))
            columns = start, start + len(function.name)
            edit = outline.respell(function, line, columns, wanted, 1, "another name")
            yield edit._replace(needs=())
