"""The house rules that are learnt from how a solution's rounds end."""

import random

import pytest
from msgspec.structs import asdict

from grader._blackjack.game.cards import Card
from grader._blackjack.game.rules import Rules
from grader._blackjack.learning.endings import Finish, fit_endings

RULES = Rules(aces="1/11", suits=False, decks="infinite")
CARDS = [Card(str(min(value, 10))) for value in range(1, 14)]
count = RULES.count


def dealt_21(hand):
    return len(hand) == 2 and count(hand) == 21


def plain(mine, theirs):
    if count(mine) > 21:
        return "over the top you lose"
    if count(theirs) > 21:
        return "house is over you win"
    return (
        "level" if count(mine) == count(theirs) else "you win" if count(mine) > count(theirs) else "you lose"
    )


def naturals_first(mine, theirs):
    if dealt_21(theirs):
        return "level" if dealt_21(mine) else "house has a natural"
    return "you have a natural" if dealt_21(mine) else plain(mine, theirs)


def unless(special, line):
    return lambda mine, theirs: line if special(mine, theirs) else plain(mine, theirs)


def never(mine, theirs):
    return False


def bust(mine, theirs):
    return count(mine) > 21


def both_bust(mine, theirs):
    return min(count(mine), count(theirs)) > 21


def a_natural(mine, theirs):
    return dealt_21(mine) or dealt_21(theirs)


def drew_21(mine, theirs):
    return len(mine) > 2 and count(mine) == 21


def learnt(result, unasked=never, dealer_rests=bust):
    """The settings that differ from the plain game's, after rounds of a solution with these habits."""
    rng, finishes = random.Random(0), []
    for number in range(1500):
        mine, theirs, hits = tuple(rng.choices(CARDS, k=2)), tuple(rng.choices(CARDS, k=2)), number % 4
        while hits and count(mine) < 21 and not unasked(mine, theirs):
            mine, hits = (*mine, rng.choice(CARDS)), hits - 1
        stood = count(mine) <= 21 and not unasked(mine, theirs)
        while count(theirs) < 17 and not dealer_rests(mine, theirs):
            theirs += (rng.choice(CARDS),)
        finishes.append(Finish(mine, theirs, stood, frozenset(["final hands", result(mine, theirs)])))
    settings = asdict(fit_endings(finishes, RULES))
    return {name: value for name, value in settings.items() if value != getattr(RULES, name)}


FREE = {"dealer_after_bust": "free"}
PLAYS_ON = FREE | {"equal_busts": "free"}
NATURALS = {"naturals": True, "dealer_naturals": True, "both_naturals": "free", "deciding_21": "free"}


def test_what_changes_no_result_is_left_free():
    assert learnt(plain) == FREE
    assert learnt(plain, unasked=drew_21) == FREE


@pytest.mark.parametrize(("line", "winner"), [("you win", "player"), ("you lose", "dealer")])
def test_who_takes_a_tie(line, winner):
    result = unless(lambda mine, theirs: count(mine) == count(theirs) <= 21, line)
    assert learnt(result) == FREE | {"tie": winner}


@pytest.mark.parametrize(
    ("line", "settings"),
    [
        ("over the top you lose", PLAYS_ON),
        ("oh dear", PLAYS_ON),
        ("house is over you win", PLAYS_ON | {"dealer_after_bust": "plays", "both_bust": "player"}),
        ("level", {"dealer_after_bust": "plays", "both_bust": "tie"}),
        ("both out so level", {"dealer_after_bust": "plays", "both_bust": "tie"}),
    ],
)
def test_the_dealer_must_play_on_only_where_a_double_bust_is_no_loss(line, settings):
    assert learnt(unless(both_bust, line), dealer_rests=never) == settings


def test_a_hit_to_21_that_wins_is_learnt_whether_or_not_the_dealer_plays():
    wins, settings = unless(drew_21, "spot on"), {"hit_to_21": "wins", "deciding_21": "free"}

    assert learnt(wins, drew_21, lambda *hands: bust(*hands) or drew_21(*hands)) == FREE | settings
    assert learnt(wins) == FREE | settings


def test_a_solution_that_takes_21_for_a_bust_teaches_no_rule():
    loses = unless(drew_21, "over the top you lose")
    assert learnt(loses, drew_21, lambda *hands: bust(*hands) or drew_21(*hands)) == FREE


def test_naturals_are_learnt_whenever_the_solution_looks_for_them():
    at_once = learnt(naturals_first, a_natural, lambda *hands: bust(*hands) or a_natural(*hands))

    assert at_once == learnt(naturals_first) == FREE | NATURALS
    assert learnt(naturals_first, a_natural, never) == PLAYS_ON | NATURALS


def test_a_dealers_21_that_is_like_any_other_is_no_natural():
    players_only = unless(lambda mine, theirs: dealt_21(mine), "you have a natural")
    assert learnt(players_only) == FREE | {"naturals": True, "deciding_21": "free"}
