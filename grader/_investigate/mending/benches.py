"""Plays an edited copy as if it were the program."""

from dataclasses import replace

from msgspec import structs

from grader._investigate.edits.copies import Copy
from grader._model.running import Answer, Edited, Ending, Limits, Runner, Setup

_RUNAWAY_TAIL = 1500  # characters; reading a whole flood would take longer than the game


class CopyRunner:
    """A game is stopped after `steps` for each of its rounds."""

    def __init__(self, runner: Runner, limits: Limits, copy: Copy, steps: int) -> None:
        self._runner, self.limits, self.copy, self.steps = runner, limits, copy, steps
        self.games = 0

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        self.games += 1
        copy, rounds = self.copy, max(1, (setup.prompts or 0) // self.limits.prompts)
        if setup.clock_seeds:
            seeds = (line for line, origin in enumerate(copy.origins, 1) if origin in setup.clock_seeds)
            setup = replace(setup, clock_seeds=tuple(seeds))
        setup = replace(setup, edited=Edited(copy.text, copy.origins), steps=self.steps * rounds)
        tail, ending = self._runner.play(setup, answer)
        return tail[:_RUNAWAY_TAIL] if ending.runaway else tail, structs.replace(
            ending,
            line=ending.line and copy.origin(ending.line),
            frames=tuple((copy.origin(line), name) for line, name in ending.frames),
            seeds=tuple((copy.origin(line), seed) for line, seed in ending.seeds),
            trace=tuple(tuple(map(copy.origin, lines)) for lines in ending.trace),
        )


class TrialBench(CopyRunner):
    """A `Bench` on which one edit after another is tried. Whoever sets `copy` also counts the games."""

    spent = False
    stalls = 0  # games that no count of steps could stop, each of which takes seconds

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        tail, ending = super().play(setup, answer)
        self.stalls += ending.from_outside
        return tail, ending
