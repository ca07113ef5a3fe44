"""Edits that make a loop refuse an answer which it lets through."""

import ast
from collections.abc import Iterator

from .copies import Candidate
from .guards import A_CHECK
from .outline import Outline, called_name

_REMOVERS = ("replace", "strip", "rstrip", "removesuffix")


def refusal_edits(outline: Outline) -> Iterator[Candidate]:
    if not any(outline.source.calls("input")):
        return
    statements = {node for block in outline.blocks for node in block.body}
    for node in (each for each in outline.nodes if isinstance(each, ast.expr)):
        if isinstance(node, ast.Compare | ast.BoolOp):
            yield from _with_lower_limits(outline, node)
        elif test := _what_it_takes_for_granted(outline, node):
            statement = outline.statement(node)
            if statement in statements and outline.loops_around(statement):
                check = outline.insert_before(statement, f"if {test}:\n    continue", 1.6, A_CHECK)
                yield check._replace(line=node.lineno, columns=outline.columns(node))


def _with_lower_limits(outline: Outline, test: ast.Compare | ast.BoolOp) -> Iterator[Candidate]:
    """A test of upper limits alone, such as `day <= 31`, also keeps its numbers above 0."""
    parts = test.values if isinstance(test, ast.BoolOp) else [test]
    limited = [_with_a_lower_limit(outline, part) for part in parts]
    if isinstance(test, ast.Compare) and limited[0]:
        yield outline.rewrite(test, limited[0], 1.6, "a lower limit added")
    elif isinstance(test, ast.BoolOp) and sum(map(bool, limited)) > 1:
        texts = (new or f"({outline.text(old)})" for old, new in zip(parts, limited, strict=True))
        word = " and " if isinstance(test.op, ast.And) else " or "
        yield outline.rewrite(test, word.join(texts), 1.8, "a lower limit added")


def _with_a_lower_limit(outline: Outline, test: ast.expr) -> str:
    """Empty, if it is no test of an upper limit."""
    if not isinstance(test, ast.Compare) or len(test.ops) > 1:
        return ""
    limit = getattr(test.comparators[0], "value", None)
    if type(limit) is not int or limit <= 1:
        return ""
    if isinstance(test.ops[0], ast.Lt | ast.LtE):
        return f"0 < {outline.text(test)}"
    if isinstance(test.ops[0], ast.Gt | ast.GtE):
        return f"({outline.text(test)} or {outline.text(test.left)} < 1)"
    return ""


def _what_it_takes_for_granted(outline: Outline, node: ast.AST) -> str:
    """The test for a bad answer, where this part drops a mark such as a comma, or divides part by whole."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        if not isinstance(node.right, ast.Constant):
            return f"{outline.text(node.left)} > {outline.text(node.right)}"
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.args:
        mark = node.args[0]
        if called_name(node) in _REMOVERS and isinstance(mark, ast.Constant) and str(mark.value).strip():
            return f"{outline.text(mark)} not in {outline.text(node.func.value)}"
    return ""
