"""A dialogue, an own format, a review file and their reports, all made with version 0.2.0, open whole."""

import json
import shlex
import shutil
import zipfile

import pytest
from conftest import ROOT, run_grader
from desk import desks, results  # noqa: F401

FROZEN = ROOT / "tests" / "formats" / "0.2.0"
GRADE = {"own-format": "grade submissions", "dialogue": "grade hand-ins --assignment ."}
KEPT = ("score", "max_score", "automatic_score", "rules", "adjustments", "unmarked", "late", "handed_in")

pytestmark = pytest.mark.slow


@pytest.fixture(params=GRADE)
def course(request, tmp_path):
    folder = shutil.copytree(FROZEN / request.param, tmp_path / request.param)
    with zipfile.ZipFile(FROZEN / f"{request.param}-reports.zip") as archive:
        archive.extractall(folder)
    return folder


def what_counts(course):
    """Each student's marks and mistakes, and all that the teacher said to them."""
    return {
        student: {
            "marks": {key: result[key] for key in KEPT},
            "scenarios": [(each["name"], each["status"], each["score"]) for each in result["scenarios"]],
            "findings": [(each["rule"], each["kind"], each["line"]) for each in result["findings"]],
            "comments": [(each["text"], each["line"], each["earlier"]) for each in result["comments"]],
            "look_again": result["look_again"],
        }
        for student, result in results(course).items()
    }


def test_grading_again_gives_the_same_marks_and_keeps_the_teachers_word(course):
    stored, review = what_counts(course), {path: path.read_bytes() for path in course.glob("*.review.yaml")}

    run = run_grader(*GRADE[course.name].split(), cwd=course)

    assert run.returncode == 0, run.stdout + run.stderr
    assert what_counts(course) == stored
    assert {path: path.read_bytes() for path in review} == review
    assert not (course / "reports" / "earlier").exists()


def test_the_reports_can_be_reviewed_without_grading_again(course, desks):  # noqa: F811
    stored = what_counts(course)
    desk = desks(course)

    assert desk.comment(results(course)["Ann Ash"]["file"], "Well done.") == 200
    desk.stop()

    stored["Ann Ash"]["comments"].append(("Well done.", None, False))
    assert what_counts(course) == stored


def test_a_stored_replay_command_shows_the_same_game():
    with zipfile.ZipFile(FROZEN / "own-format-reports.zip") as archive:
        [finding] = json.loads(archive.read("reports/results.json"))["submissions"][1]["findings"]
    typed = "".join(f"{move}\n" for move in finding["game"]["moves"])

    run = run_grader(*shlex.split(finding["replay"])[1:], cwd=FROZEN / "own-format/submissions", input=typed)

    hands = [line["text"] for line in finding["game"]["lines"] if line["text"].startswith("Hand for")]
    assert hands
    assert [hand for hand in hands if hand not in run.stdout] == []
