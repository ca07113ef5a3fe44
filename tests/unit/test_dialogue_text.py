"""Finding text in a reply, and making up inputs."""

import pytest

from grader._dialogue import faults, inputs, wording
from grader._dialogue.literals import Literals
from grader._dialogue.matching import holds, is_nearly
from grader._source import Source


@pytest.mark.parametrize(
    ("line", "text", "is_there"),
    [
        ("That is TOO  LOW!", "too low", True),
        ("too lowGuess again:", "too low", True),
        ("Invalid date", "valid", False),
        ("It is 4.", "4", True),
        ("from 1-4", "4", True),
        ("It is 42", "4", False),
        ("It is -4", "4", False),
        ("It is 4.5", "4", False),
    ],
)
def test_text_is_found_only_as_whole_words_and_numbers(line, text, is_there):
    assert holds(line, text) is is_there


@pytest.mark.parametrize(
    ("line", "text", "is_slip"),
    [
        ("good.", "GOOD", True),
        ("Totel: 9", "Total: 9", True),
        ("Total: 8", "Total: 9", False),
        ("MAD", "BAD", False),
    ],
)
def test_another_number_or_short_word_is_no_slip(line, text, is_slip):
    assert is_nearly(line, text) is is_slip


def test_made_up_inputs_repeat_and_simpler_ones_fit_the_description():
    described = [inputs.Choice("n", range(-50, 900)), inputs.Text("word", range(3, 9), ("abc", "123"))]
    examples = inputs.made_up(described, 50, "seed")

    assert len(set(examples)) == 50 and examples == inputs.made_up(described, 50, "seed")
    pairs = [(example, simpler) for example in examples for simpler in inputs.simpler(described, example)]
    assert len(pairs) > len(examples)
    for example, simpler in pairs:
        values = dict(simpler)
        assert int(values["n"]) in range(-50, 900) and len(values["word"]) in range(3, 9)
        assert inputs.size(described, simpler) < inputs.size(described, example)


def test_every_kind_of_fault_has_words():
    types = [
        each for each in vars(faults).values() if isinstance(each, type) and issubclass(each, faults.Fault)
    ]
    tags = {each.__struct_config__.tag for each in types} - {None}

    assert len(tags) > 20 and tags <= wording.catalogue().keys()


@pytest.mark.parametrize(
    ("program", "typed", "printed", "wanted", "literal"),
    [
        ('print(f"Amount due: {n}")', "5", "Amount due: 45", "Amount Due: 45", "Amount due:"),
        ('print("Hello"+name)', "Bo", "HelloBo", "Hello Bo", "Hello"),
        ('print("Hello, %s" % name)', "Bo", "Hello, Bo", "Hello, Bo!", "Hello,"),
        ('print(n, "%")', "3/4", "75 %", "75%", "%"),
        ('print(f"{text} is {n}%")', "3/4", "3/4 is 75%", "75%", "is"),
        ('print(f"{year}-{month}")', "3/1950 ", "1950 -3", "1950-3", None),
        ("print(input())", "NO WAY", "NO WAY", "no way", None),
        ('print("Secret:", code)', "LAZY", "Secret: MB[Z", "Secret: MBAZ", None),
        ('print("Secret:", code)', "LAZY", "Secret: BAZ", "Secret: MBAZ", None),
        ('print("Short:", cut(s, ["a", "i"]))', "Twitter", "Short: Twittr", "Short: Twttr", None),
        ('print("Short:", cut(s))', "Twitter!", "Short: Twttr", "Short: Twttr!", None),
        ('print("All:", *numbers)', "4", "All: 1 2 3", "3", None),
    ],
)
def test_a_slip_is_a_misspelt_literal_and_never_a_wrong_answer(program, typed, printed, wanted, literal):
    assert Literals(Source(program)).misspelt(printed, printed, wanted, [typed]) == literal
