"""The line is found by editing a copy. The student sees where to look, and only the teacher sees the edit."""

import html
import json
import re
import subprocess
import sys

import pytest
from conftest import PLAIN, edited, graded, rules_broken, run_grader, write_class

from grader._output.platforms.classroom50 import _FROM_RUNNER

pytestmark = pytest.mark.slow

DRAWS_ON_17 = ("dealer_count < 17", "dealer_count <= 17")
# Each bug, and a piece of the line that the student is sent to.
BUGS = {
    "draws": (DRAWS_ON_17, "<= 17"),
    "no_nines": (("8, 9, 10", "8, 10"), "8, 10"),
    "misspelt_suit": (("spades", "spaeds"), "spaeds"),
    "always_hit": (('move == "hit"', 'move == "hit" or "h"'), 'or "h"'),
    "stale_count": (("        dealer_count = dealer_count + card[0]\n", ""), "dealer_hand.append(card)"),
    "short_rulers": (("-" * 36, "-" * 35), "-" * 35),
    "no_shuffle": (("random.shuffle(deck)", "pass"), "pass"),
}
SOURCES = {name: edited(*change) for name, (change, _) in BUGS.items()} | {
    "draws_too": edited(*DRAWS_ON_17),
    "three": edited(*DRAWS_ON_17, "Your count: ", "Your Count: ", "You won!", "You win!"),
    "one_limit": edited("> 21", "> LIMIT", "import random", "import random\nLIMIT = 22"),
    "two_results": edited(
        '"You won!"', '"You win!"', "It's a tie!\")", "It's a tie!\")\n        print('Bye')"
    ),
    "never_judges": PLAIN[: PLAIN.index("    if dealer_count > 21")] + '    print("You won!")\n',
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("mending")


@pytest.fixture(scope="module")
def results(root):
    found = graded(write_class(root / "class", SOURCES), "--junit", "junit.xml", cwd=root, lines=True)
    return {name.removeprefix("blackjack_").removesuffix(".py"): result for name, result in found.items()}


def line_of(result, finding):
    return result["source"].split("\n")[finding["line"] - 1]


def playing(result):
    return [finding for finding in result["findings"] if finding["rule"] != "name-comment"]


@pytest.mark.parametrize("name", BUGS)
def test_an_edit_proves_the_line(results, name):
    [finding] = playing(results[name])

    assert BUGS[name][1] in line_of(results[name], finding)
    assert any(line["sign"] == "+" for line in finding["edit"]["lines"])


def test_the_part_to_look_at_is_marked(results):
    [finding] = playing(results["draws"])

    assert line_of(results["draws"], finding)[slice(*finding["columns"])] == "<="
    assert playing(results["stale_count"])[0]["gap"]


def test_three_bugs_get_three_lines(results):
    lines = [line_of(results["three"], finding) for finding in playing(results["three"])]

    assert [sum(part in line for line in lines) for part in ("<= 17", "Your Count", "You win!")] == [1, 1, 1]


def test_two_mistakes_under_one_rule_get_a_finding_each(results):
    findings = playing(results["two_results"])

    assert [finding["rule"] for finding in findings] == ["final-line"] * 2
    assert len({finding["line"] for finding in findings}) == 2


def test_findings_that_one_edit_ends_are_one_mistake(results, tmp_path):
    [apart] = graded(write_class(tmp_path / "class", {"a": SOURCES["one_limit"]}), cwd=tmp_path).values()
    [finding] = playing(results["one_limit"])

    assert len(set(rules_broken(apart)) - {"name-comment"}) == 2
    assert line_of(results["one_limit"], finding) == "LIMIT = 22"
    assert {rule["rule"]: rule["status"] for rule in results["one_limit"]["rules"]}[
        "outcome"
    ] == "not reached"


def test_with_no_small_edit_no_part_to_read_is_guessed(results):
    [finding] = playing(results["never_judges"])

    assert (finding["edit"], finding["region"]) == (None, None)


def test_the_students_file_is_never_changed(results, root):
    assert {n: (root / "class" / f"blackjack_{n}.py").read_text() for n in SOURCES} == SOURCES


def test_the_teacher_sees_the_edit_and_who_shares_it(results, root):
    index = (root / "reports" / "index.html").read_text(encoding="utf-8")
    [shared] = [part for part in index.split('class="same-edit"')[1:] if "&lt;=</code> to" in part[:200]]

    assert shared.partition("</p>")[0].count("<a href") == 3
    assert any(
        "dealer_count &lt; 17" in page.read_text("utf-8") for page in root.glob("reports/instructor/*")
    )


def test_no_students_output_holds_the_edit(results, root, tmp_path, monkeypatch):
    folder = write_class(tmp_path / "hand-in", {"maren_tolliver": SOURCES["draws"]})
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    commands = [
        ("check", "--html"),
        ("grade", ".", "--out", tmp_path / "for-the-teacher"),
        ("autograde", "gradescope", ".", "--out", tmp_path),
        ("autograde", "classroom50", ".", "--out", tmp_path),
    ]
    for name in _FROM_RUNNER.values():
        monkeypatch.setenv(name, "x")
    runs = [run_grader(*command, cwd=folder) for command in commands]
    plugin = [sys.executable, "-m", "pytest", "--blackjack"]
    runs.append(subprocess.run(plugin, cwd=folder, capture_output=True, encoding="utf-8"))
    files = [tmp_path / name for name in ("summary.md", "results.json", "result.json")]
    files += [root / "junit.xml", *folder.glob("*.html"), root / "reports" / "students" / "draws.html"]
    outputs = [run.stdout + run.stderr for run in runs] + [path.read_text("utf-8") for path in files]

    assert "^^" in outputs[0] and len(outputs) >= 10
    teachers = json.loads((tmp_path / "for-the-teacher" / "results.json").read_text("utf-8"))
    assert "dealer_count < 17" in str(teachers)
    for output in outputs:
        text = html.unescape(re.sub(r"</?(span|mark|code)[^>]*>", "", output))
        assert "dealer_count < 17" not in text and "<= to <" not in text.replace("`", "")
