"""`grader play` in the terminal."""

import pytest

pytestmark = pytest.mark.slow


def play(grader, *args, typed=""):
    return grader("play", *args, input="".join(f"{word}\n" for word in typed.split()))


def test_chosen_rounds_come_in_order_and_the_chips_carry_over(grader):
    deals = ["--deal", "6-5-9/10-8", "--deal", "8-8-K/5/10-7", "--deal", "A-Q/9-5"]

    done = play(grader, "--assignment", "casino", *deals, typed="double yes split stand stand yes no")

    assert done.returncode == 0
    assert [line for line in done.stdout.splitlines() if line.endswith("!") or "chips" in line] == [
        "You won!",
        "Your chips: 120",
        "First hand: You won!",
        "Second hand: You lost!",
        "Your chips: 120",
        "Blackjack, you won!",
        "Your chips: 130",
    ]


def test_the_hole_card_is_shown_only_after_the_players_turn(grader):
    done = play(grader, "--assignment", "casino", "--deal", "10h-9h/Ks-7d", typed="pizza stand no")

    before, after = done.stdout.split("Final result:")
    assert "Dealer's hand: [['?', '?'], ['7', 'diamonds']]\nDealer's count: 7\n" in before
    assert "spades" not in before
    assert "Dealer's hand: [['K', 'spades'], ['7', 'diamonds']]" in after


def test_classic_is_the_default(grader):
    done = play(grader, "--deal", "10-8/9-9", typed="stand")

    assert done.stdout.splitlines()[-1] == "It's a tie!"


def test_a_seed_repeats_the_game_and_the_end_of_input_ends_it(grader):
    first, second = (play(grader, "--seed", 5) for _ in range(2))

    assert (first.returncode, first.stderr) == (0, "")
    assert "Your hand:" in first.stdout
    assert first.stdout == second.stdout


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--deal pizza", "--deal pizza: expected two or more cards"),
        ("--deal seed-3", "--deal seed-3: expected two or more cards"),
        ("--deal 14-2/3-4", "the deck has no 14 left"),
        ("--deal 5h-5h/3-4", "the deck has no 5 of hearts left"),
        ("--deal 2-2-2/2-2", "the deck has no 2 left"),
        (f"--deal {'10-' * 25}2/3-4", "no round uses more than 26 cards"),
        ("--deal 8-8-2/3/10-7", "this assignment has no split"),
        ("--deal 2-3/4-5 --deal 2-3/4-5", "classic plays one round"),
        ("--port 8000", "Add --table"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_with_the_cause(grader, args, cause):
    done = play(grader, *args.split())

    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
