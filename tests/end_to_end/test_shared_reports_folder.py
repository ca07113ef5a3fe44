"""Two assignments, or two runs, in one reports folder."""

import json
import os
import signal
import subprocess
import sys
import zipfile

import pytest
from conftest import ROOT
from downloads import write_files

pytestmark = pytest.mark.slow

PROGRAM = "blackjack_ann_lee.py"
OURS = "name: milestone-1\nextends: milestone-1\n"
# Takes the lock as a run does, and leaves a worker behind that outlives it.
HOLDER = """
import os, pathlib, sys
from grader._cli.locking import one_run_at_a_time
with one_run_at_a_time(pathlib.Path("reports")):
    if os.fork():
        print("locked", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def grade(grader, tmp_path):
    write_files(tmp_path, {PROGRAM: "", "ours/assignment.yaml": OURS})

    def run(assignment, *options):
        done = grader("grade", PROGRAM, "--assignment", assignment, *options)
        assert done.returncode == 0, done.stderr
        return done.stderr

    return run


def reports_in(folder):
    files = (path for pattern in ("*.*", "students/*") for path in folder.glob(pattern))
    return {path.relative_to(folder): path.read_bytes() for path in files if not path.name.startswith(".")}


def test_another_assignments_reports_are_kept_even_under_the_same_name(grade, tmp_path):
    reports, junit = tmp_path / "reports", ("--junit", "reports/junit.xml")
    grade("milestone-1", *junit)
    first = reports_in(reports)

    assert "A copy is kept in" in grade("ours", *junit)

    assert reports_in(reports / "earlier/milestone-1-1") == first


def test_grading_by_turns_does_not_pile_up_copies(grade, tmp_path):
    for assignment in ("milestone-1", "classic", "milestone-1", "classic"):
        grade(assignment)

    assert sorted(os.listdir(tmp_path / "reports/earlier")) == ["classic-1", "milestone-1-1"]


def test_an_edited_assignment_replaces_its_own_reports(grade, tmp_path):
    grade("ours")
    write_files(tmp_path, {"ours/assignment.yaml": OURS + "rubric: {count: 38}"})

    assert grade(tmp_path / "ours/assignment.yaml") == ""

    assert json.loads((tmp_path / "reports/results.json").read_bytes())["submissions"][0]["max_score"] == 123
    assert not (tmp_path / "reports/earlier").exists()


def test_reports_that_do_not_say_where_their_assignment_is_are_kept(grade, tmp_path):
    with zipfile.ZipFile(ROOT / "tests/formats/0.1.0/reports.zip") as archive:
        archive.extractall(tmp_path)
    released = reports_in(tmp_path / "reports")
    write_files(tmp_path, {"ours/assignment.yaml": "name: Period 2\nextends: milestone-1"})

    grade("ours", "--junit", "reports/junit.xml")

    assert reports_in(tmp_path / "reports/earlier/period-2-1") == released


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the first run forks")
def test_a_second_run_waits_until_the_first_is_killed(tmp_path):
    write_files(tmp_path, {PROGRAM: ""})
    pipes = {"cwd": tmp_path, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-m", "grader", "grade", PROGRAM, "--assignment", "milestone-1"]
    with subprocess.Popen([sys.executable, "-c", HOLDER], stdin=subprocess.PIPE, **pipes) as first:
        assert first.stdout.readline() == "locked\n"
        with subprocess.Popen(command, **pipes) as second:
            try:
                assert "Waiting" in second.stderr.readline()
                assert os.listdir(tmp_path / "reports") == [".grader-lock"]

                first.send_signal(signal.SIGKILL)

                assert second.wait(60) == 0
            finally:
                second.kill()
    assert (tmp_path / "reports/index.html").exists()
