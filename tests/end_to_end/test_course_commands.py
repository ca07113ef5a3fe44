"""The commands in a course, also in the hands of a hurried teacher. The students are invented."""

import os
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT, run_grader
from desk import desks  # noqa: F401
from downloads import read_csv, write_csv, write_files
from fares import worksheet
from school import (
    CLASS,
    COURSE,
    change,
    drive_zip,
    file_of,
    grade_course,
    program,
    start_course,
    term_rows,
    work,
)

pytestmark = pytest.mark.slow

BONUS = "students:\n  Ada Reyes:\n    adjust: [{points: %d, reason: Extra}]\n"
CHECKS = "from grader.checks import check\nopen(%r, 'w')\n\n\n@check()\ndef runs(program):\n    pass\n"


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    folder = start_course(tmp_path_factory.mktemp("school"), students=CLASS[:3])
    write_files(folder / "hand-ins/one", work("double", CLASS[:2]))
    write_files(folder / "hand-ins/two", work("triple", CLASS[:2]))
    write_files(folder / "reviews", {"one.yaml": BONUS % 1, "two.yaml": BONUS % 2})
    grade_course(folder)
    return folder


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def adas(course, *assignments):
    return [term_rows(course)["Ada Reyes"][name] for name in assignments]


def test_only_what_has_changed_is_graded_again_wherever_the_command_is_typed(course):
    write_files(course / "hand-ins/two", work("triple", CLASS[2:3]))

    said = grade_course(course / "hand-ins")

    assert "Not graded again: one." in said and "2 unchanged since the last run" in said
    assert term_rows(course)["Cleo Marsh"]["two"] == "100"
    change(course / "reviews/one.yaml", "points: 1", "points: 7")
    assert "Not graded again: two." in grade_course(course)
    assert adas(course, "one", "two") == ["107", "102"]


def test_a_mistake_in_the_course_gives_its_line_and_changes_nothing(course):
    change(course / "course.yaml", "  one:", "  first:")
    change(course / "course.yaml", "hand-ins/two", "hand-ins/too")
    before = files_in(course)

    assert "course.yaml, line 7: there is no folder hand-ins/too." in grade_course(course, status=2)
    assert files_in(course) == before


def test_reviews_follow_assignments_that_swap_names(course):
    for old, new in (("  one:", "  spare:"), ("  two:", "  one:"), ("  spare:", "  two:")):
        change(course / "course.yaml", old, new)

    grade_course(course)

    assert adas(course, "two", "one") == ["101", "102"]


def test_a_review_follows_the_work_when_its_name_and_both_folders_change(course):
    grade_course(course, "one", "--force")  # the copy has yet to be graded in its own place
    (course / "hand-ins/one").rename(course / "hand-ins/w1")
    (course / "assignments/double").rename(course / "assignments/w1")
    change(
        course / "course.yaml",
        "one: {use: assignments/double, hand_ins: hand-ins/one",
        "w1: {use: assignments/w1",
    )

    grade_course(course)

    assert adas(course, "w1") == ["101"]


def test_a_review_is_not_applied_to_other_work_under_its_name(course):
    change(course / "course.yaml", "use: assignments/double", "use: assignments/tenfold")
    shutil.rmtree(course / "hand-ins/one")
    write_files(course / "hand-ins/one", work("tenfold", CLASS[:2]))

    assert "reviews/one.yaml: this review is of another assignment" in grade_course(course, status=2)
    assert adas(course, "one", "two") == ["", "102"]


def test_a_download_in_the_wrong_folder_takes_no_ones_mark(course):
    drive_zip(course / "hand-ins/one", work("triple", CLASS[:3]), (10, 14))
    write_files(course / "hand-ins/one", work("tenfold", CLASS[:1]))

    assert "named for two; move it to hand-ins/two" in grade_course(course)
    assert [row["one"] for row in term_rows(course).values()] == ["101", "100", ""]


def test_the_old_habit_of_giving_the_folder_grades_it_in_the_course(course):
    grade_course(course, "hand-ins/one")
    write_files(course / "elsewhere", work("double", CLASS[:1]))

    assert adas(course, "one", "two") == ["101", "102"]
    assert "put it among its assignment's hand-ins" in grade_course(course, "elsewhere", status=2)
    assert "Did you mean `one`?" in grade_course(course, "onne", status=2)


def test_review_first_takes_in_what_was_never_graded(course, desks):  # noqa: F811
    write_files(course / "hand-ins/three", work("tenfold", CLASS[:1]))

    desk = desks(course, "three")

    assert desk.url.endswith("/assignment/three/")
    assert desk.comment(f"hand-ins/three/{file_of(CLASS[0], 'tenfold')}", "Well done.") == 200
    desk.stop()
    assert "Well done." in (course / "reports/students/ada-reyes.html").read_text(encoding="utf-8")


def test_check_goes_by_the_files_name_or_the_assignments(course):
    write_files(course, work("triple", CLASS[:1]) | {"mine.py": program("Me", "tenfold")})

    assert run_grader("check", cwd=course).returncode == 0
    assert run_grader("check", "two", cwd=course).returncode == 0
    assert "Give --assignment one of: one, two, three." in run_grader("check", "mine.py", cwd=course).stderr
    assert "tenfold" in run_grader("check", "mine.py", "--assignment", "three", cwd=course).stderr


def test_bundles_hold_only_what_is_open(course):
    change(course / "course.yaml", "due: 2999-11-15", "open: 2999-11-01")

    done = run_grader("bundle", "students", cwd=course)

    assert sorted(os.listdir(course / "for-students")) == ["one", "two"]
    assert "not open yet: three" in done.stdout


def test_pytest_covers_every_assignment(course):
    env = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-v",
        "-p",
        "no:hypothesispytest",
        "--blackjack",
        "-k",
        "replies",
    ]
    write_files(course, {"double_solution.py": ""})

    done = subprocess.run(command, cwd=course, env=env, capture_output=True, encoding="utf-8")

    assert "4 passed" in done.stdout and "failed" not in done.stdout, done.stdout
    assert "hand-ins/one/double_ada" in done.stdout and "hand-ins/two/triple_ada" in done.stdout


@pytest.mark.parametrize(
    ("place", "commands"),
    [
        ("course/hand-ins/one/eve", ["grade", "check", "check --assignment assignments/double"]),
        ("hand-ins/eve", ["grade", "check", "review --no-open"]),
        ("downloads/eve", ["grade .", "grade hand-ins/one", "check", "review --no-open"]),
    ],
)
def test_a_course_that_a_student_hands_in_runs_nothing(course, tmp_path, place, commands):
    theirs, sign = start_course(tmp_path / place), tmp_path / "it-ran"
    files = {"assignments/double/checks.py": CHECKS % str(sign), "hand-ins/one/.keep": ""}
    write_files(theirs, files | work("double", ["Eve Stone"]))

    for command in commands:
        run_grader(*command.split(), cwd=theirs)

    assert not sign.exists()
    assert not (theirs / "reviews").exists()


def test_a_teachers_own_checks_need_no_option_once_the_course_is_graded(course, tmp_path):
    sign, env = tmp_path / "it-ran", os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    write_files(course, {"assignments/tenfold/checks.py": CHECKS % str(sign)} | work("tenfold", CLASS[:1]))

    run_grader("grade", "--no-lines", cwd=course, env=env)
    run_grader("check", cwd=course, env=env)

    assert sign.exists()


def test_without_a_roster_students_are_known_by_name_and_their_text_stays_text(tmp_path):
    course = start_course(tmp_path, COURSE.replace("roster: class.csv\n", ""))
    folder = "=SUM(A1) <i>Eve_7301_assignsubmission_file"
    write_files(
        course / "hand-ins/one", work("double", CLASS[:1]) | {f"{folder}/a.py": program("", "double")}
    )
    write_files(course / "hand-ins/two", work("triple", CLASS[:2]))

    grade_course(course)

    assert list(term_rows(course)) == ["'=SUM(A1) <i>Eve", "Ada Reyes", "Ben Okafor"]
    assert adas(course, "one", "two") == ["100", "100"]
    assert not [path for path in (course / "reports").rglob("*.html") if "<i>Eve" in path.read_text("utf-8")]


def test_a_course_of_format_1_still_grades(tmp_path):
    course = start_course(tmp_path, students=CLASS[:3])
    shutil.copytree(ROOT / "tests/formats/course/1", course, dirs_exist_ok=True)
    files = {"double_benny.py": program("Benny", "double"), "double.py": program("?", "double", "sum")}
    drive_zip(course / "work/first", work("double", CLASS[:1]) | files, (9, 17))

    grade_course(course)

    assert [row["first"] for row in term_rows(course).values()] == ["104", "96", "50"]


def test_canvas_and_moodle_serve_a_course_too(tmp_path):
    listed = COURSE.replace("weight: 3", "gradebook: book.csv")
    course, ada, ben = start_course(tmp_path, listed), *CLASS[:2]
    rows = [["Student", "ID", "Section", "Double (51)", "Essay (52)"], ["Points Possible", "", "", "20", "5"]]
    rows += [["Reyes, Ada", "4101", "A", "", "4"], ["Okafor, Ben", "4102", "A", "EX", ""]]
    write_csv(course / "class.csv", rows)
    worksheet(course, (7301, ada, "", "Friday, 16 October 2020, 9:00 AM"), (7302, ben, "", "-"))
    write_files(course / "hand-ins/one", {"reyesada_LATE_4101_90017_double.py": program(ada, "double")})
    write_files(course / "hand-ins/two", {f"{ada}_7301_assignsubmission_file/a.py": program(ada, "triple")})

    grade_course(course)

    assert adas(course, "one", "two") == ["98", "98"]
    assert (term_rows(course)[ben]["notes"], term_rows(course)[ben]["missing"]) == ("one: excused", "two")
    rows[2][3] = "19.6"
    assert read_csv((course / "reports/gradebook.csv").read_bytes()) == rows
    assert read_csv((course / "reports/two/gradebook.csv").read_bytes())[1][3] == "98"


def test_pages_that_are_kept_are_those_that_would_be_drawn(course):
    write_files(
        course / "hand-ins/one", {file_of(CLASS[1], "double", "_v2"): program(CLASS[1], "double", "sum")}
    )
    change(course / "reviews/two.yaml", "Extra", "Helpful")
    grade_course(course)
    pages = {path: path.read_bytes() for path in course.glob("reports/*/students/*.html")}

    shutil.rmtree(course / "reports")
    grade_course(course)

    assert len(pages) == 4 and pages == {path: path.read_bytes() for path in pages}
