"""Edits that add what must come first: a check for an empty list or a bad answer, or a first value."""

import ast
from collections.abc import Iterator

from .copies import Candidate, Hunk, deeper
from .outline import Body, Outline, called_name, is_docstring, names_read, parameters
from .returns import likely_results

A_CHECK = "a check added"
_FIRST_VALUES = ("0", "[]", "False", "True", '""', "()")


def guard_edits(outline: Outline, for_calls: bool = True) -> Iterator[Candidate]:
    """`for_calls` says that its functions are called by the grader, and so with any arguments."""
    for function in outline.functions if for_calls else ():
        yield from _for_nothing_given(outline, function)
    for block in outline.blocks:
        for node, following in zip(block.body, [*block.body[1:], None], strict=True):
            if outline.loops_around(node) and isinstance(node, ast.Assign | ast.AugAssign | ast.Try):
                yield from _for_a_bad_answer(outline, node, following)


def first_value_edits(outline: Outline) -> Iterator[Candidate]:
    """A variable that is used before it is set gets a first value, above the statement that uses it."""
    for block in outline.blocks:
        if isinstance(block.owner, ast.FunctionDef | ast.Module):
            for name, node in _used_before_set(outline, block).items():
                for value in _FIRST_VALUES:
                    yield outline.insert_before(node, f"{name} = {value}", 1.2, "a first value added")


def _used_before_set(outline: Outline, block: Body) -> dict[str, ast.stmt]:
    found: dict[str, ast.stmt] = {}
    is_set = set(parameters(block.owner))
    for node in (each for each in block.body if not isinstance(each, ast.FunctionDef | ast.ClassDef)):
        parts = list(ast.walk(node))
        is_set.update(name for part in parts for name in _given_a_value(part))
        added_to = {outline.text(part.target) for part in parts if isinstance(part, ast.AugAssign)}
        own = (names_read(node) | added_to).intersection(outline.own_variables(block.owner))
        for name in sorted((own | outline.unknown(names_read(node), node)) - is_set):
            found.setdefault(name, node)
    return found


def _given_a_value(node: ast.AST) -> set[str]:
    """The variables that it sets without reading them."""
    if not isinstance(node, ast.Assign | ast.For | ast.comprehension | ast.withitem | ast.NamedExpr):
        return set()
    names = [part for part in ast.walk(getattr(node, "target", node)) if isinstance(part, ast.Name)]
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return stored - names_read(node.value) if isinstance(node, ast.Assign) else stored


def _for_nothing_given(outline: Outline, function: ast.FunctionDef) -> Iterator[Candidate]:
    """The function returns at once if an argument is empty, or 0."""
    statements = [node for node in function.body if not is_docstring(node)]
    if not statements or statements[0].lineno == function.lineno:
        return
    for name in parameters(function):
        first_use = next((node for node in statements if name in names_read(node)), statements[0])
        for value, cost in likely_results(outline, function).items():
            check = f"if not {name}:\n    return {value}"
            is_plain = not names_read(ast.parse(value))
            yield outline.insert_before(first_use, check, 2.2 + cost + 0.4 * (not is_plain), A_CHECK)


def _for_a_bad_answer(outline: Outline, node: ast.stmt, following: ast.stmt | None) -> Iterator[Candidate]:
    """The loop asks again if what was typed is no number, or is too small."""
    calls = {called_name(part) for part in ast.walk(node)}
    calls_its_own = any(function.name in calls for function in outline.functions)
    if not isinstance(node, ast.Try) and (calls_its_own or calls & {"int", "float"}):
        yield _tried(outline, node, "ValueError", 2.4)
        yield _tried(outline, node, "(ValueError, ZeroDivisionError)", 2.6)
    if calls.isdisjoint({"input", "int", "float"}):
        return
    stored = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    for name in dict.fromkeys(part.id for part in stored if isinstance(part.ctx, ast.Store)):
        for test in (f"{name} < 1", f"{name} < 0", f"not {name}.isdigit()") if following else ():
            assert following
            yield outline.insert_before(following, f"if {test}:\n    continue", 1.2, A_CHECK)


def _tried(outline: Outline, node: ast.stmt, errors: str, cost: float) -> Candidate:
    """The loop goes round again if the statement raises one of these."""
    line, indent = node.lineno, outline.indent(node)
    lines = [(line, f"{indent}try:"), *outline.indented([node], deeper(indent))]
    lines += [(line, f"{indent}except {errors}:"), (line, f"{deeper(indent)}continue")]
    change = Hunk(line, node.end_lineno or line, lines)
    return Candidate(cost, A_CHECK, (change,), line, outline.columns(node), outline.head(node))
