"""A game is judged by its play, whatever its words."""

import pytest
from dialect_programs import ASSIGNMENT, BUGS, in_a_dialect
from model_programs import CLASSIC, edit, examine
from test_own_displays import BANK, DEALT, GAME, HIT

from grader._blackjack.transcript.plain_words import who_won
from grader._exercises import load_assignment

SEEDS = [0, 1, 2, 3, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(4, 48))]


@pytest.fixture(scope="module")
def free(tmp_path_factory):
    folder = tmp_path_factory.mktemp("free")
    (folder / "assignment.yaml").write_text(ASSIGNMENT, encoding="utf-8")
    return load_assignment(str(folder))


@pytest.fixture(scope="module")
def soft(tmp_path_factory):
    """The rules of `GAME`."""
    folder = tmp_path_factory.mktemp("soft")
    rules = "aces: 1/11, hole_card: true, naturals: true, dealer_naturals: true, bad_input: false"
    settings = f"extends: classic\nwording: free\ncards: {{card: '{{rank}}'}}\nrules: {{{rules}}}\n"
    settings += "rubric: {name-comment: 0}\n"
    (folder / "assignment.yaml").write_text(settings, encoding="utf-8")
    return load_assignment(str(folder))


def rules_of(result, status):
    return {rule.rule for rule in result.rules if rule.status == status}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_right_game_passes_every_rule_of_play(seed, free):
    _, result = examine(in_a_dialect(seed), free)

    assert (result.score, result.findings) == (result.max_score, ())
    assert rules_of(result, "passed") >= {"player-turn", "player-bust", "dealer-turn", "outcome"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_one_bug_fails_its_rule_and_no_other(seed, free):
    rule = [*BUGS][(seed + seed // 4) % len(BUGS)]
    _, result = examine(edit(in_a_dialect(seed), *BUGS[rule]), free)

    assert rules_of(result, "failed") == {rule}


OWN_DISPLAY = "def show():", "def show():\n    return print(f'Meine: {mine}\\nBank: {theirs}')"


@pytest.mark.slow
def test_in_classic_an_own_display_is_charged_once_and_the_rest_is_judged():
    source = edit(CLASSIC, *OWN_DISPLAY, "You won!", "Gewonnen", "points(theirs) < 17", "points(theirs) < 18")
    _, result = examine(source)

    assert rules_of(result, "failed") == {"status", "final-line", "dealer-turn"}
    glossary = {(gloss.meaning, gloss.words.partition(":")[0]) for gloss in result.glossary}
    assert glossary >= {("The player's cards", "Meine"), ("The player wins", "Gewonnen")}


def test_a_game_that_congratulates_every_loser_has_the_wrong_results():
    changes = ("Dealer busts, you won!", "Better luck next time", "You won!", "Better luck next time")
    source = edit(CLASSIC, *changes).replace("You lost!", "Congratulations, champ!")

    assert "outcome" in rules_of(examine(source)[1], "failed")


def test_a_game_that_cannot_be_read_is_left_to_a_person(free):
    in_code = "def show():\n    return print(' '.join(chr(0x4E00 + 7 * card[0]) for card in mine + theirs))"
    _, result = examine(edit(CLASSIC, "def show():", in_code), free)

    assert result.score is None
    assert "the player's first cards" in result.error
    assert any(line.typed == "hit" for line in result.unread_game)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Opponent went over. You win 😁", "win"),
        ("Sorry, the dealer has won this round", "loss"),
        ("Computer loses!", "win"),
        ("It's a push.", "tie"),
        ("You won 0 of 3 games", None),
        ("You win nothing", None),
        ("If you win, you double your bet", None),
        ("You didn't win", None),
        ("Draw", None),
        ("You win. You lose.", None),
    ],
)
def test_only_plain_words_are_taken_at_their_word(line, said):
    assert who_won(line) == said


@pytest.mark.slow
def test_a_mistake_with_two_aces_hides_none_in_games_without_them(soft):
    two_aces = (
        "    total = sum(hand)\n",
        "    total = sum(hand)\n    if hand == [11, 11]:\n        return 22\n",
    )
    dealer = "    while not at_once and worth(mine) <= 21"
    wins_on_21 = (
        dealer,
        f'    if worth(mine) == 21 and not at_once:\n        return print("You win")\n{dealer}',
    )
    _, result = examine(edit(GAME, *two_aces, *wins_on_21), soft)

    assert rules_of(result, "failed") == {"aces", "dealer-turn"}


@pytest.mark.slow
def test_a_wrong_count_above_the_dealers_cards_is_charged_once(soft):
    above = 'print("The bank is worth", worth(bank)); print("It has", bank)'
    nine_as_two = "    total = sum(hand)\n", "    total = sum(hand) - 7 * (len(hand) > 1 and hand[1] == 9)\n"
    _, result = examine(edit(GAME, BANK, above, *nine_as_two), soft)

    assert rules_of(result, "failed") == {"count"}


@pytest.mark.slow
def test_a_finding_quotes_the_students_own_keys_and_totals_are_no_fixed_game(soft):
    only_totals = DEALT, 'print("You have", worth(mine))', HIT, 'print("You have", worth(mine))'
    never_stands = (
        'input("More? y/n ") == "y":',
        'True:\n        if input("(h)it or (s)tand? ") != "h":\n            continue',
    )
    _, result = examine(edit(GAME, *only_totals, *never_stands), soft)

    assert [finding.seen for finding in result.findings] == [
        "After `s`, your program asked for another move."
    ]


@pytest.mark.slow
def test_a_count_that_busts_the_player_explains_a_dealer_who_does_not_play(soft):
    two_aces = (
        "    total = sum(hand)\n",
        "    total = sum(hand)\n    if hand == [11, 11]:\n        return 22\n",
    )
    _, result = examine(
        edit(GAME, *two_aces, "worth(mine) < 21 and", "worth(mine) != 21 and", BANK, f"{BANK}; {HIT}"), soft
    )

    assert "dealer-turn" not in rules_of(result, "failed")


@pytest.mark.slow
def test_a_bust_by_a_count_that_is_never_shown_is_no_second_mistake(soft):
    two_aces = (
        "    total = sum(hand)\n",
        "    total = sum(hand)\n    if hand == [11, 11]:\n        return 22\n",
    )
    no_count = DEALT, 'print("Yours:", mine)', HIT, 'print("Yours:", mine)'
    asks = "worth(mine) < 21 and", "(worth(mine) < 21 or mine == [11, 11]) and"
    _, result = examine(edit(GAME, *two_aces, *no_count, *asks, BANK, f"worth(mine) > 21 or {BANK}"), soft)

    assert [finding.kind for finding in result.findings] == ["ace-count"]
