"""A draft from a solution passes programs that are built differently, and catches a beginner's bugs."""

import re
from typing import NamedTuple

import pytest
from conftest import PLAIN, ROOT, edited
from dialogues import SCENARIOS, SOLUTION, tickets
from downloads import write_files

from grader._batch.drafting import draft_assignment
from grader._batch.from_solution import Request
from grader._batch.job import grade, new_job
from grader._model.submission import Submission

pytestmark = pytest.mark.slow


class Task(NamedTuple):
    solution: str
    right: str  # in other words, and built another way
    bugs: list[tuple[str, str]]  # each an edit to the solution


TASKS = {
    "verdicts on a time": Task(
        """hours, minutes = input("Time: ").split(":")
time = int(hours) + int(minutes) / 60
if 9 <= time <= 17:
    print("The shop is open now.")
else:
    print("The shop is closed now.")
""",
        """print("*** Shop ***")
clock = input("What time is it? ").zfill(5)
assert "00:00" <= clock <= "23:59" and clock[3:] < "60"
print("Open!" if "09:00" <= clock <= "17:00" else "Sorry, closed.")
""",
        [("9 <=", "9 <"), ("<= 17", "< 18"), (" + int(minutes) / 60", "")],
    ),
    "a text that is worked out": Task(
        """text = input("Text: ")
print("Short:", "".join(letter for letter in text if letter.lower() not in "aeiou"))
""",
        """text = input("> ")
for vowel in "aeiouAEIOU":
    text = text.replace(vowel, "")
print(text)
""",
        [(".lower()", ""), ("aeiou", "aeio"), ("in text if", "in text.lower() if")],
    ),
    "a loop with a refusal": Task(
        """while True:
    try:
        bill = float(input("Bill: "))
        break
    except ValueError:
        print("That is no number")
size = input("Small or large tip? ").lower()
print(f"Pay ${bill * (1.2 if size == 'large' else 1.1):.2f}")
""",
        """bill = input("How much? ")
while not bill.replace(".", "").isdigit():
    bill = input("Again: ")
rate = {"small": 10, "large": 20}[input("Tip? ").lower()]
print("Total: %.2f" % (float(bill) + float(bill) * rate / 100))
""",
        [("float(", "int("), (".lower()", ""), (":.2f", ""), ("ValueError", "TypeError"), ("1.2 ", "1.25 ")],
    ),
    "functions": Task(
        """def place_for(mark, marks):
    for place, other in enumerate(marks):
        if mark <= other:
            return place
    return len(marks)

def largest(numbers):
    if not numbers:
        raise ValueError("empty")
    best = numbers[0]
    for number in numbers:
        best = max(best, number)
    return best
""",
        """from bisect import bisect_left
def place_for(mark, marks):
    return bisect_left(marks, mark)
largest = max
""",
        [("<= other", "< other"), ("numbers[0]", "0"), ("max(best, number)", "number"), ("raise", "return")],
    ),
    "a regular expression": Task(
        r"""import re
found = re.fullmatch(r"(\d+)-(\d+)", input("Score: "))
print(bool(found) and int(found[1]) <= 21 and int(found[2]) <= 21)
""",
        """parts = input().split("-")
print("Is it a score?", len(parts) == 2 and all(part.isdigit() and int(part) < 22 for part in parts))
""",
        [("fullmatch", "match"), ("[1]) <=", "[1]) <"), ("found[2]", "found[1]")],
    ),
    "a loop that one word ends": Task(
        """total = 0
while (price := input("Price, or done: ")) != "done":
    total += int(price)
print("Total:", total)
""",
        """print(sum(map(int, iter(input, "done"))))
""",
        [("total +=", "total ="), ("total = 0", "total = 1")],
    ),
    "an ending for each word": Task(
        """words = input("Words: ").split()
print(" ".join(word + "tje" if word[-1] in "aeiou" else word + "je" for word in words))
""",
        """for word in input().split():
    print(word + "t" * word.endswith(tuple("aeiou")) + "je", end=" ")
""",
        [("word[-1]", "word[0]"), ('" ".join', '"".join')],
    ),
    "a divisor": Task(
        """print("Games" if int(input("Year: ")) % 4 == 0 else "Training")
""",
        """print("Training" if int(input()) & 3 else "Games")
""",
        [("% 4", "% 2"), ("% 4 == 0", "== 4")],
    ),
    "arguments": Task(
        """import sys
if len(sys.argv) != 3:
    sys.exit("Usage: area WIDTH HEIGHT")
print("Area:", int(sys.argv[1]) * int(sys.argv[2]))
""",
        """import sys
if len(sys.argv) != 3:
    sys.exit(2)
print(int(sys.argv[2]) * int(sys.argv[1]), "squares")
""",
        [(") * ", ") + "), ("!= 3", "> 3")],
    ),
    "a secret number": Task(
        """import random
secret = random.randint(1, 20)
while (guess := int(input("Guess: "))) != secret:
    print("Go higher." if guess < secret else "Go lower.")
""",
        """from random import randrange
number = randrange(20) + 1
while True:
    guess = int(input("? "))
    if guess == number:
        break
    print("Lower!" if guess > number else "Higher!")
print("Well done")
""",
        [("1, 20", "0, 20"), ("guess < secret", "guess > secret")],
    ),
}


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_a_draft_passes_another_right_program_and_catches_each_bug(task, tmp_path):
    write_files(tmp_path, {"solution.py": task.solution})
    draft_assignment(tmp_path / "solution.py", new_job(), tmp_path / "task", Request("task"))
    job = new_job(str(tmp_path / "task"), no_lines=True)

    def result_of(source):
        return grade(Submission("task.py", "task.py", "Ann", source), job)

    right = result_of(task.right)
    assert right.findings == () and right.passed
    assert [bug for bug in task.bugs if result_of(edited(*bug, source=task.solution)).passed] == []
    assert (tmp_path / "task/scenarios.yaml").read_text(encoding="utf-8").count("\n") < 100


def drafted(grader, tmp_path, source, *options):
    write_files(tmp_path, {"solution.py": source})
    run = grader("init", "course", "--from", "solution.py", *options)
    return run.returncode, " ".join((run.stdout + run.stderr).split())


def test_a_blackjack_that_cannot_be_learnt_is_not_drafted(grader, tmp_path):
    status, said = drafted(
        grader,
        tmp_path,
        edited("import random\n", "import random\nprint(random.random())\n1 / 0\n", source=PLAIN),
    )

    assert status == 2 and "cannot be learnt" in said and "--kind dialogue" in said
    assert not (tmp_path / "course").exists()


def test_chance_that_cannot_be_drafted_is_said_to_be_left_out(grader, tmp_path):
    status, said = drafted(
        grader, tmp_path, "from random import randint\nprint(randint(1, 6), randint(1, 6))\n"
    )

    assert status == 0 and "Left out What the program does by chance" in said


def test_a_solution_that_takes_no_answer_is_refused_until_a_comment_shows_one(grader, tmp_path):
    source = (
        'time = input("Time: ")\nassert hash(time[-2:]) == hash("!h"[::-1])\nprint(int(time[:-2]) * 60)\n'
    )

    status, said = drafted(grader, tmp_path, source)
    assert status == 2 and "in a comment" in said and not (tmp_path / "course").exists()
    assert drafted(grader, tmp_path, f'# try "2h!"\n{source}')[0] == 0


def test_a_missed_bug_is_listed_as_the_manual_says_until_its_scenario_is_pasted(grader, tmp_path):
    [printed] = re.findall(
        r"```text\n(.*?)```", (ROOT / "docs/drafting.md").read_text(encoding="utf-8"), re.DOTALL
    )
    fewer_runs = edited("0 to 20", "11 to 12", "21 to 99", "64 to 66", source=SCENARIOS)
    tickets(tmp_path, scenarios=fewer_runs)

    before = grader("scenarios", "tickets")
    tickets(tmp_path, scenarios=fewer_runs + before.stdout[before.stdout.index("---") :])
    after = grader("scenarios", "tickets")

    assert before.returncode == 0 and printed[printed.index("small bugs") :] in before.stdout
    assert "0 not valid" in after.stdout and "catch every one" in after.stdout


def test_a_check_in_python_counts_as_catching_a_bug(grader, tmp_path):
    checks = """from grader.checks import check
@check
def twelve_pays_in_full(program):
    run = program.run()
    run.type("12")
    run.expect_says("$9")
"""
    tickets(tmp_path, scenarios=SCENARIOS.partition("---")[0])
    write_files(tmp_path, {"tickets/checks.py": checks})

    said = grader("scenarios", "tickets").stdout

    assert "age < 12" in SOLUTION and "age <= 12" not in said and "age > 65" in said
