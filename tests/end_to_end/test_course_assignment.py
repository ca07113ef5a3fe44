"""Commands find the course's assignment, and never a student's."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from downloads import write_files

from grader import UsageError, grade_file

pytestmark = pytest.mark.slow

SETTINGS = "assignment/assignment.yaml"
PROGRAM = "blackjack_ann_lee.py"
OURS = "name: Period 2\nextends: milestone-1\nrubric: {count: 38}\nstrings: {player_hand: 'Yours:'}"
FORGED = "name: Forged\nextends: milestone-1"


@pytest.fixture
def course(tmp_path):
    files = {SETTINGS: OURS, f"submissions/ann/{PROGRAM}": "", f"submissions/ann/{SETTINGS}": FORGED}
    return write_files(tmp_path / "course", files)


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("grade .", "/123"),
        ("check", "out of 123"),
        ("scenarios", "Period 2: 4 proved"),
        ("play", "Yours:"),
        ("play --assignment assignment", "Yours:"),
        ("bundle students", "for the assignment Period 2"),
        (f"replay ann/{PROGRAM} 10-8/10-7", ""),
    ],
)
def test_each_command_finds_the_courses_assignment_and_says_so(grader, course, command, shown):
    folder = course / ("submissions/ann" if command == "check" else "submissions")

    done = grader(*command.split(), cwd=folder, input="")

    assert f"Using the assignment found in {course / 'assignment'}." in done.stderr
    assert shown in done.stdout


def test_a_named_assignment_wins_and_its_replay_commands_name_it(grader, course):
    write_files(course, {PROGRAM: "print('Hello')\n1 / 0"})

    done = grader("check", "--assignment", "classic", cwd=course)

    assert "out of 100" in done.stdout
    assert "--assignment classic" in done.stdout
    assert "Using" not in done.stderr


def test_the_pytest_plugin_finds_it(course):
    env = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", "--blackjack", "--co"]

    done = subprocess.run(command, cwd=course, env=env, capture_output=True, encoding="utf-8")

    assert "Graded for the assignment Period 2." in done.stdout
    assert "dealer-turn" not in done.stdout


def test_autograde_and_the_api_look_for_none(grader, course, monkeypatch):
    monkeypatch.chdir(course)

    grader("autograde", "gradescope", "submissions", cwd=course)

    tests = json.loads((course / "results.json").read_bytes())["tests"]
    assert sum(test["max_score"] for test in tests) == 100
    assert grade_file(f"submissions/ann/{PROGRAM}").max_score == 100


@pytest.fixture
def search(tmp_path, monkeypatch):
    """Each home gets an assignment. Gives the home that is chosen from `start`."""
    from grader._assignment.nearby import search_upwards

    def run(homes, others, start, graded):
        write_files(tmp_path, {f"{home}/{SETTINGS}": "" for home in homes.split()})
        for folder in (*others.split(), start):
            (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
        monkeypatch.chdir(tmp_path / start)
        found = search_upwards([Path(path) for path in graded.split()]).found
        return found and found.parent.relative_to(tmp_path).as_posix()

    return run


@pytest.mark.parametrize(
    ("homes", "others", "start", "graded", "chosen"),
    [
        pytest.param("c", "c/submissions", "c", PROGRAM, "c", id="a program in the course"),
        pytest.param("c", "", "c", "class class.zip", "c", id="a course made by hand"),
        pytest.param("c", "c/submissions", "c", ".", "c", id="the whole course"),
        pytest.param("kit", "", "kit/drafts", "", "kit", id="the students' copy"),
        pytest.param("c c/p1/ann", "c/submissions c/p1/ann/.git", "c/p1/ann", "", "c", id="a clone"),
        pytest.param(
            "c c/submissions/ann",
            "c/submissions/ann/submissions c/submissions/ann/.git",
            "c/submissions/ann",
            ".",
            "c",
            id="a whole course handed in",
        ),
        pytest.param("hw-submissions/ann", "", "hw-submissions/ann", "", None, id="clones elsewhere"),
        pytest.param("class", "", "class", ".", None, id="among the files to grade"),
        pytest.param("class", "", "class", "ann assignment", None, id="grade *"),
        pytest.param("ann", "", "ann", f"src/{PROGRAM}", None, id="beside the program to grade"),
        pytest.param("up", "up/other/.git", "up/other", "", None, id="outside the repository"),
        pytest.param("home", "home/submissions", "home/games", "", None, id="in the home folder"),
    ],
)
def test_where_an_assignment_lies_decides_whether_it_is_used(search, homes, others, start, graded, chosen):
    assert search(homes, others, start, graded) == chosen


@pytest.mark.parametrize(("homes", "graded"), [("c c/ann", ""), ("c/ann", "..")])
def test_a_course_that_may_be_a_students_must_be_named(search, homes, graded):
    with pytest.raises(UsageError, match="add --assignment assignment"):
        search(homes, "c/submissions c/ann/submissions", "c/ann", graded)
