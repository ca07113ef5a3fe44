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
        if isinstance(node, ast.Compare):
            yield from _with_a_lower_limit(outline, node)
        elif test := _what_it_takes_for_granted(outline, node):
            statement = outline.statement(node)
            if statement in statements and outline.loops_around(statement):
                check = outline.insert_before(statement, f"if {test}:\n    continue", 1.6, A_CHECK)
                yield check._replace(line=node.lineno, columns=outline.columns(node))


def _with_a_lower_limit(outline: Outline, test: ast.Compare) -> Iterator[Candidate]:
    """A test of the upper limit alone, such as `day <= 31`, also keeps the number above 0."""
    limit = test.comparators[0]
    if len(test.ops) > 1 or not (isinstance(limit, ast.Constant) and type(limit.value) is int):
        return
    value, summary = outline.text(test.left), "a lower limit added"
    if limit.value > 1 and isinstance(test.ops[0], ast.Lt | ast.LtE):
        yield outline.rewrite(test, f"0 < {outline.text(test)}", 1.6, summary)
    elif limit.value > 1 and isinstance(test.ops[0], ast.Gt | ast.GtE):
        yield outline.rewrite(test, f"({outline.text(test)} or {value} < 1)", 1.6, summary)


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
