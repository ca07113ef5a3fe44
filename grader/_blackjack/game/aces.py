"""Aces whose value the player has chosen.

Such a card still equals the plain ace, so the deck and the deal are checked as ever. Only its count differs.
"""

from collections.abc import Sequence

from .cards import Card

LOW, HIGH = "1", "11"  # the answers
ACE_QUESTION = "Should your ace count 1 or 11?"


class _LowAce(Card):
    __slots__ = ()


class _HighAce(Card):
    __slots__ = ()


_CHOSEN = frozenset((_LowAce, _HighAce))


def as_chosen(card: Card, answer: str) -> Card:
    """Any card but an ace stays as it is."""
    if not card.is_ace:
        return card
    return _HighAce(*card) if answer == HIGH else _LowAce(*card)


def choice_for(card: Card) -> str | None:
    """The answer that was given for this card, if any."""
    if isinstance(card, _HighAce):
        return HIGH
    return LOW if isinstance(card, _LowAce) else None


def has_a_choice(hand: Sequence[Card]) -> bool:
    return not _CHOSEN.isdisjoint(map(type, hand))


def total_as_chosen(hand: Sequence[Card]) -> int:
    """An ace for which nothing was chosen counts 1."""
    return sum(int(choice_for(card) or card.value) for card in hand)
