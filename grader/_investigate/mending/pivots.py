"""Finds the tests on which a mistake turns, by forcing each to come out one way.

A test is a pivot if that alone gets a failing game past its mistake. It takes two games to ask, where
trying all that the test might have been takes hundreds.
"""

import ast
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader._investigate.edits.conditions import deciding_tests, forced
from grader._investigate.edits.copies import Copy
from grader._investigate.edits.outline import Outline, called_name
from grader._model.evidence import Game
from grader._source import only, span

from .panel import Panel


class Pivot(NamedTuple):
    test: ast.expr
    value: bool  # what it should have been
    copy: Copy  # on which it always is


def find_pivots(outline: Outline, copy: Copy, panel: Panel, doubts: Mapping[int, float]) -> Iterator[Pivot]:
    """For the panel's first failing game, whose lines are those in `doubts`. The likeliest come first."""
    ran = [test for test in deciding_tests(outline) if test.lineno in doubts]
    for test in sorted(ran, key=lambda test: doubts[test.lineno]):
        is_a_loop = isinstance(outline.parent[test], ast.While)
        for value in (False,) if is_a_loop else (False, True):
            pivot = Pivot(test, value, copy.changed(forced(outline, test, value).changes))
            if _gets_past(pivot, panel.failing[0], panel):
                yield pivot


def sole_pivot(pivots: Sequence[Pivot], outline: Outline, panel: Panel) -> ast.expr | None:
    """The one test on which the failing games turn, if there is just one.

    A test that calls the student's own function only passes its answer on, and one that holds another pivot
    only leads there.
    """
    surest = [pivot for pivot in pivots if panel.puts_right(pivot.copy, panel.failing[0])]
    whole = [pivot.test for pivot in surest or pivots if _decides_all(pivot, panel)]
    inner = [test for test in whole if not any(_leads_to(test, other, outline) for other in whole)]
    test = only(set(inner))
    return None if test is None or _passes_on(test, outline) else test


def _gets_past(pivot: Pivot, game: Game, panel: Panel) -> bool:
    """A forced test may go wrong at a later answer, which needs it the other way."""
    effect, sighting = panel.effect(pivot.copy, game), panel.sighting_in(game)
    goes_wrong_later = sighting and effect.verdict == "wrong" and effect.headway[0] > sighting.prompts
    if (
        sighting
        and effect.game
        and _faults_at(sighting.prompts, effect.game) - _faults_at(sighting.prompts, game)
    ):
        return False  # it only turns this fault into another that the program has
    return bool(goes_wrong_later) or panel.puts_right(pivot.copy, game)


def _faults_at(prompts: int, game: Game) -> set[Hashable]:
    return {each.fault.instance for each in game.verdict.sightings if each.prompts == prompts}


def _decides_all(pivot: Pivot, panel: Panel) -> bool:
    """Of the failing games, those that come to the test."""
    line = pivot.copy.origin(pivot.test.lineno)
    games = (game for game in panel.failing if any(line in stretch for stretch in game.ending.trace))
    return all(_gets_past(pivot, game, panel) for game in games)


def _leads_to(test: ast.expr, other: ast.expr, outline: Outline) -> bool:
    """Whether `other` is in the test's own branch, or in a function that the test calls."""
    body = getattr(outline.parent[test], "body", None)
    if isinstance(body, list) and any(other.lineno in span(statement) for statement in body):
        return other is not test
    home = outline.scope(other)
    return isinstance(home, ast.FunctionDef) and any(
        called_name(part) == home.name for part in ast.walk(test)
    )


def _passes_on(test: ast.expr, outline: Outline) -> bool:
    """Whether it compares nothing itself, but asks one of the student's functions or reads a variable."""
    while isinstance(test, ast.UnaryOp):
        test = test.operand
    if isinstance(test, ast.Compare) and isinstance(getattr(test.comparators[0], "value", None), bool):
        test = test.left
    if isinstance(test, ast.BoolOp):
        return all(_passes_on(part, outline) for part in test.values)
    return isinstance(test, ast.Name) or any(each.name == called_name(test) for each in outline.functions)
