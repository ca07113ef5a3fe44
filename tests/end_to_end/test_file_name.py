"""The setting `file_name`, which every command follows. The students are invented."""

import json

import pytest
from downloads import write_files

from grader._errors import UsageError
from grader._exercises import load_assignment
from grader._model.submission import Submission
from grader._source import Source


def assignment(folder, file_name):
    write_files(folder, {"assignment/assignment.yaml": f"extends: milestone-1\nfile_name: {file_name}"})
    return load_assignment(str(folder / "assignment"))


@pytest.mark.parametrize(
    ("file_name", "right", "wrong", "wanted"),
    [
        ("twentyone_<name>.py", "twentyone_bo.py", "blackjack_bo.py", "`twentyone_ada_lovelace.py`"),
        ("twentyone_<name>.py", "twentyone_bo.py", "twentyone_your_name.py", "twentyone_ and then your name"),
        ("<name>_21.py", "bo_21.py", "bo.py", "your name and then _21"),
        ("<name>.py", "bo.py", "final.py", "your name, such as `ada_lovelace.py`"),
        ("game.py", "game.py", "Game.py", "It must be `game.py`."),
    ],
)
def test_the_rule_asks_for_the_assignments_name(tmp_path, file_name, right, wrong, wanted):
    exercise = assignment(tmp_path, file_name).exercise

    assert not exercise.check_file(Submission(right, right, "", "# Bo Wren"))
    [fault] = exercise.check_file(Submission(wrong, wrong, "", "# Bo Wren"))
    assert wanted in exercise.word(fault.kind, fault, [fault], Source("")).wanted
    assert exercise.rules["file-name"].title == f"The file is named {file_name}"


@pytest.mark.parametrize("file_name", ["game", "my game.py", "../a.py", "<Name>.py", ".py", "random.py"])
def test_a_name_that_cannot_work_is_refused(tmp_path, file_name):
    with pytest.raises(UsageError, match=r"line 2: .*(like `game.py`|Python's own random)"):
        assignment(tmp_path, file_name)


def test_with_a_fixed_name_students_are_known_by_their_folders(grader, tmp_path):
    assignment(tmp_path, "game.py")
    files = {"Bo Wren/game.py": "print(1)", "Bo Wren/art.py": "X = 1", "Cy Moss/game.py": "print(1)"}
    write_files(tmp_path / "submissions", files)

    grader("grade", "submissions", "--no-lines")
    grader("bundle", "students")

    results = json.loads((tmp_path / "reports/results.json").read_bytes())["submissions"]
    assert [result["student"] for result in results] == ["Bo Wren", "Cy Moss"]
    assert "# Save this file as game.py.\n" in (tmp_path / "for-students/game.py").read_text()
    assert "still the starter" in grader("check", cwd=tmp_path / "for-students").stdout
