"""The sweep: stacked games that between them meet every total, every next card and every hand length.

Each pair of player total and dealer ending needs a game. The other cases ride along in those games
wherever one deck allows, and get games of their own where it does not.
"""

import dataclasses
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, cycle, product
from typing import NamedTuple

from msgspec.structs import replace

from grader._blackjack.game.cards import FACES, Card, Deal, Hand
from grader._blackjack.game.plans import Plan, moves_for
from grader._blackjack.game.rules import BEST, Rules

from .casino_cases import casino_cases, played_out
from .kept import kept

# None starts like a move, since a program may go by the first letter.
BAD_INPUTS = ("pizza", "", "42", "   ", "ñandú ♣")
_VALUES = tuple(Card(str(value)) for value in range(1, 11))
_LONGEST_PLAYER, _LONGEST_DEALER = 11, 10  # that one deck allows

_LONG = range(4, 8)  # hands of these lengths also meet every result, as house rules favour five cards or so

Case = tuple[object, ...]


class SweepGame(NamedTuple):
    plan: Plan
    reaches: frozenset[Case]


@dataclass(frozen=True)
class Sweep:
    varied: tuple[SweepGame, ...]  # the few that differ most, for a program that may run out of time
    rest: tuple[SweepGame, ...]
    cases: frozenset[Case]
    player_totals: tuple[int, ...]

    @property
    def games(self) -> tuple[SweepGame, ...]:
        return self.varied + self.rest


def dealer_endings(rules: Rules) -> tuple[int, ...]:
    return tuple(range(rules.dealer_stands_on, rules.dealer_stands_on + 10))


@kept
def sweep(rules: Rules) -> Sweep:
    highest = BEST - 1 if rules.hit_to_21 == "wins" else BEST  # against which the dealer plays
    totals = tuple(range(2 if rules.aces == "1" else 4, highest + 1))
    if rules.deal_only:
        plans = list(_openings(rules))
    elif rules.dealer_chases:
        plans = list(_chases(rules, totals))
    else:
        plans = list(_Builder(rules, totals).plans())
    if not rules.bad_input:
        plans = [plan for plan in plans if set(plan.moves) <= set(rules.moves)]
    games = [SweepGame(plan, cases(plan, rules)) for plan in sorted(plans, key=lambda plan: plan.size)]
    times = Counter(case for _, reached in games for case in reached)
    for game in games[::-1]:
        if game.reaches and all(times[case] > 1 for case in game.reaches):
            games.remove(game)
            times.subtract(game.reaches)
    varied: list[SweepGame] = []
    rest: list[SweepGame] = []
    met: set[Case] = set()
    for game in games:
        traits = _traits(game.plan, rules)
        (rest if traits <= met else varied).append(game)
        met |= traits
    random.Random(0).shuffle(varied)  # so that any first few are a fair sample
    has_grid = not rules.deal_only and not rules.dealer_chases  # of each total against each dealer's ending
    return Sweep(tuple(varied), tuple(rest), frozenset(times), totals if has_grid else ())


def _traits(plan: Plan, rules: Rules) -> set[Case]:
    """The broad ways in which games differ."""
    assert plan.deal
    player, dealer = plan.deal.player, plan.deal.dealer
    total, ending = rules.count(player), rules.count(dealer)
    outcome = rules.outcome(total, ending)
    return {
        ("player", total),
        ("player cards", len(player), outcome, total > BEST),
        ("dealer", ending, ending > total),
        ("dealer opens", rules.count(dealer[:2]), rules.count(dealer[:2]) > total),
        ("dealer cards", len(dealer)),
        ("moves", frozenset(plan.moves), plan.rounds),
    }


def cases(plan: Plan, rules: Rules) -> frozenset[Case]:
    """What a game with these cards and moves puts to the test."""
    if not (deal := plan.deal):
        return frozenset()
    if rules.deal_only:
        return frozenset([("opening", *sorted(card.value for card in deal.player))])
    if (
        plan.rounds > 1
        or _is_for_a_house_rule(deal, rules)
        or {"double", "split"} & {*plan.moves} & {*rules.moves}
    ):
        return frozenset([("casino", plan)])
    if len(deal.player) > 2 and rules.count(deal.player[:-1]) == BEST:
        return frozenset()  # a hit on 21 may be refused, so it is played but never required
    if any(move not in (*BAD_INPUTS, "hit", "stand") for move in plan.moves):
        return frozenset()  # nor is `HIT`, which may be a move or not
    if bad := [(n, move) for n, move in enumerate(plan.moves) if move in BAD_INPUTS]:
        # These stand for nothing else: a fault that shows only after bad input is put down to that.
        each = [("input", m, "hit" in plan.moves[:n], plan.moves[n - 1 : n] == (m,)) for n, m in bad]
        return frozenset([*each, ("many inputs",)] if len(bad) > 2 else each)
    found: list[Case] = []
    total, ending = rules.count(deal.player), rules.count(deal.dealer)
    compared = total <= BEST and rules.dealer_plays(deal.player)
    for seat, hand in (("player", deal.player), ("dealer", deal.dealer)):
        if seat == "dealer" and rules.wins_by_hitting(deal.player):
            continue
        found.append((seat, "cards", len(hand), rules.count(hand) > BEST))
        if len(hand) == 2 and compared:
            found.append((seat, "stands", _state(hand, rules)))
        if len(hand) in _LONG and compared:
            found.append((seat, len(hand), rules.outcome(total, ending)))
        found += [(seat, _state(hand[:n], rules), hand[n].value) for n in range(2, len(hand))]
    if compared:
        found.append(("totals", total, ending))
    return frozenset(found)


def _is_for_a_house_rule(deal: Deal, rules: Rules) -> bool:
    """Whether the game ends in a way that only some settings know of, so that no other stands in for it."""
    if rules.natural(deal.player) or rules.dealer_natural(deal.dealer):
        return True
    total, ending = rules.count(deal.player), rules.count(deal.dealer)
    if total > BEST:
        return ending > BEST and rules.dealer_after_bust != "stops"
    return ending >= BEST and rules.wins_by_hitting(deal.player)


def _state(hand: Hand, rules: Rules) -> tuple[int, bool]:
    return rules.count(hand), rules.is_soft(hand)


def _openings(rules: Rules) -> Iterator[Plan]:
    pairs = list(combinations_with_replacement(_VALUES, 2))
    ranks = _Ranks(rules)
    for player, dealer in zip(pairs, pairs[::-1], strict=True):
        yield Plan(Deal(ranks(player), ranks(dealer)))


def _chases(rules: Rules, totals: tuple[int, ...]) -> Iterator[Plan]:
    """The usual games and some close ones, played out by a dealer who goes by the player's count."""
    usual = replace(rules, dealer_draws_to="total")
    plans = list(_Builder(usual, totals).plans())
    pairs = {rules.count(pair): pair for pair in combinations_with_replacement(_VALUES[1:], 2)}
    ranks = _Ranks(rules)
    for total, lead in product(totals, (-1, 0, 1)):
        if total in pairs and total + lead in pairs:
            plans.append(Plan(Deal(ranks(pairs[total]), ranks(pairs[total + lead])), ("stand",)))
    for plan in plans:
        assert plan.deal
        player, dealer = plan.deal.player, plan.deal.dealer
        if rules.dealer_plays(player):
            dealer = played_out(dealer, player, rules)
        if _fits(player + dealer):
            yield dataclasses.replace(plan, deal=Deal(player, dealer))


class _Ranks:
    """Turns values into the assignment's ranks, taking the four kinds of ten in turn."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._tens = rules, cycle(("10", *FACES))

    def __call__(self, hand: Hand) -> Hand:
        return tuple(Card(self._rules.rank(next(self._tens) if c.rank == "10" else c.rank)) for c in hand)


class _Builder:
    def __init__(self, rules: Rules, totals: tuple[int, ...]) -> None:
        self.rules, self.totals, self.ranks = rules, totals, _Ranks(rules)
        self.endings = dealer_endings(rules)
        self.openings: dict[tuple[int, bool], list[Hand]] = defaultdict(list)
        for pair in combinations_with_replacement(_VALUES, 2):
            self.openings[_state(pair, rules)] += [pair, pair[::-1]]

    def plans(self) -> Iterator[Plan]:
        players, dealers = self._player_hands(), self._dealer_hands()
        spare_players = {total: sorted(players[total], key=len) for total in self.totals}
        spare_dealers = {total: sorted(dealers[total], key=len) for total in self.endings}
        for total in self.totals:
            for ending in self.endings:
                yield self._pair(players[total], spare_players[total], dealers[ending], spare_dealers[ending])
        # A bust needs a dealer who would have drawn, to show that it does not.
        low = [
            hand
            for (count, _), hands in self.openings.items()
            if count < self.rules.dealer_stands_on
            for hand in hands
        ]
        left_dealers = [hand for hands in dealers.values() for hand in hands]
        for total, hands in players.items():
            while hands:
                low.append(low.pop(0))
                plays = total <= BEST or self.rules.dealer_after_bust == "plays"
                spare = spare_dealers[self.endings[len(hands) % 4]] if plays else low
                yield self._pair(hands, [], left_dealers if total in self.totals else [], spare)
        while left_dealers:
            yield self._pair([], spare_players[19], left_dealers, [])
        yield from self._extras()

    def _pair(
        self, players: list[Hand], spare_players: list[Hand], dealers: list[Hand], spare_dealers: list[Hand]
    ) -> Plan:
        """A game from hands still wanted if they fit in one deck, or else from spare ones."""
        player, dealer = next(
            (player, dealer)
            for player in (*players, *spare_players)
            for dealer in (*dealers, *spare_dealers)
            if _fits(player + dealer)
        )
        for hand, wanted in ((player, players), (dealer, dealers)):
            if hand in wanted:
                wanted.remove(hand)
        return self._plan(player, dealer)

    def _plan(self, player: Hand, dealer: Hand, moves: tuple[str, ...] = ()) -> Plan:
        if self.rules.dealer_plays(player):
            dealer = played_out(dealer, player, self.rules)
        deal = Deal(self.ranks(player), self.ranks(dealer))
        return Plan(deal, moves or moves_for(deal, self.rules))

    def _one_card_on(self, draws: Callable[[Hand], bool]) -> Iterator[Hand]:
        for hands in self.openings.values():
            if draws(hands[0]):
                yield from ((*opening, card) for opening, card in zip(cycle(hands), _VALUES))
            if not self.rules.natural(hands[0]) or draws == self.rules.dealer_draws:
                yield hands[-1]

    def _player_hands(self) -> dict[int, list[Hand]]:
        def may_hit(hand: Hand) -> bool:
            return self.rules.count(hand) < BEST

        by_total: dict[int, list[Hand]] = defaultdict(list)
        for hand in (*self._long_hands(_LONGEST_PLAYER, may_hit, 0), *self._one_card_on(may_hit)):
            by_total[self.rules.count(hand)].append(hand)
        return by_total

    def _dealer_hands(self) -> dict[int, list[Hand]]:
        draws, count = self.rules.dealer_draws, self.rules.count
        hands = [
            *self._long_hands(_LONGEST_DEALER, draws, self.rules.dealer_stands_on),
            *self._one_card_on(draws),
        ]
        by_total: dict[int, list[Hand]] = {ending: [] for ending in self.endings}
        for hand in sorted(hands, key=draws):
            if (draws(hand) and len(hand) == 2) or self.rules.dealer_natural(hand):
                continue
            while draws(hand):
                # Finish on whichever ending has most games to spare.
                options = [(*hand, card) for card in _VALUES if not draws((*hand, card))]
                hand = min(options, key=lambda h: len(by_total[count(h)]), default=(*hand, _VALUES[-1]))
            by_total[count(hand)].append(hand)
        return by_total

    def _long_hands(self, longest: int, draws: Callable[[Hand], bool], least: int) -> Iterator[Hand]:
        """For each length, a hand that stands and one that busts."""

        def search(hand: Hand, length: int, bust: bool) -> Hand | None:
            if len(hand) == length:
                count = self.rules.count(hand)
                stands = least <= count <= BEST and not (least and draws(hand))
                return hand if (count > BEST if bust else stands) else None
            room = (least or BEST) - sum(card.value for card in hand)
            if (len(hand) >= 2 and not draws(hand)) or room < length - len(hand):
                return None
            longer = ((*hand, card) for card in _VALUES if hand.count(card) < 4)
            return next(filter(None, (search(more, length, bust) for more in longer)), None)

        for length in range(longest, 3, -1):
            yield from filter(None, (search((), length, bust) for bust in (False, True)))

    def _extras(self) -> Iterator[Plan]:
        def hand(*values: int) -> Hand:
            return tuple(_VALUES[value - 1] for value in values)

        for length, rival in product(_LONG, (18, 19, 20)):
            start = (4, 3, 2, 2, 3, 2)[: length - 1]
            nineteen, other = hand(*start, 19 - sum(start)), hand(10, rival - 10)
            yield from (self._plan(nineteen, other), self._plan(other, nineteen))
        for length in _LONG:
            yield self._plan(hand(*(2, 3, 2, 3, 2, 3, 4)[:length]), hand(10, 6, 9))
        for bad in BAD_INPUTS:
            yield self._plan(hand(9, 5, 4), hand(6, 4, 7), (bad, "hit", "stand"))
            yield self._plan(hand(5, 3, 4, 7), hand(9, 8), ("hit", bad, bad, "hit", "stand"))
            yield self._plan(hand(10, 9), hand(7, 5, 6), (bad, bad, "stand"))
        yield self._plan(hand(8, 6, 9), hand(9, 3), (*BAD_INPUTS, *BAD_INPUTS, "hit"))
        # The last is plain bad input, for a program that looks for an h or an s anywhere.
        for loose in ("HIT", " hit ", "h", "s", "Stand", "stand ", "fish"):
            yield self._plan(hand(6, 5, 8), hand(10, 8), (loose, "stand"))
        for card in _VALUES:
            yield self._plan((*hand(8, 6, 7), card), hand(10, 9), ("hit", "hit"))
        yield from casino_cases(self.rules)


def _fits(cards: Hand) -> bool:
    return all(cards.count(card) <= 4 for card in cards if card.rank != "10")
