"""Smaller games that might show the same mistake."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from grader._blackjack.game.cards import Card, Deal, Hand
from grader._blackjack.game.plans import Plan, moves_for
from grader._blackjack.game.rules import BEST, Rules


def smaller(plan: Plan, rules: Rules) -> list[Plan]:
    """Legal games with fewer rounds, cards or moves than `plan`, smallest first."""
    if not plan.deal:
        return []
    candidates = dict.fromkeys(_variations(plan, plan.deal, rules))
    return sorted((other for other in candidates if other.size < plan.size), key=lambda other: other.size)


def _variations(plan: Plan, deal: Deal, rules: Rules) -> Iterator[Plan]:
    if plan.rounds > 1:
        yield replace(plan, rounds=plan.rounds - 1)
    for index, move in enumerate(plan.moves):
        if move not in rules.moves:
            yield replace(plan, moves=plan.moves[:index] + plan.moves[index + 1 :])
    players = [deal.player] if deal.second else _shorter(deal.player, rules)
    for player, dealer in product(players, _shorter(deal.dealer, rules)):
        if any(rules.count(player[:n]) >= BEST for n in range(2, len(player))) and player != deal.player:
            continue
        if rules.dealer_natural(dealer) and not rules.dealer_natural(deal.dealer):
            continue
        may_wait = not deal.second and not rules.dealer_plays(player)
        house = rules.against(rules.count(player))
        draws = [house.dealer_draws(dealer[:n]) for n in range(2, len(dealer) + 1)]
        if dealer == deal.dealer or (all(draws[:-1]) and (may_wait or not draws[-1])):
            other = Deal(player, dealer, deal.second)
            yield replace(plan, deal=other, moves=_moves(plan, other, rules))


def _shorter(hand: Hand, rules: Rules) -> list[Hand]:
    """The hand, and shorter ones that keep its total, its last card or nothing at all."""

    def two_cards(total: int) -> Hand:
        high = min(10, total - 1)
        return (
            tuple(Card(rules.rank(str(value))) for value in (high, total - high)) if 2 <= total <= 20 else ()
        )

    options = [hand]
    if len(hand) > 2:
        options += [two_cards(rules.count(hand)), *map(two_cards, (17, 18, 19, 20)), hand[:2]]
        options += [
            start + hand[n:] for n in range(3, len(hand)) if (start := two_cards(rules.count(hand[:n])))
        ]
        options += [hand[:n] + hand[n + 1 :] for n in range(len(hand))]
    return [option for option in dict.fromkeys(options) if option]


def _moves(plan: Plan, deal: Deal, rules: Rules) -> tuple[str, ...]:
    """The plan's moves, less the hits that the deal no longer has cards for."""
    assert plan.deal
    if len(deal.player) == len(plan.deal.player) and rules.count(deal.player) == rules.count(
        plan.deal.player
    ):
        return plan.moves
    needed = moves_for(deal, rules)
    unusual = tuple(move for move in plan.moves if move not in rules.moves)
    # Bad input keeps its place before or after the hits.
    at = 0 if plan.moves[:1] == unusual[:1] else needed.count("hit")
    return needed[:at] + unusual + needed[at:]
