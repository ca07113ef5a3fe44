"""A teacher's checks.py: whose fault an error is, who may run it, and what students get of it."""

import pickle
import subprocess
import sys
import zipfile

import pytest
from browser import chromium  # noqa: F401
from check_page import build, check, needs_runtime, open_page
from checked import COMPUTER, FREE_SQUARE, IMPORTS, assignment, results_of, told
from conftest import edited, graded
from downloads import write_files

from grader._batch.job import new_job
from grader._errors import UsageError
from grader._exercises import load_assignment

slow = pytest.mark.slow
FIRST_SQUARE = edited("return square", "return 0", source=COMPUTER)
ASKS = "@check\ndef it_asks(program):\n    program.run().expect_asks()\n"
SCENARIO = (
    "name: An empty board\npoints: 5\nsteps:\n  - call: get_computer_move([' '], 'X')\n    returns: 0\n"
)
HIDDEN = """
# The secret is the last square.
SECRET_BOARDS = []
for last in ["XOXOXOXO "]:
    SECRET_BOARDS.append(list(last))


def secret_answer(board):
    return board.index(" ")


@check(points=10, hidden=True, hint="A secret hint")
def the_secret_square(program, draw):
    board = draw.one_of(SECRET_BOARDS + UNFINISHED_BOARDS[:0])
    program.call("get_computer_move", board, "X").expect_returned(secret_answer(board))
"""


def returning(value):
    return f"def get_computer_move(board, team):\n    return {value}\n"


@slow
def test_a_value_that_breaks_a_sound_check_is_the_students_mistake(tmp_path):
    wanted = {
        "None": "returned `None`. It must return a whole number.",
        "'4'": "returned `'4'`. It must return a whole number.",
        "(1, 1)": "returned `(1, 1)`. It must return a whole number.",
        "object()": "returned `<object object>`. It must return a whole number.",
        "9": "there is nothing at `9`",
    }

    results = results_of(assignment(tmp_path / "task", FREE_SQUARE), map(returning, wanted))

    for result, said in zip(results, wanted.values(), strict=True):
        assert said in told(result)
        assert [each.score for each in result.scenarios] == [0]


@slow
@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ('expect(bord[move.returned] == " ", seen="")', "NameError: name 'bord' is not defined"),
        ('expect(move.returned in range(9), seen="It chose " + move.returned)', "TypeError"),
        ('expect(board[move.returned + 7] != "?", seen="")', "IndexError"),
        ("while move.returned < 9: pass", "the check kept running"),
    ],
    ids=["name", "text", "index", "loop"],
)
def test_an_error_in_a_check_is_the_teachers_and_gives_no_mark(mistake, said, tmp_path, monkeypatch):
    monkeypatch.setattr("grader._dialogue.checking.performance._MOST_LINES", 2000)
    checks = FREE_SQUARE.rpartition("expect(board")[0] + mistake

    [result] = results_of(assignment(tmp_path / "task", checks), [COMPUTER])

    assert (result.score, result.findings) == (None, ())
    assert f"checks.py, line 11: {said}" in result.error


def test_a_check_that_goes_another_way_each_time_is_refused(tmp_path):
    checks = "N = []\n@check\ndef a(program):\n    N.append(1)\n    program.call('f', len(N)).expect_ends()\n"

    with pytest.raises(UsageError, match="did something else when it was run again"):
        load_assignment(str(assignment(tmp_path, IMPORTS + checks, solution="def f(n): return n")))


@slow
def test_the_solution_proves_each_check_or_says_why_not(grader, tmp_path):
    checks = FREE_SQUARE + ASKS + "@check\ndef broken(program):\n    program.run().expect_sayz('x')\n"
    assignment(tmp_path / "task", checks, SCENARIO, solution=COMPUTER)

    run = grader("scenarios", "task")

    assert run.returncode == 1
    assert "ok  The computer takes a free square" in run.stdout and "2 proved, 2 not valid" in run.stdout
    assert "line 13: solution.py fails this check. Your program ends without asking" in run.stderr
    assert "line 17 of this check goes wrong: AttributeError" in run.stderr


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("@check(point=3)\ndef a(program): pass", "line 2: there is no key `point`. Did you mean `points`?"),
        ("@check(points=-1)\ndef a(program): pass", "line 2: `points` must be a number >= 0"),
        ("@check(points=2 * 3)\ndef a(program): pass", "line 2: write the value out"),
        ("@check\ndef a(draw): pass", "line 3: a check takes `(program)` or `(program, draw)`"),
        ("@check\ndef a(program):\n    assert 1", "line 4: use `expect"),
        ("import random\n@check\ndef a(program): pass", "line 2: a check must go the same way"),
        ("@check\ndef a(program)", "line 3: Python cannot read this"),
        ("x = 1 / 0\n@check\ndef a(program): pass", "line 2: ZeroDivisionError"),
        (ASKS + ASKS, "line 6: the check at"),
        ("# @check\ndef a(program): pass", "there is no check here"),
    ],
)
def test_a_mistake_in_the_file_is_told_with_its_line(text, said, tmp_path):
    with pytest.raises(UsageError) as raised:
        load_assignment(str(assignment(tmp_path, IMPORTS + text)))

    assert said in str(raised.value)


@pytest.mark.parametrize(
    ("chance", "step", "said"),
    [
        ("{die: 6 to 1}", "says: <die>", "line 2: this leaves nothing to pick from"),
        ("{die: 1 to 6}", "says: Hello", "no step shows `<die>`"),
        ("{die: 1 to 6}", "{type: <die>, says: <die>}", "`<die>` is used before"),
        ("{die: 1 to 6}", "last_line: <solution>", "<solution> cannot be used"),
        ("{die: 1 to 6}", "secret: 3", "line 4: `secret` cannot be used with `chance`"),
        ("{code: {lenght: 3}}", "says: <code>", "Did you mean `length`?"),
        ("{code: {kinds: [a-z], at_least: 2}}", "says: <code>", "`at_least` counts the `kinds`"),
    ],
)
def test_a_mistake_under_chance_is_told(chance, step, said, tmp_path):
    with pytest.raises(UsageError) as raised:
        load_assignment(str(assignment(tmp_path, f"name: A\nchance: {chance}\nsteps:\n  - {step}\n")))

    assert said in str(raised.value)


def test_a_file_as_notepad_saves_it_is_read_and_a_helper_of_that_name_is_not(tmp_path):
    saved = (IMPORTS + ASKS).replace("\n", "\r\n").encode("utf-16")
    write_files(assignment(tmp_path, SCENARIO), {"checks.py.txt": saved, "checks.py": "raise SystemExit"})

    assert [each.name for each in load_assignment(str(tmp_path)).scenarios] == ["An empty board", "It asks"]


@slow
def test_a_failing_case_is_shrunk_traced_and_replayed(grader, tmp_path):
    checks = """
@check
def letters_are_counted(program, draw):
    text = draw.text("abc", 0, 12)
    program.call("letters", text).expect_returned(len(text))
"""
    source = 'def letters(text):\n    total = 0\n    for c in text:\n        if c != "c":\n'
    source += "            total += 1\n    return total\n"
    [result] = results_of(assignment(tmp_path / "assignment", IMPORTS + checks), [source], lines=True)
    [finding] = result.findings

    replayed = grader(*finding.replay.replace("task_ann", "class/task_ann").split()[1:])

    assert (finding.seen, finding.line) == ("`letters('c')` returned `0`.", 4)
    assert ">>> letters('c')\n0" in replayed.stdout


@slow
def test_a_steered_run_is_replayed_with_its_draws(grader, tmp_path):
    source = 'import random\nprint("lucky")\ndef make():\n    return "".join(random.choices("ab1", k=40))\n'
    chance = "name: A\nchance: {code: {kinds: [a-z, 0-9]}}\nsteps:\n  - {call: make(), returns: <code>}\n"
    [result] = results_of(assignment(tmp_path / "assignment", chance), [source + "make()\n"])

    replayed = grader("replay", "class/task_ann.py", result.findings[0].game.code)

    assert "a" * 40 in result.findings[0].seen and "a" * 40 in replayed.stdout


@slow
def test_students_get_nothing_of_a_hidden_check(grader, tmp_path):
    assignment(tmp_path / "task", FREE_SQUARE + HIDDEN, SCENARIO, solution=COMPUTER)
    write_files(tmp_path / "class", {"task_ann.py": FIRST_SQUARE})

    assert grader("bundle", "students", "--assignment", "task").returncode == 0
    assert grader("bundle", "gradescope", "--assignment", "task").returncode == 0
    given = tmp_path / "for-students"
    write_files(given, {"task_bo.py": COMPUTER})
    [command] = [line for line in (given / "README.md").read_text().split("\n") if line.startswith("grader")]
    checked = grader(*command.partition("#")[0].split()[1:], "task_bo.py", cwd=given)
    result = graded("class", "--assignment", "task", "--jobs", "1", cwd=tmp_path)["task_ann.py"]

    assert "25 out of 25" in checked.stdout
    assert [each["status"] for each in result["scenarios"]] == ["passed", "failed", "failed"]
    pages = [path for path in (tmp_path / "reports").rglob("*.html") if path.parent.name == "students"]
    assert pages
    for path in (*pages, *(path for path in given.rglob("*") if path.is_file())):
        assert "secret" not in path.read_text().lower() and "XOXOXOXO" not in path.read_text(), path
    with zipfile.ZipFile(tmp_path / "autograder.zip") as platforms:
        assert b"the_secret_square" in platforms.read("assignment/checks.py")
        assert "assignment/solution.py" not in platforms.namelist()


@slow
def test_checks_that_may_be_a_students_are_never_run(grader, tmp_path):
    mark = tmp_path / "ran"
    checks = f"{IMPORTS}open({str(mark)!r}, 'w').close()\n{ASKS}"
    home = assignment(tmp_path / "ann" / "assignment", checks, solution="input()").parent
    write_files(home, {"task_ann.py": "print('hi')", "submissions/.keep": ""})

    found = [grader(*command, cwd=home) for command in (["check"], ["scenarios"], ["grade", "submissions"])]
    loose = grader("grade", "assignment", "--assignment", "assignment", cwd=home)
    replayed = grader("replay", "task_ann.py", "seed=0", "--assignment", "assignment", cwd=home)

    assert all(run.returncode and "add --assignment assignment" in run.stderr for run in found)
    assert "lies among the files to grade" in loose.stderr
    assert "hi" in replayed.stdout and not mark.exists()
    load_assignment(str(home / "assignment"))
    assert mark.exists()


@slow
def test_a_change_to_the_checks_grades_again(tmp_path):
    write_files(tmp_path / "class", {"task_ann.py": FIRST_SQUARE})
    scores = []
    for checks in (FREE_SQUARE, FREE_SQUARE.replace('list("X', 'list(" ')):
        assignment(tmp_path / "task", checks)
        scores.append(graded("class", "--assignment", "task", cwd=tmp_path)["task_ann.py"]["score"])

    assert scores == [10, 20]


@slow
def test_pytest_has_a_test_for_each_check(tmp_path):
    assignment(tmp_path / "task", FREE_SQUARE, SCENARIO)
    write_files(tmp_path / "class", {"task_ann.py": COMPUTER.replace("return square", "return square // 2")})
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", "--grader-assignment=task"]

    run = subprocess.run([*command, "class"], cwd=tmp_path, capture_output=True, text=True)

    assert "It chose square 1, which is taken." in run.stdout
    assert "FAILED class/task_ann.py::scenario[The computer takes a free square]" in run.stdout


@slow
def test_a_constant_answer_earns_nothing_where_it_is_right(tmp_path):
    checks = "".join(
        f"@check(points=5)\ndef n{n}(program):\n    program.call('is_odd', {n}).expect_returned({n == 1})\n"
        for n in (1, 2)
    )

    [result] = results_of(
        assignment(tmp_path / "task", IMPORTS + checks), ["def is_odd(n):\n    return True\n"]
    )

    assert [each.score for each in result.scenarios] == [0, 0]
    assert "returned the same value every time" in result.notes[0]


@slow
@needs_runtime
def test_the_browser_plays_a_checks_conversation(chromium, tmp_path):  # noqa: F811
    checks = "@check\ndef echo(program):\n    run = program.run('a')\n    run.type(run.lines[0])\n"
    folder = assignment(tmp_path / "task", f"{IMPORTS}{checks}    run.expect_line('aaaa')\n")
    tab = open_page(chromium, build(tmp_path, "--assignment", folder))

    result = check(tab, "for turn in range(2):\n    print(input() * 2)\n", "task_ann.py")

    assert result == {"score": 100, "findings": []}


def test_a_job_can_be_sent_to_a_worker_that_is_not_forked(tmp_path):
    chance = "name: A\nchance: {die: 1 to 6}\nsteps:\n  - says: <die>\n"
    job = new_job(str(assignment(tmp_path, FREE_SQUARE, f"{SCENARIO}---\n{chance}")))
    job.assignment.exercise.prepare()

    assert repr(pickle.loads(pickle.dumps(job))) == repr(job)


def test_an_own_folder_is_not_taken_for_the_shipped_assignment_of_that_name(grader, tmp_path):
    assignment(tmp_path / "caesar", SCENARIO)

    refused, own = grader("scenarios", "--assignment", "caesar"), grader("scenarios", "caesar")

    assert "write ./caesar" in refused.stderr
    assert "An empty board" in own.stdout
