"""Assignments with checks, from the manual, and programs for them. Their students are invented."""

import re

from conftest import ROOT
from downloads import write_files

from grader._batch.job import grade, new_job
from grader._intake import read_file

PAGE = (ROOT / "docs" / "checks.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```(?:python|yaml)\n(.*?)```", PAGE, re.DOTALL)
IMPORTS = "from grader.checks import *\n"


def example(words):
    [found] = [each for each in EXAMPLES if words in each]
    return found


def assignment(folder, *texts, solution=None, settings=""):
    """Each text is the assignment's checks.py, or else its scenarios."""
    files = {"checks.py" if "@check" in text else "scenarios.yaml": text for text in texts}
    files["assignment.yaml"] = f"kind: dialogue\ntitle: Task\n{settings}"
    if solution:
        files["assignment.yaml"] += "solution: solution.py\n"
        files["solution.py"] = solution
    return write_files(folder, files)


def results_of(folder, sources, lines=False):
    """Grade each source by the assignment in this folder."""
    job, results = new_job(str(folder), no_lines=not lines), []
    for source in sources:
        path = write_files(folder.parent / "class", {"task_ann.py": source}) / "task_ann.py"
        results.append(grade(read_file(path, job.naming), job))
    return results


def told(result):
    """All that its findings say."""
    return " ".join(f"{each.message} {each.seen} {each.wanted}" for each in result.findings)


FREE_SQUARE = example("UNFINISHED_BOARDS")
COMPUTER = """def get_computer_move(board, team):
    for square in range(9):
        if board[square] == " ":
            return square
"""
HANGMAN = """import random
word = random.choice(["python", "banana", "guitar"])
guessed, lives = "", 6
while lives > 0:
    shown = "".join(c if c in guessed else "_" for c in word)
    print(shown)
    if shown == word:
        break
    letter = input("Guess: ")
    guessed += letter
    if letter not in word:
        lives -= 1
        print("Wrong!", lives, "lives left")
print("You win" if lives else "You lose")
"""
