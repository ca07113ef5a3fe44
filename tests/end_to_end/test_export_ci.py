"""JUnit XML and GitHub Actions."""

import os
import subprocess
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from downloads import MARA, OTO, ZOE, write_files, write_zip
from markdown_it import MarkdownIt

pytestmark = pytest.mark.slow

NOISE = "\n::warning::from a student\n  ##[warning]too \0\x1b[2J 100%0A\n```\n<img src=x> [a](b)\n"
NOISY = f"# {OTO.name}\nprint({NOISE!r})\nraise ValueError({NOISE!r})\n"
ODD_NAME = "blackjack_a,b ##[warning] `x` | <img src=x>.py"


def commands(log):
    """The workflow commands that GitHub's runner would obey."""
    obeyed, resume = [], None
    for line in log.splitlines():
        if resume:
            resume = None if line == resume else resume
        elif line.startswith("::stop-commands::"):
            resume = line.removeprefix("::stop-commands") + "::"
        elif line.lstrip().startswith("::") or "##[" in line:
            obeyed.append(line)
    assert not resume
    return obeyed


def on_github(folder, *args):
    env = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(folder), "GITHUB_STEP_SUMMARY": "summary.md"}
    command = [sys.executable, "-m", "grader", *args]
    return subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    write_files(folder / "class", {MARA.file: MARA.program, OTO.file: NOISY})
    write_zip(folder / "class/more.zip", {ODD_NAME: "", ZOE.file: "print("})
    done = on_github(folder, "grade", "class", "--assignment", "milestone-1", "--junit", "out/junit.xml")
    assert done.returncode == 0, done.stderr
    summary = (folder / "summary.md").read_text(encoding="utf-8")
    xml = ElementTree.parse(folder / "out/junit.xml").getroot()
    return SimpleNamespace(folder=folder, log=done.stdout + done.stderr, summary=summary, junit=xml)


def test_junit_has_a_test_for_each_rule_of_each_student(run):
    mara, oto = (run.junit.find(f"testsuite[@name='{student.name}']") for student in (MARA, OTO))
    cases = [(case.get("classname"), case.get("name")) for case in run.junit.iter("testcase")]

    assert [mara.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["8", "0", "0", "0"]
    assert "ValueError" in oto.find("testcase[@name='runs']/failure").text
    assert len(set(cases)) == len(cases) == int(run.junit.get("tests"))


def test_an_annotation_points_at_the_students_line(run):
    assert commands(run.log)[0].startswith(
        f"::error file=class/{OTO.file},line=3,title=Oto Fenwick%3A runs::"
    )
    assert "100%250A" in commands(run.log)[0]


def test_a_file_in_a_zip_is_annotated_without_a_place(run):
    assert any(line.startswith(f"::error title={ZOE.name}%3A runs::") for line in commands(run.log))


def test_a_students_text_is_never_a_workflow_command(run):
    assert commands(run.log)
    assert all(line.startswith("::error ") and "##[" not in line for line in commands(run.log))
    assert commands(on_github(run.folder, "check", f"class/{OTO.file}").stdout) == []
    assert commands(on_github(run.folder, "grade", "##[warning]\n::warning::absent").stderr) == []


def test_a_students_text_is_never_markup(run):
    page = MarkdownIt("commonmark").enable("table").render(run.summary)

    assert "&lt;img src=x&gt;" in page
    assert "<img" not in page
    assert "<a " not in page
    assert page.count("<tr>") == 5
    assert page.count(">100/100</td>") == 1


@pytest.mark.parametrize("name", [MARA.file, "pom.xml", "j/grades.csv", "j"])
def test_junit_takes_the_place_of_no_other_file(grader, tmp_path, name):
    files = {MARA.file: "# Mara", "pom.xml": "<project/>"}
    write_files(tmp_path, files)

    done = grader("grade", MARA.file, "--out", "j", "--junit", name)

    assert done.returncode == 2 and f"--junit {name}: " in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("before", ["", "<?xml version='1.0'?>\n<testsuites/>"])
def test_junit_replaces_junit(grader, tmp_path, before):
    write_files(tmp_path, {MARA.file: "", "junit.xml": before})

    grader("grade", MARA.file, "--assignment", "milestone-1", "--junit", "junit.xml")

    assert ElementTree.parse(tmp_path / "junit.xml").find("testsuite").get("name") == MARA.name
