"""Finds the numbers at which a solution changes what it does, by halving the gap between two that differ."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .cases import Case
from .forms import numbers_in
from .slots import SlotLearner

_GRID = (1, 2, 3, 5, 8, 12, 20, 35, 60, 100)
_MULTIPLES = (2, 3, 5, 19)
_LARGEST, _PAST_A_PATTERN = 10**7, 1000  # a regular expression has limits, and names none
_MOST_BOUNDARIES = 8
# Not one that is negative or a decimal, or that ends a word. The parts of 1-2-3 and 1.2.3 count.
_WHOLE_NUMBER = re.compile(r"(?<![\w.-])\d+(?=\.00|(?![\w.]))|(?<=\d-)\d+")
_MOST_HOURS, _MOST_MINUTES = 23, 59
_BEYOND = 12  # a handout's range is taken to go on for this fraction of the last boundary


class Sweep(NamedTuple):
    """What came of changing one number in one entry."""

    edges: list[tuple[Case, Case]]  # the two sides of each boundary
    others: list[Case]
    ceiling: int  # above this, a handout may not allow the number


def sweeps(case: Case, place: int, learner: SlotLearner) -> Iterator[Sweep]:
    """One for each of the entry's numbers that has a boundary."""
    entry = case.entries[place]
    if entry.slot.kind == "value" or (entry.is_key and entry.text.isdigit()):
        return
    is_dotted = entry.text.count(".") > 1
    for number in (numbers_in(entry.text) if is_dotted else list(_WHOLE_NUMBER.finditer(entry.text)))[:4]:
        if sweep := _Sweeper(case, place, number, learner).sweep():
            yield sweep


class _Sweeper:
    def __init__(self, case: Case, place: int, number: re.Match[str], learner: SlotLearner) -> None:
        self._case, self._place, self._learner = case, place, learner
        self._before, self._after = number.string[: number.start()], number.string[number.end() :]
        self._own = int(number[0])
        self._cases: dict[int, Case] = {}

    def sweep(self) -> Sweep | None:
        sound = [number for number in self._numbers() if self._at(number).is_sound]
        gaps = [(low, high) for low, high in pairwise(sound) if self._at(low).path != self._at(high).path]
        # A choice within one line, as in `6 if age >= 65 else 9`, does not show in a path.
        unseen = [] if self._before or self._after else self._learner.clues.thresholds
        if not (gaps or unseen):
            return None
        edges = [self._edge(*gap) for gap in gaps[:_MOST_BOUNDARIES]]
        last = max(gaps[-1][1] if len(gaps) > _MOST_BOUNDARIES else 0, *(high for _, high in edges), *unseen)
        second_multiples = (2 * divisor for divisor in self._learner.clues.divisors)
        ceiling = max([last + 1, last + last // _BEYOND, *second_multiples])
        others = [self._at(number) for number in (*sound, ceiling) if number <= min(ceiling, self._most)]
        return Sweep([(self._at(low), self._at(high)) for low, high in edges], others, ceiling)

    @property
    def _most(self) -> int:
        if self._before.endswith(":"):
            return _MOST_MINUTES
        return _MOST_HOURS if self._after.startswith(":") else _LARGEST

    def _numbers(self) -> list[int]:
        clues = self._learner.clues
        numbers = {*_GRID, self._own, *(int(limit) + step for limit in clues.limits for step in (-1, 0, 1))}
        numbers.update(divisor * times for divisor in clues.divisors for times in _MULTIPLES)
        numbers.update(divisor // 2 for divisor in clues.divisors)
        if clues.fitting:
            numbers.add(_PAST_A_PATTERN)
        if self._most < _LARGEST:
            return sorted(number for number in {0, *numbers, self._most} if 0 <= number <= self._most)
        return sorted(number for number in numbers if 1 <= number <= _LARGEST)

    def _edge(self, low: int, high: int) -> tuple[int, int]:
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self._at(middle).path == self._at(low).path else (low, middle)
        return low, high

    def _at(self, number: int) -> Case:
        if number not in self._cases:
            digits = f"{number:02}" if self._before.endswith(":") else str(number)
            entries = list(self._case.entries)
            entries[self._place] = entries[self._place]._replace(text=self._before + digits + self._after)
            self._cases[number] = self._learner.completed(entries)
        return self._cases[number]
