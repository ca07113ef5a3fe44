"""Runs the teacher's own program, confined like any other, to learn what a scenario should expect."""

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from grader._errors import UsageError
from grader._model.evidence import Game
from grader._model.running import Bench, Limits, Program, Setup

from .inputs import Values
from .placeholders import names_in
from .player import ExamplePlayer
from .runs import Example
from .script import Script
from .solution_answers import answers_in

_OTHER_SEEDS, _SEEDS_APART = 16, 10_000
_CHANCE = re.compile(r"\b(random|secrets|uuid|urandom)\b")


class Launcher(Protocol):
    def bench(
        self, program: Program, limits: Limits, packages: Sequence[str]
    ) -> AbstractContextManager[Bench]: ...

    def by_hand(self, program: Program, limits: Limits, packages: Sequence[str], setup: Setup) -> None:
        """Hand the terminal to the program."""


@dataclass(frozen=True)
class Solution:
    program: Program
    limits: Limits
    packages: tuple[str, ...]
    path: Path = field(repr=False)
    launcher: Launcher = field(repr=False)

    @property
    def may_use_chance(self) -> bool:
        sources = (self.program.source, *(module.source for module in self.program.supplied))
        return any(map(_CHANCE.search, sources))

    @property
    def has_tests(self) -> bool:
        beside = any(file.name.startswith("test_") for file in self.program.attachments)
        return beside or re.search(r"^ *def test_", self.program.source, re.MULTILINE) is not None

    def opened(self) -> AbstractContextManager[Bench]:
        return self.launcher.bench(self.program, self.limits, self.packages)

    def play_by_hand(self, seed: int | None) -> None:
        self.launcher.by_hand(
            self.program, self.limits, self.packages, Setup(random.getrandbits(32) if seed is None else seed)
        )


def unanswered(script: Script) -> Script:
    """With nothing yet expected where the solution is to say."""
    blank = dict.fromkeys(script.asked_of_solution, "")
    return replace(script, examples=tuple(tuple((dict(each) | blank).items()) for each in script.examples))


def all_answered(player: ExamplePlayer, script: Script) -> Script:
    examples = tuple(answered(player, script, each) for each in script.examples)
    for name in script.asked_of_solution:
        is_a_line = any(name in names_in(text) for how, text in script.checks if how != "exactly")
        if is_a_line and not any(dict(each)[name] for each in examples):
            raise UsageError("the solution prints no line where this scenario has <solution>.")
    return replace(script, examples=examples)


def answered(player: ExamplePlayer, script: Script, values: Values) -> Values:
    """The example, with what the solution prints, returns and writes for it."""
    named = dict(values)
    for part in script.parts if script.asked_of_solution else ():
        # With the answers so far, as a later run is played only if those before it go right.
        named |= answers_in(player, Example(script, tuple(named.items()), *part))
    return tuple(named.items())


def under_other_luck(player: ExamplePlayer, script: Script) -> Iterator[Game]:
    """A few of the scenario's runs again, with other seeds for all that it leaves to chance."""
    if script.source_rules or script.tests:
        return
    if script.secret and not script.asked_of_solution:
        return  # its examples already had many different draws
    for seed in range(1, _OTHER_SEEDS + 1):
        values = script.examples[seed * len(script.examples) // (_OTHER_SEEDS + 1)]
        other = replace(player, seed=player.seed + seed * _SEEDS_APART, studies={})
        for part in script.parts:
            yield other.play(Example(script, values, *part))
