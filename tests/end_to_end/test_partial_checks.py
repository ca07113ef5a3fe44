"""Seeds and slow programs, which only a real process shows."""

import csv
from dataclasses import replace

import pytest
from conftest import PLAIN, edited, graded, write_class
from model_programs import CLASSIC, InProcess, edit
from msgspec import structs

from grader._exercises import load_assignment
from grader._grading.result import graded as marked
from grader._investigate.investigation import investigate
from grader._model.submission import Submission

pytestmark = pytest.mark.slow

SHUFFLE = "random.shuffle(deck)"
DEAL_ONLY = PLAIN[: PLAIN.index("while True")]


def test_a_check_that_is_cut_short_costs_nothing_and_is_flagged(tmp_path):
    (tmp_path / "ours").mkdir()
    (tmp_path / "ours" / "assignment.yaml").write_text("limits: {submission_cpu_seconds: 1}")
    slow = edited(SHUFFLE, f"random.choices(deck, k=20_000)\n{SHUFFLE}")

    [result] = graded(
        write_class(tmp_path / "class", {"ann": slow}), "--assignment", "ours", cwd=tmp_path
    ).values()

    assert (result["score"], result["findings"]) == (100, [])
    assert "time allowance" in result["partial"]
    with (tmp_path / "reports" / "grades.csv").open(encoding="utf-8") as file:
        assert [row["standing"] for row in csv.DictReader(file)] == ["partly checked"]


class Machine:
    """Plays games in the test's own process, and says that each took this long."""

    def __init__(self, source, seconds):
        self.runner, self.seconds = InProcess(source), seconds

    def play(self, setup, answer):
        tail, ending = self.runner.play(setup, answer)
        return tail, structs.replace(ending, cpu=self.seconds, wall=self.seconds)


def test_a_slow_machine_plays_the_same_games_and_gives_the_same_mark():
    source = edit(CLASSIC, "points(mine) > points(theirs)", "points(mine) > points(theirs) or len(mine) > 5")
    submission = Submission("blackjack_ada.py", "blackjack_ada.py", "Ada", source)
    assignment = replace(load_assignment("classic"), find_lines=False)

    quick, slow = (
        marked(submission, investigate(submission, assignment, Machine(source, seconds), 0), assignment, 0)
        for seconds in (0.001, 1)
    )

    assert quick == slow
    assert quick.score < 100


@pytest.fixture(scope="module")
def seeded(tmp_path_factory):
    seeds = {
        "clock": "from time import time as t\nrandom.seed(int(t()) % 10)",
        "process": "import os\nrandom.seed(os.getpid())",
        "sixes": "import time\nstarted = time.time()\nrandom.seed(6 * 7)",
        "few": "random.seed(random.randint(1, 3))",
    }
    root = tmp_path_factory.mktemp("seeds")
    sources = {name: edited(SHUFFLE, f"{seed}\n{SHUFFLE}", source=DEAL_ONLY) for name, seed in seeds.items()}
    return graded(write_class(root / "class", sources), "--assignment", "milestone-1", cwd=root)


@pytest.mark.parametrize(
    ("name", "kinds"), [("clock", []), ("process", []), ("sixes", ["fixed-seed"]), ("few", ["same-deals"])]
)
def test_a_seed_is_from_the_clock_if_another_clock_changes_it(seeded, name, kinds):
    assert [finding["kind"] for finding in seeded[f"blackjack_{name}.py"]["findings"]] == kinds
