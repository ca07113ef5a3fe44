"""Makes up the values that a check asks `draw` for.

Every value comes from choices, each a whole number of which 0 is the simplest. So a list of choices stands
for one case of a check, and a list of smaller numbers for a simpler case.
"""

import copy
import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Choices = tuple[int, ...]
_AT_AN_EDGE = 0.2  # the share of random choices that are the first or the last
_SMALL = 8  # so many of the simplest options are all tried


class Chosen(NamedTuple):
    place: int
    options: int


class Draw:
    """The second parameter of a check. It picks the values to try, the same ones every time."""

    def __init__(self, choose: Callable[[int], int]) -> None:
        self._choose = choose

    def one_of(self, options: Iterable[T]) -> T:
        """One of these. Put the simplest first."""
        listed = in_order(options)
        if not listed:
            raise ValueError("there is nothing to choose from")
        return copy.deepcopy(listed[self._choose(len(listed))])  # the check may change it

    def number(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`. Both ends are included."""
        if low > high:
            raise ValueError(f"there is no number from {low} to {high}")
        place = self._choose(high - low + 1)
        if high <= 0:
            return high - place
        return place + max(low, 0) if place + max(low, 0) <= high else high - place

    def text(self, characters: str, shortest: int = 1, longest: int = 10) -> str:
        """A text made of these characters."""
        return "".join(self.one_of(characters) for _ in range(self.number(shortest, longest)))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The same items, in any order."""
        left = copy.deepcopy(list(in_order(items)))
        return [left.pop(self._choose(len(left))) for _ in range(len(left))]


def in_order(options: Iterable[T]) -> Sequence[T]:
    """A set has another order each time that Python starts."""
    if isinstance(options, set | frozenset):
        return sorted(options, key=repr)
    return options if isinstance(options, Sequence) else list(options)


class Chooser:
    """Makes one case's choices: those that are given, and then random ones or else the simplest."""

    def __init__(self, given: Choices = (), chance: random.Random | None = None) -> None:
        self._given, self._chance = given, chance
        self.made: list[Chosen] = []

    def choice(self, number: int, options: int) -> int:
        """Its choice with this number, which is the same however often the check is run."""
        if number == len(self.made):
            if number < len(self._given):
                place = min(self._given[number], options - 1)
            else:
                place = self._at_random(options)
            self.made.append(Chosen(place, options))
        return min(self.made[number].place, options - 1)

    def _at_random(self, options: int) -> int:
        if not self._chance:
            return 0
        is_at_an_edge = self._chance.random() < _AT_AN_EDGE
        return self._chance.choice((0, options - 1)) if is_at_an_edge else self._chance.randrange(options)

    @property
    def choices(self) -> Choices:
        return tuple(each.place for each in self.made)


def choosers(most: int, seed: str) -> Iterator[Chooser]:
    """One for each case, the simplest first. Each must be used before the next is asked for.

    If there are no more cases than `most`, these are all of them.
    """
    yield (chooser := Chooser())
    seen = {chooser.choices}
    while math.prod(each.options for each in chooser.made) <= most and len(seen) < most:
        if not (following := _following(chooser.made)):
            return
        yield (chooser := Chooser(following))
        seen.add(chooser.choices)
    chance = random.Random(seed)
    for _ in range(most - len(seen)):
        yield Chooser((), chance)


def _following(made: Sequence[Chosen]) -> Choices:
    """The choices that come next, as on a milometer. Empty after the last."""
    for number in reversed(range(len(made))):
        if made[number].place + 1 < made[number].options:
            return (*(each.place for each in made[:number]), made[number].place + 1)
    return ()


def simpler_choices(choices: Choices) -> Iterator[Choices]:
    for number, place in enumerate(choices):
        before, after = choices[:number], choices[number + 1 :]
        if any(after):
            yield (*before, place)
        if place and number + 1 < len(choices):  # it may be a length, so drop one of its items with it
            for dropped in range(min(len(after), place + 1)):
                yield (*before, place - 1, *after[:dropped], *after[dropped + 1 :])
        for smaller in dict.fromkeys((*range(min(place, _SMALL)), place // 2, place - 1) if place else ()):
            yield (*before, smaller, *after)
