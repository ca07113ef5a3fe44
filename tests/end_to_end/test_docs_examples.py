"""Every example in the docs is run: the commands here, and each block of YAML or Python here or as listed."""

import ast
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from conftest import ROOT, run_grader
from downloads import MARA, canvas_rows, write_csv, write_files, write_zip

from grader._exercises import load_assignment
from grader._model.running import Limits, Program, Setup
from grader._review import file as review_file
from grader._runner.choose import find_host, open_driver
from grader._session.probing import Probe
from grader._term.answers import read_answers
from grader._term.course_file import read_course

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# The tests that run all of a page's YAML and Python.
RUN_ELSEWHERE = {
    "checks.md": "test_checks_manual.py",
    "other-assignments.md": "test_own_dialogue.py",
    "own-handout.md": "test_scenarios.py",
    "scenarios.md": "test_scenarios.py",
    "steps.md": "test_steps.py",
    "students-tests.md": "test_steps.py",
    "tutorial.md": "test_tutorial.py",
}
RUN_HERE = {"api.md": 1, "architecture.md": 1, "casino.md": 1, "ci.md": 1, "course.md": 2, "mending.md": 1}
RUN_HERE |= {"review.md": 1, "several-files.md": 1, "style.md": 1, "upgrading.md": 1}
# These wait for a person, fetch, or need a whole game. Other tests run them: here their options are read.
ONLY_READ = ("review", "play", "replay", "bundle browser", "--driver wasm")
UNFINISHED = "# Mara Quill\nprint('Not yet')\n"  # quick to grade


def blocks(page, *languages):
    text = (page if isinstance(page, Path) else ROOT / "docs" / page).read_text(encoding="utf-8")
    found = re.findall(r"^( *)```(\w+)\n(.*?)```", text, re.DOTALL | re.MULTILINE)
    return [re.sub(rf"(?m)^{indent}", "", code) for indent, language, code in found if language in languages]


def commands():
    pages = (page for page in PAGES if page.name != "tutorial.md")
    lines = (line for page in pages for block in blocks(page, "sh", "console") for line in block.splitlines())
    words = (shlex.split(line, comments=True) for line in lines if line.startswith(("grader ", "pytest ")))
    return list(dict.fromkeys(map(shlex.join, words)))


@pytest.fixture(scope="module")
def furnished(tmp_path_factory):
    """A folder with everything that the commands name."""
    folder = tmp_path_factory.mktemp("docs")
    files = {f"{name}/{MARA.file}": UNFINISHED for name in ("submissions", "hand-ins", "week-2")}
    files |= {"solution.py": "print(len(input()))\n", "class.csv": "Name\nMara Quill\n"}
    files |= {
        "groups.csv": "name,group_name\nMara Quill,Aces\n",
        "my-course/assignment.yaml": "extends: classic",
    }
    write_files(folder, files)
    for name in ("submissions.zip", "final.zip", "resubmissions.zip"):
        write_zip(folder / name, {f"quillmara_4101_9{len(name)}_{MARA.file}": UNFINISHED})
    rows = canvas_rows([MARA])
    rows[0][5] = "Project 3 (5490)"
    write_csv(folder / "Grades.csv", rows)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("command", commands())
def test_the_command_works(command, furnished, tmp_path):
    folder = shutil.copytree(furnished, tmp_path / "folder")
    program, *words = shlex.split(command)
    if re.search(r"assignment[ =]assignment", command):
        write_files(folder, {"assignment/assignment.yaml": "extends: milestone-1"})
    if words[0] == "check":
        (folder / "solution.py").rename(folder / MARA.file)
    if words == ["grade"]:
        write_files(folder, {"course.yaml": "assignments:\n  cards: {use: classic, hand_ins: hand-ins}"})

    if program == "pytest":
        arguments = [sys.executable, "-m", "pytest", "--collect-only", "-p", "no:cacheprovider", *words]
        run = subprocess.run(arguments, cwd=folder, capture_output=True, encoding="utf-8")
    else:
        run = run_grader(*words, *["--help"] * any(each in command for each in ONLY_READ), cwd=folder)

    assert run.returncode == (words[0] == "check"), run.stdout + run.stderr


def test_no_page_has_an_example_that_no_test_runs():
    counts = {
        page.name: len(blocks(page, "yaml", "python")) for page in PAGES if page.name not in RUN_ELSEWHERE
    }

    assert {name: count for name, count in counts.items() if count} == RUN_HERE
    assert [test for test in RUN_ELSEWHERE.values() if not Path(__file__).with_name(test).is_file()] == []


@pytest.mark.parametrize(
    ("page", "holds"),
    [
        ("style.md", lambda assignment: assignment.max_score == 110),
        ("several-files.md", lambda assignment: "emoji" in assignment.supplies.packages),
        ("upgrading.md", lambda assignment: assignment.spoiled_games == 0),
    ],
)
def test_the_settings_do_what_the_page_says(page, holds, tmp_path):
    [settings] = blocks(page, "yaml")

    assert holds(load_assignment(str(write_files(tmp_path, {"assignment.yaml": settings}))))


def test_the_review_file_is_read():
    [text] = blocks("review.md", "yaml")

    assert review_file.parse(Path("reports.review.yaml"), text).review.hand_marked == {"Style": 10}


def test_the_courses_files_are_read(tmp_path):
    settings, answers = blocks("course.md", "yaml")
    files = {"course.yaml": settings, "who-is-who.yaml": answers, "class.csv": "Name\nBen Okafor\n"}
    write_files(tmp_path, files | {"assignments/blackjack/assignment.yaml": "extends: classic"})

    assert "Benny" in read_answers(read_course(tmp_path / "course.yaml")).names


def test_the_matrix_is_for_a_job_that_the_workflow_has():
    [matrix] = blocks("ci.md", "yaml")
    workflow = (ROOT / "grader/_course/templates/workflow.j2").read_text(encoding="utf-8")

    assert [f"\n  {job}:\n" in workflow for job in yaml.safe_load(matrix)["jobs"]] == [True]


def test_the_starters_function_is_called_as_the_casino_page_shows():
    [call] = blocks("casino.md", "python")
    starter = ast.parse(load_assignment("casino").exercise.starter())
    [function] = (node for node in starter.body if isinstance(node, ast.FunctionDef))

    assert ast.unparse(ast.parse(call)) == f"{function.name}({ast.unparse(function.args)})"


def test_the_faulty_function_goes_wrong_as_the_page_says():
    [code] = blocks("mending.md", "python")
    faulty, mended = {}, {}
    exec(code, faulty)
    exec(code + "    return len(xs)", mended)

    assert (faulty["first_over"](20, [1, 9]), mended["first_over"](20, [1, 9])) == (None, 2)


@pytest.mark.slow
def test_the_probe_tells_whether_no_ends_a_program():
    [code] = blocks("architecture.md", "python")
    program = Program("again.py", "input('Name? ')\nwhile input('Again? ') != 'no':\n    pass\n")
    with open_driver(program, Limits(), find_host()) as driver:
        names = {"Probe": Probe, "Setup": Setup, "bench": driver, "seed": 0}
        exec(code, names)

    assert names["ends_on_no"]


@pytest.mark.slow
def test_the_script_for_the_api_runs(tmp_path):
    [script] = blocks("api.md", "python")
    write_files(
        tmp_path, {"script.py": script, "submissions/blackjack_farid_lockhart.py": "print('Not yet')\n"}
    )

    run = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, encoding="utf-8")

    assert "Farid Lockhart" in run.stdout, run.stderr
