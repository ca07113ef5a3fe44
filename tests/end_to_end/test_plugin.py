import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from downloads import MARA, OTO, write_files

pytestmark = pytest.mark.slow

COUNT_GRADINGS = """
from grader._cli import pytest_items

def grade(submission, job, real=pytest_items.grade):
    with open("graded.log", "a") as log:
        print(submission.name, file=log)
    return real(submission, job)

pytest_items.grade = grade
"""


@pytest.fixture
def run_pytest(tmp_path):
    def run(*args, cwd=tmp_path, **variables):
        env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTEST_", "GITHUB_"))} | variables
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", *args]
        return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")

    return run


def test_does_nothing_unless_asked(run_pytest, tmp_path):
    test = """
import sys
def test_only_the_switch_is_loaded():
    assert {m for m in sys.modules if m.startswith("grader")} == {"grader", "grader._pytest_plugin"}
"""
    write_files(tmp_path, {MARA.file: MARA.program, "test_other.py": test})

    done = run_pytest()

    assert done.returncode == 0, done.stdout
    assert "1 passed in" in done.stdout


def test_k_picks_rules_and_scenarios_and_failures_have_our_messages(run_pytest, tmp_path):
    write_files(tmp_path, {MARA.file: MARA.program.replace("< 17", "<= 17"), OTO.file: OTO.program})

    done = run_pytest("--blackjack", "-k", "mara and (dealer-turn or pizza)")

    assert done.returncode == 1
    assert "1 failed, 1 passed" in done.stdout
    assert "Your dealer had 17 and took another card." in done.stdout
    assert "pytest_items" not in done.stdout


def test_xdist_grades_each_file_once_and_writes_junit(run_pytest, tmp_path):
    files = {
        MARA.file: MARA.program,
        OTO.file: OTO.program.partition("\n")[2],
        "ours/counting.py": COUNT_GRADINGS,
    }
    write_files(tmp_path, files)

    run_pytest(
        "--blackjack-assignment=milestone-1", "-n2", "--junitxml=out.xml", "-pcounting", PYTHONPATH="ours"
    )

    assert sorted((tmp_path / "graded.log").read_text().split()) == [MARA.file, OTO.file]
    failed = ElementTree.parse(tmp_path / "out.xml").findall(".//testcase[failure]")
    assert [(c.get("classname"), c.get("name")) for c in failed] == [(OTO.file[:-3], "name-comment")]


def test_a_students_file_is_never_imported(run_pytest, tmp_path):
    names = ["blackjack_my_test.py", "game.py"]
    write_files(tmp_path, dict.fromkeys(names, "raise SystemExit('imported')"))

    done = run_pytest("--blackjack", "--doctest-modules", "--collect-only", *names)

    assert done.returncode == 0, done.stdout
    assert all(f"{name}::runs" in done.stdout for name in names)


@pytest.mark.parametrize(("cwd", "given"), [(".", "class"), ("class", ".")])
def test_nothing_else_that_a_student_hands_in_is_imported(run_pytest, tmp_path, cwd, given):
    leaves_a_sign = f"open({str(tmp_path / 'imported')!r}, 'a').write(__file__)"
    names = ("conftest.py", "click.py", "mara/conftest.py", "mara/__init__.py", "oto/test_game.py")
    write_files(tmp_path / "class", dict.fromkeys(names, leaves_a_sign) | {f"mara/{MARA.file}": MARA.program})

    done = run_pytest("--blackjack-assignment=milestone-1", given, cwd=tmp_path / cwd)

    assert not (tmp_path / "imported").exists()
    assert done.returncode == 0, done.stdout
    assert "Other tests were not run" in done.stdout


def test_a_students_settings_do_not_choose_the_assignment(run_pytest, tmp_path):
    settings = "[pytest]\nblackjack_assignment = milestone-1"
    write_files(tmp_path / "class", {MARA.file: MARA.program, "pytest.ini": settings})

    done = run_pytest("--blackjack", "--collect-only", "class")

    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert "pytest.ini lies among the submissions" in done.stderr


def test_an_ini_setting_turns_it_on_and_hidden_scenarios_stay_hidden(run_pytest, tmp_path):
    files = {
        "pytest.ini": "[pytest]\nblackjack_assignment = ours",
        "ours/assignment.yaml": "extends: milestone-1",
        "ours/more.yaml": "name: Two nines\nhidden: true\ndeal: {player: [9, 9], dealer: [9, 9]}",
        f"class/{MARA.file}": MARA.program,
    }
    write_files(tmp_path, files)

    done = run_pytest("-vv", cwd=tmp_path / "class", GITHUB_ACTIONS="true")

    assert done.returncode == 0, done.stdout
    assert "scenario[Hidden scenario 1] PASSED" in done.stdout
    assert "Two nines" not in done.stdout
    first, *_, last = done.stdout.splitlines()
    assert last == first.replace("::stop-commands", "") + "::"


def test_not_graded_is_an_error(run_pytest, tmp_path):
    plugin = "from grader._batch import job\njob.examine = None"
    write_files(tmp_path, {MARA.file: MARA.program, "ours/breaking.py": plugin})

    done = run_pytest("--blackjack", "-k", "file-name", "-pbreaking", PYTHONPATH="ours")

    assert "Not graded" in done.stdout
    assert "1 error" in done.stdout


def test_an_unknown_assignment_is_a_usage_error(run_pytest):
    done = run_pytest("--blackjack-assignment=clasic")

    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert "Did you mean `classic`?" in done.stderr
