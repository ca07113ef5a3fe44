"""Random edits, deletions and reloads in two tabs of the review page.

After every step, what a tab shows as saved is what the file holds, and every word that was typed is in the
file or still in a box, unless the teacher asked for it to go.
"""

import random
import re
import shutil
from itertools import count

import pytest
from browser import chromium  # noqa: F401
from conftest import PLAIN, write_class
from desk import desks, grade, open_student, saved, signed, slow_by, status, tabs, until  # noqa: F401

pytestmark = pytest.mark.slow

STEPS = 30
TYPED = """\
hand_marked: {Style: 100}
students:
  Ann Ash:
    comments:
      - {text: same, line: 10}
      - {text: same, line: 10}
      - {text: same, line: 20}
    adjust: [{points: +5, reason: same}]  # a remark
"""
EDITORS = """() => [...document.querySelectorAll("main [data-at]")].map((editor) => ({
  kind: JSON.parse(editor.dataset.at)[0],
  state: editor.dataset.state,
  caption: editor.querySelector("[data-caption]")?.textContent,
  texts: [...editor.querySelectorAll("[name]")].map((box) => box.value),
  note: editor.querySelector(".problem span").textContent,
}))"""


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two-tabs")
    write_class(folder / "class", {"ann_ash": signed("Ann Ash", PLAIN)})
    grade(folder, "class")
    return folder


def words_in(text):
    return set(re.findall(r"w\d+", str(text)))


class Teacher:
    def __init__(self, seed):
        self.chance, self.numbers, self.owed = random.Random(seed), count(), set()

    def act(self, tab):
        actions = [self.add, self.edit, self.edit, self.edit, self.mark, self.delete, self.undo, self.reload]
        if tab.locator(".problem:visible").count():
            actions += [self.decide] * 4
        self.chance.choice(actions)(tab)

    def one_of(self, tab, selector):
        found = tab.locator(selector).all()
        return self.chance.choice(found) if found else None

    def type_a_word(self, tab):
        self.owed.add(word := f"w{next(self.numbers)}")
        tab.keyboard.press("Control+End")
        tab.keyboard.type(f" {word}", delay=self.chance.choice([0, 30]))

    def add(self, tab):
        tab.locator(self.chance.choice(["#text", "#line-10", "#line-20"])).click()
        self.type_a_word(tab)
        if self.chance.random() < 0.8:
            tab.keyboard.press("Control+Enter")

    def edit(self, tab):
        # The first rows, so that the tabs often meet.
        if box := self.one_of(
            tab, "[data-list] > :nth-child(-n+2):not([data-state=deleted]) textarea:visible"
        ):
            box.click()
            self.type_a_word(tab)
            if key := self.chance.choice(["Escape", "Control+Enter", None, None]):
                tab.keyboard.press(key)

    def mark(self, tab):
        tab.get_by_label("Style").fill(str(self.chance.randint(0, 130)))
        tab.keyboard.press("Enter")

    def delete(self, tab):
        if row := self.one_of(tab, ".editor:has([data-do=delete]:visible)"):
            self.owed -= words_in([row.locator("textarea").input_value(), row.inner_text()])
            row.get_by_role("button", name="Delete").click(click_count=self.chance.choice([1, 2]))

    def undo(self, tab):
        if row := self.one_of(tab, ".editor[data-state=deleted]"):
            self.owed |= words_in(row.locator("textarea").input_value())
            row.get_by_role("button", name="Undo").click()

    def decide(self, tab):
        editor = self.one_of(tab, ".editor:has(.problem:visible)")
        mine = words_in([box.input_value() for box in editor.locator("[name]").all()])
        theirs = words_in(editor.locator(".problem").inner_text())
        choice = self.chance.choice(["save", "discard"])
        self.owed -= theirs - mine if choice == "save" else mine - theirs
        editor.locator(f"[data-do={choice}]").click()

    def reload(self, tab):
        if self.chance.random() < 0.5:
            self.edit(tab)  # with its answer still to come
        tab.reload()


def rows_in_file(course):
    entry = saved(course).get("students", {}).get("Ann Ash", {})
    rows = [("marks", "out of 100", [str(entry.get("marks", {}).get("Style", ""))])]
    for comment in entry.get("comments", []):
        rows.append(
            ("comments", f"Line {comment['line']}" if "line" in comment else "Overall", [comment["text"]])
        )
    return rows + [
        ("adjust", None, [str(each["points"]), each["reason"]]) for each in entry.get("adjust", [])
    ]


def shows_the_file(editors, course):
    """Each row that is shown as saved is in the file, and each of the file's is shown, or is being edited."""
    unseen = rows_in_file(course)
    rows = [editor for editor in editors if editor["kind"] in ("marks", "comments", "adjust")]
    for row in rows:
        shown = (row["kind"], row["caption"], [text.strip() for text in row["texts"]])
        if row["state"] == "saved":
            if shown not in unseen:
                return False
            unseen.remove(shown)
    return len(unseen) <= sum(row["state"] == "draft" for row in rows)


@pytest.mark.parametrize("seed", range(3))
def test_two_tabs_show_what_the_file_holds_and_lose_no_word(graded_once, tmp_path, desks, tabs, seed):  # noqa: F811
    course, teacher = shutil.copytree(graded_once, tmp_path / "course"), Teacher(seed)
    (course / "reports.review.yaml").write_text(TYPED)
    desk, both = desks(course, before=slow_by(0.05)), [tabs(), tabs()]
    for tab in both:
        open_student(tab, desk, "Ann Ash")

    def look():
        statuses = [status(tab) for tab in both]
        seen = [tab.evaluate(EDITORS) for tab in both]
        return all(shows_the_file(editors, course) for editors in seen) and (statuses, seen)

    for step in range(STEPS):
        teacher.act(teacher.chance.choice(both))

        try:
            statuses, seen = until(look, seconds=15)  # the other tab has to hear of it
        except AssertionError:
            pytest.fail(
                f"step {step}: {rows_in_file(course)} is shown as {[tab.evaluate(EDITORS) for tab in both]}"
            )
        drafts = [[editor["texts"] for editor in editors if editor["state"] == "draft"] for editors in seen]
        assert teacher.owed <= words_in([rows_in_file(course), drafts]), f"step {step}"
        assert not any(said == "Saved." and theirs for said, theirs in zip(statuses, drafts, strict=True))
    assert teacher.owed and "# a remark" in (course / "reports.review.yaml").read_text()


def test_a_change_that_no_tab_tells_of_is_shown_all_the_same(graded_once, tmp_path, desks, tabs):  # noqa: F811
    """As when a save ends after its own tab has been reloaded."""
    course, tab = shutil.copytree(graded_once, tmp_path / "course"), tabs()
    desk = desks(course)
    open_student(tab, desk, "Ann Ash")

    assert desk.comment("class/blackjack_ann_ash.py", "w1") == 200

    assert until(lambda: "w1" in words_in(tab.evaluate(EDITORS)), seconds=30)
