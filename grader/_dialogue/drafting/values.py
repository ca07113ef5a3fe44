"""The kinds of value that a function's parameter may take, each with a few to try."""

import ast
import random
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from .clues import Clues
from .forms import EMPTY, WORDS, forms, plain_text

BELOW_ZERO = "numbers below zero"  # in a list, where they need no special care
ANY_ORDER = "items in any order"
_LISTS = 12  # of each sort


class ValueKind(NamedTuple):
    slot: Literal["text", "number", "value"]
    hints: str  # a pattern of the names and annotations that suggest it
    plain: list[str]  # for a `value`, as Python writes each
    odd: dict[str, list[str]]  # by what is unusual about them


def value_kinds(clues: Clues) -> list[ValueKind]:
    """Of two that the solution takes equally well, the earlier is the likelier."""
    chance = random.Random(0)
    limits = [int(limit) + step for limit in clues.limits if 9 < limit <= 1000 for step in (-1, 0, 1)]

    def lists(items: list[Any], repeats: bool = False) -> list[list[Any]]:
        sizes = [(3, 5, 1, 4, 2, 6)[number % 6] for number in range(_LISTS)]
        return [
            chance.choices(items[:5], k=size + 1) if repeats else chance.sample(items, size) for size in sizes
        ]

    numbers, words = [*range(1, 10), *limits], [*clues.keys[:4], *WORDS]
    of_numbers, of_words = lists(numbers) + lists(numbers, True), lists(words) + lists(words, True)
    pairs = [list(zip(chance.choices(words[:4], k=6), row, strict=False)) for row in lists(numbers)]
    same_words = [list(zip(*lists(words, True)[place::6], strict=False)) for place in range(6)]
    grids = [
        [chance.choices(range(1, 10), k=wide) for _ in range(high)] for high in (2, 3) for wide in (2, 3)
    ]
    negative = [[-9, -4, -2], [-3, 0, 5], [-6, -1, 3, 8]]
    texts = [
        *(form.lines[0] for form in forms(clues) if form.lines and form.lines[0].isprintable()),
        *plain_text(clues),
    ]
    plural = r"list|lst|seq|arr|items|[^s]s$"
    return [
        ValueKind("number", r"int|float|^[nk]$|num$|number$|count|size", ["3", "1", "2", "7", "12"], {}),
        ValueKind("text", r"^s$|str|text|word$|name$|sentence|message|phrase", texts, {}),
        _list_kind(plural, of_numbers, {BELOW_ZERO: negative}),
        _list_kind(f"pair|tuple|{plural}", pairs, {}),
        _list_kind(
            rf"words|names|strings|list\[str|{plural}",
            of_words,
            {"capital letters": [["Noon", "cat", "noon"]]},
        ),
        _list_kind(f"pair|tuple|{plural}", same_words, {}),
        ValueKind("value", r"grid|matrix|board|rows|list\[list", _written(grids), {}),
        ValueKind("value", r"dict", _written(map(dict, pairs)), {EMPTY: ["{}"]}),
        ValueKind("value", r"bool|^is_|^has_", ["True", "False"], {}),
    ]


def _list_kind(hints: str, lists: list[Any], odd: dict[str, Any]) -> ValueKind:
    """A handout may promise a list that is in order, so one that is not counts as unusual."""
    in_order = [sorted(each) for each in lists]
    mixed = [each for each in lists if each not in in_order]
    sorts = {ANY_ORDER: mixed, EMPTY: [[]], **odd}
    return ValueKind(
        "value", hints, _written(in_order), {name: _written(each) for name, each in sorts.items()}
    )


def _written(values: Any) -> list[str]:
    return list(dict.fromkeys(map(repr, values)))


def likelihood(kind: ValueKind, parameter: ast.arg) -> int:
    """How strongly a parameter's annotation, or else its name, suggests this kind."""
    annotation = ast.unparse(parameter.annotation).lower() if parameter.annotation else ""
    if annotation and (kind.slot == "value") != (annotation not in ("int", "float", "str")):
        return -1  # `list[int]` is no number
    return max(
        (len(found) for found in re.findall(kind.hints, annotation or parameter.arg.lower())), default=0
    )


def example_calls(function: ast.FunctionDef, clues: Clues) -> Iterator[list[Any]]:
    """The arguments of each call with plain values in the solution's text, even in a comment."""
    for line in clues.lines_with_calls:
        for found in re.finditer(rf"\b{function.name}\(", line):
            for end in re.finditer(r"\)", line[found.end() :]):
                inside = line[found.end() : found.end() + end.start()]
                try:
                    yield ast.literal_eval(f"[{inside}]")
                    break
                except (SyntaxError, ValueError, TypeError):
                    continue
