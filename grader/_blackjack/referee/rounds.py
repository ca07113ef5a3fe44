"""Follows one round beat by beat: checks each block, and hands each move and the ending to their referees."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from grader._blackjack.game.cards import FACE_DOWN, Hand, has_unseen, without
from grader._blackjack.game.rules import BEST
from grader._blackjack.transcript.blocks import Block
from grader._blackjack.transcript.events import Beat
from grader._model.faults import FAILED_RUNS, Fault

from . import faults, situations
from .ace_checks import is_open_to_doubt
from .block_checks import check_bet, check_contents, check_face_down, check_format
from .moves import MoveReferee
from .result_checks import check_chips
from .scorecard import AFTER_BAD_INPUT, Scorecard
from .showdown import Showdown
from .symptoms import any_of, thinks_21
from .table import NothingToJudge, Table
from .turn import TurnReferee
from .uncounted_aces import check_uncounted_aces


class RoundPlayed(NamedTuple):
    finished: bool  # it reached the end of the round
    chips: int | None  # as it last showed them
    deal_faults: set[type[Fault]]


class RoundReferee:
    def __init__(self, sheet: Scorecard, beats: Sequence[Beat], chips: int | None) -> None:
        self._sheet, self._beats, self._ending, self._chips = sheet, beats, sheet.ending, chips
        self._rules = sheet.rules
        self._checked: Block | None = None
        self._deal_faults: set[type[Fault]] = set()

    def judge(self) -> RoundPlayed:
        table = None
        try:
            if is_open_to_doubt(self._beats, self._rules):
                return RoundPlayed(False, None, self._deal_faults)
            for index, beat in enumerate(self._beats):
                self._sheet.start_beat(beat.prompts)
                if beat.is_bad_input(self._rules) and not beat.is_loose_move(self._sheet.spec):
                    self._sheet.enter(AFTER_BAD_INPUT)
                blocks = self._check_blocks(beat)
                table = table or self._deal(beat, blocks)
                if self._follow(table, beat, blocks, self._beats[index:]):
                    return RoundPlayed(True, self._chips, self._deal_faults)
        except NothingToJudge:
            if beat is not self._beats[-1]:
                self._sheet.doubt_after_last_fault()
        finally:
            self._check_ending(table)
        return RoundPlayed(False, None, self._deal_faults)

    def _failed_in(self, beat: Beat) -> bool:
        return self._ending.failed and beat is self._sheet.transcript.last_beat

    def _check_blocks(self, beat: Beat) -> list[Block]:
        """Returns those that belong to this round."""
        sheet, blocks = self._sheet, list(beat.blocks)
        if self._failed_in(beat):
            blocks = [block for block in blocks if not block.flaw]  # it may have stopped halfway through one
            if self._ending.runaway:
                del blocks[1:]
        if beat.results and self._checked:
            # A program may go straight on to deal again.
            held = self._checked.held
            blocks = [
                block for block in blocks if block.end < beat.results[0] or not without(held, block.held)
            ]
        for block in blocks:
            if len(beat.results) > len(block.hands) and block.start > beat.results[0]:
                sheet.doubt_the_rest(any_of(faults.TwoResults))  # the ending is being played over again
            check_format(sheet, block)
            is_dealers_own = self._checked is not None and self._checked.dealer == block.dealer
            if block.shows_one_hand_twice and not is_dealers_own:
                sheet.broke(situations.BLOCK_FORMAT, faults.SameHandTwice(), block.lines["dealer_hand"])
                raise NothingToJudge
            if not block.readable:
                raise NothingToJudge
            check_contents(sheet, block, self._checked)
            self._checked = block
        return blocks

    def _deal(self, beat: Beat, blocks: list[Block]) -> Table:
        sheet, rules = self._sheet, self._rules
        if not blocks:
            return self._unshown_deal(beat)
        if beat.too_soon is not None:
            sheet.broke(situations.FIRST_BLOCK, faults.BlockDuringDeal(), beat.too_soon)
        block = blocks[0]
        player, dealer = block.hands[0], block.dealer
        sheet.held(situations.FIRST_BLOCK)
        if (
            len(player) == 2 < len(dealer)
            and rules.dealer_draws(dealer[:-1])
            and not rules.dealer_draws(dealer)
        ):
            doubt = thinks_21(block.number("player_count") or 0)
            sheet.broke(situations.DEALER_WAITS, faults.DealerEarly(), block.lines["dealer_hand"], doubt)
        elif len(player) != 2 or len(dealer) != 2:
            line = block.lines["player_hand" if len(player) != 2 else "dealer_hand"]
            sheet.broke(situations.TWO_EACH, faults.OpeningSize(len(player), len(dealer)), line)
        else:
            sheet.held(situations.TWO_EACH)
        if len(block.hands) > 1:
            sheet.broke(situations.TWO_EACH, faults.LeftoverHand(), block.lines["second_hand"])
        check_bet(sheet, block, doubled=False)
        self._deal_faults = sheet.kinds_this_round()
        if len(block.hands) > 1 or rules.count(player) > BEST:
            raise NothingToJudge  # no round can start like this
        return Table(rules, block, natural=rules.natural(player, self._dealers_first_cards()))

    def _dealers_first_cards(self) -> Hand:
        """As soon as the round shows them."""
        shown = (block.dealer for beat in self._beats for block in beat.blocks)
        hand = next((hand for hand in shown if FACE_DOWN not in hand), ())
        is_shuffled = self._sheet.habits.reorders_dealer and self._sheet.spec.frees_the_hole_card
        return () if (is_shuffled or has_unseen(hand)) and len(hand) > 2 else hand[:2]

    def _unshown_deal(self, beat: Beat) -> Table:
        sheet = self._sheet
        later = next((block for later in self._beats[1:] for block in later.blocks), None)
        flooded = self._ending.kind == "output"  # its blocks may be in what was cut off
        dialect = sheet.spec.own_display
        if dialect and not later and (beat.asks != "move" or dialect.shows("player_hand", "deal")):
            raise NothingToJudge  # a rare deal may be told in lines that were never learnt
        if not later and not flooded and not self._failed_in(beat):
            kind = faults.NoOpeningBlock if self._ending.failed else faults.NoBlock
            sheet.broke(situations.FIRST_BLOCK, kind(), beat.end if beat.end >= 0 else None)
        if not later:
            raise NothingToJudge
        sheet.broke(situations.FIRST_BLOCK, faults.NoOpeningBlock(), beat.end)
        # The first cards of the first block that it does show are the best guess.
        dealer = (FACE_DOWN, *later.dealer[1:2]) if self._rules.hole_card else later.dealer[:2]
        guess = replace(later, hands=(later.hands[0][:2],), dealer=dealer, values={})
        return Table(self._rules, guess, natural=self._rules.natural(guess.hands[0]))

    def _follow(self, table: Table, beat: Beat, blocks: list[Block], rest: Sequence[Beat]) -> bool:
        """Judge one beat. Returns whether it ended the round."""
        sheet = self._sheet
        # After a whole result the game can still be judged, and a crash counts as well.
        whole = len(beat.results) == len(table.block.hands) and not self._ending.runaway
        cut_off = self._failed_in(beat) and not whole
        if beat.extra_question is not None:
            asked = sheet.transcript.lines[beat.extra_question].strip() or beat.prompt
            sheet.broke(situations.FIRST_PROMPT, faults.ExtraQuestion(asked), beat.extra_question)
        if beat.move is None:
            move, blocks = "deal", blocks[1:]
        elif cut_off and not blocks:
            raise NothingToJudge
        else:
            move, blocks = MoveReferee(sheet, table, rest, blocks).judge()
        if cut_off:
            raise NothingToJudge
        if not self._failed_in(beat) and not beat.is_bad_input(self._rules):
            sheet.held(*table.phases(beat))
        if self._rules.deal_only:
            self._check_deal_only(table, beat)
            return True
        check_uncounted_aces(sheet, table, beat)
        if not (last_move := TurnReferee(sheet, table, beat, blocks).judge(move)):
            return False
        outcomes = Showdown(sheet, table, beat, blocks).judge(last_move)
        if self._rules.chips and not self._failed_in(beat):
            self._chips = check_chips(sheet, beat, self._chips, outcomes, table.doubled)
        return True

    def _check_deal_only(self, table: Table, beat: Beat) -> None:
        check_face_down(self._sheet, table.block)
        if beat.asks:
            self._sheet.notes.add("plays-on")  # a finished game is a fair thing to hand in early
        elif len(beat.blocks) > 1:
            self._sheet.broke(situations.FIRST_BLOCK, faults.SecondBlock(), beat.blocks[1].start)

    def _check_ending(self, table: Table | None) -> None:
        beat, ending = self._beats[-1], self._ending
        if not self._failed_in(beat):
            return
        self._sheet.start_beat(beat.prompts)
        bad_input = beat.is_bad_input(self._rules)
        if any(earlier.is_bad_input(self._rules) for earlier in self._beats):
            self._sheet.enter(AFTER_BAD_INPUT)
        if bad_input:
            situation = situations.BAD_WORD if (beat.move or "").strip() else situations.BAD_BLANK
        else:
            situation = table.phases(beat)[-1] if table else situations.RUNS_DEAL
        failure = FAILED_RUNS[ending.kind](
            ending, beat.move and self._sheet.spec.words.typed(beat.move), bad_input
        )
        self._sheet.broke(situation, failure, beat.end if beat.end >= 0 else None)
