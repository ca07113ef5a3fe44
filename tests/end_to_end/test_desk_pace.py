"""The review page at a person's pace: with pauses between keys, and slow answers from the server.

Things are found as a teacher finds them, by their labels, and are judged by the review file.
"""

import re

import pytest
import yaml
from browser import chromium  # noqa: F401
from conftest import PLAIN, write_class
from desk import DRAWS_ON_17, SLOW, desks, grade, open_student, results, saved, signed, status, tabs  # noqa: F401

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow

TWICE = DRAWS_ON_17 + "pass\npass\n"
SECOND_PASS = TWICE.count("\n")


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pace")
    write_class(
        folder / "class", {"ann_ash": signed("Ann Ash", TWICE), "bo_beech": signed("Bo Beech", PLAIN)}
    )
    grade(folder, "class")
    return folder


@pytest.fixture
def sit(course, desks, tabs):  # noqa: F811
    """Type a review file, start a slow desk, and open tabs on Ann's page or on the list."""

    def sit(review=None, *, count=1, student="Ann Ash", **anns_entry):
        review = (review or {}) | ({"students": {"Ann Ash": anns_entry}} if anns_entry else {})
        if review:
            (course / "reports.review.yaml").write_text(yaml.safe_dump(review))
        desk, opened = desks(course, before=SLOW), [tabs() for _ in range(count)]
        for tab in opened:
            open_student(tab, desk, student) if student else tab.goto(desk.url)
        return opened[0] if count == 1 else opened

    return sit


def type_slowly(tab, text):
    for key in text:
        tab.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key), delay=90)


def said(*texts):
    return [{"text": text} for text in texts]


def anns_comments(course):
    comments = saved(course).get("students", {}).get("Ann Ash", {}).get("comments", [])
    return [(comment.get("line"), comment["text"]) for comment in comments]


def box(tab, number):
    return tab.get_by_label(re.compile(r"^(Overall|Line \d)")).nth(number)


def delete(tab, number=0):
    return tab.get_by_role("button", name="Delete").nth(number)


def write_after(tab, field, text):
    field.click()
    tab.keyboard.press("End")
    type_slowly(tab, text)


def test_what_is_typed_after_tab_and_a_pause_is_what_is_saved(course, sit):
    tab = sit(student=None)
    write_after(tab, tab.get_by_label("Due"), "2026-03-09")
    tab.keyboard.press("Tab")
    status(tab)

    type_slowly(tab, "2\t")

    assert status(tab) == "Saved."
    assert saved(course)["late"] == {"due": "2026-03-09", "per_day": 2}


def test_typing_goes_on_undisturbed_while_an_answer_comes(course, sit):
    tab = sit({"late": {"most": 30}}, student=None)
    write_after(tab, tab.get_by_label("for each day"), "5\t")
    status(tab)

    type_slowly(tab, "12\t1234.5678\t")  # Tab has selected the 30

    assert status(tab) == "Saved."
    assert saved(course)["late"] == {"per_day": 5, "most": 12, "flat": 1234.5678}


def test_clearing_a_comment_and_deleting_it_leaves_the_others(course, sit):
    tab = sit(comments=said("one", "two", "three"))
    box(tab, 0).fill("")

    delete(tab).click(delay=150)

    assert status(tab) == "Saved."
    assert anns_comments(course) == [(None, "two"), (None, "three")]
    assert [each.input_value() for each in tab.get_by_label("Overall").all()][-2:] == ["two", "three"]


@pytest.mark.parametrize("is_slow", [False, True])
def test_two_clicks_on_delete_remove_one_comment(course, sit, is_slow):
    tab = sit(comments=said("same", "same", "other"))
    delete(tab).click(delay=60)
    if is_slow:
        status(tab)

    tab.mouse.down(click_count=1 if is_slow else 2)
    tab.mouse.up(click_count=1 if is_slow else 2)

    assert status(tab) == "Saved."
    assert anns_comments(course) == [(None, "same"), (None, "other")]


def test_a_comment_can_be_edited_and_deleted_at_once_and_brought_back_after_a_reload(course, sit):
    tab = sit(comments=[{"text": "one", "line": 10}, {"text": "two"}])
    write_after(tab, box(tab, 0), " more")

    delete(tab).click(delay=150)

    assert (status(tab), anns_comments(course)) == ("Saved.", [(None, "two")])
    tab.reload()
    tab.get_by_role("button", name="Undo").click()
    assert (status(tab), anns_comments(course)) == ("Saved.", [(10, "one more"), (None, "two")])


def test_editing_a_comment_that_another_tab_deleted_never_lands_on_its_twin(course, sit):
    first, second = sit(comments=[{"text": "Same", "line": 10}, {"text": "Same", "line": 20}], count=2)
    write_after(second, box(second, 0), " but edited")
    delete(first).click()
    status(first)

    second.keyboard.press("Escape")

    assert status(second).startswith("Not saved") and anns_comments(course) == [(20, "Same")]
    second.get_by_role("button", name="Save mine").click()
    assert status(second) == "Saved."
    assert sorted(anns_comments(course)) == [(10, "Same but edited"), (20, "Same")]


@pytest.mark.parametrize(("choice", "kept"), [("Save mine", "Text, mine"), ("Discard mine", "Text, theirs")])
def test_a_conflict_outlasts_a_reload_and_can_be_settled_either_way(course, sit, choice, kept):
    first, second = sit(comments=said("Text"), count=2)
    write_after(second, box(second, 0), ", mine")
    write_after(first, box(first, 0), ", theirs")
    for tab in (first, second):
        tab.keyboard.press("Escape")
        status(tab)

    second.reload()

    expect(box(second, 0)).to_have_value("Text, mine")
    assert "now says “Text, theirs”" in status(second)
    second.get_by_role("button", name=choice).click()
    status(second)
    assert anns_comments(course) == [(None, kept)] and box(second, 0).input_value() == kept


def test_reusing_a_comment_adds_to_the_draft(course, sit):
    tab = sit({"students": {"Bo Beech": {"comments": said("First choice", "Second choice")}}})
    type_slowly(tab, "cMy draft")

    for choice in ("First choice", "Second choice"):
        tab.get_by_label("Reuse one").select_option(choice)
    tab.get_by_role("button", name="Add comment").click()

    assert (status(tab), anns_comments(course)) == ("Saved.", [(None, "My draft\nSecond choice")])
    assert tab.get_by_label("Reuse one").input_value() == ""


def test_letters_typed_after_ctrl_enter_begin_the_next_comment(course, sit):
    tab = sit()
    type_slowly(tab, "cGood")

    for _ in range(2):
        tab.keyboard.press("Control+Enter")
    type_slowly(tab, "and now a plan")
    tab.keyboard.press("Control+Enter")

    assert (status(tab), anns_comments(course)) == ("Saved.", [(None, "Good"), (None, "and now a plan")])
    assert tab.locator("h1").inner_text() == "Ann Ash"


def test_saved_is_not_shown_beside_a_refused_mark(course, sit):
    tab = sit({"hand_marked": {"Style": 10}})
    type_slowly(tab, "m11\n")
    status(tab)

    type_slowly(tab, "cFine")
    tab.keyboard.press("Control+Enter")

    assert re.match("Not saved: .*out of 10", status(tab)) and anns_comments(course) == [(None, "Fine")]
    tab.get_by_label("Style").fill("9,5")
    tab.keyboard.press("Enter")
    assert (status(tab), saved(course)["students"]["Ann Ash"]["marks"]) == ("Saved.", {"Style": 9.5})


def test_next_waits_for_a_save_and_does_not_leave_a_draft_behind(course, sit):
    tab = sit({"hand_marked": {"Style": 10}})
    type_slowly(tab, "cHalf a thought")
    tab.keyboard.press("Escape")

    type_slowly(tab, "m7\nn")

    expect(tab.locator("#status")).to_contain_text("has not been added yet")
    tab.get_by_role("button", name="Add it").click()
    tab.get_by_role("link", name="Next").click()
    tab.get_by_role("heading", name="Bo Beech").wait_for()
    assert anns_comments(course) == [(None, "Half a thought")]
    assert saved(course)["students"]["Ann Ash"]["marks"] == {"Style": 7}


def test_comments_on_a_resubmitted_program_and_on_a_repeated_line_keep_their_places(course, desks, tabs):  # noqa: F811
    desk, tab = desks(course, before=SLOW), tabs()

    def comment_on(line, text):
        open_student(tab, desk, "Ann Ash")
        tab.locator(f"#line-{line}").click()
        type_slowly(tab, text)
        tab.keyboard.press("Control+Enter")
        assert status(tab) == "Saved."

    comment_on(SECOND_PASS, "Old")
    write_class(course / "class", {"ann_ash": signed("Ann Ash", TWICE.replace("\n", "\n\n\n\n", 1))})
    grade(course, "class")
    comment_on(SECOND_PASS + 2, "New")
    desk.stop()

    ann = results(course)["Ann Ash"]
    placed = [(comment["text"], comment["line"], comment["earlier"]) for comment in ann["comments"]]
    assert placed == [("Old", SECOND_PASS + 3, True), ("New", SECOND_PASS + 2, False)]
    assert ann["look_again"]


def test_a_hand_marked_line_can_be_deleted_with_its_marks_and_brought_back(course, sit):
    tab = sit({"hand_marked": {"Style": 10}}, student=None, marks={"Style": 7})

    delete(tab).click()

    assert status(tab) == "Saved." and not {"hand_marked", "students"} & set(saved(course))
    expect(tab.get_by_text("Deleted, with 1 mark.")).to_be_visible()
    tab.get_by_role("button", name="Undo").click()
    assert status(tab) == "Saved." and saved(course)["hand_marked"] == {"Style": 10}
    assert saved(course)["students"]["Ann Ash"]["marks"] == {"Style": 7}


def test_refusals_and_notices_are_in_the_pages_own_words(sit):
    tab = sit({"hand_marked": {"Style": 10}, "late": {"due": "2026-03-09"}}, student=None, marks={"Style": 7})
    refusals = [
        ("Style, out of", "5", "Ann Ash has 7 for Style, so it cannot be out of 5."),
        ("for each day", "1000000", "This cannot be more than 100,000."),
        ("for each day", "two", "“two” is not a number."),
        ("Due", "3/9/2026", "“3/9/2026” is not clear as a date."),
    ]
    assert "Give the time as “Handed in at”" in tab.inner_text("main")

    for label, typed, words in refusals:
        tab.get_by_label(label).fill(typed)
        tab.keyboard.press("Enter")

        assert status(tab).startswith(f"Not saved: {words}")
        tab.get_by_role("button", name="Discard").click()


def test_the_last_student_leads_to_handing_back_which_has_the_latest_change(sit):
    tab = sit(student="Bo Beech")
    type_slowly(tab, "cJust now")
    tab.keyboard.press("Control+Enter")

    tab.get_by_role("link", name="Hand back").click()
    with tab.expect_popup() as sheets:
        tab.get_by_role("link", name="print.html").click()

    expect(sheets.value.locator("body")).to_contain_text("Just now")


def test_a_comment_outlasts_a_desk_that_has_stopped(course, desks, tabs):  # noqa: F811
    desk, tab = desks(course, before=SLOW), tabs()
    open_student(tab, desk, "Ann Ash")
    desk.stop()
    type_slowly(tab, "cKeep me")
    tab.keyboard.press("Control+Enter")
    port = re.search(r"--port (\d+)", status(tab))[1]

    open_student(tab, desks(course, "--port", port), "Ann Ash")
    tab.get_by_role("button", name="Save", exact=True).click()

    assert (status(tab), anns_comments(course)) == ("Saved.", [(None, "Keep me")])
