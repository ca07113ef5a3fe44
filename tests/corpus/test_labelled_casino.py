"""The casino programs, graded by the real command. The programs are model-written and model-labelled."""

import pytest
from conftest import PROGRAMS
from labelled import (
    check_full_marks,
    check_one_finding_for_each_mistake,
    correct,
    faulty,
    graded_among,
    split,
)

pytestmark = pytest.mark.slow

FOLDER = PROGRAMS / "casino" / "programs"
_, LABELS = split("casino")


@pytest.fixture(scope="module")
def right(tmp_path_factory):
    return graded_among(FOLDER, correct(LABELS), "casino", tmp_path_factory.mktemp("right"))


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return graded_among(FOLDER, faulty(LABELS), "casino", tmp_path_factory.mktemp("faulty"))


@pytest.mark.parametrize("name", correct(LABELS))
def test_a_correct_program_gets_full_marks(right, name):
    check_full_marks(right[name])


@pytest.mark.parametrize("name", faulty(LABELS))
def test_each_mistake_is_one_finding_under_its_own_rule(results, name):
    check_one_finding_for_each_mistake(results[name], LABELS[name])


def test_a_mistake_late_in_a_long_game_is_shown_from_the_round_before(results):
    [finding] = results["blackjack_bronwen_okonkwa.py"]["findings"]
    deals = [step["caption"] for step in finding["game"]["steps"] if "deal" in step["caption"]]
    assert len(deals) == 2
    assert deals[0].startswith("Round ")
    assert finding["game"]["lines"][finding["game"]["mark"]]["text"] == "You are out of chips!"
