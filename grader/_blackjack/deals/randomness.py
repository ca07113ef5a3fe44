"""Judges the shuffle from unstacked games.

A correct program is accused less than once in a million gradings; benchmarks/README.md gives the sum.
The tests ask for far less than a perfect shuffle, so that a beginner's 100 random swaps passes.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from grader._blackjack.game.cards import FACE_DOWN, SUITS, Card, Deal, Hand
from grader._blackjack.game.rules import Rules
from grader._blackjack.referee import faults
from grader._model.faults import Fault

FIRST_LOOK, NEXT_LOOK, MOST_GAMES = 24, 8, 600
_ALARM = 1e-11  # for each test at each look
_MOST_OFTEN = 0.5  # no fair deck shows any of these patterns in over half of its games
_CARDS_TO_MISS_ONE = 2000  # dealt before a card that never came counts against the program
_NO_CARD_RETURNS, _RETURN_ALARM = 0.84, 1e-8  # three cards shown in each of two rounds, and none in both
_DRAWS_TO_MISS_A_SUIT = 200
_GAMES_TO_TRUST = 320  # after which repeats that never became damning are let go
_BARE_OPENINGS = 12  # without suits there are few, so only this many are remembered
_SHARE_OF_TENS = 4 / 13
_TENS_LOOK_ODD, _CARDS_TO_WEIGH = 0.02, 600
_PATTERNS: dict[str, type[faults.TooOften]] = {
    "same-hands": faults.SameHands,
    "same-deals": faults.SameDeals,
    "one-suit": faults.OneSuit,
    "one-rank": faults.OneRank,
    "no-reshuffle": faults.NoReshuffle,
}


class Sample:
    def __init__(self, deck: Hand, rules: Rules) -> None:
        self.games = 0
        self._rules = rules
        self._tens = 0
        self._unseen = set(deck)
        self._cards = 0
        self._suits = {card.suit for card in deck}
        self._drawn: dict[str, Counter[str]] = {"you": Counter(), "the dealer": Counter()}
        self._openings: set[object] = set()
        self._first_hands: set[Hand] = set()
        self._hits: Counter[tuple[str, Card | None]] = Counter()
        self._trials: Counter[str] = Counter()

    def add(self, rounds: Sequence[Deal]) -> None:
        deal = rounds[0]
        shown = [card for card in deal.cards if card != FACE_DOWN]
        self.games += 1
        self._cards += len(shown)
        self._tens += sum(card.value == 10 for card in shown)
        self._first_hands.add(deal.player[:2])
        self._unseen.difference_update(shown)
        self._drawn["you"].update(card.suit for card in deal.player[2:])
        self._drawn["the dealer"].update(card.suit for card in deal.dealer[2:])
        places = {"your hand": deal.player[:2], "the dealer's hand": deal.dealer[:2]}
        places |= {"your first hit": deal.player[2:3], "the dealer's first draw": deal.dealer[2:3]}
        for place, cards in places.items():
            if cards:
                self._trials[place] += 1
            self._hits.update((place, card) for card in dict.fromkeys(cards) if self._is_scarce(card))
        if len(deal.dealer) > 1 and FACE_DOWN not in deal.dealer[:2]:
            self._note("same-hands", sorted(deal.player[:2]) == sorted(deal.dealer[:2]))
        for number, played in enumerate(rounds[:2]):
            opening = [card for card in played.player[:2] + played.dealer[:2] if card != FACE_DOWN]
            # deck.remove(deck[-1]) deals runs of one ten. That is allowed, so such deals prove nothing.
            repeat = self._repeats(played)
            # Nor do two cards alone, which come again by chance.
            if len(set(opening)) < len(opening) or played.dealer[1:2] == (FACE_DOWN,):
                continue
            self._note("no-reshuffle" if number else "same-deals", repeat)
            if not number:
                hands = [hand for hand in (opening[:2], opening[2:]) if len(hand) == 2]
                self._note("one-suit", bool(hands) and all(a.suit == b.suit != "" for a, b in hands))
                self._note("one-rank", bool(hands) and all(a.rank == b.rank for a, b in hands))

    def _is_scarce(self, card: Card) -> bool:
        """Without suits, a ten is in over half of all hands."""
        return card.suit in SUITS if self._rules.suits else card != FACE_DOWN and card.value != 10

    def _repeats(self, deal: Deal) -> bool:
        # The face-down card shows in some games only, so it is left out.
        key = (
            frozenset(deal.player[:2]),
            deal.dealer[1:2],
            None if FACE_DOWN in deal.dealer else deal.dealer[0],
        )
        repeat = key in self._openings
        if self._rules.suits or len(self._openings) < _BARE_OPENINGS:
            self._openings.add(key)
        return repeat

    def _note(self, test: str, happened: bool) -> None:
        self._trials[test] += 1
        if happened:
            self._hits[test, None] += 1

    def fault(self) -> Fault | None:
        if len(self._first_hands) == 1 and _chance(self.games - 1, self.games - 1) < _ALARM:
            return faults.SameGame(self.games)
        for test, fault in _PATTERNS.items():
            if _chance(times := self._hits[test, None], self._trials[test]) < _ALARM:
                return fault(times, self._trials[test])
        for (place, card), times in self._hits.items():
            if card and _chance(times, self._trials[place]) < _ALARM:
                return faults.StuckCard(times, self._trials[place], card, place)
        if self._unseen and self._cards >= _CARDS_TO_MISS_ONE:
            kind = faults.NeverPicked if self._rules.endless else faults.NeverDealt
            return kind(tuple(sorted(self._unseen)), self.games)
        for who, drawn, suit in [] if self._unseen else self._undrawn():
            if drawn >= _DRAWS_TO_MISS_A_SUIT:
                return faults.NeverDrawn(who, drawn, suit)
        if not self._unseen and self._chance_of_the_tens() < _ALARM:
            return faults.TensOutOfShare(self._tens, self._cards)
        return None

    def _chance_of_the_tens(self) -> float:
        """Where cards never run out there is no deck to count, so their odds are all that can be judged."""
        if not self._rules.endless or not self._cards:
            return 1.0
        return min(
            _chance(self._tens, self._cards, _SHARE_OF_TENS),
            _chance(self._cards - self._tens, self._cards, 1 - _SHARE_OF_TENS),
        )

    def _undrawn(self) -> list[tuple[str, int, str]]:
        """Each side that has drawn cards, how many, and a suit that was not among them."""
        return [
            (who, suits.total(), suit)
            for who, suits in self._drawn.items()
            for suit in sorted(self._suits - suits.keys())
            if suits and suit
        ]

    @property
    def settled(self) -> bool:
        """Whether every card has come up and nothing looks odd, so that more games would add nothing."""
        if self._unseen or self._undrawn() or len(self._first_hands) == 1:
            return False
        if self._rules.endless and (
            self._cards < _CARDS_TO_WEIGH or self._chance_of_the_tens() < _TENS_LOOK_ODD
        ):
            return False
        odd = any(
            times > _MOST_OFTEN * self._trials[test] > 1
            or (test == "same-deals" and times > 1 and self._rules.suits)
            for (test, _), times in self._hits.items()
        )
        return not odd or self.games >= _GAMES_TO_TRUST


def cards_never_return(games: Sequence[Sequence[Deal]]) -> Fault | None:
    """Whether no round opens with a card of the round before, as when used cards go under the deck."""
    pairs = [pair for rounds in games for pair in pairwise(rounds)]
    returns = any({*b.player[:2], *b.dealer[:2]} & {*a.cards} - {FACE_DOWN} for a, b in pairs)
    if returns or _NO_CARD_RETURNS ** len(pairs) > _RETURN_ALARM:
        return None
    return faults.CardsNeverReturn(len(pairs))


def _chance(times: int, trials: int, most: float = _MOST_OFTEN) -> float:
    """Chernoff's bound on seeing this many, if each trial's chance is at most `most`."""
    if times <= most * trials:
        return 1.0
    parts = ((times, most), (trials - times, 1 - most))
    return math.exp(-sum(count * math.log(count / trials / chance) for count, chance in parts if count))
