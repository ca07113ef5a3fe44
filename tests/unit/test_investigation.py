"""The planner, the stacker and the budget, on programs that run in the test's process."""

import pytest
from model_programs import CLASSIC, InProcess

from grader._blackjack.deals.croupier import Croupier
from grader._blackjack.deals.deck_finder import find_deck
from grader._blackjack.deals.sweep import sweep
from grader._blackjack.game.plans import Plan
from grader._blackjack.game.rules import Rules
from grader._blackjack.game.spec import Spec
from grader._investigate.budget import BudgetedRunner
from grader._model.running import Ending, Limits, Setup
from grader._source import Source


@pytest.mark.parametrize("take", ["deck.pop()", "deck.pop(0)", "deck.pop(len(deck) // 2)"])
def test_the_stacker_learns_where_a_program_takes_its_cards_from(take):
    source = CLASSIC.replace("deck.pop()", take)
    croupier = Croupier(BudgetedRunner(InProcess(source), Limits()), Spec(), 0, Source(source))
    stacker = find_deck(croupier, croupier.run(Plan(), Setup())).stacker

    for plan, _ in sweep(Rules()).varied[:25]:
        game = croupier.stack(plan, stacker)[-1]
        assert sorted(card.rank for card in game.arrivals.deal.dealer) == sorted(
            c.rank for c in plan.deal.dealer
        )
        assert game.arrived


def test_the_first_games_of_the_sweep_are_few_and_varied():
    varied = [game.plan.deal for game in sweep(Rules()).varied]

    assert len(varied) < len(sweep(Rules()).games) / 2
    assert {len(deal.player) for deal in varied} >= set(range(2, 12))
    assert {Rules().count(deal.dealer) for deal in varied} >= set(range(17, 27))


def test_a_program_that_hangs_gets_its_full_time_only_once():
    class Hangs:
        def play(self, setup, answer):
            limits.append(setup.cpu_seconds)
            return "", Ending("cpu", cpu=0.1)

    limits, bench = [], BudgetedRunner(Hangs(), Limits(runaway_games=3))
    while not bench.spent:
        bench.play(Setup(), None)
    assert limits == [None, 0.1, 0.1]


@pytest.mark.parametrize(("draws", "kind"), [(400_000, "exited"), (51, "cpu")])
def test_a_long_shuffle_on_a_slow_machine_is_no_hang(draws, kind):
    class TakesThreeSeconds:
        def play(self, setup, answer):
            allowed = setup.cpu_seconds or Limits().cpu_seconds
            return "", Ending("exited" if allowed > 3 else "cpu", effort=draws, cpu=min(allowed, 3))

    bench = BudgetedRunner(TakesThreeSeconds(), Limits())

    assert [bench.play(Setup(), None)[1].kind for _ in range(2)] == [kind, kind]
