"""Games played on the reference: ordinary ones, and plain ways into each situation."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from grader._blackjack.game.cards import Card, Deal, Hand
from grader._blackjack.game.plans import Plan, moves_for
from grader._blackjack.game.reference import shuffled
from grader._blackjack.game.rules import USUAL_STAND, Rules
from grader._blackjack.game.spec import Spec
from grader._blackjack.referee.judging import judge
from grader._model.faults import Situation, Verdict

from .kept import kept
from .rehearsal import Rehearsal

_ORDINARY_GAMES = 400
_DOUBLES_ON = (10, 11)


def reference_verdict(plan: Plan, rules: Rules) -> Verdict:
    return judge(Rehearsal(Spec(rules), plan).transcript).verdict


@kept
def ordinary_games(rules: Rules) -> tuple[Verdict, ...]:
    """A player who hits below 17, splits any pair but tens, and doubles on 10 or 11."""
    games = []
    for seed in range(_ORDINARY_GAMES):
        draw = shuffled(rules, random.Random(seed))
        hand = (draw("player"), draw("player"))
        legal = rules.legal_moves([hand])
        moves: tuple[str, ...] = ()
        if "split" in legal and hand[0].value != 10:
            moves = ("split",)
        elif "double" in legal and rules.count(hand) in _DOUBLES_ON:
            moves = ("double",)
        games.append(reference_verdict(Plan(None, moves, USUAL_STAND, seed), rules))
    return tuple(games)


@kept
def ways_in(rules: Rules) -> Mapping[Situation, Sequence[Plan]]:
    """For each situation, short games that meet it. They need as little else to work as they can."""
    found: dict[Situation, list[Plan]] = defaultdict(list)
    for plan in () if rules.deal_only else sorted(_short_games(rules), key=lambda plan: plan.size):
        for situation in reference_verdict(plan, rules).held:
            found[situation].append(plan)
    return found


def _short_games(rules: Rules) -> Iterator[Plan]:
    def hand(*values: int) -> Hand:
        return tuple(Card(rules.rank(str(value))) for value in values)

    def game(player: Hand, dealer: Hand, *first: str) -> Plan:
        while rules.against(rules.count(player)).dealer_draws(dealer) and rules.dealer_plays(player):
            dealer += hand(10)
        deal = Deal(player, dealer)
        return Plan(deal, (*first, *moves_for(deal, rules)))

    dealers = [hand(10, value) for value in range(1, 11)] + [
        hand(4, 5),
        hand(6, 5),
        hand(1, 6),
        hand(9, 7, 1),
    ]
    for player, dealer in product((hand(10, 10), hand(2, 3), hand(9, 9), hand(9, 8)), dealers):
        yield game(player, dealer)
    for opening, card, dealer in product(((9, 3), (10, 8)), (2, 3, 4, 9, 10), (hand(10, 7), hand(8, 6))):
        yield game(hand(*opening, card), dealer)
    for bad in ("pizza", "") if rules.bad_input else ():
        yield game(hand(10, 9), hand(10, 8), bad)
