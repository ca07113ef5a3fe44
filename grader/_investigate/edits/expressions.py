"""Edits to operators, calls and conditions."""

import ast
from collections.abc import Iterator
from itertools import combinations, pairwise

from .copies import Candidate
from .outline import Outline, called_name, names_read, renamed

# For each comparison, the others that may have been meant, the likeliest first.
_COMPARISONS: dict[type, tuple[str, ...]] = {
    ast.Lt: ("<=", ">", ">=", "==", "!="),
    ast.LtE: ("<", ">=", ">", "==", "!="),
    ast.Gt: (">=", "<", "<=", "==", "!="),
    ast.GtE: (">", "==", "<=", "<", "!="),
    ast.Eq: (">=", "!=", "<=", ">", "<", "in"),
    ast.NotEq: ("==", "<", ">", "not in"),
    ast.In: ("not in", "=="),
    ast.NotIn: ("in", "!="),
    ast.Is: ("==", "is not"),
    ast.IsNot: ("!=", "is"),
}
_ARITHMETIC: dict[type, tuple[str, ...]] = {
    ast.Add: ("-",),
    ast.Sub: ("+",),
    ast.Mult: ("+",),
    ast.Div: ("//", "*"),
    ast.FloorDiv: ("%", "/"),
    ast.Mod: ("//",),
}
_MOST_TESTS = 30
_CLOSE_BY = 1  # taken off the cost of a test from the lines around


def expression_edits(outline: Outline) -> Iterator[Candidate]:
    for node in outline.nodes:
        if isinstance(node, ast.Compare):
            yield from _comparison(outline, node)
        elif isinstance(node, ast.BoolOp):
            yield from _joined(outline, node)
        elif isinstance(node, ast.BinOp):
            yield from _arithmetic(outline, node)
        elif isinstance(node, ast.UnaryOp):
            yield outline.rewrite(node, f"({outline.text(node.operand)})", 2, "a `not` or a minus taken out")
        elif isinstance(node, ast.IfExp):
            for side in (node.body, node.orelse):
                yield outline.rewrite(node, outline.text(side), 2.5, "a special case taken out")
        elif isinstance(node, ast.Call):
            yield from _call(outline, node)
        elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
            yield from _subscript(outline, node)


def condition_edits(outline: Outline) -> Iterator[Candidate]:
    """A condition is turned round, or gains or becomes one of the program's other tests."""
    for node in outline.nodes:
        if isinstance(node, ast.If | ast.While | ast.IfExp):
            own = outline.text(node.test)
            yield outline.rewrite(node.test, f"not ({own})", 2.5, "a condition turned round")
            bracketed = f"({own})" if isinstance(node.test, ast.BoolOp) else own
            if other_way_round := mirrored(node.test):
                yield outline.rewrite(node.test, f"{own} or {other_way_round}", 2.2, "a test added")
            for test, cost in tests_near(outline, node.test):
                if test not in own:
                    yield outline.rewrite(node.test, f"{bracketed} and {test}", 2.4 + cost, "a test added")
                    yield outline.rewrite(node.test, f"{own} or {test}", 2.9 + cost, "a test added")
                    yield outline.rewrite(node.test, test, 4 + cost, "another condition")


def mirrored(test: ast.expr) -> str:
    """Two tests of one variable each, with the variables the other way round; else empty."""
    if not (isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) and len(names_read(test)) == 2):
        return ""
    one, other = sorted(names_read(test))
    return renamed(test, {one: other, other: one})


def tests_near(outline: Outline, node: ast.expr | ast.stmt) -> list[tuple[str, float]]:
    """The program's tests that would mean something here, and their opposites, each with a small cost."""
    found: dict[str, float] = {}
    for test, names in sorted(outline.tests, key=lambda each: abs(each[0].lineno - node.lineno)):
        if len(found) < 2 * _MOST_TESTS and not outline.unknown(names, node):
            text, cost = outline.text(test), len(found) / (2 * _MOST_TESTS)
            found.setdefault(text, cost - _CLOSE_BY * (abs(test.lineno - node.lineno) <= 2))
            found.setdefault(f"not {text}", cost)
    return list(found.items())


def _comparison(outline: Outline, node: ast.Compare) -> Iterator[Candidate]:
    sides = [node.left, *node.comparators]
    for (left, right), operator in zip(pairwise(sides), node.ops, strict=True):
        for rank, other in enumerate(_COMPARISONS[type(operator)]):
            yield from outline.between(left, right, other, 1 + 0.3 * rank)
    if isinstance(node.ops[0], ast.Eq | ast.NotEq) and outline.text(sides[1]) in ("()", "[]", '""', "None"):
        # An empty list is not equal to an empty tuple.
        sign = "==" if isinstance(node.ops[0], ast.Eq) else "!="
        yield outline.rewrite(node, f"len({outline.text(node.left)}) {sign} 0", 1.4, "a test for being empty")
    if len(sides) == 2 and not any(isinstance(side, ast.Constant) for side in sides):
        for index in (0, 1):
            parts: list[ast.expr] = [ast.Subscript(side, ast.Constant(index)) for side in sides]
            by_parts = ast.unparse(ast.Compare(parts[0], node.ops, parts[1:]))
            yield outline.rewrite(node, by_parts, 2.8, "a part compared")
    wholes = [side.value for side in sides if isinstance(side, ast.Subscript)]
    if len(wholes) == len(sides):
        by_wholes = ast.unparse(ast.Compare(wholes[0], node.ops, wholes[1:]))
        yield outline.rewrite(node, by_wholes, 2.4, "an index taken out")
    if all(isinstance(side, ast.Call) and len(side.args) == 1 for side in sides):
        both = node.left.args[0], node.comparators[0].args[0]  # type: ignore[attr-defined]
        bare = ast.Compare(both[0], node.ops[:1], [both[1]])
        yield outline.rewrite(node, ast.unparse(bare), 2.5, "a call taken out")


def _joined(outline: Outline, node: ast.BoolOp) -> Iterator[Candidate]:
    word, other = ("and", "or") if isinstance(node.op, ast.And) else ("or", "and")
    for left, right in pairwise(node.values):
        yield from outline.between(left, right, other, 1.7)
    for dropped in node.values:
        rest = [value for value in node.values if value is not dropped]
        texts = (f"({outline.text(v)})" if isinstance(v, ast.BoolOp) else outline.text(v) for v in rest)
        yield outline.rewrite(node, f" {word} ".join(texts), 1.6, f"half of an `{word}` taken out", dropped)


def _arithmetic(outline: Outline, node: ast.BinOp) -> Iterator[Candidate]:
    for other in _ARITHMETIC.get(type(node.op), ()):
        yield from outline.between(node.left, node.right, other, 2.4)
    for kept, dropped in ((node.left, node.right), (node.right, node.left)):
        yield outline.rewrite(node, outline.text(kept), 2.4, "part of a sum taken out", dropped)
    text = outline.text(node)
    for other in outline.sums:
        if text in other != text and not outline.unknown(names_read(ast.parse(other)), node):
            yield outline.rewrite(node, other, 2.6, "more added to a sum")
    if isinstance(node.op, ast.Add | ast.Sub):
        swapped = ast.unparse(ast.BinOp(node.right, node.op, node.left))
        yield outline.rewrite(node, swapped, 3, "a sum in another order")


def _call(outline: Outline, node: ast.Call) -> Iterator[Candidate]:
    text = outline.text(node)
    if isinstance(outline.parent[node], ast.Expr):
        inner = []
    elif isinstance(node.func, ast.Attribute):
        inner = [node.func.value]
    else:
        inner = node.args[:1]
    for part in inner:
        yield outline.rewrite(node, outline.text(part), 2.8, "a call taken out")
    for name in outline.keepers.get(outline.text(node.func), ()) if inner or not node.args else ():
        if name in outline.variables(node):  # the call may repeat one whose value is already kept
            yield outline.rewrite(node, name, 2.6, "a variable in place of a call")
    if isinstance(node.func, ast.Name) and node.func.id == "len":
        for step in ("- 1", "+ 1"):
            yield outline.rewrite(node, f"{text} {step}", 2, f"`{step}` added")
    if isinstance(node.func, ast.Name) and node.func.id == "print":
        return
    yield from _arguments(outline, node)
    places = range(len(node.args))
    swaps = [[pair] for pair in combinations(places, 2)]
    swaps += [[(n, n + 2), (n + 1, n + 3)] for n in places[:-3]]
    for pairs in swaps[:30]:
        arguments = list(node.args)
        for one, other in pairs:
            arguments[one], arguments[other] = arguments[other], arguments[one]
        swapped = ast.unparse(ast.Call(node.func, arguments, node.keywords))
        yield outline.rewrite(node, swapped, 2.6, "arguments in another order")
    if isinstance(node.func, ast.Attribute) and node.func.attr == "choice" and node.args:
        taken = f"{outline.text(node.args[0])}.pop()"
        yield outline.rewrite(node, taken, 3, "an item taken out of its list")


def _arguments(outline: Outline, node: ast.Call) -> Iterator[Candidate]:
    """A call gains or loses an argument, or has the wrong kind of brackets."""
    name, callee = called_name(node), outline.text(node.func)
    given = [outline.text(each) for each in node.args] + [ast.unparse(each) for each in node.keywords]

    def called_with(arguments: list[str], cost: float, summary: str) -> Candidate:
        return outline.rewrite(node, f"{callee}({', '.join(arguments)})", cost, summary)

    for function in (each for each in outline.functions if each.name == name):
        wanted, defaults = function.args.args, function.args.defaults
        for argument, default in zip(wanted[len(wanted) - len(defaults) :], defaults, strict=True):
            if isinstance(switch := getattr(default, "value", None), bool):
                yield called_with([*given, f"{argument.arg}={not switch}"], 1.8, "an argument added")
        for variable in outline.variables(node) if len(given) < len(wanted) - len(defaults) else ():
            yield called_with([*given, variable], 2, "an argument added")
    if name in ("sort", "sorted"):
        yield called_with([*given, "reverse=True"], 1.8, "an argument added")
    if name in ("sort", "sorted", "min", "max"):
        for index in (0, 1):
            yield called_with([*given, f"key=lambda item: item[{index}]"], 2.4, "an argument added")
    for dropped in given if len(given) > 1 or name == "pop" else ():
        yield called_with([each for each in given if each is not dropped], 3, "an argument taken out")
    if len(given) > 1 and name in ("append", "remove"):
        yield called_with([f"({', '.join(given)})"], 1.8, "brackets added")
    if len(given) == 1 and name in outline.variables(node):
        yield outline.rewrite(node, f"{callee}[{given[0]}]", 1, "square brackets in place of round")
    if len(given) == 1 and isinstance(inner := next(iter(node.args), None), ast.Call) and inner.args:
        inside_out = f"{outline.text(inner.func)}({callee}({', '.join(map(outline.text, inner.args))}))"
        yield outline.rewrite(node, inside_out, 2.4, "calls in another order")


def _subscript(outline: Outline, node: ast.Subscript) -> Iterator[Candidate]:
    whole = outline.text(node.value)
    yield outline.rewrite(node, whole, 3, "an index taken out")
    if not isinstance(node.slice, ast.Slice):
        index = outline.text(node.slice)
        is_a_method = isinstance(node.value, ast.Attribute) and isinstance(outline.parent[node], ast.Expr)
        if is_a_method or whole not in outline.variables(node):
            cost = 1 if is_a_method else 3
            yield outline.rewrite(node, f"{whole}({index})", cost, "round brackets in place of square")
        if isinstance(node.slice, ast.Name):  # it may be the item itself, and not its place
            yield outline.rewrite(node, index, 2.4, "an item in place of its index")
        yield outline.rewrite(node, f"{whole}.pop({index})", 3.5, "an item taken out of its list")
        for other in ("-1",) if isinstance(node.slice, ast.Constant) else (f"{index} - 1", f"{index} + 1"):
            yield outline.rewrite(node.slice, other, 2.8, "another index")
    elif node.slice.lower and node.slice.upper:
        for step in ("+ 1", "- 1"):
            moved = ":".join(f"{outline.text(end)} {step}" for end in (node.slice.lower, node.slice.upper))
            yield outline.rewrite(node.slice, moved, 2.4, "a slice moved along")
