"""The students' page with several files, a zip, supplied files and required packages, in real Chromium."""

import io
import zipfile

import pytest
from browser import chromium  # noqa: F401
from check_page import RUNTIME, after, check, needs_runtime, open_page
from conftest import PLAIN, edited, run_grader
from downloads import write_files
from several_files import DEALERS_LOOP, hand_in, offline_with, write_wheel

pytestmark = [needs_runtime, pytest.mark.slow]

RIGHT = {"score": 100, "findings": []}
MAIN = "blackjack_maren_tolliver.py"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    write_wheel(
        folder, "fruit", {f"fruit/{'long/' * 25}name.txt": "", "fruit/__init__.py": "first = 'apple'"}
    )
    write_wheel(folder, "quick", {"quick.so": ""})
    write_files(
        folder, {"ours/assignment.yaml": "requires: [fruit, quick]", "ours/files/art.py": "logo = '*'"}
    )
    options = ("--assignment", "ours", "--runtime", RUNTIME)
    environment = offline_with(folder)
    del environment["PIP_NO_INDEX"]  # the page's own libraries come from the usual place
    return folder, run_grader("bundle", "browser", *options, cwd=folder, env=environment)


@pytest.fixture(scope="module")
def page(chromium, built):  # noqa: F811
    assert built[1].returncode == 0, built[1].stderr
    return open_page(chromium, built[0] / "check.html")


def drop(page, files):
    script = """files => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    return after(page, lambda: page.evaluate(script, files))


def test_a_compiled_package_is_named_when_the_page_is_built(built):
    assert "A browser cannot run quick" in built[1].stdout


def test_files_that_are_dropped_together_are_one_program(page):
    result = drop(page, hand_in(MAIN, "< 17", "<= 17"))

    assert result == {"score": 90, "findings": [["dealer-turn", "dealer-overdraws", DEALERS_LOOP]]}
    assert f"line {DEALERS_LOOP} of table.py" in page.inner_text("#report")


def test_a_zip_is_opened_and_the_teachers_file_and_package_are_there(page):
    files = hand_in(MAIN, "import random", "import fruit, random\nassert fruit.first == 'apple'")
    del files["art.py"]
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"my game/{name}", text)

    assert check(page, data.getvalue(), "my game.zip") == RIGHT


def test_a_program_that_needs_the_compiled_package_is_not_graded(page):
    assert check(page, edited("import random", "import quick, random", source=PLAIN))["score"] is None


def test_files_with_no_program_among_them_are_said_to_be_so(page):
    drop(page, {"notes.txt": "Remember the dealer", "suits.txt": "hearts"})

    assert "There is no Python program in that" in page.inner_text("#status")
