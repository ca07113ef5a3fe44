"""One run of a program for one example of a scenario: what was planned, and what came of it."""

from dataclasses import dataclass, replace

from grader._model.evidence import Game
from grader._model.faults import Fault, Sighting, Verdict
from grader._model.results import ShownGame
from grader._model.running import Ending
from grader._session.transcript import Transcript

from . import inputs
from .inputs import Values
from .script import Script


@dataclass(frozen=True)
class Example:
    script: Script
    values: Values
    call: int | None = None  # which of the script's calls; None for its conversation


@dataclass(frozen=True, eq=False)
class ExampleRun:
    """It is a `GameRecord`."""

    plan: Example
    transcript: Transcript
    code: str
    unmet: int = 0  # how many of the plan's demands were broken or never reached
    is_blind: bool = False  # its secret could not be set

    by_chance = True
    is_long = False

    def game(self, verdict: Verdict) -> Game:
        run, script, call = self.transcript, self.plan.script, self.plan.call
        subject = f"scenario {script.name}" if call is None else script.calls[call].function
        return Game(run.setup, run.answers, run.questions, run.ending, verdict, self, script.hidden, subject)

    @property
    def under_way(self) -> bool:
        return bool(self.transcript.questions) or did_something(self.transcript.ending)

    @property
    def size(self) -> tuple[int, ...]:
        """The teacher's order comes first, as the plainest scenario usually does."""
        script = self.plan.script
        return script.order, *inputs.size(script.inputs, self.plan.values)

    def simpler_plans(self) -> list[Example]:
        simpler = inputs.simpler(self.plan.script.inputs, self.plan.values)
        return [replace(self.plan, values=values) for values in simpler]

    def shown(self, sighting: Sighting | None) -> ShownGame:
        lines, flagged = self.transcript.shown_lines(), sighting.line if sighting else None
        if self.plan.call is not None:
            lines, flagged = self.transcript.shown_calls(), None
        return ShownGame(self.code, self.transcript.answers, lines, mark=flagged)


def did_something(call: Ending) -> bool:
    """An empty function also runs without crashing, which is no evidence."""
    return any(result.returned != "None" for result in call.calls)


def shows(game: Game, kind: type[Fault]) -> bool:
    return any(isinstance(sighting.fault, kind) for sighting in game.verdict.sightings)


def plainest(plan: Example) -> tuple[int, int]:
    """Orders plans by how well they show a secret: a wide range, with no bad input on the way to it."""
    assert plan.script.secret
    return -len(plan.script.secret.numbers), len(plan.script.typed_first(plan.values))
