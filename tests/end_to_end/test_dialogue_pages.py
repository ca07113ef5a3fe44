"""A dialogue's pages, in real Chromium."""

import pytest
from browser import chromium, page  # noqa: F401
from check_page import build, check, in_short, needs_runtime, open_page
from conftest import edited, graded
from desk import adjust, desks, open_student, results  # noqa: F401
from dialogues import CARD_WORDS, GUESSER, OVER_65, tickets
from downloads import write_files

pytestmark = pytest.mark.slow

NAME = "guess_my_number_nadia_orlov.py"
TWO_BUGS = edited("randint", "randrange", '"too low"', '"<b>small</b>"', source=GUESSER)


def all_text(page):  # noqa: F811
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    return f"{page.title()} {page.inner_text('body')}"


def test_reports_and_review_have_no_word_of_cards(page, desks, tmp_path):  # noqa: F811
    write_files(tmp_path / "class", {NAME: TWO_BUGS})
    score = graded("class", "--assignment", "guess-my-number", cwd=tmp_path)[NAME]["score"]
    texts = []
    for path in (tmp_path / "reports").rglob("*.html"):
        page.goto(path.as_uri())
        texts.append(all_text(page))

    desk = desks(tmp_path)
    open_student(page, desk, "Nadia Orlov")
    texts.append(all_text(page))
    adjust(page, 2, "Explained it in class")
    desk.stop()

    assert len(texts) == 5 and CARD_WORDS.findall(" ".join(texts)) == []
    assert "<b>small</b>" in texts[-1]
    assert results(tmp_path)["Nadia Orlov"]["score"] == score + 2


@needs_runtime
@pytest.mark.thorough
def test_the_browser_sets_a_secret_as_the_command_does(chromium, tmp_path):  # noqa: F811
    write_files(tmp_path / "class", {NAME: edited("100)", "101)", source=GUESSER)})
    result = graded("class", "--assignment", "guess-my-number", cwd=tmp_path, lines=True)[NAME]
    tab = open_page(chromium, build(tmp_path, "--assignment", "guess-my-number"))

    assert check(tab, result["source"], NAME) == in_short(result)
    tab.click("button[data-game]")
    tab.wait_for_selector("body:not(.busy) .terminal input:focus")
    tab.keyboard.type("101\n")
    tab.wait_for_selector(".terminal p:has-text('The program has ended.')")
    assert CARD_WORDS.findall(all_text(tab)) == []


@needs_runtime
@pytest.mark.thorough
def test_the_browser_calls_a_function_of_a_teachers_own_assignment(chromium, tmp_path):  # noqa: F811
    tab = open_page(chromium, build(tmp_path, "--assignment", tickets(tmp_path)))

    assert check(tab, OVER_65, "tickets_ada_quill.py")["findings"] == [["functions", "wrong-return", 4]]
    tab.click("button[data-game]")
    tab.wait_for_selector(".terminal pre:has-text('>>> price(65)')")
