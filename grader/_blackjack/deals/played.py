"""One game of a student's program: what was planned, what it printed, and which cards arrived."""

from dataclasses import dataclass, replace
from functools import cached_property

from grader._blackjack.game.cards import SEATS, Deal, face_up, without
from grader._blackjack.game.plans import Plan
from grader._blackjack.referee.habits import Habits
from grader._blackjack.referee.judging import judge
from grader._blackjack.referee.scorecard import Judgement
from grader._blackjack.transcript.arrivals import Arrivals
from grader._blackjack.transcript.events import GameTranscript
from grader._model.evidence import Game
from grader._model.faults import Sighting, Verdict
from grader._model.results import ShownGame
from grader._model.running import Ending, Setup

from .script import ScriptedGame
from .shown_games import show_game
from .smaller import smaller


@dataclass(frozen=True, eq=False)
class Played:
    plan: Plan  # a deal has its suits
    setup: Setup
    transcript: GameTranscript
    arrivals: Arrivals | None
    arrived: bool = False  # the plan's cards reached their seats
    hidden: bool = False
    script: ScriptedGame | None = None  # of the scenario whose game this is
    given_code: str = ""  # that it was dealt from

    @cached_property
    def judgement(self) -> Judgement:
        """By this game alone. It is put off, as it is quicker to judge many in a row."""
        return judge(self.transcript)

    @property
    def ending(self) -> Ending:
        return self.transcript.ending

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(beat.move for beat in self.transcript.rounds[0] if beat.move is not None)

    @property
    def deal(self) -> Deal | None:
        """The cards that were shown, with any that were stacked and never shown."""
        if not (self.arrived and self.plan.deal and self.arrivals):
            return self.arrivals.deal if self.arrivals else self.plan.deal
        planned, shown = self.plan.deal, self.arrivals.deal
        hands = {s: planned.of(s) + without(face_up(shown.of(s)), planned.of(s)) for s in SEATS}
        return Deal(**hands)

    @property
    def as_it_went(self) -> Plan:
        return replace(self.plan, deal=self.deal, moves=self.moves, stand_at=0)

    @property
    def code(self) -> str:
        """For a replay: the cards as they went, or else as they were asked for."""
        deal, asked = self.deal, self.plan.deal
        if self.given_code or not asked or not deal:
            return self.given_code or self.plan.code
        could_be_dealt = not without(deal.cards, self.transcript.spec.rules.deck())
        whole = len(deal.player) > 1 and len(deal.dealer) > 1
        return self.as_it_went.code if could_be_dealt and whole else self.plan.code

    def judged(self, habits: Habits) -> Game:
        """The final word on this game, in the light of what all the program's games have shown."""
        verdict = self.verdict
        if (verdict.sightings or habits.tells_of_a_draw) and habits != Habits():
            verdict = judge(self.transcript, habits).verdict
        if not verdict.sightings and self.script and self.arrived and self.deal == self.plan.deal:
            missing = self.script.check(self.transcript)
            verdict = replace(verdict, sightings=(missing,) if missing else ())
        run = self.transcript
        return Game(self.setup, run.answers, run.questions, run.ending, verdict, self, self.hidden)

    # What follows makes it a `GameRecord`.

    @property
    def under_way(self) -> bool:
        return self.arrivals is not None

    @property
    def size(self) -> tuple[int, ...]:
        astray = bool(self.plan.deal and not self.arrived)  # so it may not go the same way twice
        return astray, *self.as_it_went.size, not self.plan.deal

    @property
    def by_chance(self) -> bool:
        return not self.plan.deal

    @property
    def is_long(self) -> bool:
        return self.plan.bold

    def simpler_plans(self) -> list[Plan]:
        return smaller(self.as_it_went, self.transcript.spec.rules)

    def shown(self, sighting: Sighting | None) -> ShownGame:
        line = sighting.line if sighting else None
        game = show_game(self.transcript, self.as_it_went, line, compare=sighting is not None)
        return replace(game, code=self.code)
