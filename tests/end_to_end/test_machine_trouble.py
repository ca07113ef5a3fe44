"""A suspended grader, a stalled game, a missing module and an old Python are never a student's mark."""

import json
import os
import signal
import sys
import time
import venv

import pytest
from conftest import PLAIN, edited, graded, write_class
from model_programs import typing

from grader import grade_file
from grader._investigate.budget import BudgetedRunner
from grader._model.running import Ending, Limits, Program, Setup
from grader._runner.choose import find_host, open_driver

pytestmark = pytest.mark.slow

ECHOES = Program("program.py", "for _ in range(3):\n    print(input('? '))")
DEALS = PLAIN[: PLAIN.index("\nwhile ")] + "\n"
needs_old_python = pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python reads it")


def result_of(tmp_path, source):
    return grade_file(write_class(tmp_path, {"ann": source}) / "blackjack_ann.py", assignment="milestone-1")


@pytest.mark.parametrize("driver_name", ["auto", "portable"])
def test_a_suspension_costs_neither_the_game_nor_the_submission(monkeypatch, driver_name):
    plain_monotonic, moves = time.monotonic, iter("abc")

    def wake_an_hour_later(text, site):
        monkeypatch.setattr(time, "monotonic", lambda: plain_monotonic() + 3600)
        return next(moves)

    with open_driver(ECHOES, Limits(), find_host(driver=driver_name)) as driver:
        bench = BudgetedRunner(driver, Limits())
        tail, ending = bench.play(Setup(), wake_an_hour_later)

    assert (tail, ending.kind, bench.spent) == ("c\n", "exited", False)


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("name", ["SIGSTOP", "SIGKILL"])
def test_a_game_that_the_machine_stalls_or_kills_is_played_again(name):
    limits, asked = Limits(wall_seconds=2), []
    with open_driver(ECHOES, limits, find_host(driver="portable")) as driver:

        def answer(text, site):
            asked.append(text)
            if len(asked) == 2:
                os.kill(driver._process.pid, getattr(signal, name))
            return str(len(asked))

        tail, ending = BudgetedRunner(driver, limits).play(Setup(), answer)

    assert (asked, tail, ending.kind) == (["? ", "1\n? ", "2\n? "], "3\n", "exited")


def test_a_program_that_always_stalls_is_given_a_second_try_only_once():
    class Stalls:
        games = 0

        def play(self, setup, answer):
            self.games += 1
            return "", Ending("wall")

    bench = BudgetedRunner(runner := Stalls(), Limits())

    assert [bench.play(Setup(), typing([]))[1].kind for _ in range(2)] == ["wall", "wall"]
    assert runner.games == 3


def test_a_result_that_the_clock_cut_short_is_not_reused(grader, tmp_path):
    (tmp_path / "course").mkdir()
    limits = "limits: {submission_cpu_seconds: 0.02}"
    (tmp_path / "course" / "assignment.yaml").write_text(f"extends: milestone-1\n{limits}")
    write_class(tmp_path / "class", {"ann": "import select\nselect.select([], [], [], 0.25)\n" + DEALS})

    runs = [grader("grade", "class", "--assignment", "course") for _ in range(2)]

    assert runs[0].returncode == 0
    assert "1 unchanged" not in runs[1].stdout


def test_a_missing_module_is_named_and_installing_it_regrades(grader, tmp_path):
    folder = tmp_path / "python"
    venv.create(folder, symlinks=os.name == "posix")
    python = next(path for path in (folder / "bin/python", folder / "Scripts/python.exe") if path.exists())
    gives_up = "# Bob Careful\ntry:\n    import sparkle\nexcept ImportError:\n    raise SystemExit\n"
    write_class(tmp_path / "class", {"ann": "# Ann Lee\nimport sparkle\n" + DEALS, "bob": gives_up + DEALS})
    options = ("class", "--assignment", "milestone-1", "--python", python)

    run = grader("grade", *options)
    ann, bob = json.loads((tmp_path / "reports" / "results.json").read_bytes())["submissions"]

    assert (run.returncode, ann["score"]) == (3, None)
    assert "Line 2 needs the module `sparkle`" in " ".join(run.stdout.split())
    assert bob["score"] is None and "needs the module `sparkle`" in bob["error"]

    (next(folder.rglob("site-packages")) / "sparkle.py").touch()
    assert [result["score"] for result in graded(*options, cwd=tmp_path).values()] == [100, 100]


@pytest.mark.parametrize(("fallback", "is_marked"), [("print('Install it')", False), ("shine = str", True)])
def test_a_program_that_catches_a_failed_import_is_marked_if_it_can_do_without(tmp_path, fallback, is_marked):
    imports = f"# Ann Lee\ntry:\n    from sparkle import shine\nexcept ImportError:\n    {fallback}\n"

    result = result_of(tmp_path, imports + "print(shine('Welcome'))\n")

    assert (result.score is not None) == is_marked
    assert "module `sparkle`" in (result.notes[-1] if is_marked else result.error)


@pytest.mark.parametrize("name", ["radnom", "Random", "random.shuffle"])
def test_a_misspelt_standard_module_is_the_students_slip(tmp_path, name):
    result = result_of(tmp_path, edited("import random", f"import {name}"))

    assert result.score is not None
    assert f"`{name}`" in result.findings[0].hint and "`random`" in result.findings[0].hint


def test_popular_packages_are_not_taken_for_slips():
    from grader._spelling import standard_module_meant

    names = "art colorama emoji keyboard numpy pandas pygame replit rich termcolor tkinter toml".split()

    assert [name for name in names if standard_module_meant(name)] == []


@needs_old_python
def test_newer_syntax_is_not_graded_and_names_the_version(tmp_path):
    result = result_of(tmp_path, '# Ann Lee\nprint(f"{"-" * 36}")\n' + DEALS)

    assert result.score is None
    assert result.error.startswith("Line 2 needs Python 3.12 or later")


@needs_old_python
def test_a_slip_beside_newer_syntax_is_marked_and_pointed_out(tmp_path):
    result = result_of(tmp_path, '# Ann Lee\nprint(f"{"-" * 36}")\nif True\n    pass\n')

    assert result.score is not None
    assert "line 3" in result.findings[0].hint
    assert result.notes[-1].startswith("Line 2 needs Python 3.12")


@pytest.mark.parametrize("slip", ['print(f"{1 +}")', 'print("a"', "return 1", "if x = 1: pass"])
def test_a_slip_that_no_python_reads_keeps_its_finding(tmp_path, slip):
    result = result_of(tmp_path, f"# Ann Lee\n{slip}\n")

    assert (result.findings[0].kind, result.notes) == ("syntax", ())
    assert result.findings[0].line == 2


@needs_old_python
@pytest.mark.parametrize(
    "line", ["from itertools import batched", "random.binomialvariate()", "(2).is_integer()"]
)
def test_a_function_that_only_a_newer_python_has_is_not_graded(tmp_path, line):
    result = result_of(tmp_path, f"{DEALS}{line}\n")

    assert result.score is None
    assert "needs Python 3.12 or later" in result.error


def test_a_function_that_no_python_has_is_a_crash(tmp_path):
    assert [finding.kind for finding in result_of(tmp_path, f"{DEALS}deck.deal()\n").findings] == ["crash"]
