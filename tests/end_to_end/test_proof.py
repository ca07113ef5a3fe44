"""An edit is offered only when it is proved, and the teacher's solution helps without reaching a student."""

import html
import re

import pytest
from dialogues import grade_by

pytestmark = pytest.mark.slow

SOLUTION = """\
def count_up_to(limit, numbers):
    tally = 0
    for number in numbers:
        if number <= limit:
            tally += 1
    return tally
"""
CALLS = {"5, [1, 9]": 1, "0, [1, 9]": 0, "9, [1, 4, 9]": 3, "20, [1, 9]": 2, "3, []": 0}
SCENARIOS = "---\n".join(
    f"name: Case {number}\nsteps:\n  - call: count_up_to({given})\n    returns: {wanted}\n"
    for number, (given, wanted) in enumerate(CALLS.items(), 1)
)
HEAD = "def count_up_to(top, xs):\n"
LOOP = "    for place, x in enumerate(xs):\n        if x > top:\n            return place\n"
PROGRAMS = {
    "right": HEAD + LOOP + "    return len(xs)\n",
    "noreturn": HEAD + LOOP,
    "twobugs": HEAD + LOOP.replace(">", ">="),
    "crash": HEAD + "    if top < xs[0]:\n        return 0\n" + LOOP,
    "tryout": HEAD + LOOP + "print(count_up_to(1, my_list))\n",
    "unwritten": HEAD + "    pass\n",
    "fitted": HEAD + "    n = 0\n    for x in xs:\n        if x < 9:\n            n += 1\n    return n\n",
}
HOPELESS = HEAD + "    return [][0]\n"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("proof")


@pytest.fixture(scope="module")
def results(root):
    return grade_by(root, SCENARIOS, PROGRAMS, SOLUTION, lines=True)


@pytest.fixture(scope="module")
def without_solution(tmp_path_factory):
    programs = {"crash": PROGRAMS["crash"], "unwritten": PROGRAMS["unwritten"], "hopeless": HOPELESS}
    return grade_by(tmp_path_factory.mktemp("alone"), SCENARIOS, programs, lines=True)


def lines(result):
    return sorted(finding["line"] for finding in result["findings"])


@pytest.mark.parametrize("name", ["noreturn", "twobugs", "crash", "tryout", "unwritten", "fitted"])
def test_the_mended_program_is_right_beyond_the_scenarios(results, name):
    names = {}

    exec(results[name]["mended"][f"task_{name}.py"], names)

    assert all(finding["edit"] for finding in results[name]["findings"])
    assert [names["count_up_to"](top, [2, 6, 7]) for top in range(9)] == [0, 0, 1, 1, 1, 1, 2, 3, 3]
    assert names["count_up_to"](1, []) == 0


def test_a_missing_return_is_put_after_the_loop(results):
    [finding] = results["noreturn"]["findings"]

    assert (finding["line"], finding["gap"]) == (4, True)


def test_two_bugs_that_one_search_mends_get_a_line_each(results):
    assert lines(results["twobugs"]) == [3, 4]


def test_a_crash_that_can_only_become_a_wrong_answer_gets_no_edit(without_solution):
    [finding] = without_solution["hopeless"]["findings"]

    assert (finding["line"], finding["edit"], without_solution["hopeless"]["mended"]) == (2, None, None)


def test_a_right_program_is_not_mended(results):
    assert results["right"]["mended"] is None


def test_only_the_teacher_sees_what_the_solution_lent(results, root):
    def text_of(page):
        return html.unescape(re.sub(r"<[^>]+>", "", (root / "reports" / page).read_text(encoding="utf-8")))

    teachers, students = text_of("instructor/unwritten.html"), text_of("students/unwritten.html")

    assert "tally += 1" in teachers.partition("The program with the proved edits")[2]
    assert "tally" not in students and "from the solution" not in students


@pytest.mark.parametrize("name", ["crash", "unwritten"])
def test_the_marks_are_the_same_without_the_solution(results, without_solution, name):
    assert without_solution[name]["rules"] == results[name]["rules"]


MENU = """\
tasks = []
while (choice := input("Choice: ")) != "4":
    if choice == "1":
        tasks.append(input("Task: "))
    elif choice == "2":
        print(*tasks)
    elif choice == "3":
        tasks.pop(int(input("Number: ")))
"""
MENU_SCENARIOS = """\
name: Add
steps:
  - type: [1, milk]
  - {type: 2, says: milk}
---
name: Remove
steps:
  - type: [1, milk, 1, eggs, 3, 1]
  - {type: 2, says: eggs, never: milk}
"""


def test_a_question_whose_answer_is_mishandled_is_mended_and_not_taken_for_an_extra(tmp_path):
    [finding] = grade_by(tmp_path, MENU_SCENARIOS, {"menu": MENU}, lines=True)["menu"]["findings"]

    assert (finding["line"], finding["edit"]["summary"]) == (8, "`- 1` added")


SIZES = """\
name: Small
steps: [{type: 1, says: small}]
---
name: Middling
steps: [{type: 5, says: middling}]
---
name: Large
steps: [{type: 9, says: large}]
"""


def test_a_mistake_that_is_made_in_two_scenarios_is_mended_in_both(tmp_path):
    source = 'n = int(input())\nif n < 1:\n    print("small")\nif n == 5:\n    print("middling")\n'
    source += 'if n > 9:\n    print("large")\n'

    result = grade_by(tmp_path, SIZES, {"sizes": source}, lines=True)["sizes"]

    assert result["mended"] == {"task_sizes.py": source.replace("< 1", "<= 1").replace("> 9", ">= 9")}
