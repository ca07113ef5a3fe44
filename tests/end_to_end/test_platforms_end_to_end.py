"""From each platform's download, through the real command, to the marks."""

import json

import pytest
from downloads import (
    DOWNLOADS,
    ENROLLED,
    IVO,
    MARA,
    NELL,
    OTO,
    ZOE,
    canvas_gradebook,
    canvas_rows,
    moodle_rows,
    moodle_worksheet,
    read_csv,
    write_csv,
    write_files,
)

pytestmark = pytest.mark.slow


def grade_class(grader, folder, platform, *options):
    done = grader("grade", DOWNLOADS[platform](folder), "--assignment", "milestone-1", *options)
    assert done.returncode == 0, done.stderr
    run = json.loads((folder / "reports/results.json").read_bytes())
    results = {result["student"]: result for result in run["submissions"]}
    broken = {name: [finding["rule"] for finding in result["findings"]] for name, result in results.items()}
    assert broken == {MARA.name: [], OTO.name: [], ZOE.name: [], IVO.name: ["file-name"]}
    assert [results[student.name]["score"] for student in (MARA, OTO, ZOE)] == [100, 100, 100]
    assert results[ZOE.name]["attempts"] == 2
    assert results[ZOE.name]["source"] == ZOE.program
    assert results[OTO.name]["late"] == (platform in ("canvas", "schoology"))
    assert [sorted(name.replace(",", "").split()) for name in run["missing"]] == [[NELL.last, NELL.first]]
    assert not run["unsure"]
    return results


def test_canvas_download_to_filled_gradebook(grader, tmp_path):
    grade_class(grader, tmp_path, "canvas", "--gradebook", canvas_gradebook(tmp_path))

    wanted = canvas_rows()
    for row, mark in zip(wanted[3:], ["20", "20", "20", "19.4"], strict=False):
        row[6] = mark
    assert read_csv((tmp_path / "reports/gradebook.csv").read_bytes()) == wanted


def test_moodle_download_to_filled_worksheet(grader, tmp_path):
    grade_class(grader, tmp_path, "moodle", "--gradebook", moodle_worksheet(tmp_path))

    rows = read_csv((tmp_path / "reports/gradebook.csv").read_bytes())
    assert [row[4] and float(row[4]) for row in rows[1:]] == [100, 100, 100, 97, ""]
    assert "name" in rows[4][-1]
    assert [row[:4] + row[5:-1] for row in rows] == [row[:4] + row[5:-1] for row in moodle_rows()]


@pytest.mark.parametrize("platform", ["blackboard", "brightspace", "schoology", "gradescope"])
def test_download_to_marks(grader, tmp_path, platform):
    roster = write_csv(tmp_path / "class.csv", [["Name"], *([student.name] for student in ENROLLED)])

    assert grade_class(grader, tmp_path, platform, "--roster", roster)[IVO.name]["score"] == 97


def test_a_roster_given_as_a_gradebook_is_pointed_out(grader, tmp_path):
    write_files(tmp_path, {MARA.file: "", "class.csv": "Name\nMara Quill\n"})

    done = grader("grade", MARA.file, "--gradebook", "class.csv")

    assert done.returncode == 0
    assert "class.csv is a plain roster" in done.stderr
    assert not (tmp_path / "reports/gradebook.csv").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--gradebook class.csv --roster class.csv", "not both"),
        ("--roster class.csv --column Blackjack", "Give that file with --gradebook"),
    ],
)
def test_options_that_contradict_are_refused(grader, tmp_path, options, message):
    write_files(tmp_path, {MARA.file: "", "class.csv": "Name\nMara Quill\n"})

    done = grader("grade", MARA.file, *options.split())

    assert done.returncode == 2
    assert message in done.stderr


def test_a_marked_column_is_not_filled_on_a_guess(grader, tmp_path):
    rows = canvas_rows([MARA, OTO])
    rows[0][5:7] = ["Blackjack Milestone 1 (5500)", "Project 3 (5501)"]
    rows[4][5] = "10.00"
    write_files(tmp_path / "class", {MARA.file: MARA.program, OTO.file: OTO.program})
    book = write_csv(tmp_path / "book.csv", rows)
    command = ("grade", "class", "--assignment", "milestone-1", "--gradebook", book)

    guessed = grader(*command)

    assert guessed.returncode == 2
    assert "--column: 'Blackjack Milestone 1 (5500)', 'Project 3 (5501)'" in guessed.stderr
    said = "'Blackjack Milestone 1 (5500)': 2 marks entered, 1 existing mark changed."
    assert said in grader(*command, "--column", "5500").stdout


def test_a_teachers_comments_are_kept_as_they_were(grader, tmp_path):
    comments = [
        ("Good.\r\n\r\n  See  me. {}", "Good.\r\n\r\n  See  me."),
        ("Good.\n{}\nSee me.", "Good.\nAutograder: Stale.\nSee me."),
        ("<p>{}</p><p>See me.</p>", "<p>Autograder: Stale.</p><p>See me.</p>"),
        ("Autograder: harsh. {} See me.", "Autograder: harsh. Autograder: Stale. [end] See me."),
    ]
    rows = moodle_rows()
    for row, (_, before) in zip(rows[1:], comments, strict=False):
        row[-1] = before
    write_files(tmp_path / "class", {f"blackjack_{s.first}.py": s.program for s in (MARA, OTO, ZOE, IVO)})
    book = write_csv(tmp_path / "book.csv", rows)

    grader("grade", "class", "--assignment", "milestone-1", "--gradebook", book)

    filled = read_csv((tmp_path / "reports/gradebook.csv").read_bytes())
    wanted = [after.format("Autograder: Everything passed. [end]") for after, _ in comments]
    assert [row[-1] for row in filled[1:5]] == wanted


@pytest.mark.parametrize(
    "roster",
    [
        "Student,Name\n417,Mara Quill\n418,Nell Ashgrove\n",
        "Period 3 roster\nMara Quill\nNell Ashgrove\n",
        "Quill, Mara\nAshgrove, Nell\n",
        "Class list\n\nQuill, Mara\nNell Ashgrove\nTotal: 2\n",
    ],
)
def test_ordinary_rosters_are_read(grader, tmp_path, roster):
    write_files(tmp_path, {MARA.file: "", "class.csv": roster})

    done = grader("grade", MARA.file, "--assignment", "milestone-1", "--roster", "class.csv")

    assert f"Handed in nothing (1):\n  {NELL.name}\n" in done.stdout
    assert "Not matched" not in done.stdout
