"""A dialogue's marks rest on neither luck nor an answer that the grader made up."""

import pytest
from conftest import edited
from dialogues import grade_by, kinds
from downloads import write_files

from grader._errors import UsageError
from grader._exercises import load_assignment

pytestmark = pytest.mark.slow

SIZES = """
name: Small
steps: [{type: 3, last_line: small}]
---
name: Tiny
steps: [{type: 0.5, last_line: small}]
---
name: Large
steps: [{type: 30, last_line: large}]
"""
SPINS = "---\n".join(
    f"name: {colour}\nsteps: [{{secret: {n}, range: 1 to 3}}, {{type: red, says: [{colour}, {result}]}}]\n"
    for n, colour, result in [
        (1, "It is red", "win"),
        (2, "It is blue", "lose"),
        (3, "It is pink", "lose"),
    ]
)
SPINNER = """import random
colour = random.choice(["pink", "red", "blue"])
bet = input("Bet: ")
print("It is", colour, "so you", "win" if bet == colour else "lose")
"""


def test_a_constant_answer_earns_only_the_points_for_running(tmp_path):
    programs = {
        "constant": 'input()\nprint("small")',
        "flawed": 'print("small" if float(input()) < 2 else "large")',
    }

    results = grade_by(tmp_path, SIZES, programs)

    assert results["constant"]["score"] == 10
    assert "the same reply every time, `small`" in results["constant"]["notes"][0]
    assert results["flawed"]["score"] > 50


def test_a_constant_function_earns_nothing_for_its_values(tmp_path):
    scenarios = "---\n".join(
        f"name: Case {n}\npoints: 10\nsteps:\n  - call: is_big({n})\n    returns: {n > 2}\n" for n in range(4)
    )

    (result,) = grade_by(tmp_path, scenarios, {"constant": "def is_big(n):\n    return False"}).values()

    assert (result["score"], result["max_score"]) == (10, 50)


def test_no_answer_is_made_up_to_get_past_a_crash(tmp_path):
    scenarios = "name: Area\nsteps: [{type: 1.5}, {type: 4, says: 6}]"
    programs = {
        "whole": 'width = int(input("Width: "))\nprint(width * float(input("Height: ")))',
        "twice": 'width = input("Width? ")\nprint(round(float(input("The width: ")) * float(input())))',
        "age": 'int(input("Age: "))\nprint(round(float(input("Width: ")) * float(input("Height: "))))',
    }

    results = grade_by(tmp_path, scenarios, programs)

    assert [(f["kind"], f["line"]) for f in results["whole"]["findings"]] == [("crash", 1)]
    assert results["twice"]["score"] < 100
    assert results["age"]["score"] == 100


def test_outcomes_may_be_listed_in_any_order(tmp_path):
    programs = {
        "right": SPINNER,
        "swapped": edited("==", "!=", source=SPINNER),
        "nopink": edited('"pink"', '"blue"', source=SPINNER),
    }

    results = grade_by(tmp_path, SPINS, programs)

    assert (results["right"]["score"], results["right"]["notes"]) == (100, [])
    assert set(kinds(results["swapped"])) == set(kinds(results["nopink"])) == {"not-said"}


def test_a_scenario_that_the_solution_passes_by_chance_is_refused(tmp_path):
    files = {"assignment.yaml": "kind: dialogue\nsolution: solution.py", "solution.py": SPINNER}
    always = write_files(
        tmp_path / "a", files | {"scenarios.yaml": "name: A\nsteps: [{type: red, says: so}]"}
    )
    lucky = write_files(
        tmp_path / "b", files | {"scenarios.yaml": "name: A\nsteps: [{type: red, last_line: <solution>}]"}
    )

    assert len(load_assignment(str(always)).scenarios) == 1
    with pytest.raises(UsageError, match="only by chance"):
        load_assignment(str(lucky))


def test_any_file_name_will_do_where_none_is_set(tmp_path):
    folder = write_files(tmp_path / "a", {"assignment.yaml": "kind: dialogue", "scenarios.yaml": SIZES})

    assert "file-name" not in load_assignment(str(folder)).exercise.rules
