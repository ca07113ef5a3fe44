"""Finds the long lists that a program holds, and rearranges one without changing what is in it.

A moment is a count of trace events in the program's own code. With the same seed, the same moment
comes at the same point in every game.
"""

from __future__ import annotations

import gc
import sys
from _collections import deque  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .own_code import OwnCode

_SHORTEST, _LONGEST = 12, 520
_MOST_EVENTS = 30_000
_MOST_KINDS = 4
_SEQUENCES = (list, deque)
_PYTHONS_OWN = ("__builtins__", "__loader__", "__spec__")


def label(item: Any) -> str:
    if item.__class__.__repr__ is not object.__repr__:
        return repr(item)[:60]
    names = getattr(item, "__slots__", None) or vars(item)
    return repr([getattr(item, name, None) for name in names])[:60]


class Survey:
    """Notes, for each type of item, when the longest such list was first whole and when it last changed."""

    def __init__(self, own: OwnCode) -> None:
        self._own, self._moment = own, 0
        self._modules = len(sys.modules)
        self._from_before_imports: list[Any] = []
        self._mixed_copies: dict[type, int] = {}
        self._last: dict[int, tuple[int, ...]] = {}
        self._found: dict[type, tuple[tuple[int, tuple[Any, ...]], ...]] = {}

    def step(self, frame: Any) -> bool:
        self._moment += 1
        if (others := len(sys.modules) - len(self._own.imported)) != self._modules:
            # What an import made is not the program's, and is too much to look through at every step.
            self._modules = others
            self._from_before_imports = _lists_held(self._own)
            gc.freeze()
        for pile in self._from_before_imports + _lists():
            if not _SHORTEST <= len(pile) <= _LONGEST:
                continue
            ids = tuple(map(id, pile))
            if self._last.get(id(pile)) != ids:
                if id(pile) not in self._last:
                    self._note_copy(pile, ids)
                self._last[id(pile)] = ids
                self._note(pile)
        return self._moment < _MOST_EVENTS

    def _note_copy(self, pile: Any, ids: tuple[int, ...]) -> None:
        """A new list with most of an earlier one's items in another order: a shuffle that left some out."""
        kind = type(pile[0])
        if kind in self._found and kind not in self._mixed_copies:
            before = [id(item) for item in self._found[kind][1][1]]
            in_order = iter(before)
            if len(before) / 2 < len(ids) < len(before) and not all(each in in_order for each in ids):
                self._mixed_copies[kind] = len(ids)

    def _note(self, pile: Any) -> None:
        kind = type(pile[0])
        now = (self._moment, tuple(pile))
        first = self._found.get(kind, (now,))[0]
        if len(pile) > len(first[1]):
            self._mixed_copies.pop(kind, None)  # it was a copy of a shorter list, such as the ranks
        if len(pile) >= len(first[1]):
            self._found[kind] = (first if len(pile) == len(first[1]) else now, now)

    def piles(self) -> list[dict[str, object]]:
        """The later moment first: after it, the program has least left to do to the order."""
        return [
            {"moment": moment, "labels": _labels(items), "mixed_copy": self._mixed_copies.get(kind, 0)}
            for kind, both in list(self._found.items())[:_MOST_KINDS]
            for moment, items in both[::-1]
        ]


def arrange(ends: tuple[str, str] | None, order: tuple[int, ...]) -> None:
    """Put every list whose sorted labels have these `ends` in `order`, which indexes those labels.

    With no `ends` it indexes the places of every list that is as long, so lists side by side stay in step.
    """
    for pile in _lists():
        if len(pile) == len(order):
            items = _by_label(list(pile), ends) if ends else list(pile)
            for place, index in enumerate(order if items else ()):
                pile[place] = items[index]


def _by_label(items: list[Any], ends: tuple[str, str]) -> list[Any]:
    """Empty if these are not the items that were surveyed."""
    try:
        labels = list(map(repr if type(items[0]) is list else label, items))
    except Exception:
        return []
    ranked = sorted(range(len(items)), key=labels.__getitem__)
    if (labels[ranked[0]][:60], labels[ranked[-1]][:60]) != ends:
        return []
    return [items[index] for index in ranked]


def _lists() -> list[Any]:
    return [item for item in gc.get_objects() if isinstance(item, _SEQUENCES)]


def _lists_held(own: OwnCode) -> list[Any]:
    """The lists that the program's variables lead to, other than through a module or its code."""
    scopes = [frame.f_locals for frame in own.frames()] + [vars(module) for module in own.imported.values()]
    waiting = [value for scope in scopes for name, value in scope.items() if name not in _PYTHONS_OWN]
    modules = {"__main__", *own.imported}
    seen: dict[int, Any] = {}
    while waiting:
        item = waiting.pop()
        is_code = callable(item) and not (isinstance(item, type) and item.__module__ in modules)
        if id(item) not in seen and not is_code and not isinstance(item, type(sys)):
            seen[id(item)] = item
            waiting += gc.get_referents(item)
    return [item for item in seen.values() if isinstance(item, _SEQUENCES)]


def _labels(items: tuple[Any, ...]) -> list[str]:
    try:
        return sorted(map(label, items))
    except Exception:  # the program's own __repr__ failed
        return []
