"""Whose each hand-in is, by the class list and the teacher's answers. The students are invented."""

from pathlib import Path

import pytest
from classic import NAMING
from downloads import GAME, write_csv, write_files

from grader._intake import collect
from grader._output.gradebook import load
from grader._review.entries import Directory, Who
from grader._review.file import parse
from grader._review.who_is_who import Answers, joined_by_row, settle

CLASS = [["Ann Ash", "a1001", "9A"], ["Bo Beech", "b1002", "9A"], ["Sam Lee", "s1003", "9A"]]
NAMESAKE = ["Sam Lee", "s1004", "9B"]


@pytest.fixture
def take_in(tmp_path, monkeypatch):
    """`files` has the first line of each. Gives what `settle` and `joined_by_row` take first."""
    monkeypatch.chdir(tmp_path)

    def run(files, rows=(*CLASS, NAMESAKE)):
        write_files(Path("in"), {name: f"{line}\n{GAME}\n# {name}" for name, line in files.items()})
        book = load(write_csv(Path("class.csv"), [["Name", "ID", "Section"], *rows]), NAMING)
        return *collect([Path("in")], NAMING), book

    return run


def owners(found, **answers):
    settled = settle(*found, Answers(**answers), "in")
    return sorted((each.row, each.attempts) for each in settled.submissions), settled.questions


@pytest.mark.parametrize(
    ("file", "first_line", "row"),
    [
        ("blackjack_ann_ash_redo.py", "", "Ann Ash (a1001)"),
        ("b1002/blackjack.py", "", "Bo Beech (b1002)"),
        ("9B/blackjack_sam_lee.py", "", "Sam Lee (s1004)"),
        ("blackjack_sam_lee.py", "# Sam Lee, s1003", "Sam Lee (s1003)"),
        ("blackjack_sam_lee.py", "# Sam Lee", ""),
        ("blackjack_ann.py", "", ""),
        ("blackjack_ann_ash_cole.py", "# Ann Ash Cole", ""),
        ("blackjack_cy.py", "# Ann Ash", ""),
    ],
)
def test_work_is_asked_about_unless_the_list_settles_it(take_in, file, first_line, row):
    found, questions = owners(take_in({file: first_line}))

    assert (found, len(questions)) == ([(row, 1)], 0 if row else 1)


def test_namesakes_files_do_not_hide_each_other_and_are_answered_one_by_one(take_in):
    found = take_in({"blackjack_sam_lee.py": "# Sam Lee", "blackjack_sam_lee(1).py": "# Sam Lee"})

    waiting, questions = owners(found)
    answers = {each.file_label: key for each, key in zip(questions, questions[0].candidates, strict=True)}

    assert waiting == [("", 1), ("", 1)] and [each.name_label for each in questions] == ["", ""]
    assert owners(found, files=answers)[0] == [("Sam Lee (s1003)", 1), ("Sam Lee (s1004)", 1)]


def test_a_remembered_name_lapses_when_it_could_be_a_new_students(take_in):
    files, names = {"blackjack_sam.py": "", "blackjack_sam_lee.py": ""}, {"Sam": "Sam Lee (s1003)"}

    assert owners(take_in(files, CLASS), names=names)[0] == [("Sam Lee (s1003)", 2)]
    joined = take_in(files, [*CLASS, ["Sam Park", "s1005", "9A"]])
    assert owners(joined, names=names)[0] == [("", 1), ("Sam Lee (s1003)", 1)]


def test_an_answer_is_never_passed_on_to_a_namesake(take_in):
    found = take_in({"blackjack_sammy.py": ""}, CLASS)

    assert owners(found, names={"Sammy": "Sam Lee (s1004)"})[0] == [("", 1)]


def test_a_files_mere_title_is_not_offered_as_a_students_name(take_in):
    _, questions = owners(take_in({"untitled.py": "", "blackjack_annie.py": ""}))

    assert {each.signed: each.is_name_enough for each in questions} == {"Untitled": False, "Annie": True}


def test_outside_a_course_the_list_joins_only_files_that_lie_side_by_side(take_in):
    files = ["9A/blackjack_ann_ash.py", "9A/blackjack_ann_ash_redo.py", "9A/blackjack_bo_beech.py"]

    submissions, _ = joined_by_row(*take_in(dict.fromkeys([*files, "9C/blackjack_ann_ash.py"], "")))

    assert [each.attempts for each in submissions] == [2, 1, 1]


def test_an_entry_under_a_files_path_follows_that_program_when_it_moves():
    namesakes = [Who("Sam Lee", None, (f"new/game({number}).py",), (f"v{number}",)) for number in (1, 2)]
    review = parse(Path("review.yaml"), "students: {old/game.py: {version: v2, waive_late: true}}")

    assert Directory(namesakes, None).keys(review) == {1: "old/game.py"}
