"""Finds the program's own deck, and proves from its output that the deck can be stacked."""

import random
from collections import Counter
from dataclasses import dataclass

from .._blackjack.blocks import read_hand
from .._blackjack.cards import Card, Deal, Hand, without
from .._blackjack.plans import Plan
from .._driver.model import Pile, Setup
from .session import Played, Session
from .stacker import Stacker

_MOST_PILES = 4
_MOST_STARTS = 20
_TRIALS = 12
_MOST_DECODED = 120  # cards; each costs a game


@dataclass(frozen=True)
class Found:
    deck: Hand | None = None  # what the program deals from
    built_right: bool = False  # it held the right cards at some moment


def find_deck(session: Session, first: Played) -> Found:
    """Give the session a stacker, if any of the lists that the program holds will serve."""
    rules = session.spec.rules
    right = Counter(rules.deck())
    block = next((block for beat in first.reader.rounds[0] for block in beat.blocks), None)
    size = (block.number("deck") or 0) + len(block.cards) if block else None
    piles = session.run(first.plan, Setup(session.seed, survey=True)).ending.piles
    read = {pile: _read(pile, rules.ranks) for pile in piles}
    built_right = any(cards and Counter(cards) == right for cards in read.values())
    deck = None
    for pile in sorted(read, key=lambda pile: not read[pile])[:_MOST_PILES]:
        cards = read[pile]
        if Counter(cards) != right:
            if len(pile.labels) != size or len(pile.labels) > _MOST_DECODED:
                continue
            cards = _as_shown(session, pile, cards)
        deck = deck or cards or None
        if cards and _calibrate(session, Stacker(pile, cards)):
            return Found(cards, built_right)
    # A list of the right cards that could not be stacked may not be the deck at all.
    return Found(None if Counter(deck) == right and size != len(deck or ()) + 4 else deck, built_right)


def _read(pile: Pile, ranks: bool) -> Hand:
    hands = [read_hand(f"[{label}]", ranks)[0] for label in pile.labels]
    return tuple(hand[0] for hand in hands) if all(len(h) == 1 and h[0].suit for h in hands) else ()


def _as_shown(session: Session, pile: Pile, read: Hand) -> Hand:
    """What each item turns into on the screen. A label alone never proves a deck wrong."""
    size = len(pile.labels)
    if not read and len(set(pile.labels)) < size:
        return ()  # perhaps values kept beside a list of suits: moving one alone would change the cards

    def hand(order: list[int], a: int = 0, b: int = 0) -> Hand:
        """The player's first two cards, once places `a` and `b` have been swapped."""
        order = order.copy()
        order[a], order[b] = order[b], order[a]
        setup = Setup(session.seed, pile=pile, order=tuple(order))
        seen = None if session.spent else session.run(Plan(), setup).seen
        return tuple(sorted(seen.deal.player[:2])) if seen else ()

    # Start from two cards that have no twins, find a place that reaches the hand, and put each item there.
    rng, right = random.Random(session.seed), session.spec.rules.deck()
    orders = (rng.sample(range(size), size) for _ in range(_MOST_STARTS))
    starts = ((order, hand(order)) for order in orders)
    order, start = next((s for s in starts if len(set(s[1])) == 2 > max(map(right.count, s[1]))), ([], ()))
    from_the_ends = sorted(range(len(order)), key=lambda place: -abs(place - size / 2))
    place = next((place for place in from_the_ends if hand(order, place, size // 2) != start), None)
    if place is None or not all(hands := [hand(order, place, other) for other in range(size)]):
        return ()
    if set(read) == {card for shown in hands for card in shown}:
        return read
    fixed = Counter(card for shown in hands for card in shown).most_common(1)[0][0]
    cards = {
        index: fixed if shown == start and other != place else without(shown, [fixed])[0]
        for other, (index, shown) in enumerate(zip(order, hands, strict=True))
    }
    return tuple(cards[index] for index in range(size)) if Counter(cards.values()) == Counter(right) else ()


def _upset_by_stacking(session: Session, pile: Pile) -> bool:
    """Whether any new order breaks the program, as it does one that keeps each card's points beside it."""
    rng, size = random.Random(session.seed), len(pile.labels)
    orders = [
        Setup(session.seed, pile=pile, order=tuple(rng.sample(range(size), size))) for _ in range(_TRIALS)
    ]

    def faulty(setups: list[Setup]) -> int:
        return sum(not session.spent and bool(session.run(Plan(), s).verdict.faults) for s in setups)

    return faulty(orders) > _TRIALS * 3 / 4 and not faulty(
        [Setup(session.game_seed(n)) for n in range(_TRIALS)]
    )


def _calibrate(session: Session, stacker: Stacker) -> bool:
    single: list[Card] = [card for card, copies in Counter(stacker.cards).items() if copies == 1]
    single = sorted(single, key=lambda card: (-card.value, card))[:8]
    if len(single) < 8:
        return False
    attempts: list[Played] = []
    for cards in (single[:4], single[4:]):
        attempts += session.stack(Plan(Deal(tuple(cards[:2]), tuple(cards[2:]))), stacker)
        if not attempts or not attempts[-1].arrived:
            return False
    if any(played.verdict.faults for played in attempts) and _upset_by_stacking(session, stacker.pile):
        return False
    session.stacker = stacker
    for played in attempts:
        session.keep(played)
    return True
