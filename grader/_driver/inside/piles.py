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
    from collections.abc import Callable
    from typing import Any

_SHORTEST, _LONGEST = 12, 520
_MOST_EVENTS = 30_000
_MOST_KINDS = 4
_SEQUENCES = (list, deque)


def label(item: Any) -> str:
    if item.__class__.__repr__ is not object.__repr__:
        return repr(item)[:60]
    names = getattr(item, "__slots__", None) or vars(item)
    return repr([getattr(item, name, None) for name in names])[:60]


class Survey:
    """Notes, for each type of item, when the longest such list was first whole and when it last changed."""

    def __init__(self) -> None:
        self._moment = 0
        self._last: dict[int, tuple[int, ...]] = {}
        self._found: dict[type, tuple[tuple[int, tuple[Any, ...]], ...]] = {}

    def step(self) -> bool:
        self._moment += 1
        for pile in _lists():
            if _SHORTEST <= len(pile) <= _LONGEST and self._last.get(id(pile)) != (
                ids := tuple(map(id, pile))
            ):
                self._last[id(pile)] = ids
                self._note(pile)
        return self._moment < _MOST_EVENTS

    def _note(self, pile: Any) -> None:
        kind = type(pile[0])
        now = (self._moment, tuple(pile))
        first = self._found.get(kind, (now,))[0]
        if len(pile) >= len(first[1]):
            self._found[kind] = (first if len(pile) == len(first[1]) else now, now)

    def piles(self) -> list[dict[str, object]]:
        """The later moment first: after it, the program has least left to do to the order."""
        found = [seen for both in list(self._found.values())[:_MOST_KINDS] for seen in both[::-1]]
        return [{"moment": moment, "labels": _labels(items)} for moment, items in found]


def arrange(first: str, last: str, order: tuple[int, ...]) -> None:
    """Put every list that holds the surveyed items in `order`, which indexes their sorted labels."""
    for pile in _lists():
        if len(pile) == len(order):
            items = list(pile)
            try:
                labels = list(map(repr if type(items[0]) is list else label, items))
            except Exception:
                continue
            ranked = sorted(range(len(items)), key=labels.__getitem__)
            if labels[ranked[0]][:60] == first and labels[ranked[-1]][:60] == last:
                for place, index in enumerate(order):
                    pile[place] = items[ranked[index]]


def follow(filename: str, on_event: Callable[[Any, str], bool]) -> None:
    """Call `on_event` at each trace event of the program's own code, until it returns false."""

    def local(frame: Any, event: str, arg: Any) -> Any:
        if on_event(frame, event):
            return local
        if sys.gettrace() is start:
            sys.settrace(None)
        return None

    def start(frame: Any, event: str, arg: Any) -> Any:
        return local if frame.f_code.co_filename == filename else None

    sys.settrace(start)


def _lists() -> list[Any]:
    return [item for item in gc.get_objects() if isinstance(item, _SEQUENCES)]


def _labels(items: tuple[Any, ...]) -> list[str]:
    try:
        return sorted(map(label, items))
    except Exception:  # the program's own __repr__ failed
        return []
