"""Plays plans with one program, stacking its deck where a plan names the cards.

It keeps no games and judges none: each is returned to the caller.
"""

import zlib
from copy import copy
from dataclasses import replace

from grader._blackjack.game.plans import Plan
from grader._blackjack.game.spec import Spec
from grader._blackjack.transcript.arrivals import arrivals_in
from grader._blackjack.transcript.events import GameTranscript
from grader._model.running import Bench, Setup, Tape
from grader._session.echo import Echo
from grader._session.talking import talk
from grader._session.tape import clock_seeds, in_order
from grader._source import Source

from .played import Played
from .player import Player
from .roles import PromptBook
from .stacker import Stacker

_ATTEMPTS = 6
_SPARE_RETRIES = 80  # beyond one for every game that arrived


class Croupier:
    def __init__(self, bench: Bench, spec: Spec, seed: int, source: Source) -> None:
        self.bench, self.spec, self.seed = bench, spec, seed
        self._prompts = PromptBook(bench, spec, source)
        self._clock_seeds: tuple[int, ...] | None = None  # not yet known
        self._retries = _SPARE_RETRIES

    def afresh(self) -> "Croupier":
        """One that knows the program as well, and has used up none of its patience."""
        other = copy(self)
        other._retries = _SPARE_RETRIES
        return other

    def at(self, edited: Bench) -> "Croupier":
        """One whose lessons are forgotten with it, as an edit may change what a prompt is for."""
        other = copy(self)
        other.bench, other._prompts = edited, self._prompts.at(edited)
        other._clock_seeds = self._clock_seeds or ()
        return other

    @property
    def spent(self) -> bool:
        return self.bench.spent

    def game_seed(self, *what: object) -> int:
        return zlib.crc32(repr((self.seed, *what)).encode()) % 1_000_000_000

    def by_chance(self, plan: Plan, secret: bool = False) -> Played | None:
        """With the program's own randomness. None if the budget is spent."""
        return None if self.spent else self.run(plan, Setup(plan.seed, Tape(lean=plan.lean), secret=secret))

    def stack(self, plan: Plan, stacker: Stacker, secret: bool = False) -> list[Played]:
        """Every attempt at the plan's deal. Only the last can have arrived."""
        assert plan.deal
        attempts: list[Played] = []
        draws, salt = plan.deal.draws(), self.game_seed(plan.code, plan.seed)
        while not self.spent and (arranged := stacker.arrange(plan.deal, salt + len(attempts))):
            deal, order = arranged
            places = stacker.places(draws)
            setup = in_order(stacker.pile, order, self.seed, secret)
            played = self.run(replace(plan, deal=deal), setup)
            if not played.arrivals:
                return [*attempts, played]
            if stacker.confirm(deal, order, played.arrivals, played):
                self._retries += 1
                return [*attempts, replace(played, arrived=True)]
            attempts.append(played)
            self._retries -= 1
            if self._retries < 0 or len(attempts) == _ATTEMPTS or stacker.places(draws) == places:
                break
        return attempts

    def rerun(self, before: Played, setup: Setup) -> Played:
        """As `run`, for an edited copy. If that does just the same, `before` itself is returned."""
        if setup.trace:
            return self.run(before.plan, setup)
        player = Player(self.spec, before.plan, self._prompts.role)
        echo = Echo(before.transcript, before.transcript.printed, player)
        run = talk(self.bench, self._completed(before.plan, setup), echo)
        if echo.was_repeated(run):
            return before
        if not echo.hand_over() or player.puzzled_by:
            return self.run(before.plan, setup)
        return self._played(before.plan, player.reader.finish(run))

    def run(self, plan: Plan, setup: Setup) -> Played:
        """Start again whenever something had to be learnt about the program first."""
        while True:
            player = Player(self.spec, plan, self._prompts.role)
            game = player.reader.finish(talk(self.bench, self._completed(plan, setup), player))
            if player.puzzled_by:
                self._prompts.learn(player.puzzled_by, game, player.reader.block)
            elif self._clock_seeds is None and game.ending.seeds:
                self._clock_seeds = clock_seeds(self.bench, game)
            else:
                return self._played(plan, game)

    def _completed(self, plan: Plan, setup: Setup) -> Setup:
        """With room for all the plan's rounds, and with what is known of seeds from the clock."""
        if plan.rounds > 1:
            setup = replace(setup, prompts=self.bench.limits.prompts * plan.rounds)
        if setup.clock_seeds != (self._clock_seeds or ()):
            setup = replace(setup, clock_seeds=self._clock_seeds or ())
        return setup

    def _played(self, plan: Plan, game: GameTranscript) -> Played:
        return Played(plan, game.setup, game, arrivals_in(game.rounds[0], self.spec.rules))
