"""What a prompt is for is told by trying it, whatever its words are."""

import pytest
from model_programs import CASINO, CLASSIC, InProcess, edit

from grader._blackjack.deals.croupier import Croupier
from grader._blackjack.game.plans import Plan
from grader._exercises import load_assignment
from grader._investigate.budget import BudgetedRunner
from grader._model.running import Limits, Setup
from grader._source import Source

ASK = "input(\"Do you want to 'hit' or 'stand'? \")"
DEALER = "    while points(theirs) < 17:\n"
HELPER = "def ask(text):\n    return input(text)\n"


def played(source, assignment="classic", **plan):
    spec = load_assignment(assignment).exercise.spec
    croupier = Croupier(BudgetedRunner(InProcess(source), Limits()), spec, 0, Source(source))
    return [croupier.run(Plan(stand_at=15, **plan), Setup(seed)) for seed in range(12)]


def kinds(games):
    return {sighting.fault.kind for game in games for sighting in game.verdict.sightings}


@pytest.mark.parametrize(
    "prompt",
    ["Type your move and press Enter: ", "Press Enter to continue", "Play again? ", "¿Otra? ", "> ", ""],
)
def test_the_first_thing_typed_at_a_move_prompt_is_the_move(prompt):
    games = played(edit(CLASSIC, ASK, f"input({prompt!r})"))

    assert {next(iter(game.transcript.typed.values())) for game in games} == {"hit", "stand"}
    assert kinds(games) == set()


@pytest.mark.parametrize(
    "changes",
    [
        ("def points", HELPER + "def points", ASK, "ask('Well? ')", DEALER, "    ask('Well? ')\n" + DEALER),
        (DEALER, "    move = input('Will the dealer hit or stand? ')\n" + DEALER),
        (DEALER, DEALER + "        input('Next card')\n"),
        ("show()  # dealt", "show(); move = input('Hit or stand comes next')"),
        ("show()  # hit", "input('Here it comes'); show(); input('Got it?')"),
        ("pass  # bad input", "input('You must type hit or stand')"),
        ('    if move == "hit"', '    input("Sure?")\n    if move == "hit"'),
        ("show()  # dealt", "show()\nwhile input('Only Enter will do'):\n    pass"),
    ],
)
def test_a_pause_is_no_fault(changes):
    games = played(edit(CLASSIC, *changes), moves=("pizza",))

    assert kinds(games) == set()
    assert any("pause" in game.verdict.notes for game in games)


@pytest.mark.parametrize(
    "opening",
    [
        "print('Hello', input('Name? '))",
        "input('You will type hit or stand. Got it? ')",
        "while input('Type hit to begin: ') != 'hit':\n    pass",
        "if input('Ready? ') != 'Yes':\n    raise SystemExit\nint(input('Stake: '))",
        "while input('Start or Help? ')[:1] != 's':\n    pass\nwhile not input('Name? '):\n    pass",
        "for page in range(3):\n    input('More')",
    ],
)
def test_a_question_before_the_deal_is_got_past(opening):
    games = played(edit(CLASSIC, "show()  # dealt", f"{opening}\nshow()"))

    assert kinds(games) == set()
    assert all(game.arrivals and "opening" in game.verdict.notes for game in games)


@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        (('move == "hit"', 'move == "y"', 'move == "stand"', 'move == "n"'), "hit-ignored"),
        (('move == "hit"', 'move == "hit" or "h"'), "stand-draws"),
        (("show()  # dealt", "show(); int(input('Stake? '))"), "extra-question"),
    ],
)
def test_a_prompt_that_does_not_work_is_still_known_for_what_it_is(changes, kind):
    found = kinds(played(edit(CLASSIC, *changes)))
    assert kind in found
    assert found.isdisjoint({"no-prompt", "crash"})


@pytest.mark.parametrize(
    "changes",
    [
        ('"Another? "', '"Hit the tables, or stand up and leave? "'),
        ("    if input(", "    input('Another round in a moment')\n    if input("),
        ("    ranks = [", "    input('Press Enter to deal')\n    ranks = ["),
        ('"yes":\n', '"yes":\n        input("Bye")\n'),
    ],
)
def test_the_question_between_rounds_is_found_among_others(changes):
    games = played(edit(CASINO, *changes), "casino", rounds=2)

    assert kinds(games) == set()
    assert {len(game.transcript.rounds) for game in games} == {3}


def test_a_misspelt_result_does_not_hide_the_end_of_a_round():
    games = played(edit(CASINO, 'return "You won!" if', 'return "You won" if'), "casino", rounds=2)
    assert kinds(games) == {"misspelt"}
