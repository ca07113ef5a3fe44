"""Plays all of an assignment's scenarios on one program. It is the dialogue's `Inquiry`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, cast

from grader._errors import UsageError
from grader._model.evidence import Exploration, Game, Location, ProgramFault, ScenarioGame, Witness
from grader._model.exercise import Inquiry, ReadsSource, Replay, Scenario
from grader._model.faults import Fault, Situation, Verdict
from grader._model.running import Bench, Calls, Ending, Setup
from grader._session.probing import Probe
from grader._session.transcript import Transcript
from grader._source import Source

from . import codes, faults, known, readings
from .calibrating import calibrate
from .constant import constant_answers
from .inputs import Values
from .literals import Literals
from .matching import holds
from .player import ExamplePlayer
from .rules import ANSWERS, RANDOM, RANGE, SECRET_KEPT, WORDING, tested_by, tested_in
from .runs import Example, ExampleRun, plainest, shows
from .script import Script, secret_in, with_secret
from .source_rules import judge_source
from .student_tests import Tester
from .surroundings import told_before

_BEFORE_A_CALL = "The program runs first, with its answers typed for you. Then the function is called."

# Gives an example the values that the teacher's solution supplies; None if it cannot.
Completer = Callable[[Script, Values], Values | None]


@dataclass
class Interview(Inquiry, ReadsSource):
    _bench: Bench
    _scripts: Sequence[Script]
    _source: Source
    _seed: int
    _strict: bool
    _complete: Completer
    _neighbours: Callable[[], Sequence[Example]]  # cases near the scenarios', which the solution has answered
    _played: dict[Script, list[Game]] = field(default_factory=dict, init=False)  # by `explore`

    @cached_property
    def player(self) -> ExamplePlayer:
        plain = ExamplePlayer(self._bench, self._seed, Literals(self._source))
        return calibrate(plain, self._scripts, self._source, self._strict)

    def explore(self, scenarios: Sequence[Scenario]) -> Exploration:
        scripts: list[Script] = [scenario.script for scenario in scenarios]
        self._scripts = scripts
        self._played = played = {each: self._played.get(each) or self._play_all(each) for each in scripts}
        found, held = self._judge_secrets(self.player)
        blind = [game for games in played.values() for game in games if _is_unset(game)]
        if not found and blind and self.player.reading == readings.NOWHERE and not any(map(_answers, blind)):
            plan = self._openings()[0]
            numbers = self.player.draws(plan.script, plan.values).numbers
            found.append(ProgramFault(faults.NoSecret(numbers[0], numbers[-1], "")))
        excused: set[Situation] = set()
        shortfall: Literal["", "budget", "set-up"] = "budget" if self._bench.spent else ""
        if not found:
            # No fault of the program's explains a secret that was not set, so the grader fell short.
            unset = {script for script, games in played.items() if any(map(_is_unset, games))}
            played = {script: [g for g in games if not _is_unset(g)] for script, games in played.items()}
            if unset and not any(game.verdict.sightings for games in played.values() for game in games):
                excused, shortfall = {place for script in unset for place in tested_by(script)}, "set-up"
        games = tuple(game for each in played.values() for game in each if not _is_unset(game))
        held |= _held(played)
        excused |= _spoken_for(played, held)
        # Where no run could be judged, no scenario was seen to go wrong.
        shown = {
            script.name: _scenario_game(script, each) for script, each in played.items() if each and games
        }
        seen = Exploration(games, tuple(found), frozenset(held), frozenset(excused), shortfall, shown)
        return _without_idle_rules(_without_luck(seen), scripts)

    def with_hidden(self, scenarios: Sequence[Scenario], bench: Bench) -> Exploration:
        """By another interview, as a hidden scenario may teach it an answer that later runs would show."""
        other = replace(self, _bench=bench, _scripts=[scenario.script for scenario in scenarios])
        if not self._bench.spent and other.player.plays_like(self.player):
            other._played = self._played  # the visible runs would go the same way again
        return other.explore(scenarios)

    def attempt(self, plan: Example) -> Game | None:
        values = self._complete(plan.script, plan.values) if plan.script.asked_of_solution else plan.values
        return None if values is None or self._bench.spent else self.player.play(replace(plan, values=values))

    def known(self, fault: Fault, witness: Witness | None) -> Location | None:
        if isinstance(fault, faults.OutOfRange | faults.SecretNeverPicked):
            return known.about_the_range(fault, self._source)
        if not witness or self._bench.spent or isinstance(fault, faults.AboutSource | faults.AboutTests):
            return None
        game = witness.game
        traced = Probe(self._bench, replace(game.setup, trace=True), game.answers).transcript
        return known.about_a_run(fault, witness.sighting.line, traced, self._source)

    def again(self, game: Game, edited: Bench) -> Game | None:
        run, player = cast(ExampleRun, game.record), replace(self.player, bench=edited)
        if run.plan.script.source_rules or run.plan.script.tests:
            return None  # their findings have their lines, and no edit is looked for
        if run.is_blind:
            after = player.run_blind(run.plan, game.setup)
            return None if _is_unset(after) else after
        after, secret = player.run(run.plan, game.setup), run.plan.script.secret
        if secret and run.plan.call is None and after.verdict.sightings:
            if shows(game, faults.SecretChanges) and not shows(after, faults.SecretChanges):
                return None  # it still goes wrong, so the secret may only have changed to the same number
            # The edit may have changed which secret these draws give.
            opening = player.run_opening(run.plan, replace(game.setup, trace=False))
            if player.reading.of(opening.ending, secret.numbers) not in (None, secret_in(run.plan.values)):
                return None
        return after

    def near_cases(self, edited: Bench) -> list[Game]:
        player = replace(self.player, bench=edited)
        return [player.play(plan) for plan in self._neighbours()]

    def still_has(self, fault: Fault, edited: Bench) -> bool:
        found, held = self._judge_secrets(replace(self.player, bench=edited, studies={}))
        return RANGE not in held or any(each.fault.kind == fault.kind for each in found)

    def set_up(self, code: str, scenarios: Sequence[Scenario]) -> Replay:
        self._scripts = [scenario.script for scenario in scenarios]
        if call := codes.call_in(code):
            calls = Calls(tuple(call.split("\n")), self.player.lead_in, goes_on="\n" in call)
            return Replay(Setup(self._seed, call=calls), (_BEFORE_A_CALL,))
        if plan := codes.example_in(code, self._scripts):
            return self._replay_of(plan)
        name, number = codes.name_and_secret(code)
        script = next(
            (each for each in self._scripts if code == each.name or name == codes.for_scenario(each)), None
        )
        if not script:
            raise UsageError(f"there is no scenario `{code}`. Copy the whole command from the report.")
        values = script.examples[0]
        if script.source_rules or script.tests:
            raise UsageError(f"`{script.name}` has no run to replay.")
        if not script.turns or not script.secret:
            return self._replay_of(Example(script, values, *script.parts[0]))
        values = values if number is None else with_secret(values, number)
        if setup := self.player.setup_for(Example(script, values)):
            opening = _quoted(script.typed_first(values))
            return Replay(
                setup, (f"The secret is {secret_in(values)}{opening and f', if you begin with {opening}'}.",)
            )
        if number is not None:
            raise UsageError(f"this program's secret cannot be made {number}.")
        return Replay(Setup(self._seed, given=self.player.given(script, values)))

    def _replay_of(self, plan: Example) -> Replay:
        setup = self.player.left_for(plan)
        remarks = told_before(setup.given, is_again=False)
        if plan.call is not None:
            return Replay(replace(setup, call=self.player.calls_for(plan)), (*remarks, _BEFORE_A_CALL))
        if plan.script.secret and (found := self.player.setup_for(plan)):
            return Replay(found, (*remarks, f"The secret is {secret_in(plan.values)}."))
        if plan.run:
            remarks.insert(0, "The earlier runs were made for you, and their files are kept.")
        return Replay(setup, tuple(remarks))

    def _play_all(self, script: Script) -> list[Game]:
        if script.source_rules or script.tests:
            can_be_judged = not self._bench.spent if script.tests else bool(self._source.nodes)
            return [self._without_a_conversation(script)] if can_be_judged else []
        games: list[Game] = []
        for part in script.parts:
            for values in script.examples:
                if self._bench.spent:
                    break
                games.append(self.player.play(Example(script, values, *part)))
                if games[-1].ending.runaway or games[-1].ending.kind == "syntax":
                    break  # the rest would cost much, and tell no more
        return _unless_by_chance(games)

    def _without_a_conversation(self, script: Script) -> Game:
        """It has no code, as there is nothing to replay."""
        setup = Setup(self._seed, secret=script.hidden, given=script.given(()))
        if script.tests:
            run, verdict = self._tester.judge(script, setup)
        else:
            run, verdict = Transcript(setup, (), (), {}, Ending("exited")), judge_source(script, self._source)
        return ExampleRun(Example(script, ()), run, code="").game(verdict)

    @cached_property
    def _tester(self) -> Tester:
        return Tester(self._bench)

    def _judge_secrets(self, player: ExamplePlayer) -> tuple[list[ProgramFault], set[Situation]]:
        found: dict[Situation, ProgramFault] = {}
        held = set()
        studies = [(plan, player.draws(plan.script, plan.values)) for plan in self._openings()]
        is_random = any(readings.differs_by_chance(draws, player.reading) for _, draws in studies)
        odd, judged = [], set()  # `odd` openings go wrong in a program that can do it right
        for plan, draws in studies:
            is_plainest = draws.numbers not in judged
            judged.add(draws.numbers)
            is_reached = not any(ending.failed for ending in draws.by_seed) and draws.runs
            if (
                len(draws.numbers) > 1
                and is_reached
                and (fault := readings.randomness_fault(draws, player.reading))
            ):
                if is_random:
                    odd.append((plan, fault))
                    continue
                found.setdefault(RANDOM, ProgramFault(fault, _way_there(player, plan)))
            if len(draws.values(player.reading)) < min(2, len(draws.numbers)) or not player.reading.label:
                continue
            held |= {RANDOM, RANGE} if len(draws.numbers) > 1 else set()
            wrong = readings.range_fault(draws, player.reading)
            if wrong and is_plainest:
                found.setdefault(RANGE, ProgramFault(wrong[0], _illustration(player, plan, *wrong)))
            elif wrong:
                odd.append((plan, wrong[0]))
            elif len(draws.numbers) == 1:
                held.add(RANGE)
        for plan, fault in odd:
            if RANGE not in found and (blamed := _blaming_the_opening(player, plan, fault)):
                found[RANGE] = blamed
        return list(found.values()), held - set(found)

    def _openings(self) -> list[Example]:
        """One plan for each way to a range. A finding would give a hidden one away."""
        scripts = [script for script in self._scripts if script.secret]
        scripts = [script for script in scripts if not script.hidden] or scripts
        ways: dict[tuple[range, tuple[str, ...]], Example] = {}
        for script in scripts:
            assert script.secret
            plan = Example(script, script.examples[0])
            ways.setdefault((script.secret.numbers, plan.script.typed_first(plan.values)), plan)
        return sorted(ways.values(), key=plainest)


def _without_luck(seen: Exploration) -> Exploration:
    """What a constant answer got right was not really put to the test."""
    for constant in constant_answers(seen.games):
        names = {script.name for script in constant.scripts}
        scenarios = {
            name: each
            for name, each in seen.scenarios.items()
            if name not in names or each.game.verdict.sightings
        }
        notes = (*seen.notes, constant.note) if seen.held & constant.unearned else seen.notes
        held, excused = seen.held - constant.unearned, seen.excused - constant.unearned
        seen = replace(seen, held=held, excused=excused, scenarios=scenarios, notes=notes)
    return seen


def _quoted(lines: Sequence[str]) -> str:
    return ", ".join(f"`{line}`" for line in lines)


def _blaming_the_opening(
    player: ExamplePlayer, plan: Example, fault: faults.AboutRange
) -> ProgramFault | None:
    """Unless the scenario's own checks already show what goes wrong there."""
    game = _way_there(player, plan)
    if game and game.verdict.sightings:
        return None
    opening = _quoted(plan.script.typed_first(plan.values)) if game else "the first answers"
    return ProgramFault(faults.NotAfterOpening(fault.low, fault.high, fault.number, opening), game)


def _illustration(
    player: ExamplePlayer, plan: Example, fault: faults.AboutRange, setup: Setup | None
) -> Game | None:
    if not setup or plan.script.hidden or "." in fault.number:
        return None
    game = player.run_opening(plan, setup)
    return replace(
        game,
        record=replace(cast(ExampleRun, game.record), code=codes.for_scenario(plan.script, fault.number)),
    )


def _way_there(player: ExamplePlayer, plan: Example) -> Game | None:
    """What is typed before the secret is picked, if anything, since the mistake may be in how it is taken."""
    if plan.script.hidden or not plan.script.typed_first(plan.values):
        return None
    return player.run_opening(plan, Setup(player.seed))


def _is_unset(game: Game) -> bool:
    return shows(game, faults.NotSet)


def _answers(game: Game) -> bool:
    """Whether it says any of what is asked for after the secret, as a program that has one must."""
    run = cast(ExampleRun, game.record)
    script, printed = run.plan.script, "\n".join(run.transcript.lines)
    turns = script.conversation(run.plan.values)[len(script.opening(run.plan.values)) - 1 :]
    return any(holds(printed, text) for turn in turns for how, text in turn.checks if how != "never" and text)


def _unless_by_chance(games: list[Game]) -> list[Game]:
    """A number that a program always prints, such as a year, may happen to be one of the secrets."""

    def kept(game: Game) -> Verdict:
        others = tuple(each for each in game.verdict.sightings if each.situation != SECRET_KEPT)
        is_same = len(others) == len(game.verdict.sightings)
        return (
            game.verdict
            if is_same
            else replace(game.verdict, sightings=others, held=game.verdict.held | {SECRET_KEPT})
        )

    if not any(SECRET_KEPT in game.verdict.held for game in games):
        return games
    return [replace(game, verdict=kept(game)) for game in games]


def _held(played: dict[Script, list[Game]]) -> set[Situation]:
    """A scenario's situation holds only if it did in every example that could be played."""
    held: set[Situation] = set()
    for script, games in played.items():
        for place in set(tested_by(script)) - {RANDOM, RANGE}:
            parts = [part for part in script.parts if place in tested_in(script, part)]
            own = [g for g in games if not _is_unset(g) and cast(ExampleRun, g.record).plan.part in parts]
            if place.rule == "runs":
                own = [g for g in games if g.ending.failed or g.record.under_way or place in g.verdict.held]
            enough = any if place == WORDING else all
            if own and enough(place in game.verdict.held for game in own):
                held.add(place)
    return held


def _without_idle_rules(seen: Exploration, scripts: Sequence[Script]) -> Exploration:
    """A program that gives no right answer at all earns nothing for what it does not use."""
    answers = {place for script in scripts for place in tested_by(script) if place.rule in ANSWERS}
    if not answers or seen.shortfall or any(answers & game.verdict.held for game in seen.games):
        return seen
    idle = {script.name for script in scripts if script.source_rules}
    kept = {
        name: each for name, each in seen.scenarios.items() if name not in idle or each.game.verdict.sightings
    }
    return replace(
        seen, held=frozenset(place for place in seen.held if place.rule != "source"), scenarios=kept
    )


def _spoken_for(played: dict[Script, list[Game]], held: set[Situation]) -> set[Situation]:
    """A wrong range costs its own points. Where the other secrets all go right, it costs no more."""
    unset = {script for script, games in played.items() if games and all(map(_is_unset, games))}
    others = [place for script in played.keys() - unset if script.secret for place in tested_by(script)]
    sound = {place.rule for place in others} - {place.rule for place in others if place not in held}
    return {place for script in unset for place in tested_by(script) if place.rule in sound}


def _scenario_game(script: Script, games: list[Game]) -> ScenarioGame:
    """The smallest that went wrong, or else the first."""
    settled = [game for game in games if not _is_unset(game)] or games
    wrong = [game for game in settled if game.verdict.sightings]
    return ScenarioGame(min(wrong, key=lambda game: game.record.size, default=settled[0]), as_written=True)
