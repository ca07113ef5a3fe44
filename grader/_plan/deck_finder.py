"""Finds the program's own deck, and proves from its output that the deck can be stacked."""

import random
from collections import Counter
from dataclasses import dataclass

from .._blackjack.blocks import read_hand
from .._blackjack.cards import Card, Deal, Hand
from .._blackjack.plans import Plan
from .._blackjack.player import OPENING_ANSWERS
from .._driver.model import Pile, Setup
from .session import Played, Session
from .stacker import Stacker

_MOST_PILES = 4
_MOST_DECODED = 120  # cards; each costs a game


@dataclass(frozen=True)
class Found:
    deck: Hand | None = None  # what the program deals from
    built_right: bool = False  # it held the right cards at some moment


def first_game(session: Session) -> Played:
    """Play once, trying other answers if a question stands in the way of the deal."""
    plan = Plan(seed=session.seed)
    first = session.run(plan, Setup(session.seed))
    if "opening" in first.reader.questions and not first.seen and not first.ending.runaway:
        for session.opening_try in range(1, len(OPENING_ANSWERS) + 1):
            if (other := session.run(plan, Setup(session.seed))).seen:
                return session.keep(other)
        session.opening_try = 0
    return session.keep(first)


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

    def opening(order: list[int]) -> Hand:
        if session.spent:
            return ()
        seen = session.run(Plan(), Setup(session.seed, pile=pile, order=tuple(order))).seen
        return seen.deal.player[:2] if seen else ()

    # Turning the pile by one place at a time brings every item to the player's hand.
    turned = [opening([(place + turn) % size for place in range(size)]) for turn in range(size)]
    if not all(turned):
        return ()
    if read and set(read) == {card for hand in turned for card in hand}:
        return read
    firsts = [hand[0] for hand in turned]
    if Counter(firsts) != Counter(session.spec.rules.deck()):
        return ()
    rng = random.Random(session.seed)
    trials = [(order := rng.sample(range(size), size), opening(order)[:1]) for _ in range(4)]
    for place in range(size):
        cards = tuple(firsts[(index - place) % size] for index in range(size))
        if all(shown == (cards[order[place]],) for order, shown in trials):
            return cards
    return ()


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
    session.stacker = stacker
    for played in attempts:
        session.keep(played)
    return True
