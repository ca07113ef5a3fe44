"""Arguments, files, dates, canned replies, objects and students' tests, on the page in real Chromium."""

import pytest
from browser import chromium  # noqa: F401
from check_page import after, build, needs_runtime, open_page
from conftest import edited, graded
from downloads import write_files

pytestmark = [needs_runtime, pytest.mark.slow]

DIARY = """\
import datetime, json, sys, urllib.request
import requests

class Diary:
    def __init__(self):
        self.lines = []

def main():
    if sys.argv[1:] != ["diary.txt"]:
        sys.exit("Usage")
    sky = json.load(urllib.request.urlopen("https://127.0.0.1/weather"))["sky"]
    wind = requests.get("https://127.0.0.1/weather", timeout=5).json()["wind"]
    file = open("diary.txt", "a")
    for line in sys.stdin:
        file.write(f"{datetime.date.today()} {sky} {wind} {line}")
    print("Saved!")

if __name__ == "__main__":
    main()
"""
TESTS = "from diary import Diary\n\ndef test_it_starts_empty():\n    assert Diary().lines == []\n"
SCENARIOS = """\
name: Two days
arguments: diary.txt
date: 2024-02-29
network: [{reply: '{"sky": "grey", "wind": 3}'}]
files: {diary.txt: "Day one\\n"}
steps:
  - type: Rain
  - {press: Ctrl-D, line: Saved!}
  - {run: again, date: 2024-03-01}
  - type: Sun
  - press: Ctrl-D
  - {file: diary.txt, exactly: [Day one, 2024-02-29 grey 3 Rain, 2024-03-01 grey 3 Sun]}
---
{name: No file, steps: [exit: error]}
---
{name: Empty, steps: [do: diary = Diary(), {call: diary.lines, returns: []}]}
---
{name: A class, steps: [uses: class]}
---
{name: Tests, steps: [tests: diary.py]}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    settings = "kind: dialogue\ntitle: Diary\nfile_name: diary.py\nrequires: [pytest, requests]\n"
    files = {"diary/assignment.yaml": settings, "diary/scenarios.yaml": SCENARIOS}
    return write_files(tmp_path_factory.mktemp("page"), files)


@pytest.fixture(scope="module")
def page(chromium, folder):  # noqa: F811
    return open_page(chromium, build(folder, "--assignment", "diary"))


def choose(page, diary):
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in {"diary.py": diary, "test_diary.py": TESTS}.items()
    ]
    return after(page, lambda: page.set_input_files("#file", files))


def test_a_right_program_gets_full_marks_outside_the_browser(folder):
    write_files(folder / "class" / "ada", {"diary.py": DIARY, "test_diary.py": TESTS})

    assert [each["score"] for each in graded("class", "--assignment", "diary", cwd=folder).values()] == [100]


def test_a_slip_is_all_that_is_found_and_its_run_by_hand_takes_ctrl_d(page):
    result = choose(page, edited("Saved!", "Saved", source=DIARY))
    assert result == {"score": 97, "findings": [["wording", "misspelt", 16]]}, page.inner_text("#report")

    page.click("[data-game]")
    page.wait_for_selector(".terminal:has-text('Its arguments are: diary.txt')")
    page.press(".terminal input", "Control+d")

    page.wait_for_selector(".terminal p:has-text('The program has ended.')")
    assert page.inner_text(".terminal pre").split() == ["Ctrl-D", "Saved"]
