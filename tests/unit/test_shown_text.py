"""`shows` takes a worked-out text in any sentence, but only just as it is written."""

import pytest

from grader._dialogue.descriptions import fits
from grader._dialogue.script import ScriptedTurn, TextCheck


def is_shown(text, *lines):
    return fits(lines, TextCheck("shows", text), ScriptedTurn(None))


@pytest.mark.parametrize(
    "line", ["Twttr", "Output: Twttr", "It is 'Twttr'.", "Output:Twttr", "Twttr, in short"]
)
def test_the_words_around_it_are_free(line):
    assert is_shown("Twttr", line)


@pytest.mark.parametrize("line", ["twttr", "Twttrs", "_Twttr", "Twttr...", "Tw ttr"])
def test_the_text_itself_is_not(line):
    assert not is_shown("Twttr", line)


def test_a_list_must_come_in_order():
    assert is_shown("ant\nbee", "1. ant", "2. bee")
    assert not is_shown("ant\nbee", "1. bee", "2. ant")
