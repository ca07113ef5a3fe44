"""Chooses the cases of one check, and plays them.

First come the check's own values, each under a seed. If the program drew random numbers, more seeds follow,
and then steered draws. Last, all those runs together are judged for what they picked.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, cycle, islice, product
from typing import TYPE_CHECKING, cast

from grader._dialogue.faults import NoFunction
from grader._model.evidence import Game

from . import luck, tallies
from .cases import Case, CaseRun, Venue
from .check_faults import InCheck, NeverVaries, OverManyRuns, SeededPick
from .choices import Choices, Chooser, choosers
from .luck import Luck
from .playing_a_case import play

if TYPE_CHECKING:
    from .cases import AnyCheck

_SEEDS = 24  # two outcomes come out alike in all of them once in eight million times
_SPARE_SEEDS = 10_000  # these and above belong to none of the check's own values
_MOST_PAIRS = 150  # of values and lucks, for every pair to be tried
_AT_BOTH_ENDS = 20  # otherwise, so many values are tried with the lowest and the highest draws
_MOST_FOR_AN_EXAMPLE = 200  # seeds
_QUICK_SEEDS = 6


def record_of(game: Game) -> CaseRun:
    return cast(CaseRun, game.record)


@dataclass
class CheckCampaign:
    venue: Venue
    check: "AnyCheck"
    _played: list[Game] = field(default_factory=list)
    _seeds: Iterator[int] = field(default_factory=lambda: count(_SPARE_SEEDS))

    def games(self) -> list[Game]:
        for seed, chooser in enumerate(choosers(self.check.runs, self.check.name)):
            if not self._is_over:
                self._played.append(play(self.venue, self.check, chooser, Luck(seed)))
        if any(record.draws or record.observations for record in self._records):
            self._under_other_luck()
            if not self._has_failed and (fault := self._tally()):
                self._played.append(self._witness(fault))
            self._until_every_example_comes_up()
        if not self._has_failed and not all(map(self._has_come_up, self._values)):
            return []  # so it could not be put to the test
        return [game for game in self._played if not record_of(game).is_void]

    def looks_free_of(self, fault: OverManyRuns, case: Case) -> bool:
        """A quick look, for an edited copy."""
        self._play([(case.choices, case.luck)])
        lucks = [Luck(next(self._seeds)) for _ in range(_QUICK_SEEDS)]
        for each in lucks if isinstance(fault, NeverVaries) else (*self._steered()[:2], *lucks):
            self._play([(case.choices, each)])
            if tallies.ends(fault, self._samples):
                return True
        return False

    def _under_other_luck(self) -> None:
        values = self._values
        for choices in islice(cycle(values), len(self._played), _SEEDS):
            self._play([(choices, Luck(next(self._seeds)))])
        if any(record.observations for record in self._records):
            self._play_seeds(_SEEDS)
        lucks = self._steered()
        if len(values) * len(lucks) <= _MOST_PAIRS:
            self._play(product(values, lucks))
        else:
            self._play(product(values[:: max(1, len(values) // _AT_BOTH_ENDS)], lucks[:2]))
            self._play(zip(cycle(values), lucks[2:], strict=False))

    def _until_every_example_comes_up(self) -> None:
        """An example may be about one outcome, such as the computer's choosing rock."""
        for choices in self._values:
            if self._has_come_up(choices) or self._has_failed:
                continue
            for each in (*self._steered(), *map(Luck, islice(self._seeds, _MOST_FOR_AN_EXAMPLE))):
                self._play([(choices, each)])
                if not record_of(self._played[-1]).is_void:
                    break

    def _has_come_up(self, choices: Choices) -> bool:
        return any(record.case.choices == choices and not record.is_void for record in self._records)

    def _tally(self) -> OverManyRuns | None:
        if tallies.unvaried(self._samples):  # its chance may come from the clock, or from the order of a set
            self._play((self._values[0], Luck(0, clock=clock)) for clock in (1, 2))
        if fault := tallies.unvaried(self._samples):
            seeds = self._played[0].ending.seeds
            return SeededPick(fault.what, fault.value, "", fault.runs, seeds[0][0]) if seeds else fault
        runs = _SEEDS
        while runs < tallies.runs_needed(self._samples) and not self._is_over:
            runs += _SEEDS
            self._play_seeds(runs)
        return None if self._is_over else tallies.never_seen(self._samples)

    def _witness(self, fault: OverManyRuns) -> Game:
        observed = (record for record in self._records if record.observations)
        return next(observed).with_fault(fault)

    def _play_seeds(self, times: int) -> None:
        """Until the check's first values have been left to chance so many times."""
        played = sum(sample.is_first and not sample.is_steered for sample in self._samples)
        self._play((self._values[0], Luck(next(self._seeds))) for _ in range(times - played))

    def _play(self, plans: Iterable[tuple[Choices, Luck]]) -> None:
        for choices, under in plans:
            if not self._is_over:
                self._played.append(play(self.venue, self.check, Chooser(choices), under))

    def _steered(self) -> list[Luck]:
        return luck.steered([record.draws for record in self._records if not record.case.luck.is_steered])

    @property
    def _has_failed(self) -> bool:
        return any(game.verdict.sightings for game in self._played)

    @property
    def _is_over(self) -> bool:
        """After some faults, the other cases would cost much and tell no more."""
        if self.venue.bench.spent or not self._played:
            return self.venue.bench.spent
        game = self._played[-1]
        found = (each.fault.fault for each in game.verdict.sightings if isinstance(each.fault, InCheck))
        is_missing = any(isinstance(fault, NoFunction) for fault in found)
        return is_missing or (game.ending.failed and game.ending.kind != "crash")

    @property
    def _records(self) -> list[CaseRun]:
        return [record_of(game) for game in self._played]

    @property
    def _values(self) -> list[Choices]:
        return list(dict.fromkeys(record.case.choices for record in self._records))

    @property
    def _samples(self) -> list[tallies.Sample]:
        return [record.sample(record_of(self._played[0]).case.choices) for record in self._records]
