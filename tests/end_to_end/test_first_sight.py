"""A student is shown a mistake as soon as it is seen, and nothing that is then taken back."""

import sys
from contextlib import contextmanager

import pytest
from conftest import PLAIN, edited, write_class

from grader._batch.job import grade, new_job
from grader._intake import read_file
from grader._runner.choose import open_drivers

pytestmark = pytest.mark.slow

DRAWS_ON_17 = edited("dealer_count < 17", "dealer_count <= 17")
FARE = '# Ann\nage = int(input("Age: "))\nprint("Pay", 2 if age < 12 else 4)\n'
SCENARIOS = """\
name: Adult
steps: [{type: 30, line: Pay 4}]
---
name: Child
hidden: true
steps: [{type: 5, line: Pay 2}]
"""


class Counting:
    def __init__(self, driver, played):
        self._driver, self._played = driver, played

    ready = property(lambda self: self._driver.ready)

    def play(self, setup, answer):
        self._played.append(setup)
        return self._driver.play(setup, answer)


def watched(path, job):
    """The result; and each first sight, with the number of games that were played before it."""
    played, sights = [], []

    @contextmanager
    def opened(*args):
        with open_drivers(*args) as drivers:
            yield tuple(driver and Counting(driver, played) for driver in drivers)

    result = grade(
        read_file(path, job.naming), job, opened, lambda sight: sights.append((sight, len(played)))
    )
    return result, sights


@pytest.fixture
def fare(tmp_path):
    """A small assignment, and a way to hand in a program for it."""
    (tmp_path / "fare").mkdir()
    (tmp_path / "fare" / "assignment.yaml").write_text("kind: dialogue\nfile_name: fare_<name>.py\n")
    (tmp_path / "fare" / "scenarios.yaml").write_text(SCENARIOS)

    def hand_in(source):
        (tmp_path / "fare_ann.py").write_text(source)
        return tmp_path / "fare_ann.py"

    return hand_in


def test_a_mistake_is_told_early_with_no_mark_and_the_result_is_the_same(tmp_path):
    path, job = write_class(tmp_path, {"ann": DRAWS_ON_17}) / "blackjack_ann.py", new_job(no_lines=True)

    result, [(sight, games)] = watched(path, job)

    assert games < result.games / 4
    assert (sight.score, sight.findings[0].seen) == (None, "Your dealer had 17 and took another card.")
    assert result == grade(read_file(path, job.naming), job)


def test_a_right_program_in_its_own_words_is_told_of_no_mistake(tmp_path):
    chatty = edited('print("Final result:")', 'print("The house is done.")\n    print("Final result:")')
    path = write_class(tmp_path, {"maren_tolliver": chatty}) / "blackjack_maren_tolliver.py"

    result, sights = watched(path, new_job())

    assert chatty != PLAIN and (result.score, sights) == (100, [])


@pytest.mark.parametrize(
    "source",
    [
        FARE.replace("2 if", "3 if"),
        FARE + "import no_such_package\n",
        FARE.replace("# Ann\n", "") + "x = 3 +",
    ],
    ids=["only a hidden scenario shows it", "not graded", "nothing is left to wait for"],
)
def test_nothing_is_told_early_when(source, fare, tmp_path):
    result, sights = watched(fare(source), new_job(str(tmp_path / "fare")))

    assert not result.passed and sights == []


def test_behind_a_typo_it_is_the_students_own_file_that_is_told_of(fare, tmp_path):
    source = FARE.replace("else 4)", "else 5")

    _, [(sight, _)] = watched(fare(source), new_job(str(tmp_path / "fare")))

    assert sight.findings[0].seen.startswith("Python stopped on line 3. SyntaxError")


def test_a_pipe_gets_the_mistake_and_then_the_feedback(grader, fare):
    run = grader("check", fare(FARE.replace("else 4", "else 5")), "--assignment", "fare")

    first, feedback = run.stdout.split("come next.\n\n")
    assert "It printed `Pay 5`" in first and "out of" not in first
    assert feedback.startswith("fare_ann.py: ") and "\x1b" not in run.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_rubs_out_exactly_what_the_feedback_tells_again(fare, tmp_path):
    import pexpect

    fare(FARE.replace("else 4", "else 5"))
    command = ["-m", "grader", "check", "fare_ann.py", "--assignment", "fare"]
    child = pexpect.spawn(sys.executable, command, 120, cwd=tmp_path, env={"TERM": "xterm"}, encoding="utf-8")

    first, *rubbed_out, feedback = child.read().split("\x1b[A\x1b[2K")
    child.close()

    assert "Pay 5" in first and len(rubbed_out) + 1 == first.count("\n")
    assert "Fix this first" in feedback
