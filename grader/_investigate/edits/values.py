"""Edits that put one number, text or name in another's place."""

import ast
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from grader._model.exercise import Vocabulary
from grader._model.results import NearMiss
from grader._source import span

from .copies import Candidate
from .outline import Outline

_MOST_NAMES, _MOST_TEXTS = 14, 8  # tried in one place
_ALIKE = 0.6
_CONTEXT = 6  # characters on either side of a misprint, by which it is found in the source
_METHODS = (
    ("append", "extend", "remove", "pop"),
    ("lower", "upper", "strip"),
    ("randint", "randrange"),
    ("isalpha", "isdigit", "isalnum"),
    ("startswith", "endswith"),
)
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "int": "float", "float": "int"}
_OPPOSITES |= {"tuple": "list", "list": "tuple"}
UNKNOWN_NAME = "a name that exists"  # the summary of an edit that may be needed wherever the old name stands


def value_edits(outline: Outline, words: Vocabulary, miss: NearMiss | None) -> Iterator[Candidate]:
    constants = [node.value for node in outline.nodes if isinstance(node, ast.Constant)]
    texts = list(dict.fromkeys([*words.texts, *(c for c in constants if isinstance(c, str) and len(c) < 40)]))
    attributes = list(dict.fromkeys(_own_attributes(outline)))
    for node in outline.nodes:
        if isinstance(node, ast.Constant) and not isinstance(outline.parent[node], ast.JoinedStr | ast.Expr):
            if isinstance(node.value, bool):
                yield outline.rewrite(node, str(not node.value), 1, f"`{node.value}` to `{not node.value}`")
            elif isinstance(node.value, int):
                yield from _numbers(outline, node, node.value, words)
            elif isinstance(node.value, str):
                yield from _texts(outline, node, node.value, texts, words)
        elif isinstance(node, ast.Name) and outline.text(node) == node.id:
            yield from _names(outline, node, words)
        elif isinstance(node, ast.Attribute):
            yield from _attributes(outline, node, attributes)
        elif isinstance(node, ast.List) and node.elts and isinstance(last := node.elts[-1], ast.Call):
            yield outline.rewrite(
                last, f"{outline.text(last)}, {outline.text(last)}", 1.4, "an item added to a list"
            )
        elif isinstance(node, ast.List | ast.Tuple) and len(node.elts) > 1:
            yield from _items(outline, node.elts, words)
    if miss:
        yield from _misprints(outline, miss)
        yield from _openings(outline, miss)


@lru_cache(maxsize=8192)
def likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.lower(), other.lower()).ratio()


def _are_alike(one: str, other: str) -> bool:
    """Most pairs have too few characters in common, which is far quicker to see than their likeness."""
    shared = sum(character in other.lower() for character in one.lower())
    return 2 * min(shared, len(other)) >= _ALIKE * (len(one) + len(other)) and likeness(one, other) >= _ALIKE


def _numbers(outline: Outline, node: ast.Constant, value: int, words: Vocabulary) -> Iterator[Candidate]:
    """A number that the assignment uses is likelier to be right than one that it does not."""
    trusted = 0.4 * (value in words.numbers)
    named = {getattr(target, "id", "") for target in getattr(outline.parent[node], "targets", ())}
    is_constant = named and isinstance(outline.parent[outline.parent[node]], ast.Module)
    uses = (
        [n.lineno for n in outline.nodes if isinstance(n, ast.Name) and n.id in named] if is_constant else []
    )
    # A test for one exact number is switched off by any other, where taking it out would be the honest edit.
    is_exact = any(isinstance(op, ast.Eq) for op in getattr(outline.parent[node], "ops", ()))
    for other in dict.fromkeys((value + 1, value - 1, *words.numbers, 0, 1)):
        if other != value:
            cost = (1.2 if abs(other - value) == 1 else 3) + trusted
            cost += -0.4 if other in words.numbers else 1.3 * is_exact
            edit = outline.rewrite(node, str(other), cost, f"{value} to {other}")
            yield edit._replace(needs=[*edit.needs, *uses])
    if value > 1:
        for name in outline.variables(node)[:_MOST_NAMES]:
            cost = 2 if value in outline.numbers_given.get(name, ()) else 4
            yield outline.rewrite(node, name, cost, "a variable in place of a number")


def _texts(
    outline: Outline, node: ast.Constant, value: str, texts: list[str], words: Vocabulary
) -> Iterator[Candidate]:
    def rewrite(new: str, cost: float) -> Candidate:
        return outline.rewrite(node, repr(new), cost, "other text")

    core = value.strip()
    others = [text for text in texts if text != value and _are_alike(value, text)]
    trusted = 1.5 * (core in words.texts)
    for text in sorted(others, key=lambda text: -likeness(value, text))[:_MOST_TEXTS]:
        cost = 2 - likeness(value, text) + trusted
        yield rewrite(value.replace(core, text.strip()) if core else text, cost)
        yield rewrite(text, cost + 0.2)
    for group in words.alternatives:
        if core in group or any(_are_alike(core, text) for text in group):
            yield from (rewrite(value.replace(core, text), 2.5) for text in group if text != core)
        elif " " in core:
            yield from (rewrite(text, 4) for text in group if " " in text)
    if len(value) < 2:
        yield from (rewrite(text, 2.5 if not value else 4) for text in texts if len(text) == 1)
    if value != core:
        yield rewrite(core, 2.5)
    if not isinstance(outline.parent[node], ast.List | ast.Tuple | ast.Set | ast.Dict | ast.Compare):
        # Spacing is a matter of printing. In a text that is looked up, it would only switch that text off.
        yield rewrite(value + " ", 2.5)
        yield rewrite(value + "\n", 4)
    if len(value) == 1 and any(value in group for group in (words.texts, *words.alternatives)):
        yield outline.rewrite(node, repr([value, value]), 2.4, "a pair in place of text")
    if len(set(value)) == 1 < len(value):
        yield from (rewrite(text, 1) for text in words.texts if set(text) == set(value))
    if value.isdecimal() and len(value) < 4:
        yield outline.rewrite(node, str(int(value)), 3, "a number in place of text")


def _items(outline: Outline, items: list[ast.expr], words: Vocabulary) -> Iterator[Candidate]:
    """A list of plain values gains the one that is missing from its run, or loses one."""
    values = [item.value for item in items if isinstance(item, ast.Constant)]
    for index, value in enumerate(values if len(values) == len(items) else ()):
        item = items[index]
        missing: list[object] = [value] if values.count(value) > 1 or index == len(items) - 1 else []
        if isinstance(value, int):
            missing += [n for n in (value + 1, value - 1) if n not in values]
        elif index == len(items) - 1:
            missing += [
                text for group in words.alternatives if value in group for text in group if text not in values
            ]
        for other in missing:
            yield outline.rewrite(item, f"{outline.text(item)}, {other!r}", 2, "an item added to a list")
        for copies in (2, 3) if index == len(items) - 1 else ():
            more = ", ".join([outline.text(item)] * (1 + copies))
            yield outline.rewrite(item, more, 2.4, "items added to a list")
        if index and items[index - 1].end_lineno == item.lineno:
            columns = outline.columns(items[index - 1])[1], outline.columns(item)[1]
            yield outline.respell(item, item.lineno, columns, "", 2.2, "an item taken out of a list")


def _misprints(outline: Outline, miss: NearMiss) -> Iterator[Candidate]:
    """Wherever a string holds the characters that were printed wrongly, with some that stood beside them."""
    printed, wanted = miss.printed, miss.wanted
    start = _in_common(printed, wanted)
    tail = _in_common(printed[start:][::-1], wanted[start:][::-1])
    end, right = len(printed) - tail, wanted[start : len(wanted) - tail]
    strings = [n for n in outline.nodes if isinstance(n, ast.JoinedStr | ast.Constant)]
    lines = {line: node for node in strings for line in span(node)}
    for before, after in ((_CONTEXT, _CONTEXT), (_CONTEXT, 0), (0, _CONTEXT), (2, 0)):
        lead, trail = printed[max(0, start - before) : start], printed[end : end + after]
        wrong = lead + printed[start:end] + trail
        for line, node in lines.items():
            if wrong.strip() and (at := outline.lines[line - 1].find(wrong)) >= 0:
                new = lead + right.replace("'", "\\'") + trail
                for text in (lead + right + trail, new):
                    yield outline.respell(node, line, (at, at + len(wrong)), text, 0.8, "other text")


def _openings(outline: Outline, miss: NearMiss) -> Iterator[Candidate]:
    """A `print` gains the words that are missing from the start of its line."""
    opening = miss.wanted.removesuffix(miss.printed)
    if opening != miss.wanted and opening.endswith(" "):
        for first in (call.args[0] for call in outline.source.calls("print") if call.args):
            yield outline.rewrite(first, f"{opening[:-1]!r}, {outline.text(first)}", 1.8, "other text")


def _in_common(one: str, other: str) -> int:
    """How many characters they start with."""
    differences = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _names(outline: Outline, node: ast.Name, words: Vocabulary) -> Iterator[Candidate]:
    variables, functions = outline.variables(node), [function.name for function in outline.functions]
    is_a_type_for_a_value = node.id not in variables and getattr(outline.parent[node], "value", None) is node
    unknown = bool(outline.unknown(frozenset([node.id]), node)) or (
        is_a_type_for_a_value and node.id in _OPPOSITES
    )
    if node.id in functions or (unknown and isinstance(outline.parent[node], ast.Call)):
        others = functions + (variables if unknown else [])
    elif node.id in _OPPOSITES and node.id not in variables and not unknown:
        others = [_OPPOSITES[node.id]]
    else:
        others = variables if unknown or node.id in variables else []
    own = outline.own_variables(outline.scope(node))
    is_likely = isinstance(node.ctx, ast.Load) or not outline.reads[node.id]  # or else set, and never read
    base = 0.8 if unknown else 1.6 if is_likely else 3
    for name, cost in _nearest(node.id, others):
        # A variable that nothing reads was probably meant to be read somewhere.
        cost += base + 0.5 * (name not in own) - 0.8 * (not outline.reads[name])
        yield outline.rewrite(node, name, cost, UNKNOWN_NAME if unknown else "another name")
    if isinstance(outline.parent[node], ast.AugAssign) and isinstance(node.ctx, ast.Load):
        for number in dict.fromkeys(outline.numbers_given.get(node.id, ())):
            yield outline.rewrite(node, str(number), 1.6, "a number in place of a variable")
    if unknown and isinstance(scope := outline.scope(node), ast.FunctionDef):
        for argument in scope.args.args:
            columns = argument.col_offset, argument.col_offset + len(argument.arg)
            yield outline.respell(node, argument.lineno, columns, node.id, 1.8, "another name")
    if unknown and node.id.title() in ("True", "False", "None"):
        yield outline.rewrite(node, node.id.title(), 0.6, "another name")
    if unknown and node.id in words.texts:
        yield outline.rewrite(node, repr(node.id), 1, "quotes added")


def _attributes(outline: Outline, node: ast.Attribute, own: list[str]) -> Iterator[Candidate]:
    line = node.end_lineno or node.lineno
    end = outline.column(line, node.end_col_offset)
    others = own if node.attr in own else next((group for group in _METHODS if node.attr in group), ())
    if not others and not any(hasattr(kind, node.attr) for kind in (list, str, dict)):
        others = [name for group in _METHODS for name in group if _are_alike(node.attr, name)]
    for name, cost in _nearest(node.attr, others):
        yield outline.respell(node, line, (end - len(node.attr), end), name, 2 + cost, "another name")


def _nearest(name: str, others: Iterable[str]) -> list[tuple[str, float]]:
    costs = [(other, 1.2 * (1 - likeness(name, other))) for other in others if other != name]
    return sorted(costs, key=lambda pair: pair[1])[:_MOST_NAMES]


def _own_attributes(outline: Outline) -> Iterator[str]:
    for node in outline.nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr
        elif isinstance(node, ast.FunctionDef) and isinstance(outline.parent[node], ast.ClassDef):
            yield node.name
