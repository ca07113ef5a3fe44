"""`grader bundle students`: the assignment without its hidden scenarios."""

import json
import shlex

import pytest
from conftest import PLAIN
from downloads import write_files

from grader._assignment.students_copy import students_copy
from grader._exercises import LOADER, load_assignment

pytestmark = pytest.mark.slow

PROGRAM = "blackjack_ann_lee.py"
PRIVATE = {
    "assignment.yaml": "# rhubarb\nextends: milestone-1\nstrings: {player_hand: 'It’s #1: “yours”'}",
    "rhubarb.yaml": """
- {name: Open, deal: {player: [2, 3], dealer: [4, 5]}}  # the next is rhubarb
- {name: Rhubarb, hidden: true, points: 7, seed: 987654}
- {name: Two aces each, hidden: true, deal: {player: [1, 1], dealer: [1, 1]}}
""",
    "solution.py": "print('rhubarb')",
}


def test_a_student_can_check_and_replay_without_the_private_folder(grader, tmp_path):
    write_files(tmp_path / "teacher/private", PRIVATE)
    program = {PROGRAM: "print('Hello')\n1 / 0"}
    write_files(tmp_path / "teacher/class", program)
    home, kit = tmp_path / "teacher", tmp_path / "kit"
    grader("grade", "class", "--assignment", "private", cwd=home)
    [result] = json.loads((home / "reports/results.json").read_bytes())["submissions"]
    command = shlex.split(result["findings"][0]["replay"])[1:]

    made = grader("bundle", "students", "--assignment", "private", "--out", kit, cwd=home)

    assert "2 hidden scenarios left out" in made.stdout
    assert [path.name for path in kit.rglob("*.py")] == ["blackjack_your_name.py"]
    everything = " ".join(f"{p.name} {p.read_text('utf-8')}" for p in kit.rglob("*") if p.is_file()).lower()
    assert [word for word in ("rhubarb", "987654", "two aces") if word in everything] == []
    (kit / "blackjack_your_name.py").unlink()
    write_files(kit, program)
    assert "private" not in command
    assert "Hello" in grader(*command, cwd=kit, input="").stdout
    assert "Using the assignment found" in grader("check", cwd=kit).stderr
    assert "from their teacher" in grader(*command, cwd=home / "class").stderr


@pytest.mark.parametrize(
    "files",
    [
        None,
        PRIVATE,
        {"assignment.yaml": "strings: {win: You win!}\nrubric: {deck: 0.5}\nlimits: {memory_mb: 300}"},
        {"a.yaml": "name: 'no'\nseed: 1\nmoves: ['', 'no', 'hit hit', '007', stand]"},
    ],
    ids=["shipped", "hidden", "other strings", "odd text"],
)
def test_the_copy_is_the_same_assignment_less_what_is_hidden(tmp_path, files):
    original = load_assignment(str(write_files(tmp_path / "ours", files)) if files else "casino")

    write_files(tmp_path, students_copy(LOADER, original))

    copy = load_assignment(str(tmp_path / "assignment"))
    for field in ("name", "exercise", "rubric", "limits", "partial_credit", "slip_points", "spoiled_games"):
        assert getattr(copy, field) == getattr(original, field)
    visible = [(s.script, s.points) for s in original.scenarios if not s.hidden]
    assert [(s.script, s.points) for s in copy.scenarios] == visible


@pytest.mark.parametrize("options", [[], ["--assignment", "assignment"], ["--assignment", "milestone-1"]])
def test_grading_in_the_students_folder_shows_the_line_and_no_edit(grader, tmp_path, options):
    grader("bundle", "students", "--assignment", "milestone-1", "--out", "kit")
    miscounts = PLAIN[: PLAIN.index("\nwhile ")].replace("+ player_hand[1]", "+ player_hand[0]")
    write_files(tmp_path / "kit", {PROGRAM: miscounts})

    grader("grade", PROGRAM, *options, cwd=tmp_path / "kit")

    [result] = json.loads((tmp_path / "kit/reports/results.json").read_bytes())["submissions"]
    assert result["findings"][0]["line"]
    assert [finding["edit"] for finding in result["findings"] if finding["edit"]] == []
    assert result["mended"] is None
    assert not (tmp_path / "kit/reports/instructor").exists()


def test_classroom_50_publishes_its_folder_so_it_gets_no_hidden_scenario(grader, tmp_path):
    write_files(tmp_path / "private", PRIVATE)

    made = grader("bundle", "classroom50", "--assignment", "private")

    assert "2 hidden scenarios left out" in made.stdout
    everything = " ".join(path.read_text("utf-8") for path in tmp_path.glob("autograder/assignment/*"))
    assert ("Open" in everything, "987654" in everything) == (True, False)
