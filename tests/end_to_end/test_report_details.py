"""The pages of made-up results, in a real browser."""

# ruff: noqa: F811 (imported fixtures are also arguments)

from dataclasses import replace

import pytest
from browser import chromium, page  # noqa: F401
from classic import PRESENTATION
from made_up import BLOCK, DEDUCTED, FINAL, NEXT, PARTIAL, PROMPT, TYPES_A_LOT, UNFINISHED, game, showing_game

from grader._grading.student_view import for_student
from grader._model.results import Coverage, Line, Run
from grader._output.pages.files import write_reports

pytestmark = pytest.mark.slow

PHONE = {"width": 360, "height": 640}


@pytest.fixture
def show(page, tmp_path):
    def go(*results, name="students/ann.html"):
        write_reports(tmp_path, Run("classic", 0, "confined"), results, {}, PRESENTATION, for_student)
        page.goto((tmp_path / name).as_uri())
        return page

    return go


def names(page):
    return page.locator("#students tbody tr:visible th > a:first-child").all_inner_texts()


def test_the_lines_on_show_add_up_to_the_mark(show):
    page = show(DEDUCTED)

    cells = page.locator("#rubric td.points:visible").all_inner_texts()
    *lines, total = (float(cell.replace("−", "-").partition("/")[0]) for cell in cells)
    assert (lines, total) == ([60, 4, 8, 2.5, -14], 60.5)
    for words in ("Half of them do.", "Partly tested", "the dealer busts"):
        assert words in page.inner_text("#rubric")


def test_a_partial_check_is_flagged_to_the_teacher_and_costs_the_student_nothing(show):
    page = show(PARTIAL, replace(DEDUCTED, partial="No set-up."), name="index.html")

    assert page.locator("#attention li").all_inner_texts() == ["Bo: It was too slow.", "Ann: No set-up."]
    rows = page.locator("tbody tr").all_inner_texts()
    assert rows and all("partly checked" in row.lower() for row in rows)
    page.locator("[data-show='partly checked']").click()
    assert names(page) == ["Bo"]
    page.locator("#students").get_by_role("link", name="Bo").click()
    assert "Nothing wrong was found" in page.inner_text(".ready")
    assert "still there to win" not in page.inner_text("main")


def test_an_unfinished_program_is_not_called_a_mistake(show):
    text = show(UNFINISHED).inner_text("main")

    assert "step 3 of 5" in text and "Not built yet" in text and text.count(NEXT) == 1
    assert not [word for word in ("mistake", "wrong", "fix", "failed") if word in text.lower()]


def test_every_line_to_type_is_beside_the_replay_command(show):
    assert show(TYPES_A_LOT).inner_text(".moves").endswith("Sam, Enter, hit (6 times), 2 spaces and Enter")


@pytest.mark.parametrize(
    ("lines", "flagged", "step_ends", "shown"),
    [
        ((*BLOCK, Line("Move? ", "split"), *FINAL), 2, (2, 6), "Move? split"),
        ((*BLOCK, Line("Move? ", "x"), Line("Move? ", "split"), *FINAL), 3, (2, 7), "Move? split"),
        ((*BLOCK, *FINAL), 2, (1, 5), "Final result: Hit or stand? stand"),
        (BLOCK, 1, (1,), "Nothing was asked here Hit or stand? stand"),
    ],
)
def test_a_mistake_at_a_prompt_is_marked_there_with_the_table_before_it(
    show, lines, flagged, step_ends, shown
):
    page = show(showing_game(game(lines, flagged, step_ends)))

    assert " ".join(page.inner_text(".transcript .marked").removeprefix("▶").split()).startswith(shown)
    assert page.inner_text(".felt li:has(.here) .caption") == "Table 1 it goes wrong after this"


def test_back_returns_to_the_same_filter_search_and_sort(show):
    others = [
        replace(DEDUCTED, student=name, score=n) for n, name in enumerate(["Al Fox", "Cy Fox", "Di Roe"])
    ]
    page = show(replace(PARTIAL, student="Bo Fox"), *others, name="index.html")
    page.locator("[data-show='needs help']").click()
    page.fill("#search", "fox")
    page.get_by_role("button", name="Score").dblclick()

    page.locator("#students").get_by_role("link", name="Al Fox").click()
    page.go_back()

    assert (page.input_value("#standing"), page.input_value("#search")) == ("needs help", "fox")
    assert names(page) == ["Cy Fox", "Al Fox"]


def test_search_finds_the_students_who_broke_a_rule(show):
    page = show(DEDUCTED, PARTIAL, name="index.html")

    page.fill("#search", "dealer-turn")

    assert names(page) == ["Ann"]


def test_a_cell_gives_the_points_out_of_the_rules(show):
    cells = show(DEDUCTED, name="index.html").locator("tbody td").all_text_contents()

    assert cells[:-1] == ["60.5", "✓", "✓", "✗4/10", "◐8/20", "2.5", "−14"]


def test_namesakes_are_told_apart(show):
    namesakes = [replace(DEDUCTED, student="Sam Lee", file=f"class/{group}/a.py") for group in ("9A", "9B")]
    page = show(*namesakes, name="index.html")

    assert names(page) == page.locator(".mistake a").all_inner_texts() == ["Sam Lee (9A)", "Sam Lee (9B)"]
    page.locator("tbody a").first.click()
    assert page.inner_text("h1") == "Sam Lee (9A)"
    assert "9B" not in page.content()


def test_a_phone_keeps_each_word_of_the_replay_command_whole(show, page):
    page.set_viewport_size(PHONE)
    result = showing_game(game(BLOCK, 1))

    broken = (
        show(result)
        .locator(".command code")
        .evaluate("""code => {
      const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT), range = new Range(), broken = [];
      while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\S+/g)) {
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) broken.push(word[0]);
      }
      return broken;
    }""")
    )

    assert broken == []
    assert page.inner_text(".command") == result.findings[0].replay
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize(
    ("lines", "flagged", "expected"),
    [((*BLOCK, PROMPT, *FINAL[:-1]), 5, "You won!"), ((*BLOCK, PROMPT, FINAL[-1]), 3, "Final result:")],
)
def test_a_phone_shows_the_expected_line_that_is_missing(show, page, lines, flagged, expected):
    page.set_viewport_size(PHONE)

    assert expected in show(showing_game(game(lines, flagged))).inner_text(".transcript")


def test_a_phone_has_buttons_for_a_thumb_and_a_grid_that_can_be_read(show, page):
    page.set_viewport_size(PHONE)
    coverage = Coverage("stacked", 200, 200, tuple(range(2, 22)), tuple(range(17, 27)), ("f" * 10,) * 20)
    show(replace(showing_game(game((*BLOCK, PROMPT, *FINAL), 6, (2, 6))), coverage=coverage))

    def least(selector, side):
        return min(page.locator(selector).evaluate_all(f"all => all.map(one => one.offset{side})"))

    assert least("button:visible, summary:visible", "Height") >= 44
    assert (page.locator(".grid .x").count(), least(".grid .x", "Width") >= 24) == (200, True)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
