"""The pages of a real run, in a real browser. The students are the invented ones of `submissions/`."""

# ruff: noqa: F811 (imported fixtures are also arguments)

import re
import shutil
from dataclasses import replace

import msgspec
import pytest
from browser import chromium, page  # noqa: F401
from classic import PRESENTATION
from conftest import ROOT, edited, run_grader, write_class

from grader._grading.student_view import for_student
from grader._model.results import (
    Crash,
    Finding,
    Frame,
    Hand,
    Line,
    NearMiss,
    Result,
    Run,
    ScenarioResult,
    ShownGame,
    Step,
)
from grader._output.pages.files import write_reports

pytestmark = pytest.mark.slow

EXAMPLES = ["amelia_hartwell", "farid_lockhart", "hamish_tanaka", "ingrid_mwangi", "leon_abara"]
MARKUP = "<img src=x onerror=alert(1)>\"'</script>"
HIDDEN = """\
name: Rhubarb on the table
hidden: true
points: 5
deal: {player: [10, 9], dealer: [10, 8]}
moves: [rhubarb, stand]
"""
FAILS_ONLY_WHEN_HIDDEN = """
def input(prompt, ask=input):
    move = ask(prompt)
    assert not move.startswith("rhu")
    return move
"""


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    sources = {
        "hetty_hidden": edited("import random\n", f"import random\n{FAILS_ONLY_WHEN_HIDDEN}"),
        "flo_flood": "# Flo Flood\nwhile True:\n    print('<&>' * 100)\n",
    }
    write_class(folder / "class", sources)
    for name in EXAMPLES:
        shutil.copy(ROOT / "submissions" / f"blackjack_{name}.py", folder / "class")
    (folder / "course").mkdir()
    (folder / "course" / "assignment.yaml").write_text("extends: classic\n")
    (folder / "course" / "hidden.yaml").write_text(HIDDEN)
    run = run_grader("grade", folder / "class", "--assignment", "course", cwd=folder)
    assert run.returncode == 0, run.stdout + run.stderr
    return folder / "reports"


@pytest.fixture
def visit(page, reports):
    def go(name, folder=reports):
        page.goto((folder / name).as_uri())
        return page

    yield go
    assert all(re.fullmatch(r"file:.*\.html", url) for url in page.requested)


def written(folder, *results):
    write_reports(folder, Run("classic", 0, "confined"), results, {}, PRESENTATION, for_student)
    return folder


def showing(*findings, **fields):
    return Result("class/a.py", "Ann", 0, 100, findings=findings, **fields)


def names(page):
    return page.locator("#students tbody tr:visible th > a:first-child").all_inner_texts()


def test_class_table_sorts_by_score_and_by_rule(visit):
    page = visit("index.html")

    page.get_by_role("button", name="Score").click()
    assert (names(page)[0], names(page)[-1]) == ("Flo Flood", "Amelia Hartwell")
    page.get_by_role("button", name="Score").click()
    assert names(page)[0] == "Amelia Hartwell"
    page.get_by_role("button", name="dealer-turn").press("Enter")
    assert set(names(page)[:3]) == {"Flo Flood", "Farid Lockhart", "Leon Abara"}


def test_class_table_filters_by_name_mistake_and_standing(visit):
    page = visit("index.html")

    page.get_by_role("searchbox").fill("LOCKHÄRT")
    assert names(page) == ["Farid Lockhart"]
    page.get_by_role("searchbox").fill("todo comment")
    assert names(page) == ["Leon Abara"]
    page.locator("[data-show=done]").click()
    assert names(page) == ["Amelia Hartwell"]
    assert page.inner_text("#showing") == "Showing 1 of 7"


def test_a_mistake_to_reteach_leads_to_its_students(visit):
    page = visit("index.html")
    mistake = page.locator(".mistake", has_text="Your dealer stands on 16.")

    mistake.get_by_role("link", name="Leon Abara").first.click()
    assert page.inner_text("h1") == "Leon Abara"


def test_a_finding_marks_the_card_and_the_line(visit):
    finding = visit("students/farid-lockhart.html").locator("#finding-1")

    assert finding.locator("h2").inner_text() == "Your dealer takes a card on exactly 17."
    assert re.fullmatch(r"\[\d+, '\w+'\]", finding.locator(".transcript mark").inner_text())
    assert finding.locator(".source mark").inner_text() == "<="
    assert "while dealer_count <= 17:" in finding.locator(".source .marked").inner_text()
    assert finding.locator(".command").inner_text().startswith("grader replay blackjack_farid_lockhart.py")
    finding.get_by_role("link", name="line").click()
    assert finding.page.locator("#program .marked").is_visible()


def test_the_keyboard_steps_through_a_game(visit):
    finding = visit("students/farid-lockhart.html").locator("#finding-1")
    cards = finding.locator(".felt .now .card")

    assert cards.count() == 5
    finding.get_by_role("button", name="Back").press("Enter")
    assert (cards.count(), finding.get_by_role("status").inner_text()) == (4, "Step 1 of 2")
    finding.page.keyboard.press("Tab")
    finding.page.keyboard.press("Space")
    assert cards.count() == 5


def test_passing_detail_is_folded_away(visit):
    page = visit("students/amelia-hartwell.html")

    assert "Ready to hand in" in page.inner_text("main")
    assert not page.locator(".card:visible, details .rubric:visible, .grid:visible").count()
    page.locator("#scenarios > details > summary").click()
    page.locator(".scenario summary").first.click()
    assert page.locator(".card:visible").count() >= 4


def test_only_the_instructors_copy_shows_a_hidden_scenario(visit, reports):
    page = visit("index.html")
    page.locator("tr", has_text="Hetty").get_by_role("link", name="instructor's copy").click()

    assert "do not send" in page.inner_text(".notice")
    assert "rhubarb" in page.inner_text("#finding-1")
    assert "A hidden game shows a mistake." in visit("students/hetty-hidden.html").inner_text("#finding-1")
    for file in (reports / "students").iterdir():
        assert "rhubarb" not in file.read_text(encoding="utf-8").lower()


def test_a_students_page_holds_nothing_of_the_class(reports):
    html = (reports / "students" / "leon-abara.html").read_text(encoding="utf-8")

    assert not re.search("Amelia|Farid|index.html|class/", html)
    links = re.findall(r'href="(.*?)"', html)
    assert links and all(link.startswith(("#", "data:")) for link in links)


@pytest.mark.parametrize(
    ("name", "scheme", "width"),
    [
        ("index.html", "dark", 1280),
        ("index.html", "light", 360),
        ("students/leon-abara.html", "light", 1280),
        ("instructor/ingrid-mwangi.html", "dark", 360),
    ],
)
def test_pages_are_accessible_and_fit_the_screen(visit, page, name, scheme, width):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    visit(name).evaluate("document.querySelectorAll('section > details').forEach(fold => fold.open = true)")

    found = axe.run(page).response["violations"]

    assert [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_markup_and_control_characters_show_as_text(visit, tmp_path):
    text = MARKUP + "\x1b\u202e"
    step = Step(text, (Hand("You", ((text, text), ("?", "?")), 1),), 0)
    game = ShownGame(text, (text,), (Line(text, text),), (Line("x"),), (step,), 0)
    crash = Crash(text, (Frame(1, text, text),), text, text)
    finding = Finding(
        "runs", "crash", f"`{text}`", text, text, text, 1, text, NearMiss(text, "x"), game, text, crash=crash
    )
    scenario = ScenarioResult(text, "passed", game=game)
    result = showing(finding, name=text, source=text, notes=(text,), scenarios=(scenario,))
    written(tmp_path, replace(result, student=text, file=text))

    for file in (tmp_path / "index.html", *(tmp_path / "students").iterdir()):
        page = visit(file, tmp_path)
        assert MARKUP + r"\x1b\u202e" in page.inner_text("main")
        assert not page.locator("img").count()
        assert not re.search("[\x1b\u202e]", file.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("printed", "marked", "said"),
    [
        ("You won! ", "·", "Take out a space."),
        ("You w\u200bon!", r"\u200b", "zero width space"),
        ("You w\u043en!", "\u043e", "cyrillic small letter o"),
    ],
)
def test_a_near_miss_shows_what_cannot_be_seen(visit, tmp_path, printed, marked, said):
    finding = Finding("final-line", "misspelt", "Misspelt.", near_miss=NearMiss(printed, "You won!"))
    page = visit("students/ann.html", written(tmp_path, showing(finding)))

    assert page.locator(".near-miss mark").first.inner_text() == marked
    assert said in page.inner_text(".near-miss")


def test_free_choices_are_not_painted(visit, tmp_path):
    printed = (
        Line("Welcome!"),
        Line("Move? ", "stand"),
        Line("Dealer draws..."),
        Line("Dealer's hand: [[2, 'Spade'], ['7', 'Club'], [10, 'Heart']]"),
    )
    expected = (
        Line("Do you want to 'hit' or 'stand'? ", "stand"),
        Line("Final result:"),
        Line("Dealer's hand: [[10, 'hearts'], [7, 'clubs']]"),
    )
    finding = Finding(
        "dealer-turn", "draws", "Draws.", game=ShownGame("", ("stand",), printed, expected, mark=3)
    )
    page = visit("students/ann.html", written(tmp_path, showing(finding)))

    assert page.locator("mark").all_inner_texts() == ["[2, 'Spade']"]
    assert page.inner_text(".marked .wanted") == expected[-1].text


def test_not_graded_is_never_shown_as_a_mark(visit, tmp_path):
    written(tmp_path, Result("a.py", "Ann", None, 100, error="the worker died"))

    assert "the worker died" in visit("index.html", tmp_path).inner_text("#attention")
    assert visit("students/ann.html", tmp_path).inner_text(".score").strip() == "Not graded"


def test_a_page_stays_small_after_a_flood(reports, tmp_path):
    lines = (Line("\U000e0001" * 240, "<" * 200),) * 160
    steps = (Step("Then", (Hand("You", (("10", "clubs"),) * 14, 1),) * 3, 0),) * 24
    finding = Finding("runs", "output", "<" * 10_000, line=1, game=ShownGame("", (), lines, lines, steps, 80))
    scenarios = (ScenarioResult("Flood", "failed", game=finding.game),) * 30
    written(tmp_path, showing(*[finding] * 15, scenarios=scenarios, source=("<" * 499 + "\n") * 1000))

    for file in (reports / "students" / "flo-flood.html", tmp_path / "students" / "ann.html"):
        assert file.stat().st_size < 300_000


@pytest.mark.thorough
def test_the_class_page_works_with_a_thousand_students(visit, reports, tmp_path):
    real = msgspec.json.decode((reports / "results.json").read_bytes())["submissions"]
    light = [
        replace(msgspec.convert(r, Result), source="", scenarios=(), coverage=Result.coverage) for r in real
    ]
    light = [replace(r, findings=tuple(replace(f, game=None) for f in r.findings)) for r in light]
    written(tmp_path, *(replace(light[n % len(light)], student=f"Student {n}") for n in range(1000)))
    page = visit("index.html", tmp_path)

    page.locator("thead button").first.click()
    page.locator("thead button").first.click()
    assert names(page)[:2] == ["Student 999", "Student 998"]
    page.fill("#search", "student 876")
    assert names(page) == ["Student 876"]
