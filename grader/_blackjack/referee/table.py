"""The referee's picture of a round: the cards as the program last showed them, and whose turn it is."""

from dataclasses import dataclass

from grader._blackjack.game.cards import FACE_DOWN, SEATS, Hand, without
from grader._blackjack.game.rules import BEST, Outcome, Rules
from grader._blackjack.transcript.blocks import Block
from grader._blackjack.transcript.events import Beat
from grader._model.faults import Account, Fault, Situation

from . import faults, situations
from .symptoms import SLIPS_IN_A_TURN, any_of


class NothingToJudge(Exception):
    """The rest of the round cannot be read, or could only repeat a fault that is already recorded."""


@dataclass
class Table:
    rules: Rules
    block: Block
    active: int = 0  # the hand being played; past the last once the turn is over
    doubled: bool = False
    unshown: int = 0  # cards that the player has taken and no block has shown yet
    natural: Outcome | None = None  # the result that the deal brings at once

    @property
    def is_split(self) -> bool:
        return len(self.block.hands) > 1

    @property
    def turn_over(self) -> bool:
        return self.active >= len(self.block.hands)

    @property
    def current(self) -> int:
        """The hand being played, or the last to have been."""
        return min(self.active, len(self.block.hands) - 1)

    @property
    def count(self) -> int:
        return self.rules.count(self.block.hands[self.current])

    @property
    def totals(self) -> list[int]:
        return [self.rules.count(hand) for hand in self.block.hands]

    @property
    def shown_count(self) -> int | None:
        """The count that the program seems to go by. None if it showed no number, or has none to show."""
        field = f"{SEATS[self.current]}_count"
        return self.block.number(field) if field in self.block.values or self.block.carried else self.count

    def new_cards(self, block: Block) -> Hand:
        return without(block.held, self.block.held)

    def dealer_drew(self, block: Block) -> bool:
        return len(block.dealer) > len(self.block.dealer)

    def may_hide_a_natural(self, dealer: Hand) -> bool:
        """Whether the dealer's face-down card could be what ended the round."""
        could_make_21 = dealer[-1:] == (FACE_DOWN,) or any(card.value in (1, 10) for card in dealer)
        return self.rules.dealer_naturals and FACE_DOWN in dealer and could_make_21

    def split_doubt(self, fault: Fault) -> Account | None:
        """Nothing shows which split hand is being played, so any slip in a turn can look like another."""
        if not self.is_split or isinstance(fault, faults.SplitAllowed | faults.DoubleAllowed):
            return None
        kinds = [kind for kind in SLIPS_IN_A_TURN if not isinstance(fault, kind)]
        if any(
            self.block.number(f"{seat}_count") != total
            for seat, total in zip(SEATS, self.totals, strict=False)
        ):
            kinds.append(faults.Miscount)
        return any_of(*kinds)

    def phases(self, beat: Beat) -> tuple[Situation, ...]:
        """The parts of the program that this beat has run, in order."""
        if beat.move is None:
            return (situations.RUNS_DEAL,)
        dealer: tuple[Situation, ...] = (situations.RUNS_DEALER,)
        if not self.rules.hole_card:
            draws = self.rules.dealer_draws(self.block.dealer)
            dealer += (situations.RUNS_DEALER_DRAWS if draws else situations.RUNS_DEALER_STANDS,)
        if beat.move == "stand":
            return (situations.RUNS_HIT,) if beat.asks == "move" and self.is_split else dealer
        if min(self.totals) > BEST:
            return situations.RUNS_HIT, situations.RUNS_BUST
        if beat.asks != "move" and (self.turn_over or self.count == BEST):
            return situations.RUNS_HIT, *dealer
        return (situations.RUNS_HIT,)
