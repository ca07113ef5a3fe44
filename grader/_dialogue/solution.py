"""Runs the teacher's own program, confined like any other, to learn what a scenario should expect."""

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol, cast

from grader._errors import UsageError
from grader._model.evidence import Game
from grader._model.running import Bench, Limits, Program, Setup
from grader._session.transcript import Transcript

from .inputs import Values
from .placeholders import names_in
from .player import ExamplePlayer
from .runs import Example, ExampleRun
from .script import Script
from .values import as_expected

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
    """The example, with what the solution prints and returns for it."""
    named = dict(values)
    for name in script.asked_of_solution:
        for place, call in enumerate(script.calls):
            if name in names_in(call.returns):
                transcript = _played(player, Example(script, values, place))
                if not transcript.ending.calls:
                    raise UsageError(f"the solution has no function called `{call.function}`.")
                if transcript.ending.calls[0].returned is None:
                    raise UsageError(f"`{call.filled(values).call}` never returns in the solution.")
                named[name] = as_expected(transcript.ending.calls[0])
        for number, turn in enumerate(script.turns):
            for check in turn.checks:
                if name in names_in(check.text):
                    said = _said(_played(player, Example(script, values)), number)
                    named[name] = "\n".join(said[-1:] if check.how == "last_line" else said)
    return tuple(named.items())


def under_other_luck(player: ExamplePlayer, script: Script) -> Iterator[Game]:
    """A few of the scenario's runs again, with other seeds for all that it leaves to chance."""
    if script.secret and not script.asked_of_solution:
        return  # its examples already had many different draws
    calls = [*([None] if script.turns else ()), *range(len(script.calls))]
    for seed in range(1, _OTHER_SEEDS + 1):
        values = script.examples[seed * len(script.examples) // (_OTHER_SEEDS + 1)]
        other = replace(player, seed=player.seed + seed * _SEEDS_APART, studies={})
        for call in calls:
            yield other.play(Example(script, values, call))


def _played(player: ExamplePlayer, plan: Example) -> Transcript:
    game = player.play(plan)
    if (ending := game.ending).failed:
        given = game.setup.call.lines if game.setup.call else game.answers
        typed = ", ".join(f"`{line}`" for line in given) or "nothing"
        why = f"{ending.error} on line {ending.line}" if ending.error else f"the limit on {ending.kind}"
        raise UsageError(f"the solution is stopped by {why}, given {typed}.")
    return cast(ExampleRun, game.record).transcript


def _said(transcript: Transcript, turn: int) -> list[str]:
    """Its prompts are left out, as students word their own."""
    prompts = {line for each in transcript.questions for line in (each.line, transcript.worded_at(each))}
    lines = (n for reply in transcript.turns[turn : turn + 1] for n in reply.span if n not in prompts)
    return [text for n in lines if (text := transcript.lines[n].strip())]
