import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from classic import NAMING
from conftest import ROOT
from downloads import MARA, write_files

from grader._blackjack.game.reference import block_lines
from grader._exercises import load_assignment
from grader._intake import read_file

pytestmark = pytest.mark.slow

STARTER = "starter/blackjack_your_name.py"
WORKFLOW = ".github/workflows/grade.yml"
MIX = "rules: {chips: 50}\nstrict: true\nstrings: {player_hand: 'Ann''s \"cards\" \\ {x}:', ruler: ===}"


def workflow_commands(repository):
    steps = yaml.safe_load((repository / WORKFLOW).read_bytes())["jobs"]["grade"]["steps"]
    return [step["run"].strip() for step in steps if "run" in step]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("assignment", "more"),
    [
        ("classic", {}),
        ("milestone-1", {}),
        ("casino", {"bet": 20, "second_hand": [["Q", "clubs"]], "second_count": 10}),
        ("mix", {"bet": 10}),
    ],
)
def test_the_starter_prints_the_assignments_block(grader, tmp_path, capsys, assignment, more):
    write_files(tmp_path, {"mix/assignment.yaml": MIX})
    assert grader("init", "course", "--assignment", assignment).returncode == 0
    starter, written = tmp_path / "course" / STARTER, load_assignment(str(tmp_path / "course/assignment"))
    original = load_assignment(str(tmp_path / "mix") if assignment == "mix" else assignment)
    table = {"player_hand": [[9, "clubs"]], "player_count": 9, "dealer_hand": [], "dealer_count": 0}

    runpy.run_path(str(starter))["print_game_status"](*table.values(), [None] * 48, *more.values())

    assert capsys.readouterr().out.splitlines() == block_lines(
        table | more | {"deck": 48}, original.exercise.spec.strings
    )
    assert starter.read_text(encoding="utf-8").startswith("# TODO")
    assert read_file(starter, NAMING).unreadable.kind == "starter"
    assert list((tmp_path / "course").rglob("*.py")) == [starter]
    assert (written.exercise.spec, written.rubric) == (original.exercise.spec, original.rubric)
    assert [s.script.plan for s in written.scenarios] == [s.script.plan for s in original.scenarios]


def test_a_second_run_keeps_every_file_and_follows_the_edits(grader, tmp_path):
    write_files(tmp_path, {"README.md": "Ours"})
    grader("init", ".")
    with (tmp_path / "assignment/assignment.yaml").open("a") as settings:
        settings.write("strings:\n  win: Well done!\n")
    (tmp_path / STARTER).unlink()
    before = contents(tmp_path)

    assert grader("init", ".").returncode == 0

    after = contents(tmp_path)
    assert b"Well done!" in after.pop(tmp_path / STARTER)
    assert after == before
    assert after[tmp_path / "README.md"] == b"Ours"
    assert "an assignment `classic` already" in grader("init", ".", "--assignment", "classic").stderr


@pytest.mark.parametrize("has_course_file", [True, False])
def test_a_second_assignment_is_added_and_the_rest_stays_as_typed(grader, tmp_path, has_course_file):
    grader("init", ".", "--assignment", "milestone-1")
    typed = (tmp_path / "course.yaml").read_bytes().replace(
        b"\n", b"\r\n"
    ) + b"    due: 2026-09-15  # Tuesday\r\n"
    if has_course_file:
        (tmp_path / "course.yaml").write_bytes(typed)
    else:
        (tmp_path / "course.yaml").unlink()

    done = grader("init", ".", "--assignment", "casino", "--name", "cards")

    assert "Added cards" in done.stdout, done.stderr
    assert not has_course_file or (tmp_path / "course.yaml").read_bytes().startswith(typed)
    assert (tmp_path / "starter/cards/blackjack_your_name.py").exists()
    proved = grader("scenarios").stdout
    assert "milestone-1: 4 proved" in proved and "cards:" in proved and "casino: " in proved
    assert "Put its download in hand-ins/cards" in grader("grade").stdout


def test_the_review_from_before_a_second_assignment_is_kept(grader, tmp_path):
    grader("init", ".", "--assignment", "milestone-1")
    review = f"students: {{{MARA.name}: {{adjust: [{{points: 5, reason: Extra}}]}}}}"
    write_files(tmp_path, {f"submissions/{MARA.file}": MARA.program, "reports.review.yaml": review})
    assert "105/100" in grader("grade", "submissions").stdout

    grader("init", ".", "--assignment", "guess-my-number")

    assert "105/100" in grader("grade").stdout
    assert (tmp_path / "reviews/milestone-1.yaml").read_text() == review


@pytest.mark.parametrize("given", [None, "3.10"])
def test_the_workflow_runs_the_classs_python(grader, tmp_path, given):
    version = given or "{}.{}".format(*sys.version_info)

    done = grader("init", ".", *(["--python-version", given] if given else []))

    steps = yaml.safe_load((tmp_path / WORKFLOW).read_bytes())["jobs"]["grade"]["steps"]
    assert steps[1]["with"]["python-version"] == version
    assert f"runs Python {version}" in done.stdout
    assert f"gradescope --python-version {version}" in (tmp_path / "README.md").read_text()
    assert "grader bundle students" in (tmp_path / "README.md").read_text()
    if given:
        assert "python-version to 3.12 yourself" in grader("init", ".", "--python-version", "3.12").stderr


@pytest.mark.parametrize("workflow", [".github/workflows/tests.yml", "grader/_course/templates/workflow.j2"])
def test_no_workflow_uses_a_retired_action(workflow):
    versions = re.findall(r"uses: actions/[\w-]+@v(\d+)", (ROOT / workflow).read_text())

    assert min(map(int, versions)) >= 7


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_the_workflow_passes_actionlint(grader, tmp_path):
    grader("init", ".")

    done = subprocess.run(["actionlint", WORKFLOW], cwd=tmp_path, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="the workflow is for Linux")
def test_the_workflows_commands_run_in_a_fresh_repository(grader, tmp_path):
    grader("init", "course", "--assignment", "milestone-1")
    course, packages = tmp_path / "course", tmp_path / "packages"
    # The grader goes in a folder of its own, ahead of the checkout; its dependencies are already here.
    env = os.environ | {
        "PIP_TARGET": str(packages),
        "PIP_NO_DEPS": "1",
        "PYTHONPATH": str(packages),
        "PATH": os.pathsep.join([str(packages / "bin"), str(Path(sys.executable).parent), os.defpath]),
        "GITHUB_ACTIONS": "true",
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
    }
    commands = workflow_commands(course)

    for command in commands:
        subprocess.run(["bash", "-ec", command], cwd=course, env=env, check=True)
    write_files(course / "submissions", {MARA.file: MARA.program})
    subprocess.run(["bash", "-ec", commands[-1]], cwd=course, env=env, check=True)

    assert (packages / "bin/grader").exists()
    assert (course / "reports/junit.xml").exists()
    assert "100/100" in (tmp_path / "summary.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("given", "installed"),
    [
        ("https://example.com/grader.git@v1", "git+https://example.com/grader.git@v1"),
        ("git@example.com:us/grader.git", "git+ssh://git@example.com/us/grader.git"),
        ("https://example.com/grader.whl", "https://example.com/grader.whl"),
        ("dist/grader.whl", "./vendor/grader.whl"),
        ("course/the grader", "'./the grader'"),
    ],
)
def test_the_workflow_installs_from_a_url_a_wheel_or_a_path(grader, tmp_path, given, installed):
    write_files(tmp_path, {"dist/grader.whl": "", "course/the grader/pyproject.toml": ""})

    grader("init", "course", "--install-from", given)

    assert workflow_commands(tmp_path / "course")[0] == f"pip install {installed}"
    assert (tmp_path / "course/vendor/grader.whl").exists() == ("vendor" in installed)


def test_a_copy_from_git_pins_its_own_commit(grader, tmp_path):
    origin = {"url": "https://example.com/grader.git", "vcs_info": {"vcs": "git", "commit_id": "abc123"}}
    info = {"METADATA": "Name: blackjack-grader\nVersion: 1", "direct_url.json": json.dumps(origin)}
    write_files(tmp_path / "site/blackjack_grader-1.dist-info", info)

    grader("init", "course", env=os.environ | {"PYTHONPATH": str(tmp_path / "site")})

    assert (
        workflow_commands(tmp_path / "course")[0] == "pip install git+https://example.com/grader.git@abc123"
    )


def test_a_bare_package_name_is_refused_before_anything_is_written(grader, tmp_path):
    done = grader("init", "course", "--install-from", "blackjack-grader")

    assert done.returncode == 2
    assert "no package index" in done.stderr
    assert not (tmp_path / "course").exists()
