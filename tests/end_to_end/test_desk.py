"""`grader review`: the real command, in a real browser."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from browser import chromium, page  # noqa: F401
from conftest import PLAIN, edited, write_class
from desk import (  # noqa: F401
    CORPUS,
    DRAWS_ON_17,
    adjust,
    comment,
    desks,
    enter,
    grade,
    open_student,
    saved,
    signed,
    status,
)
from downloads import write_files

pytestmark = pytest.mark.slow

MARKUP = '<img src=x onerror="alert(1)"> & </textarea> {{ 1 }} # not: yaml'


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    other = (CORPUS / "blackjack.py").read_text(encoding="utf-8")
    write_class(
        folder / "class" / "9A", {"abe_alder": signed("Abe Alder", other), "bea_birch": "# Bea Birch\n"}
    )
    typo = edited("while dealer_count < 17:", "while dealer_count < 17")
    second = {"cy_cedar": signed("Cy Cedar", DRAWS_ON_17), "zed_yew": signed("Zed Yew", typo)}
    write_class(folder / "class" / "9B", second)
    grade(folder, "class")
    return folder


def test_the_keyboard_goes_through_the_class_from_those_who_need_a_person(course, desks, page):  # noqa: F811
    page.goto(desks(course).url)
    status(page)
    assert "graded past a typo" in page.locator("#class tbody tr").first.inner_text()
    seen = []
    for key in "nnnnp":
        with page.expect_navigation():
            page.keyboard.press(key)
        status(page)
        seen.append(page.locator("h1").inner_text())

    assert seen == ["Zed Yew", "Cy Cedar", "Abe Alder", "Bea Birch", "Abe Alder"]


def test_a_section_can_be_chosen_at_the_desk_and_on_the_class_page(course, desks, page):  # noqa: F811
    for url in (desks(course).url, (course / "reports" / "index.html").as_uri()):
        page.goto(url)
        page.locator("#section").select_option("9A")

        rows = page.locator(":is(#class, #students) tbody tr:visible th > a:first-child")
        assert rows.all_inner_texts() == ["Abe Alder", "Bea Birch"]


def test_two_tabs_and_an_editor_lose_nothing(course, desks, chromium):  # noqa: F811
    path = course / "reports.review.yaml"
    path.write_text("# Mine, from last year\nhand_marked: {Style: 10}  # see the handout\n")
    desk, tabs = desks(course), [chromium.new_page(), chromium.new_page()]
    for tab in tabs:
        open_student(tab, desk, "Cy Cedar")

    assert comment(tabs[0], "From one tab") == enter(tabs[0], "Style", 6) == "Saved."
    path.write_text(path.read_text() + "everyone:\n  dealer-turn: Typed by hand\n")
    assert "changed in another tab" in enter(tabs[1], "Style", 9)
    assert tabs[1].get_by_label("Style").input_value() == "9"
    assert "changed in another tab" in comment(tabs[1], "From the other")

    entry = saved(course)["students"]["Cy Cedar"]
    assert [each["text"] for each in entry["comments"]] == ["From one tab", "From the other"]
    assert entry["marks"] == {"Style": 6}
    assert saved(course)["everyone"] == {"dealer-turn": "Typed by hand"}
    assert "# Mine, from last year" in path.read_text() and "# see the handout" in path.read_text()


def test_changes_sent_at_the_same_moment_are_all_kept(course, desks):  # noqa: F811
    desk = desks(course)

    def add(number):
        change = {"at": ["everyone", f"k{number}"], "value": {"value": "x"}, "was": {"value": ""}}
        return desk.ask("change", change)[0]

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(add, range(16))) == {200}
    assert len(saved(course)["everyone"]) == 16


def test_a_comment_stays_text_and_can_be_reused_edited_and_deleted(course, desks, page):  # noqa: F811
    desk = desks(course)
    open_student(page, desk, "Cy Cedar")
    assert comment(page, f"{MARKUP}\nand a second line", line=3) == "Saved."
    assert page.locator(".source .comment").inner_text() == f"{MARKUP}\nand a second line"

    open_student(page, desk, "Abe Alder")
    page.get_by_label("Reuse one").select_option(index=1)
    page.get_by_role("button", name="Add comment").click()
    assert status(page) == "Saved."
    [added] = saved(course)["students"]["Abe Alder"]["comments"]
    assert added["text"] == f"{MARKUP}\nand a second line"
    page.get_by_label("Overall").fill("no")
    page.keyboard.press("Escape")
    assert status(page) == "Saved."
    assert saved(course)["students"]["Abe Alder"]["comments"] == [{"text": "no", "id": added["id"]}]
    page.get_by_role("button", name="Delete").click()
    assert status(page) == "Saved."
    assert list(saved(course)["students"]) == ["Cy Cedar"]


def test_a_mark_can_be_set_and_taken_back(course, desks, page):  # noqa: F811
    open_student(page, desks(course), "Abe Alder")
    assert adjust(page, -2.5, "Copied the example") == "Saved."
    page.get_by_text("Set the final mark yourself").click()
    page.locator("#final").fill("60")
    page.locator("#final-reason").fill("Agreed with the head of year")
    page.keyboard.press("Enter")
    assert (status(page), page.locator("#mark").inner_text()) == ("Saved.", "60 / 100")

    page.get_by_role("button", name="Delete").last.click()

    assert (status(page), page.locator("#mark").inner_text()) == ("Saved.", "97.5 / 100")


def test_a_wrong_value_is_refused_and_changes_nothing(course, desks, chromium):  # noqa: F811
    path, tab = course / "reports.review.yaml", chromium.new_page()
    path.write_text("hand_marked: {Style: 10}\n")
    desk = desks(course)
    tab.goto(desk.url)
    assert "is not clear as a date" in enter(tab, "Due", "3/9/2026")
    tab.get_by_label("Due").fill("")
    open_student(tab, desk, "Abe Alder")

    assert "Style is out of 10" in enter(tab, "Style", 11)
    assert path.read_text() == "hand_marked: {Style: 10}\n"


def test_a_page_from_before_a_regrade_cannot_comment_on_the_new_program(course, desks, chromium):  # noqa: F811
    tab = chromium.new_page()
    open_student(tab, desks(course), "Cy Cedar")
    write_class(course / "class" / "9B", {"cy_cedar": signed("Cy Cedar", PLAIN)})
    grade(course, "class")

    assert "graded again" in comment(tab, "About the old one", line=3)
    assert not (course / "reports.review.yaml").exists()


def test_every_one_of_five_look_alikes_is_shown(tmp_path, desks, page):  # noqa: F811
    others = [path for path in sorted(CORPUS.iterdir()) if path.read_text(encoding="utf-8") != PLAIN][:11]
    write_files(tmp_path / "class", {path.name: path.read_bytes() for path in others})
    names = [f"{first} Copley" for first in ("Al", "Bo", "Cy", "Di", "Ed")]
    write_class(tmp_path / "class", {name.lower().replace(" ", "_"): signed(name, PLAIN) for name in names})
    grade(tmp_path, "class", "--assignment", "milestone-1")

    page.goto(desks(tmp_path).url + "look-alikes.html")

    assert page.locator("section", has_text="Ed Copley").locator(".source").count() == 5


def test_other_sites_are_refused(course, desks):  # noqa: F811
    desk = desks(course)
    change = {"at": ["attempts", ""], "value": {"value": "best"}, "was": {"value": "latest"}}

    assert desk.url.startswith("http://127.0.0.1:")
    assert desk.ask("", Host="school.example")[0] == 403
    assert desk.ask("change", change, Origin="http://school.example")[0] == 403
    assert desk.ask("change", change, **{"Content-Type": "text/plain"})[0] == 415
    assert not (course / "reports.review.yaml").exists()
    assert desk.ask("change", change)[0] == 200 and saved(course)["attempts"] == "best"


def test_without_reports_it_says_what_to_do(grader):
    run = grader("review", "--no-open")

    assert (run.returncode, "Run `grader grade` first" in run.stderr) == (2, True)


@pytest.mark.thorough
@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_the_pages_are_accessible_and_fit_the_screen(course, desks, page, scheme, width):  # noqa: F811
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    entry = {"comments": [{"text": "Look here", "line": 4}], "adjust": [{"points": 1, "reason": "Why"}]}
    review = {"hand_marked": {"Style": 5}, "students": {"Cy Cedar": entry}}
    (course / "reports.review.yaml").write_text(yaml.safe_dump(review))
    grade(course, "class")
    url = desks(course).url
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    files = ("hand-back/print.html", "look-alikes.html", "students/cy-cedar.html")
    addresses = [url, f"{url}student?file=class/9B/blackjack_cy_cedar.py"]

    for address in (*addresses, *((course / "reports" / file).as_uri() for file in files)):
        page.goto(address)
        found = axe.run(page).response["violations"]
        assert [
            (v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")
        ] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address
