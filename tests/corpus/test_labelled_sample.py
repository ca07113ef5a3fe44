"""Twenty of the labelled programs, for the everyday tests. The slow tests grade them all."""

import pytest
from conftest import PROGRAMS, graded, labels
from labelled import check_full_marks, check_one_finding_for_each_mistake, correct, faulty

# For each set: its assignment, and how many right and faulty programs to take.
SETS = {"corpus": ("classic", 4, 8), "tricky": ("classic", 3, 3), "casino": ("casino", 1, 1)}
LABELS = {folder: labels(PROGRAMS / folder / "labels.yaml") for folder in SETS}


def spread(names, count):
    return names[:: len(names) // count][:count]


def sample(folder):
    _, right, wrong = SETS[folder]
    return spread(correct(LABELS[folder]), right) + spread(faulty(LABELS[folder]), wrong)


@pytest.mark.parametrize("folder", SETS)
def test_right_programs_get_full_marks_and_each_mistake_is_named(folder, tmp_path):
    paths = [PROGRAMS / folder / "programs" / name for name in sample(folder)]

    results = graded(*paths, "--assignment", SETS[folder][0], cwd=tmp_path)

    assert sorted(results) == sorted(sample(folder))
    for name, result in results.items():
        if LABELS[folder][name]["faults"]:
            check_one_finding_for_each_mistake(result, LABELS[folder][name])
        else:
            check_full_marks(result)
