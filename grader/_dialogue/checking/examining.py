"""Plays all of an assignment's checks on one program, beside its scenarios.

`Examiner` is the `Inquiry` of a dialogue that has checks. It passes on whatever is about a scenario to the
`Interview`. A case's game is like any other, so it is shrunk, traced and hidden in the same way.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from grader._dialogue import faults, known
from grader._dialogue.constant import ConstantAnswer
from grader._dialogue.inquiry import Interview
from grader._dialogue.script import Script
from grader._model.evidence import Exploration, Game, Location, ScenarioGame, Witness
from grader._model.exercise import Inquiry, ReadsSource, Replay, Scenario
from grader._model.faults import Fault, Situation
from grader._model.running import Bench, Setup
from grader._session.probing import Probe
from grader._source import Source

from . import check_faults, replay_codes
from .campaigns import CheckCampaign, record_of
from .cases import Case, CaseRun, Venue
from .check_faults import RULE, InCheck, OverManyRuns
from .choices import Chooser
from .playing_a_case import ErrorInCheck, play
from .secret_words import SecretNotFound, WordFinder
from .settling_in import settled_in

if TYPE_CHECKING:
    from .cases import AnyCheck


@dataclass
class Examiner(Inquiry, ReadsSource):
    _interview: Interview
    _bench: Bench
    _checks: Sequence["AnyCheck"]
    _source: Source
    _strict: bool
    _blames: bool = True
    _played: dict[str, list[Game]] = field(default_factory=dict, init=False)  # by the check's name

    @cached_property
    def _venue(self) -> Venue:
        return self._settled(self._bench, [check for check in self._checks if not check.hidden])

    def explore(self, scenarios: Sequence[Scenario]) -> Exploration:
        seen = self._interview.explore(_written(scenarios))
        checks = _checks_in(scenarios)
        for check in checks:
            if check.name not in self._played:
                self._played[check.name] = _games(self._venue, check)
        return _joined(seen, checks, self._played, self._bench.spent)

    def with_hidden(self, scenarios: Sequence[Scenario], bench: Bench) -> Exploration:
        seen = self._interview.with_hidden(_written(scenarios), bench)
        checks = _checks_in(scenarios)
        venue = replace(self._venue, bench=bench, finder=WordFinder(self._source, self._venue.seed))
        if all(game.setup.call for games in self._played.values() for game in games):
            venue = self._settled(bench, checks)  # no other check has talked to the program
        hidden = {check.name: _games(venue, check) for check in checks if check.hidden}
        return _joined(seen, checks, self._played | hidden, bench.spent)

    def attempt(self, plan: Any) -> Game | None:
        if not isinstance(plan, Case):
            return self._interview.attempt(plan)
        return None if self._bench.spent else _replayed(self._venue, plan)

    def again(self, game: Game, edited: Bench) -> Game | None:
        record = game.record
        if not isinstance(record, CaseRun):
            return self._interview.again(game, edited)
        venue = replace(self._venue, bench=edited, traces=game.setup.trace)
        reseeded = record.case.luck.seed + game.setup.seed - record.transcript.setup.seed
        case = record.case._replace(luck=record.case.luck._replace(seed=reseeded))
        after = _replayed(venue, case, keeps_void=not record.by_chance)
        fault = next((_inner(each.fault) for each in game.verdict.sightings), None)
        if not after or after.verdict.sightings or not isinstance(fault, OverManyRuns):
            return after
        with suppress(ErrorInCheck, SecretNotFound):
            if CheckCampaign(replace(venue, traces=False), case.check).looks_free_of(fault, case):
                return after
        return record_of(after).with_fault(fault)

    def still_has(self, fault: Fault, edited: Bench) -> bool:
        return self._interview.still_has(fault, edited)

    def near_cases(self, edited: Bench) -> Sequence[Game]:
        return self._interview.near_cases(edited)

    def known(self, fault: Fault, witness: Witness | None) -> Location | None:
        if not isinstance(fault, InCheck):
            return self._interview.known(fault, witness)
        if not witness or self._bench.spent or isinstance(fault.fault, check_faults.AboutPick):
            return None
        game = witness.game
        traced = Probe(self._bench, replace(game.setup, trace=True), game.answers).transcript
        if isinstance(fault.fault, faults.InScenario):
            return known.about_a_run(fault.fault, witness.sighting.line, traced, self._source)
        return _in_the_function(fault, traced, self._source) if fault.function else None

    def set_up(self, code: str, scenarios: Sequence[Scenario]) -> Replay:
        """A check's code holds its whole run, so no line of checks.py is run for it."""
        if any(code == check.name for check in _checks_in(scenarios)):
            remark = (
                "A check makes many runs, and this is a plain one. A finding has the code of its own run."
            )
            return Replay(Setup(), (remark,))
        return replay_codes.replay_for(code) or self._interview.set_up(code, _written(scenarios))

    def _settled(self, bench: Bench, checks: Sequence["AnyCheck"]) -> Venue:
        player = self._interview.player
        finder = WordFinder(self._source, player.seed)
        venue = Venue(bench, player.seed, player.literals, finder, player.lead_in, player.extras)
        return settled_in(replace(venue, blames=self._blames), checks, self._source, self._strict)


def _written(scenarios: Sequence[Scenario]) -> list[Scenario]:
    return [scenario for scenario in scenarios if isinstance(scenario.script, Script)]


def _checks_in(scenarios: Sequence[Scenario]) -> list["AnyCheck"]:
    return [scenario.script for scenario in scenarios if not isinstance(scenario.script, Script)]


def _games(venue: Venue, check: "AnyCheck") -> list[Game]:
    """None at all, if the grader cannot tell the program's secret."""
    try:
        return CheckCampaign(venue, check).games()
    except SecretNotFound:
        return []


def _replayed(venue: Venue, case: Case, keeps_void: bool = False) -> Game | None:
    """No mark rests on this run, so an error in the check costs only the run."""
    with suppress(ErrorInCheck, SecretNotFound):
        game = play(venue, case.check, Chooser(case.choices), case.luck)
        if keeps_void or not record_of(game).is_void:
            return game
    return None


def _inner(fault: Fault) -> Fault:
    return fault.fault if isinstance(fault, InCheck) else fault


def _joined(
    seen: Exploration, checks: Sequence["AnyCheck"], played: dict[str, list[Game]], is_spent: bool
) -> Exploration:
    """What the scenarios showed, and the checks too. A check is passed only if each of its cases is."""
    played = _missing_options_once(played)
    games = [game for check in checks for game in played[check.name]]
    lucky, notes = _constant_answers(games)
    held, shown, unplayed = set(seen.held), dict(seen.scenarios), set[Situation]()
    for check in checks:
        own, places = played[check.name], {Situation("runs", check.label), Situation(RULE, check.label)}
        wrong = [game for game in own if game.verdict.sightings]
        if not own:
            unplayed |= places
            continue
        broken = {each.situation for game in wrong for each in game.verdict.sightings}
        held |= {place for game in own for place in game.verdict.held} - broken
        if wrong or check.name in lucky:
            held.discard(Situation(RULE, check.label))
        if wrong or check.name not in lucky:
            example = min(wrong, key=lambda game: game.record.size, default=own[0])
            shown[check.name] = ScenarioGame(example, as_written=True)
    games = [*seen.games, *games]
    shortfall, excused = "budget" if is_spent else seen.shortfall, seen.excused
    if unplayed and not is_spent and not seen.faults and not any(game.verdict.sightings for game in games):
        shortfall, excused = "set-up", excused | unplayed  # no fault of the program's explains it
    return replace(
        seen,
        games=tuple(games),
        held=frozenset(held),
        excused=excused,
        shortfall=shortfall,
        scenarios=shown,
        notes=tuple(dict.fromkeys((*seen.notes, *notes))),
    )


def _missing_options_once(played: dict[str, list[Game]]) -> dict[str, list[Game]]:
    """An option that never comes up is one mistake. It fails only the first check that looks for it."""
    told: set[Fault] = set()
    kept = dict(played)
    for name, games in played.items():
        for sighting in games[-1].verdict.sightings if games else ():
            if isinstance(fault := _inner(sighting.fault), check_faults.NeverComesUp):
                missing = check_faults.NeverComesUp(fault.what, fault.value)
                kept[name] = games[:-1] if missing in told and games[:-1] else games
                told.add(missing)
    return kept


def _constant_answers(games: Sequence[Game]) -> tuple[set[str], list[str]]:
    """The checks that a function passed by giving one answer to everything, and a note on each such."""
    lucky: set[str] = set()
    notes = []
    failed = {record_of(game).case.check.name for game in games if game.verdict.sightings}
    answers = [(record_of(game).case.check.name, *each) for game in games for each in record_of(game).answers]
    for function in dict.fromkeys(function for _, function, _, _ in answers):
        names, _, given, wanted = map(
            set, zip(*(each for each in answers if each[1] == function), strict=True)
        )
        if len(given) == 1 and len(wanted) > 1 and names & failed and names - failed:
            lucky |= names - failed
            notes.append(ConstantAnswer(function, given.pop(), frozenset(), frozenset()).note)
    return lucky, notes


def _in_the_function(fault: InCheck, traced: Any, source: Source) -> Location | None:
    """What would be known of a scenario's call that had gone wrong in the same way."""
    inner = fault.fault
    like = faults.WrongReturn(fault.check, fault.order, None, None, fault.function, "", "", "", "")
    location = known.about_a_run(like, None, traced, source)
    is_about_a_value = isinstance(inner, check_faults.WrongKind | check_faults.NoSuchItem) or (
        isinstance(inner, check_faults.Unmet) and inner.is_about_a_value
    )
    return location if not location or is_about_a_value else replace(location, fact="")
