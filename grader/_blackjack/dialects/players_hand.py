"""Finds the player's cards in a program's games, with no regard to its words.

The player's hand is the one that a hit adds a card to, and that ends the turn when it goes over 21. Each way
in which the deal and a hit might be shown is tried on all the games, and the one that explains most is kept.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Literal, NamedTuple

from grader._blackjack.game.cards import Hand, has_unseen, without
from grader._blackjack.game.dialect import Spot
from grader._blackjack.game.rules import BEST, Rules
from grader._blackjack.transcript.plain_words import names_the_dealer
from grader._blackjack.transcript.spots import Value
from grader._blackjack.transcript.tally import with_unseen_cards

from .samples import SampleGame, SampleTurn, totals, varying_spots

Showing = Literal["hand", "new", "total"]
SOFT_ACES = Rules(aces="1/11")
_USUALLY, _NEARLY_ALWAYS = 0.7, 0.85
_MOST_SPOTS = 6
_TRIED_ON = 64  # games
# A faulty program may deal one card, or give two for a hit.
_CARDS_AFTER_A_HIT: tuple[tuple[Showing, int | None], ...] = (
    *(("hand", 3), ("hand", 4), ("hand", 2)),
    *(("new", 1), ("total", None)),
)
_OPENING_TOTALS = range(2, BEST + 2)


class Way(NamedTuple):
    """How the player's cards may be shown at one moment."""

    showing: Showing
    spots: tuple[Spot, ...]


class Held(NamedTuple):
    """The player's hand after one turn, and the values that told of it."""

    hand: Hand
    showing: Showing = "hand"
    told_by: tuple[Value, ...] = ()


class PlayersHand(NamedTuple):
    deal: Way
    hit: Way | None  # None if no hit was seen to bring a card
    fit: int = 0  # how much of the games it explains

    def follow(self, game: SampleGame) -> list[Held]:
        """For each turn, until the hand is lost sight of."""
        found: list[Held] = []
        for turn in game.turns:
            if not found:
                held = _dealt(turn, self.deal)
            elif turn.after == "hit":
                held = _after_a_hit(turn, found[-1].hand, self.hit) if self.hit else None
            else:
                held = Held(found[-1].hand)
            if not held:
                break
            found.append(held)
        return found


def find_players_hand(games: Sequence[SampleGame]) -> PlayersHand | None:
    deals = list(_ways_to_deal([game.turns[0] for game in games]))
    hitting = [game for game in games if len(game.turns) > 1 and game.turns[1].after == "hit"][:_TRIED_ON]
    first_hits = [game.turns[1] for game in hitting]
    hits = list(_ways_to_hit([turn for turn in first_hits if turn.goes_on] or first_hits))
    readings = [PlayersHand(*ways, _fit(PlayersHand(*ways), hitting)) for ways in product(deals, hits)]
    if any(reading.fit for reading in readings):
        return max(readings, key=lambda reading: reading.fit)
    # With no hit to go by, the words must tell whose cards are whose.
    with_cards = [way for way in deals if way.showing != "total"]
    players = [way for way in with_cards if not any(names_the_dealer(spot.label) for spot in way.spots)]
    return PlayersHand((players or with_cards)[0], None) if with_cards else None


def with_unread_cards(games: Sequence[SampleGame], player: PlayersHand) -> SampleGame | None:
    """A game whose cards could not be read, if only totals were followed though most deals show the cards."""
    if player.deal.showing != "total":
        return None
    unmatched = []
    for game in games:
        deal = game.turns[0]
        total = deal.at(player.deal.spots[0])
        if not any(
            len(each.cards) == 2 and total and total.number in totals(each.cards) for each in deal.values
        ):
            unmatched.append(game)
    return unmatched[0] if 0 < 2 * len(unmatched) < len(games) else None


def _spots_with(turns: Sequence[SampleTurn], cards: int | None) -> list[Spot]:
    """Those that usually hold so many cards; or, for None, a number."""

    def holds(value: Value) -> bool:
        return value.number is not None if cards is None else len(value.cards) == cards

    spots = varying_spots(turns).items()
    return [spot for spot, values in spots if sum(map(holds, values)) > _NEARLY_ALWAYS * len(values)]


def _ways_to_deal(turns: Sequence[SampleTurn]) -> Iterator[Way]:
    yield from (Way("hand", (spot,)) for spot in _spots_with(turns, 2)[:_MOST_SPOTS])
    yield from (Way("new", pair) for pair in combinations(_spots_with(turns, 1)[:_MOST_SPOTS], 2))
    yield from (Way("hand", (spot,)) for spot in _spots_with(turns, 1)[:_MOST_SPOTS])  # a deal of one card
    yield from (Way("total", (spot,)) for spot in _spots_with(turns, None)[:_MOST_SPOTS])


def _ways_to_hit(turns: Sequence[SampleTurn]) -> Iterator[Way]:
    for showing, cards in _CARDS_AFTER_A_HIT:
        yield from (Way(showing, (spot,)) for spot in _spots_with(turns, cards)[:_MOST_SPOTS])


def _dealt(turn: SampleTurn, way: Way) -> Held | None:
    values = tuple(value for spot in way.spots if (value := turn.at(spot)))
    hand = tuple(card for value in values for card in value.cards)
    if way.showing == "total":
        number = values[0].number if values else None
        hand = with_unseen_cards((), number, SOFT_ACES) if number and number in _OPENING_TOTALS else ()
    return Held(hand, way.showing, values) if 0 < len(hand) <= 2 else None


def _after_a_hit(turn: SampleTurn, hand: Hand, way: Way) -> Held | None:
    if (value := turn.at(way.spots[0])) and (longer := _with_one_more(hand, value, way.showing)):
        return Held(longer, way.showing, (value,))
    # A hit that ends the turn, or one of many, may be told in other words.
    showings: tuple[Showing, ...] = ("hand", way.showing)
    for showing, other in product(showings, turn.values):
        longer = _with_one_more(hand, other, showing)
        is_alike = other.spot[2:4] == way.spots[0][2:4]
        ends_it = not turn.goes_on and longer and totals(longer)[-1] >= BEST
        if longer and (showing == "hand" or is_alike or ends_it):
            return Held(longer, showing, (other,))
    return None


def _with_one_more(hand: Hand, value: Value, showing: Showing) -> Hand:
    """The hand after a hit, if this value can be telling of it. Or else no cards."""
    if showing == "hand":
        return value.cards if len(value.cards) > len(hand) and not without(hand, value.cards) else ()
    if showing == "new":
        return hand + value.cards if len(value.cards) == 1 else ()
    rise = (value.number or 0) - SOFT_ACES.count(hand)
    is_possible = 0 < rise <= 11 or (-10 < rise <= 0 and (has_unseen(hand) or SOFT_ACES.is_soft(hand)))
    return with_unseen_cards(hand, value.number, SOFT_ACES) if value.number and is_possible else ()


def _fit(reading: PlayersHand, games: Sequence[SampleGame]) -> int:
    """How many values it explains. 0 if it does not hold up."""
    assert reading.hit
    explained = hits = borne_out = dealt = followed = 0
    for game in games:
        held = reading.follow(game)
        dealt += bool(held)
        if len(held) > 1 and held[1].showing == reading.hit.showing:
            followed += SOFT_ACES.count(held[0].hand) != SOFT_ACES.count(held[1].hand)
        # The last hand may be borne out only at the end.
        is_confirmed = len(held) == len(game.turns) and _agreeing(game.turns[-1], held[-1]) > 0
        for index, (turn, (hand, showing, told_by)) in enumerate(zip(game.turns, held, strict=False)):
            agreeing = _agreeing(turn, Held(hand, showing, told_by))
            explained += agreeing + len(told_by)
            if showing != "total":  # which fits any cards
                explained += 1 + 2 * (len(hand) == 2 + index - (turn.after == "stand"))
            if turn.after == "hit":
                fits_the_turn = totals(hand)[0] <= BEST if turn.goes_on else totals(hand)[-1] >= BEST
                explained += SOFT_ACES.count(hand) <= BEST if turn.goes_on else SOFT_ACES.count(hand) >= BEST
                hits += 1
                borne_out += fits_the_turn or showing == "hand" or agreeing > 0 or is_confirmed
    return explained if followed > _USUALLY * dealt and borne_out > _NEARLY_ALWAYS * hits else 0


def _agreeing(turn: SampleTurn, held: Held) -> int:
    """How many more of the turn's values are this hand or its total."""
    others = [value for value in turn.values if value not in held.told_by]
    return sum(sorted(each.cards) == sorted(held.hand) or each.number in totals(held.hand) for each in others)
