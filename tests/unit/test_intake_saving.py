"""Files as beginners save them."""

import pytest
from classic import NAMING
from downloads import GAME, ZOE, zip_bytes

from grader._errors import UsageError
from grader._intake import read_file
from grader._intake.text import read_text

BANNER = "Python 3.12.1 (tags/v3.12.1:0a1b2c3, Dec  7 2023, 22:03:25) [MSC v.1937 64 bit] on win32\n"
STARTER = "# TODO: your name\nimport random\n\ndef show(hand):\n    print(hand)\n\n# TODO: deal\ndeck = []\n"


@pytest.fixture
def saved(tmp_path):
    def read(content):
        path = tmp_path / "blackjack.py"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(path, NAMING)

    return read


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "refused"),
    [
        ("utf-8", False),
        ("utf-8-sig", False),
        ("utf-16", True),
        ("cp1252", True),
    ],
)
def test_any_encoding_gives_the_same_source(saved, encoding, refused, line_end):
    if (encoding, line_end) == ("cp1252", "\r"):  # only an old Mac ends its lines so
        encoding = "mac-roman"
    found = saved(ZOE.program.replace("\n", line_end).encode(encoding))

    assert (found.source, found.student, found.unreadable) == (ZOE.program, ZOE.name, None)
    assert bool(found.notes) == refused


@pytest.mark.parametrize(
    ("cookie", "encoding", "refused"),
    [
        ("# -*- coding: cp1251 -*-", "cp1251", False),
        ("# coding=ascii", "utf-8", True),
        ("# Intro to coding: Blackjack", "utf-8", True),
        ("# coding: rot13", "utf-8", True),
    ],
)
def test_a_coding_comment_cannot_break_the_stored_source(saved, cookie, encoding, refused):
    found = saved(f"# Mara\n{cookie}\nword = 'туз'\n".encode(encoding))

    names = {}
    exec(found.source.encode(), names)
    assert names["word"] == "туз"
    assert bool(found.notes) == refused


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (BANNER + "Dealer's count: 13\n", "idle-shell"),
        ("\n= RESTART: C:/blackjack.py\nYour count: 13\n", "idle-shell"),
        ('import random\nprint "You won!"\n', "python-2"),
        (GAME.replace("input(", "raw_input("), "python-2"),
        ("print(“You won!”)\n", "curly-quotes"),
        ('print("You won!”)\n', "curly-quotes"),
        ("print(“It’s a tie!”)\n".encode("cp1252"), "curly-quotes"),
        (zip_bytes({"word/document.xml": "<w/>"}), "word"),
        (b"{\\rtf1\\ansi import random}", "rtf"),
        (b"%PDF-1.7\n" + bytes(600_000), "pdf"),
        (bytes(range(256)), "binary"),
        ('{\n "cells": [], "nbformat": 4}', "notebook"),
        (" \n", "empty"),
        ("# Mara Quill\n", "empty"),
        (STARTER, "starter"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 13 else "",
)
def test_the_cause_is_named(saved, content, kind):
    assert saved(content).unreadable.kind == kind


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(f'"""\n{BANNER}>>> print "hi"\n"""\n{GAME}', id="pasted shell"),
        pytest.param(f'"""\n{BANNER}"""\nif x = 1:\n', id="pasted shell and an ordinary error"),
        pytest.param('print("It’s a “tie”")\n', id="curly quotes in a string"),
        pytest.param('if x = "It’s": pass\n', id="curly quote beside an ordinary error"),
        pytest.param("raw_input = input\nraw_input()\n", id="own raw_input"),
        pytest.param("try:\n    raw_input()\nexcept NameError:\n    pass\n", id="both Pythons"),
        pytest.param("def old():\n    raw_input()\nprint(1)\n", id="unused raw_input"),
        pytest.param(STARTER + "show(deck)\n", id="starter with one call"),
        pytest.param(STARTER + "def main():\n    show(deck)\n", id="main never called"),
        pytest.param("# TODO\nprint('\\d' is 1)\n", id="compiler warnings"),
        pytest.param("# TODO\nx = " + "1+" * 100_000 + "1", id="very long"),
        pytest.param("# TODO\nx = " + "-(" * 100_000, id="very deep"),
    ],
)
def test_anything_in_doubt_is_left_to_be_run(saved, recwarn, content):
    assert saved(content).unreadable is None
    assert not recwarn


def test_bytes_that_windows_1252_lacks_do_not_stop_a_program(saved):
    found = saved(f"# Åsa\n{GAME}".encode("mac-roman"))

    assert found.source.endswith(GAME)
    assert found.unreadable is None


def test_read_text_decodes_and_has_a_limit(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_bytes("name: Zoë\r\n".encode("utf-16"))

    assert read_text(path) == "name: Zoë\n"
    with pytest.raises(UsageError, match="larger than the limit"):
        read_text(path, limit=10)
    with pytest.raises(UsageError, match="a folder"):
        read_text(tmp_path)
