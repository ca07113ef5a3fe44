"""The two shipped dialogues, on right programs and on beginners' mistakes."""

import pytest
from conftest import PROGRAMS, edited, graded
from dialogues import CHECKER, GUESSER, kinds
from downloads import write_files

from grader._exercises import load_assignment

pytestmark = pytest.mark.slow

PICK = "secret = random.randint(1, 100)"
RETRY = '    guess = int(input("Try again: "))'
PLAY = "def play():\n" + "".join(f"    {line}\n" for line in GUESSER.split("\n")[2:])
MENU = """
while (choice := input("1) Play  2) Quit: ")) != "2":
    if choice == "1":
        play()
"""


def guesser(*changes):
    return edited(*changes, source=GUESSER)


def checker(*changes):
    return edited(*changes, source=CHECKER)


GUESSERS = {
    "one short": (guesser("randint", "randrange"), ["never-picked"]),
    "one long": (guesser("100)", "101)"), ["out-of-range"]),
    "from zero": (guesser("random.randint(1, 100)", "int(random.random() * 101)"), ["out-of-range"]),
    "constant": (guesser("random.randint(1, 100)", "42"), ["same-secret"]),
    "seeded": (guesser(PICK, f"random.seed(4)\n{PICK}"), ["seeded-secret"]),
    "given away": (guesser(PICK, f"{PICK}\nprint(secret)"), ["given-away"]),
    "picked again": (guesser(RETRY, f"{RETRY}\n    {PICK}"), ["secret-changes"]),
    "swapped": (guesser("guess < secret", "guess > secret"), ["not-said"]),
    "misspelt": (guesser("too low", "to low"), ["misspelt"]),
    "one try": (guesser(RETRY, "    break"), ["ends-early"]),
    "guess lost": (guesser(PICK, f'{PICK}\nguess = int(input("Pick one: "))'), ["keeps-asking"]),
    "first guess unanswered": (
        guesser(
            f"\n{RETRY}", "", "    if guess <", f"{RETRY}\n    if guess <", "else:", "elif guess > secret:"
        ),
        ["not-said"],
    ),
    "first guess is text": (
        guesser(PICK, f'{PICK}\nguess = input("I have a number. Guess it: ")'),
        ["keeps-asking"],
    ),
    "a name, then swapped": (
        guesser(PICK, f'name = input("Name? ")\n{PICK}\nprint("Go")', "guess < secret", "guess > secret"),
        ["not-said"],
    ),
    "three bugs": (
        guesser(PICK, "secret = random.randrange(100)\nprint(secret)", "guess < secret", "guess > secret"),
        ["not-said", "out-of-range", "given-away"],
    ),
}
ALSO_RIGHT = {
    "menu": "# Nadia Orlov\nimport random\n" + PLAY + MENU,
    "goes on": guesser(RETRY, f'    if input("Go on? ") != "y":\n        break\n{RETRY}'),
    "theme": guesser(PICK, f'{PICK}\nwhile input("cats or dogs? ") not in ("cats", "dogs"):\n    pass'),
    "players": guesser(PICK, f'{PICK}\nwhile int(input("How many of you? ")) > 4:\n    pass'),
    "lucky": guesser(PICK, f'{PICK}\nlucky = int(input("Before you guess, your lucky number? "))'),
    "name reused": guesser(PICK, f'{PICK}\nguess = int(input("Age: "))\nif guess < 9:\n    print("Wow")'),
    "each player": guesser(PICK, f'for _ in range(int(input("Players: "))):\n    input("Name: ")\n{PICK}'),
    "ready": guesser(PICK, f'{PICK}\nready = input("Ready to guess? ")'),
    "remainder": guesser("randint(1, 100)", "randint(0, 99999) % 100 + 1"),
    "two last": GUESSER + 'input("Your name, for the board: ")\ninput("Press Enter.")\n',
    "tally": GUESSER + 'print("Guesses too low: 2")\nprint("Guesses too high: 3")\n',
}
CHECKERS = {
    "nine": (checker("< 8", "<= 8"), ["wrong-return"]),
    "case": (checker("username.lower() in password.lower()", "username in password"), ["wrong-return"]),
    "no function": (checker("is_password_good", "check"), ["no-function"]),
    "sentence": (checker('"GOOD"', '"It is GOOD"'), ["misspelt"]),
    "only the function": (CHECKER.split("username = input")[0] + "# TODO: ask\n", ["never-asks", "no-todo"]),
    "typo": (checker("< 8:", "< 8"), ["syntax"]),
}


def grade_all(folder, assignment, sources):
    stem = assignment.replace("-", "_")
    files = {name: f"{stem}_nadia_{name.replace(' ', '_')}.py" for name in sources}
    write_files(folder / "class", {files[name]: source for name, source in sources.items()})
    results = graded("class", "--assignment", assignment, cwd=folder)
    return {name: results[file] for name, file in files.items()}


@pytest.mark.parametrize("assignment", ["guess-my-number", "password-checker"])
def test_eight_styles_get_full_marks(assignment, tmp_path):
    results = graded(PROGRAMS / assignment, "--assignment", assignment, cwd=tmp_path)

    assert [(r["score"], r["partial"], kinds(r)) for r in results.values()] == [(100, "", [])] * 8


def test_questions_and_draws_of_the_students_own_cost_nothing(tmp_path):
    results = grade_all(tmp_path, "guess-my-number", ALSO_RIGHT)

    marks = {name: (result["score"], result["partial"]) for name, result in results.items()}
    assert marks == dict.fromkeys(ALSO_RIGHT, (100, ""))


@pytest.mark.parametrize(
    ("assignment", "cases"),
    [("guess-my-number", GUESSERS), ("password-checker", CHECKERS)],
    ids=["guess", "password"],
)
def test_each_mistake_is_named_once_and_costs_points(assignment, cases, tmp_path):
    results = grade_all(tmp_path, assignment, {name: source for name, (source, _) in cases.items()})

    assert {name: kinds(r) for name, r in results.items()} == {
        name: want for name, (_, want) in cases.items()
    }
    assert all(40 < result["score"] < 100 for result in results.values())


def test_a_secret_that_is_picked_once_from_the_first_guess_is_not_said_to_change(tmp_path):
    first = 'guess = int(input("Guess: "))\n'
    late = (
        f"import random\n{first}secret = random.randint(1, max(guess, 1))\n"
        + GUESSER[GUESSER.index("while") :]
    )

    assert "secret-changes" not in kinds(grade_all(tmp_path, "guess-my-number", {"late": late})["late"])


@pytest.mark.thorough
@pytest.mark.parametrize("verdict", [True, False])
def test_a_fixed_answer_does_not_pass(verdict, tmp_path):
    source = checker("    if len(password) < 8:", f"    return {verdict}\n    if len(password) < 8:")

    assert grade_all(tmp_path, "password-checker", {"fixed": source})["fixed"]["score"] <= 40


@pytest.mark.parametrize("assignment", ["guess-my-number", "password-checker"])
def test_the_starter_is_known_and_earns_nothing_for_running(assignment, tmp_path):
    starter = load_assignment(assignment).exercise.starter().decode()

    result = grade_all(tmp_path, assignment, {"starter": starter})["starter"]

    assert (kinds(result)[0], result["score"]) == ("starter", 2)
