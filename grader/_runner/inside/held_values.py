"""Reports the numbers and words that a program holds. Nothing here knows which the grader is after."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .own_code import OwnCode

_MOST_NUMBERS, _MOST_PARTS, _DEEPEST = 200, 40, 3
_MOST_WORDS, _LONGEST_WORD = 100, 40
_LARGEST = 1e15


def held_values(main: dict[str, Any], own: OwnCode) -> dict[str, object]:
    """Each under a label that is the same in every run, such as `.secret` or `main.secret`."""
    scopes = [("", main)] + [(name, vars(module)) for name, module in own.imported.items()]
    scopes += [(frame.f_code.co_name, frame.f_locals) for frame in own.frames()[::-1]]
    classes_from = {"__main__", *own.imported}
    numbers: dict[str, float] = {}
    words: dict[str, str] = {}
    for scope, names in scopes:
        if scope != "<module>":
            for label, value in _values_in(dict(names), scope, 0, classes_from):
                if isinstance(value, str):
                    words.setdefault(label, value)
                else:
                    numbers.setdefault(label, value)
    return {"numbers": list(numbers.items())[:_MOST_NUMBERS], "words": list(words.items())[:_MOST_WORDS]}


def _values_in(value: Any, label: str, depth: int, modules: set[str]) -> Iterator[tuple[str, float | str]]:
    kind = type(value)
    if (
        kind is list
        and 1 < len(value) <= _LONGEST_WORD
        and all(type(c) is str and len(c) == 1 for c in value)
    ):
        yield from _word(label, "".join(value))  # a word may be kept as its letters
    if kind is str and value.isascii() and value.isdigit() and len(value) < 15:
        yield label, int(value)
    elif kind is str:
        yield from _word(label, value.strip())
    elif kind in (int, float) or (kind.__module__ == "numpy" and hasattr(value, "is_integer")):
        if abs(value) < _LARGEST:
            yield label, float(value)
    elif depth < _DEEPEST:
        for name, part in _parts(value, modules)[: _MOST_PARTS if depth else None]:
            if isinstance(name, str) and not name.endswith("__"):
                yield from _values_in(part, f"{label}.{name[:40]}", depth + 1, modules)


def _word(label: str, text: str) -> Iterator[tuple[str, str]]:
    if 0 < len(text) <= _LONGEST_WORD and text.isprintable():
        yield label, text


def _parts(value: Any, modules: set[str]) -> list[tuple[Any, Any]]:
    """An object is looked into only if its class is from one of `modules`."""
    if isinstance(value, dict):
        return list(dict.items(value))
    if isinstance(value, (list, tuple)):
        return [("first", value[0]), ("last", value[-1])] if value else []
    if getattr(value if isinstance(value, type) else type(value), "__module__", "") not in modules:
        return []
    slots = [(name, getattr(value, name, None)) for name in getattr(value, "__slots__", ())]
    return [*getattr(value, "__dict__", {}).items(), *slots]
