"""The rules that are judged from the file alone. The students are invented."""

import json

import pytest
from classic import CLASSIC_EXERCISE
from conftest import PLAIN, write_class

from grader._model.submission import Submission


@pytest.mark.parametrize(
    ("name", "source", "kinds"),
    [
        ("blackjack_zoë_o'neil.py", "#Zoë\nprint('TODO')  # by Todorov, con todo", []),
        ("blackjack_ada.py", '"""Ada Lovelace"""', []),
        ("blackjack_ada.py", "# This program lets you play", ["name-comment"]),
        ("blackjack_ada.py", "# October 12, 2026", ["name-comment"]),
        ("blackjack_bob.py", "# this game was made by robert", []),
        ("blackjack_may.py", "# May 3rd period", []),
        ("blackjack_my.py", "# My", []),
        ("blackjack_ada.py", "# Blackjack project for CS class", ["name-comment"]),
        ("blackjack_your_name.py", "# Ada", ["file-name"]),
        ("blackjack_ada.py.py", "# Ada", ["file-name"]),
        ("blackjack_ada.py", "# TODO: your name", ["name-comment"]),
        ("blackjack_ada.py", "#!/usr/bin/python\n# Ada", ["name-comment"]),
        ("blackjack_ada.py", "########\n# Ada", ["name-comment"]),
        ("blackjack_ada.py", "# Ada\nx = (\n# todo: finish", ["no-todo"]),
        ("blackjack_an_do.py", "# An Do", []),
        ("blackjack_bob.py", "# Robert Smith", []),
        ("blackjack_adalovelace.py", "# made for period 3 with ada lovelace", []),
        ("blackjack_xiaoming_wang.py", "# 王小明", []),
        ("blackjack_ada.py", "# replace this line with your own name.", ["name-comment"]),
        ("blackjack_ada.py", "# Put your name here", ["name-comment"]),
        ("blackjack_ada.py", "# Period 3", ["name-comment"]),
        ("blackjack_ada.py", "# imports", ["name-comment"]),
        ("blackjack_ada.py", "# -*- coding: utf-8 -*-", ["name-comment"]),
        ("blackjack_ada.py", "", ["name-comment"]),
        ("blackjack_game.py", "# Blackjack game", ["file-name", "name-comment"]),
        ("blackjack_your_name.py", "# Your Name", ["file-name", "name-comment"]),
        ("blackjack_v2.py", "# Ada Lovelace", ["file-name"]),
        ("blackjack.py", "# ada lovelace", ["file-name"]),
    ],
)
def test_handing_in(name, source, kinds):
    found = CLASSIC_EXERCISE.check_file(Submission(name, name, "", source))
    assert [fault.kind for fault in found if not fault.doubt] == kinds


@pytest.mark.parametrize(
    ("name", "student", "line", "is_in_doubt"),
    [
        ("blackjack_ada.py", "Ada", "# Card Shark", True),
        ("blackjack_bob.py", "Bob", "# Robert Smith", True),
        ("blackjack.py", "Sam Lee", "# Card Shark", True),
        ("blackjack_ada_shark.py", "Ada Shark", "# Card Shark", False),
        ("blackjack.py", "Sam Lee", "# Sam Lee", False),
    ],
)
def test_a_first_line_is_in_doubt_where_another_name_contradicts_it(name, student, line, is_in_doubt):
    found = CLASSIC_EXERCISE.check_file(Submission(name, name, student, line))
    assert any(fault.doubt for fault in found) == is_in_doubt


def test_a_name_in_doubt_keeps_its_points_does_not_pass_and_is_left_to_the_teacher(grader, tmp_path):
    write_class(tmp_path / "class", {"ada": "# Card Shark\n" + PLAIN[: PLAIN.index("while True")]})

    run = grader("grade", "class", "--assignment", "milestone-1")

    [result] = json.loads((tmp_path / "reports/results.json").read_bytes())["submissions"]
    statuses = {rule["rule"]: rule["status"] for rule in result["rules"]}
    assert (result["score"], result["findings"], statuses["name-comment"]) == (100, [], "not reached")
    assert "`# Card Shark`" in result["notes"][0]
    assert "Read line 1" in run.stdout


def test_a_platforms_name_confirms_a_first_line():
    submission = Submission("x", "blackjack_ad.py", "An Do", "# An Do", platform="moodle")
    assert list(CLASSIC_EXERCISE.check_file(submission)) == []
