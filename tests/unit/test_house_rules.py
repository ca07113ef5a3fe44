"""What a house rule leaves free costs nothing, and what it fixes is judged. Each test plays one game."""

import pytest
from model_programs import CLASSIC, edit, play_one

from grader._blackjack.deals.rehearsal import Rehearsal
from grader._blackjack.game.layout import Layout
from grader._blackjack.game.notation import Notation
from grader._blackjack.game.plans import from_code
from grader._blackjack.game.rules import Rules
from grader._blackjack.game.spec import Spec, Strings
from grader._blackjack.referee.judging import judge

SUM = "    return sum(card[0] for card in hand)"
SOFT = "    low = sum(c[0] for c in hand)\n    return low + 10 * (low < 12 and 1 in [c[0] for c in hand])"
BUST = """if points(mine) > 21:
    print("You lost!")  # bust
else:"""
DEALER_BUSTS = "    if points(theirs) > 21:"

# It asks on 21, and looks for naturals only when it comes to compare the hands.
PLAYS_OUT = edit(
    CLASSIC,
    *(SUM, SOFT),
    *("while points(mine) < 21", "while points(mine) <= 21"),
    DEALER_BUSTS,
    """    if len(theirs) == 2 and points(theirs) == 21:
        print("You lost!")
    elif len(mine) == 2 and points(mine) == 21:
        print("You won!")
    elif points(theirs) > 21:""",
)
# Its dealer always plays, and it looks for equal counts before anything else.
EQUAL_FIRST = edit(
    CLASSIC,
    *(BUST, "if True:"),
    DEALER_BUSTS,
    """    if points(mine) == points(theirs):
        print("It's a tie!")
    elif points(mine) > 21:
        print("You lost!")
    elif points(theirs) > 21:""",
)
NATURALS = {"aces": "1/11", "naturals": True, "dealer_naturals": True, "both_naturals": "dealer"}


def mistakes(source, code, **rules):
    spec = Spec(Rules(**rules))
    return [sighting.fault.kind for sighting in play_one(source, code, spec).verdict.sightings]


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        ("1-10/7-6-8", "natural-missed"),
        ("10-9/1-10", "dealer-natural-missed"),
        ("7-6-8/1-10", "dealer-natural-missed"),
        ("10-6-10/1-10", "dealer-natural-missed"),
        ("1-10/1-10", "dealer-natural-missed"),
    ],
)
def test_playing_on_after_a_natural_is_a_mistake_only_where_it_must_end_the_round(code, mistake):
    assert mistakes(PLAYS_OUT, code, **NATURALS, deciding_21="free") == []
    assert mistakes(PLAYS_OUT, code, **NATURALS) == [mistake]


def test_equal_busts_are_a_tie_only_where_that_is_left_free():
    assert mistakes(EQUAL_FIRST, "10-6-6/8-4-10", dealer_after_bust="free", equal_busts="free") == []
    assert mistakes(EQUAL_FIRST, "10-6-6/8-4-10", dealer_after_bust="free") == ["wrong-result"]


def test_unequal_busts_are_still_a_loss():
    always_ties = edit(EQUAL_FIRST, "    if points(mine) == points(theirs):", "    if points(theirs) > 21:")
    rules = {"dealer_after_bust": "free", "equal_busts": "free"}

    assert mistakes(EQUAL_FIRST, "10-6-7/8-4-10", **rules) == []
    assert mistakes(always_ties, "10-6-7/8-4-10", **rules) == ["wrong-result"]


ASKED = {"aces": "1/11", "ace_choice": "asked"}
CHOOSES = edit(
    CLASSIC,
    SUM,
    """    if hand is mine:
        return sum(chosen.get(card[1], 1) if card[0] == 1 else card[0] for card in hand)
"""
    + SOFT
    + """
chosen = {}
def ask():
    for value, suit in mine:
        if value == 1 and suit not in chosen:
            chosen[suit] = int(input("Ace: 1 or 11? "))""",
    *("show()  # dealt", "ask(); show()  # dealt"),
    *("show()  # hit", "ask(); show()  # hit"),
)
WAYS_TO_ASK = {
    "before showing": CHOOSES,
    "after showing": CHOOSES.replace("ask(); show()", "show(); ask()"),
    "every time": edit(CHOOSES, " and suit not in chosen", ""),
    "on standing": edit(CHOOSES.replace("ask(); ", ""), "        break", "        ask(); break"),
}


@pytest.mark.parametrize("way", WAYS_TO_ASK)
@pytest.mark.parametrize("code", ["1-8/10-8", "3-5-1/10-8", "1-1-7/10-8", "10-6-1/10-8", "1-5-10/1-6"])
def test_an_aces_value_may_be_asked_for_at_any_moment(way, code):
    assert mistakes(WAYS_TO_ASK[way], code, **ASKED) == []


@pytest.mark.parametrize(("change", "code"), [("1", "1-8/10-8"), ("11", "1-1-7/10-8")])
def test_an_answer_about_an_ace_that_is_ignored_is_a_mistake(change, code):
    ignores = edit(CHOOSES, "chosen.get(card[1], 1)", change)
    assert "ace-choice-ignored" in mistakes(ignores, code, **ASKED)


def test_asking_about_an_ace_is_a_mistake_where_it_counts_by_itself():
    assert "extra-question" in mistakes(WAYS_TO_ASK["after showing"], "1-8/10-8", aces="1/11")


@pytest.mark.parametrize("code", ["8-8-9/7-10/10-8", "8-8-7-10/4-9/10-8"])
def test_a_face_up_dealer_who_need_not_draw_has_played_when_a_hit_ends_a_split(code):
    spec = Spec(Rules(decks="infinite", split=True))
    game = Rehearsal(spec, from_code(code, spec.rules)).transcript
    assert judge(game).verdict.sightings == ()


def test_a_count_in_brackets_is_told_from_a_card_in_brackets():
    lines = ("You hold {player_hand} ({player_count})", "House has {dealer_hand} ({dealer_count})")
    spec = Spec(cards=Notation(card="({rank}, '{suit}')"), status=Layout(lines))
    game = Rehearsal(spec, from_code("6-5-9/10-8", spec.rules)).transcript
    assert judge(game).verdict.sightings == ()


def test_the_deck_after_a_hit_to_21_is_not_held_against_the_dealers_cards():
    hands = ("You: {player_hand}", "House: {dealer_hand}")
    spec = Spec(Rules(hit_to_21="ends_turn"), status=Layout((*hands, "{deck} left"), final=hands))
    game = Rehearsal(spec, from_code("6-5-10/9-6-4", spec.rules)).transcript
    assert judge(game).verdict.sightings == ()


def test_a_result_that_quotes_a_count_is_not_taken_for_the_deck():
    hands = ("You: {player_hand}", "House: {dealer_hand}")
    layout = Layout((*hands, "{deck} left"), final=hands)
    spec = Spec(strings=Strings(bust="Too many, at {player_count}."), status=layout)
    game = Rehearsal(spec, from_code("10-6-6/9-5", spec.rules)).transcript
    assert judge(game).verdict.sightings == ()
