"""Makes up inputs from a short description, and simpler ones from one that failed.

The same description and seed always give the same inputs, so a teacher's copy and a student's agree.
"""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import product

Values = tuple[tuple[str, str], ...]  # by name
_AT_AN_EDGE = 0.2  # the share of numbers and lengths that are the least or the most
_SMALL = 12  # so many of the simplest numbers are all tried
_WITH_A_PIECE = 0.3  # the share of texts that hold an earlier input


@dataclass(frozen=True)
class Choice:
    name: str
    options: range | tuple[str, ...]
    places: int = 0  # after the decimal point. With 2, the range counts in hundredths.

    def text(self, option: int | str) -> str:
        return f"{Decimal(option).scaleb(-self.places):f}" if self.places else str(option)

    def steps_in(self, value: str) -> int:
        """A number's place in the range."""
        return int(Decimal(value).scaleb(self.places))

    def made_up(self, chance: random.Random, earlier: dict[str, str]) -> str:
        return self.text(self.options[_place(len(self.options), chance)])

    def simpler(self, value: str) -> Iterator[str]:
        """The simplest first. A number is simpler for being nearer to 0."""
        if not isinstance(self.options, range):
            yield from self.options[: self.options.index(value)]
            return
        simplest = min(max(0, self.options[0]), self.options[-1])
        number = self.steps_in(value)
        step = number - simplest
        if self.places:  # whole numbers are easier to follow
            wholes = (10**self.places, int(Decimal(value)) * 10**self.places)
            yield from (self.text(n) for n in wholes if n in self.options and abs(n) < abs(number))
        yield from (self.text(simplest + (n if step > 0 else -n)) for n in range(min(abs(step), _SMALL)))
        while step:
            yield self.text(number - step)
            step = int(step / 2)


@dataclass(frozen=True)
class Text:
    name: str
    lengths: range
    alphabets: tuple[str, ...]
    pieces: tuple[str, ...] = ()  # the names of earlier inputs that it may hold

    def made_up(self, chance: random.Random, earlier: dict[str, str]) -> str:
        # Texts that lack a whole alphabet are what most conditions turn on.
        alphabets = chance.sample(self.alphabets, chance.randint(1, len(self.alphabets)))
        length = self.lengths[_place(len(self.lengths), chance)]
        text = "".join(chance.choice(chance.choice(alphabets)) for _ in range(length))
        if self.pieces and chance.random() < _WITH_A_PIECE:
            piece = chance.choice((str, str.lower, str.upper))(earlier[chance.choice(self.pieces)])
            if len(piece) <= length:
                start = _place(length - len(piece) + 1, chance)
                text = text[:start] + piece + text[start + len(piece) :]
        return text

    def simpler(self, value: str) -> Iterator[str]:
        spare = len(value) - self.lengths[0]
        for cut in dict.fromkeys(cut for cut in (spare, spare // 2, 1) if 0 < cut <= spare):
            yield from (value[:at] + value[at + cut :] for at in range(0, len(value) - cut + 1, cut))
        yield "".join(next((each[0] for each in self.alphabets if c in each), c) for c in value)


Input = Choice | Text


def numbers_between(name: str, described: str) -> Choice:
    """From `1 to 9`, or from `0.5 to 9.99`, whose numbers all have two decimal places."""
    ends = described.split(" to ")
    places = max(len(end.partition(".")[2]) for end in ends)
    low, high = (int(Decimal(end).scaleb(places)) for end in ends)
    return Choice(name, range(low, high + 1), places)


def made_up(inputs: Sequence[Input], most: int, seed: str) -> list[Values]:
    """The simplest first. Every combination, if there are no more than `most`."""
    choices = [each for each in inputs if isinstance(each, Choice)]
    if len(choices) == len(inputs) and math.prod(len(each.options) for each in choices) <= most:
        return list(
            product(*([(each.name, each.text(option)) for option in each.options] for each in choices))
        )
    chance = random.Random(seed)
    found: dict[Values, None] = {}
    for _ in range(5 * most):
        values: dict[str, str] = {}
        for each in inputs:
            values[each.name] = each.made_up(chance, values)
        found[tuple(values.items())] = None
        if len(found) == most:
            break
    return sorted(found, key=lambda values: size(inputs, values))


def simpler(inputs: Sequence[Input], values: Values) -> Iterator[Values]:
    """Each differs in one input, and still fits the description."""
    named = dict(values)
    for each in reversed(inputs):
        for value in each.simpler(named[each.name]):
            if value != named[each.name]:
                yield tuple((named | {each.name: value}).items())


def size(inputs: Sequence[Input], values: Values) -> tuple[int, ...]:
    """Less for anything that `simpler` gives."""
    named, length, oddness = dict(values), 0, 0
    for each in inputs:
        value = named[each.name]
        if isinstance(each, Text):
            length += len(value)
            oddness += sum(all(c != alphabet[0] for alphabet in each.alphabets) for c in value)
        else:
            oddness += (
                abs(each.steps_in(value)) if isinstance(each.options, range) else each.options.index(value)
            )
    return length, oddness


def _place(count: int, chance: random.Random) -> int:
    return chance.choice((0, count - 1)) if chance.random() < _AT_AN_EDGE else chance.randrange(count)
