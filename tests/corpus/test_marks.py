"""Marks and findings of whole programs, which run in the test's process."""

from functools import cache

import pytest
from model_programs import CLASSIC, edit, examine

from grader._exercises import load_assignment

NEVER_DRAWS = ("< 17", "< 0")
PROGRAMS = {
    "right": (),
    "never draws": NEVER_DRAWS,
    "draws on 17": ("< 17", "<= 17"),
    "short ruler": ('def show():\n    print("-" * 36)', 'def show():\n    print("-" * 35)'),
    "two bugs": ("mine.append(deck.pop())", "mine.append(deck[-1])", "< 17", "< 20"),
    "own words": (
        '"You won!"',
        '"Well played"',
        '"You lost!")  # lower',
        '"Bad luck")',
        '"It\'s a tie!"',
        '"Bad luck"',
    ),
}


@cache
def result(name):
    return examine(edit(CLASSIC, *PROGRAMS[name]))[1]


def rules_broken(graded):
    return [finding.rule for finding in graded.findings]


def test_a_right_program_passes_every_rule_on_the_whole_sweep():
    right = result("right")
    assert (right.score, right.partial, right.coverage.reached) == (100, "", right.coverage.total)
    assert {rule.status for rule in right.rules} == {"passed"}


def test_the_mark_follows_how_much_of_the_game_works():
    assert [result(name).score for name in ("never draws", "draws on 17", "short ruler")] == [76, 90, 98]


def test_the_lines_add_up_to_the_mark():
    graded = result("never draws")
    [deduction] = graded.deductions
    assert sum(rule.score for rule in graded.rules) - deduction.points == graded.score
    assert deduction.reason.startswith("About 50 in 100 ordinary games go wrong.")


def test_a_situation_that_a_bug_puts_out_of_reach_is_not_passed():
    [outcome] = [rule for rule in result("never draws").rules if rule.rule == "outcome"]
    assert (outcome.status, outcome.score, outcome.unseen) == ("not reached", 8, ("the dealer going bust",))


@pytest.mark.parametrize("line", ['print("Your hand:", mine)', """print("Dealer's hand:", theirs)"""])
def test_a_block_without_one_hand_is_still_a_block(line):
    graded = examine(edit(CLASSIC, line, "pass"))[1]
    assert [finding.kind for finding in graded.findings] == ["format-missing"]


def test_a_card_of_two_numbers_is_one_card():
    [finding] = examine(edit(CLASSIC, "[min(n, 10), suit]", "[min(n, 10), n]"))[1].findings
    assert (finding.kind, finding.wanted.count("(its suit)")) == ("format", 2)


def test_one_bug_does_not_hide_the_next():
    assert rules_broken(result("two bugs")) == ["deal", "dealer-turn"]


def test_a_result_in_the_programs_own_words_means_what_it_goes_with():
    wrong, misspelt = result("own words").findings
    assert (wrong.message, misspelt.kind) == ("Ties are announced as losses.", "misspelt")


@pytest.mark.parametrize(
    ("upto", "works", "next_step"),
    [
        ("mine = [", ("the deck",), "the deal"),
        ("while points(mine)", ("the deck", "the deal"), "the player's turn"),
        ("else:\n    while", ("the deck", "the deal", "the player's turn"), "the dealer's turn"),
    ],
)
def test_an_unfinished_program_is_told_what_works_and_what_comes_next(upto, works, next_step):
    _, graded = examine(CLASSIC[: CLASSIC.index(upto)])

    assert [finding.message for finding in graded.findings] == [
        f"Your program does not have {next_step} yet."
    ]
    assert (graded.progress.works, graded.progress.step) == (works, len(works) + 1)


def test_a_deck_that_is_never_dealt_is_judged_and_printing_it_is_noted():
    _, graded = examine(
        edit(CLASSIC[: CLASSIC.index("mine = [")], "range(1, 14)", "range(1, 11)") + "print(deck)"
    )

    assert rules_broken(graded) == ["deck", "status"]
    assert "prints its whole deck" in graded.notes[0]


@pytest.mark.parametrize(
    ("settings", "score"),
    [
        ("partial_credit: 0.5", 76),
        ("rubric: {no-todo: 2}", 76),
        ("spoiled_games: 0", 90),
    ],
)
def test_a_setting_changes_only_what_it_names(tmp_path, settings, score):
    (tmp_path / "assignment.yaml").write_text(settings)
    assert examine(edit(CLASSIC, *NEVER_DRAWS), load_assignment(str(tmp_path)))[1].score == score
