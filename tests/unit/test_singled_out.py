"""Lines that a dialogue's shape singles out, and the nearest programs in which it does not."""

import pytest

from grader._dialogue.singled_out import question_outside_any_loop, uncalled_printer, verdict_of_a_function
from grader._source import Source

ASKS = "def ask():\n    return input()\n"


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("x = input()", 1),
        (ASKS + "ask()", 2),
        ("x = input()\ny = input()", None),
        ("while True:\n    input()", None),
        (ASKS + "while ask():\n    pass", None),
        (ASKS + "ask()\nask()", None),
        ("def main():\n    if not input():\n        main()\nmain()", None),
    ],
)
def test_the_only_question_is_named_if_nothing_can_lead_back_to_it(source, line):
    assert getattr(question_outside_any_loop(Source(source)), "line", None) == line


@pytest.mark.parametrize(("rest", "line"), [("", 1), ("greet()", None), ("jobs = [greet]", None)])
def test_a_function_with_the_right_text_is_named_if_the_program_never_names_it(rest, line):
    source = Source("def greet():\n    print('Hello')\n" + rest)

    assert getattr(uncalled_printer(2, source), "line", None) == line


JUDGE = """\
def is_fine(word):
    if word == "":
        return False
    if word.isalpha():
        return True
if is_fine(input()):
    print("Fine")
else:
    print("Not fine")
"""


@pytest.mark.parametrize(
    ("right", "ran", "place"),
    [(9, [6, 2, 4, 5, 7], (4, False)), (7, [6, 2, 3, 9], (2, False)), (7, [6, 2, 4, 9], (5, True))],
    ids=["said yes", "said no", "said nothing"],
)
def test_a_yes_or_no_is_traced_to_where_the_function_chose_it(right, ran, place):
    found = verdict_of_a_function(right, ran, Source(JUDGE))

    assert (found.line, found.gap) == place


def test_no_return_is_named_if_another_function_had_a_say():
    source = JUDGE.replace("word.isalpha()", "is_a_word(word)") + "def is_a_word(word):\n    return True\n"

    assert verdict_of_a_function(9, [6, 2, 4, 11, 5, 7], Source(source)) is None
