"""A review file is used for the assignment that it was written for, and for no other."""

import shutil

import pytest
from conftest import run_grader
from desk import desks, results  # noqa: F401
from downloads import write_files

pytestmark = pytest.mark.slow

TYPED = "students:\n  Ann Lee:\n    override: {points: 0, reason: Copied in week 1}\n"
FROM_0_2_0 = f'format: 1\nassignment: "assignment"\n{TYPED}    version: "v27d1a7b9"\n'


def write_week(folder, word, title=""):
    """An assignment to echo a word, and two right programs. With no title, its name is `assignment`."""
    heading = f"title: {title}" if title else ""
    files = {
        "assignment/assignment.yaml": f"kind: dialogue\nfile_name: e_<name>.py\n{heading}\n",
        "assignment/scenarios.yaml": f"name: echo\nsteps:\n  - type: {word}\n    line: {word}\n",
        "subs/e_ann_lee.py": f"# Ann Lee\n{word} = input()\nprint({word})\n",
        "subs/e_bo_kim.py": f"# Bo Kim\n{word} = input()\nprint({word})\n",
    }
    write_files(folder, files)


def grade(cwd, week, *options):
    return run_grader("grade", f"{week}/subs", "--assignment", f"{week}/assignment", *options, cwd=cwd)


def anns_mark(cwd, week, *options):
    run = grade(cwd, week, *options)
    assert run.returncode == 0, run.stderr
    return results(cwd)["Ann Lee"]["score"]


def is_refused(run):
    return run.returncode == 2 and "so it was not used" in run.stderr and "Give this" in run.stderr


@pytest.fixture
def course(tmp_path):
    """Week 1 has been graded, with a review that was typed and names no assignment."""
    folder = tmp_path / "course"
    write_week(folder / "one", "a")
    write_week(folder / "two", "b")
    write_files(folder, {"reports.review.yaml": TYPED})
    assert anns_mark(folder, "one") == 0
    return folder


@pytest.mark.parametrize("deleted", [None, "reports", ".reports.review.yaml.json", "one"])
def test_another_assignment_of_the_same_name_is_refused(course, deleted):
    if deleted:
        (shutil.rmtree if (course / deleted).is_dir() else type(course).unlink)(course / deleted)

    assert is_refused(grade(course, "two"))
    assert is_refused(grade(course, "two"))  # a refusal does not wear off


def test_the_refusals_advice_works(course):
    said = grade(course, "two").stderr
    assert "add --out reports-2" in said and "--adopt-review" in said
    assert "Using the review" not in grade(course, "two", "--out", "reports-2").stderr
    assert anns_mark(course, "two", "--adopt-review") == anns_mark(course, "two") == 0
    assert (course / "reports.review.yaml").read_text() == TYPED


def test_naming_the_new_assignment_in_the_file_is_taken_as_meant(course):
    write_week(course / "two", "b", title="Week 2")
    assert is_refused(grade(course, "two"))

    write_files(course, {"reports.review.yaml": f"assignment: week-2\n{TYPED}"})

    assert anns_mark(course, "two") == 0


def test_a_file_that_the_last_release_wrote_is_refused_for_a_namesake(course):
    write_files(course, {"reports.review.yaml": FROM_0_2_0})
    assert anns_mark(course, "one") == 0

    assert is_refused(grade(course, "two"))


def test_next_weeks_work_in_the_same_folders_is_refused(course):
    write_week(course / "one", "b")

    assert is_refused(grade(course, "one"))


def test_two_courses_with_the_same_assignment_are_told_apart(course):
    shutil.copytree(course / "one/assignment", course / "two/assignment", dirs_exist_ok=True)

    assert is_refused(grade(course, "two"))
    assert is_refused(grade(course / "two", ".", "--review", "../reports.review.yaml"))


def test_a_copy_of_a_file_that_the_page_wrote_is_refused_in_another_course(course, desks):  # noqa: F811
    assert desks(course).comment("one/subs/e_bo_kim.py", "About week 1") == 200
    shutil.copy(course / "reports.review.yaml", course / "two")

    assert is_refused(grade(course / "two", "."))


def test_the_page_does_not_open_another_assignments_review(course):
    assert grade(course, "two", "--out", "other").returncode == 0

    options = ("--no-open", "--out", "other", "--review", "reports.review.yaml")

    run = run_grader("review", *options, cwd=course, timeout=30)

    assert is_refused(run)


@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
def test_a_course_can_be_moved_and_edited(course, move):
    move(course, moved := course.with_name("moved"))
    shutil.rmtree(moved / "reports")
    write_files(moved, {"one/assignment/scenarios.yaml": "name: new\nsteps:\n  - type: z\n    line: z\n"})

    assert anns_mark(moved, "one") == 0


def test_an_assignments_folder_can_be_renamed(course):
    (course / "one").rename(course / "first")

    assert anns_mark(course, "first") == 0


def test_an_assignment_can_get_a_new_title(course):
    write_files(course, {"reports.review.yaml": FROM_0_2_0})
    write_week(course / "one", "a", title="A better title")

    assert anns_mark(course, "one") == anns_mark(course, "one") == 0


def test_the_whole_class_can_hand_in_again(course):
    shutil.copytree(course / "two/subs", course / "one/subs", dirs_exist_ok=True)

    assert anns_mark(course, "one") == 0
