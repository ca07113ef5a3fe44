"""Learns how a program's secret follows from its random draws, for one opening and one range.

Short runs are made with the draws set across their range, or left to a seed. Each reports the numbers that
the program then holds, and a `Reading` says which of those is the secret. So a secret is set by what it
means, and every run that sets one could have happened by chance.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from grader._model.running import Ending, Setup
from grader._session.probing import Probe
from grader._session.tape import at_share
from grader._session.transcript import Transcript

_SEEDS = 24  # two numbers come out alike in all of them once in eight million times
_SHARES = (1e-12, *(step / 8 + 0.001 for step in range(1, 8)), 1 - 1e-12)
_TRIES_FOR_EACH_NUMBER = 15  # so that a fair one is missed once in three million times
_MOST_SEEDS = 1600
_FIRST_DRAWS = 8


def numbers_in(ending: Ending) -> dict[str, float]:
    """The numbers that a run held, and its first draws under labels like `pick 0`."""
    drawn = {f"{draw.kind} {n}": draw.value for n, draw in enumerate(ending.draws[:_FIRST_DRAWS])}
    return dict(ending.numbers) | drawn


class Reading(NamedTuple):
    """Where a run's secret is read."""

    label: str  # of one of the numbers in its ending; empty for none, which leaves the shift alone
    shift: int = 0
    meanings: tuple[tuple[float, int], ...] = ()  # in place of a shift: the secret that each value stands for

    @property
    def is_variable(self) -> bool:
        return "." in self.label

    def of(self, ending: Ending, numbers: range) -> float | None:
        value = numbers_in(ending).get(self.label) if self.label else 0
        if value is not None and self.meanings:
            return dict(self.meanings).get(value)
        if value is not None and self.label.startswith("fraction "):
            value = math.floor(value * len(numbers))
        return None if value is None else value + self.shift


class Draws:
    def __init__(self, opened: Probe, later: Sequence[str], numbers: range) -> None:
        """`later` has lines of which one may have to follow the opening, before the secret is picked."""
        self._opened, self._bench, self._base = opened, opened.bench, opened.setup
        self.numbers = numbers
        self.runs: dict[Setup, Transcript] = {}
        self._values: dict[Reading, dict[float, Setup]] = {}  # until the next run
        self._missing: set[tuple[Reading, int]] = set()
        self._last_lines = self._that_make_it_draw(later)
        self.by_seed = self._run_all(self._seeded(n) for n in range(_SEEDS))
        self._count = min(len(ending.draws) for ending in self.by_seed)
        self._by_share = self._run_all(map(self._at_share, _SHARES if self._count else ()))

    @property
    def is_drawn(self) -> bool:
        return any(ending.draws for ending in self.by_seed)

    def values(self, reading: Reading) -> dict[float, Setup]:
        """Each secret seen so far, with a run that has it."""
        if reading not in self._values:
            read = (
                (reading.of(run.ending, self.numbers), setup) for setup, run in reversed(self.runs.items())
            )
            self._values[reading] = {value: setup for value, setup in read if value is not None}
        return self._values[reading]

    def find(self, reading: Reading, number: int) -> Setup | None:
        if setup := self.values(reading).get(number):
            return setup
        if (reading, number) not in self._missing:
            for setup in self._worth_trying(reading, number):
                if self._read(reading, setup) == number:
                    return setup
        self._missing.add((reading, number))
        return None

    def rules_out(self, reading: Reading, number: int) -> bool:
        """Whether it is sure never to be the secret. Ask once `find` has failed."""
        is_thorough = _TRIES_FOR_EACH_NUMBER * len(self.numbers) <= _MOST_SEEDS
        return not self._bench.spent and (is_thorough or self._is_one_ordered_draw(reading))

    def _worth_trying(self, reading: Reading, number: int) -> Iterator[Setup]:
        if len(self.values(reading)) < 2:
            return
        if self._is_ordered(reading):
            yield from self._by_halves(reading, number)
        by_seed = {reading.of(ending, self.numbers) for ending in self.by_seed}
        if len(by_seed) > 1 and not self._is_one_ordered_draw(reading):
            for seed in range(min(_TRIES_FOR_EACH_NUMBER * len(self.numbers), _MOST_SEEDS)):
                yield self._seeded(seed)

    def _by_halves(self, reading: Reading, number: int) -> Iterator[Setup]:
        first, *_, last = self._ladder(reading)
        if not min(first, last) <= number <= max(first, last):
            return
        below, above = 0.0, 1.0
        share = (abs(number - first) + 0.5) / (abs(last - first) + 1)  # right at once for an even spread
        for _ in range(int(abs(last - first)).bit_length() + 4):
            yield self._at_share(share)
            if (value := self._read(reading, self._at_share(share))) is None:
                return
            below, above = (share, above) if (value < number) == (first < last) else (below, share)
            share = (below + above) / 2

    def _ladder(self, reading: Reading) -> list[float]:
        values = (reading.of(ending, self.numbers) for ending in self._by_share)
        return [value for value in values if value is not None]

    def _is_ordered(self, reading: Reading) -> bool:
        """Whether the secret only rises, or only falls, as the draws do."""
        ladder = self._ladder(reading)
        if len(ladder) < len(_SHARES) or sorted(ladder) not in (ladder, ladder[::-1]):
            return False
        return all(min(ladder) <= value <= max(ladder) for value in self.values(reading))

    def _is_one_ordered_draw(self, reading: Reading) -> bool:
        is_a_draw = not reading.is_variable  # so no other draw has a part in it
        return (is_a_draw or self._follows_its_only_draw(reading)) and self._is_ordered(reading)

    def _follows_its_only_draw(self, reading: Reading) -> bool:
        """In every run. A remainder can look ordered at a few evenly spaced draws."""
        endings = [run.ending for run in self.runs.values()]
        if any(len(ending.draws) != 1 for ending in endings):
            return False
        endings.sort(key=lambda ending: ending.draws[0].value)
        values = [value for ending in endings if (value := reading.of(ending, self.numbers)) is not None]
        return sorted(values) in (values, values[::-1])

    def _seeded(self, seed: int) -> Setup:
        return replace(self._base, seed=self._base.seed + seed, record=True)

    def _at_share(self, share: float) -> Setup:
        return replace(self._base, tape=at_share(share, self._count), record=True)

    def _read(self, reading: Reading, setup: Setup) -> float | None:
        if setup not in self.runs and self._bench.spent:
            return None
        return reading.of(self._run(setup), self.numbers)

    def _run_all(self, setups: Iterator[Setup]) -> list[Ending]:
        """One run that runs away is enough: it tells no numbers."""
        endings = []
        for setup in setups:
            endings.append(self._run(setup))
            if endings[-1].runaway or endings[-1].kind == "syntax":
                break
        return endings

    def _run(self, setup: Setup) -> Ending:
        if setup not in self.runs:
            self._values.clear()
            run = self._talk(setup, *self._last_lines[:1])
            if run.ending.kind == "exited" and self._last_lines[1:]:
                # The line was the right guess, and a function that has returned no longer holds its secret.
                run = self._talk(setup, self._last_lines[1])
            self.runs[setup] = run
        return self.runs[setup].ending

    def _that_make_it_draw(self, lines: Sequence[str]) -> list[str]:
        """Two are enough, as only one can be the secret. A line that the program refuses is of no use."""
        found: list[str] = []
        before = len(self._talk(self._seeded(0)).ending.draws) if lines else 0
        for line in lines:
            ending = self._talk(self._seeded(0), line).ending
            if len(ending.draws) > before:
                found.append(line)
            if len(found) == 2 or ending.runaway:
                break
        return found

    def _talk(self, setup: Setup, *more: str) -> Transcript:
        return self._opened.under(setup).then(*more).transcript
