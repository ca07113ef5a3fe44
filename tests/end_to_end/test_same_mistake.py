"""What to reteach, and a comment for everyone, go by the mistake itself. The students are invented."""

# ruff: noqa: F811 (imported fixtures are also arguments)

import re

import pytest
from browser import chromium, page  # noqa: F401
from desk import desks, open_student, results, status  # noqa: F401
from downloads import write_files
from fares import RIGHT, grade_fares

from grader._model.mistakes import BEHIND_ONE, mistake_of
from grader._model.results import Crash, Finding, NearMiss

CRASHES = {
    "Ann Ash": "print('Age: ' + int(input()))",
    "Bo Beech": "print('Hello')\nyears = int(input()).lower()",
    "Cy Cedar": "age = int(input()).strip()",
    "Di Dogwood": "age = input().split().lower()",
}


def crash(error, message):
    return Finding("runs", "crash", "It crashed.", crash=Crash("a.py", (), error, message))


def slip(printed, wanted):
    return Finding("status", "format", "A line is not quite right.", near_miss=NearMiss(printed, wanted))


def said(message):
    return Finding("runs", "any", message)


@pytest.mark.parametrize(
    "groups",
    [
        [
            [
                crash("NameError", "name 'cuont' is not defined"),
                crash("NameError", "name 'x' is not defined"),
            ],
            [crash("NameError", "name 'random' is not defined. Did you forget to import 'random'?")],
            [crash("IndexError", "pop from empty list")],
            [crash("IndexError", "list index out of range")],
            [crash("TypeError", f"{name}() missing 1 required positional argument: 'a'") for name in "fg"],
        ],
        [
            [said(f"It kept running; it was on line {line}.") for line in ("3", "41 of my table.py")],
            [said(f"{lead}Your dealer takes a card on exactly 17.") for lead in ("", BEHIND_ONE)],
            [said("Your dealer always takes a card.")],
        ],
        [
            [slip("Your Count: 18", "Your count: 18"), slip("Your count:7", "Your count: 7")],
            [slip("Dealers count: 18", "Dealer's count: 18")],
        ],
    ],
)
def test_findings_are_one_mistake_whatever_the_students_own_names_and_numbers(groups):
    mistakes = [set(map(mistake_of, group)) for group in groups]

    assert [len(each) for each in mistakes] == [1] * len(groups)
    assert len(set().union(*mistakes)) == len(groups)


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crashes")
    programs = CRASHES | {"Ed Elm": RIGHT}
    write_files(folder, {f"class/{name}/fare.py": f"# {name}\n{code}\n" for name, code in programs.items()})
    grade_fares(folder, "class")
    return folder


def test_what_to_reteach_counts_those_who_made_each_mistake_the_most_common_first(graded_once):
    index = (graded_once / "reports/index.html").read_text(encoding="utf-8")

    assert re.findall(r'class="count"><b>(\d+)', index) == ["2", "1", "1"]


@pytest.mark.slow
def test_a_comment_for_everyone_reaches_those_whom_the_page_names(course, desks, page):
    (course / "reports.review.yaml").write_text("everyone: {crash: Run it first}\n")
    desk = desks(course)
    open_student(page, desk, "Bo Beech")
    narrow, wide = page.locator(".found details").all()

    narrow.locator("summary").click()
    narrow.locator("textarea").fill("A number is not text")
    page.keyboard.press("Escape")

    assert status(page) == "Saved."
    assert narrow.get_by_role("link").all_inner_texts() == ["Bo Beech", "Cy Cedar"]
    assert wide.get_by_role("link").all_inner_texts() == list(CRASHES)
    assert wide.locator("textarea").input_value() == "Run it first"
    desk.stop()
    comments = [[each["text"] for each in result["comments"]] for result in results(course).values()]
    one, both = ["Run it first"], ["Run it first", "A number is not text"]
    assert comments == [one, both, both, one, []]
