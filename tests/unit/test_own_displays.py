"""Small right games, each with one habit of display that is easy to misread."""

import pytest
from model_programs import InProcess, edit, in_its_own_words

from grader._blackjack.deals.croupier import Croupier
from grader._blackjack.deals.logbook import Logbook
from grader._blackjack.game.plans import Plan
from grader._blackjack.game.rules import Rules
from grader._blackjack.game.spec import Spec
from grader._investigate.budget import BudgetedRunner
from grader._model.running import Limits
from grader._source import Source

RULES = Rules(suits=False, aces="1/11", hole_card=True, naturals=True, dealer_naturals=True, bad_input=False)
FREE = Spec(RULES, wording="free")
GAME = """
def worth(hand):
    total = sum(hand)
    for _ in range(hand.count(11)):
        total -= 10 * (total > 21)
    return total
def play():
    deck = [11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10] * 4
    random.shuffle(deck)
    mine, bank = [deck.pop(), deck.pop()], [deck.pop(), deck.pop()]
    print("Yours:", mine, "worth", worth(mine))  # dealt
    print("The bank shows", bank[0])
    at_once = 21 in (worth(mine), worth(bank))
    while not at_once and worth(mine) < 21 and input("More? y/n ") == "y":
        mine.append(deck.pop())
        print("Yours:", mine, "worth", worth(mine))  # hit
    while not at_once and worth(mine) <= 21 and worth(bank) < 17:
        bank.append(deck.pop())
    ahead = -1 if worth(mine) > 21 else 1 if worth(bank) > 21 else worth(mine) - worth(bank)
    result = "Hurrah" if ahead > 0 else "Alas" if ahead < 0 else "Level"
    print("The bank has", bank, "worth", worth(bank))
    print(result)
play()
"""
DEALT, HIT = (f'print("Yours:", mine, "worth", worth(mine))  # {when}' for when in ("dealt", "hit"))
BANK = 'print("The bank has", bank, "worth", worth(bank))'
UNLABELLED = 'print(mine, "=", worth(mine))'
HABITS = {
    "a new total and no card": (HIT, 'print("Now", worth(mine))'),
    "numbered cards": (DEALT, 'print("Card 1", mine[0]); print("Card 2", mine[1])'),
    "no labels": (DEALT, UNLABELLED, HIT, UNLABELLED, BANK, 'print(bank, "=", worth(bank))'),
    "no labels, and the table twice at a bust": (
        *(DEALT, "print(bank[:1]); print(mine)", HIT, "print(bank[:1]); print(mine)"),
        *('print("The bank shows", bank[0])', "pass", BANK, "print(bank); print(mine)"),
    ),
    "the result first": ("print(result)", "pass", BANK, f"print(result); {BANK}"),
    "the result behind a pause": ("print(result)", 'input("Press Enter"); print(result)'),
    "a bet after the deal": ("    at_once =", '    int(input("Your bet? "))\n    at_once ='),
    "a hundred chips": ("    deck = [", '    print("You have 100 chips")\n    deck = ['),
    "Enter deals again": ("\nplay()", '\nplay()\nwhile input("Again? Y or N ") != "N":\n    play()'),
    "it deals again unasked": ("\nplay()", "\nwhile True:\n    play()"),
    "a Blackjack in a word": (BANK, f'print("Bank Blackjack") if at_once and ahead < 0 else {BANK}'),
}


def verdicts(source):
    spec = in_its_own_words(source, FREE)
    croupier, log = (
        Croupier(BudgetedRunner(InProcess(source), Limits()), spec, 0, Source(source)),
        Logbook(spec),
    )
    log.add(croupier.by_chance(Plan(seed=seed, stand_at=(0, 17, 21)[seed % 3])) for seed in range(200, 290))
    habits = log.habits()
    return [played.judged(habits).verdict for played in log.games]


@pytest.mark.parametrize("habit", HABITS)
def test_it_is_judged_and_has_no_fault(habit):
    found = verdicts(edit(GAME, *HABITS[habit]))

    assert [sighting.fault for verdict in found for sighting in verdict.sightings] == []
    held = {(situation.rule, situation.name) for verdict in found for situation in verdict.held}
    assert held >= {("outcome", "a higher count"), ("dealer-turn", "the dealer on 11 or less")}


def test_a_dealer_who_shows_only_a_total_is_seen_to_stop_too_soon():
    source = edit(GAME, BANK, 'print("The bank ends on", worth(bank))')
    early = edit(source, "worth(bank) < 17", "worth(bank) < 15")

    assert [each.fault for verdict in verdicts(source) for each in verdict.sightings] == []
    assert {each.fault.kind for verdict in verdicts(early) for each in verdict.sightings} >= {"dealer-stops"}


def test_a_total_beside_the_dealers_one_card_gives_the_other_away():
    leaks = edit(GAME, '"The bank shows", bank[0]', '"The bank shows", bank[0], "worth", worth(bank)')
    keeps = edit(GAME, '"The bank shows", bank[0]', '"The bank shows", bank[0], "worth", worth(bank[:1])')

    assert [each.fault for verdict in verdicts(keeps) for each in verdict.sightings] == []
    assert {each.fault.kind for verdict in verdicts(leaks) for each in verdict.sightings} == {"hole-count"}


def test_the_keys_are_found_though_standing_sometimes_crashes():
    source = edit(
        GAME,
        "    ahead =",
        "    assert worth(bank) > 18\n    ahead =",
        "More? y/n",
        "Noch? k/p",
        '"y"',
        '"k"',
    )

    found = verdicts(source)

    assert {each.fault.kind for verdict in found for each in verdict.sightings} == {"crash"}
    assert any(situation.rule == "outcome" for verdict in found for situation in verdict.held)
