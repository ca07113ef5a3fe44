"""The tricky programs, graded by the real command. The programs are model-written and model-labelled."""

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

FOLDER = PROGRAMS / "tricky" / "programs"
_, LABELS = split("tricky")


@pytest.fixture(scope="module")
def right(tmp_path_factory):
    return graded_among(FOLDER, correct(LABELS), "classic", tmp_path_factory.mktemp("right"))


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return graded_among(FOLDER, faulty(LABELS), "classic", tmp_path_factory.mktemp("faulty"))


@pytest.mark.parametrize("name", correct(LABELS))
def test_a_correct_program_gets_full_marks(right, name):
    check_full_marks(right[name])


@pytest.mark.thorough
@pytest.mark.parametrize("name", faulty(LABELS))
def test_each_mistake_is_one_finding_under_its_own_rule(results, name):
    check_one_finding_for_each_mistake(results[name], LABELS[name])
