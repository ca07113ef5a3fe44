"""One run of a program for one example of a scenario: what was planned, and what came of it."""

from dataclasses import dataclass, replace

from grader._model.evidence import Game
from grader._model.faults import Fault, Sighting, Verdict
from grader._model.results import Line, ShownGame
from grader._model.running import Ending
from grader._session.transcript import Transcript

from . import inputs
from .inputs import Values
from .script import FunctionCall, Part, Script
from .surroundings import told_before
from .written_files import told_after


@dataclass(frozen=True)
class Example:
    script: Script
    values: Values
    call: int | None = None  # which of the script's calls; None for its conversation
    run: int = 0  # which run of that. The ones before it are played first.

    @property
    def part(self) -> Part:
        return Part(self.call, self.run)

    @property
    def calls(self) -> list[FunctionCall]:
        wanted = () if self.call is None else self.script.calls_of(self.call)
        return [call.filled(self.values) for call in wanted]


@dataclass(frozen=True, eq=False)
class ExampleRun:
    """It is a `GameRecord`."""

    plan: Example
    transcript: Transcript
    code: str
    unmet: int = 0  # how many of the plan's demands were broken or never reached
    is_blind: bool = False  # its secret could not be set
    earlier: tuple[Transcript, ...] = ()  # the runs that left it its files

    by_chance = True
    is_long = False

    def game(self, verdict: Verdict) -> Game:
        run, script, call = self.transcript, self.plan.script, self.plan.call
        subject = f"scenario {script.name}"
        if call is not None and not script.calls_share_a_run:
            subject = script.calls[call].function
        return Game(run.setup, run.answers, run.questions, run.ending, verdict, self, script.hidden, subject)

    @property
    def under_way(self) -> bool:
        ending = self.transcript.ending
        return bool(self.transcript.questions or ending.files or ending.tests) or did_something(ending)

    @property
    def size(self) -> tuple[int, ...]:
        """The teacher's order comes first, as the plainest scenario usually does."""
        script = self.plan.script
        return script.order, self.plan.run, *inputs.size(script.inputs, self.plan.values)

    def simpler_plans(self) -> list[Example]:
        simpler = inputs.simpler(self.plan.script.inputs, self.plan.values)
        return [replace(self.plan, values=values) for values in simpler]

    def shown(self, sighting: Sighting | None) -> ShownGame:
        run, flagged = self.transcript, sighting.line if sighting else None
        own = run.shown_lines()
        before: list[Line] = []
        if self.plan.call is not None:
            own, flagged = run.shown_calls(), None
        for number, each in enumerate((*self.earlier, run)):
            before += map(Line, told_before(each.setup.given, is_again=number > 0))
            before += () if each is run else each.shown_lines()
        after = map(Line, told_after(sighting.fault, run) if sighting else ())
        mark = None if flagged is None else flagged + len(before)
        return ShownGame(self.code, run.answers, (*before, *own, *after), mark=mark)


def did_something(call: Ending) -> bool:
    """An empty function also runs without crashing, which is no evidence."""
    return any(result.returned != "None" for result in call.calls)


def shows(game: Game, kind: type[Fault]) -> bool:
    return any(isinstance(sighting.fault, kind) for sighting in game.verdict.sightings)


def plainest(plan: Example) -> tuple[int, int]:
    """Orders plans by how well they show a secret: a wide range, with no bad input on the way to it."""
    assert plan.script.secret
    return -len(plan.script.secret.numbers), len(plan.script.typed_first(plan.values))
