"""Gradescope's and Classroom 50's autograders, run from their own scripts."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from downloads import IVO, MARA, write_files

pytestmark = pytest.mark.slow

OURS = {
    "ours/assignment.yaml": "extends: milestone-1\nrubric: {file-name: 13}",
    "ours/more/hidden.yaml": "name: Nines\nhidden: true\npoints: 10\ndeal: {player: [9, 9], dealer: [9, 9]}",
    "ours/solution.py": MARA.program,
}
RUNNER = {
    "CLASSROOM": "cs1",
    "ASSIGNMENT": "blackjack",
    "SUBMISSION_TAG": "submit/1",
    "COMMIT_URL": "https://example.com/commit",
    "RELEASE_URL": "https://example.com/release",
}


def run(*command, cwd, **variables):
    done = subprocess.run(command, cwd=cwd, env=os.environ | variables, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


def unzip(path, folder):
    with zipfile.ZipFile(path) as archive:
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, folder), entry.external_attr >> 16)
        return archive.namelist()


@pytest.mark.skipif(sys.platform == "win32", reason="Gradescope's scripts are for Linux")
@pytest.mark.thorough
def test_the_gradescope_zip_installs_itself_and_grades(grader, tmp_path):
    """Fetches the grader's dependencies with pip, as Gradescope will."""
    write_files(tmp_path, OURS)
    assert grader("bundle", "gradescope", "--assignment", "ours").returncode == 0
    root = tmp_path / "auto grader"
    names = unzip(tmp_path / "autograder.zip", root / "source")
    shutil.rmtree(tmp_path / "ours")
    shutil.copy(root / "source/run_autograder", root)
    write_files(root / "submission", {f"project/{IVO.file}": IVO.program, "scratch.py": "print(1)"})
    path = os.pathsep.join([os.path.dirname(sys.executable), os.defpath])

    run("bash", "source/setup.sh", cwd=root, AUTOGRADER_ROOT=str(root), PATH=path)
    run("./run_autograder", cwd=root, AUTOGRADER_ROOT=str(root))

    results = json.loads((root / "results/results.json").read_bytes())
    tests = results["tests"]
    assert not any("solution" in name for name in names)
    assert results["score"] == sum(test["score"] for test in tests) == 107
    assert sum(test["max_score"] for test in tests) == 120
    assert [test["max_score"] for test in tests if test["status"] == "failed"] == [13]
    assert tests[-1]["name"] == "Hidden scenario 1"
    assert f"Only project/{IVO.file} was graded" in results["output"]
    assert results["output_format"] == results["test_output_format"] == "text"
    # An installed wheel packs itself as the checkout does.
    run(root / "venv/bin/grader", "bundle", "gradescope", "--out", "again.zip", cwd=tmp_path)
    unzip(tmp_path / "again.zip", tmp_path / "again")
    first, second = (zipfile.ZipFile(*home.glob("*.whl")) for home in (root / "source", tmp_path / "again"))
    with first, second:
        assert sorted(first.namelist()) == sorted(second.namelist())


def stand_ins(folder, **scripts):
    """Commands that only log how they were called, and then run the given line."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, line in scripts.items():
        (folder / name).write_text(f'#!/bin/sh\necho "{name} $*" >> "$LOG"\n{line}\n')
        (folder / name).chmod(0o755)


@pytest.mark.skipif(sys.platform == "win32", reason="Gradescope's scripts are for Linux")
@pytest.mark.parametrize("is_available", [True, False])
def test_gradescope_installs_the_classs_python_beside_the_systems(grader, tmp_path, is_available):
    assert "runs Python 3.12" in grader("bundle", "gradescope", "--python-version", "3.12").stdout
    unzip(tmp_path / "autograder.zip", tmp_path / "source")
    install = f'case "$*" in *python3.12*) exit {0 if is_available else 100};; esac'
    commands = {"python3": "echo 3.10", "python3.12": "", "apt-get": install, "add-apt-repository": ""}
    stand_ins(tmp_path / "bin", **commands)
    stand_ins(tmp_path / "venv/bin", python="", grader="")
    env = {"PATH": str(tmp_path / "bin"), "AUTOGRADER_ROOT": str(tmp_path), "LOG": str(tmp_path / "log")}

    done = subprocess.run(
        [shutil.which("bash"), tmp_path / "source/setup.sh"], env=env, capture_output=True, text=True
    )

    log = (tmp_path / "log").read_text()
    assert "apt-get install -y python3.12 python3.12-venv" in log
    assert (done.returncode == 0) == ("python3.12 -m venv" in log) == is_available
    assert ("Python 3.12 could not be installed" in done.stderr) != is_available


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_classroom50_runs_the_classs_python_or_gives_no_mark(grader, tmp_path):
    grader("bundle", "classroom50", "--python-version", "3.98")
    command = [sys.executable, tmp_path / "autograder/autograder.py"]
    env = os.environ | {"RUNNER_TOOL_CACHE": str(tmp_path / "tools"), "LOG": str(tmp_path / "log")}

    missing = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    stand_ins(tmp_path / "tools/Python/3.98.2/x64/bin", python="")
    subprocess.run(command, cwd=tmp_path, env=env, check=True)

    assert missing.returncode == 1
    assert 'Set "python": "3.98"' in missing.stderr
    assert "python -m grader autograde classroom50" in (tmp_path / "log").read_text()


def test_a_submission_with_no_program_is_told_so(grader, tmp_path):
    write_files(tmp_path, {"submission/screenshot.png": b"\x89PNG"})

    assert grader("autograde", "gradescope", "submission").returncode == 0

    results = json.loads((tmp_path / "results.json").read_bytes())
    assert results["score"] == 0
    assert "No Python program was found" in results["output"]
    assert "screenshot.png: not a Python file" in results["tests"][0]["output"]


@pytest.mark.parametrize(
    ("platform", "name"), [("gradescope", "results.json"), ("classroom50", "result.json")]
)
def test_not_graded_leaves_no_mark(tmp_path, platform, name):
    write_files(tmp_path, {MARA.file: MARA.program, name: '{"score": 100}'})
    broken = "import grader._runner.base as b, grader._cli as c; b.Driver.play = None; c.main()"

    done = subprocess.run(
        [sys.executable, "-c", broken, "autograde", platform, "."],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )

    assert done.returncode == 3
    assert "not graded" in done.stderr
    assert not (tmp_path / name).exists()


def test_classroom50s_autograder_grades_the_checkout(grader, tmp_path):
    assert grader("bundle", "classroom50", "--assignment", "milestone-1").returncode == 0
    hides_a_module = "raise SystemExit('imported')"
    files = {IVO.file: IVO.program, "random.py": hides_a_module, "pip.py": hides_a_module}
    checkout = write_files(tmp_path / "checkout", files)

    run(sys.executable, tmp_path / "autograder/autograder.py", cwd=checkout, PIP_NO_DEPS="1", **RUNNER)

    result = json.loads((checkout / "result.json").read_bytes())
    assert (result["schema"], result["classroom"]) == ("classroom50/result/v1", "cs1")
    assert (result["score"], result["max-score"]) == (97, 100)
    assert result["review"] == RUNNER["COMMIT_URL"]
    assert [test["max-score"] for test in result["tests"] if not test["passed"]] == [3]
    assert "does not have the right name" in (checkout / "release-body.md").read_text(encoding="utf-8")


def test_classroom50_gets_a_rubric_with_fractions_in_hundredths(grader, tmp_path):
    crashes = "# Ivo Brandt\nprint(1 / 0)"
    files = {"ours/assignment.yaml": "rubric: {name-comment: 0.5}", f"checkout/{IVO.file}": crashes}
    write_files(tmp_path, files)

    grader("autograde", "classroom50", "checkout", "--assignment", "ours", env=os.environ | RUNNER)

    result = json.loads((tmp_path / "result.json").read_bytes())
    assert (result["score"], result["max-score"]) == (250, 9850)
    assert {type(test[key]) for test in result["tests"] for key in ("score", "max-score")} == {int}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bundle gradescope --assignment ours", "bad.yaml, line 1"),
        ("bundle gradescope --out ours/bad.yaml", "must end in .zip"),
        ("bundle classroom50 --out ours", "not an empty folder"),
        ("bundle students --out ours", "not an empty folder"),
        ("bundle gradescope --python-version 3.9", "3.10 or later"),
        ("bundle classroom50 --python-version 3.12.1", "two numbers"),
        ("autograde classroom50 ours", "SUBMISSION_TAG"),
    ],
)
def test_bad_input_is_refused(grader, tmp_path, arguments, message):
    write_files(tmp_path, {"ours/bad.yaml": "name: No cards"})

    done = grader(*arguments.split())

    assert done.returncode == 2
    assert message in done.stderr
