"""Sets a program's first random draws, and reports the numbers that it then holds.

A draw is set as a share of its own range, so one setting serves `randint`, `choice` and `random()` alike, and
every result could have come by chance. Nothing here knows which number the grader is after.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .own_code import OwnCode

_MOST_DRAWS, _MOST_NUMBERS, _MOST_PARTS, _DEEPEST = 8, 200, 40, 3
_LARGEST = 1e15


class Dial:
    """For one run. The first `count` draws land `share` of the way through their ranges."""

    def __init__(self, share: float, count: int) -> None:
        self._share, self._count = share, count
        self.draws = 0
        self._drawn: list[tuple[str, float]] = []

    def pick(self, options: int, by_chance: int) -> int:
        value = min(int(self._share * options), options - 1) if self.draws < self._count else by_chance
        self._note("pick", value)
        return value

    def fraction(self, by_chance: float) -> float:
        value = self._share if self.draws < self._count else by_chance
        self._note("fraction", value)
        return value

    def _note(self, kind: str, value: float) -> None:
        if self.draws < _MOST_DRAWS and value < _LARGEST:
            self._drawn.append((f"{kind} {self.draws}", value))
        self.draws += 1

    def numbers(self, main: dict[str, Any], own: OwnCode) -> list[tuple[str, float]]:
        """Each under a label that is the same in every run: `.secret`, `main.secret` or `pick 0`."""
        scopes = [("", main)] + [(name, vars(module)) for name, module in own.imported.items()]
        scopes += [(frame.f_code.co_name, frame.f_locals) for frame in own.frames()[::-1]]
        classes_from = {"__main__", *own.imported}
        found: dict[str, float] = {}
        for scope, names in scopes:
            if scope != "<module>":
                for label, number in _numbers_in(dict(names), scope, 0, classes_from):
                    found.setdefault(label, number)
        return [*list(found.items())[:_MOST_NUMBERS], *self._drawn]


def _numbers_in(value: Any, label: str, depth: int, modules: set[str]) -> Iterator[tuple[str, float]]:
    kind = type(value)
    if kind is str and value.isascii() and value.isdigit() and len(value) < 15:
        yield label, int(value)
    elif kind in (int, float) or (kind.__module__ == "numpy" and hasattr(value, "is_integer")):
        if abs(value) < _LARGEST:
            yield label, float(value)
    elif depth < _DEEPEST:
        for name, part in _parts(value, modules)[: _MOST_PARTS if depth else None]:
            if isinstance(name, str) and not name.endswith("__"):
                yield from _numbers_in(part, f"{label}.{name[:40]}", depth + 1, modules)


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
