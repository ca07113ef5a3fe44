"""The class page keeps the teacher's view, and the reports suit a phone. The students are invented."""

# ruff: noqa: F811 (imported fixtures are also arguments)

import pytest
from browser import chromium, page  # noqa: F401
from classic import PRESENTATION
from downloads import write_csv, write_files
from fares import RIGHT, run_fares

from grader._grading.student_view import for_student
from grader._model.results import Finding, Hand, Line, Result, RuleScore, Run, ShownGame, Step
from grader._output.pages.files import write_reports

pytestmark = pytest.mark.slow

UPRIGHT, SIDEWAYS = {"width": 360, "height": 640}, {"width": 640, "height": 300}
HIDDEN = "name: Child\nhidden: true\nsteps:\n  - type: 5\n    line: Pay 2 coins\n    then: ends\n"
BROKEN_WORDS = """() => {
  const broken = [];
  for (const table of document.querySelectorAll("table")) {
    const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      if (texts.currentNode.parentElement.closest(".unseen")) continue;
      for (const word of texts.currentNode.data.matchAll(/\\w+/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) broken.push(word[0]);
      }
    }
  }
  return broken;
}"""


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sections")
    students = {
        "Wilhelmina Featherstonehaugh": ("9A", RIGHT),
        "Bo Beech": ("9A", RIGHT.replace("else 4", "else 5")),
        "Cy Cedar": ("9B", f"import pyfiglet_of_mine\n{RIGHT}"),
    }
    programs = {f"class/{name}/fare.py": f"# {name}\n{source}" for name, (_, source) in students.items()}
    write_files(folder, {**programs, "fare/hidden.yaml": HIDDEN})
    write_csv(folder / "class.csv", [["Name", "Section"], *([name, s] for name, (s, _) in students.items())])
    run = run_fares(folder, "class", "--roster", "class.csv")
    assert run.returncode == 3, run.stdout + run.stderr
    return folder / "reports"


def visit(page, path):
    page.goto(path.as_uri())


def names(page):
    return page.locator("#students tbody tr:visible th > a:first-child").all_inner_texts()


def test_a_tile_lists_everyone_that_it_counts(page, reports):
    visit(page, reports / "index.html")
    page.select_option("#section", "9A")

    page.get_by_role("link", name="1 not graded").click()

    assert names(page) == ["Cy Cedar"]


def test_back_to_the_class_keeps_the_filters(page, reports):
    visit(page, reports / "index.html")
    page.select_option("#section", "9A")
    page.get_by_role("searchbox").press_sequentially("beech", delay=80)
    page.locator("tr:visible .copy").click()

    page.get_by_role("link", name="Back to the class").click()

    page.wait_for_load_state()
    assert (names(page), page.input_value("#section")) == (["Bo Beech"], "9A")


def test_why_someone_was_not_graded_is_found_by_search(page, reports):
    visit(page, reports / "index.html")

    page.get_by_role("searchbox").press_sequentially("pyfiglet", delay=80)

    assert names(page) == ["Cy Cedar"]


@pytest.mark.parametrize("name", ["index.html", "students/cy-cedar.html", "hand-back/print.html"])
def test_the_reason_shows_code_as_code_and_only_the_teacher_is_told_to_install(page, reports, name):
    visit(page, reports / name)

    text = page.inner_text("main")
    assert "`" not in text and page.locator("code", has_text="pyfiglet_of_mine").first.is_visible()
    assert ("If the class may use it" in text) == (name == "index.html")
    assert ("ask your teacher" in text) == (name != "index.html")


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_no_word_is_broken_in_a_table(page, tmp_path, size):
    message = "Your program stops with `UnboundLocalError` whenever the dealer_count is recalculated."
    rules = tuple(RuleScore(f"rule-{n}", "Everything is announced", "failed", 1, 5) for n in range(15))
    finding = Finding("runs", "crash", message)
    result = Result(
        "a.py", "Wilhelmina Featherstonehaugh", 15, 75, findings=(finding,), rules=rules, section="Wednesdays"
    )
    write_reports(tmp_path, Run("classic", 0, ""), [result], {}, PRESENTATION, for_student)
    page.set_viewport_size(size)

    for path in (tmp_path / "index.html", *(tmp_path / "students").iterdir()):
        visit(page, path)
        assert page.evaluate(BROKEN_WORDS) == []
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
        assert page.evaluate(
            "[...document.querySelectorAll('.scroll')].every(e => e.scrollWidth <= e.clientWidth)"
        )


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_back_and_next_stay_put_at_a_split(page, tmp_path, size):
    eights = (("8", "clubs"), ("8", "hearts"))
    dealer, first, second = (Hand(owner, eights, 16) for owner in ("Dealer", "You", "Your second hand"))
    steps = (Step("The deal", (dealer, first), 0), Step("You split", (dealer, first, second), 1))
    game = ShownGame("code", ("split",), (Line("one"), Line("two")), steps=steps, mark=0)
    result = Result("a.py", "Ann", 0, 100, findings=(Finding("split", "split", "A mistake.", game=game),))
    write_reports(tmp_path, Run("casino", 0, ""), [result], {}, PRESENTATION, for_student)
    page.set_viewport_size(size)
    visit(page, tmp_path / "students" / "ann.html")
    top = "button => button.getBoundingClientRect().top + scrollY"
    forward = page.get_by_role("button", name="Next")
    before = forward.evaluate(top)

    forward.click()

    assert page.locator(".caption:visible").all_inner_texts() == ["You split"]
    assert forward.evaluate(top) == before
