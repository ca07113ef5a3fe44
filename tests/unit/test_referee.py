"""The referee alone, on the reference's transcripts: as they are, edited, or judged by other settings."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from grader._blackjack.deals.player import Player, Role
from grader._blackjack.deals.rehearsal import Rehearsal
from grader._blackjack.deals.sweep import sweep
from grader._blackjack.feedback.messages import catalogue
from grader._blackjack.game.plans import Plan, from_code
from grader._blackjack.game.rules import Rules
from grader._blackjack.game.spec import Spec
from grader._blackjack.referee.judging import judge
from grader._exercises import load_assignment
from grader._model.running import Ending, Setup
from grader._session.talking import talk

CLASSIC = Spec()
PROMPT = "Do you want to 'hit' or 'stand'? "


def role(prompt):
    return Role("again" if prompt.phase == "after the result" else "move")


def outputs(spec, plan):
    """What the reference prints before each prompt, and after the last."""
    parts = [""]
    for line in Rehearsal(spec, plan).transcript.shown_lines():
        parts[-1] += line.text + "\n" * (line.typed is None)
        parts += [""] * (line.typed is not None)
    return parts


def kinds(code, *edits, moves=None, played_by=CLASSIC, judged_by=None):
    judged_by = judged_by or played_by
    plan = from_code(code, played_by.rules)
    plan = Plan(plan.deal, moves or plan.moves)
    text = "\0".join(outputs(played_by, plan))
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    *asked, last = text.split("\0")

    def play(setup, answer):
        is_finished = all(answer(part, 0) is not None for part in asked)
        return last, Ending("exited" if is_finished else "stopped")

    player = Player(judged_by, plan, role)
    game = player.reader.finish(talk(SimpleNamespace(play=play), Setup(), player))
    return list(dict.fromkeys(sighting.fault.kind for sighting in judge(game).verdict.sightings))


@pytest.mark.parametrize("name", ["classic", "milestone-1", "casino"])
@pytest.mark.parametrize("asks_on_21", [True, False])
def test_the_reference_passes_its_whole_sweep_under_strict(name, asks_on_21):
    spec = replace(load_assignment(name).exercise.spec, strict=True)
    games = [Rehearsal(spec, plan, asks_on_21).transcript for plan, _ in sweep(spec.rules).games]
    assert [found for game in games for found in judge(game).verdict.sightings] == []


def test_the_sweep_meets_every_total_next_card_and_length():
    met = set()
    for plan, _ in sweep(CLASSIC.rules).games:
        drawn = Rehearsal(CLASSIC, plan).drawn
        player, dealer = ([card.value for card in hand] for hand in (drawn.player, drawn.dealer))
        assert drawn.cards and all((player + dealer).count(value) <= 4 for value in range(1, 10))
        met |= {("totals", sum(player), sum(dealer)), ("player", len(player)), ("dealer", len(dealer))}
        for seat, hand in (("player", player), ("dealer", dealer)):
            met |= {(seat, sum(hand[:n]), hand[n]) for n in range(2, len(hand))}

    wanted = {("totals", player, dealer) for player in range(2, 22) for dealer in range(17, 27)}
    for seat, highest, longest in (("player", 21, 11), ("dealer", 16, 10)):
        wanted |= {(seat, total, card) for total in range(2, highest + 1) for card in range(1, 11)}
        wanted |= {(seat, length) for length in range(2, longest + 1)}
    assert wanted - met == set()


@pytest.mark.parametrize(
    "edits",
    [
        (PROMPT, "You have not won or lost. Well?\n"),
        ("Final result:\n", ""),
        ("Final result:", "Dealer draws...\nDealer's count: 15\nYour hand: still fine"),
        ("You won!\n", "\x1b[32m You won! \x1b[0m\n\n\n"),
        ("Final result:\n", "Wait\x1b[H\x1b[2J"),
        ("'clubs'", "'Club'"),
    ],
)
def test_a_free_choice_is_no_fault(edits):
    assert kinds("10c-9d/10h-5s-3c", *edits) == []


@pytest.mark.parametrize(
    ("edits", "kind"),
    [
        (("You won!", "You won! "), "misspelt"),
        (("You won!", "YOU WIN"), "misspelt"),
        (("You won!", "you lost"), "wrong-result"),
        (("You won!\n", ""), "no-result"),
        (("You won!\n", "You won!\nYou won!\n"), "two-results"),
        (("You won!\n", "You won!\nPlay again? \0"), "after-result"),
        (("Your count: 19", "Your count: None"), "count-not-number"),
        (("Your count: 19", "Your count: 19.5"), "count"),
        (("Your count: 19", "Your count:  19"), "format"),
        (("Your count: 19\n", ""), "format-missing"),
        (("[10, 'clubs']", "(10, 'clubs')"), "format"),
        (("[10, 'clubs']", "[10, 'clovers']"), "foreign-card"),
        (("deck: 47", "deck: 48"), "not-removed"),
        (("[3, 'clubs']", "[5, 'spades']", "count: 18", "count: 20", "won", "lost"), "card-twice"),
    ],
)
def test_one_mistake_is_one_fault(edits, kind):
    assert kinds("10c-9d/10h-5s-3c", *edits) == [kind]


def test_blocks_that_each_lack_a_ruler_are_still_two_blocks():
    edits = ("Final result:\n", "", "-" * 36 + "\nYour hand", "Your hand")
    casino = load_assignment("casino").exercise.spec
    assert kinds("6-5-9/10-8", *edits, moves=("double",), played_by=casino) == ["format-missing"]


def test_a_win_on_the_deal_without_21_is_a_false_natural():
    edits = ("['A', 'hearts']", "['10', 'hearts']", "count: 21", "count: 20")
    assert kinds("Ah-K/9-8", *edits, played_by=load_assignment("casino").exercise.spec) == ["false-natural"]


def test_the_bet_is_checked_in_the_final_block_too():
    edits = ("count: 18\nYour bet: 10", "count: 18\nYour bet: 1")
    assert kinds("10-9/10-8", *edits, played_by=load_assignment("casino").exercise.spec) == ["bet"]


def test_a_damaged_block_is_still_read_for_the_other_rules():
    assert kinds("10-9/10-8", "Dealer's", "Computer", "You won!", "You lost!") == ["format", "wrong-result"]


@pytest.mark.parametrize(
    ("edits", "kind"),
    [
        ((PROMPT, "Hit or stand? "), "strict-prompt"),
        (("Final result:\n", ""), "strict-final"),
        (("Final result:", "Good luck\nFinal result:"), "strict-extra"),
    ],
)
def test_strict_takes_free_choices_away(edits, kind):
    assert kinds("10-9/10-8", *edits) == []
    assert kinds("10-9/10-8", *edits, judged_by=Spec(strict=True)) == [kind]


@pytest.mark.parametrize(
    ("base", "setting", "code", "moves", "rule"),
    [
        ({}, {"aces": "1/11"}, "1-8/10-8", None, "aces"),
        ({}, {"hole_card": True}, "10-9/10-8", None, "hole-card"),
        ({"aces": "1/11"}, {"naturals": True}, "1-10/10-8", None, "naturals"),
        ({}, {"tie": "player"}, "10-8/10-8", None, "outcome"),
        ({}, {"tie": "dealer"}, "10-8/10-8", None, "outcome"),
        ({"aces": "1/11"}, {"soft_17": "hit"}, "10-8/1-6-2", None, "dealer-turn"),
        ({"chips": 100}, {"double": True}, "6-5-9/10-8", ("double",), "double"),
        ({}, {"split": True}, "8-8-10/9/10-7", None, "split"),
        ({}, {"rounds": True}, "10-9/10-8", None, "rounds"),
        ({"double": True}, {"chips": 100}, "10-9/10-8", None, "bet"),
        ({"double": True}, {"bet": 25}, "10-9/10-8", None, "bet"),
        ({}, {"ranks": True}, "1-9/10-8", None, "deck"),
    ],
)
def test_each_setting_changes_how_the_same_game_is_judged(base, setting, code, moves, rule):
    off, on = Spec(Rules(**base)), Spec(Rules(**base, **setting))

    assert kinds(code, moves=moves, played_by=off) == kinds(code, moves=moves, played_by=on) == []
    faults = kinds(code, moves=moves, played_by=off, judged_by=on)
    assert catalogue()[faults[0]].rule == rule
