"""The tutorial is followed step by step, from its own text."""

import json
import re
import shlex

import pytest
from check_page import RUNTIME
from conftest import ROOT, run_grader
from desk import Desk
from downloads import write_files

PAGE = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"([^\n]*)\n\n```(\w+)\n(.*?)```", PAGE, re.DOTALL)


def run(command, folder):
    """What it prints."""
    if command == ["review"]:
        desk = Desk(folder)
        page = desk.ask("")[1]
        desk.stop()
        return page
    if command == ["bundle", "browser"]:
        if not RUNTIME.is_dir():
            return ""
        command += ["--runtime", RUNTIME]  # a test fetches nothing
    done = run_grader(*command, cwd=folder)
    assert done.returncode == (command[0] == "check"), done.stdout + done.stderr
    return done.stdout


@pytest.mark.slow
def test_the_tutorial_ends_in_a_graded_class(tmp_path):
    folder, said = tmp_path, ""
    for lead, language, block in BLOCKS:
        if language == "sh":
            for program, *words in map(shlex.split, block.splitlines()):
                if program == "cd":
                    folder /= words[0]
                else:
                    said = run(words, folder)
        elif language == "text":
            for line in block.splitlines():
                assert " ".join(line.split()) in " ".join(said.split())
        else:
            write_files(folder, {re.search(r"Save this as `(.+)`:", lead)[1]: block})

    results = json.loads((folder / "reports/results.json").read_text(encoding="utf-8"))["submissions"]
    assert len(re.findall(r"^## \d", PAGE, re.MULTILINE)) == 5
    assert {each["student"]: each["score"] == 100 for each in results} == {
        "Ada Quill": True,
        "Bo Marsh": False,
    }
    assert "Bo Marsh" in said
    assert (folder / "check.html").exists() or not RUNTIME.is_dir()
