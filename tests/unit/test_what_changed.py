"""What the check in a browser says from one check of a program to the next."""

import pytest
from classic import NAMING
from downloads import write_files
from several_files import hand_in

from grader._browser.changes import summary_of, what_changed
from grader._intake import read_file
from grader._model.results import Result

MAIN = "blackjack_maren_tolliver.py"


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        ({}, "Your program has not changed. Did you save it?"),
        ({"art.py": "logo = 'Hello'"}, "Your mark is still 90."),
        ({"suits.txt": "cups"}, "Your mark is still 90."),
    ],
)
def test_a_change_to_any_file_is_a_change(tmp_path, saved, said):
    def checked(files):
        submission = read_file(write_files(tmp_path, files) / MAIN, NAMING)
        return summary_of(submission, Result(MAIN, "Maren", 90, 100, source=submission.source), NAMING)

    assert what_changed(checked(hand_in(MAIN)), checked(saved)) == [said]
