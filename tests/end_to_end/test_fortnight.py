"""Two weeks of one class on Moodle, as its teacher lives them. Nothing that they enter may be lost."""

import shutil
import zipfile
from urllib.parse import urlsplit

import pytest
import yaml
from browser import chromium  # noqa: F401
from conftest import PLAIN
from desk import DRAWS_ON_17, adjust, comment, desks, enter, grade, open_student, results, signed, status  # noqa: F401
from downloads import ENROLLED, IVO, MARA, NELL, OTO, ZOE, moodle_rows, read_csv, write_csv, write_zip

DEALER_LINE = next(n for n, line in enumerate(DRAWS_ON_17.split("\n"), 1) if "<= 17" in line)
# The new text is on the disk beside the review file, and has not yet taken its place.
DIE_WHILE_SAVING = "import os, signal; os.replace = lambda *_: os.kill(os.getpid(), signal.SIGKILL)"


def download(path, programs):
    files = {}
    for who, source in programs.items():
        name = f"blackjack_{who.first}_{who.last}.py".lower()
        files[f"{who.name}_{who.number}_assignsubmission_file/{name}"] = signed(who.name, source)
    return write_zip(path, files).name


def worksheet(folder, handed_in, marks):
    rows = moodle_rows()
    for row, student in zip(rows[1:], ENROLLED, strict=True):
        row[4], row[7] = marks.get(student, ""), handed_in.get(student, row[7])
    return write_csv(folder / "worksheet.csv", rows, encoding="utf-8-sig").name


def filled_marks(folder):
    rows = read_csv((folder / "reports" / "gradebook.csv").read_bytes())
    return {student: row[4] for student, row in zip(ENROLLED, rows[1:], strict=True)}


@pytest.mark.thorough
def test_a_fortnight(tmp_path, chromium, desks):  # noqa: F811
    page, review = chromium.new_page(), tmp_path / "reports.review.yaml"
    page.set_default_timeout(15_000)

    # The first Monday: grade what has come.
    first = download(tmp_path / "week-1.zip", {MARA: PLAIN, OTO: DRAWS_ON_17, ZOE: DRAWS_ON_17})
    marked, _ = grade(tmp_path, first, "--gradebook", worksheet(tmp_path, {}, {}))
    with_bug = marked[OTO.name]["score"]
    assert with_bug < marked[MARA.name]["score"] == 100

    # That evening: style points, a late policy, comments and an adjustment.
    desk = desks(tmp_path)
    page.goto(desk.url)
    page.get_by_label("New line").fill("Style")
    assert enter(page, "Out of", 10) == "Saved."
    for label, value in (("Due", "2026-03-09"), ("for each day", 5), ("But no more than", 12)):
        assert enter(page, label, value) == "Saved."
    open_student(page, desk, OTO.name)
    assert comment(page, "Read the handout's dealer rule again", DEALER_LINE) == "Saved."
    assert adjust(page, 3, "Explained it in class") == "Saved."
    assert enter(page, "Style", 7) == "Saved."
    page.get_by_text("Comment for everyone with this mistake").click()
    page.get_by_label("Comment for everyone").fill("We will go over 17 on Friday")
    page.keyboard.press("Escape")
    assert status(page) == "Saved."
    assert page.locator("#mark").inner_text() == f"{with_bug + 3 + 7} / 110"
    open_student(page, desk, MARA.name)
    assert comment(page, "Lovely names") == enter(page, "Style", 10) == "Saved."
    assert "up to date" in desk.stop()
    assert [c["text"] for c in results(tmp_path)[ZOE.name]["comments"]] == ["We will go over 17 on Friday"]
    first_marks = filled_marks(tmp_path)
    assert first_marks[MARA] == "100"

    # The server dies in the middle of a save. The page says so, and keeps what was typed.
    saved, desk = review.read_bytes(), desks(tmp_path, before=DIE_WHILE_SAVING)
    open_student(page, desk, ZOE.name)
    assert comment(page, "See me about this").startswith("Not saved")
    assert desk.process.wait(60) == -9
    assert review.read_bytes() == saved
    assert page.get_by_label("Overall").input_value() == "See me about this"
    desk = desks(tmp_path, "--port", str(urlsplit(desk.url).port))
    page.once("dialog", lambda dialog: dialog.accept())
    open_student(page, desk, ZOE.name)
    page.get_by_role("button", name="Save", exact=True).click()
    assert status(page) == enter(page, "Style", 8) == "Saved."
    desk.process.kill()
    desk.process.communicate()

    # The second week: the reports are deleted, Oto hands in again, and Ivo and Nell are late.
    shutil.rmtree(tmp_path / "reports")
    second = download(tmp_path / "week-2.zip", {OTO: PLAIN, IVO: PLAIN, NELL: PLAIN})
    times = {IVO: "Wednesday, 11 March 2026, 9:00 AM", NELL: "Monday, 16 March 2026, 9:00 AM"}
    marked, said = grade(tmp_path, first, second, "--gradebook", worksheet(tmp_path, times, first_marks))

    oto = marked[OTO.name]
    assert (oto["attempts"], oto["automatic_score"], oto["score"]) == (2, 100, 100 + 3 + 7)
    assert oto["look_again"] and not marked[MARA.name]["look_again"]
    [moved] = oto["comments"]
    assert (moved["line"], moved["earlier"]) == (None, True) and "<= 17" in moved["code"]
    assert (marked[IVO.name]["score"], marked[NELL.name]["score"]) == (100 - 2 * 5, 100 - 12)
    assert f"Changed: Oto Fenwick, from {first_marks[OTO]} to 100." in said
    assert "Changed: Mara" not in said
    page.goto((tmp_path / "reports" / "index.html").as_uri())
    assert f"Oto Fenwick: {with_bug} to 100. Fixed: Your dealer" in page.locator("#attempts").text_content()

    # Oto comes first. His extra points are no longer needed, and Nell was ill.
    desk = desks(tmp_path)
    page.goto(desk.url)
    status(page)
    page.keyboard.press("n")
    page.get_by_role("heading", name=OTO.name).wait_for()
    page.locator("#adjustments").get_by_role("button", name="Delete").click()
    assert status(page) == "Saved."
    page.get_by_role("button", name="It fits this version").click()
    assert status(page) == "Saved."
    open_student(page, desk, NELL.name)
    page.get_by_label("Waive the penalty").check()
    assert status(page) == enter(page, "Style", 10) == "Saved."
    open_student(page, desk, IVO.name)
    assert enter(page, "Style", 9) == "Saved."
    page.keyboard.press("l")
    page.get_by_role("button", name="Update the reports").click()
    page.get_by_text("are up to date").wait_for()
    desk.stop()

    # The last Friday: grade once more, fill the gradebook and hand back.
    before = results(tmp_path)
    marked, _ = grade(tmp_path, first, second, "--gradebook", "worksheet.csv")
    assert marked == before
    totals = {MARA: 110, OTO: 107, ZOE: with_bug + 8, IVO: 99, NELL: 110}
    assert {who: marked[who.name]["score"] for who in totals} == totals
    assert not any(result["look_again"] or result["unmarked"] for result in marked.values())
    assert {who: float(mark) for who, mark in filled_marks(tmp_path).items()} == {
        who: round(total / 1.1, 2) for who, total in totals.items()
    }
    with zipfile.ZipFile(tmp_path / "reports" / "hand-back" / "moodle.zip") as archive:
        feedback = {
            who: archive.read(f"{who.name}_{who.number}_assignsubmission_file/feedback.html").decode()
            for who in ENROLLED
        }
    assert "Lovely names" in feedback[MARA] and "Lovely names" not in feedback[OTO]
    assert "dealer rule again" in feedback[OTO]
    assert "See me about this" in feedback[ZOE] and "17 on Friday" in feedback[ZOE]
    assert "2 days late" in feedback[IVO] and "waived" in feedback[NELL]
    page.goto((tmp_path / "reports" / "hand-back" / "print.html").as_uri())
    assert page.pdf().count(b"/Type /Page\n") == len(ENROLLED)
    assert set(yaml.safe_load(review.read_bytes())["students"]) == {who.name for who in ENROLLED}
