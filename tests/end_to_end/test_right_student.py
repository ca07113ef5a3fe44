"""The teacher's word, a mark and a page each reach the student that they are for."""

import pytest
from downloads import read_csv, write_csv, write_files
from fares import LATE, RIGHT, download, entered, grade_fares, handed_back, run_fares, worksheet

from grader._review.record import read_record, version_of

pytestmark = pytest.mark.slow

BOOK = ("--gradebook", "book.csv")
SAMS = f"# Sam Lee\n{RIGHT}"
ON_TIME = "Monday, 9 March 2026, 9:05 AM"


def override(key, points, more=""):
    return f"students:\n  '{key}': {{override: {{points: {points}, reason: Shown on paper}}, {more}}}\n"


@pytest.fixture
def namesakes(tmp_path):
    """Of two Sam Lees, only 1001 has handed in."""
    download(tmp_path / "d.zip", {"leesam_1001_90017_fare.py": SAMS, "kimbo_1003_90018_fare.py": RIGHT})
    header = ["Student", "ID", "SIS User ID", "Section", "Fare (55)"]
    people = [("Lee, Sam", 1001), ("Lee, Sam", 1002), ("Kim, Bo", 1003)]
    write_csv(tmp_path / "book.csv", [header, *([name, n, f"s{n}", "9A", ""] for name, n in people)])
    return tmp_path


def test_a_name_that_also_fits_someone_who_handed_in_nothing_is_refused(namesakes):
    run = run_fares(namesakes, "d.zip", *BOOK, review=override("Sam Lee", 0))

    assert run.returncode == 2
    assert "`Sam Lee` fits 2 students. Write `1001` or `1002`" in run.stderr
    assert not (namesakes / "reports").exists()


def test_an_entry_that_the_page_wrote_stays_with_its_namesake(namesakes):
    grade_fares(namesakes, "d.zip", *BOOK, review=override("Sam Lee", 60, f"version: {version_of(SAMS)}"))

    assert entered(namesakes, "Fare (55)") == ["60", "", "100"]


def test_an_entry_stays_with_a_namesake_whose_program_has_a_helper(namesakes):
    files = {"leesam_1001_90017_fare.py": f"{SAMS}\nimport art\n", "leesam_1001_90019_art.py": "logo = 1\n"}
    download(namesakes / "d.zip", files)
    grade_fares(namesakes, "d.zip", *BOOK)
    (sam,) = read_record(namesakes / "reports").students

    review = override("Sam Lee", 60, f"version: {sam.attempts[-1].version}")
    grade_fares(namesakes, "d.zip", *BOOK, review=review)

    assert entered(namesakes, "Fare (55)") == ["60", "", ""]


def test_a_zero_for_missing_work_is_flagged_when_the_work_comes(namesakes):
    grade_fares(namesakes, "d.zip", *BOOK, review=override(1002, 0))
    download(namesakes / "late.zip", ["leesam_1002_90555_fare.py"])

    _, said = grade_fares(namesakes, "d.zip", "late.zip", *BOOK, review=override(1002, 0))

    assert "Your entry was written before this program was handed in" in said


def test_an_override_for_someone_who_handed_in_nothing_is_in_every_output(namesakes):
    marks, said = grade_fares(namesakes, "d.zip", *BOOK, review=override(1002, 70))

    assert entered(namesakes, "Fare (55)") == ["100", "70", "100"]
    assert 70 in marks.values()
    assert "2 submissions" in said and "1 more marked by hand" in said
    reports = namesakes / "reports"
    assert read_csv((reports / "grades.csv").read_bytes())[-1][:5] == [
        "Sam Lee",
        "1002",
        "70",
        "100",
        "marked by hand",
    ]
    for name in ("students/sam-lee-1002.html", "hand-back/print.html"):
        page = (reports / name).read_text(encoding="utf-8")
        assert "Shown on paper" in page and "could not finish" not in page


def test_an_id_from_the_class_list_names_a_student_whose_file_has_none(namesakes):
    write_files(namesakes, {"class/fare.py": f"# Bo Kim\n{RIGHT}"})

    marks, _ = grade_fares(namesakes, "class", *BOOK, review=override("s1003", 55))

    assert marks == {"Bo Kim": 55}


def test_points_with_no_mark_to_add_them_to_are_said_to_be_unused(namesakes):
    review = "students: {'1002': {adjust: [{points: 5, reason: Effort}]}}"

    _, said = grade_fares(namesakes, "d.zip", *BOOK, review=review)

    assert "Sam Lee (1002) has no submission of their own, so your entry needs an `override`" in said


def test_moodle_gets_no_more_than_its_maximum_and_the_worksheet_first(tmp_path):
    download(tmp_path / "d.zip", ["Isolde Marr_701_assignsubmission_file/fare.py"])
    worksheet(tmp_path, (701, "Isolde Marr", "Submitted", ON_TIME))
    review = "students: {Isolde Marr: {adjust: [{points: 3, reason: Extra}]}}"

    marks, said = grade_fares(tmp_path, "d.zip", *BOOK, review=review)

    assert (marks["Isolde Marr"], entered(tmp_path, "Grade")) == (103, ["100"])
    assert "import gradebook.csv first" in said
    assert "import gradebook.csv first" in (tmp_path / "reports" / "index.html").read_text(encoding="utf-8")


def test_a_teams_mark_goes_to_each_member_and_its_page_to_no_one_else(tmp_path):
    teams = {"Team 1_12": RIGHT, "Team 2_40": RIGHT.replace("else 4", "else 5")}
    download(
        tmp_path / "d.zip", {f"{team}_assignsubmission_file/fare.py": text for team, text in teams.items()}
    )
    members = [(11, "Isolde Marr", 1), (12, "Tobin Vey", 2), (13, "Perpetua Ash", 1), (14, "Osric Dunn", 2)]
    rows = [(number, name, "Submitted", f"Team {team}", ON_TIME) for number, name, team in members]
    worksheet(tmp_path, *rows, extra=["Group"])

    marks, said = grade_fares(tmp_path, "d.zip", *BOOK, review=override("Perpetua Ash", 80))

    assert marks["Team 2"] < 100
    assert [float(mark) for mark in entered(tmp_path, "Grade")] == [100, marks["Team 2"], 80, marks["Team 2"]]
    assert "Handed in nothing" not in said
    assert handed_back(tmp_path, "moodle") == ["Team 2_40_assignsubmission_file/feedback.html"]
    assert "Moodle could give it to Tobin Vey" in said


def test_moodle_gets_no_page_that_may_be_a_teams(tmp_path):
    download(
        tmp_path / "d.zip", [f"{who}_assignsubmission_file/fare.py" for who in ("Rocket_12", "Bo Kim_40")]
    )
    write_files(tmp_path, {"class.csv": "Name\nBo Kim\nIsolde Marr\n"})

    _, said = grade_fares(tmp_path, "d.zip")
    assert not (tmp_path / "reports/hand-back/moodle.zip").exists()
    assert "Give the worksheet as --gradebook" in said

    _, said = grade_fares(tmp_path, "d.zip", "--roster", "class.csv")
    assert handed_back(tmp_path, "moodle") == ["Bo Kim_40_assignsubmission_file/feedback.html"]
    assert "no page for Rocket" in said


@pytest.fixture
def canvas_groups(tmp_path):
    """Canvas files each group's work under its name and one member's id. Team 3 has handed in nothing."""
    wrong = RIGHT.replace("else 4", "else 5")
    download(tmp_path / "d.zip", {"team1_101_90017_fare.py": RIGHT, "team2_104_90018_fare.py": wrong})
    names = ("Marr, Isolde", "Vey, Tobin", "Ash, Perpetua", "Dunn, Osric", "Kim, Bo")
    people = list(zip(names, range(101, 106), (1, 2, 1, 2, 3), strict=True))
    header = ["Student", "ID", "SIS User ID", "Section", "Fare (55)"]
    write_csv(tmp_path / "book.csv", [header, *([name, n, "", "9A", ""] for name, n, _ in people)])
    header = ["name", "canvas_user_id", "user_id", "login_id", "sections", "group_name", "canvas_group_id"]
    rows = ([name, n, "", "", "9A", f"Team {team}", 50 + team] for name, n, team in people)
    write_csv(tmp_path / "groups.csv", [header, *rows])
    return tmp_path


def test_a_canvas_groups_mark_goes_to_each_member(canvas_groups):
    review = override("Perpetua Ash", 80) + override("Bo Kim", 0).removeprefix("students:\n")

    marks, said = grade_fares(canvas_groups, "d.zip", *BOOK, "--roster", "groups.csv", review=review)

    second = f"{marks['team2']:g}"
    assert entered(canvas_groups, "Fare (55)") == ["100", second, "100", second, "0"]
    assert "Handed in nothing (1):\n  Bo Kim\n" in said
    assert "Perpetua Ash (line 4) was not entered: Canvas would give it to their whole group" in said


def test_with_no_list_of_the_groups_no_member_is_missing_or_overwrites_the_rest(canvas_groups):
    _, said = grade_fares(canvas_groups, "d.zip", *BOOK, review=override("Perpetua Ash", 0))

    assert entered(canvas_groups, "Fare (55)")[:3] == ["100", "", ""]
    assert "Handed in nothing" not in said and "add --roster" in said


def test_a_mark_with_an_empty_hand_marked_line_is_not_entered(namesakes):
    review = "hand_marked: {Style: 10}\nstudents: {'1001': {marks: {Style: 4}}}"

    _, said = grade_fares(namesakes, "d.zip", *BOOK, review=review)

    assert entered(namesakes, "Fare (55)") == ["104", "", ""]
    assert "hand-marked line is still empty: Bo Kim." in said


def test_canvas_gets_names_that_it_reads_rightly(tmp_path):
    first = ["marrisolde_LATE_4101_90017_fare.py", "linkwoodtobin_4102_90018_fare_linkwood.py"]
    download(tmp_path / "1.zip", [*first, "ashperpetua_4103_90019_fare.py", "7_4104_90020_fare.py"])
    second = {
        "marrisolde_LATE_4101_90555_fare-1.py": "print(input())",
        "ashperpetua_4103_90556_notes.pdf": "%PDF-1.4",
    }
    download(tmp_path / "2.zip", second)

    marks, said = grade_fares(tmp_path, "1.zip", "2.zip", review=LATE + "attempts: best")

    assert marks["marrisolde"] == 90
    assert handed_back(tmp_path, "canvas") == [
        "linkwoodtobin_4102_90018_feedback.py",
        "marrisolde_LATE_4101_90555_fare-1.py",
        "n7_4104_90020_fare.py",
    ]
    assert "Canvas cannot take ashperpetua's feedback" in said
