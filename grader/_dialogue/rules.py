"""The rules of a dialogue. Each applies if some scenario tests it, and those scenarios are its situations."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from grader._common import handing_in
from grader._model.exercise import Rule
from grader._model.faults import Situation

from .script import SECRET, Part, Script, TextCheck

if TYPE_CHECKING:
    from .checking.cases import AnyCheck

TITLES = {
    "runs": "Runs without crashing or hanging",
    "questions": "Asks and ends when it should",
    "replies": "Prints the right replies",
    "functions": "Functions return the right values",
    "files": "Writes the right files",
    "source": "Uses what it must, and nothing that it must not",
    "tests": "Its tests pass right code and catch mistakes",
    "checks": "Passes the checks",
    "random": "The secret differs from run to run",
    "range": "The secret covers its range, and no more",
    "secret": "The secret is not given away",
    "wording": "Text is spelt as in the handout",
}
WORDING = Situation("wording", "the handout's text")
RANDOM = Situation("random", "many runs")
RANGE = Situation("range", "both ends of the range")
SECRET_KEPT = Situation("secret", "several secrets")
TESTS_PASS = Situation("tests", "every test passes")
ANSWERS = ("replies", "functions", "files", "tests", "checks")  # the rules about what a program works out
WORDED = ("says", "line", "last_line", "exactly", "asks")  # the checks in which a text can be misspelt

_POINTS = {"runs": 10, "random": 10, "range": 10}
# These give way where the scenarios carry the points themselves.
_POINTS_FOR_SCENARIOS = {"questions": 20, "source": 20, "secret": 5, "wording": 5}
_FULL_MARKS = 100
_KEEPS_SECRET = TextCheck("never", f"<{SECRET}>")


def situation(rule: str, script: Script) -> Situation:
    return Situation(rule, script.label)


def gives_away(script: Script) -> bool:
    """Whether it looks for the secret being given away."""
    return script.secret is not None and _KEEPS_SECRET in script.checks


def tested_by(script: Script) -> Iterator[Situation]:
    yield from dict.fromkeys(place for part in script.parts for place in tested_in(script, part))


def tested_in(script: Script, part: Part) -> Iterator[Situation]:
    if script.source_rules:
        yield situation("source", script)
        return
    yield situation("runs", script)
    if script.tests:
        yield from (TESTS_PASS, situation("tests", script))
    elif part.call is None:
        yield from _tested_in_a_conversation(script, part.run)
    else:
        yield situation("functions", script)
        if script.calls_of(part.call)[-1].files:
            yield situation("files", script)


def _tested_in_a_conversation(script: Script, run: int) -> Iterator[Situation]:
    turns = script.runs[run]
    hows = {check.how for turn in turns for check in turn.checks if check != _KEEPS_SECRET}
    if any(turn.then for turn in turns):
        yield situation("questions", script)
    if hows - {"asks"}:
        yield situation("replies", script)
    if hows.intersection(WORDED):
        yield WORDING
    if turns[-1].files:
        yield situation("files", script)
    if script.secret:
        yield RANGE
    if script.secret and len(script.secret.numbers) > 1:
        yield RANDOM
    if gives_away(script):
        yield SECRET_KEPT


def rules(
    scripts: Sequence[Script], file_name: str, all_have_points: bool, checks: Sequence["AnyCheck"]
) -> dict[str, Rule]:
    tested = dict.fromkeys(place for script in scripts for place in tested_by(script))
    shown = {place for script in scripts if not script.hidden for place in tested_by(script)}
    for check in checks:
        places = Situation("runs", check.label), Situation("checks", check.label)
        tested |= dict.fromkeys(places)
        shown.update(() if check.hidden else places)
    points = _POINTS if all_have_points else _shared_out({"runs", *(place.rule for place in tested)})
    found = {}
    for rule, title in TITLES.items():
        own = tuple(place for place in tested if place.rule == rule)
        if own or rule == "runs":
            found[rule] = Rule(
                title, situations=own, hidden=frozenset(own) - shown, points=points.get(rule, 0)
            )
    return found | {rule: Rule(title, from_file=True) for rule, title in handing_in.titles(file_name).items()}


def _shared_out(tested: set[str]) -> dict[str, int]:
    """The rules about answers take what the other rules leave of full marks."""
    points = {rule: each for rule, each in (_POINTS | _POINTS_FOR_SCENARIOS).items() if rule in tested}
    takers: list[str] = [rule for rule in ANSWERS if rule in tested]
    takers = takers or [next(rule for rule in ("questions", "source", "runs") if rule in tested)]
    share, odd = divmod(_FULL_MARKS - sum(points.values()), len(takers))
    for place, rule in enumerate(takers):
        points[rule] = points.get(rule, 0) + share + (place < odd)
    return points
