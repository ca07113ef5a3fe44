"""Where the referee writes while it follows one game. Only the frozen judgement leaves the referee."""

from functools import cached_property
from typing import NamedTuple

from grader._blackjack.game.cards import FACE_DOWN, Hand, has_unseen
from grader._blackjack.transcript.events import GameTranscript
from grader._model.faults import Account, Circumstance, Fault, Sighting, Situation, Verdict

from . import faults
from .habits import Closing, Habits
from .symptoms import accounts_for, any_of

AFTER_BAD_INPUT = Circumstance(
    "bad-input",
    "bad input",
    "Bad input must change nothing. What does your loop do before it checks the move?",
    takes_blame=True,
)
IN_LATER_ROUND = Circumstance(
    "rounds",
    "the first round",
    "Which variables must start afresh in each round, and which must carry over?",
    takes_blame=True,
)
# A split or a double is part of the game, so the rule that it breaks keeps the blame.
AFTER_SPLIT = Circumstance(
    "split", "a split", "Follow this game from `split`. Is each hand dealt with by itself?", takes_blame=False
)
AFTER_DOUBLE = Circumstance(
    "double",
    "a double",
    "Follow this game from `double`. What does that path skip that `hit` does not?",
    takes_blame=False,
)
_ACES_IN_A_HAND = ("an ace", "two aces")


class Judgement(NamedTuple):
    verdict: Verdict
    closings: tuple[Closing, ...]  # for learning the program's habits


class Scorecard:
    def __init__(self, transcript: GameTranscript, habits: Habits) -> None:
        self.ending, self.spec = transcript.ending, transcript.spec
        self.transcript, self.habits, self.rules = transcript, habits, transcript.spec.rules
        self.notes: set[str] = set()
        self.closings: list[Closing] = []
        self.other_lines: dict[int, list[int]] = {}  # by a beat's first line; several checks ask for them
        self._held: set[Situation] = set()
        self._sightings: dict[tuple[type[Fault], Situation, bool], Sighting] = {}
        self._circumstances: frozenset[Circumstance] = frozenset()
        self._ever: frozenset[Circumstance] = frozenset()
        self._round: list[Sighting] = []
        self._prompts = 0
        self._doubts: tuple[Account, ...] = ()

    def start_round(self, later: bool) -> None:
        self._close_round()
        self._circumstances, self._doubts = frozenset(), ()
        if later:
            self.enter(IN_LATER_ROUND)

    def start_beat(self, prompts: int) -> None:
        self._prompts = prompts

    def enter(self, circumstance: Circumstance) -> None:
        self._circumstances |= {circumstance}
        self._ever |= {circumstance}

    def doubt_the_rest(self, account: Account) -> None:
        """Whatever else goes wrong in this round may come of such a fault."""
        self._doubts += (account,)

    def doubt_after_last_fault(self) -> None:
        if self._round:
            self.doubt_the_rest(any_of(type(self._round[-1].fault)))

    def held(self, *situations: Situation) -> None:
        self._held.update(situations)

    def broke(self, situation: Situation, fault: Fault, line: int | None, *doubts: Account | None) -> None:
        """`doubts` pick out other faults that would account for this one, in this game."""
        if not self._is_charged(situation, fault):
            return
        accounts = tuple(doubt for doubt in (*self._doubts, *doubts) if doubt and not doubt(fault))
        self._round.append(Sighting(fault, situation, line, self._prompts, self._circumstances, accounts))

    def _is_charged(self, situation: Situation, fault: Fault) -> bool:
        """A program may hide a card where the assignment does not, which is a matter of its display."""
        if situation.rule == "hole-card" and not self.spec.assigned.rules.hole_card:
            return False
        return self.spec.wording == "exact" or not isinstance(fault, faults.OF_WORDING)

    def kinds_this_round(self) -> set[type[Fault]]:
        return {type(sighting.fault) for sighting in self._round}

    @property
    def clean(self) -> bool:
        return not self._sightings and not self._round

    def judgement(self) -> Judgement:
        self._close_round()
        sightings = tuple(self._sightings.values())
        verdict = Verdict(sightings, frozenset(self._held), frozenset(self.notes), self._ever)
        return Judgement(verdict, tuple(self.closings))

    def _close_round(self) -> None:
        """Keep the first sighting of each kind in each situation."""
        for sighting in self._round:
            key = type(sighting.fault), sighting.situation, sighting.fault.hides_result
            if key not in self._sightings:
                earlier = [other.fault for other in self._round if other.prompts <= sighting.prompts]
                accounts = sighting.accounts + accounts_for(sighting.fault, earlier)
                self._sightings[key] = sighting._replace(accounts=accounts, conditions=self._aces)
        self._round = []

    @cached_property
    def _aces(self) -> frozenset[str]:
        """An own display may show few counts. Without these, a mistake with aces would explain anything."""
        if not self.spec.own_display:
            return frozenset()
        blocks = [block for beats in self.transcript.rounds for beat in beats for block in beat.blocks]
        hands = [hand for block in blocks for hand in (*block.hands, block.dealer)]
        return frozenset(_ACES_IN_A_HAND[: max(map(_possible_aces, hands), default=0)])


def _possible_aces(hand: Hand) -> int:
    """A card that stays face down can bust a hand only beside another ace."""
    if has_unseen(hand):
        return len(hand)
    aces = sum(card.is_ace for card in hand)
    return aces + hand.count(FACE_DOWN) if aces else 0
