"""Numbers, descriptions, rules about the source, and mistakes in a scenario's YAML. No program is run."""

import pytest

from grader._assignment.documents import parse_documents
from grader._dialogue import inputs
from grader._dialogue.literals import Literals
from grader._dialogue.replies import first_miss
from grader._dialogue.scenarios import read_scenario
from grader._dialogue.settings import DialogueReader
from grader._dialogue.source_rules import judge_source
from grader._dialogue.values import is_same
from grader._errors import UsageError
from grader._model.running import Ending, Setup
from grader._session.transcript import Transcript
from grader._source import Source, SourceFile, joined


@pytest.fixture
def read(tmp_path):
    def script_of(text):
        [document] = parse_documents(tmp_path / "s.yaml", f"name: A\n{text}\n", DialogueReader.conventions)
        return read_scenario(document, None, False, tmp_path).script

    return script_of


@pytest.mark.parametrize(
    ("step", "printed", "passes"),
    [
        ("number: 1200.5", "It costs $1,200.50.", True),
        ("number: 234", "[1,234]", True),
        ("number: 90000000000000000", "9e+16", True),
        ("number: 90000000000000000", "90000000000000001", False),
        ("number: 0.3", "0.30000000000000004", True),
        ("number: 10", "Tip: $-10.00", False),
        ("number: -10", "Tip: -$10.00", True),
        ("number: 4", "Pages 3-4", True),
        ("number: 4", "42 or 4.5", False),
        ("number: 0.82, within: 0.01", "0.83", True),
        ("number: 0.82, within: 0.01", "0.831", False),
        ("number: 200, within: 2%", "196", True),
        ("says: $0.82, within: 0.01", "3 people pay $0.83 each", True),
        ("says: $10.00, within: 0.01", "$10.0", False),
        ("line: 2 pay 0.82, within: 0.01", "2 pay 0.81", True),
        ("line: 2 pay 0.82, within: 0.01", "3 pay 0.82", False),
        ("last_line: 0.3333333333333333, within: 0.001", "0.333", True),
        ("exactly: [1.00, 1.01], within: 0.01", "1.01\n1.02", True),
        ("exactly: [1.00, 1.01], within: 0.01", "1.01", False),
        ("one_of: [too low, higher]", "Go HIGHER!", True),
        ("one_of: [valid, good]", "Invalid", False),
        ("matches: '^[A-Z]+$'", "Here:\nABC", True),
        ("matches: '^[A-Z]+$'", "abc", False),
        ("length: 8", "Password: a8c!e2g0", True),
        ("length: 8", "Password: a8c", False),
        ("length: 2 to 4", "", False),
    ],
)
def test_a_reply_is_judged_by_its_description(read, step, printed, passes):
    [turn] = read(f"steps: [{{{step}}}]").conversation(())
    lines = tuple(printed.split("\n"))
    run = Transcript(Setup(), lines, (), {}, Ending("exited"))

    assert (first_miss(run, range(len(lines)), turn, Literals(Source(""))) is None) == passes


def test_a_tolerance_reaches_any_depth_and_no_other_kind_of_value():
    assert is_same({"a": [1.04, {2}]}, {"a": [1, {2.05}]}, "0.05")
    assert not is_same([True], [1], "0.05")
    assert not is_same(float("nan"), 1.0, "0.05")


def test_decimal_inputs_keep_their_places_and_shrink(read):
    script = read("inputs: {x: -1.5 to 99.99}\nsteps: [{type: <x>, then: ends}]")
    values = [dict(each)["x"] for each in script.examples]

    assert {"-1.50", "99.99"} <= set(values)
    assert {len(value.partition(".")[2]) for value in values} == {2}
    assert next(inputs.simpler(script.inputs, (("x", "37.41"),))) == (("x", "1.00"),)


def test_a_files_own_angle_brackets_are_left_alone(read):
    script = read("examples: [{n: 3}]\nfiles: {a.html: <b>hi</b>, n.txt: <n>}\nsteps: [{exit: 0}]")

    assert [file.data for file in script.given(script.examples[0]).files] == [b"<b>hi</b>", b"3"]


@pytest.mark.parametrize(
    ("thing", "code", "is_used"),
    [
        ("sorted()", "order = sorted\norder([])", True),
        ("sorted()", "import builtins as b\nb.sorted([])", True),
        ("sorted()", "sorted = sorted([])", True),
        ("sorted()", "# sorted(x)\nprint('sorted(x)')", False),
        ("sum()", "sum = 0\nsum += 1\nprint(sum)", False),
        ("max()", "def max(a): ...\nmax([])", False),
        ("max()", "class A:\n  def max(self): ...\nmax([])", True),
        ("math.sqrt()", "from math import sqrt as root\nroot(2)", True),
        ("math.sqrt()", "from math import *\nsqrt(2)", True),
        ("sqrt()", "import math as m\nm.sqrt(2)", True),
        ("math.pow()", "import math\npow(2, 2)", False),
        (".sort()", "order = [].sort\norder()", True),
        (".sort()", "getattr([], 'sort')()", True),
        (".sort()", "class A:\n  def sort(self): ...\nA().sort()", False),
        (".count()", "print(options.count)", False),
        ("import re", "from re import match", True),
        ("import re", "__import__('re')", True),
        ("import re", "import requests", False),
        ("import os.path", "from os import path", True),
        ("if", "if __name__ == '__main__': pass", False),
        ("loop", "[n for n in []]", True),
        ("recursion", "def a(): b()\ndef b(): a()", True),
        ("recursion", "class A:\n  def pop(self): self.items.pop()", False),
        ("recursion", "def a(): b()\ndef b(): ...\na()", False),
    ],
)
def test_what_counts_as_a_use(read, thing, code, is_used):
    assert bool(judge_source(read(f"steps: [{{never_uses: {thing}}}]"), Source(code)).sightings) == is_used
    if is_used:
        assert judge_source(read(f"steps: [{{uses: {thing}}}]"), Source(code)).held


def test_helpers_are_read_and_may_be_imported(read):
    source = Source(joined("import tools\nimport sys", [SourceFile("tools.py", "\nimport numpy")]))

    [sighting] = judge_source(read("steps: [{only_imports: [sys]}]"), source).sightings

    assert str(source.place(sighting.fault.own_line)) == "line 2 of tools.py"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("steps:\n- type: 1\n  number: ten", 4, "`ten` is not a number"),
        ("steps:\n- type: 1\n  within: 1", 4, "`within` needs a `number:`"),
        ("steps:\n- number: 1\n  within: a bit", 4, "like `0.01` or `2%`"),
        ("steps:\n- matches: (a", 3, "not a regular expression"),
        ("steps:\n- length: long", 3, "like `8`"),
        ("steps:\n- press: Ctrl-C", 3, "one of: Ctrl-D"),
        ("steps:\n- exit: failure", 3, "`error` for any but 0"),
        ("steps:\n- exit: 0\n- type: a", 4, "`run: again`"),
        ("steps:\n- asks: Name\n- file: a.txt", 4, "needs a program that has ended"),
        ("steps:\n- file: ../a.txt", 3, "not a file in the program's folder"),
        ("files:\n  /etc/x: a\nsteps:\n- exit: 0", 3, "not a file in the program's folder"),
        ("date: 2023-02-29\nsteps:\n- exit: 0", 2, "not a date"),
        ("network: yes\nsteps:\n- exit: 0", 2, "a list of replies, or `offline`"),
        ("arguments: it's\nsteps:\n- exit: 0", 2, "close the quotes"),
        ("steps:\n- arguments: a\n  exit: 0", 3, "above `steps`"),
        ("steps:\n- call: f()\n  prints: a\n  says: a", 5, "checked by `prints:`"),
        ("steps:\n- call: f()\n  prints:\n    sayz: a", 5, "Did you mean `says`?"),
        ("steps:\n- call: jar = Jar()\n  returns: 1", 3, "Use `do:`"),
        ("steps:\n- do: a = A()\n- do: a.add(milk)", 4, "Put text in quotes"),
        ("steps:\n- never_uses: sorted", 3, "a function like `sorted()`"),
        ("steps:\n- uses: while\n- exit: 0", 4, "a scenario of its own"),
        ("steps:\n- tests: a.py\n  pass_with: right.py", 4, "there is no Python file right.py"),
        ("steps:\n- tests: a.py\n  fail_with: wrong.py", 4, "needs a `pass_with:`"),
    ],
)
def test_a_mistake_in_a_scenario_gives_its_line(read, text, line, words):
    with pytest.raises(UsageError) as error:
        read(text)

    assert f"line {line}: " in str(error.value)
    assert words in str(error.value)
