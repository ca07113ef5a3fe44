"""Finds the line that a fault itself points to: where Python stopped, or where a stray None came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader._model.evidence import Game, Location, Witness
from grader._model.faults import FailedRun, Fault
from grader._model.running import Bench, Ending
from grader._session.probing import Probe
from grader._source import Source

from . import stray_none

_PASSING = 30  # games traced for the comparison


@dataclass(frozen=True)
class Locator:
    bench: Bench
    source: Source
    games: Sequence[Game]

    def locate(self, fault: Fault, witness: Witness | None) -> Location | None:
        if fault.comes_from_none and witness and not self.bench.spent:
            frames = fault.ending.frames if isinstance(fault, FailedRun) else ()
            ran = [line for lines in self._trace(witness.game) for line in lines]
            if origin := stray_none.origin(self.source, ran, running={name for _, name in frames}):
                return origin
        line = self._line(fault)
        return Location(line) if line and 1 <= line <= len(self.source.lines) else None

    def _line(self, fault: Fault) -> int | None:
        if isinstance(fault, FailedRun):
            return self._crash_line(fault.ending) if fault.ending.frames else fault.ending.line
        return fault.own_line

    def _crash_line(self, ending: Ending) -> int:
        """Where Python stopped; or, if that line works in other games, the one call to it that never does."""
        lines = [line for line, _ in ending.frames]
        sound = [game for game in self.games if not game.ending.failed and not game.hidden]
        if len(lines) == 1 or len(sound) < _PASSING or self.bench.spent:
            return lines[-1]
        untried = lines
        for game in _sample(sound):
            ran = self._lines(game)
            if not (untried := [line for line in untried if line not in ran]):
                break
        return (untried or lines)[-1]

    def _lines(self, game: Game) -> set[int]:
        return {line for lines in self._trace(game) for line in lines}

    def _trace(self, game: Game) -> tuple[tuple[int, ...], ...]:
        return Probe(self.bench, replace(game.setup, trace=True), game.answers).transcript.ending.trace


def _sample(games: list[Game]) -> list[Game]:
    """The named scenarios come first and take most paths; the rest are spread over the other games."""
    return games[: _PASSING // 2] + games[:: len(games) // (_PASSING // 2)]
