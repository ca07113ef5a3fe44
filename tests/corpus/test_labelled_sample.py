"""Twenty of the labelled programs, for the everyday tests. The slow tests grade the rest."""

import pytest
from conftest import PROGRAMS, graded
from labelled import EVERYDAY, check_full_marks, check_one_finding_for_each_mistake, split


@pytest.mark.parametrize("folder", EVERYDAY)
def test_right_programs_get_full_marks_and_each_mistake_is_named(folder, tmp_path):
    sample, _ = split(folder)
    paths = [PROGRAMS / folder / "programs" / name for name in sample]

    results = graded(*paths, "--assignment", EVERYDAY[folder][0], cwd=tmp_path)

    assert sorted(results) == sorted(sample)
    for name, result in results.items():
        if sample[name]["faults"]:
            check_one_finding_for_each_mistake(result, sample[name])
        else:
            check_full_marks(result)
