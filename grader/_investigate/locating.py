"""Says what is known of where a mistake is, before any edit is tried.

That is where Python stopped, where a stray None came from, a function that has no code yet, or what the
exercise can tell. Nothing is guessed: a wrong line costs a beginner more than none.
"""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader._model.evidence import Game, Location, Witness
from grader._model.exercise import ComparesTraces, Inquiry, ReadsSource
from grader._model.faults import FailedRun, Fault
from grader._model.running import Bench, Ending
from grader._session.probing import Probe
from grader._source import Source, only, span

from . import stray_none

_PASSING = 30  # games traced for the comparison


@dataclass(frozen=True)
class Locator:
    bench: Bench
    source: Source
    games: Sequence[Game]
    inquiry: Inquiry
    searches: bool = False  # more games may be played for a line

    def locate(self, fault: Fault, witness: Witness | None) -> Location | None:
        if fault.comes_from_none and witness and not self.bench.spent:
            frames = fault.ending.frames if isinstance(fault, FailedRun) else ()
            ran = [line for lines in self._trace(witness.game) for line in lines]
            if origin := stray_none.origin(self.source, ran, running={name for _, name in frames}):
                return origin
        if isinstance(fault, FailedRun) or fault.own_line:
            line = self._line(fault)
            return Location(line) if line and 1 <= line <= len(self.source.lines) else None
        if self.searches and witness and isinstance(self.inquiry, ComparesTraces):
            return self._unwritten_function(witness) or self.inquiry.deciding_line(fault, witness)
        known = self.inquiry.known(fault, witness) if isinstance(self.inquiry, ReadsSource) else None
        if known and known.line and not known.gap:
            return known
        return self._unwritten_function(witness) or known

    def _unwritten_function(self, witness: Witness | None) -> Location | None:
        """The one function with no code in it that the failing game calls."""
        empty = [function for function in self.source.functions if all(map(_does_nothing, function.body))]
        if not empty or not witness or self.bench.spent:
            return None
        ran = self._lines(witness.game)
        called = only([function for function in empty if function.body[-1].lineno in ran - {function.lineno}])
        if not called:
            return None
        hint = f"`{called.name[:80]}` gets called, but has no code in it yet. What should it do?"
        return Location(called.body[-1].lineno, hint)

    def _line(self, fault: Fault) -> int | None:
        if isinstance(fault, FailedRun):
            return self._crash_line(fault.ending) if fault.ending.frames else fault.ending.line
        return fault.own_line

    def _crash_line(self, ending: Ending) -> int:
        """Where Python stopped; or, if that line works in other games, the one call to it that never does."""
        lines = [line for line, _ in ending.frames]
        raises = {node.lineno for node in self.source.nodes if isinstance(node, ast.Raise)}
        if len(lines) > 2 and lines[-1] in raises:
            return self._catching_line(lines[:-1])
        sound = [game for game in self.games if not game.ending.failed and not game.hidden]
        if len(lines) == 1 or len(sound) < _PASSING or self.bench.spent:
            return lines[-1]
        untried = lines
        for game in _sample(sound):
            ran = self._lines(game)
            if not (untried := [line for line in untried if line not in ran]):
                break
        return (untried or lines)[-1]

    def _catching_line(self, calls: Sequence[int]) -> int:
        """For an error that was meant: the call that should have caught it, best one in a loop that asks."""
        loops = [node for node in self.source.nodes if isinstance(node, ast.While)]
        questions = [call.lineno for call in self.source.calls("input")]
        asking = [span(loop) for loop in loops if any(line in span(loop) for line in questions)]
        return next((line for line in reversed(calls) if any(line in lines for lines in asking)), calls[-1])

    def _lines(self, game: Game) -> set[int]:
        return {line for lines in self._trace(game) for line in lines}

    def _trace(self, game: Game) -> tuple[tuple[int, ...], ...]:
        return Probe(self.bench, replace(game.setup, trace=True), game.answers).transcript.ending.trace


def _does_nothing(statement: ast.stmt) -> bool:
    """Whether it is `pass`, `...` or a docstring."""
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)


def _sample(games: list[Game]) -> list[Game]:
    """The named scenarios come first and take most paths; the rest are spread over the other games."""
    return games[: _PASSING // 2] + games[:: len(games) // (_PASSING // 2)]
