"""Every example in docs/checks.md is proved by a solution, and tells right programs from wrong ones."""

import pytest
from checked import COMPUTER, EXAMPLES, HANGMAN, assignment, example, results_of, told
from conftest import edited
from downloads import write_files

from grader._assignment.students_copy import students_copy
from grader._exercises import LOADER, load_assignment

DICE = """import random
a, b = random.randint(1, 6), random.randint(1, 6)
print("You rolled", a, "and", b)
print("Total:", a + b)
"""
ROCK = """import random
move = input("Move: ")
mine = random.choice(["paper", "scissors", "rock"])
print("Computer chose", mine)
print({"rock": "Tie", "paper": "You lose", "scissors": "You win"}[mine])
"""
SEVERAL = """import random
def generate_password():
    return "".join(random.choice(kind) for kind in ("abc", "XYZ", "123") * 3)
names = ["Ann", "Bo", "Cy"]
random.shuffle(names)
print("Turns:", ", ".join(names))
a, b = random.randint(1, 9), random.randint(1, 9)
print("Right" if int(input(f"What is {a} times {b}? ")) == a * b else "No")
"""
SNAKE_EYES = """import random
rolls, a, b = 0, 0, 0
while a + b != 2:
    a, b, rolls = random.randint(1, 6), random.randint(1, 6), rolls + 1
    print("Rolled:", a, b)
print("It took you", rolls, "rolls.")
"""
BANK = """import sys
class Account:
    def __init__(self, balance):
        self.balance = balance
    def withdraw(self, amount):
        if amount > self.balance:
            raise ValueError
        self.balance -= amount
if len(sys.argv) > 1:
    with open("out.txt", "w") as out:
        print(*sorted(open(sys.argv[1]).read().split()), file=out)
"""
PICK = 'word = random.choice(["python", "banana", "guitar"])'
BY_INDEX = 'WORDS = ["guitar", "python", "banana"]\nn = random.randint(1, 3)', "word", "WORDS[n - 1]"
ONE_POOL = 'random.choice(kind) for kind in ("abc", "XYZ", "123") * 3', 'random.choices("abcXYZ123!?#", k=60)'

# By a few words of the example: its solution, and edits to that with what the student is then told.
CASES = {
    "first die + second die": (
        DICE,
        {
            ("random.randint(1, 6), random.randint(1, 6)", "random.choices(range(1, 7), k=2)"): "",
            ("6)\n", "7)\n"): "In one run it was `7`",
            ("= random.randint", "= random.randrange"): "The first die is never `6`",
            ("a + b", "a + b - (a == b == 5)"): "It must print the line `Total: 10`",
            ("random\n", "random\nrandom.seed(3)\n"): "seeds its randomness",
        },
    ),
    "Who wins": (
        ROCK,
        {
            ('"paper", "scissors", "rock"]', '"paper", "rock"]'): "is never `scissors`",
            ('"Tie"', '"You lose"'): "It printed `You lose`",
        },
    ),
    "A right letter is shown": (
        HANGMAN,
        {
            (PICK, "@", "word", BY_INDEX[2], "@", BY_INDEX[0]): "",
            (PICK, 'word = "banana"'): "The secret word is the same every time",
            ('"guitar"]', '"guitar", "tiger"]'): "In one run it was `tiger`",
        },
    ),
    "Everyone gets a turn": (
        SEVERAL,
        {
            ("random.shuffle(names)", "names = random.choices(names, k=3)"): "It must have just these",
            ONE_POOL: "The grader steered your random numbers",
            ("a * b", "a + b"): "it must say `Right`",
        },
    ),
    "UNFINISHED_BOARDS": (
        COMPUTER,
        {
            ("return square", "return 0"): "It chose square 0, which is taken.",
            (
                "return square",
                "board[square] = team\n            return square",
            ): "changes a value that it was given",
        },
    ),
    "game.secret": (
        HANGMAN,
        {
            (PICK, f'name = input("Name? ")\n{PICK}', 'lose")\n', 'lose")\ninput("Again? ")\n'): "",
            ('"", 6', '"", 7'): "It printed `Wrong! 6 lives left`",
            ("guessed += letter", "guessed = letter"): "The secret was",
        },
    ),
    "snake_eyes": (
        SNAKE_EYES,
        {
            ("a + b != 2", "1 not in (a, b)"): "It must roll until both are 1.",
            ("= 0, 0, 0", "= 1, 0, 0"): "It printed `It took you",
        },
    ),
    "overdrawn": (
        BANK,
        {
            ("amount > self", "amount >= self"): "ValueError",
            ("raise ValueError", "return"): "It raised no ValueError.",
            ("sorted(", "list("): "It must have the names in order.",
        },
    ),
}


@pytest.mark.parametrize("words", CASES)
def test_a_students_copy_has_the_same_checks(words, tmp_path):
    own = load_assignment(str(assignment(tmp_path / "task", example(words))))

    copy = load_assignment(str(write_files(tmp_path, students_copy(LOADER, own)) / "assignment"))

    assert [(each.name, getattr(each.script, "picks", ())) for each in copy.scenarios] == [
        (each.name, getattr(each.script, "picks", ())) for each in own.scenarios
    ]


def test_every_example_has_a_case():
    assert sorted(map(example, CASES)) == sorted(EXAMPLES)


@pytest.mark.slow
@pytest.mark.parametrize("words", CASES)
def test_an_example_tells_right_from_wrong(words, tmp_path):
    solution, changes = CASES[words]
    folder = assignment(tmp_path / "task", example(words), solution=solution)

    results = results_of(folder, [edited(*change, source=solution) for change in changes])

    for result, said in zip(results, changes.values(), strict=True):
        assert (result.error, result.partial) == (None, "")
        assert said in told(result)
        assert (result.score == result.max_score) == (not said), told(result)
