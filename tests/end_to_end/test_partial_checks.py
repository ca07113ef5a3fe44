"""Seeds and slow programs, which only a real process shows."""

import csv

import pytest
from conftest import PLAIN, edited, graded, write_class

pytestmark = pytest.mark.slow

SHUFFLE = "random.shuffle(deck)"
DEAL_ONLY = PLAIN[: PLAIN.index("while True")]


def test_a_check_that_is_cut_short_costs_nothing_and_is_flagged(tmp_path):
    (tmp_path / "ours").mkdir()
    (tmp_path / "ours" / "assignment.yaml").write_text("limits: {submission_cpu_seconds: 1}")
    slow = edited(SHUFFLE, f"sum(range(3_000_000))\n{SHUFFLE}")

    [result] = graded(
        write_class(tmp_path / "class", {"ann": slow}), "--assignment", "ours", cwd=tmp_path
    ).values()

    assert (result["score"], result["findings"]) == (100, [])
    assert "time allowance" in result["partial"]
    with (tmp_path / "reports" / "grades.csv").open(encoding="utf-8") as file:
        assert [row["standing"] for row in csv.DictReader(file)] == ["partly checked"]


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
