"""Each family of edit offers the mend for the usual beginner's bugs. Nothing is run."""

import ast
from itertools import chain

import pytest
from model_programs import edit

from grader._investigate.edits.additions import addition_families
from grader._investigate.edits.catalogue import Stock, ranked_edits
from grader._investigate.edits.chains import Chain
from grader._investigate.edits.conditions import deciding_tests, joined_edits
from grader._investigate.edits.conversions import conversion_edits
from grader._investigate.edits.copies import Candidate, Copy, Hunk
from grader._investigate.edits.expressions import condition_edits, expression_edits
from grader._investigate.edits.flow import lines_that_set, working_lines
from grader._investigate.edits.guards import guard_edits
from grader._investigate.edits.lending import lent_edits
from grader._investigate.edits.outline import Outline
from grader._investigate.edits.repeats import with_repeats
from grader._investigate.edits.returns import result_edits
from grader._investigate.edits.statements import far_fetched_edits, statement_edits
from grader._investigate.edits.values import value_edits
from grader._model.exercise import Vocabulary
from grader._model.results import NearMiss
from grader._source import SourceFile, files_in, joined

RIGHT = """\
def total(cards):
    count = 0
    for card in cards:
        count += card
    return count
def greet():
    print("Welcome")
def pay():
    global chips
    chips = chips - 10
chips = 100
greet()
deck = [2, 3, 4, 5, 10]
mine = [deck.pop()]
theirs = [deck.pop()]
playing = True
while playing:
    move = input("Move? ").lower()
    if move == "hit" and total(mine) < 21:
        mine.append(deck.pop())
    elif move == "stand":
        break
while total(theirs) < 17:
    theirs.append(deck.pop())
if total(mine) > 21:
    print("You lost!")
    pay()
elif total(mine) > total(theirs):
    print("You won!")
if chips > 0:
    print("Chips: " + str(chips))
"""
WORDS = Vocabulary(
    texts=("hit", "stand", "You won!", "You lost!"),
    alternatives=(("You won!", "You lost!"),),
    numbers=(17, 21),
)
FAMILIES = {
    "values": lambda outline: value_edits(outline, WORDS, None),
    "expressions": expression_edits,
    "conversions": lambda outline: conversion_edits(outline, WORDS),
    "returns": lambda outline: result_edits(outline, "add"),
    "guards": guard_edits,
    "conditions": condition_edits,
    "statements": lambda outline: statement_edits(outline, WORDS),
    "far-fetched": far_fetched_edits,
    "additions": lambda outline: chain.from_iterable(
        each.edits() for each in addition_families(outline, WORDS)
    ),
    "joined": lambda outline: chain.from_iterable(
        joined_edits(outline, test, value) for test in deciding_tests(outline) for value in (True, False)
    ),
}


def candidates(family, source):
    return list(FAMILIES[family](Outline(Copy.of(source))))


def made(candidate, source):
    return Copy.of(source).changed(candidate.changes).text


def mends(offered, source, right):
    """The candidates that give `right`, whichever quotes they write, the cheapest first."""
    wanted = right.replace('"', "'")
    found = [each for each in offered if made(each, source).replace('"', "'") == wanted]
    return sorted(found, key=lambda each: each.cost)


# The family, what the right program has, what the beginner wrote, and the line to look at.
BUGS = {
    "a number one out": ("values", "< 17", "< 16", 23),
    "a number from another game": ("values", "> 21", "> 30", 25),
    "a flag the wrong way": ("values", "playing = True", "playing = False", 16),
    "a capital in a key": ("values", '"stand"', '"Stand"', 21),
    "the other result": ("values", '"You won!"', '"You lost!"', 29),
    "a word without its quotes": ("values", '"hit"', "hit", 19),
    "the other hand": ("values", "theirs.append", "mine.append", 24),
    "extend for append": ("values", "mine.append", "mine.extend", 20),
    "an item left out of a run": ("values", "3, 4, 5", "3, 5", 13),
    "an item twice": ("values", "3, 4, 5", "3, 4, 4, 5", 13),
    "<= for <": ("expressions", "< 17", "<= 17", 23),
    "or for and": ("expressions", '"hit" and', '"hit" or', 19),
    "or with a bare text": ("expressions", '== "stand"', '== "stand" or "s"', 21),
    "plus for minus": ("expressions", "chips - 10", "chips + 10", 10),
    "a method that is not called": ("conversions", ".lower()", ".lower", 18),
    "a number added to text": ("conversions", "str(chips)", "chips", 31),
    "a list compared with a number": ("conversions", "total(theirs) < 17", "theirs < 17", 23),
    "a card that stays in the deck": (
        "expressions",
        "mine = [deck.pop()]",
        "mine = [random.choice(deck)]",
        14,
    ),
    "half a condition": ("conditions", '"hit" and total(mine) < 21', '"hit"', 19),
    "if for while": ("statements", "while total", "if total", 23),
    "if for elif": ("statements", "elif total", "if total", 28),
    "continue for break": ("statements", "break", "continue", 22),
    "= for +=": ("statements", "count += card", "count = card", 4),
    "== for =": ("statements", "playing = True", "playing == True", 16),
    "a value that is thrown away": ("statements", "chips = chips - 10", "chips - 10", 10),
    "a return inside its loop": ("statements", "    return count", "        return count", 5),
    "a statement twice": ("statements", "    pay()\n", "    pay()\n    pay()\n", 27),
    "a missing guard": ("far-fetched", 'if chips > 0:\n    print("Chips', 'print("Chips', 30),
    "a count reset in its loop": (
        "statements",
        "    count = 0\n    for card in cards:\n",
        "    for card in cards:\n        count = 0\n",
        3,
    ),
    "a missing return": ("returns", "    return count\n", "", 4),
    "a missing global": ("additions", "    global chips\n", "", 8),
    "a function that is never called": ("additions", "100\ngreet()\n", "100\n", 11),
    "a pass left in place of break": ("additions", "break", "pass", 22),
    "a pass in place of a statement that it has for the other hand": (
        "additions",
        "theirs.append(deck.pop())",
        "pass",
        24,
    ),
}
# A test is only ever borrowed from elsewhere in the program.
OTHER_TESTS = "print(total(mine) < 21, chips > 0)\n"


@pytest.mark.parametrize("bug", BUGS)
def test_the_mend_is_offered_and_points_to_the_line(bug):
    family, good, bad, line = BUGS[bug]
    wrong = edit(RIGHT, good, bad) + OTHER_TESTS

    found = mends(candidates(family, wrong), wrong, RIGHT + OTHER_TESTS)

    assert found and found[0].line == line


def ranked(source):
    """Every edit, the likeliest first, with no line more in doubt than another."""
    outline = Outline(Copy.of(source))
    doubts = dict.fromkeys(range(1, len(outline.lines) + 1), 0)
    return [
        candidate for _, candidate in ranked_edits(outline, Stock(Vocabulary(), function="f"), doubts, {})
    ]


# What a beginner wrote in a function, and what it should be. A bar stands for a new line.
IN_A_FUNCTION = {
    "no guard for an empty list": ("return xs[0]", "if not xs:|    return 0|return xs[0]"),
    "no return after the loop": ("for x in xs:|    return x", "for x in xs:|    return x|return len(xs)"),
    "no first value": ("for x in xs:|    n += x|return n", "n = 0|for x in xs:|    n += x|return n"),
    "one item too few": ("return [xs.pop()]", "return [xs.pop(), xs.pop()]"),
    "print for return": ("print(xs)", "return xs"),
    "the None of sort": ("return xs.sort()", "xs.sort()|return xs"),
    "a verdict on the first item": (
        "for x in xs:|    if x:|        return True|    else:|        return False",
        "for x in xs:|    if x:|        return True|return False",
    ),
    "an empty tuple for any empty sequence": ("return xs == ()", "return len(xs) == 0"),
    "the wrong brackets": ("xs.append[1]", "xs.append(1)"),
    "a loop over a number": ("for n in len(xs):|    pass", "for n in range(len(xs)):|    pass"),
    "the wrong order": ("return sorted(xs)", "return sorted(xs, reverse=True)"),
    "a type's name for the variable": ("return list[0]", "return xs[0]"),
    "a method that no list has": ("xs.removal(1)", "xs.remove(1)"),
    "parts compared for wholes": ("return xs[0][1] < xs[1][1]", "return xs[0] < xs[1]"),
    "an unknown name twice": ("a = ys[0]|return ys", "a = xs[0]|return xs"),
}


def function_with(body):
    return "def f(xs):\n" + "".join(f"    {line}\n" for line in body.split("|"))


@pytest.mark.parametrize("bug", IN_A_FUNCTION)
def test_the_mend_for_a_function_is_offered(bug):
    wrong, right = map(function_with, IN_A_FUNCTION[bug])

    assert mends(ranked(wrong), wrong, right)


# The same in a loop that asks until it gets a good answer.
IN_AN_ASKING_LOOP = {
    "a comma that is dropped unseen": ("s = s.strip(',')", "if ',' not in s:|    continue|s = s.strip(',')"),
    "no lower limit": ("if int(s) <= 12:|    break", "if 0 < int(s) <= 12:|    break"),
    "no lower limit to refuse": ("if n > 12:|    continue", "if (n > 12 or n < 1):|    continue"),
    "two lower limits": (
        "if m > 12 or d > 31:|    continue",
        "if (m > 12 or m < 1) or (d > 31 or d < 1):|    continue",
    ),
    "an error of its own function": (
        "def f(s): raise ValueError|n = f(s)",
        "def f(s): raise ValueError|try:|    n = f(s)|except ValueError:|    continue",
    ),
    "a part larger than the whole": ("n = a / b", "if a > b:|    continue|n = a / b"),
    "cut short for rounded": ("n = int(a / b)", "n = round(a / b)"),
}


@pytest.mark.parametrize("bug", IN_AN_ASKING_LOOP)
def test_the_mend_for_an_answer_is_offered(bug):
    bodies = ("s = input()|" + body for body in IN_AN_ASKING_LOOP[bug])
    wrong, right = ("while True:\n    " + body.replace("|", "\n    ") for body in bodies)

    assert mends(ranked(wrong), wrong, right)


@pytest.mark.parametrize(
    ("test", "value", "mended"),
    [
        ("move == 'double'", False, "move == 'double' and len(hand) == 2"),
        ("move == 'double'", False, "move == 'double' and is_first"),
        ("move == 'd' or move == 'D'", False, "(move == 'd' or move == 'D') and not is_first"),
        ("sum(hand) < 22", True, "sum(hand) < 22 or (sum(hand2) < 22)"),
    ],
)
def test_a_test_that_goes_the_wrong_way_gains_a_part_that_the_program_never_wrote(test, value, mended):
    wrong = f"hand, hand2, is_first, move = deal()\nif {test}:\n    hand.append(1)"
    outline = Outline(Copy.of(wrong))

    offered = joined_edits(outline, next(deciding_tests(outline)), value)

    assert mends(offered, wrong, wrong.replace(test, mended))


def test_a_check_points_to_the_part_that_takes_the_answer_for_granted():
    wrong = "while True:\n    s = input()\n    day = s.strip(',')"

    [mend] = mends(ranked(wrong), wrong, wrong.replace("day", "if ',' not in s:\n        continue\n    day"))

    assert (mend.line, mend.columns) == (3, (10, 22))


def test_a_function_that_calls_itself_returns_there_before_the_program_is_cut_short():
    wrong = function_with("if xs:|    f(xs[1:])|print(xs)")
    offered = [made(each, wrong) for each in ranked(wrong)]

    assert wrong.replace("f(xs[", "return f(xs[") in offered[:5]


def test_a_value_is_converted_where_it_is_set_before_where_it_is_used():
    wrong = "age = input()\nprint(age + 1)"
    offered = [made(each, wrong) for each in ranked(wrong)]

    assert offered.index("age = int(input())\nprint(age + 1)") < offered.index(
        "age = input()\nprint(int(age) + 1)"
    )


def test_a_value_is_followed_back_through_a_call_to_the_line_that_set_it():
    source = "def double(n):\n    return n * 2\nname = input()\nage = input()\nprint(double(age))"

    assert lines_that_set(Outline(Copy.of(source)), [2]) == {4, 5}


def test_work_that_is_never_used_or_never_reached_is_not_working():
    source = function_with("out = []|for x in xs:|    out.append(x)|return sorted(xs)|print(xs)")

    assert working_lines(Outline(Copy.of(source))) == {5}
    assert working_lines(Outline(Copy.of(source.replace("sorted(xs)", "out")))) == {2, 3, 4, 5}


def test_a_use_above_the_work_does_not_keep_it_working():
    source = function_with("out = []|if not xs:|    return out|out.append(xs[0])|return sorted(xs)")

    assert working_lines(Outline(Copy.of(source))) == {2, 3, 4, 6}


SOLUTION = """\
LIMIT = 3
def is_small(number):
    return number % 7 < LIMIT
def f(items):
    count = 0
    for item in items:
        if is_small(item) and item != 5:
            count += 1
    return count
"""


def lent(source):
    return list(lent_edits(Outline(Copy.of(source)), Outline(Copy.of(SOLUTION)), "f"))


def test_a_piece_of_the_solution_is_lent_in_the_students_names():
    wrong = function_with("n = 0|for x in xs:|    if x:|        n += 1|return n")

    [mend, *_] = mends(lent(wrong), wrong, wrong.replace("if x:", "if x != 5:"))

    assert (mend.line, mend.is_lent) == (4, True)


@pytest.mark.parametrize("source", [function_with("return"), "def other():\n    pass\n"])
def test_a_function_that_is_not_written_is_lent_with_all_that_it_needs(source):
    names = {}

    exec(made(lent(source)[0], source), names)

    assert names["f"]([1, 2, 5, 6]) == 2


def test_a_case_that_is_missing_is_lent_as_a_branch():
    solution = (
        "n = int(input())\nif n > 9:\n    print('big')\nelif n < 0:\n    print('odd')\nelse:\n    print(n)"
    )
    wrong = "size = int(input())\nif size < 0:\n    print('odd')\nelse:\n    print(size)"

    offered = lent_edits(Outline(Copy.of(wrong)), Outline(Copy.of(solution)), "")

    assert mends(
        offered, wrong, solution.replace("n = ", "size = ").replace(" n ", " size ").replace("(n)", "(size)")
    )


def test_a_value_that_cannot_go_inside_an_f_string_does_not_stop_the_lending():
    wrong, solution = "s = input()\nprint(s.strip('\\n'))", "t = input()\nprint(f'{t}!')"

    offered = lent_edits(Outline(Copy.of(wrong)), Outline(Copy.of(solution)), "")

    assert mends(offered, wrong, "s = input()\nprint(f'{s}!')")


def test_a_chain_drops_the_edits_that_it_works_without():
    chain = Chain.at(Copy.of("a = 1\nb = 2\nc = 3"))
    for hunk in (Hunk(1, 0, [(1, "spare = 0")]), Hunk(4, 4, [(4, "c = 4")]), Hunk(4, 4, [(4, "c = 5")])):
        chain = chain.then(Candidate(1, "", (hunk,), 1))

    shortest = chain.shortest(lambda copy: "c = 5" in copy.lines)

    assert (shortest.copy.text, shortest.copy.origins) == ("a = 1\nb = 2\nc = 5", (1, 2, 3))
    assert shortest.links == chain.links[1:]


def test_a_change_in_several_places_keeps_only_those_that_it_needs_and_points_to_them():
    wrong = "a = x == 1\nb = 0\nc = y == 1\nd = 0\ne = z == 1"
    offered = with_repeats(candidates("expressions", wrong), wrong.split("\n"))
    [everywhere, *_] = mends(offered, wrong, wrong.replace("==", ">="))

    chain = Chain.at(Copy.of(wrong)).then(everywhere).narrowest(lambda copy: "c = y >= 1" in copy.lines)

    assert (chain.copy.text, chain.links[0].candidate.line) == (wrong.replace("y ==", "y >="), 3)


# Shapes that a change of text could trip on: tabs, wide characters, long statements and short ones.
AWKWARD = """\
class Hand:
\tdef add(self, card):
\t\twhile card or not self:
\t\t\tself.cards = self.cards + [card]
\t\t\tcard = int(input())
\t\t\tbreak
names = ["é♠", "ü",
         "x"]
if len(names)>1: print("♠♠", names[0] == "é", -len(names))
elif not names:
\tprint(f"{names} left", names[0:1] if names else 0)
else:
\tpass
"""


# A keyword is swapped wherever it stands, and Python refuses those that do not fit.
UNCHECKED = ("`if` to `elif`", "`if` to `while`")


@pytest.mark.parametrize("family", FAMILIES)
def test_what_is_offered_is_python(family):
    offered = [each for each in candidates(family, AWKWARD) if each.summary not in UNCHECKED]

    assert offered
    assert [each.summary for each in offered if not is_python(made(each, AWKWARD))] == []


def is_python(source):
    try:
        ast.parse(source)
    except SyntaxError:
        return False
    return True


@pytest.mark.parametrize("gap", ["\n    ", " "], ids=["as blocks", "on one line each"])
def test_branches_are_put_in_another_order(gap):
    wrong = f"if n > 1:{gap}few()\nelif n > 9:{gap}many()"
    right = f"if n > 9:{gap}many()\nelif n > 1:{gap}few()"

    assert mends(candidates("statements", wrong), wrong, right)


def test_the_part_to_look_at_is_counted_in_characters():
    wrong = 'print("♠♠", count <= 17)'

    [mend] = mends(candidates("expressions", wrong), wrong, 'print("♠♠", count < 17)')

    assert wrong[slice(*mend.columns)] == "<="
    assert mend.summary == "`<=` to `<`"


def test_a_number_that_the_assignment_uses_is_tried_before_its_other_neighbour():
    offered = candidates("values", "stands = count >= 16")

    assert min(offered, key=lambda each: each.cost).summary == "16 to 17"


def test_a_misprint_is_mended_inside_the_text_that_holds_it():
    wrong = 'print(f"Your cuont: {count}")'
    miss = NearMiss(printed="Your cuont: 12", wanted="Your count: 12")

    offered = value_edits(Outline(Copy.of(wrong)), Vocabulary(), miss)

    assert mends(offered, wrong, wrong.replace("cuont", "count"))


def test_nothing_is_added_beside_lines_that_never_ran():
    offered = ranked_edits(Outline(Copy.of(RIGHT)), Stock(WORDS), {24: 0}, {})

    assert {each.line for _, each in offered if each.summary == "a statement added"} == {23, 24}


@pytest.mark.parametrize(
    "wrong",
    [
        "if mine >= 21:\n    lose()\nhit()\nif mine >= 21:\n    lose()",
        "if mine >= 21:\n    lose()\nif theirs >= 21:\n    win()",
        "bust = mine >= 21 or theirs >= 21",
    ],
    ids=["lines that are the same", "lines that differ", "twice in a line"],
)
def test_a_pasted_bug_is_mended_everywhere_at_once_but_one_place_is_tried_first(wrong):
    single = candidates("expressions", wrong)
    offered = list(with_repeats(single, wrong.split("\n")))

    everywhere = mends(offered, wrong, wrong.replace(">=", ">"))
    [first_only] = mends(single, wrong, wrong.replace(">=", ">", 1))

    assert everywhere and everywhere[0].cost > first_only.cost
    assert not mends(single, wrong, wrong.replace(">=", ">"))


SEVERAL = joined(
    "import table\nfor card in table.deal():\n    print(card)\n",
    [SourceFile("table.py", "deck = [2, 3]\ndef deal():\n    return deck[0] <= 2\n")],
)


def test_an_edit_in_a_helper_changes_that_file_alone():
    right = SEVERAL.replace("<=", "<")

    [mend] = mends(candidates("expressions", SEVERAL), SEVERAL, right)

    assert Outline(Copy.of(SEVERAL)).source.place(mend.line) == ("table.py", 3)


def test_every_edit_stays_inside_one_file_and_leaves_it_readable():
    before = files_in(SEVERAL)
    offered = list(chain.from_iterable(candidates(family, SEVERAL) for family in FAMILIES))

    assert offered
    for candidate in offered:
        main, helper = after = files_in(made(candidate, SEVERAL))
        assert helper.name == "table.py"
        assert main in before or helper in before, after
        assert is_python(main.source) and is_python(helper.source), after
