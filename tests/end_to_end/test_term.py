"""One term, lived as a teacher does: in a terminal and a real browser. The students are invented."""

import shutil

import pytest
from browser import chromium  # noqa: F401
from desk import adjust, comment, desks, enter, status, tabs  # noqa: F401
from downloads import read_csv
from school import (
    CLASS,
    HIDDEN,
    change,
    classroom_export,
    drive_zip,
    file_of,
    grade_course,
    program,
    start_course,
    term_rows,
    work,
)

pytestmark = pytest.mark.slow


def go_to(page, desk, assignment, student=None):
    page.goto(desk.url)
    page.get_by_role("link", name=f"Review {assignment}").click()
    page.get_by_role("heading", name="Review the class").wait_for()
    if student:
        page.get_by_role("link", name=student).click()
        page.get_by_role("heading", name=student).wait_for()


def marks(folder, assignment):
    return {name.split()[0]: row[assignment] for name, row in term_rows(folder).items()}


def test_a_term_of_three_assignments_and_eight_students(tmp_path, desks, tabs):  # noqa: F811
    course, page = start_course(tmp_path), tabs()
    change(course / "course.yaml", "weight: 3", "weight: 3, hand_marked: {Style: 10}")

    # September. Ben signs with a nickname, and Gus hands in nothing.
    first = work("double", CLASS[:-1], Cleo="sum", Dev="crash")
    del first[file_of("Ben Okafor", "double")]
    first["double_benny.py"] = program("Benny", "double")
    drive_zip(course / "hand-ins/one", first, (9, 14))
    assert "`grader review` asks whose" in grade_course(course)
    assert term_rows(course)["Ben Okafor"]["missing"] == ""
    desk = desks(course)
    page.goto(desk.url)
    page.get_by_label("Whose is double_benny.py?").select_option("Ben Okafor (ben1@school.example)")
    page.get_by_role("button", name="Save the answers").click(timeout=120_000)
    page.get_by_text("1 file that you have answered for").wait_for()
    go_to(page, desk, "one", "Cleo Marsh")
    assert comment(page, "Times, not plus.", line=3) == "Saved."
    go_to(page, desk, "one", "Ada Reyes")
    assert adjust(page, 5, "Helped a friend") == "Saved."
    desk.stop()
    assert marks(course, "one").items() >= {"Ada": "105", "Ben": "100", "Gus": ""}.items()
    assert term_rows(course)["Gus Ito"]["missing"] == "one"
    broken = marks(course, "one")["Dev"]

    # October. The next download for `one` still has the old files, and Cleo's mended one is three days late.
    mended = {file_of("Cleo Marsh", "double", "_fixed"): program("Cleo Marsh", "double")}
    drive_zip(course / "hand-ins/one", first | mended, (9, 18), dict.fromkeys(first, (9, 14)))
    second = work("triple", CLASS, Dev="crash")
    second["triple_benny.py"] = second.pop(file_of("Ben Okafor", "triple")).replace("Ben Okafor", "Benny")
    drive_zip(course / "hand-ins/two", second, (10, 14))
    said = grade_course(course)
    assert "asks whose" not in said and "Late by the date in the zip, and not charged: Cleo Marsh." in said
    assert marks(course, "one")["Cleo"] == marks(course, "two")["Ben"] == "100"
    desk = desks(course)
    go_to(page, desk, "one", "Cleo Marsh")
    page.get_by_role("button", name="Charge by that date").click()
    assert status(page) == "Saved."
    go_to(page, desk, "two", "Ada Reyes")
    assert enter(page, "Style", 8) == "Saved."
    assert comment(page, "<b>Neat</b> work.") == "Saved."
    desk.stop()
    assert (marks(course, "one")["Cleo"], marks(course, "two")["Ada"]) == ("94", "108")
    before = {name: (row["one"], row["two"]) for name, row in term_rows(course).items()}

    # November. Hana joins, `one` is renamed and a new assignment takes its name, and the reports are deleted.
    classroom_export(course, [*CLASS, "Hana Voss"])
    (course / "hand-ins/one").rename(course / "hand-ins/warm-up")
    change(
        course / "course.yaml",
        "one: {use: assignments/double, hand_ins: hand-ins/one,",
        "warm-up: {use: assignments/double, hand_ins: hand-ins/warm-up, excused: [Hana Voss],",
    )
    change(course / "course.yaml", "  three: ", "  one: ")
    drive_zip(course / "hand-ins/three", work("tenfold", ["Ada Reyes", "Cleo Marsh", "Hana Voss"]), (11, 1))
    shutil.rmtree(course / "reports")
    grade_course(course)

    rows = term_rows(course)
    assert list(rows) == [*CLASS, "Hana Voss"]
    assert {name: (rows[name]["warm-up"], rows[name]["two"]) for name in CLASS} == before
    assert {name: mark for name, mark in marks(course, "one").items() if mark} == dict.fromkeys(
        ["Ada", "Cleo", "Hana"], "100"
    )
    assert (rows["Hana Voss"]["missing"], rows["Hana Voss"]["total_percent"]) == ("two", "25.0")
    assert (rows["Eli Novak"]["missing"], rows["Eli Novak"]["total_percent"]) == ("", "100.0")
    filled = {row[1]: row[3:] for row in read_csv((course / "reports/gradebook.csv").read_bytes())[3:]}
    assert list(filled) == [name.split()[0] for name in rows]
    assert (filled["Ada"], filled["Dev"], filled["Gus"]) == (
        ["105", "49.09", "100"],
        [broken, "", ""],
        [""] * 3,
    )

    page.goto((course / "reports/index.html").as_uri())
    assert "Gus Ito: warm-up" in page.inner_text("#missing")
    assert "Dev Patel" in page.inner_text("#behind") and "Ada" not in page.inner_text("#behind")
    assert "crashes with TypeError: Dev Patel (warm-up, two)" in page.inner_text("#recurring")
    page.locator("#students").get_by_role("link", name="Ada Reyes").click()
    own = [each.inner_text() for each in page.locator(".work").all()]
    assert ["Helped a friend" in each for each in own] == [True, False, False]
    assert ["<b>Neat</b> work." in each for each in own] == [False, True, False]
    for name in rows:
        text = (course / "reports/students" / f"{name.lower().replace(' ', '-')}.html").read_text("utf-8")
        assert [other for other in rows if other in text] == [name]
        assert HIDDEN not in text and "1001" not in text
        assert ("Times, not plus." in text) == (name == "Cleo Marsh")

    page.goto((course / "reports/warm-up/hand-back/comments.html").as_uri())
    page.evaluate("document.body.append(document.createElement('textarea'))")
    for _ in range(3):
        page.keyboard.press("n")
    page.locator("textarea").press("Control+v")
    pasted = page.input_value("textarea")
    assert page.inner_text("#status") == "Copied for Cleo Marsh."
    assert pasted.startswith("Double: 94 out of 100.\n") and "Times, not plus." in pasted
