"""A random index that falls outside the deck only in a long game."""

import shlex

import pytest
from conftest import graded, write_class
from model_programs import CLASSIC

pytestmark = pytest.mark.slow


def program(draw, first=""):
    return CLASSIC.replace("deck.pop()", draw).replace("def points", f"import random\n{first}\ndef points")


@pytest.mark.parametrize(
    "source",
    [program("deck.pop(random.randint(0, 40))"), program("deck.pop(place)", "place = random.randrange(42)")],
    ids=["late in a long hand", "picked once"],
)
def test_the_crash_is_found_and_can_be_replayed(grader, tmp_path, source):
    [result] = graded(write_class(tmp_path / "class", {"ada": source}), cwd=tmp_path).values()
    [finding] = result["findings"]
    typed = "".join(f"{move}\n" for move in finding["game"]["moves"])

    replay = grader(*shlex.split(finding["replay"])[1:], cwd=tmp_path / "class", input=typed)

    assert (finding["rule"], finding["seen"]) == ("runs", "IndexError: pop index out of range")
    assert "IndexError" in replay.stdout


def test_an_index_that_no_game_can_outrun_is_right(tmp_path):
    source = program("deck.pop(random.randint(0, 30))")

    [result] = graded(write_class(tmp_path / "class", {"ada": source}), cwd=tmp_path).values()

    assert result["score"] == 100
