"""The pure parts of checks: made-up values, tallies, patterns, and what a student's copy keeps."""

from pathlib import Path

import pytest

from grader._dialogue.checking import tallies
from grader._dialogue.checking.check_file import CheckFile
from grader._dialogue.checking.choices import Draw, choosers
from grader._dialogue.checking.patterns import gaps_filled
from grader._dialogue.checking.pruning import with_only
from grader._dialogue.checking.replay_codes import code_for, replay_for
from grader._dialogue.placeholders import filled
from grader._errors import UsageError
from grader._model.running import Attachment, Calls, Given, Setup
from grader._session.tape import at_share


def made(make, most=100):
    values = []
    for chooser in choosers(most, "seed"):
        numbers = iter(range(1000))
        values.append(make(Draw(lambda options, c=chooser, n=numbers: c.choice(next(n), options))))
    return values


def test_few_cases_are_all_tried_and_the_simplest_first():
    assert made(lambda draw: draw.number(-2, 1)) == [0, 1, -1, -2]
    assert len(set(made(lambda draw: tuple(draw.shuffled("abcd"))))) == 24


def test_many_cases_are_sampled_with_both_ends():
    numbers = made(lambda draw: draw.number(5, 10**6))

    assert (len(numbers), min(numbers), max(numbers)) == (100, 5, 10**6)


def samples(values, options):
    return [tallies.Sample((tallies.Observation("it", each, options),), False, True) for each in values]


def test_a_missing_option_counts_only_where_the_others_are_common():
    assert tallies.never_seen(samples("ab" * 60, "abc")).value == "c"
    assert tallies.never_seen(samples("a" * 118 + "bb", "abc")) is None


@pytest.mark.parametrize(
    ("pattern", "line", "values"),
    [
        ("Rolled: <number> <number>", "You ROLLED 3-14!", [3, 14]),
        ("Rolled: <number> <number>", "Rolled: 34", None),
        ("It is <number>", "It is -2.5.", [-2.5]),
        ("Code: <text>", "Code: #a b!", ["#a b!"]),
        ("I chose <word>", "I chose 'rock'.", ["rock"]),
    ],
)
def test_values_are_found_in_a_line(pattern, line, values):
    assert gaps_filled(pattern, line) == values


def test_a_placeholder_can_be_a_sum_but_a_hyphenated_word_is_text():
    assert filled("<a + b c * 2 - 1> <a-1> <first-name>", {"a": "3", "b c": "4"}) == "10 2 <first-name>"


def test_a_replay_code_holds_its_run_but_no_file_outside_the_folder():
    setup = Setup(7, at_share(0.5, 30), call=Calls(("f(1)",)), given=Given(("a",), (Attachment("b", b"c"),)))

    assert replay_for(code_for(setup)).setup == setup
    for code in (code_for(setup)[:-9], code_for(Setup(given=Given(files=(Attachment("../b", b""),))))):
        with pytest.raises(UsageError, match="damaged"):
            replay_for(code)


def test_a_copy_is_refused_if_a_shown_check_calls_a_hidden_one():
    text = "@check(hidden=True)\ndef a(program): pass\n@check\ndef b(program): a(program)\n"

    with pytest.raises(UsageError, match="line 2: students must not get this check"):
        with_only(CheckFile(text, Path("checks.py")), {"b"})


def test_a_copy_keeps_the_statements_that_build_what_it_needs():
    text = """
SHOWN, = [{}],
for word in ["a"]:
    SHOWN[word] = 1
KEPT_BACK = []
for word in SHOWN:
    KEPT_BACK.append(word + "secret")
@check
def b(program):
    word = KEPT_BACK = SHOWN
"""
    copy = with_only(CheckFile(text, Path("checks.py")), {"b"})

    assert "SHOWN[word] = 1" in copy and "secret" not in copy
