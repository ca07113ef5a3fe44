"""The referee alone, on the reference's transcripts: as they are, edited, or judged by other settings."""

import pytest
from msgspec.structs import replace

from grader._assignment.loading import load_assignment
from grader._blackjack.messages import catalogue
from grader._blackjack.plans import Plan, from_code
from grader._blackjack.player import Player
from grader._blackjack.referee import judge
from grader._blackjack.reference import rehearse
from grader._blackjack.rules import Rules, Spec
from grader._blackjack.sweep import sweep
from grader._driver.model import Ending

CLASSIC = Spec()
PROMPT = "Do you want to 'hit' or 'stand'? "


def outputs(spec, plan):
    """What the reference prints before each prompt, and after the last."""
    parts = [""]
    for line in rehearse(spec, plan).reader.transcript():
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
    player = Player(judged_by, plan)
    if all(player(part) is not None for part in asked):
        player.reader.printed(last, waiting=False)
    return [fault.kind for fault in judge(player.reader, Ending("exited")).faults]


@pytest.mark.parametrize("name", ["classic", "milestone-1", "casino"])
@pytest.mark.parametrize("asks_on_21", [True, False])
def test_the_reference_passes_its_whole_sweep_under_strict(name, asks_on_21):
    spec = replace(load_assignment(name).spec, strict=True)
    games = [rehearse(spec, plan, asks_on_21).reader for plan, _ in sweep(spec.rules).games]
    assert [fault for reader in games for fault in judge(reader, Ending("exited")).faults] == []


def test_the_sweep_meets_every_total_next_card_and_length():
    met = set()
    for plan, _ in sweep(CLASSIC.rules).games:
        drawn = rehearse(CLASSIC, plan).drawn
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
        (("You won!", "Dealer wins"), "wrong-result"),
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


def test_a_misspelt_result_does_not_hide_the_end_of_a_round():
    casino = load_assignment("casino").spec
    edits = ("You won!", "You won", "Do you want to play again, 'yes' or 'no'?", "More?")
    assert kinds("10-9/10-8", *edits, played_by=casino) == ["misspelt"]


def test_blocks_that_each_lack_a_ruler_are_still_two_blocks():
    edits = ("Final result:\n", "", "-" * 36 + "\nYour hand", "Your hand")
    casino = load_assignment("casino").spec
    assert kinds("6-5-9/10-8", *edits, moves=("double",), played_by=casino) == ["format-missing"]


@pytest.mark.parametrize(
    "prompt", ["Type your move and press Enter: ", "Hit Enter after hit or stand: ", "(h)it/(s)tand? "]
)
def test_a_move_prompt_is_not_mistaken_for_a_pause(prompt):
    plan = from_code("10-4-5/10-8", CLASSIC.rules)
    player = Player(CLASSIC, plan)

    first = player(outputs(CLASSIC, plan)[0].replace(PROMPT, prompt))

    assert (first or player(prompt)) == "hit"


def test_a_win_on_the_deal_without_21_is_a_false_natural():
    edits = ("['A', 'hearts']", "['10', 'hearts']", "count: 21", "count: 20")
    assert kinds("Ah-K/9-8", *edits, played_by=load_assignment("casino").spec) == ["false-natural"]


def test_the_bet_is_checked_in_the_final_block_too():
    edits = ("count: 18\nYour bet: 10", "count: 18\nYour bet: 1")
    assert kinds("10-9/10-8", *edits, played_by=load_assignment("casino").spec) == ["bet"]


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


def test_every_kind_that_is_explained_exists():
    messages = catalogue()
    explained = {kind for message in messages.values() for kind in message.explains}
    assert explained - set(messages) == {"TypeError", "empty-deck"}
