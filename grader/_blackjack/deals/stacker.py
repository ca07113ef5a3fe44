"""Learns which place in a program's deck reaches which hand, and orders the deck to suit a deal.

Every stacked game has the same seed, so the program takes the same places each time. Nothing is assumed
about which: a game whose cards go astray shows where they went, and is played again.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

from grader._blackjack.game.cards import FACE_DOWN, SEATS, Card, Deal, Hand, Seat
from grader._blackjack.referee import faults
from grader._blackjack.transcript.arrivals import Arrivals
from grader._model.running import Pile

from .played import Played

Draws = tuple[tuple[Seat, int], ...]
# After these, where a card went says nothing about where it would go in another game.
_UPSETS_THE_DECK = (faults.CardsVanish, faults.CardTwice, faults.CardLost)
_MIXES = 16  # orders for the cards that a deal does not name; shuffling anew for each game is slow
_DEALERS_OPENING: Draws = (("dealer", 0), ("dealer", 1))
_ENOUGH_SIGHTINGS, _OWN_PLACE = (
    8,
    0.7,
)  # the share of games in which a card dealt at the start keeps its place


class Stacker:
    def __init__(self, pile: Pile, cards: Hand) -> None:
        """`cards` is the card that each of the pile's labels is shown as."""
        self.pile, self.cards = pile, cards
        self._by_rank: dict[str, list[int]] = defaultdict(list)
        # The tens take their suits in turn, since equal cards hide which place they came from.
        for index in sorted(range(len(cards)), key=lambda index: cards[:index].count(cards[index])):
            self._by_rank[cards[index].rank].append(index)
        rng = random.Random(0)
        self._mixes = [rng.sample(range(len(cards)), len(cards)) for _ in range(_MIXES)]
        self._votes: dict[Hashable, Counter[int]] = defaultdict(Counter)
        self._sightings: Counter[Hashable] = Counter()
        # Where votes tie and the guess has already failed, the order on the screen decides.
        self._as_shown: dict[Hashable, list[int]] = {}
        self._confirmed: dict[Draws, list[int]] = {}
        self._guesses: dict[Draws, list[int]] = {}  # good until more is learnt
        self._late: Draws = ()  # the dealer's first cards that it gets only after the player's turn

    def arrange(self, deal: Deal, salt: int) -> tuple[Deal, tuple[int, ...]] | None:
        """The deal with suits, and the order that should give it. None if the deck lacks a card."""
        draws = deal.draws()
        picks = self._pick([deal.of(seat)[n] for seat, n in draws], salt)
        if picks is None:
            return None
        mixed, cut = self._mixes[salt % _MIXES], salt // _MIXES % len(self.cards)
        rest = [index for index in mixed[cut:] + mixed[:cut] if index not in picks]
        for place, pick in sorted(zip(self.places(draws), picks, strict=True)):
            rest.insert(place, pick)
        dealt = {draw: self.cards[pick] for draw, pick in zip(draws, picks, strict=True)}
        hands = {seat: tuple([dealt[seat, n] for n in range(len(deal.of(seat)))]) for seat in SEATS}
        return Deal(**hands), tuple(rest)

    def confirm(self, deal: Deal, order: tuple[int, ...], seen: Arrivals, game: Played) -> bool:
        """Whether every card of `deal` that the program showed reached its seat. Learns from the game too."""
        draws = deal.draws()
        arrived = all(
            card in group or FACE_DOWN in group
            for seat in SEATS
            for card, group in zip(deal.of(seat), seen.groups[seat], strict=False)
        )
        if draws in self._confirmed and all(sorted(deal.of(s)) == sorted(seen.deal.of(s)) for s in SEATS):
            return True  # in whatever order they are shown: an ace that drops to 1 is often moved to the end
        if arrived and 2 < len(deal.dealer) < len(seen.deal.dealer):
            # A dealer who was right to take more cards must have taken a stray one first.
            arrived = bool(game.verdict.sightings)
        if arrived and draws in self._confirmed:
            return True
        if not any(isinstance(sighting.fault, _UPSETS_THE_DECK) for sighting in game.verdict.sightings):
            places = self._confirmed.pop(draws, None) or self.places(draws)
            self._learn(order, seen, missed=not arrived)
            if arrived and sorted(seen.deal.cards) == sorted(deal.cards):
                self._confirmed[draws] = places
        return arrived

    def places(self, draws: Draws) -> list[int]:
        """The place that each draw is most likely to take."""
        if known := self._confirmed.get(draws) or self._guesses.get(draws):
            return known
        in_order = self._as_drawn(draws)
        by_draw = dict(zip(in_order, self._guess(in_order), strict=True))
        self._guesses[draws] = [by_draw[draw] for draw in draws]
        return self._guesses[draws]

    def _as_drawn(self, draws: Draws) -> Draws:
        if not self._late:
            return draws
        last = [draw for draw in draws if draw in self._late or (draw[0] == "dealer" and draw[1] > 1)]
        return (*(draw for draw in draws if draw not in last), *last)

    def _guess(self, draws: Draws) -> list[int]:
        chosen: list[int] = []
        for keys in _keys(draws):
            guess = (2 * chosen[-1] - chosen[-2]) % len(self.cards) if len(chosen) > 1 else 0
            exact, by_turn, by_seat = (self._support(key) for key in keys)
            spare = next(place for place in range(len(self.cards)) if place not in chosen)
            shown = self._as_shown.get(keys[0], [])
            ranked = [
                (
                    exact.get(p, 0),
                    by_turn.get(p) == 1,
                    by_seat.get(p) == 1,
                    p in shown,
                    p == guess,
                    by_turn.get(p, 0),
                    -p,
                )
                for p in {*exact, *by_turn, *by_seat, guess, spare}.difference(chosen)
            ]
            chosen.append(-max(ranked)[-1])
        return chosen

    def _support(self, key: Hashable) -> dict[int, float]:
        return {place: votes / self._sightings[key] for place, votes in self._votes[key].items()}

    def _learn(self, order: tuple[int, ...], seen: Arrivals, missed: bool) -> None:
        if len(seen.groups["dealer"][0]) == 1:  # its first two cards are not shown together
            self._notice_late_cards()
        draws = self._as_drawn(seen.deal.draws())
        self._guesses.clear()
        for (seat, n), keys in zip(draws, _keys(draws), strict=True):
            group = seen.groups[seat][n]
            if places := [place for place, index in enumerate(order) if self.cards[index] in group]:
                if missed:
                    card = seen.deal.of(seat)[n]
                    self._as_shown[keys[0]] = [place for place in places if self.cards[order[place]] == card]
                for key in keys:
                    self._votes[key].update(places)
                    self._sightings[key] += 1

    def _notice_late_cards(self) -> None:
        """A card whose place moves with the player's hits is drawn after them. Then all is learnt afresh."""
        if self._late:
            return
        for draw in _DEALERS_OPENING:
            if self._sightings[draw] >= _ENOUGH_SIGHTINGS and max(self._support(draw).values()) < _OWN_PLACE:
                self._late += (draw,)
        if self._late:
            self._votes.clear()
            self._sightings.clear()
            self._as_shown.clear()

    def _pick(self, wanted: list[Card], salt: int) -> list[int] | None:
        picks = [-1] * len(wanted)
        for at in sorted(range(len(wanted)), key=lambda at: not wanted[at].suit):
            card = wanted[at]
            options = self._by_rank[card.rank]
            turn = (salt + at) % len(options) if options else 0
            for index in options[turn:] + options[:turn]:
                if index not in picks and card.suit in ("", self.cards[index].suit):
                    picks[at] = index
                    break
            else:
                return None
        return picks


def _keys(draws: Draws) -> Iterator[tuple[Hashable, Hashable, Hashable]]:
    """Three accounts of where a draw comes from: all draws so far, how many there were, or whose it is."""
    for turn, draw in enumerate(draws):
        yield draws[: turn + 1], turn, draw
