"""Finds the values in one beat's lines, and says where each stands, so that its meaning can be looked up."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader._blackjack.game.cards import Hand
from grader._blackjack.game.dialect import After, CardWords, Meaning, Spot
from grader._blackjack.game.templates import squeezed

from .drawings import without_drawings
from .slots import MARK, ParsedLine, line_parser

_MOST_REPEATS = 2  # later ones are like this and the next in turn, as the lines of two hands alternate
# For these, the words that lead up to a value are enough. What follows a number may change its meaning.
OF_CARDS: tuple[Meaning, ...] = ("player_hand", "player_new", "dealer_hand", "dealer_new", "dealer_card")


class Value(NamedTuple):
    """A hand, a card or a number. Cards that come one to a line are one value."""

    spot: Spot
    line: int  # the first, counted from the start of the beat
    cards: Hand
    number: int | None


def values_in(lines: Sequence[str], after: After, words: CardWords) -> list[Value]:
    parse = line_parser(words).parse
    values: list[Value] = []
    seen: Counter[tuple[str, str]] = Counter()
    heading, above = "", ParsedLine("", ())
    for number, text in enumerate(without_drawings(lines)):
        line = parse(squeezed(text))  # as the referee will ask for it
        if not line.shape:
            continue
        if line.slots and line.shape == above.shape and _is_one_card_each(line, above):
            values[-len(line.slots) :] = _continued(values[-len(line.slots) :], line)
            continue
        if above.has_words and above.shape != line.shape:
            heading = above.shape
        times = seen[heading, line.shape]
        repeats = min(times, _MOST_REPEATS + times % 2)
        seen[heading, line.shape] += 1
        for index, slot in enumerate(line.slots):
            spot = Spot(after, heading, line.shape, index, repeats)
            values.append(Value(spot, number, slot.cards, slot.number))
        above = line
    return values


def _is_one_card_each(line: ParsedLine, above: ParsedLine) -> bool:
    sizes = [len(slot.cards) for slot in (*line.slots, *above.slots)]
    pairs = [a.cards + b.cards for a, b in zip(line.slots, above.slots, strict=True) if a.cards and b.cards]
    return max(sizes) == 1 and any(bool(a.suit) == bool(b.suit) for a, b in pairs)


def _continued(values: Sequence[Value], line: ParsedLine) -> list[Value]:
    """The cards add up, and of the numbers the last one stands."""
    continued = []
    for value, slot in zip(values, line.slots, strict=True):
        cards = value.cards + slot.cards if value.cards and slot.cards else ()
        number = slot.number if line.has_words or len(line.slots) > 1 else None  # or it may be another's
        continued.append(value._replace(cards=cards, number=number))
    return continued


@lru_cache(maxsize=1024)
def widenings(spot: Spot) -> tuple[Spot, ...]:
    """The spot, and then ever looser descriptions of it."""
    after, heading, shape, index, _ = spot
    wider = [spot, Spot(after, heading, shape, index, None)]
    wider += [Spot(None, heading, shape, index, None)] if heading else []
    wider += [Spot(after, None, shape, index, None), Spot(None, None, shape, index, None)]
    lead = MARK.join(shape.split(MARK)[: (index or 0) + 1]).rstrip("[ ")
    if any(map(str.isalpha, lead)):
        wider.append(Spot(None, None, lead, None, None))
    return tuple(wider)


def meaning_at(spot: Spot, meanings: Mapping[Spot, Meaning]) -> Meaning | None:
    """By the closest description of the spot that is known. None if none is."""
    for wider in widenings(spot):
        if meaning := meanings.get(wider):
            return meaning if wider.slot is not None or meaning in OF_CARDS else None
    return None
