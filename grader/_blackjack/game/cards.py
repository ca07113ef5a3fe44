"""Cards, and deals: which cards each seat is to get."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

SUITS = ("diamonds", "hearts", "spades", "clubs")
FACES = ("J", "Q", "K")
UNSEEN = "unseen"  # the suit of a card that was never shown; its rank is the points that it added to a total
RANKS = ("A", *map(str, range(2, 11)), *FACES)
_VALUES = {rank: min(place, 10) for place, rank in enumerate(RANKS, 1)} | {"1": 1}


class Card(NamedTuple):
    rank: str  # as shown: "1" to "10", or "A" to "K" where the assignment has ranks
    suit: str = ""  # empty: any suit will do

    @property
    def value(self) -> int:
        """The value with an ace as 1."""
        try:
            return _VALUES[self.rank]
        except KeyError:  # a card that no real deck has
            return int(self.rank) if self.rank.removeprefix("-").isdecimal() else 0

    @property
    def is_ace(self) -> bool:
        return self.rank in ("A", "1") and self.suit != UNSEEN

    def __str__(self) -> str:
        return f"{self.rank} of {self.suit}" if self.suit else self.rank


FACE_DOWN = Card("?", "?")
Hand = tuple[Card, ...]
Seat = Literal["player", "second", "dealer"]  # "second" is the second hand after a split
SEATS: tuple[Seat, ...] = ("player", "second", "dealer")


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Hand:
    """`cards` in order, less one copy of each card in `taken`."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return tuple(left)


def face_up(cards: Iterable[Card]) -> Hand:
    return tuple([card for card in cards if card != FACE_DOWN])


def has_unseen(cards: Iterable[Card]) -> bool:
    return any(card.suit == UNSEEN for card in cards)


@dataclass(frozen=True)
class Deal:
    """Each seat's cards in the order it gets them. A split moves `player[1]` to the second hand."""

    player: Hand
    dealer: Hand
    second: Hand = ()

    def of(self, seat: Seat) -> Hand:
        return self.player if seat == "player" else self.dealer if seat == "dealer" else self.second

    @property
    def cards(self) -> Hand:
        return self.player + self.second + self.dealer

    def draws(self) -> tuple[tuple[Seat, int], ...]:
        """Every card as (seat, index), in the order of play."""
        return _order_of_play(len(self.player), len(self.second), len(self.dealer))


@cache
def _order_of_play(*sizes: int) -> tuple[tuple[Seat, int], ...]:
    first: list[tuple[Seat, int]] = [("player", 0), ("player", 1), ("dealer", 0), ("dealer", 1)]
    if sizes[1]:  # after a split, each hand gets its second card at once
        first += [("player", 2), ("second", 0)]
    every = [(seat, index) for seat, size in zip(SEATS, sizes, strict=True) for index in range(size)]
    return tuple([draw for draw in first if draw in every] + [d for d in every if d not in first])
