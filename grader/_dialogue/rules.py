"""The rules of a dialogue. Each applies if some scenario tests it, and those scenarios are its situations."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from grader._common import handing_in
from grader._model.exercise import Rule
from grader._model.faults import Situation

from .script import SECRET, Script, TextCheck

if TYPE_CHECKING:
    from .checking.cases import AnyCheck

TITLES = {
    "runs": "Runs without crashing or hanging",
    "questions": "Asks and ends when it should",
    "replies": "Prints the right replies",
    "functions": "Functions return the right values",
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

_POINTS = {"runs": 10, "random": 10, "range": 10}
# These give way where the scenarios carry the points themselves.
_POINTS_FOR_SCENARIOS = {"questions": 20, "secret": 5, "wording": 5}
_FULL_MARKS = 100
_KEEPS_SECRET = TextCheck("never", f"<{SECRET}>")


def situation(rule: str, script: Script) -> Situation:
    return Situation(rule, script.label)


def gives_away(script: Script) -> bool:
    """Whether it looks for the secret being given away."""
    return script.secret is not None and _KEEPS_SECRET in script.checks


def tested_by(script: Script) -> Iterator[Situation]:
    hows = {check.how for check in script.checks if check != _KEEPS_SECRET}
    yield situation("runs", script)
    if any(turn.then for turn in script.turns):
        yield situation("questions", script)
    if hows - {"asks"}:
        yield situation("replies", script)
    if hows - {"never"}:
        yield WORDING
    if script.calls:
        yield situation("functions", script)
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
    """Replies and functions take what the other rules leave of full marks."""
    points = {rule: each for rule, each in (_POINTS | _POINTS_FOR_SCENARIOS).items() if rule in tested}
    takers: list[str] = [rule for rule in ("replies", "functions", "checks") if rule in tested]
    takers = takers or ["questions" if "questions" in tested else "runs"]
    share, odd = divmod(_FULL_MARKS - sum(points.values()), len(takers))
    for place, rule in enumerate(takers):
        points[rule] = points.get(rule, 0) + share + (place < odd)
    return points
