"""Lines that traces single out. The programs are model-written."""

import pytest
from model_programs import CLASSIC, edit

from grader._batch.job import grade, new_job
from grader._investigate.mending import lines
from grader._model.submission import Submission

pytestmark = pytest.mark.slow

PLAIN = edit(CLASSIC, "def points", "import random\ndef points")
SEVERAL = edit(
    PLAIN.replace("deck.pop()", "draw()"),
    "def show():",
    "def draw():\n    return random.choice(deck)\ndef show():",
    '    elif move == "stand":\n        break\n    else:\n        pass  # bad input',
    "    else:  # anything\n        break",
    "    while points(theirs) < 17:",
    "    if points(theirs) < 17:",
    "points(mine) > points(theirs)",
    "points(mine) >= points(theirs)",
)


def lines_named(source, monkeypatch):
    """By rule, with no edit tried."""
    monkeypatch.setattr(lines, "with_lines", lambda evidence, *_: evidence)
    result = grade(Submission("blackjack_ada.py", "blackjack_ada.py", "Ada", source), new_job())
    return {each.rule: each.line and source.splitlines()[each.line - 1].strip() for each in result.findings}


def test_each_of_several_mistakes_gets_the_line_that_decided_it(monkeypatch):
    assert lines_named(SEVERAL, monkeypatch) == {
        "deal": "return random.choice(deck)",
        "bad-input": "else:  # anything",
        "dealer-turn": "if points(theirs) < 17:",
        "outcome": "elif points(mine) >= points(theirs):",
    }


def test_a_result_that_no_test_chooses_gets_no_line(monkeypatch):
    always_wins = PLAIN[: PLAIN.index("    if points(theirs) > 21")] + '    print("You won!")\n'

    assert lines_named(always_wins, monkeypatch) == {"outcome": None}


def test_a_right_line_is_not_named_for_a_mistake_beside_it(monkeypatch):
    source = edit(
        PLAIN.replace("deck.pop()", "deck[(taken := taken + 1)]"),
        "random.shuffle(deck)",
        "taken = -1\nfor n in range(52):\n"
        "    m = random.randint(n, 51)\n    deck[n], deck[m] = deck[m], deck[n]",
        '    print("Final result:")',
        "        if points(theirs) > points(mine):\n            break",
    )

    assert lines_named(source, monkeypatch) == {"deal": None, "dealer-turn": None}
