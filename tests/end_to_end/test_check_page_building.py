"""`grader bundle browser`: what goes into the file."""

import base64
import gzip
import re

import pytest
from check_page import RUNTIME, build, needs_runtime
from downloads import write_files

pytestmark = [needs_runtime, pytest.mark.slow]

PRIVATE = {
    "assignment.yaml": "# rhubarb\nstrings: {win: You win!}",
    "games.yaml": "- {name: Custard, seed: 1}\n- {name: Rhubarb, hidden: true, seed: 98765431}",
    "model_answer.py": "print('rhubarb')",
}


def test_it_holds_no_hidden_scenario_and_no_solution(tmp_path):
    write_files(tmp_path / "private", PRIVATE)

    page = build(tmp_path, "--assignment", "private").read_text(encoding="utf-8")

    packed = re.findall(r'data-file="(?:\w+\.tar|grader\.image)">([^<]+)<', page)
    text = re.sub(r'data-file="[^"]+">[^<]+<', "", page)
    text += "".join(gzip.decompress(base64.b64decode(each)).decode("latin-1") for each in packed)
    assert "Custard" in text
    assert "Mozilla Public License" in text
    for secret in ("rhubarb", "98765431", "model_answer.py"):
        assert secret not in text.lower()


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--runtime", "."], "pyodide.mjs is missing"),
        (["--runtime", RUNTIME, "--out", "check.zip"], "must end in .html"),
        (["--runtime", RUNTIME, "--out", "mine.html"], "not a page that the grader built"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(grader, tmp_path, args, words):
    (tmp_path / "mine.html").write_text("mine")

    run = grader("bundle", "browser", *args)

    assert (run.returncode, words in run.stderr) == (2, True), run.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("mine.html", "mine")]
