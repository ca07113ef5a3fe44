"""Edits to a test that is known to go the wrong way: it is made narrower, or wider.

There are too many of these to try on every test of a program.
"""

import ast
from collections.abc import Iterator

from .copies import Candidate
from .expressions import mirrored, tests_near
from .outline import Outline, called_name, names_read, renamed
from .values import likeness

_MOST_NAMES, _MOST_LISTS = 10, 6


def deciding_tests(outline: Outline) -> Iterator[ast.expr]:
    """Every branch's test, and every comparison that is returned or kept for later."""
    for node in outline.nodes:
        if isinstance(node, ast.If | ast.While | ast.IfExp) and not isinstance(node.test, ast.Constant):
            yield node.test
        elif isinstance(node, ast.Return | ast.Assign) and isinstance(node.value, ast.Compare | ast.BoolOp):
            yield node.value


def forced(outline: Outline, test: ast.expr, value: bool) -> Candidate:
    """The test always comes out as `value`. It is still worked out, so that whatever it calls still runs."""
    own = outline.text(test)
    return outline.rewrite(test, f"({own}) or True" if value else f"({own}) and False", 0, "a test forced")


def joined_edits(outline: Outline, test: ast.expr, value: bool) -> list[Candidate]:
    """The test gains a part that can make it `value`. The likeliest come first."""
    own = outline.text(test)
    if not value and isinstance(test, ast.BoolOp | ast.IfExp):
        own = f"({own})"
    costs: dict[str, float] = {}
    for part, cost in _parts(outline, test):
        if part != outline.text(test):
            costs[part] = min(cost, costs.get(part, cost))
    word = "or" if value else "and"
    return [
        outline.rewrite(test, f"{own} {word} {part}", 2.4 + costs[part], "a test added")
        for part in sorted(costs, key=costs.__getitem__)
    ]


def _parts(outline: Outline, test: ast.expr) -> Iterator[tuple[str, float]]:
    """Each is safe to write after an `and`."""
    if other_way_round := mirrored(test):
        yield f"({other_way_round})", -1
    yield from tests_near(outline, test)
    for other in deciding_tests(outline):
        if isinstance(other, ast.BoolOp) and not outline.unknown(names_read(other), test):
            yield f"({outline.text(other)})", 0.3
            yield f"not ({outline.text(other)})", 0.5
    nearby = outline.variables_near(test)[:_MOST_NAMES]
    for name in nearby:
        yield name, 0.4
        yield f"not {name}", 0.4
    for name in sorted(names_read(test).intersection(nearby)):
        for twin in (each for each in nearby if each != name):
            yield f"({renamed(test, {name: twin})})", 1.2 - likeness(name, twin)
    for size in _sizes(outline, test):
        for comparison in ("== 1", "== 2", "> 0", "> 1", "> 2"):
            yield f"{size} {comparison}", 0.6


def _sizes(outline: Outline, test: ast.expr) -> list[str]:
    """The lengths that the program takes, and those of the lists that it adds to, the nearest first."""
    lists = []
    for call in sorted(outline.source.calls("len", "append"), key=lambda c: abs(c.lineno - test.lineno)):
        if called_name(call) == "len":
            lists += call.args
        elif isinstance(call.func, ast.Attribute):
            lists.append(call.func.value)
    known = (each for each in lists if not outline.unknown(names_read(each), test))
    return list(dict.fromkeys(f"len({outline.text(each)})" for each in known))[:_MOST_LISTS]
