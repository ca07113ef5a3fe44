"""Ranks lines by how much more they run in the games that show a mistake than in those that do not."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from grader._investigate.edits.copies import Copy
from grader._investigate.edits.flow import lines_that_set
from grader._investigate.edits.outline import Outline
from grader._model.evidence import Game
from grader._model.faults import Sighting
from grader._source import Source, only

from .panel import Panel

_SIGN = 0.6  # taken off the doubt for each sign that points to a line
_UPSTREAM = 0.3


class Spectrum:
    """Lines have the student's own numbers."""

    def __init__(self, panel: Panel, copy: Copy, clues: Sequence[str]) -> None:
        failing = panel.failing or panel.passing  # a fault of the whole program is in every game
        self._aim = panel.aim
        self._failing = Counter(line for game in failing for line in self._until_the_mistake(game))
        self._passing = Counter(line for game in panel.passing for line in _lines(game.ending.trace))
        self._sizes = max(1, len(failing)), max(1, len(panel.passing))
        self._just_before = self._leading_to_it(failing[0]) if failing else []
        self._clues = {
            n for n, text in zip(copy.origins, copy.lines, strict=True) if any(c in text for c in clues)
        }
        self._near_clues = {line + step for line in self._clues for step in (-1, 0, 1, 2)}

    def doubts(self, outline: Outline, copy: Copy, game: Game | None) -> dict[int, float]:
        """By the copy's numbers, for each line that `game` runs on it. With no game, for all that ever run.

        A test is as likely as the branch that it chose, and the lines that feed a crash are as likely as the
        line where it stopped.
        """
        ran = self._until_the_mistake(game) if game else self._failing
        doubts = {n: self.doubt(origin) for n, origin in enumerate(copy.origins, 1) if origin in ran}
        for line in doubts:
            if not self._failing[copy.origin(line)]:
                doubts[line] = -_SIGN  # an earlier edit has let the game get this far
        for head, first in _ways_into_branches(outline):
            if head in doubts and first in doubts:
                doubts[head] = min(doubts[head], doubts[first])
        if game and game.ending.failed:
            frames = {game.ending.line, *(line for line, _ in game.ending.frames)}
            stopped = [n for n in doubts if copy.origin(n) in frames]
            for line in stopped:
                doubts[line] -= _SIGN
            there = min((doubts[line] for line in stopped), default=0)
            for line in lines_that_set(outline, stopped).intersection(doubts):
                doubts[line] = min(doubts[line], there + _UPSTREAM)
        return doubts

    def doubt(self, line: int) -> float:
        """What to add to the cost of an edit there: from about -1 for the likeliest line to 2."""
        failing, passing = self._failing[line] / self._sizes[0], self._passing[line] / self._sizes[1]
        doubt = 0.8 * passing + (1.2 if failing < 1 else 0)
        signs = (self._just_before, self._near_clues, self._clues)
        return doubt - _SIGN * sum(line in lines for lines in signs)

    def always_runs(self, line: int) -> bool:
        return self._failing[line] == self._sizes[0]

    def runs_when_right(self, line: int) -> bool:
        return self._passing[line] > 0

    def _until_the_mistake(self, game: Game) -> dict[int, None]:
        sighting = self._aim.sighting_in(game)
        return _lines(game.ending.trace[: _turn_of(sighting, game).stop if sighting else None])

    def _leading_to_it(self, game: Game) -> list[int]:
        sighting = self._aim.sighting_in(game)
        return list(_lines(game.ending.trace[_turn_of(sighting, game) if sighting else slice(1)]))


def placeholder(source: Source, spectrum: Spectrum) -> int | None:
    """The one `pass` that is a whole block, and that every failing game runs.

    A branch that right games also take has nothing to do, and is passed over.
    """
    lines = []
    for node in source.nodes:
        if isinstance(node, ast.If | ast.For | ast.While | ast.FunctionDef):
            for block in (node.body, getattr(node, "orelse", [])):
                if len(block) == 1 and isinstance(block[0], ast.Pass):
                    is_idle = isinstance(node, ast.If) and spectrum.runs_when_right(block[0].lineno)
                    lines += [] if is_idle else [block[0].lineno]
    return only([line for line in lines if spectrum.always_runs(line)])


def _ways_into_branches(outline: Outline) -> Iterator[tuple[int, int]]:
    """The line of each `if`, with the first line of each of its own branches."""
    for node in outline.nodes:
        if isinstance(node, ast.If):
            for first in (*node.body[:1], *node.orelse[:1]):
                if not outline.is_elif(first):
                    yield node.lineno, first.lineno


def _lines(stretches: Iterable[Iterable[int]]) -> dict[int, None]:
    return dict.fromkeys(line for lines in stretches for line in lines)


def _turn_of(sighting: Sighting, game: Game) -> slice:
    """The stretches between prompts that led to it: up to the next question that is no aside."""
    for number, question in enumerate(game.questions):
        if number >= sighting.prompts and question.part == "conversation":
            return slice(sighting.prompts, number + 1)
    return slice(sighting.prompts, None)
