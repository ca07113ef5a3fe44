"""Tries edits for one mistake, the likeliest first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from grader._investigate.edits.additions import addition_edits
from grader._investigate.edits.copies import Candidate, Copy
from grader._investigate.edits.expressions import condition_edits, expression_edits
from grader._investigate.edits.outline import Outline
from grader._investigate.edits.repeats import with_repeats
from grader._investigate.edits.statements import far_fetched_edits, statement_edits
from grader._investigate.edits.values import value_edits
from grader._model.exercise import Vocabulary
from grader._model.results import NearMiss

from .benches import TrialBench
from .panel import Panel, Tally
from .spectrum import Spectrum
from .stage import Stage

_MOST_STALLS = 3
_AFTER_UNCOVERING = 500  # games in which to find a better edit than one that uncovers other faults
_CLOSER_LOOKS = 3  # lines
_MOST_NEAR = 16  # edits that helped, and are tried on the whole panel


@dataclass(eq=False)
class Trial:
    candidate: Candidate
    copy: Copy
    tally: Tally = field(default_factory=Tally)


class Search:
    def __init__(
        self, stage: Stage, bench: TrialBench, panel: Panel, words: Vocabulary, whole_program: bool
    ) -> None:
        self._stage, self._bench, self.panel, self._whole_program = stage, bench, panel, whole_program
        self._words = words
        self.spectrum = Spectrum(panel, stage.copy, words.clues)
        self._helped: list[Trial] = []
        self._tried = {hash(stage.copy.lines)}

    def mends(self, miss: NearMiss | None, games: int) -> Iterator[Trial]:
        """The edits that the panel has nothing against, until about so many games are played."""
        if not self.panel.failing and not self._whole_program:
            return
        waiting = iter(self._ranked(miss))
        yield from self._try(waiting, games * 3 // 4)
        # Where one edit has helped, another may do better.
        lines = [trial.candidate.line for trial in self.near_misses() if self.merit(trial) > 0]
        lines = list(dict.fromkeys(lines))[:_CLOSER_LOOKS]
        yield from self._try(sorted(waiting, key=lambda each: each.line not in lines), games // 4)

    def _try(self, candidates: Iterable[Candidate], games: int) -> Iterator[Trial]:
        bench, panel = self._bench, self.panel
        last = bench.games + games
        for candidate in candidates:
            if bench.games >= last or bench.stalls >= _MOST_STALLS:
                return
            trial = Trial(candidate, self._stage.copy.changed(candidate.changes))
            if hash(trial.copy.lines) in self._tried:
                continue
            self._tried.add(hash(trial.copy.lines))
            bench.copy = trial.copy
            if self._whole_program and self._stage.inquiry.still_has(panel.target, bench):
                continue
            passed = panel.screen(trial.copy, trial.tally)
            if self._whole_program or trial.tally.count(panel.failing, "sound", "uncovers"):
                self._helped.append(trial)
            if passed and "uncovers" not in trial.tally.effects.values():
                yield trial
                self._helped = [each for each in self._helped if each is not trial]  # the sweep refuted it
            elif passed and self.merit(trial) == 1:
                last = min(last, bench.games + _AFTER_UNCOVERING)

    def near_misses(self) -> list[Trial]:
        """Edits that ended the mistake in some game, the best first."""
        furthest = sorted(self._helped, key=lambda trial: -len(trial.tally.effects))[: _MOST_NEAR // 2]
        trials = [*furthest, *(trial for trial in self._helped if trial not in furthest)][:_MOST_NEAR]
        for trial in trials:
            if self._bench.stalls < _MOST_STALLS:
                self.panel.try_all(trial.copy, trial.tally)
        trials.sort(key=self._helped.index)
        return sorted(trials, key=lambda trial: (-self.merit(trial), -self._gain(trial)))

    def merit(self, trial: Trial) -> float:
        """From 0 to 1: the share of failing games that it mends, times that of the others that it spares."""
        count, failing, passing = trial.tally.count, self.panel.failing, self.panel.passing
        mended = count(failing, "sound", "uncovers") / max(1, len(failing))
        return (mended if failing else 1) * (1 - count(passing, "breaks") / max(1, len(passing)))

    def _gain(self, trial: Trial) -> int:
        return len(trial.tally.held) if "uncovers" in trial.tally.effects.values() else 10**6

    def _ranked(self, miss: NearMiss | None) -> list[Candidate]:
        copy, spectrum, words = self._stage.copy, self.spectrum, self._words
        outline = Outline(copy)
        doubts = {
            n: spectrum.doubt(origin) for n, origin in enumerate(copy.origins, 1) if origin in spectrum.ran
        }
        candidates = chain(
            with_repeats(
                chain(value_edits(outline, words, miss), expression_edits(outline, words)), copy.lines
            ),
            statement_edits(outline, words),
            addition_edits(outline, words, frozenset(doubts)),
            condition_edits(outline),
            far_fetched_edits(outline),
        )
        costs = []
        for candidate in candidates:
            near = [doubts[line] for line in candidate.needs if line in doubts]
            if near:
                costs.append((candidate.cost + min(near), candidate))
        return [candidate for _, candidate in sorted(costs, key=lambda pair: pair[0])]
