"""Judges what no one run can show: that a value differs from run to run, and that each option comes up."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from .check_faults import NeverComesUp, NeverVaries, OverManyRuns

MOST_COVERED = 100  # of more options than this, not every one is looked for
_RUNS_FOR_AN_OPTION = 20  # so that a fair one is missed once in 400 million times
_FEWEST_RUNS = 120
_OFTEN = 5
_LISTED = 8


class Observation(NamedTuple):
    """A value that the program picked."""

    what: str
    value: str
    options: Sequence[str] = ()  # all that it must be able to be; with none, it need only vary


class Sample(NamedTuple):
    """What one case of a check observed."""

    observations: tuple[Observation, ...]
    is_steered: bool
    is_first: bool  # the check was given its first values, so only luck sets it apart from the like


def unvaried(samples: Sequence[Sample]) -> NeverVaries | None:
    """Steering overrides a fixed seed, so only runs that were left to chance count."""
    fair = [sample for sample in samples if sample.is_first and not sample.is_steered]
    for what, _, options in _first_of_each(samples):
        runs = [[each.value for each in sample.observations if each.what == what] for sample in fair]
        runs = [values for values in runs if values]
        if len(options) != 1 and len(runs) > 1 and all(values == runs[0] for values in runs):
            return NeverVaries(what, ", ".join(runs[0][:_LISTED]), runs=len(runs))
    return None


def runs_needed(samples: Sequence[Sample]) -> int:
    """How many must be left to chance before an option that is still missing counts. 0 if none is."""
    missing = [first for first in _first_of_each(samples) if _missing(first, samples)]
    return max((max(_FEWEST_RUNS, _RUNS_FOR_AN_OPTION * len(each.options)) for each in missing), default=0)


def never_seen(samples: Sequence[Sample]) -> NeverComesUp | None:
    """Where some options are rare, as the totals of four dice are, a missing one proves nothing."""
    for first in _first_of_each(samples):
        fair = _counts(first, [sample for sample in samples if not sample.is_steered])
        if (missing := _missing(first, samples)) and min(fair.values(), default=0) >= _OFTEN:
            return NeverComesUp(first.what, missing[0], described(first.options), len(samples))
    return None


def ends(fault: OverManyRuns, samples: Sequence[Sample]) -> bool:
    """Whether these few runs show that a program does not have the fault."""
    if isinstance(fault, NeverComesUp):
        return any(each[:2] == (fault.what, fault.value) for s in samples for each in s.observations)
    return sum(bool(sample.observations) for sample in samples) > 1 and not unvaried(samples)


def described(options: Sequence[object], which: Literal["any", "one"] = "any") -> str:
    """Completes "It must be ..."."""
    if len(options) > 2 and _counts_up(options):
        return f"{'a' if which == 'one' else 'any'} whole number from {options[0]} to {options[-1]}"
    listed = ", ".join(f"`{option}`" for option in options[:_LISTED])
    return f"{which} of {listed}{' and the rest' if len(options) > _LISTED else ''}"


def _counts_up(options: Sequence[object]) -> bool:
    if isinstance(options, range):
        return options.step == 1
    first = str(options[0])
    if not first.removeprefix("-").isdecimal():
        return False
    return all(str(option) == str(number) for number, option in enumerate(options, int(first)))


def _first_of_each(samples: Sequence[Sample]) -> list[Observation]:
    found: dict[str, Observation] = {}
    for sample in samples:
        for each in sample.observations if sample.is_first else ():
            found.setdefault(each.what, each)
    return list(found.values())


def _counts(like: Observation, samples: Sequence[Sample]) -> Counter[str]:
    return Counter(each.value for sample in samples for each in sample.observations if each.what == like.what)


def _missing(like: Observation, samples: Sequence[Sample]) -> list[str]:
    seen = _counts(like, samples)
    return [option for option in like.options if option not in seen]
