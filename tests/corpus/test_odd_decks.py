"""Decks that are no single list: the grader chooses their cards all the same."""

import pytest
from conftest import run_grader
from model_programs import edit
from odd_decks import WAYS, with_deck

from grader._batch.job import grade, new_job
from grader._model.submission import Submission

pytestmark = pytest.mark.slow

NAME = "blackjack_ada_lovelace.py"
OUT_OF_REACH = """
deck = dict(enumerate(cards))
def draw():
    return deck.pop(list(deck)[random.getrandbits(32) % len(deck)])
"""


def result_of(source, assignment="classic"):
    return grade(Submission(NAME, NAME, "Ada Lovelace", source), new_job(assignment))


def check_whole_sweep(result):
    assert (result.score, result.findings, result.partial) == (100, (), "")
    assert result.coverage.method == "stacked"
    assert result.coverage.reached >= 0.95 * result.coverage.total


@pytest.mark.parametrize(
    ("way", "assignment"), [*((way, "classic") for way in WAYS), ("a list for each suit", "casino")]
)
@pytest.mark.thorough
def test_a_right_program_reaches_the_sweep(way, assignment):
    check_whole_sweep(result_of(with_deck(WAYS[way], assignment), assignment))


def test_a_list_that_only_feeds_the_deck_is_passed_over():
    check_whole_sweep(result_of(with_deck(WAYS["counts, by weight"], "classic", from_a_list=True)))


@pytest.mark.thorough
def test_a_rare_bug_is_found_and_replays(tmp_path):
    rare = 'print("You lost!" if len(mine) > 5 else "You won!")'
    source = edit(with_deck(WAYS["set"], "classic"), 'print("You won!")', rare)
    (tmp_path / NAME).write_text(source)

    [finding] = result_of(source).findings
    typed = "".join(f"{move}\n" for move in finding.game.moves)
    replay = run_grader("replay", NAME, finding.game.code, cwd=tmp_path, input=typed)

    assert finding.rule == "outcome"
    assert replay.stdout.count("Your hand:") > 5
    assert "You lost!" in replay.stdout


@pytest.mark.thorough
def test_steering_does_not_hide_a_card_that_stays_in_the_deck():
    source = edit(with_deck(WAYS["counts, by weight"], "classic"), "list(counts.values()))", "[1] * 40)")

    assert result_of(source).findings


def test_picks_that_cannot_be_steered_get_a_seed_search():
    result = result_of(with_deck(OUT_OF_REACH, "classic"))

    assert (result.score, result.coverage.method) == (100, "seed search")
    assert result.partial
    assert 0 < result.coverage.reached < result.coverage.total
    assert {scenario.status for scenario in result.scenarios} == {"passed", "similar"}
