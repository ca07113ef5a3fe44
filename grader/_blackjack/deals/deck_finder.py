"""Finds the program's own deck, and proves from its output that the deck can be stacked."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace

from grader._blackjack.game.cards import Card, Deal, Hand, face_up, without
from grader._blackjack.game.plans import Plan
from grader._blackjack.game.rules import DECK_SIZE, USUAL_STAND
from grader._blackjack.game.spec import Spec
from grader._blackjack.transcript.hands import hand_reader
from grader._model.running import Pile, Setup
from grader._session.tape import in_order

from .croupier import Croupier
from .pick_finder import keyed_piles, picked_piles
from .played import Played
from .stacker import Stacker

_MOST_PILES = 4
_MOST_STARTS = 20
_TRIALS, _MANY_TRIALS = 12, 40
_MANY_GAMES = 80
_PARTNERS = 5  # tried in a place, as some will be the same card
_CALIBRATIONS = 8
_MOST_DECODED = 120  # cards; each costs a game


@dataclass(frozen=True)
class FoundDeck:
    deck: Hand | None = None  # what the program deals from
    built_right: bool = False  # it held the right cards at some moment
    stacker: Stacker | None = None
    proofs: tuple[Played, ...] = ()  # the games that showed the stacker to work
    altered: bool = False  # it went on to hold other cards, or a shuffled copy with fewer


def find_deck(croupier: Croupier, first: Played) -> FoundDeck:
    """Try the lists that the program holds, until one can be stacked; and then the other ways."""
    rules = croupier.spec.rules
    right = Counter(rules.deck())
    block = next((block for beat in first.transcript.rounds[0] for block in beat.blocks), None)
    size = (block.number("deck") or 0) + len(block.cards) if block else None
    if not croupier.spec.shows("deck", "deal"):
        size = right.total()
    if rules.endless and (found := _by_another_way(croupier, FoundDeck())).stacker:
        return found
    piles = croupier.run(first.plan, Setup(croupier.seed, survey=True)).ending.piles
    read = {pile: read_pile(pile, croupier.spec) for pile in piles}
    built_right = any(cards and Counter(cards) == right for cards in read.values())
    altered = _altered(read, right)
    deck = None
    for pile in _likeliest_first(read, rules.cards_repeat)[:_MOST_PILES]:
        cards = read[pile]
        if Counter(cards) != right:
            could_be_the_deck = (
                bool(cards) or len(pile.labels) == size or (rules.cards_repeat and _is_decks(pile))
            )
            if not could_be_the_deck or len(set(pile.labels)) > _MOST_DECODED:
                continue
            if cards and rules.cards_repeat and _only_feeds_the_deck(croupier, cards):
                continue
            # Labels that were once the right cards are the cards, and need no decoding.
            damaged = built_right and len(cards) == len(rules.deck())
            cards = cards if damaged else _as_shown(croupier, pile, cards, Plan())
        deck = deck or cards or None
        if cards and (proofs := _calibrate(croupier, stacker := Stacker(pile, cards))):
            if not croupier.spec.shows("deck", "deal"):
                # No game can tell the deck's size, so what its items were shown as has to count.
                decoded = {other: cards for other in read if other.labels == pile.labels}
                altered = _altered(read | decoded, right)
            found = FoundDeck(cards, built_right, stacker, tuple(proofs), altered)
            return found if _deals_twins(croupier, stacker) else _by_another_way(croupier, found)
    # A list of the right cards that could not be stacked may not be the deck at all.
    if Counter(deck) == right and size != len(deck or ()) + 4:
        deck = None
    return _by_another_way(croupier, FoundDeck(deck, built_right, altered=altered))


def _likeliest_first(read: dict[Pile, Hand], cards_repeat: bool) -> list[Pile]:
    """Where cards repeat, the deck may be made from a shorter list that looks like cards too."""
    return sorted(read, key=lambda pile: -len(pile.labels) if cards_repeat else not read[pile])


def _is_decks(pile: Pile) -> bool:
    return len(pile.labels) % DECK_SIZE == 0


def _only_feeds_the_deck(croupier: Croupier, cards: Hand) -> bool:
    """Whether games deal more of some card than this short list holds, as when it only names the ranks."""
    if len(cards) > len(croupier.spec.rules.deck()) // 2:
        return False
    held = Counter(cards)
    plans = (Plan(seed=croupier.game_seed("copies", n), stand_at=USUAL_STAND) for n in range(_MANY_GAMES))
    games = filter(None, map(croupier.by_chance, plans))
    return any(game.arrivals and +(Counter(face_up(game.arrivals.deal.cards)) - held) for game in games)


def _deals_twins(croupier: Croupier, stacker: Stacker) -> bool:
    """A list may only feed the real deck, such as a dict of counts, in which equal cards become one."""
    twins = [card for card, copies in Counter(stacker.cards).items() if copies > 1]
    if len(twins) < 2:
        return True
    plan = Plan(Deal((twins[0],) * 2, (twins[1],) * 2), only_deal=True)
    return any(played.arrived for played in croupier.stack(plan, deepcopy(stacker)))


def _by_another_way(croupier: Croupier, found: FoundDeck) -> FoundDeck:
    for pile, cards in _other_piles(croupier):
        stacker = Stacker(pile, cards)
        proofs = _calibrate(croupier, stacker)
        if proofs and _deals_twins(croupier, stacker):
            return replace(found, stacker=stacker, proofs=tuple(proofs))
    return found


def _other_piles(croupier: Croupier) -> Iterator[tuple[Pile, Hand]]:
    """Ways to choose the cards that tell nothing about the deck, each with the cards that it gives."""
    if croupier.spent:
        return
    deal = Plan(only_deal=True)
    ending = croupier.run(deal, Setup(croupier.seed, record=True, survey=True)).ending
    yield from picked_piles(croupier, ending.draws)
    piles = list(keyed_piles(ending.draws))
    size = croupier.spec.rules.deck_size
    if moments := [pile.moment for pile in ending.piles if len(pile.labels) == size]:
        piles.append(Pile(max(moments), tuple(map(str, range(size))), way="lists"))
    for pile in piles:
        cards = _as_shown(croupier, pile, (), deal)
        if cards and (pile.way != "lists" or not _upset_by_moving_all(croupier, pile)):
            yield pile, cards


def undealt_deck(croupier: Croupier, played: Played) -> FoundDeck:
    """The deck of a program that shows no cards, by the look of its lists alone."""
    rules = croupier.spec.rules
    piles = (
        () if croupier.spent else croupier.run(played.plan, replace(played.setup, survey=True)).ending.piles
    )
    read = {pile: read_pile(pile, croupier.spec) for pile in piles}
    decks = [cards for cards in read.values() if cards]
    if rules.cards_repeat:  # a shorter list may only name the ranks, or one of the decks
        decks = [cards for cards in decks if len(cards) > rules.deck_size // 2]
    built_right = any(Counter(cards) == Counter(rules.deck()) for cards in decks)
    # One that crashed may have been halfway through, and one that plays may show its cards as others.
    finished = not played.ending.failed and not played.transcript.typed
    damaged = built_right and len(decks[0]) == len(rules.deck())
    deck = decks[0] if decks and (damaged or (finished and not built_right)) else None
    return FoundDeck(deck, built_right, altered=_altered(read, Counter(rules.deck())))


def _altered(read: dict[Pile, Hand], right: Counter[Card]) -> bool:
    whole = {pile: cards for pile, cards in read.items() if len(pile.labels) == right.total()}
    return any(pile.mixed_copy or Counter(cards) != right for pile, cards in whole.items())


def read_pile(pile: Pile, spec: Spec) -> Hand:
    cards = {label: hand_reader(spec).read_label(label) for label in set(pile.labels)}
    read = tuple(card for label in pile.labels if (card := cards[label]))
    return read if len(read) == len(pile.labels) else ()


def _as_shown(croupier: Croupier, pile: Pile, read: Hand, plan: Plan) -> Hand:
    """What each item turns into on the screen. A label alone never proves a deck wrong."""
    size = len(pile.labels)
    repeats = croupier.spec.rules.cards_repeat
    if not read and len(set(pile.labels)) < size and not repeats:
        return ()  # perhaps values kept beside a list of suits: moving one alone would change the cards

    def hand(order: list[int], a: int = 0, b: int = 0) -> Hand:
        """The player's first two cards, once places `a` and `b` have been swapped."""
        order = order.copy()
        order[a], order[b] = order[b], order[a]
        setup = in_order(pile, order, croupier.seed)
        seen = None if croupier.spent else croupier.run(plan, setup).arrivals
        return tuple(sorted(seen.deal.player[:2])) if seen and len(seen.deal.player) > 1 else ()

    if repeats:
        return _twins_as_shown(croupier, pile, read, hand)
    # Start from two cards that have no twins, find a place that reaches the hand, and put each item there.
    rng, right = random.Random(croupier.seed), croupier.spec.rules.deck()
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
    shown = tuple(cards[index] for index in range(size))
    # Labels may number the ranks in their own way, as in `(12, 'Clubs')`, and still be plainly cards.
    suits_agree = not croupier.spec.counts_blocks and [card.suit for card in read] == [
        card.suit for card in shown
    ]
    return shown if Counter(shown) == Counter(right) or (suits_agree and len(set(shown)) == size) else ()


def _twins_as_shown(
    croupier: Croupier, pile: Pile, read: Hand, hand: Callable[[list[int], int, int], Hand]
) -> Hand:
    """The same where no card is the only one of its kind, so both places that reach the hand are needed."""
    size, labels = len(pile.labels), pile.labels
    rng = random.Random(croupier.seed)
    orders = (rng.sample(range(size), size) for _ in range(_MOST_STARTS))
    order, start = next(((o, s) for o in orders if len(set(s := hand(o, 0, 0))) == 2), ([], ()))
    middle = range(size // 2, min(size, size // 2 + _PARTNERS))
    from_the_ends = sorted(range(len(order)), key=lambda place: -abs(place - size / 2))[:_MOST_DECODED]
    reaching = (p for p in from_the_ends if any(hand(order, p, other) != start for other in middle))
    place, beside = next(reaching, None), next(reaching, None)
    if place is None or beside is None:
        return ()
    where = {labels[index]: other for other, index in enumerate(order) if other != beside}
    hands = {label: hand(order, place, other) for label, other in where.items()}
    if not (fixed := [card for card in start if all(card in shown for shown in hands.values())]):
        return ()
    cards = {labels[order[beside]]: fixed[0]} | {label: without(h, fixed)[0] for label, h in hands.items()}
    shown = tuple(cards[label] for label in labels)
    right = Counter(croupier.spec.rules.deck())
    return shown if shown == read or Counter(shown) == right or croupier.spec.rules.endless else ()


def _upset_by_stacking(croupier: Croupier, pile: Pile) -> bool:
    """Whether any new order breaks the program, as it does one that keeps each card's points beside it."""
    rng, size = random.Random(croupier.seed), len(pile.labels)
    orders = [in_order(pile, rng.sample(range(size), size), croupier.seed) for _ in range(_TRIALS)]

    def faulty(setups: list[Setup]) -> int:
        return sum(not croupier.spent and bool(croupier.run(Plan(), s).verdict.sightings) for s in setups)

    return faulty(orders) > _TRIALS * 3 / 4 and not faulty(
        [Setup(croupier.game_seed(n)) for n in range(_TRIALS)]
    )


def _upset_by_moving_all(croupier: Croupier, pile: Pile) -> bool:
    """Whether new orders bring faults that chance never does. Some of those lists may be there to look up."""
    rng, size = random.Random(croupier.seed), len(pile.labels)
    orders = (tuple(rng.sample(range(size), size)) for _ in range(_MANY_TRIALS))

    def kinds(setups: Iterator[Setup]) -> set[str]:
        games = (croupier.run(Plan(stand_at=USUAL_STAND), s) for s in setups if not croupier.spent)
        return {sighting.fault.kind for played in games for sighting in played.verdict.sightings}

    moved = kinds(in_order(pile, order, croupier.seed) for order in orders)
    return bool(moved and moved - kinds(Setup(croupier.game_seed(n)) for n in range(4 * _MANY_TRIALS)))


def _calibrate(croupier: Croupier, stacker: Stacker) -> list[Played]:
    """The games that prove the stacker; none if it does not work."""
    if croupier.spec.rules.cards_repeat:
        return _calibrate_with_twins(croupier, stacker)
    single: list[Card] = [card for card, copies in Counter(stacker.cards).items() if copies == 1]
    single = sorted(single, key=lambda card: (-card.value, card))[:8]
    if len(single) < 8:
        return []
    attempts: list[Played] = []
    for cards in (single[:4], single[4:]):
        attempts += croupier.stack(Plan(Deal(tuple(cards[:2]), tuple(cards[2:]))), stacker)
        if not attempts or not attempts[-1].arrived:
            return []
    if any(played.verdict.sightings for played in attempts) and _upset_by_stacking(croupier, stacker.pile):
        return []
    return attempts


def _calibrate_with_twins(croupier: Croupier, stacker: Stacker) -> list[Played]:
    """A card does not say which of its twins' places it came from, so the places take more games to learn."""
    kinds = sorted({card for card in stacker.cards if 1 < card.value < 10})
    if len(kinds) < 4:
        return []
    rng, in_a_row = random.Random(0), 0
    proofs: list[Played] = []
    for _ in range(_CALIBRATIONS):
        cards = rng.sample(kinds, 4)
        attempts = croupier.stack(Plan(Deal(tuple(cards[:2]), tuple(cards[2:]))), stacker)
        in_a_row = in_a_row + 1 if attempts and attempts[-1].arrived else 0
        proofs += attempts
        if in_a_row == 3:
            faulty = any(played.verdict.sightings for played in proofs)
            return [] if faulty and _upset_by_stacking(croupier, stacker.pile) else proofs
    return []
