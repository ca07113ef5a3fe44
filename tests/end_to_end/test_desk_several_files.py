"""A teacher's comment on a line of a helper: on the review page, in the file, and on the student's page."""

import pytest
from browser import chromium, page  # noqa: F401
from conftest import edited
from desk import comment, desks, grade, open_student, results, saved, status  # noqa: F401
from downloads import write_files
from several_files import DEALERS_LOOP, MAIN, TABLE, hand_in

pytestmark = pytest.mark.slow

NAME, FILE = "Maren Tolliver", "blackjack_maren_tolliver.py"
QUICK = ("class", "--assignment", "milestone-1")
CRASH, LOOP = "deck = [1 / 0]", "while dealer_count < 17:"


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    write_files(folder / "class/maren", hand_in(FILE, "deck = []", CRASH))
    grade(folder, *QUICK)
    return folder


def places(result):
    return [(each["file"], each["line"]) for each in result["comments"]]


def test_a_comment_on_a_helpers_line_reaches_the_student_there(course, desks, page):  # noqa: F811
    desk = desks(course)
    open_student(page, desk, NAME)
    assert page.locator("#code h3").all_inner_texts() == [FILE, "art.py", "table.py"]
    page.get_by_role("link", name="Line 12 of table.py").click()
    assert CRASH in page.inner_text(":target") and page.locator("#code .marked").count() == 1

    page.locator("#code").get_by_text(LOOP).click()
    page.keyboard.insert_text("A neat loop.")
    page.reload()  # a draft keeps its file
    status(page)
    assert LOOP in page.inner_text(".chosen")
    page.get_by_role("button", name="Add comment").click()
    assert status(page) == "Saved."
    assert comment(page, "A good start.", line=5) == "Saved."

    in_helper, in_main = saved(course)["students"][NAME]["comments"]
    assert (in_helper["file"], in_helper["line"], in_helper["code"]) == ("table.py", DEALERS_LOOP, LOOP)
    assert "file" not in in_main
    assert page.locator("[data-module='table.py'] .comment").all_inner_texts() == ["A neat loop."]
    desk.stop()
    assert places(results(course)[NAME]) == [("table.py", DEALERS_LOOP), (FILE, 5)]
    page.goto((course / "reports/students/maren-tolliver.html").as_uri())
    assert f"Line {DEALERS_LOOP} of table.py: {LOOP}" in page.inner_text("#comments")


def test_comments_follow_their_code_into_a_new_version(course):
    review = f"""
students:
  {NAME}:
    comments:
      - {{file: table.py, line: {DEALERS_LOOP}, code: "{LOOP}", text: It moves down.}}
      - {{line: 5, code: print(logo), text: It moves to a helper.}}
      - {{file: {FILE}, line: 14, code: "while True:", text: The main file may be named.}}
      - {{file: table.py, line: 12, code: "{CRASH}", text: It goes.}}
"""
    write_files(course, {"reports.review.yaml": review})
    before = grade(course, *QUICK)[0][NAME]
    again = {
        FILE: edited("print(logo)", "", source=MAIN),
        "art.py": "logo = '*'\nprint(logo)\n",
        "table.py": f"# The table\n{TABLE}",
    }
    write_files(course / "class/maren", again)

    after = grade(course, *QUICK)[0][NAME]

    assert places(before) == [("table.py", DEALERS_LOOP), (FILE, 5), (FILE, 14), ("table.py", 12)]
    assert places(after) == [("table.py", DEALERS_LOOP + 1), ("art.py", 2), (FILE, 14), ("", None)]
    assert after["look_again"] and not before["look_again"]
