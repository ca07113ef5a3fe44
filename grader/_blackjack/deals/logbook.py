"""What one program's games have shown so far, and the frozen exploration that is made of it at the end."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Literal

from grader._blackjack.game.cards import FACE_DOWN
from grader._blackjack.game.rules import DECK_SIZE
from grader._blackjack.game.spec import Spec
from grader._blackjack.referee import faults, situations
from grader._blackjack.referee.habits import Habits, learn
from grader._blackjack.referee.symptoms import accounts_for
from grader._blackjack.transcript.hands import cards_named
from grader._model.evidence import Exploration, Game, ProgramFault, ScenarioGame
from grader._model.exercise import Scenario
from grader._model.faults import FailedRun, Fault, Situation

from .coverage import coverage, similar_game
from .glossary import glossary
from .played import Played
from .sweep import Case, sweep

NOTES = {
    "suit-spelling": "The handout spells suits in small letters and in the plural, like 'hearts'.",
    "opening": "Your program asks a question before the deal. The grader answered it and went on.",
    "pause": "Your program waits for Enter during the game. The grader pressed it and went on.",
    "plays-on": "Your program goes on to play. For this milestone only the deal was checked.",
    "shows-deck": "Your program prints its whole deck. That helps while you test, but a player could cheat.",
}
_NEED_OTHER_CARDS = ("deal", "count", "aces", "player-bust", "dealer-turn", "outcome")
_SLIPS = (
    faults.WrongText,
    faults.OwnDisplay,
    faults.OwnKeys,
    faults.AfterResult,
    faults.WaitsAfterResult,
    faults.NoReply,
    faults.NoBustLine,
    faults.StrictExtra,
    faults.StrictFinal,
)
_HARMLESS = (*_SLIPS, faults.Miscount, faults.DeckOutOfStep, faults.WrongTotal, faults.ExtraQuestion)


class Logbook:
    def __init__(self, spec: Spec) -> None:
        self.games: list[Played] = []
        self._spec = spec
        self._scenario_games: dict[str, Played] = {}
        self._faults: list[Fault] = []  # of the program as a whole
        self._concluded: set[Situation] = set()
        self._excused: set[Situation] = set()
        self._held: set[Situation] = set()
        self._counted = 0  # how many of the games are in `_held`
        self._reached: set[Case] = set()

    def copy(self) -> "Logbook":
        """One that can be added to without changing this one."""
        other = Logbook(self._spec)
        vars(other).update({name: copy(value) for name, value in vars(self).items()})
        return other

    def add(self, games: Iterable[Played]) -> None:
        self.games += games

    def add_scenario(self, scenario: Scenario, attempts: Sequence[Played]) -> None:
        self.add(replace(played, hidden=scenario.hidden, script=scenario.script) for played in attempts)
        if attempts:
            self._scenario_games[scenario.name] = self.games[-1]

    def conclude(
        self, held: Iterable[Situation], fault: Fault | None, excused: Iterable[Situation] = ()
    ) -> None:
        """Record what holds, or does not, for the program as a whole."""
        self._concluded.update(held)
        self._excused.update(excused)
        if fault:
            self._faults.append(fault)

    def reach(self, cases: Iterable[Case]) -> None:
        self._reached.update(cases)

    def held(self) -> set[Situation]:
        """So far, and by each game alone."""
        self._held.update(self._concluded, *(played.verdict.held for played in self.games[self._counted :]))
        self._counted = len(self.games)
        return self._held

    def habits(self) -> Habits:
        closings = [closing for played in self.games for closing in played.judgement.closings]
        return learn(closings, {note for played in self.games for note in played.verdict.notes}, self._spec)

    def goes_wrong(self) -> bool:
        habits = self.habits()
        return bool(self._faults) or any(played.judged(habits).verdict.sightings for played in self.games)

    def exploration(self, scenarios: Sequence[Scenario], stacked: bool, spent: bool) -> Exploration:
        rules, habits = self._spec.rules, self.habits()
        games = {played: played.judged(habits) for played in self.games}
        held = self._concluded | _mostly_held(games.values())
        if (situations.DECK_AFTER_DEAL in held or rules.endless) and self._every_card_came_up():
            held.add(situations.WHOLE_DECK)
        if any(_fails_in_ordinary_play(game) for game in games.values()):
            held.discard(situations.RUNS_TO_END)  # even if that is only a symptom
        if self._one_fixed_game and not stacked:
            # Its figures could be written in by hand, so they are no evidence that it can work any out.
            held = {situation for situation in held if situation.rule not in _NEED_OTHER_CARDS}
        unseen = frozenset(situations.required(self._spec)) - held
        # What its own display never shows cannot be held against it.
        unshown = frozenset(situations.required(self._spec.assigned)) - held - unseen
        under_way = any(played.under_way for played in games)
        at_fault = not under_way or self._blocks_the_way(games.values(), thorough=stacked and not spent)
        shortfall: Literal["", "budget", "set-up"] = ""
        if under_way and spent:
            shortfall = "budget"
        elif not at_fault and (unseen or (not stacked and self._reached != sweep(rules).cases)):
            broken = {sighting.situation for game in games.values() for sighting in game.verdict.sightings}
            unexplained = {
                s for s in unseen - broken if not self._faults or s.rule not in ("deck", "shuffle")
            }
            shortfall = "set-up" if unexplained or not stacked else ""
        found = {scenario.name: self._scenario_game(scenario, games) for scenario in scenarios}
        return Exploration(
            games=tuple(games.values()),
            faults=tuple(
                ProgramFault(f, self._illustration(f, games), accounts_for(f)) for f in self._faults
            ),
            held=frozenset(held),
            excused=unshown | (unseen & self._excused if at_fault else unseen),
            shortfall=shortfall,
            scenarios={name: game for name, game in found.items() if game},
            coverage=coverage(games, self._reached, stacked, rules),
            notes=self._notes(),
            glossary=glossary(self._spec, self.games, habits),
        )

    @property
    def _one_fixed_game(self) -> bool:
        return any(isinstance(fault, faults.SameGame | faults.FixedSeed) for fault in self._faults)

    def _blocks_the_way(self, games: Iterable[Game], thorough: bool) -> bool:
        """Whether it is the program's own doing if a situation was never seen.

        After a `thorough` search any real fault will do. Otherwise, it takes one that there is no way round.
        """
        if self._one_fixed_game and not thorough:
            return True
        broken: set[Situation] = set()
        passable: set[Situation] = set()
        for game in games:
            harmless = _SLIPS if thorough else _HARMLESS
            here = {s.situation for s in game.verdict.sightings if not isinstance(s.fault, harmless)}
            broken |= here
            passable |= game.verdict.held - here
        return bool(broken if thorough else broken - passable)

    def _every_card_came_up(self) -> bool:
        deals = (played.arrivals.deal for played in self.games if played.arrivals and played.by_chance)
        cards = {card for deal in deals for card in deal.cards}
        return cards - {FACE_DOWN} == set(self._spec.rules.deck())

    def _illustration(self, fault: Fault, games: Mapping[Played, Game]) -> Game | None:
        """Any game shows what a poor shuffle deals. A wrong deck is shown by its symptoms."""
        if isinstance(
            fault, faults.WrongCards | faults.DeckSize | faults.NoReshuffle | faults.CardsNeverReturn
        ):
            return None
        return next((game for p, game in games.items() if p.arrivals and p.by_chance and not p.hidden), None)

    def _notes(self) -> tuple[str, ...]:
        notes = {note for played in self.games for note in played.verdict.notes}
        if self._spec.wording == "free":
            notes -= {"opening", "pause"}  # what it asks is its own affair
        if self.games and _shows_deck(self.games[0]):
            notes.add("shows-deck")
        return tuple(text for note, text in NOTES.items() if note in notes)

    def _scenario_game(self, scenario: Scenario, games: Mapping[Played, Game]) -> ScenarioGame | None:
        plan, played = scenario.script.plan, self._scenario_games.get(scenario.name)
        if played and (not plan.deal or played.arrived or games[played].verdict.sightings):
            return ScenarioGame(games[played], as_written=True)
        similar = similar_game(plan, self.games, self._spec) if plan.deal else None
        return ScenarioGame(games[similar], as_written=False) if similar else None


def _fails_in_ordinary_play(game: Game) -> bool:
    failures = (s for s in game.verdict.sightings if isinstance(s.fault, FailedRun))
    return any(not any(each.takes_blame for each in s.circumstances) for s in failures)


def _mostly_held(games: Iterable[Game]) -> set[Situation]:
    """A situation that goes wrong more often than not may hold only by chance, whatever the cause."""
    balance: Counter[Situation] = Counter()
    for game in games:
        broken = {sighting.situation for sighting in game.verdict.sightings}
        balance.update(game.verdict.held - broken)
        balance.subtract(broken)
    return set(+balance)


def _shows_deck(played: Played) -> bool:
    """Whether one game names many more different cards than any game deals."""
    spec = played.transcript.spec
    named = {card for line in played.transcript.lines[:200] for card in cards_named(line, spec)}
    return len(named & set(spec.rules.deck())) > DECK_SIZE // 2
