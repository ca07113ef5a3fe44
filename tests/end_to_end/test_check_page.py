"""The check in a browser, in real Chromium. Programs are aimed only at a loopback listener of the test's."""

import socket

import pytest
from browser import chromium  # noqa: F401
from check_page import after, build, check, needs_runtime, open_page, set_to
from conftest import PLAIN, edited

pytestmark = [needs_runtime, pytest.mark.slow]

RIGHT = {"score": 100, "findings": []}
ON_17 = edited("< 17", "<= 17")
NAME = "# Maren Tolliver\n"
RUNAWAYS = {
    "loop": ("while True: pass", "cpu"),
    "flood": ("while True: print('x' * 50)", "output"),
    "bare except": ("while True:\n    try:\n        while True: pass\n    except: pass", "cpu"),
    "memory": ("hog = []\nwhile True: hog.append(bytearray(60_000_000))", "memory"),
    "recursion": ("def again(): again()\nagain()", "crash"),
    "one long call": ("any(iter(int, 1))", "cpu"),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("page"))


@pytest.fixture(scope="module")
def opened(chromium, built):  # noqa: F811
    return open_page(chromium, built)


@pytest.fixture
def page(opened):
    return set_to(opened, "classic")


def test_a_right_program_is_ready_to_hand_in(page, built):
    assert check(page, PLAIN + "import os\n") == RIGHT
    assert "Ready to hand in" in page.inner_text("#report")
    assert "imported and never used" in page.inner_text("#style")
    assert built.stat().st_size < 32_000_000


def test_a_mistake_is_shown_ahead_of_the_mark_and_checking_again_says_what_got_better(page):
    page.evaluate("""window.shownFirst = [];
        new MutationObserver(() => shownFirst.push($("first").innerText))
            .observe($("first"), { childList: true })""")

    assert check(page, ON_17)["score"] == 90
    early, at_the_end = page.evaluate("shownFirst")
    assert "Your dealer had 17 and took another card." in early and at_the_end == ""
    assert "takes a card on exactly 17" in page.inner_text("#report")

    check(page, PLAIN)

    assert "90" in page.inner_text("#since")


@pytest.mark.thorough
def test_check_again_reads_the_file_as_it_was_last_saved(page):
    # A test cannot press the system's dialog, so this hands over a file as the dialog would.
    page.evaluate("""window.showOpenFilePicker = async () =>
        [{ getFile: async () => new File([window.saved], "blackjack_maren_tolliver.py") }]; null""")
    page.evaluate("text => { window.saved = text }", ON_17)
    assert after(page, lambda: page.click("#choose"))["score"] == 90

    page.evaluate("text => { window.saved = text }", PLAIN)

    assert after(page, lambda: page.click("#again")) == RIGHT


def test_the_keyboard_alone_pastes_code_and_plays_the_failing_game(page):
    def tab_to(selector):
        for _ in range(60):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    def type_at(selector, text):
        tab_to(selector)
        page.keyboard.insert_text(text)

    tab_to("#start summary")
    page.keyboard.press("Enter")
    type_at("#code", ON_17 + "\nprint('<b>my own print</b>')")
    type_at("#name", "blackjack_maren_tolliver.py")
    after(page, lambda: page.keyboard.press("Enter"))
    tab_to("button[data-game]")
    page.keyboard.press("Enter")
    page.wait_for_selector("body:not(.busy) .terminal input:focus")
    assert "Your hand:" in page.inner_text(".terminal pre")

    page.keyboard.type("stand\n")

    page.wait_for_selector(".terminal p:has-text('The program has ended.')")
    assert page.inner_text(".terminal pre").rstrip().endswith("<b>my own print</b>")
    for selector in ("#more summary", "#licences summary", "#assignment", "#choose", "#again"):
        tab_to(selector)


# A browser times a game by the clock, so on a busy machine the hog is stopped before it is full.
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.thorough) if name in ("memory", "one long call") else name
        for name in RUNAWAYS
    ],
)
def test_a_runaway_gets_the_usual_finding_and_the_next_check_works(opened, name):
    page, (code, kind) = set_to(opened, "milestone-1"), RUNAWAYS[name]

    assert check(page, NAME + code)["findings"][0][:2] == ["runs", kind]
    assert check(page, PLAIN) == RIGHT


def test_a_program_reaches_neither_the_network_nor_the_page(chromium, built):  # noqa: F811
    page = set_to(open_page(chromium, built, offline=False), "milestone-1")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        address = listener.getsockname()
        for code in (
            f"import js; js.fetch('http://127.0.0.1:{address[1]}/')",
            "import pyodide_js",
            "from pyodide.code import run_js; run_js('1')",
            f"import socket; socket.create_connection({address})",
        ):
            result = check(page, edited("import random", f"import random; {code}"))
            assert result != RIGHT, code
        with pytest.raises(BlockingIOError):
            listener.accept()
    page.close()


def test_an_old_browser_is_told_so(chromium, built):  # noqa: F811
    page = chromium.new_page()
    page.add_init_script("delete window.DecompressionStream")
    page.goto(built.as_uri())
    assert page.is_visible("#too-old")
    assert not page.is_visible("#choose")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 360)])
@pytest.mark.thorough
def test_it_is_accessible_and_fits_the_screen(page, scheme, width):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 768})
    check(page, ON_17)
    page.click("button[data-game]")
    page.wait_for_selector(".terminal input:focus")
    page.evaluate("document.querySelectorAll('section > details').forEach(fold => fold.open = true)")

    found = axe.run(page).response["violations"]

    assert [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.thorough
def test_the_page_uses_the_teachers_own_assignment(chromium, tmp_path):  # noqa: F811
    (tmp_path / "ours").mkdir()
    (tmp_path / "ours" / "assignment.yaml").write_text("strings: {win: You win!}")
    page = open_page(chromium, build(tmp_path, "--assignment", "ours"))

    assert check(page, edited('"You won!"', '"You win!"')) == RIGHT
    assert check(page, PLAIN)["findings"][0][0] == "final-line"
    assert after(page, lambda: page.select_option("#assignment", label="milestone-1"))["score"] == 100
