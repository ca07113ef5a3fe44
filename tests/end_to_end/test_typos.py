"""A typo that stops a program is mended on a copy, and the rest is graded there."""

import pytest
from conftest import PLAIN, edited, graded, rules_broken, run_grader, write_class

pytestmark = pytest.mark.slow

LOOP = "while dealer_count < 17:"
NO_COLON = (LOOP, LOOP[:-1])
# Each typo, and what the student is told.
TYPOS = {
    "colon": (NO_COLON, "Line 42 needs a colon at its end."),
    "bracket": (("str(len(deck)))", "str(len(deck))"), "Line 10 needs a `)` at its end."),
    "opener": (("len(deck)", "lendeck)"), "Line 10 needs a `(` after `len`."),
    "quote": (('"Final result:")', '"Final result:)'), 'Line 47 is missing a closing "'),
    "equals": (("player_count == dealer", "player_count = dealer"), "has `=` where Python needs `==`"),
    "else_if": (
        ('elif move == "stand"', 'else if move == "stand"'),
        "has `else if` where Python needs `elif`",
    ),
    "indent": (("        player_hand.append", "       player_hand.append"), "should start with 8 spaces"),
    "name": ((LOOP, "while dealer_cuont < 17:"), "has `dealer_cuont` where it needs `dealer_count`"),
    "attribute": (("shuffle(", "shufle("), "has `shufle` where it needs `shuffle`"),
    "curly": (('"hit"', "“hit”"), "has curly quotes"),
    "import": (("import random", ""), "needs `import random` near the top"),
}
THREE = (*NO_COLON, "shuffle(", "shufle(", "player_count == dealer", "player_count = dealer")
SOURCES = {name: edited(*change) for name, (change, _) in TYPOS.items()} | {
    "three": edited(*THREE),
    "four": edited("while True:", "while True", "else:", "else", *NO_COLON),
    "rare": edited("""print("It's a tie!")""", """prnit("It's a tie!")"""),
    "behind": edited(LOOP, "while dealer_count <= 17"),
    # `pcount` is one letter from `dcount`, and mending it so would invent mistakes.
    "doubt": edited("dealer_count = dealer_hand[0][0] + dealer_hand[1][0]", "")
    .replace("player_count", "pcount")
    .replace("dealer_count", "dcount"),
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("typos")


@pytest.fixture(scope="module")
def results(root):
    sources = {f"maren_tolliver_{name}": source for name, source in SOURCES.items()}
    found = graded(write_class(root / "class", sources), cwd=root)
    return {name: found[f"blackjack_maren_tolliver_{name}.py"] for name in SOURCES}


@pytest.mark.parametrize("name", TYPOS)
def test_the_student_is_told_the_typo_and_the_rest_is_graded(results, name):
    [finding] = results[name]["findings"]

    assert (finding["rule"], finding["typo"]) == ("runs", True)
    assert TYPOS[name][1] in finding["hint"]
    assert [rule["rule"] for rule in results[name]["rules"] if rule["status"] != "passed"] == ["runs"]
    assert results[name]["score"] == 80


def test_three_typos_are_mended_and_no_more(results):
    assert [finding["typo"] for finding in results["three"]["findings"]] == [True] * 3
    assert (results["three"]["score"], results["four"]["score"]) == (80, 6)
    assert not results["four"]["findings"][0]["typo"]


def test_a_typo_on_a_rare_path_is_not_capped(results):
    assert 80 < results["rare"]["score"] < 100
    assert results["rare"]["deductions"] == []


def test_the_mistake_behind_a_typo_is_found_and_costs_points(results):
    assert rules_broken(results["behind"]) == ["runs", "dealer-turn"]
    assert results["behind"]["findings"][1]["message"].startswith("With the typo fixed: Your dealer")
    assert results["behind"]["score"] == 72  # four fifths of the 90 that it would get


def test_a_mend_in_doubt_is_not_made(results):
    assert [(f["rule"], f["typo"]) for f in results["doubt"]["findings"]] == [("runs", False)]


def test_the_lines_add_up_to_the_capped_mark(results):
    result = results["colon"]
    earned = sum(part["score"] for part in result["rules"] + result["scenarios"])

    assert earned - sum(deduction["points"] for deduction in result["deductions"]) == result["score"]


def test_the_teacher_is_told_of_the_edits(results, root):
    index = (root / "reports" / "index.html").read_text(encoding="utf-8")

    assert "Graded past a typo (14)" in index
    assert "line 42: a missing colon" in index
    assert "line 42: a missing colon" in (root / "reports" / "grades.csv").read_text(encoding="utf-8")


def test_it_is_never_ready_to_hand_in(tmp_path):
    (tmp_path / "assignment.yaml").write_text("extends: classic\ntypo_cap: 1\nrubric: {runs: 0}\n")
    folder = write_class(tmp_path / "home", {"maren_tolliver": SOURCES["colon"]})

    run = run_grader("check", "--assignment", tmp_path, cwd=folder)

    assert run.returncode == 1
    assert "needs a colon" in run.stdout and "Ready to hand in" not in run.stdout
    assert (folder / "blackjack_maren_tolliver.py").read_text() == SOURCES["colon"] != PLAIN


@pytest.mark.parametrize(("setting", "mark"), [("grade_past_typos: false", 6), ("typo_cap: 0.5", 50)])
def test_an_instructor_can_turn_it_off_or_move_the_cap(tmp_path, setting, mark):
    (tmp_path / "assignment.yaml").write_text(f"extends: classic\n{setting}\n")
    folder = write_class(tmp_path / "class", {"maren_tolliver": SOURCES["colon"]})

    [result] = graded(folder, "--assignment", "assignment.yaml", cwd=tmp_path).values()

    assert result["score"] == mark
