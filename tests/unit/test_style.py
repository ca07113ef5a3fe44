"""Notes on style are true and few, and cost points only where a teacher says so."""

import json
from textwrap import dedent

import pytest
from conftest import PLAIN, edited
from downloads import write_files

from grader._exercises import load_assignment
from grader._source import Source, SourceFile, joined
from grader._style.notes import style_notes

ASKING = """\
while True:
    reply = input("Number: ")
    if reply.isdigit():
        total += int(reply)
        break
    print("Try again")
"""
LONG_CHOICE = "if mine > 21:\n" + "".join(f"    print(mine, {number})\n" for number in range(9))


def notes(text, **given):
    return {note.kind: note.seen for note in style_notes(Source(dedent(text)), **given)}


def test_the_plain_program_has_no_note():
    assert notes(PLAIN) == {}


def test_names_that_say_nothing_are_listed_once_each_with_their_lines():
    text = "a = 1\nx1 = a\nfor l in [x1]:\n    O = l\n    a = O"

    assert notes(text) == {"names": "Look at `a` (line 1), `x1` (line 2), `l` (line 3) and `O` (line 4)."}


@pytest.mark.parametrize(
    "text",
    [
        "i = 0\nx, y = i, i\nprint(x, y)",
        "x1, y1 = 1, 2\nprint(x1, y1)",
        "for _ in range(3):\n    print([c for c in 'ab'], lambda v: v)",
        "try:\n    with open('a') as f:\n        print(f)\nexcept OSError as e:\n    print(e)",
        "牌 = 1\nprint(牌)",
        "_ = input('Press Enter')",
        "name = input() or 'Sam'\nprint(name == 'Sam' and 'Hi' or 'Bye')",
        "move = input()\nif move == 'hit' or move == 'h':\n    pass",
        "total = 3\nprint(eval('total'))",
        "import art\nimport readline",
        "print('a')\n" * 30,
        "def show():\n    print('''" + "#\n" * 100 + "''')",
    ],
)
def test_what_is_customary_gets_no_note(text):
    assert notes(text) == {}


@pytest.mark.parametrize(
    "test", ["move == 'hit' or 'h'", "move != 'a' and 'b'", "move == ('y' or 'Y')", "'a' or 'b' in move"]
)
def test_half_a_comparison_is_quoted(test):
    assert notes(f"move = input()\nif {test}:\n    pass") == {
        "half-comparison": f"Look at `{test}` (line 2)."
    }


def test_unused_imports_and_variables_inside_and_outside_functions():
    text = "import os.path\nfrom time import sleep\nbet = 5\ndef play():\n    won = 1\nplay()"

    assert notes(text) == {
        "unused-import": "Look at `os.path` (line 1) and `sleep` (line 2).",
        "unused-name": "Look at `bet` (line 3) and `won` (line 5).",
    }


def test_a_name_that_another_file_uses_is_used_and_a_note_names_its_file():
    helper = SourceFile("cards.py", "import time\nimport sys\nSPARE = 1")
    [note] = style_notes(Source(joined("from cards import *\ntime.sleep(1)", [helper])))

    assert (note.seen, note.file, note.line) == ("Look at `sys` (line 2 of cards.py).", "cards.py", 2)


def test_pasted_blocks_are_found_with_or_without_new_names():
    assert notes(f"{ASKING}print(total)\n{ASKING}") == {
        "pasted": "Compare lines 1 to 6 with lines 8 to 13: they are the same code."
    }
    assert "but for names" in notes(LONG_CHOICE + LONG_CHOICE.replace("mine", "theirs"))["pasted"]


def test_a_very_long_function():
    assert "`main` (line 1)" in notes("def main():\n" + "    print()\n" * 61)["long-function"]
    assert notes("def main():\n" + "    print()\n" * 60) == {}


def test_nothing_that_the_assignment_gives_or_asks_for_is_a_fault():
    starter = f"import math\nn = 3\n{ASKING}{ASKING}"

    assert set(notes(starter)) == {"names", "unused-import", "unused-name", "pasted"}
    assert notes(starter, starter=starter) == {}
    assert notes("def f(a, b):\n    return a + b", required=["f"]) == {}


def test_a_dialogue_requires_the_names_in_its_scenarios(tmp_path):
    scenario = "name: Adds\nexamples: [{n: 1}]\nsteps:\n  - call: f(<n>)\n    returns: 1"
    write_files(tmp_path, {"assignment.yaml": "kind: dialogue", "scenarios.yaml": scenario})

    assert set(load_assignment(str(tmp_path)).exercise.required_names()) == {"f", "n"}


def test_what_is_not_python_is_not_read():
    assert style_notes(Source("a = (")) is None


def test_blackjack_takes_a_starter(tmp_path):
    write_files(tmp_path, {"assignment.yaml": "starter: |\n  SUITS = ['hearts']\n"})
    starter = load_assignment(str(tmp_path)).exercise.starter().decode()

    assert starter.startswith("# TODO: replace this line") and starter.endswith("\nSUITS = ['hearts']\n")


UNTIDY = edited("import random\n", "import random\nimport os\n") + "\nq = 1\nif q == 2 or 3:\n    pass\n"


def checked(grader, tmp_path, settings, source=UNTIDY):
    files = {
        "task/assignment.yaml": f"extends: milestone-1\n{settings}",
        "blackjack_maren_tolliver.py": source,
    }
    write_files(tmp_path, files)
    return grader("check", "blackjack_maren_tolliver.py", "--assignment", "task", "--no-lines")


@pytest.mark.slow
def test_notes_cost_nothing_and_reach_the_terminal_the_page_and_the_results(grader, tmp_path):
    run = checked(grader, tmp_path, "")
    grader("grade", "blackjack_maren_tolliver.py", "--assignment", "task", "--jobs", "1")
    [result] = json.loads((tmp_path / "reports/results.json").read_text(encoding="utf-8"))["submissions"]
    [page] = (tmp_path / "reports/students").glob("*.html")

    assert run.returncode == 0 and "100 out of 100" in run.stdout and "`os` (line" in run.stdout
    assert [note["kind"] for note in result["style"]] == ["half-comparison", "names", "unused-import"]
    assert result["style"][0]["file"] == "blackjack_maren_tolliver.py"
    assert "<code>q == 2 or 3</code>" in page.read_text(encoding="utf-8")


@pytest.mark.slow
def test_with_points_each_note_costs_a_fifth_and_comes_after_every_mistake(grader, tmp_path):
    run = checked(grader, tmp_path, "style_points: 10")
    unsigned = checked(grader, tmp_path, "style_points: 10", UNTIDY.partition("\n")[2])

    assert run.returncode == 1 and "104 out of 110" in run.stdout
    assert unsigned.stdout.index("name-comment") < unsigned.stdout.index("style)")


@pytest.mark.slow
def test_notes_can_be_turned_off(grader, tmp_path):
    assert "Style" not in checked(grader, tmp_path, "style_notes: false").stdout
