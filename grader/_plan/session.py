"""One program's games: plays a plan, stacked if it has a deal, and has it judged."""

import time
import zlib
from dataclasses import dataclass, replace
from functools import cached_property

from .._blackjack.cards import FACE_DOWN, SEATS, Deal, without
from .._blackjack.plans import Plan
from .._blackjack.player import Player
from .._blackjack.reader import Reader
from .._blackjack.referee import judge
from .._blackjack.rules import Spec
from .._blackjack.seen import Seen, cards_seen
from .._blackjack.verdict import Verdict
from .._driver.base import Driver
from .._driver.model import Ending, Setup
from .stacker import Stacker

_ATTEMPTS = 6
_SPARE_RETRIES = 80  # beyond one for every game that arrived
_SHORT_CPU_SECONDS = 0.1
_FOLLOW_UP_RUNAWAYS = 6
_WALL_PER_CPU_SECOND = 10


@dataclass
class Played:
    plan: Plan  # a deal has its suits
    setup: Setup
    reader: Reader
    ending: Ending
    seen: Seen | None
    arrived: bool = False  # the plan's cards reached their seats
    hidden: bool = False

    @cached_property
    def verdict(self) -> Verdict:
        # Judging many games in a row is about twice as fast as judging each between two forks.
        return judge(self.reader, self.ending)

    def fault_kinds(self) -> set[str]:
        return {fault.kind for fault in self.verdict.faults}

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(beat.move for beat in self.reader.rounds[0] if beat.move is not None)

    @property
    def deal(self) -> Deal | None:
        """The cards that were shown, with any that were stacked and never shown."""
        if not (self.arrived and self.plan.deal and self.seen):
            return self.seen.deal if self.seen else self.plan.deal
        planned, shown = self.plan.deal, self.seen.deal
        hands = {s: planned.of(s) + without(shown.of(s), (*planned.of(s), FACE_DOWN)) for s in SEATS}
        return Deal(**hands)

    @property
    def script(self) -> Plan:
        """The game as it went."""
        return replace(self.plan, deal=self.deal, moves=self.moves, stand_at=0)


class Session:
    def __init__(self, driver: Driver, spec: Spec, seed: int) -> None:
        self.driver, self.spec, self.seed = driver, spec, seed
        self.games: list[Played] = []  # those that count as evidence
        self.stacker: Stacker | None = None
        self.openings: dict[str, str] = {}  # answers to questions before the deal
        self._retries = _SPARE_RETRIES
        self._runaways = 0
        self._cpu = self._slowest = 0.0
        self._deadline = time.monotonic() + driver.limits.submission_cpu_seconds * _WALL_PER_CPU_SECOND

    @property
    def spent(self) -> bool:
        """Whether the submission has used its budget."""
        limits = self.driver.limits
        used_up = self._runaways >= limits.runaway_games or self._cpu > limits.submission_cpu_seconds
        return used_up or time.monotonic() > self._deadline

    def renew_budget(self) -> None:
        """Allow a few more games, to look into what was found."""
        self._runaways = min(self._runaways, max(1, self.driver.limits.runaway_games - _FOLLOW_UP_RUNAWAYS))

    def game_seed(self, *what: object) -> int:
        return zlib.crc32(repr((self.seed, *what)).encode()) % 1_000_000_000

    def play(self, plan: Plan, hidden: bool = False) -> Played | None:
        """Play and keep a game. None if the budget is spent or the deal cannot be stacked."""
        if not plan.deal:
            return None if self.spent else self.keep(self.run(plan, Setup(plan.seed, plan.luck)), hidden)
        attempts = self.stack(plan, self.stacker) if self.stacker else []
        for played in attempts:
            self.keep(played, hidden)
        return attempts[-1] if attempts else None

    def keep(self, played: Played, hidden: bool = False) -> Played:
        played.hidden = hidden
        self.games.append(played)
        return played

    def stack(self, plan: Plan, stacker: Stacker) -> list[Played]:
        """Every attempt at the plan's deal. Only the last can have arrived."""
        assert plan.deal
        attempts: list[Played] = []
        draws, salt = plan.deal.draws(), self.game_seed(plan.code, plan.seed)
        while not self.spent and (arranged := stacker.arrange(plan.deal, salt + len(attempts))):
            deal, order = arranged
            places = stacker.places(draws)
            played = self.run(replace(plan, deal=deal), Setup(self.seed, pile=stacker.pile, order=order))
            attempts.append(played)
            if not played.seen:
                break
            played.arrived = stacker.confirm(deal, order, played.seen, played.fault_kinds)
            self._retries += 1 if played.arrived else -1
            if played.arrived or self._retries < 0 or len(attempts) == _ATTEMPTS:
                break
            if stacker.places(draws) == places:
                break
        return attempts

    def run(self, plan: Plan, setup: Setup) -> Played:
        """Play a game without keeping it."""
        if self._runaways:
            # It has had its full time once. Further hangs need only be told from its slowest game.
            short = min(max(_SHORT_CPU_SECONDS, 10 * self._slowest), self.driver.limits.cpu_seconds)
            setup = replace(setup, cpu_seconds=short)
        player = Player(self.spec, plan, self.openings)
        tail, ending = self.driver.play(setup, player)
        if ending.kind != "stopped":
            player.reader.printed(tail, waiting=False)
        self._charge(setup, ending)
        reader = player.reader
        return Played(plan, setup, reader, ending, cards_seen(reader.rounds[0], self.spec.rules))

    def _charge(self, setup: Setup, ending: Ending) -> None:
        limits = self.driver.limits
        self._cpu += min(max(ending.cpu, 0), limits.cpu_seconds)
        if setup.survey or setup.trace:
            return  # watching makes a game slow
        if not ending.runaway:
            self._slowest = max(self._slowest, ending.cpu)
        elif ending.kind == "wall" or (ending.kind == "cpu" and not ending.cpu):
            self._runaways += limits.runaway_games // 2 + 1  # these cannot be cut short
        else:
            self._runaways += 1


def pardon(games: list[Played]) -> None:
    """Drop what one game alone made look like a fault, where other games explain it."""
    notes = {note for played in games for note in played.verdict.notes}
    for played in games:
        played.verdict.faults = [fault for fault in played.verdict.faults if notes.isdisjoint(fault.unless)]
