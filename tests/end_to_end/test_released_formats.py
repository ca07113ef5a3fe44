"""A course repository, reports, replay codes and an API script, all made with version 0.1.0, still work.

A faulty program's mark and the wording of findings may change, so neither is pinned.
"""

import csv
import json
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest
from conftest import ROOT, rules_broken, run_grader

pytestmark = pytest.mark.slow

FROZEN = ROOT / "tests" / "formats" / "0.1.0"
REPLAYS = json.loads((FROZEN / "replays.json").read_bytes())


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """The repository, after its own workflow has graded into the reports that were already there."""
    folder = shutil.copytree(FROZEN / "course", tmp_path_factory.mktemp("released") / "course")
    with zipfile.ZipFile(FROZEN / "reports.zip") as archive:
        archive.extractall(folder)
    (folder / "reports" / "mine.txt").write_text("The teacher's own notes")
    workflow = (folder / ".github" / "workflows" / "grade.yml").read_text(encoding="utf-8")
    commands = re.findall(r"^\s*(?:run: )?grader (.+)$", workflow, re.MULTILINE)
    assert [command.split()[0] for command in commands] == ["scenarios", "grade"]
    for command in commands:
        run = run_grader(*shlex.split(command), cwd=folder)
        assert run.returncode == 0, run.stdout + run.stderr
    return folder


def old_report(name):
    with zipfile.ZipFile(FROZEN / "reports.zip") as archive:
        return archive.read(f"reports/{name}").decode()


def new_report(course, name):
    return (course / "reports" / name).read_text(encoding="utf-8")


def kinds_by_path(value, path="results"):
    """Pairs such as ("results.submissions[].score", "number"), for everything in a JSON value."""
    found = {(path, "number" if type(value) in (int, float) else type(value).__name__)}
    if isinstance(value, dict):
        for key, item in value.items():
            found |= kinds_by_path(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            found |= kinds_by_path(item, f"{path}[]")
    return found


def test_the_workflow_grades_by_the_edited_rubric_and_string(course):
    right, faulty = json.loads(new_report(course, "results.json"))["submissions"]

    assert (right["score"], right["max_score"], right["findings"]) == (120, 120, [])
    assert faulty["score"] < faulty["max_score"] == 120
    assert rules_broken(faulty) == ["dealer-turn"]


def test_rules_keep_their_ids_and_points(course):
    def points(report):
        return [(rule["rule"], rule["max_score"]) for rule in json.loads(report)["submissions"][0]["rules"]]

    assert points(new_report(course, "results.json")) == points(old_report("results.json"))


def test_regrading_into_the_old_reports_loses_no_file(course):
    with zipfile.ZipFile(FROZEN / "reports.zip") as archive:
        reports = [name for name in archive.namelist() if "/.cache/" not in name]

    assert [name for name in reports if not (course / name).is_file()] == []
    assert new_report(course, "mine.txt") == "The teacher's own notes"


def test_every_key_of_the_old_results_is_there_with_the_same_type(course):
    old, new = json.loads(old_report("results.json")), json.loads(new_report(course, "results.json"))

    assert kinds_by_path(old) - kinds_by_path(new) == set()
    assert new["schema_version"] == old["schema_version"]


def test_every_column_of_the_old_grades_is_there(course):
    def columns(report):
        return set(next(csv.reader(report.splitlines())))

    assert columns(old_report("grades.csv")) <= columns(new_report(course, "grades.csv"))


@pytest.mark.parametrize("replay", REPLAYS, ids=lambda replay: replay["code"])
def test_an_old_replay_code_deals_the_same_cards(course, replay):
    arguments = ("submissions/blackjack_odo_prewitt.py", replay["code"], "--assignment", "assignment")

    run = run_grader("replay", *arguments, cwd=course, input=replay["typed"])

    hands = [line for line in run.stdout.splitlines() if "hand:" in line][-2:]
    assert run.returncode == 0, run.stderr
    if replay["suits_fixed"]:
        assert hands == replay["hands"]
    else:
        assert re.findall(r"\d+", str(hands)) == re.findall(r"\d+", str(replay["hands"]))


def test_the_api_script_prints_what_it_did(course):
    run = subprocess.run(
        [sys.executable, FROZEN / "api_script.py"], cwd=course, capture_output=True, encoding="utf-8"
    )

    assert run.stderr == ""
    assert run.stdout == (FROZEN / "api_output.txt").read_text(encoding="utf-8")
