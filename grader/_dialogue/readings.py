"""The places where a program may keep its secret, and what is wrong with the secrets that it picks."""

import ast
from collections.abc import Iterator

from grader._model.running import Setup
from grader._source import Source

from . import faults
from .draws import Draws, Reading, numbers_in

_MOST_OF_A_KIND = 6
NOWHERE = Reading("nowhere")


def likely(draws: Draws) -> list[Reading]:
    """Variables that change from run to run, over much of the range. The best fit comes first."""
    return [reading for reading in varying(draws) if reading.is_variable and _is_wide(draws, reading)]


def unlikely(draws: Draws, source: Source) -> Iterator[Reading]:
    """The rest. Of two that do equally well the earlier is taken, so those after NOWHERE must do better."""
    numbers, changing = draws.numbers, varying(draws)
    yield from (reading for reading in changing if reading.is_variable and not _is_wide(draws, reading))
    drawn = [reading.label for reading in changing if not reading.is_variable]
    for label in drawn:
        if _is_wide(draws, Reading(label)):
            yield from (Reading(label, numbers[0] + step) for step in (0, -1, 1))
    yield NOWHERE
    # A program may add the 1 only as it compares, or never name its number at all.
    for reading in likely(draws):
        if shift := numbers[0] - int(min(draws.values(reading))):
            yield Reading(reading.label, shift)
    held = (value for _, value in draws.by_seed[0].numbers)
    written = (
        node.value for node in source.nodes if isinstance(node, ast.Constant) and type(node.value) is int
    )
    fixed = dict.fromkeys(int(n) for n in (*held, *written) if _is_in(n, numbers))
    yield from (Reading("", number) for number in list(fixed)[:_MOST_OF_A_KIND])


def differs_by_chance(draws: Draws, reading: Reading) -> bool:
    return len({reading.of(ending, draws.numbers) for ending in draws.by_seed} - {None}) > 1


def randomness_fault(draws: Draws, reading: Reading) -> faults.AboutRange | None:
    """Judged only on runs that were left to chance."""
    numbers, first = draws.numbers, draws.by_seed[0]
    if reading == NOWHERE:
        is_alike = len({ending.numbers for ending in draws.by_seed}) == 1
        return faults.NoSecret(numbers[0], numbers[-1], "") if is_alike and not draws.is_drawn else None
    value, *others = {reading.of(ending, numbers) for ending in draws.by_seed}
    if others or value is None:
        return None
    if first.seeds and first.seeds[0][0] and len(draws.values(reading)) > 1:
        return faults.SeededSecret(numbers[0], numbers[-1], shown(value), first.seeds[0][0])
    return faults.SameSecret(numbers[0], numbers[-1], shown(value))


def range_fault(draws: Draws, reading: Reading) -> tuple[faults.AboutRange, Setup | None] | None:
    """With a run that shows it, if one can."""
    numbers = draws.numbers
    middle = len(numbers) // 2
    wanted = [*numbers[-1:], *numbers[:2], *numbers[-2:], *numbers[middle : middle + 2]]
    for number in wanted:
        strays = {
            value: setup for value, setup in draws.values(reading).items() if not _is_in(value, numbers)
        }
        if strays:
            stray = _plainest(list(strays), numbers[middle])
            return faults.OutOfRange(numbers[0], numbers[-1], shown(stray)), strays[stray]
        if not draws.find(reading, number) and draws.rules_out(reading, number):
            return faults.SecretNeverPicked(numbers[0], numbers[-1], str(number)), None
    return None


def _plainest(strays: list[float], middle: int) -> float:
    """An ordinary fraction, or else the whole number that is furthest out."""
    if fractions := [value for value in strays if value != round(value)]:
        return min(fractions, key=lambda value: abs(value - middle))
    return max(strays, key=lambda value: abs(value - middle))


def shown(value: float) -> str:
    return str(int(value)) if value == int(value) else repr(value)


def _is_in(value: float, numbers: range) -> bool:
    return value == int(value) and int(value) in numbers


def varying(draws: Draws) -> list[Reading]:
    labels = dict.fromkeys(label for run in draws.runs.values() for label in numbers_in(run.ending))
    found = [reading for reading in map(Reading, labels) if len(draws.values(reading)) > 1]

    def misfit(reading: Reading) -> float:
        values = draws.values(reading)
        return abs(min(values) - draws.numbers[0]) + abs(max(values) - draws.numbers[-1])

    return sorted(found, key=lambda reading: (not reading.is_variable, misfit(reading)))[
        : 2 * _MOST_OF_A_KIND
    ]


def _is_wide(draws: Draws, reading: Reading) -> bool:
    values = draws.values(reading)
    is_near = not reading.is_variable or min(values) <= draws.numbers[-1]  # a time of day is not
    return is_near and max(values) - min(values) + 1 >= len(draws.numbers) / 2
