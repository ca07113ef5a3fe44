"""Small right games, each with one habit of display that is easy to misread."""

import pytest
from model_programs import InProcess, edit, in_its_own_words

from grader._blackjack.deals.croupier import Croupier
from grader._blackjack.deals.listening import listen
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
ASKS = 'input("More? y/n ") == "y":'
PLAYS = "    while not at_once and worth(mine) < 21"
DRAWS = "bank.append(deck.pop())"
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
RARER_HABITS = {
    "a greeting that is picked at random": (
        "    mine, bank =",
        '    print(["Hello there", "Good luck", "Off we go"][deck.pop() % 3])\n    mine, bank =',
    ),
    "a screen that is cleared with blank lines": (DRAWS, f'{DRAWS}; print("\\n" * 250)'),
    "the dealer's draws beside its hidden card": (
        DRAWS,
        f'{DRAWS}; print("The bank has", bank[:1] + bank[2:])',
    ),
    "one line for both counts, and a dealer with one card": (
        *(DEALT, 'print("Yours"); print(mine); print("Worth", worth(mine))'),
        *(HIT, 'print("Yours"); print(mine); print("Worth", worth(mine))'),
        *(
            'print("The bank shows", bank[0])',
            'print("Bank"); print(bank[:1]); print("Worth", worth(bank[:1]))',
        ),
        *(BANK, 'worth(mine) > 21 or print("Bank") or print(bank) or print("Worth", worth(bank))'),
    ),
    "insurance": (
        PLAYS,
        f'    if bank[0] == 11 and input("Insure? y/n ") == "y":\n        deck.pop()\n{PLAYS}',
    ),
    "even money": (
        PLAYS,
        f'    if worth(mine) == 21 and input("Even money? y/n ") == "y":\n        return\n{PLAYS}',
    ),
    "an offer to double, in the keys of the move": (
        PLAYS,
        '    if not at_once and input("Double? y/n ") == "y":\n'
        f'        return print("With", deck.pop(), "it is settled")\n{PLAYS}',
    ),
    "a question before the dealer plays": (
        "    while not at_once and worth(mine) <= 21",
        '    while worth(mine) < 21 and not at_once and input("Raise the bet? ") != "no":\n        pass\n'
        "    while not at_once and worth(mine) <= 21",
    ),
    "a deal that is split by pauses": (
        *(DEALT, 'input(f"First: {mine[0]}"); input(f"Second: {mine[1]}")'),
        *(HIT, 'print("Drawn:", mine[-1], "for", worth(mine))'),
    ),
    "the new card in the question, which is asked in another place": (
        *(ASKS, "ask(mine):", HIT, "pass", "def play():"),
        """def ask(mine):
    if len(mine) == 2:
        return input("Hit or stand? ") == "hit"
    return input(f"That is {mine[-1]}. Now hit, or stand? ") == "hit"
def play():""",
        *("    print(result)", '    print("You held", mine)\n    print(result)'),
    ),
    "one prompt for the move and for playing again": (
        *(ASKS, 'not print("1 to hit, 2 to stand") and input("Choose: ") == "1":'),
        *(
            "\nplay()",
            '\nplay()\nwhile print("1 for more, 2 to end") or input("Choose: ") == "1":\n    play()',
        ),
    ),
    "a hidden card that only the total tells": (
        *(DRAWS, f'{DRAWS}; print("It takes", bank[-1], "now")'),
        *(BANK, 'print("It ends on", worth(bank))'),
    ),
    "the dealer's hand sorted after each draw": (
        *(DRAWS, f'print("The bank has", bank, "worth", worth(bank)); {DRAWS}'),
        *(
            'print("The bank has", bank, "worth", worth(bank))\n',
            'print("The bank has", bank[:1] + sorted(bank[1:]))\n',
        ),
    ),
    "a tie that is dealt again": (
        *(DEALT, 'print("Yours are"); print(mine)', HIT, 'print("Yours are"); print(mine)'),
        *(BANK, 'print("The bank had"); print(bank)'),
        *("    print(result)", "    print(result)\n    if not ahead:\n        play()"),
    ),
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


@pytest.mark.parametrize(
    "habit", [*HABITS, *(pytest.param(each, marks=pytest.mark.slow) for each in RARER_HABITS)]
)
def test_it_is_judged_and_has_no_fault(habit):
    assert_judged_with_no_fault(edit(GAME, *(HABITS | RARER_HABITS)[habit]))


def assert_judged_with_no_fault(source):
    found = verdicts(source)

    assert [sighting.fault for verdict in found for sighting in verdict.sightings] == []
    held = {(situation.rule, situation.name) for verdict in found for situation in verdict.held}
    assert held >= {("outcome", "a higher count"), ("dealer-turn", "the dealer on 11 or less")}


FRENCH = """
NOMS = "as deux trois quatre cinq six sept huit neuf dix valet dame roi".split()
def nom(carte):
    return NOMS[carte % 13] + " de " + ["coeur", "pique", "carreau", "trefle"][carte // 13]
def somme(main):
    total = sum(min(carte % 13 + 1, 10) for carte in main)
    return total + 10 * (total < 12 and any(carte % 13 == 0 for carte in main))
jeu = list(range(52))
random.shuffle(jeu)
moi, banque = [jeu.pop(), jeu.pop()], [jeu.pop(), jeu.pop()]
print("Ta premiere carte:", nom(moi[0]))
print("La banque montre", nom(banque[0]))
print("Ta seconde carte:", nom(moi[1]))
fini = 21 in (somme(moi), somme(banque))
while not fini and somme(moi) < 21 and input(f"Tu es sur {somme(moi)}. Encore? o/n ") == "o":
    moi.append(jeu.pop())
    print("Tu tires", nom(moi[-1]))
print("Elle retourne", nom(banque[1]))
while not fini and somme(moi) <= 21 and somme(banque) < 17:
    banque.append(jeu.pop())
    print("Elle tire", nom(banque[-1]))
avance = -1 if somme(moi) > 21 else 1 if somme(banque) > 21 else somme(moi) - somme(banque)
print("Bravo" if avance > 0 else "Perdu" if avance < 0 else "Nul")
"""
NAMING = 'return NOMS[carte % 13] + " de " + ["coeur", "pique", "carreau", "trefle"][carte // 13]'
RANK = '"A 2 3 4 5 6 7 8 9 10 V D R".split()[carte % 13]'
CARDS = {
    "French words": NAMING,
    "a suit's letter joined to the rank": f'return "PKBX"[carte // 13] + {RANK}',
    "French initials in a box": f'return "\\n+---+\\n|%-3s|\\n|   |\\n+---+" % {RANK}',
}


@pytest.mark.slow
@pytest.mark.parametrize("cards", CARDS)
def test_cards_are_valued_by_a_total_that_stands_apart_from_them(cards):
    assert_judged_with_no_fault(FRENCH.replace(NAMING, CARDS[cards]))


@pytest.mark.slow
def test_the_draws_of_a_dealer_who_never_turns_its_card_are_judged():
    source = edit(
        GAME, *RARER_HABITS["a hidden card that only the total tells"], "(bank) < 17", "(bank) < 18"
    )

    assert {each.fault.kind for verdict in verdicts(source) for each in verdict.sightings} == {
        "dealer-overdraws"
    }


@pytest.mark.slow
def test_a_game_that_asks_for_the_first_card_is_played_on():
    source = edit(
        GAME,
        *("mine, bank = [deck.pop(), deck.pop()],", "mine, bank = [],"),
        *(
            DEALT,
            "pass",
            'print("The bank shows", bank[0])',
            "pass",
            "21 in (worth(mine), worth(bank))",
            "False",
        ),
    )

    found = verdicts(source)

    assert {each.fault.kind for verdict in found for each in verdict.sightings} - {"natural-beaten"} == {
        "opening-size"
    }
    assert any(situation.rule == "outcome" for verdict in found for situation in verdict.held)


TWO_PLAYERS = (
    "\nplay()",
    """
deck = [*range(2, 12)] * 4
random.shuffle(deck)
card = deck.pop
bank = [card(), card()]
print("The bank shows", bank[0])
for player in "12":
    mine = [card(), card()]
    while print(f"Player {player} has", mine) or worth(mine) < 21 and input("More? y/n ") == "y":
        mine.append(card())
print("The bank has", bank)
""",
)
NO_DEALER = ('print("The bank shows", bank[0])', "pass", BANK, 'print("You were short by", 21 - worth(mine))')
STAYS_HIDDEN = (
    BANK,
    'print("The bank shows", [bank[0], *bank[2:]])',
    '"The bank shows", bank[0])',
    '"The bank shows", bank[:1])',
)
STAYS_MASKED = (
    *('print("The bank shows", bank[0])', 'print("<card hidden>"); print(bank[:1])'),
    *(BANK, 'print("<card hidden>"); print([bank[0], *bank[2:], deck.pop()])'),
)
CROSSED = (
    *(DEALT, 'print("Dealer:", mine)', HIT, 'print("Dealer:", mine)'),
    *('print("The bank shows", bank[0])', 'print("Player:", bank)', BANK, 'print("Player:", bank)'),
)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (TWO_PLAYERS, "a second player"),
        (STAYS_HIDDEN, "hidden card is never shown"),
        (STAYS_MASKED, "hidden card is never shown"),
        (CROSSED, "labelled as the dealer's"),
        (NO_DEALER, "shows a dealer's"),
    ],
)
def test_a_game_that_cannot_be_judged_says_why(changes, reason):
    source = edit(GAME, *changes)
    croupier = Croupier(BudgetedRunner(InProcess(source), Limits()), FREE, 0, Source(source))

    assert reason in listen(croupier, Source(source)).unread.reason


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
