"""A mistake that looks like a symptom of another, until that one is mended."""

import pytest
from conftest import graded, write_class
from model_programs import CLASSIC, edit

pytestmark = pytest.mark.slow

PLAIN = edit(CLASSIC, "def points", "import random\ndef points")


def test_a_fault_that_outlasts_the_edit_for_its_likely_cause_is_told_too(tmp_path):
    draw = "mine.append(deck.pop())"
    source = edit(
        PLAIN, "        break", f"        {draw}\n        break", "pass  # bad input", f"{draw}; show()"
    )

    [result] = graded(write_class(tmp_path / "class", {"ada": source}), cwd=tmp_path, lines=True).values()

    assert [finding["kind"] for finding in result["findings"]] == ["stand-draws", "bad-input-draws"]
