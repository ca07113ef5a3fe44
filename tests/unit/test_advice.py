"""Advice on a crash is given only where its condition holds. Each program here is really run."""

import traceback

import pytest

from grader._common.advice import advice
from grader._common.terms import Terms
from grader._model.running import Ending
from grader._source import Source


def advice_on(program):
    try:
        exec(compile(program, "<student>", "exec"), {})
    except Exception as error:
        frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == "<student>"]
        line = frames[-1].lineno if frames else error.lineno
        ending = Ending("crash", line, type(error).__name__, str(error))
    return advice(ending, Source(program), Terms(mix_up="a whole card"))


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("def f(xs):\n for x in xs:\n  pass\n return x\nf([])", "loop on line 2 sets `x`. It had nothing"),
        ("def f(xs):\n if not xs:\n  return x\n for x in xs:\n  pass\nf([])", "Only line 4 sets `x`"),
        ("def f(xs):\n if xs:\n  for x in xs:\n   pass\n return x\nf([])", "Only line 3 sets `x`"),
        ("n = 0\ndef f():\n n += 1\nf()", "apart from the one outside it"),
        ("def f():\n n += 1\nf()", "needs the value of `n` before"),
        ("if 0:\n n = 1\nelif 0:\n n = 2\nprint(n)", "None of the lines that set `n`"),
        ("f()\ndef f():\n pass", "Only line 2 sets `f`"),
        ("def f():\n n = 1\nf()\nprint(n)", "belongs to the function `f`"),
        ("total = 1\nprint(totl)", "Did you mean `total`?"),
        ("random.random()", "does not import it"),
        ("print(code)", "never gives `code` a value"),
        ("'Count: ' + 3", "join text only to other text"),
        ("'3' < 4", "One value here is text"),
        ("0 + [10, 'clubs']", "a whole card"),
        ("[10, 'clubs'] + 1", "a whole card"),
        ("(10, 'clubs') > 9", "a whole card"),
        ("a = [1]\na['0']", "must be a whole number"),
        ("for c in 'a'.lower: pass", "Round brackets call a function"),
        ("a, b = [1]", "fewer values"),
        ("'a'.append(1)", "type `str`, and has no `append`"),
        ("while 1:\nprint()", "at least one indented line"),
        ("import random\nrandom.randint(1, '3')", "Print the values"),
        ("def f():\n raise ValueError\nf()", "on purpose, and nothing catches it"),
        ("len(3)", "Print the values"),
    ],
)
def test_advice_names_what_happened(program, words):
    assert words in advice_on(program)


def test_a_loop_is_blamed_for_a_hang_only_if_python_was_in_one():
    source = Source("print(9**9**9)\nwhile True:\n    pass")

    assert "loop" in advice(Ending("cpu", 2), source, Terms())
    assert "loop" not in advice(Ending("cpu", 1), source, Terms())
