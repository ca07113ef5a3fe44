"""Each kind of typo has its fix, and what only looks like one has none. Nothing is run."""

import pytest

from grader._investigate.edits.copies import Copy
from grader._investigate.typos import syntax
from grader._investigate.typos.names import name_fixes
from grader._investigate.typos.syntax import repairs
from grader._model.running import Ending
from grader._source import SourceFile, files_in, joined

# What was typed, what was meant, and the sentence for the student.
SLIPS = [
    ("if x > 1\n    go()", "if x > 1:\n    go()", "Line 1 needs a colon at its end."),
    ("if x  # big\n    go()", "if x:  # big\n    go()", "Line 1 needs a colon at its end."),
    ("if x;\n    go()", "if x:\n    go()", "Line 1 has `;` where Python needs `:`."),
    ("if x = 1:\n    go()", "if x == 1:\n    go()", "Line 1 has `=` where Python needs `==`."),
    (
        "go(x) if x = 1 or y = 2 else 0",
        "go(x) if x == 1 or y == 2 else 0",
        "Line 1 has `=` where Python needs `==`.",
    ),
    ("big = x => 1", "big = x >= 1", "Line 1 has `=>` where Python needs `>=`."),
    ("both = x&&y", "both = x and y", "Line 1 has `&&` where Python needs `and`."),
    (
        "if x: a()\nelse if y: b()",
        "if x: a()\nelif y: b()",
        "Line 2 has `else if` where Python needs `elif`.",
    ),
    ("whlie x:\n    go()", "while x:\n    go()", "Line 1 has `whlie` where Python needs `while`."),
    ("If x:\n    go()", "if x:\n    go()", "Line 1 has `If` where Python needs `if`."),
    ("print(len(deck)\ngo()", "print(len(deck))\ngo()", "Line 1 needs a `)` at its end."),
    ("deck = []\nx = lendeck)", "deck = []\nx = len(deck)", "Line 2 needs a `(` after `len`."),
    ("x = [1]]", "x = [1]", "Line 1 has one `]` too many."),
    ("x = [1, 2)", "x = [1, 2]", "Line 1 has `)` where Python needs `]`."),
    ("x = [1,\n     2\ny = 3", "x = [1,\n     2]\ny = 3", "Line 2 needs a `]` at its end."),
    ("def go:\n    pass", "def go():\n    pass", "Line 1 needs `()` after the function's name."),
    ('print "hi"', 'print("hi")', "Line 1 needs brackets around what it prints."),
    ('print("Count:" n)', 'print("Count:", n)', 'Line 1 needs a comma after `"Count:"`.'),
    ('x = "Count:" n', 'x = "Count:" + n', 'Line 1 needs a `+` after `"Count:"`.'),
    ('print("hi)', 'print("hi")', 'Line 1 is missing a closing " after `print("hi`.'),
    ('print(hi")', 'print("hi")', 'Line 1 is missing an opening " after `print(`.'),
    ("x = \"hi'", "x = 'hi'", "On line 1 a text starts with one kind of quote and ends with the other."),
    ("print('It's a tie')", "print('It\\'s a tie')", "On line 1 an apostrophe ends the text early."),
    ("print(“hi”)", 'print("hi")', "Line 1 has curly quotes"),
    ('print("hi”, "there")', 'print("hi", "there")', "Line 1 has curly quotes"),
    ("print(‘It’s a tie’)", "print('It\\'s a tie')", "Line 1 has curly quotes"),
    ("go()\n\xa0\ngo()", "go()\n \ngo()", "Line 2 looks empty, but it has an invisible character."),
    ("x =\u200b 1", "x = 1", "Line 1 has an invisible character"),
    ("x = 3 – 1", "x = 3 - 1", "Line 1 has a long dash"),
    ('print(f "{x}")', 'print(f"{x}")', "Line 1 has a space after `f`."),
    ("x = deck.pop())", "x = deck.pop()", "Line 1 has one `)` too many."),
    ("if x:\ngo()", "if x:\n    go()", "Line 2 is not lined up. Line 2 should start with 4 spaces."),
    (
        "if x:\n    a()\n   b()",
        "if x:\n    a()\n    b()",
        "Line 3 is not lined up. Line 3 should start with 4 spaces.",
    ),
    (
        "a()\n  b()\n  c()",
        "a()\nb()\nc()",
        "Lines 2 to 3 are not lined up. Line 2 should start with no spaces.",
    ),
    ("def f():\n    a()\nreturn 1", "def f():\n    a()\n    return 1", "Line 3 is not lined up."),
    (
        "if x:\n        a()\n\tb()",
        "if x:\n        a()\n        b()",
        "Line 3 is not indented with the same mix",
    ),
]


def repaired(source, most=3):
    """The steps to each program that Python can read, by its text."""
    return {repair.copy.text: repair.steps for repair in repairs(Copy.of(source), most)}


@pytest.mark.parametrize(("typed", "meant", "sentence"), SLIPS, ids=[slip[0] for slip in SLIPS])
def test_a_slip_is_mended_in_one_step_and_named(typed, meant, sentence):
    [step] = repaired(typed)[meant]

    assert step.fix.sentence.startswith(sentence)


@pytest.mark.parametrize(
    "source",
    [
        'x = 1\nprint("It\'s “fine”; if x = 1")',
        "this is what my program will do",
        "if x > :\n    go()",
        "x = 3 +",
        "for (int i = 0; i < 3; i++) {\n    go();\n}",
        "def main():\n\ndef deal():\n    return 1",
        'def main():\n    # to do\nif __name__ == "__main__":\n    main()',
        'go()\n"""\n',
        'top / bottom = input("Fraction: ")',
        "two words",
    ],
    ids=[
        "already Python",
        "prose",
        "half a comparison",
        "half a sum",
        "another language",
        "an empty function above another",
        "an empty function above the start",
        "triple quotes that never end",
        "an assignment that would do nothing",
        "a line that would do nothing",
    ],
)
def test_what_is_no_slip_is_not_mended(source):
    assert repaired(source, most=1) == {}


@pytest.mark.parametrize(
    ("source", "sure"),
    [
        ("while True:\ngo()", True),
        ("while True:\n\ngo()", False),
        ("def play():\n    while True:\nplay()", False),
        ("if ready:\n    # wait()\ngo()", False),
        ("def f():\n  if a:\n    return 1\n  b = 2\n  else:\n    go()", False),
        ("if ready\ngo()", False),
        ("def f():\n    return total = 1", False),
    ],
    ids=[
        "a lost indent",
        "room left for a body",
        "a call that is further out",
        "a body in a comment",
        "code that could never run",
        "half a header",
        "no test",
    ],
)
def test_what_may_be_unfinished_code_is_mended_only_in_doubt(source, sure):
    assert {repair.sure for repair in repairs(Copy.of(source), 3)} == {sure}


def test_pasted_characters_are_one_typo_and_those_in_comments_and_texts_stay():
    kept = 'print("It’s “fine”")  # “so” is this\n'

    [step] = repaired(kept + "print(“a # b”)\n" * 4, most=1)[kept + 'print("a # b")\n' * 4]

    assert step.fix.sentence.endswith("There are pasted characters on lines 3, 4, 5 too.")


@pytest.mark.parametrize("indent", ["", "    "], ids=["at the top", "inside a long function"])
def test_a_long_program_is_read_whole_only_a_few_times(indent, monkeypatch):
    lines = [f"{indent}x = max({n}, 1)" for n in range(400)]
    lines[200] = lines[200].removesuffix(")")
    source, whole = "\n".join(["def main():" if indent else "", *lines]), []
    read = syntax.syntax_error
    monkeypatch.setattr(syntax, "syntax_error", lambda text: whole.append("399" in text) or read(text))

    [step] = next(iter(repaired(source).values()))

    assert step.fix.sentence == "Line 202 needs a `)` at its end."
    assert sum(whole) < 10


def test_slips_are_mended_up_to_the_number_allowed_and_lines_keep_their_numbers():
    typed = "if a\n    go()\nif b = 1:\n    go()\nif c\n    go()"
    meant = "if a:\n    go()\nif b == 1:\n    go()\nif c:\n    go()"

    assert [step.fix.line for step in repaired(typed, most=3)[meant]] == [1, 3, 5]
    assert repaired(typed, most=2) == {}


def test_a_slip_that_could_mean_two_things_gives_both_the_likelier_first():
    assert list(repaired("x = (a + b * c"))[:2] == ["x = (a + b * c)", "x = (a + b) * c"]


def fixes(source, error, message, line):
    """Each fix for the crash, by the program that it gives."""
    copy = Copy.of(source)
    found = name_fixes(copy, Ending("crash", line, error, message))
    return {copy.changed(fix.changes).text: fix for fix in found}


def crash_fixes(source):
    """The same for the error that Python really gives, on the last line."""
    with pytest.raises((NameError, AttributeError, ImportError)) as caught:
        exec(source, {})
    return fixes(source, caught.typename, str(caught.value), source.count("\n") + 1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("count = 1\nprint(cuont)", "count = 1\nprint(count)"),
        ("my_hand = 1\nprint(myHand)", "my_hand = 1\nprint(my_hand)"),
        ("pirnt(1)", "print(1)"),
        ("x = true", "x = True"),
        ("class C:\n    def deal(self): pass\nC().dael()", "class C:\n    def deal(self): pass\nC().deal()"),
        ("cuont = 1\nprint(count, count)", "count = 1\nprint(count, count)"),
        ("hand = []\nhand.apend(1)", "hand = []\nhand.append(1)"),
        ("import random\nrandom.shufle([])", "import random\nrandom.shuffle([])"),
        ("from random import shufle", "from random import shuffle"),
        ("import randon\nrandon.shuffle([])", "import random\nrandom.shuffle([])"),
    ],
)
def test_a_misspelt_name_is_mended(typed, meant):
    fix = crash_fixes(typed)[meant]

    assert (fix.summary, fix.sure) == ("a misspelt name", True)


@pytest.mark.parametrize(
    "source",
    [
        "count = 1\nprint(total)",
        "ab = 1\nprint(ac)",
        "count += 1",
        "hand = 'text'\nhand.sort()",
        "import randon\nrandon.deal_cards()",
        "random.shuffle([]); random = 1",
        "hand = []\nhand.append.value",
        "hand = []\nhand.lowr()",
        "scores = {}\nprint(scores.value)",
        "print(lst)",
    ],
    ids=[
        "another name",
        "too short to tell",
        "never set",
        "asked of the wrong thing",
        "a helper",
        "set later",
        "an attribute of a method",
        "near a method of another type",
        "near a method, and not called",
        "a variable that is near a built-in function",
    ],
)
def test_a_name_that_is_no_misspelling_is_left(source):
    assert crash_fixes(source) == {}


@pytest.mark.parametrize(("known", "typed"), [("phand", "dhand"), ("card1", "card2"), ("cards", "card")])
def test_names_that_may_be_two_things_are_mended_only_in_doubt(known, typed):
    [fix] = crash_fixes(f"{known} = 1\nprint({typed})").values()

    assert not fix.sure


def test_a_name_that_is_set_one_way_and_read_another_can_be_mended_at_either_end():
    found = crash_fixes("def is_valid(): pass\nprint(isvalid(), isvalid())")

    assert [text.split("(")[0] for text in found] == ["def isvalid", "def is_valid"]


def test_a_misspelling_is_mended_wherever_it_is_but_not_inside_a_longer_name():
    typed = "count = cuonts = 1\nprint(count, cuont)\nprint(cuont, cuonts)"

    fix = crash_fixes(typed)["count = cuonts = 1\nprint(count, count)\nprint(count, cuonts)"]

    assert fix.sentence == "Line 2 has `cuont` where it needs `count`. It is spelt that way on 2 lines."


@pytest.mark.parametrize(
    ("use", "statement"),
    [
        ("random.shuffle(deck)", "import random"),
        ("shuffle(deck)", "from random import shuffle"),
        ("r.shuffle(deck)", "import random as r"),
    ],
)
def test_a_missing_import_moves_no_line_but_is_advised_on_a_line_of_its_own(use, statement):
    typed = f"deck = []\n{use}"

    fix = crash_fixes(typed)[f"{statement}; {typed}"]

    advised = fix.location(Copy.of(typed))
    assert advised.line == 2
    assert [(line.sign, line.text) for line in advised.edit.lines] == [("+", statement)]


def test_an_import_that_a_helper_lacks_goes_into_that_helper():
    source = joined("import table", [SourceFile("table.py", "deck = []\nrandom.shuffle(deck)")])

    [(mended, fix)] = fixes(source, "NameError", "name 'random' is not defined", line=4).items()

    assert [file.source for file in files_in(mended)] == [
        "import table",
        "import random; deck = []\nrandom.shuffle(deck)",
    ]
    assert fix.sentence.startswith("Line 2 of table.py uses `random`, so that file needs `import random`")


def test_a_crash_of_another_kind_has_no_fix():
    assert fixes("count = 1\nprint({}['cuont'])", "KeyError", "'cuont'", line=2) == {}
