"""Programs and an assignment for the tests of `kind: dialogue`. Their students are invented."""

import re

from conftest import PROGRAMS, ROOT, edited, graded
from downloads import write_files

GUESSER = (PROGRAMS / "guess-my-number" / "guess_my_number_nadia_orlov.py").read_text(encoding="utf-8")
CHECKER = (PROGRAMS / "password-checker" / "password_checker_nadia_orlov.py").read_text(encoding="utf-8")
CARD_WORDS = re.compile(r"\b(cards?|deck|dealer|deal[st]|suits?|bust|blackjack(?!.grader))\b", re.IGNORECASE)

PAGE = (ROOT / "docs" / "other-assignments.md").read_text(encoding="utf-8")
SOLUTION, SETTINGS, SCENARIOS, *OTHER_EXAMPLES = re.findall(r"```(?:python|yaml)\n(.*?)```", PAGE, re.DOTALL)
OVER_65 = edited(">= 65", "> 65", source=SOLUTION)


def tickets(folder, settings=SETTINGS, scenarios=SCENARIOS):
    """The manual's example, in `tickets/`."""
    files = {"assignment.yaml": settings, "scenarios.yaml": scenarios, "solution.py": SOLUTION}
    return write_files(folder / "tickets", files)


def grade_by(folder, scenarios, programs, solution=None, lines=False):
    """Grade programs, each given by one word, against these scenarios. Returns the results by those words."""
    files = {"assignment.yaml": "kind: dialogue\ntitle: Task\n", "scenarios.yaml": scenarios}
    if solution:
        files["assignment.yaml"] += "solution: solution.py\n"
        files["solution.py"] = solution
    write_files(folder / "task", files)
    write_files(folder / "class", {f"task_{name}.py": source for name, source in programs.items()})
    results = graded("class", "--assignment", "task", "--jobs", "1", cwd=folder, lines=lines)
    return {name: results[f"task_{name}.py"] for name in programs}


def kinds(result):
    return [finding["kind"] for finding in result["findings"]]
