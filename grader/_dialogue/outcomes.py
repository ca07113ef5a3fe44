"""Matches a program's random outcomes to a scenario's secrets, where the numbers are only names for them.

A teacher may write `secret: 1` for rock, and a student may list paper first. Each outcome is given to the
secret whose scenarios it suits best. No two share a secret, so the match hides no missing outcome.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from . import readings
from .draws import Draws, Reading
from .player import ExamplePlayer
from .runs import Example, ExampleRun
from .script import Script, secret_in

_MOST_OUTCOMES, _MOST_PLANS = 10, 4  # plans for each secret


def matched(player: ExamplePlayer, draws: Draws, scripts: Sequence[Script]) -> Reading | None:
    """A reading that gives each outcome its meaning, if the program has one outcome for each secret."""
    numbers = draws.numbers
    scripts = [script for script in scripts if script.secret and script.secret.numbers == numbers]
    if len(numbers) > _MOST_OUTCOMES or any(map(_types_a_number, scripts)):
        return None
    fitting = (each for each in readings.varying(draws) if len(draws.values(each)) == len(numbers))
    if not (reading := next(fitting, None)):
        return None
    misfits = []
    for value in sorted(draws.values(reading)):
        for number in numbers:
            supposing = replace(player, reading=Reading(reading.label, meanings=((value, number),)))
            misfits.append((_misfit(supposing, scripts, number), value, number))
    meanings: dict[float, int] = {}
    for _, value, number in sorted(misfits):
        if value not in meanings and number not in meanings.values():
            meanings[value] = number
    return Reading(reading.label, meanings=tuple(sorted(meanings.items())))


def _types_a_number(script: Script) -> bool:
    """Whether it types a number once there is a secret, which is then a number to compare with."""
    assert script.secret
    turns = script.conversation(script.examples[0])[script.secret.turn + 1 :]
    return any((turn.typed or "").lstrip("-").isdigit() for turn in turns)


def _misfit(player: ExamplePlayer, scripts: Sequence[Script], number: int) -> tuple[bool, int]:
    """How badly this secret's scenarios go. A secret that no scenario sets takes what is left."""
    plans = [
        Example(script, each) for script in scripts for each in script.examples if secret_in(each) == number
    ]
    unmet = sum(cast(ExampleRun, player.play(plan).record).unmet for plan in plans[:_MOST_PLANS])
    return not plans, unmet
