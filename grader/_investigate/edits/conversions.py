"""Edits that turn a value into one of another kind, or move it by one.

A change where the value is set costs less than the same change where it is used, so the cause is tried
before the symptom.
"""

import ast
from collections.abc import Iterator

from grader._model.exercise import Vocabulary

from .copies import Candidate
from .outline import Outline, called_name, parameters

_OTHER_KIND = "a value of another kind"
_OF_A_VARIABLE = ("{}[0]", "{}[1]", "int({})", "str({})", "len({})", "list({})")
_OF_TYPED_TEXT = ("int({})", "float({})", "{}.lower()", "{}.strip()", "{}.upper()", "{}.strip().lower()")
_OF_A_RESULT = ("list({})", "{}[::-1]", "int({})", "str({})", "round({})")
_COUNTING_CALLS = ("range", "randint", "randrange", "pop", "insert")


def conversion_edits(outline: Outline, words: Vocabulary) -> Iterator[Candidate]:
    for node in outline.nodes:
        if isinstance(node, ast.Name | ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Load):
            yield from _where_it_is_used(outline, node, words)
        if isinstance(node, ast.Assign | ast.Return) and node.value:
            yield from _where_it_is_set(outline, node.value)
        elif isinstance(node, ast.For | ast.comprehension):
            yield from _looped_over(outline, node.iter)
        elif isinstance(node, ast.Call) and called_name(node) in _COUNTING_CALLS:
            for argument in node.args:
                yield from _moved_by_one(outline, argument)
        elif isinstance(node, ast.Call) and called_name(node) == "int" and any(map(_is_a_share, node.args)):
            yield outline.rewrite(node.func, "round", 1.2, "`int` to `round`")
        if isinstance(node, ast.AugAssign | ast.BinOp) and isinstance(node.op, ast.Add):
            added = node.value if isinstance(node, ast.AugAssign) else node.right
            yield from _wrapped(outline, added, ("[{}]", "({},)"), 2.8)


def _wrapped(outline: Outline, node: ast.expr, wraps: tuple[str, ...], cost: float) -> Iterator[Candidate]:
    text = outline.text(node)
    is_whole = not isinstance(node, ast.BinOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.UnaryOp)
    for wrap in wraps:
        inner = text if is_whole or not wrap.startswith("{") else f"({text})"
        yield outline.rewrite(node, wrap.format(inner), cost, _OTHER_KIND)


def _where_it_is_set(outline: Outline, value: ast.expr) -> Iterator[Candidate]:
    calls = {called_name(part) for part in ast.walk(value)}
    if "input" in calls and calls.isdisjoint({"int", "float"}):
        yield from _wrapped(outline, value, _OF_TYPED_TEXT, 1.4)
    elif not isinstance(value, ast.Constant | ast.Compare | ast.List):
        if _is_a_share(value):
            yield outline.rewrite(value, f"round({outline.text(value)})", 1.4, "`round` added")
        yield from _wrapped(outline, value, _OF_A_RESULT, 3)
        yield from _moved_by_one(outline, value, 3)
    if isinstance(value, ast.List | ast.Tuple) and not value.elts:
        yield outline.rewrite(value, "()" if isinstance(value, ast.List) else "[]", 2, _OTHER_KIND)


def _is_a_share(value: ast.expr) -> bool:
    """Whether it divides or multiplies, and so may give a fraction that needs rounding."""
    return isinstance(value, ast.BinOp) and isinstance(value.op, ast.Div | ast.Mult)


def _looped_over(outline: Outline, items: ast.expr) -> Iterator[Candidate]:
    if called_name(items) == "len":
        yield from _wrapped(outline, items, ("range({})",), 1)
    elif isinstance(items, ast.Call) and called_name(items) == "range" and items.args:
        yield from _wrapped(outline, items, ("reversed({})",), 3)
        if isinstance(end := items.args[-1], ast.Name):
            yield from _wrapped(outline, end, ("len({})",), 2)
        elif isinstance(end, ast.Call) and called_name(end) == "len" and end.args:
            yield outline.rewrite(items, outline.text(end.args[0]), 2.4, "a loop over the items")
    elif isinstance(items, ast.Name):
        # A loop that changes its list needs a copy.
        yield from _wrapped(outline, items, ("list({})", "range(len({}))", "range({})", "enumerate({})"), 2.2)


def _moved_by_one(outline: Outline, node: ast.expr, cost: float = 1.5) -> Iterator[Candidate]:
    if not isinstance(node, ast.Constant):
        for step in ("+ 1", "- 1"):
            yield outline.rewrite(node, f"{outline.text(node)} {step}", cost, f"`{step}` added")


def _where_it_is_used(
    outline: Outline, node: ast.Name | ast.Attribute | ast.Subscript, words: Vocabulary
) -> Iterator[Candidate]:
    parent, text = outline.parent[node], outline.text(node)
    if isinstance(parent, ast.Attribute) or (isinstance(parent, ast.Call) and parent.func is node):
        return
    if isinstance(node, ast.Attribute) or text in (function.name for function in outline.functions):
        is_likely = isinstance(parent, ast.Expr) or isinstance(getattr(node, "value", None), ast.Call)
        yield outline.rewrite(node, f"{text}()", 1.5 if is_likely else 3, "`()` added")
    if any(function.name == text and function.args.args for function in outline.functions):
        handed_on = ", ".join(parameters(outline.scope(node)))
        yield outline.rewrite(node, f"{text}({handed_on})", 1.5, "`()` added")
    if isinstance(parent, ast.Subscript):
        return
    own = tuple(f"{f.name}({{}})" for f in outline.functions if len(f.args.args) == 1)
    # What is added up, compared or given a second name is likeliest to be of the wrong kind.
    cost = 3.4 if isinstance(parent, ast.BinOp | ast.AugAssign | ast.Compare | ast.Assign) else 4.6
    yield from _wrapped(outline, node, (*_OF_A_VARIABLE, *own), cost)
    yield from _wrapped(outline, node, words.wraps, 2.6)
    if isinstance(parent, ast.Assign):
        yield outline.rewrite(node, f"list({text})", 2, "a list copied")
