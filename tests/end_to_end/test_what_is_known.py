"""With no edit to prove a line, a finding says what was seen of the source, and each mistake is told once."""

import pytest
from conftest import edited
from dialogues import grade_by, kinds

pytestmark = pytest.mark.slow

SCENARIOS = """
name: A token
steps:
  - {type: 2, line: "Still owing: 4", then: asks again}
  - {type: 4, last_line: Barrier open, then: ends}
---
name: Other tokens are refused
steps:
  - {type: 9, line: "Still owing: 6", then: asks again}
---
name: Functions
steps:
  - {call: half(8), returns: 4}
  - {call: half(2), returns: 1}
  - {call: twice(3), returns: 6}
"""
RIGHT = """def half(n):
    return n // 2
def twice(n):
    return n * 2
def is_token(n):
    return n in (2, 4)
def main():
    owing = 6
    while owing > 0:
        token = int(input("Token: "))
        if is_token(token):
            owing -= token
        if owing > 0:
            print(f"Still owing: {owing}")
    print("Barrier open")
main()
"""
CHANGES = {
    "anytoken": ("n in (2, 4)", "n > 0"),
    "uncalled": ("\nmain()", ""),
    "unreached": ("\nmain()", "\nif __name__ == 'main':\n    main()"),
    "unwritten": ("return n in (2, 4)", "..."),
    "slips": ("Still owing", "still owing", "Barrier open", "Barrier opens"),
    "functions": ("n // 2", "n - 2", "n * 2", "n * 3"),
    "prints": ("return n * 2", "print(n * 2)"),
    "falls": ("    return n // 2", "    if n > 2:\n        return n // 2"),
    "exits": ("return n * 2", "n *= 2\n    exit(n)"),
    "raises": ("    return n in (2, 4)", "    if n > 4:\n        raise ValueError\n    return True"),
    "raisesdeep": (
        "def is_token(n):\n    return n in (2, 4)",
        "def check(n):\n    if n > 4:\n        raise ValueError\n"
        "def is_token(n):\n    check(n)\n    return True",
    ),
    "misnamed": ("def twice", "def twise"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    programs = {name: edited(*changes, source=RIGHT) for name, changes in CHANGES.items()}
    return grade_by(tmp_path_factory.mktemp("known"), SCENARIOS, programs)


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("anytoken", None, "Line 15 printed that."),
        ("uncalled", 7, "Your program never calls `main`."),
        ("unreached", None, "Line 17 calls `main`, but did not run."),
        ("unwritten", 6, "`is_token` gets called, but has no code in it yet."),
        ("prints", 4, "Printing a value does not return it."),
        ("falls", 3, "`half` came to its end without reaching a `return`. What should"),
        ("exits", 5, "Use `return` to leave a function."),
        ("raises", 13, "Python stopped on line 7. This line raises the error on purpose"),
        ("raisesdeep", 15, "Python stopped on line 7."),
        ("misnamed", 3, "This function is called `twise`."),
    ],
)
def test_one_bug_is_one_finding_that_says_what_is_known(results, name, line, words):
    (finding,) = results[name]["findings"]

    assert finding["line"] == line
    assert words in finding["hint"]


def test_each_slip_is_told_with_its_line(results):
    assert [(f["kind"], f["line"]) for f in results["slips"]["findings"]] == [
        ("misspelt", 14),
        ("misspelt", 15),
    ]


def test_each_wrong_function_is_told(results):
    assert kinds(results["functions"]) == ["wrong-return"] * 2
    assert {f["region"]["function"] for f in results["functions"]["findings"]} == {"half", "twice"}
