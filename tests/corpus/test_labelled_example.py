"""The example class, graded by the real command. The programs are model-written and model-labelled."""

import pytest
from conftest import PROGRAMS, ROOT, graded, labels
from labelled import check_full_marks, check_one_finding_for_each_mistake, correct, faulty

pytestmark = pytest.mark.slow

FOLDER = ROOT / "submissions"
LABELS = labels(PROGRAMS / "example_labels.yaml")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return graded(FOLDER, "--assignment", "classic", cwd=tmp_path_factory.mktemp("example"))


@pytest.mark.parametrize("name", correct(LABELS))
def test_a_correct_program_gets_full_marks(results, name):
    check_full_marks(results[name])


@pytest.mark.parametrize("name", faulty(LABELS))
def test_each_mistake_is_one_finding_under_its_own_rule(results, name):
    check_one_finding_for_each_mistake(results[name], LABELS[name])
