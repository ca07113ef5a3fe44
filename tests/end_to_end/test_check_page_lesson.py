"""A lesson at the students' page, at a person's pace and on a Chromebook's screen, in real Chromium.

The tests share one page, so each begins by giving it a file.
"""

import re

import pytest
from browser import chromium  # noqa: F401
from check_page import after, build, check, needs_runtime, open_page, set_to
from conftest import PLAIN, edited

pytestmark = [needs_runtime, pytest.mark.slow]

NAME = "blackjack_maren_tolliver.py"
RIGHT = {"score": 100, "findings": []}
ON_17 = edited("< 17", "<= 17")
MISCOUNTS = edited("+ player_hand[1]", "+ player_hand[0]")
HEIGHT = 650
at_the_milestone = pytest.mark.parametrize("page", ["milestone-1"], indirect=True)

# In the worker: its answers come late, as on a slow computer.
SLOW_ANSWERS = """milliseconds => {
    self.atOnce ??= self.onmessage;
    self.onmessage = (event) => setTimeout(() => self.atOnce(event), milliseconds);
}"""
# A test cannot press the system's dialog, so this hands over `window.saved` as the dialog would.
DIALOG = """name => {
    window.showOpenFilePicker = async () => [{ name, getFile: async () => new File([window.saved], name) }];
}"""


@pytest.fixture(scope="module")
def opened(chromium, tmp_path_factory):  # noqa: F811
    page = open_page(chromium, build(tmp_path_factory.mktemp("page")))
    page.set_viewport_size({"width": 1366, "height": HEIGHT})
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    check(page, "")
    return page


@pytest.fixture
def page(opened, request):
    yield set_to(opened, getattr(request, "param", "classic"))
    assert not opened.errors


@pytest.fixture
def slow(page):
    """For the page's present worker."""
    worker = page.workers[-1]
    worker.evaluate(SLOW_ANSWERS, 2000)
    yield
    if worker in page.workers:
        worker.evaluate(SLOW_ANSWERS, 0)


def settle(page):
    page.wait_for_selector("body:not(.busy)")


def drop(page, source, name=NAME):
    script = """([source, name]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([source], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(script, [source, name])


def save(page, source):
    page.evaluate("source => { window.saved = source }", source)


def choose(page, source):
    page.evaluate(DIALOG, NAME)
    save(page, source)
    return after(page, lambda: page.click("#choose"))


def play(page, finding=1):
    page.click(f"#finding-{finding} button[data-game]")
    settle(page)


def is_faded(page, selector):
    script = """element => {
        while (element && getComputedStyle(element).opacity === "1") element = element.parentElement;
        return element !== null;
    }"""
    return page.eval_on_selector(selector, script)


def is_in_sight(page, selector):
    """On the screen, and under nothing else."""
    script = """element => {
        const { left, top, bottom } = element.getBoundingClientRect();
        return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + 5, y)));
    }"""
    return page.eval_on_selector(selector, script)


@at_the_milestone
def test_the_second_of_two_drops_is_the_one_reported(page, slow):
    drop(page, PLAIN)
    page.wait_for_timeout(1500)
    drop(page, MISCOUNTS)
    settle(page)

    assert "count" in page.inner_text("#finding-1 h2")
    assert "from 100" not in page.inner_text("#since")


def test_a_milestone_picked_during_a_check_is_what_is_checked_and_it_says_what_comes_next(page, slow):
    drop(page, ON_17)
    page.wait_for_timeout(800)
    page.select_option("#assignment", "milestone-1")
    settle(page)

    report = page.inner_text("#report")
    assert "Blackjack · milestone-1" in report
    assert "Only the deal was checked. Next come" in report
    assert "Ready to hand in" not in report


@at_the_milestone
def test_a_report_fades_during_the_next_check_and_stop_ends_one_that_is_stuck(page):
    check(page, PLAIN)
    assert not is_faded(page, "#report .ready")

    drop(page, "# Maren Tolliver\nany(iter(int, 1))")
    page.wait_for_timeout(1500)
    assert is_faded(page, "#report .ready")
    page.click("#stop")

    assert "You stopped the check" in page.inner_text("#status")
    assert is_faded(page, "#report .ready")
    assert check(page, MISCOUNTS)["score"] < 100
    assert not is_faded(page, "#finding-1")


@at_the_milestone
def test_after_a_save_the_report_fades_and_play_runs_the_new_code(page):
    choose(page, MISCOUNTS)

    save(page, edited("import random", "import random\nprint('my new print')", source=MISCOUNTS))
    play(page)

    assert "my new print" in page.inner_text(".terminal pre")
    page.wait_for_selector("#status:has-text('has changed')")
    assert is_faded(page, "#finding-1 h2")
    assert not is_faded(page, ".terminal")


@at_the_milestone
def test_play_asks_for_a_file_again_if_the_browser_cannot_follow_its_saves(page, tmp_path):
    (file := tmp_path / NAME).write_text(MISCOUNTS, encoding="utf-8")
    after(page, lambda: page.set_input_files("#file", file))

    file.write_text(PLAIN, encoding="utf-8")
    play(page)

    assert "Choose your file again" in page.inner_text(".terminal")


def test_play_behind_a_typo_shows_the_typo_and_works_once_that_is_fixed(page):
    assert len(choose(page, edited("while True:", "while True", source=ON_17))["findings"]) == 2

    play(page, finding=2)
    assert re.search(r"stopped on line \d+\. SyntaxError", page.inner_text(".terminal"))
    assert "cannot be put" not in page.inner_text(".terminal")

    save(page, ON_17)
    play(page, finding=2)
    assert "Dealer's count: 17" in page.inner_text(".terminal pre")


def test_the_report_and_the_end_of_a_game_are_in_sight_and_early_or_extra_keys_lose_nothing(page):
    page.evaluate("scrollTo(0, 0)")
    check(page, ON_17)
    assert is_in_sight(page, "#finding-1 h2")
    assert is_in_sight(page, "#again")

    page.click("#finding-1 button[data-game]")
    page.keyboard.type("pizza\nstand\n", delay=120)
    settle(page)
    assert page.locator(".terminal kbd").all_inner_texts() == ["pizza", "stand"]
    assert is_in_sight(page, ".terminal p")

    page.wait_for_timeout(500)
    page.keyboard.press("Enter")
    page.wait_for_timeout(500)
    assert "Final result" in page.inner_text(".terminal pre")


@at_the_milestone
def test_renaming_the_file_as_told_is_a_fix(page):
    before = check(page, PLAIN, "game.py")["score"]

    check(page, PLAIN)

    assert f"went up from {before} to 100" in page.inner_text("#since")
    assert "Fixed: Your file does not have the right name" in page.inner_text("#since")


@pytest.mark.parametrize("names", [("blackjack_odo_prewitt.py", NAME), ("blackjack.py", "blackjack.py")])
@at_the_milestone
def test_two_students_at_one_computer_are_not_compared(page, names):
    check(page, edited("Maren Tolliver", "Odo Prewitt", source=MISCOUNTS), names[0])

    check(page, PLAIN, names[1])

    assert not page.is_visible("#since")


@pytest.mark.parametrize("line", ["import turtle, threading", "from tkinter import *"])
@at_the_milestone
def test_an_unused_import_does_not_hide_the_students_own_crash(page, line):
    source = edited("import random", f"import random\n{line}", "random.shuffle(deck)", "deck[99]")

    assert check(page, source)["findings"][0][:2] == ["runs", "crash"]


@at_the_milestone
def test_unused_imports_of_windows_cost_a_right_program_nothing(page):
    lines = "import random\nfrom tkinter import messagebox\nimport tkinter.ttk\nfrom turtle import Turtle"

    assert check(page, edited("import random", lines)) == RIGHT


@pytest.mark.parametrize(
    "use",
    [
        "import threading; threading.Thread(target=int).start()",
        "import asyncio; asyncio.run(asyncio.sleep(0))",
        "from tkinter import messagebox; messagebox.showinfo('Hello')",
        "from turtle import *; forward(1)",
    ],
    ids=["threading", "asyncio", "tkinter", "turtle"],
)
@at_the_milestone
def test_using_what_a_browser_lacks_is_not_graded(page, use):
    assert check(page, edited("import random", f"import random\n{use}"))["score"] is None
    assert "a browser cannot run" in page.inner_text("#report")


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("blackjack_ann_lee.docx", b"PK\x03\x04....word/document.xml", "a Word document"),
        (NAME, b"", "is empty"),
        (NAME, b"Python 3.12.1 (main) on win32\n>>> print(1)\n1", "Shell window"),
    ],
    ids=["word", "empty", "shell"],
)
def test_a_file_with_no_program_gets_only_its_true_finding(page, name, data, words):
    assert len(check(page, data, name)["findings"]) == 1
    assert words in page.inner_text("#finding-1")


def test_a_file_that_python_refuses_is_not_ready_to_hand_in(page):
    assert check(page, PLAIN.encode("utf-16")) == RIGHT
    assert "Not ready to hand in" in page.inner_text("#report")


def test_the_so_far_bar_can_be_seen(page):
    check(page, "# Maren Tolliver\nimport random\nprint('Welcome')")

    assert page.locator("#report .steps").bounding_box()["width"] > 200


def test_the_handout_holds_nothing_for_teachers(page):
    handout = page.text_content(".handout:not([hidden])")

    assert "Handing in" in handout
    assert not re.search(r"instructor|results\.json|--assignment", handout)


def test_the_page_works_for_hours(page):
    timed = edited("import random", "import random, time\nbegan = time.process_time(), time.time()")
    # Five hours have gone by, and the laptop is closed for another every so often, even during a game.
    page.workers[-1].evaluate("""() => {
        const now = performance.now.bind(performance);
        let readings = 0;
        performance.now = () => now() + 3_600_000 * (5 + Math.floor(readings++ / 5000));
        self.restoreClock = () => { performance.now = () => now() + 3_600_000 * (6 + readings / 5000) };
    }""")

    assert check(page, timed) == RIGHT

    page.workers[-1].evaluate("restoreClock()")
    assert check(page, ON_17)["score"] == 90


@at_the_milestone
def test_a_failure_of_the_programs_python_is_not_graded(page):
    source = edited("import random", "import os, random\nos.abort()")

    assert check(page, source)["score"] is None
    assert "Not graded" in page.inner_text("#report")


@at_the_milestone
def test_a_failure_of_our_javascript_is_recovered_from(page):
    page.workers[-1].evaluate("() => { Uint8Array.prototype.slice = null }")

    assert check(page, PLAIN) == RIGHT


def test_a_reload_keeps_pasted_code_and_the_milestone(page):
    check(page, "")
    after(page, lambda: page.select_option("#assignment", "milestone-1"))
    page.click("#start summary")
    page.fill("#code", PLAIN)
    page.locator("#name").press_sequentially(NAME, delay=30)

    page.reload()

    assert [page.input_value(box) for box in ("#assignment", "#code", "#name")] == [
        "milestone-1",
        PLAIN,
        NAME,
    ]
    assert page.is_visible("#code")
