"""Plays plans on one program, once it is known which of its questions are extras and where its secret is."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import cast

import msgspec

from grader._model.evidence import Game
from grader._model.faults import Sighting, Verdict
from grader._model.running import Bench, Calls, Given, Setup
from grader._session.folders import for_next_run
from grader._session.probing import Asides, Probe
from grader._session.transcript import Transcript

from . import codes, faults
from .calls import judge_calls
from .draws import Draws, Reading
from .inputs import Values
from .judging import judge
from .literals import Literals
from .readings import NOWHERE, shown
from .rules import RANGE, situation
from .runs import Example, ExampleRun
from .script import Script, ScriptedTurn, secret_in, with_secret


@dataclass(frozen=True)
class ExamplePlayer:
    bench: Bench
    seed: int
    literals: Literals
    extras: Asides = field(default_factory=dict)
    reading: Reading = NOWHERE
    later: tuple[str, ...] = ()  # guesses to try, if it picks its secret only after the first
    lead_in: tuple[str, ...] = ()
    leftovers: tuple[str, ...] = ()  # files in which the program saved its state, before it was handed in
    studies: dict[object, Draws] = field(default_factory=dict)  # shared by copies that differ in `reading`

    def plays_like(self, other: "ExamplePlayer") -> bool:
        """Whether the two have come to the same view of the program, and so would make the same runs."""
        ours = self.extras, self.reading, self.later, self.lead_in, self.leftovers
        return ours == (other.extras, other.reading, other.later, other.lead_in, other.leftovers)

    def given(self, script: Script, values: Values) -> Given:
        given = script.given(values)
        return replace(given, absent=(*given.absent, *self.leftovers)) if self.leftovers else given

    def draws(self, script: Script, values: Values) -> Draws:
        assert script.secret
        typed = script.typed_first(values)
        key = typed, self.later, script.secret.numbers, tuple(self.extras.items()), self.given(script, values)
        if key not in self.studies:
            base = Setup(self.seed, secret=script.hidden and bool(typed), given=self.given(script, values))
            self.studies[key] = Draws(self._probe(base, typed), self.later, script.secret.numbers)
        return self.studies[key]

    def play(self, plan: Example) -> Game:
        script = plan.script
        setup = Setup(self.seed, secret=script.hidden)
        if plan.call is not None:
            return self.run(
                plan, replace(setup, call=self.calls_for(plan), given=self.given(script, plan.values))
            )
        if not script.secret:
            return self.run(plan, setup)
        if found := self.setup_for(plan):
            return self.run(plan, found)
        if other := self._with_another_secret(plan):
            return self.play(other)
        return self.run_blind(plan, setup)

    def calls_for(self, plan: Example) -> Calls:
        wanted = plan.calls
        return Calls(
            tuple(call.call for call in wanted),
            self.lead_in,
            goes_on=any(call.raises for call in plan.script.calls),
            watches_arguments=any(call.unchanged for call in wanted),
        )

    def setup_for(self, plan: Example) -> Setup | None:
        found = self.draws(plan.script, plan.values).find(self.reading, secret_in(plan.values))
        return found and replace(found, secret=plan.script.hidden)

    def run(self, plan: Example, setup: Setup) -> Game:
        script = plan.script
        if plan.call is not None:
            wanted = plan.calls
            answers = tuple(answer for call in wanted for answer in call.answers)
            transcript = Probe(self.bench, setup, typed=answers).transcript
            verdict = judge_calls(script, wanted, transcript, self.literals)
            return ExampleRun(plan, transcript, codes.for_example(plan)).game(verdict)
        if not script.secret:
            return self._run_after_run(plan, setup)
        secret = secret_in(plan.values)
        game = self._converse(plan, setup, script.conversation(plan.values), secret)
        if (
            self.later
            and game.verdict.sightings
            and self._first_picked(plan, game.setup) not in (None, secret)
        ):
            return self.run_blind(plan, setup)  # the pick depends on the guess, so it was never set
        return self._blaming_a_change(game)

    def left_for(self, plan: Example) -> Setup:
        """How the plan's run starts, whether or not those before it go right."""
        setup = Setup(self.seed, given=self.given(plan.script, plan.values))
        for number, later in enumerate(plan.script.later[: plan.run]):
            typed = [turn.typed or "" for turn in plan.script.conversation(plan.values, number)[1:]]
            left = for_next_run(self._probe(setup, typed).transcript)
            setup = replace(setup, given=later.surroundings.after(left, plan.values))
        return setup

    def run_opening(self, plan: Example, setup: Setup) -> Game:
        return self._converse(plan, setup, plan.script.opening(plan.values), None)

    def run_blind(self, plan: Example, setup: Setup) -> Game:
        """For a secret that cannot be set. Past the opening only `runs` can hold or be broken."""
        opening = plan.script.opening(plan.values)
        rest = plan.script.conversation(plan.values)[len(opening) :]
        game = self._converse(plan, setup, (*opening, *(ScriptedTurn(turn.typed) for turn in rest)), None)
        run = cast(ExampleRun, game.record)
        unset = faults.NotSet(plan.script.name, plan.script.order, None, secret_in(plan.values))
        sightings = game.verdict.sightings or (Sighting(unset, RANGE, None),)
        unmet = run.unmet + sum(len(turn.checks) + 1 for turn in rest)
        held = game.verdict.held & {situation("runs", plan.script)}
        return replace(run, unmet=unmet, is_blind=True).game(Verdict(sightings, held))

    def _probe(self, setup: Setup, typed: Sequence[str]) -> Probe:
        return Probe(self.bench, setup, typed=tuple(typed), asides=self.extras)

    def _converse(
        self, plan: Example, setup: Setup, turns: Sequence[ScriptedTurn], secret: int | None
    ) -> Game:
        """The scenario's first run."""
        setup = replace(setup, given=self.given(plan.script, plan.values))
        return self._judged(plan, setup, turns, secret)

    def _judged(self, plan: Example, setup: Setup, turns: Sequence[ScriptedTurn], secret: int | None) -> Game:
        transcript = self._probe(setup, [turn.typed or "" for turn in turns[1:]]).transcript
        verdict, unmet = judge(plan.script, turns, transcript, secret, self.literals)
        return ExampleRun(plan, transcript, codes.for_example(plan, secret), unmet).game(verdict)

    def _run_after_run(self, plan: Example, setup: Setup) -> Game:
        """The plan's run, after those before it. If one of them goes wrong, that is shown in its place."""
        script, values = plan.script, plan.values
        game = self._converse(replace(plan, run=0), setup, script.conversation(values), None)
        earlier: list[Transcript] = []
        for number, later in enumerate(script.later[: plan.run], 1):
            record = cast(ExampleRun, game.record)
            if record.unmet:
                return replace(record, plan=plan).game(Verdict(game.verdict.sightings))
            earlier.append(record.transcript)
            given = later.surroundings.after(for_next_run(record.transcript), values)
            turns = script.conversation(values, number)
            game = self._judged(replace(plan, run=number), replace(setup, given=given), turns, None)
            record = cast(ExampleRun, game.record)
            whole = _with_earlier_lines(record.transcript, earlier[-1])
            game = replace(record, transcript=whole, earlier=tuple(earlier)).game(game.verdict)
        return game

    def _with_another_secret(self, plan: Example) -> Example | None:
        """A scenario that holds for any secret can still be played with one that the program does pick."""
        script = plan.script
        if not (script.secret and script.secret.is_any) or script.asked_of_solution:
            return None
        seen = self.draws(script, plan.values).values(self.reading)
        fit = (
            int(n) for n in seen if n == int(n) and int(n) in script.secret.numbers and script.suits(int(n))
        )
        nearest = min(fit, key=lambda n: abs(n - secret_in(plan.values)), default=None)
        return None if nearest is None else replace(plan, values=with_secret(plan.values, nearest))

    def _blaming_a_change(self, game: Game) -> Game:
        """A wrong reply is put down to the secret, if that is no longer what it was."""
        plan, sightings = cast(ExampleRun, game.record).plan, game.verdict.sightings
        assert plan.script.secret
        secret, now = secret_in(plan.values), self.reading.of(game.ending, plan.script.secret.numbers)
        wrong = next((each for each in sightings if each.situation.rule == "replies"), None)
        if not wrong or now is None or now == secret:
            return game
        move = (None, *game.answers)[-1]
        fault = faults.SecretChanges(plan.script.name, plan.script.order, move, secret, shown(now))
        sightings += (wrong._replace(fault=fault, accounts=()),)
        return replace(game, verdict=replace(game.verdict, sightings=sightings))

    def _first_picked(self, plan: Example, setup: Setup) -> float | None:
        """The secret of a program that picks it only after the first guess, just after that guess."""
        script = plan.script
        assert script.secret
        turns = script.conversation(plan.values)[1 : len(script.opening(plan.values)) + 1]
        ending = self._probe(setup, [turn.typed or "" for turn in turns]).transcript.ending
        return self.reading.of(ending, script.secret.numbers)


def _with_earlier_lines(run: Transcript, before: Transcript) -> Transcript:
    """A traced run, whose first stretch also has the lines that wrote its files. The mistake may be there."""
    if not run.ending.trace:
        return run
    first, *rest = run.ending.trace
    ran = tuple(line for stretch in before.ending.trace for line in stretch)
    return msgspec.structs.replace(
        run, ending=msgspec.structs.replace(run.ending, trace=(ran + first, *rest))
    )
