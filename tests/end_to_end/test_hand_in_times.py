"""Late work is charged by the platform's own times, wherever and in whatever language it is graded."""

import json
import os

import pytest
from downloads import write_csv
from fares import LATE, RIGHT, download, entered, grade_fares, run_fares, worksheet

pytestmark = pytest.mark.slow

BOOK = ("--gradebook", "book.csv")
MARR, VEY = (f"{who}_assignsubmission_file/fare.py" for who in ("Isolde Marr_701", "Tobin Vey_702"))
BEST = LATE + "attempts: best\n"


def gradescope(path, time, number=220041, program=RIGHT):
    who = "[{':name': Isolde Marr, ':sid': '7'}]"
    metadata = f"submission_{number}:\n  :submitters: {who}\n  :created_at: {time}\n"
    download(path, {f"submission_{number}/fare.py": program, "submission_metadata.yml": metadata})


@pytest.mark.parametrize(
    ("time", "zone", "mark"),
    [
        ("2026-03-09 15:10:00.000000000 -07:00", "", 100),
        ("2026-03-09 15:40:00.000000000 +09:00", "", 90),
        ("2026-03-09 15:10:00.000000000 -07:00", "America/New_York", 90),
        ("2026-03-09 19:10:00.000000000 Z", "America/New_York", 100),
        ("2026-03-09 19:40:00.000000000 Z", "America/New_York", 90),
        ("2026-03-09 01:30:00.000000000 Z", "", 100),  # in time everywhere
    ],
)
def test_gradescopes_times_do_not_depend_on_the_computers_zone(tmp_path, time, zone, mark):
    gradescope(tmp_path / "d.zip", time)
    review = LATE.replace("}", f", zone: {zone}}}") if zone else LATE

    marks, said = grade_fares(tmp_path, "d.zip", review=review, env={**os.environ, "TZ": "UTC"})

    assert marks == {"Isolde Marr": mark}
    assert ("Give your own `zone`" in said) == (not zone)


def marks_withheld(folder, *args, review):
    """What the teacher is told, once it is sure that no report holds a mark."""
    run = run_fares(folder, *args, review=review)
    [result] = json.loads((folder / "reports/results.json").read_bytes())["submissions"]
    page = (folder / "reports/students/isolde-marr.html").read_text(encoding="utf-8")
    assert (run.returncode, result["score"]) == (3, None)
    assert "Not graded" in page and "Your mark" not in page and "Give " not in page
    return run.stdout


@pytest.mark.parametrize(("time", "marks"), [("09 19:40", "90 and 100"), ("10 09:00", "80 and 90")])
def test_a_mark_that_depends_on_the_classs_zone_waits_for_it(tmp_path, time, marks):
    gradescope(tmp_path / "d.zip", f"2026-03-{time}:00 Z")

    assert f"between {marks} after the late penalty" in marks_withheld(tmp_path, "d.zip", review=LATE)


@pytest.mark.parametrize(
    ("review", "mark"),
    [(LATE.replace("}", ", most: 10}"), 90), (LATE + "students: {Isolde Marr: {waive_late: true}}", 100)],
)
def test_a_penalty_that_is_the_same_in_every_zone_needs_none(tmp_path, review, mark):
    gradescope(tmp_path / "d.zip", "2026-03-10 09:00:00 Z")

    assert grade_fares(tmp_path, "d.zip", review=review)[0] == {"Isolde Marr": mark}


def test_a_zone_that_does_not_exist_is_refused(tmp_path):
    gradescope(tmp_path / "d.zip", "2026-03-09 19:10:00 Z")

    run = run_fares(tmp_path, "d.zip", review="late: {zone: New York}")

    assert run.returncode == 2 and "`New York` is not a time zone" in run.stderr


def test_an_earlier_gradescope_attempt_has_its_own_time(tmp_path):
    gradescope(tmp_path / "1.zip", "2026-03-10 09:00:00 -07:00")
    gradescope(tmp_path / "2.zip", "2026-03-12 09:00:00 -07:00", 220099, RIGHT + "# again\n")

    assert grade_fares(tmp_path, "1.zip", "2.zip", review=BEST)[0] == {"Isolde Marr": 90}


@pytest.mark.parametrize(
    ("came", "until"),
    [
        ("Wednesday, 11 March 2026, 10:05 PM", "Friday, 13 March 2026, 3:30 PM"),
        ("Wednesday, March 11, 2026, 10:05 PM", "Friday, March 13, 2026, 3:30 PM"),
    ],
)
def test_moodles_times_and_extensions_are_read(tmp_path, came, until):
    download(tmp_path / "d.zip", [MARR, VEY])
    extended = f"Submitted for grading - Extension granted until: {until}"
    worksheet(tmp_path, (701, "Isolde Marr", extended, came), (702, "Tobin Vey", "2 days 6 hours late", came))

    assert grade_fares(tmp_path, "d.zip", *BOOK, review=LATE)[0] == {"Isolde Marr": 100, "Tobin Vey": 70}


def test_so_are_those_of_a_worksheet_in_german(tmp_path):
    download(tmp_path / "d.zip", [MARR, VEY])
    header = [
        "ID",
        "Vollständiger Name",
        "Status",
        "Bewertung",
        "Bestwertung",
        "Bewertung kann geändert werden",
    ]
    rest = ["", "100,00", "Ja", "Mittwoch, 11. März 2026, 22:05", "-"]
    rows = [
        [*header, "Zuletzt geändert (Abgabe)", "Zuletzt geändert (Bewertung)"],
        [
            "Teilnehmer/in701",
            "Isolde Marr",
            "Abgegeben - Verlängert bis: Dienstag, 10. März 2026, 23:00",
            *rest,
        ],
        ["Teilnehmer/in702", "Tobin Vey", "Abgegeben", *rest],
    ]
    write_csv(tmp_path / "book.csv", rows)

    assert grade_fares(tmp_path, "d.zip", *BOOK, review=LATE)[0] == {"Isolde Marr": 90, "Tobin Vey": 70}


def test_a_moodle_override_of_the_due_date_is_an_extension(tmp_path):
    download(tmp_path / "d.zip", [MARR, VEY])
    came = "Wednesday, 11 March 2026, 10:05 PM"
    marr = (701, "Isolde Marr", "Submitted", "Friday, 13 March 2026, 3:30 PM", came)
    vey = (702, "Tobin Vey", "Submitted", "Monday, 9 March 2026, 3:30 PM", came)
    worksheet(tmp_path, marr, vey, extra=["Due date"])

    assert grade_fares(tmp_path, "d.zip", *BOOK, review=LATE)[0] == {"Isolde Marr": 100, "Tobin Vey": 70}


def test_a_date_that_could_be_either_of_two_days_is_not_guessed(tmp_path):
    download(tmp_path / "d.zip", [MARR])
    worksheet(tmp_path, (701, "Isolde Marr", "Submitted", "03/09/2026 10:05"))

    marks, said = grade_fares(tmp_path, "d.zip", *BOOK, review=LATE)

    assert marks == {"Isolde Marr": 100} and "No hand-in time is known for 1 student" in said


def test_brightspaces_attempts_are_ordered_and_dated_in_french(tmp_path):
    attempts = {"28 févr. 2026 1405": "print(input())", "2 avr. 2026 1405": RIGHT}
    download(
        tmp_path / "d.zip",
        {f"5120-8804 - Isolde Marr - {when}/fare.py": text for when, text in attempts.items()},
    )

    marks, _ = grade_fares(tmp_path, "d.zip", review="late: {due: 2026-04-01, per_day: 10}")

    assert marks == {"Isolde Marr": 90}


def hand_in_again(folder):
    download(folder / "2.zip", {MARR: RIGHT + "# again\n"}, saved=(2026, 3, 13, 9, 0, 0))
    worksheet(folder, (701, "Isolde Marr", "Submitted", "Friday, 13 March 2026, 9:00 AM"))


def test_an_earlier_moodle_attempt_is_neither_free_nor_dated_by_its_download(tmp_path):
    download(tmp_path / "1.zip", [MARR], saved=(2026, 3, 12, 9, 0, 0))
    hand_in_again(tmp_path)
    arguments = ("1.zip", "2.zip", *BOOK)

    said = marks_withheld(tmp_path, *arguments, review=BEST)
    assert "between 70 and 100" in said and "`earlier_handed_in`" in said
    assert entered(tmp_path, "Grade") == [""]

    review = BEST + "students: {Isolde Marr: {earlier_handed_in: [2026-03-10 08:00]}}"
    assert grade_fares(tmp_path, *arguments, review=review)[0] == {"Isolde Marr": 90}


@pytest.mark.parametrize(("program", "day", "mark"), [(RIGHT, 9, 100), ("print(input())", 12, 60)])
def test_an_earlier_attempts_time_is_not_asked_for_where_it_changes_nothing(tmp_path, program, day, mark):
    download(tmp_path / "1.zip", {MARR: program}, saved=(2026, 3, day, 9, 0, 0))
    hand_in_again(tmp_path)

    assert grade_fares(tmp_path, "1.zip", "2.zip", *BOOK, review=BEST)[0] == {"Isolde Marr": mark}


def test_an_attempt_keeps_the_time_that_an_earlier_worksheet_gave(tmp_path):
    download(tmp_path / "1.zip", [MARR], saved=(2026, 3, 12, 9, 0, 0))
    worksheet(tmp_path, (701, "Isolde Marr", "Submitted", "Tuesday, 10 March 2026, 9:00 AM"))
    grade_fares(tmp_path, "1.zip", *BOOK)
    hand_in_again(tmp_path)

    assert grade_fares(tmp_path, "1.zip", "2.zip", *BOOK, review=BEST)[0] == {"Isolde Marr": 90}
