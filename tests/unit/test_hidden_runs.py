"""A hidden scenario costs its own runs, and does not have all the visible ones made again."""

from grader._exercises import load_assignment
from grader._investigate import hiding
from grader._investigate.budget import BudgetedRunner
from grader._model.running import Limits, Program
from grader._model.submission import Submission
from grader._runner.choose import find_host, open_drivers

SOURCE = 'print("Pay", 2 if int(input("Age: ")) < 12 else 4)\n'
SCENARIOS = """\
name: Adults
examples: [{age: 20}, {age: 30}, {age: 40}, {age: 50}, {age: 60}, {age: 70}]
steps: [{type: <age>, line: Pay 4}]
---
name: Child
hidden: true
steps: [{type: 5, line: Pay 2}]
"""


class Noting(BudgetedRunner):
    """Keeps what is typed."""

    def __init__(self, runner):
        super().__init__(runner, Limits())
        self.typed = set()

    def play(self, setup, answer):
        def noted(output, site):
            self.typed.add(line := answer(output, site))
            return line

        return super().play(setup, noted)


def test_the_visible_examples_are_not_all_played_again(tmp_path):
    (tmp_path / "assignment.yaml").write_text("kind: dialogue\nfile_name: fare_<name>.py\n")
    (tmp_path / "scenarios.yaml").write_text(SCENARIOS)
    assignment = load_assignment(str(tmp_path))
    with open_drivers(Program("fare_ann.py", SOURCE), Limits(), find_host()) as (fresh, _):
        shown, hidden = Noting(fresh), Noting(fresh)
        inquiry = assignment.exercise.open_inquiry(
            shown, Submission("fare_ann.py", "fare_ann.py", "", SOURCE), 0
        )

        found = hiding.explore(inquiry, assignment.scenarios, hidden)

    assert set(found.scenarios) == {"Adults", "Child"} and len(found.games) == 7
    assert "5" in hidden.typed and len(hidden.typed & shown.typed) <= 1  # one, to learn its questions by
