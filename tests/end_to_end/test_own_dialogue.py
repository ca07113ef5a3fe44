"""A teacher's own dialogue, from the manual's example to a graded class."""

import json
import shlex
import subprocess
import sys
import zipfile

import pytest
from conftest import edited, graded
from dialogues import (
    CARD_WORDS,
    GUESSER,
    OTHER_EXAMPLES,
    OVER_65,
    SCENARIOS,
    SETTINGS,
    SOLUTION,
    kinds,
    tickets,
)
from downloads import write_files

from grader._errors import UsageError
from grader._exercises import load_assignment

pytestmark = pytest.mark.slow

CLASS = {
    "tickets_ada_quill.py": OVER_65,
    "tickets_bo_marsh.py": edited("Age: ", "How old are you? ", source=SOLUTION),
    "tickets_cy_dunn.py": edited(">= 65", "in range(65, 100)", source=SOLUTION),
}
LEVELS = """
name: A game
steps:
  - type: 10
  - {secret: any, range: 1 to 10}
  - {type: <secret - 1>, says: too low}
  - {type: <secret>, then: ends}
---
name: A level that is too small
steps:
  - type: [0, 100]
  - {secret: 42, range: 1 to 100}
  - {type: 42, then: ends}
"""
PLAIN_100 = "---\nname: Wide\nsteps: [{type: 100}, {secret: 42, range: 1 to 100}, {type: 42, then: ends}]"
PICKS_LATE = """import random
def main():
    level = guess = 0
    while level < 1:
        level = int(input("Level: "))
    while guess < 1:
        guess = int(input("Guess: "))
    level = random.randint(1, level)
    while guess != level:
        print("too low" if guess < level else "too high")
        guess = int(input("Guess: "))
main()
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    tickets(folder)
    write_files(folder / "class", CLASS)
    return folder, graded("class", "--assignment", "tickets", "--junit", "junit.xml", cwd=folder, lines=True)


def test_a_boundary_is_found_with_its_line_and_prompts_are_free(course):
    _, results = course
    (finding,) = results["tickets_ada_quill.py"]["findings"]

    assert (finding["seen"], finding["wanted"]) == ("`price(65)` returned `9`.", "It must return `6`.")
    assert finding["line"] == 4
    assert (results["tickets_bo_marsh.py"]["score"], results["tickets_bo_marsh.py"]["max_score"]) == (
        100,
        100,
    )


def test_the_replay_command_makes_the_same_call(course, grader):
    folder, results = course
    command = shlex.split(results["tickets_ada_quill.py"]["findings"][0]["replay"])

    done = grader(*command[1:-1], folder / "tickets", cwd=folder / "class", input="")

    assert ">>> price(65)\n9\n" in done.stdout


def test_a_hidden_scenario_is_shown_only_to_the_teacher(course):
    reports = course[0] / "reports"

    assert "A very old visitor" in (reports / "instructor/cy-dunn.html").read_text(encoding="utf-8")
    page = (reports / "students/cy-dunn.html").read_text(encoding="utf-8")
    assert "A hidden run shows a mistake" in page
    assert "very old" not in page and ">104<" not in page


def test_no_output_speaks_of_cards(course, grader):
    folder, _ = course
    checked = grader("check", "class/tickets_ada_quill.py", "--assignment", "tickets", cwd=folder)
    files = [(folder / name).read_text(encoding="utf-8") for name in ("junit.xml", "reports/grades.csv")]

    assert "price(65)" in checked.stdout
    assert CARD_WORDS.findall(" ".join([checked.stdout, *files])) == []


def test_students_get_recorded_answers_and_never_the_solution(course, grader, tmp_path):
    assert grader("bundle", "students", "--assignment", course[0] / "tickets").returncode == 0
    given = tmp_path / "for-students"
    everything = "".join(path.read_text(encoding="utf-8") for path in given.rglob("*") if path.is_file())
    write_files(given, CLASS)

    wrong, right = (grader("check", name, cwd=given) for name in list(CLASS)[:2])

    assert "def price" not in everything and "very old" not in everything
    assert "`price(65)` returned `9`." in wrong.stdout
    assert "100 out of 100" in right.stdout


def test_a_platforms_bundle_marks_as_the_teacher_does_without_the_solution(course, grader, tmp_path):
    folder, results = course
    assert grader("bundle", "gradescope", "--assignment", folder / "tickets").returncode == 0
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(tmp_path / "source")
    write_files(tmp_path / "submission", {"tickets_cy_dunn.py": CLASS["tickets_cy_dunn.py"]})

    grader("autograde", "gradescope", "submission", "--assignment", "source/assignment")

    assert not list((tmp_path / "source").rglob("*.py"))
    assert (
        json.loads((tmp_path / "results.json").read_bytes())["score"]
        == results["tickets_cy_dunn.py"]["score"]
        < 100
    )


@pytest.mark.thorough
def test_pytest_has_a_test_for_each_scenario(course):
    command = [sys.executable, "-m", "pytest", "-q", "--grader-assignment=tickets", "class", "-k", "ada"]

    done = subprocess.run(command, cwd=course[0], capture_output=True, encoding="utf-8")

    assert "FAILED class/tickets_ada_quill.py::scenario[Grown-ups]" in done.stdout
    assert CARD_WORDS.findall(done.stdout) == []


def test_a_failing_input_is_shrunk_to_the_smallest(tmp_path):
    big = "name: Any age\ninputs: {age: 0 to 100000}\nruns: 10\nsteps: [{type: <age>, last_line: <solution>}]"
    tickets(tmp_path, scenarios=big)
    write_files(tmp_path / "class", {"tickets_di.py": edited(">= 65", "in range(65, 777)", source=SOLUTION)})

    (result,) = graded("class", "--assignment", "tickets", cwd=tmp_path).values()

    assert result["findings"][0]["game"]["moves"] == ["777"]


def test_a_crash_before_the_secret_is_not_put_down_to_its_range(tmp_path):
    tickets(tmp_path, "kind: dialogue\nfile_name: game.py", LEVELS)
    source = edited("randint(1, 100)", 'randint(1, int(input("Level: ")))', source=GUESSER)
    write_files(tmp_path / "class", {"Ada Quill/game.py": source})

    (result,) = graded("class", "--assignment", "tickets", cwd=tmp_path).values()

    assert (result["student"], kinds(result)) == ("Ada Quill", ["crash"])


@pytest.mark.parametrize(
    ("level", "check", "kind"),
    [("-5", "", "not-after-opening"), ("0", "", "not-after-opening"), ("0", ", asks: Level", "wrong-prompt")],
)
def test_a_level_that_should_be_refused_is_not_called_a_fixed_secret(level, check, kind, tmp_path):
    scenarios = edited("type: [0, 100]", f"{{type: {level}{check}}}\n  - type: 100", source=LEVELS)
    tickets(tmp_path, "kind: dialogue\nfile_name: game.py", scenarios + PLAIN_100)
    source = edited("randint(1, 100)", 'randint(1, abs(int(input("Level: "))) or 1)', source=GUESSER)
    write_files(tmp_path / "class", {"game.py": source})

    (result,) = graded("class", "--assignment", "tickets", cwd=tmp_path).values()

    assert kinds(result) == [kind]


def test_a_secret_may_be_picked_only_after_a_guess_is_accepted(tmp_path):
    refused = (
        "name: Refused\nsteps: [{type: 20}, {secret: 7, range: 1 to 20}, {type: 0}, {type: 7, then: ends}]"
    )
    tickets(tmp_path, "kind: dialogue\nfile_name: game.py", f"{refused}\n---{LEVELS}")
    write_files(tmp_path / "class", {"game.py": PICKS_LATE})

    (result,) = graded("class", "--assignment", "tickets", cwd=tmp_path).values()

    assert (result["score"], result["partial"], kinds(result)) == (100, "", [])


def test_a_program_that_refuses_the_level_is_not_excused(tmp_path):
    least = "name: Least\nsteps: [{type: 1}, {secret: 1, range: 1 to 1}, {type: 1, says: got it}]"
    tickets(tmp_path, "kind: dialogue\nfile_name: game.py", f"{least}\n---{LEVELS}")
    asks = 'while (level := int(input("Level: "))) not in (1, 2):\n    pass\nsecret ='
    write_files(tmp_path / "class", {"game.py": edited("secret =", asks, "100", "level", source=GUESSER)})

    (result,) = graded("class", "--assignment", "tickets", cwd=tmp_path).values()

    assert kinds(result) == ["no-secret"]
    assert result["findings"][0]["game"]["moves"] == ["0", "100"]


def test_an_example_for_which_the_solution_prints_nothing_costs_nothing(tmp_path):
    tickets(
        tmp_path, scenarios="name: Any\ninputs: {age: [ten, 9]}\nsteps: [{type: <age>, line: <solution>}]"
    )
    write_files(tmp_path / "class", {"tickets_di.py": SOLUTION})

    assert graded("class", "--assignment", "tickets", cwd=tmp_path)["tickets_di.py"]["score"] == 100


def test_an_accent_matches_however_it_was_saved(tmp_path):
    tickets(tmp_path, "kind: dialogue\ntitle: Tea", "name: Tea\nsteps: [{line: cafe\u0301, then: ends}]")
    write_files(tmp_path / "class", {"tea_di.py": "print('caf\xe9')"})

    assert graded("class", "--assignment", "tickets", cwd=tmp_path)["tea_di.py"]["score"] == 100


def test_an_accent_in_the_title_does_not_split_its_word(tmp_path):
    assignment = load_assignment(str(tickets(tmp_path, "kind: dialogue\ntitle: Cafe\u0301s", LEVELS)))

    assert (assignment.name, assignment.exercise.identity.file_name) == ("caf\xe9s", "caf\xe9s_<name>.py")


def test_uncommon_characters_are_read_as_utf_8(tmp_path):
    name = "敛获冻告" * 2
    folder = tickets(tmp_path, scenarios=edited("An adult", name, source=SCENARIOS))

    assert load_assignment(str(folder)).scenarios[0].name == name


def test_a_forgotten_kind_is_named(tmp_path):
    with pytest.raises(UsageError, match="line 1: `title` needs the line `kind: dialogue`"):
        load_assignment(str(tickets(tmp_path, edited("kind: dialogue\n", "", source=SETTINGS))))


def test_a_solution_that_python_cannot_read_is_named_with_its_line(tmp_path):
    folder = write_files(tickets(tmp_path), {"solution.py": edited("< 12:", "< 12", source=SOLUTION)})

    with pytest.raises(UsageError, match=r"solution\.py: Python cannot read this: .*line 2"):
        load_assignment(str(folder))


def test_the_manuals_other_examples_are_valid(tmp_path):
    listed, described, secret = OTHER_EXAMPLES
    steps = "steps: [{type: <password>, then: ends}]\n"
    scenarios = f"name: a\n{steps}{listed}---\nname: b\n{steps}{described}---\n{secret}"

    assignment = load_assignment(str(tickets(tmp_path, "kind: dialogue", scenarios)))

    assert [len(each.script.examples) for each in assignment.scenarios] == [2, 200, 12]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("costs $9", "costs $8", "solution.py fails this scenario"),
        ("never: costs", "nevr: costs", "never"),
        ("type: ten", "type: <years>", "`<years>` has no value"),
        ("never: costs", "never: costs #1", "quotes"),
        ("age: 0 to 20", "age: 20 to 0", "low to high"),
        ("price(<age>)", "price(age)", "is not a name and plain values"),
        ("type: 104\n    says: $6", "{secret: 4, range: 1 to 9}", "checks nothing"),
        ("name: Grown-ups", "name: An adult!", "too like `An adult`"),
        ("never: costs", "line: <solution>", "the solution prints no line"),
        ("call: price", "call: cost", "no function called `cost`"),
        ("- type: 104", "- secret: 4", "range: 1 to 100"),
    ],
)
def test_a_mistake_in_a_scenario_is_named_with_its_place(old, new, message, tmp_path):
    folder = tickets(tmp_path, SETTINGS, edited(old, new, source=SCENARIOS))

    with pytest.raises(UsageError) as raised:
        load_assignment(str(folder))

    assert message in str(raised.value)
    assert "scenarios.yaml" in str(raised.value)
