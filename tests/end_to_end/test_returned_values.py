"""What a function returns is compared as Python would compare it, and not by how it prints."""

import pytest
from conftest import edited
from dialogues import grade_by, kinds

pytestmark = pytest.mark.slow

SOLUTION = """from collections import Counter, namedtuple
from fractions import Fraction
def tally(word): return {letter: word.count(letter) for letter in word}
def stats(xs): return {"mean": [sum(xs) / len(xs)], "any": True}
def pair(n): return n, n + 1
def upto(n): return list(range(n))
def days(n): return range(n)
def half(n): return n / 2
"""
CALLS = [
    'tally("aab")',
    "stats([0.1, 0.2, 0.3])",
    "pair(1)",
    "upto(4000)",
    "upto(30000)",
    "days(3)",
    "half(1)",
]
SCENARIOS = "---\n".join(
    f"name: Call {number}\nsteps:\n  - call: {call}\n    returns: <solution>\n"
    for number, call in enumerate(CALLS)
)
PROGRAMS = {
    "equal": edited(
        *("{letter: word.count(letter) for letter in word}", "Counter(word[::-1])"),
        *("sum(xs)", "sum(reversed(xs))"),
        *("n, n + 1", 'namedtuple("Pair", "a b")(n, n + 1)'),
        *("n / 2", "Fraction(n, 2)"),
        source=SOLUTION,
    ),
    "reused": SOLUTION + 'if __name__ == "__main__":\n    half = half(3)\n',
    "late": edited("list(range(n))", "[*range(n - 1), 0]", source=SOLUTION),
    "later": edited("list(range(n))", "[i % 29999 for i in range(n)]", source=SOLUTION),
    "one": edited("True", "1", source=SOLUTION),
    "disguised": edited("n / 2", 'type("Half", (), {"__repr__": lambda _: "0.5"})()', source=SOLUTION),
    "huge": edited("n / 2", "10**5000", source=SOLUTION),
    "endless": edited("return n, n + 1", "a = []; a.append(a); return a", source=SOLUTION),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return grade_by(tmp_path_factory.mktemp("values"), SCENARIOS, PROGRAMS, SOLUTION)


@pytest.mark.parametrize("name", ["equal", "reused"])
def test_an_equal_value_is_right(results, name):
    assert (results[name]["score"], kinds(results[name])) == (100, [])


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("late", "wrong-return"),
        ("later", "wrong-return"),
        ("one", "wrong-type"),
        ("disguised", "wrong-type"),
        ("huge", "wrong-return"),
        ("endless", "wrong-return"),
    ],
)
def test_another_value_is_wrong_however_it_prints(results, name, kind):
    assert kinds(results[name]) == [kind]


def test_the_place_where_long_values_differ_is_named(results):
    assert results["late"]["findings"][0]["wanted"].endswith("They first differ at `[3999]`.")
