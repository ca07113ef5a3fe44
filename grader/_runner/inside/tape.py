"""Answers a program's random draws from a tape, and records the draws that it makes.

A draw is a pick, a whole shuffle or a fraction. The tape's cues answer draws in turn, and a draw that the
next cue does not fit is left to chance. Only the number that `random` draws is ever chosen, so whatever
happens could have happened by chance.
"""

from __future__ import annotations

import sys

from .piles import label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_MOST_RECORDED = 1000
_LEANING_DRAWS = 3000  # then fair again, so that "pick until it is different" always ends


class TapeHead:
    """Plays one run's tape. The arguments are the fields of a `Tape`, and whether to record."""

    def __init__(self, start: int = 0, cues: Sequence[Any] = (), lean: str = "seed", record: bool = False):
        self.lean, self.records = lean, record
        self.recorded: list[tuple[str, int, float]] = []
        self.drawing: tuple[str, int] | None = None  # the kind and options of a draw under way
        self._to_skip, self._cues = start, list(reversed(cues))
        self._is_watching = record or bool(cues)
        self._used_up: dict[int, list[int]] = {}  # each branch's options, in the order that they ran out
        self._to_the_front: int | None = None  # a place in the list that is being shuffled
        self._leaning_draws, self._last_range = _LEANING_DRAWS, 0

    def pick(self, n: int, caller: Any) -> int | None:
        """A whole number below `n`, for the function that runs in `caller`. None leaves it to chance."""
        if not self._is_watching:
            return self._leaning_pick(n)
        function, items = _function_of_random(caller), None
        if function in ("choice", "sample", "shuffle"):
            names = caller.f_locals
            items = next(names[name] for name in ("seq", "pool", "population", "x") if name in names)
        if function == "shuffle" and items is not None:
            place = self._swap(n, items)
        else:
            place = self._cued_place(self._begin("pick", n), n, items)
        return self._leaning_pick(n) if place is None else place

    def fraction(self, by_chance: float, caller: Any) -> float:
        if self.lean != "seed" and self._still_leans():
            by_chance = by_chance / 1000 if self.lean == "low" else 0.999 + by_chance / 1001
        if not self._is_watching:
            return by_chance
        for frame in (caller, caller.f_back):  # before Python 3.12 a comprehension has a frame of its own
            if _function_of_random(frame) == "choices":
                return self._weighted(by_chance, frame.f_locals["population"], frame.f_locals["cum_weights"])
        if cue := self._begin("fraction", 0):
            _, share, options, branch, _ = cue
            left = options - len(self._used_up.get(branch, ()))
            place = self._cued_place(cue, left) or 0
            by_chance = (place + 0.5) / left if options else share
        self.record(by_chance)
        return by_chance

    def keep_leaning(self) -> None:
        """From here on lean low; or, if the tape leans to the top, do that afresh."""
        if self.lean == "top":
            self._leaning_draws = _LEANING_DRAWS
        else:
            self.lean = "low"

    def record(self, value: float) -> None:
        """End the draw that has begun."""
        if self.records and self.drawing and len(self.recorded) < _MOST_RECORDED:
            self.recorded.append((*self.drawing, min(value, sys.maxsize)))
        elif not self._cues and len(self.recorded) == _MOST_RECORDED:
            self._is_watching = False  # which is slow, and has nothing left to do
        self.drawing = None

    def _weighted(self, by_chance: float, items: Sequence[Any], totals: Sequence[float] | None) -> float:
        """`choices` makes a pick by means of a fraction. `totals` are its weights, added up."""
        n = len(items)
        place = self._cued_place(self._begin("pick", n), n, items)
        self.record(int(by_chance * n) if place is None else place)
        if place is None or not n:
            return by_chance
        if totals is None:
            totals = range(1, n + 1)
        low, high = totals[place - 1] if place else 0, totals[place]
        return float((low + high) / 2 / totals[-1]) if 0 <= low < high <= totals[-1] else by_chance

    def _swap(self, n: int, items: Sequence[Any]) -> int | None:
        """A shuffle is one draw: of the item that ends up last, or first. It fills places from the last."""
        place = None
        if n == len(items):
            cue = self._begin("shuffle", n)
            place = self._cued_place(cue, n, items)
            self._to_the_front = place if cue and cue[0] == "first of a shuffle" else None
        if self._to_the_front is not None:
            place = 0 if n - 1 == self._to_the_front else n - 1
        return place

    def _begin(self, kind: str, options: int) -> Any:
        """Begin a draw. Returns the next cue, if that is due and is meant for this kind."""
        self.drawing = kind, min(options, sys.maxsize)
        if self._to_skip:
            self._to_skip -= 1
            return None
        meant = self._cues[-1][0] if self._cues else ""
        fits = meant in (kind, "any") or (meant.endswith("shuffle") and kind != "fraction")
        return self._cues[-1] if fits else None

    def _cued_place(self, cue: Any, n: int, items: Sequence[Any] | None = None) -> int | None:
        """Play the cue on a draw among `n` places. None if those cannot be the options that it means."""
        if not cue:
            return None
        _, value, options, branch, is_last = cue
        if not options:
            self._cues.pop()
            return min(int(value * n), n - 1)
        # Any options that are missing are the first that were used up.
        used_up = self._used_up.setdefault(branch, [])
        if not 0 <= options - n <= len(used_up):
            return None
        option: int = value - sum(other < value for other in used_up[: options - n])
        self._cues.pop()
        if is_last:
            used_up.append(value)
        return option if items is None else _ranked(items, n)[option]

    def _leaning_pick(self, n: int) -> int | None:
        if self.lean != "seed":
            # The same range twice running is probably a retry, which needs another answer.
            is_fresh, self._last_range = n != self._last_range, n
            if (is_fresh or self.lean == "top") and self._still_leans():
                return 0 if self.lean == "low" else n - 1
        return None

    def _still_leans(self) -> bool:
        self._leaning_draws -= 1
        return self._leaning_draws > 0


def _function_of_random(frame: Any) -> str:
    return frame.f_code.co_name if frame and frame.f_globals.get("__name__") == "random" else ""


def _ranked(options: Sequence[Any], n: int) -> list[int]:
    """The first `n` places, by what is in them: a set may be in a new order each time that it is listed."""
    for key in (options.__getitem__, lambda place: label(options[place])):
        try:
            return sorted(range(n), key=key)
        except Exception:  # the program's own objects need have no order, and no working __repr__
            continue
    return list(range(n))
