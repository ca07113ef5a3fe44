"""Judges whether the player's turn rightly went on or ended after a move."""

from dataclasses import replace

from grader._blackjack.game.cards import FACE_DOWN, Hand, face_up, without
from grader._blackjack.game.rules import BEST
from grader._blackjack.transcript.blocks import Block
from grader._blackjack.transcript.events import Beat
from grader._model.faults import Account, Fault, Situation

from . import faults, situations
from .block_checks import check_face_down
from .result_checks import announced
from .scorecard import Scorecard
from .symptoms import any_miscount, any_of, behind_the_dealer, thinks_21
from .table import NothingToJudge, Table


class TurnReferee:
    def __init__(self, sheet: Scorecard, table: Table, beat: Beat, blocks: list[Block]) -> None:
        """`blocks` is those that came after the move's own."""
        self._sheet, self._table, self._beat, self._blocks = sheet, table, beat, blocks
        self._rules = sheet.rules

    def judge(self, move: str) -> str | None:
        """What ended the turn: the move, or "21" if the program stopped there. None if it goes on."""
        table = self._table
        asks = self._beat.asks == "move"
        if table.natural and self._natural_ends_the_turn(move, asks):
            table.active = 1
        elif move == "hit" and self._rules.ends_the_turn(table.block.hands[0]):
            self._check_stop_on_21(asks)
        if not asks:
            return self._ends(move)
        if table.turn_over:
            self._asked_too_late(move)
            if self._beat.results or any(map(table.dealer_drew, self._blocks)):
                return move
            if move == "deal" or table.doubled or table.is_split:
                raise NothingToJudge
            table.active = table.current
        else:
            self._goes_on(move)
        return None

    def _natural_ends_the_turn(self, move: str, asks: bool) -> bool:
        """Where the settings let play go on after a natural, the program may stop whenever it notices."""
        if self._rules.deciding_21 == "ends":
            return move == "deal"
        hand = self._table.block.hands[0]
        was_hit = len(hand) > 2 and self._rules.count(hand[:2]) == BEST  # so it is a natural no longer
        return not asks and not was_hit

    def _check_stop_on_21(self, asks: bool) -> None:
        rules = self._rules
        doubt = any_miscount if self._table.shown_count != BEST else None
        if not asks:
            self._sheet.held(situations.STOPS_ON_21)
        elif rules.hit_to_21 == "ends_turn":
            self._broke(situations.STOPS_ON_21, faults.AsksOn21(), self._beat.end, doubt)
        elif rules.deciding_21 == "ends":
            self._broke(situations.WINNING_21, faults.Winning21Missed(), self._beat.end, doubt)
            raise NothingToJudge

    def _goes_on(self, move: str) -> None:
        sheet, table, beat = self._sheet, self._table, self._beat
        if beat.results:
            is_loss = announced(sheet, beat) == "loss"
            if move == "hit" and not table.is_split and is_loss:
                fault = faults.EarlyBust(table.count, asked=True)
                self._broke(situations.after_hit(table.count), fault, beat.results[0], self._thinks_bust())
            else:
                early = faults.EarlyResult(table.count, is_loss)
                self._broke(situations.NO_RESULT_YET, early, beat.results[0])
        elif move == "hit" and not table.unshown and table.count <= BEST:
            sheet.held(situations.after_hit(table.count))
        if move == "deal":
            sheet.held(situations.FIRST_PROMPT)
            if not table.natural:
                sheet.held(situations.NO_NATURAL)
        elif move == "hit":
            sheet.held(situations.NEXT_PROMPT, situations.NO_RESULT_YET)
        for block in beat.blocks[-1 - len(self._blocks) :] if move != "deal" else beat.blocks:
            self._check_unchanged(block, move)

    def _check_unchanged(self, block: Block, move: str) -> None:
        table = self._table
        if table.dealer_drew(block):
            needless = move == "hit" and not self._rules.dealer_draws(table.block.dealer)
            if needless:
                self._broke(situations.HIT, faults.HitToDealer(), block.lines["dealer_hand"])
            else:
                self._broke(situations.DEALER_WAITS, faults.DealerEarly(), block.lines["dealer_hand"])
            table.block = replace(table.block, dealer=block.dealer)
        self._check_player_unchanged(block)
        if FACE_DOWN not in block.dealer and (lost := without(face_up(table.block.dealer), block.dealer)):
            self._broke(situations.DECK_AFTER_DRAW, faults.CardLost(lost[0]), block.lines["dealer_hand"])
            raise NothingToJudge
        check_face_down(self._sheet, block)

    def _check_player_unchanged(self, block: Block) -> None:
        table = self._table
        new = table.new_cards(block)
        if len(new) > table.unshown:
            self._broke(situations.HIT, faults.UnaskedCard(new[0]), block.lines["player_hand"])
        if new:
            table.block, table.unshown = replace(block, dealer=table.block.dealer), 0

    def _asked_too_late(self, move: str) -> None:
        table, line = self._table, self._beat.end
        hand, shown = table.block.hands[-1], table.shown_count
        if move == "deal" and table.natural in ("loss", "tie"):
            account = behind_the_dealer(self._sheet.spec)
            self._broke(situations.DEALER_NATURAL, faults.DealerNaturalMissed(), line, account)
        elif move == "deal" and table.natural:
            doubt = any_miscount if shown != BEST else None
            self._broke(situations.natural(table.natural), faults.NaturalMissed(hand), line, doubt)
        elif move == "hit":
            doubt = any_miscount if shown is None or shown <= BEST else None
            self._broke(situations.after_hit(table.count), faults.AsksAfterBust(table.count), line, doubt)
        elif move == "double":
            self._broke(situations.DOUBLE, faults.DoubleAsks(), line)
        else:
            self._broke(situations.STAND, faults.StandAsks(), line)

    def _ends(self, move: str) -> str:
        sheet, table = self._sheet, self._table
        if self._blocks:
            self._check_player_unchanged(self._blocks[-1])
        if table.unshown:
            raise NothingToJudge
        if table.count > BEST and not table.is_split:
            table.active = 1
        on_21 = table.active == len(table.block.hands) - 1 and table.count == BEST
        if not table.turn_over and not on_21:
            self._ended_too_soon(move)
            return move
        if table.is_split:
            sheet.held(situations.SPLIT_PLAYED)
        if move == "stand":
            sheet.held(situations.STAND)
        elif move == "double":
            sheet.held(situations.DOUBLE)
        return "21" if on_21 else move

    def _ended_too_soon(self, move: str) -> None:
        """Raises unless the dealer went on to play, so that the ending can still be judged."""
        sheet, table, rules, count = self._sheet, self._table, self._rules, self._table.count
        dealer = self._blocks[-1].dealer if self._blocks else table.block.dealer
        dealer_done = FACE_DOWN not in dealer and not rules.dealer_draws(dealer)
        said, line = announced(sheet, self._beat), self._missing_prompt_line()
        if table.is_split and len(table.block.hands[1]) == 2:
            self._broke(situations.SPLIT_PLAYED, faults.SplitCutShort(), line)
            raise NothingToJudge
        if move == "deal" and rules.naturals and (said == "blackjack" or (said == "win" and not dealer_done)):
            fault = faults.FalseNatural(count, table.block.hands[0])
            self._broke(situations.NO_NATURAL, fault, line, thinks_21(table.shown_count))
            raise NothingToJudge
        if move == "deal" and table.may_hide_a_natural(dealer) and said == "loss":
            if not sheet.spec.own_display:  # in which it may be told in a word
                line = table.block.lines["dealer_hand"]
                self._broke(situations.HOLE_TURNED, faults.HoleNeverTurned(), line)
            raise NothingToJudge
        beaten = dealer_done and count <= rules.count(dealer) <= BEST
        if move == "deal":
            self._broke(situations.FIRST_PROMPT, faults.NoPrompt(count), line, *self._why_unasked(dealer))
        elif said == "loss" and not beaten and not self._dealer_had_a_turn(dealer_done):
            fault_line = self._beat.results[0] if self._beat.results else line
            early = faults.EarlyBust(count, asked=False)
            # It may have lost fairly, to a dealer who stopped too soon.
            fair = any_of(faults.TurnCut) if count <= rules.count(dealer) else None
            self._broke(situations.after_hit(count), early, fault_line, self._thinks_bust(), fair)
            raise NothingToJudge
        else:
            cut = faults.TurnCut(count, hits=len(table.block.hands[table.current]) - 2)
            like_a_bust = said == "loss" and not any(map(table.dealer_drew, self._blocks))
            bust = any_of(faults.EarlyBust) if like_a_bust or not said else None
            drew_too_soon = any_of(faults.DealerEarly) if said == "dealer_bust" else None
            self._broke(situations.NEXT_PROMPT, cut, line, thinks_21(table.shown_count), bust, drew_too_soon)
            if said != "loss":
                sheet.held(situations.HIT_TO_LESS)
        if not self._dealer_had_a_turn(dealer_done) and not (self._blocks and dealer_done):
            raise NothingToJudge

    def _why_unasked(self, dealer: Hand) -> tuple[Account | None, ...]:
        """The dealer may have been dealt 21, and the mistake be in what came of that."""
        table, by_its_count = self._table, thinks_21(self._table.shown_count)
        if not self._sheet.spec.own_display or not self._rules.dealer_naturals:
            return (by_its_count,)
        if table.may_hide_a_natural(dealer):
            return by_its_count, any_of(faults.NoResult, faults.NaturalBeaten, faults.NaturalResult)
        may_have_drawn_on_it = {1, 10} <= {card.value for card in dealer}
        return by_its_count, any_of(faults.DealerOverdraws) if may_have_drawn_on_it else None

    def _dealer_had_a_turn(self, dealer_done: bool) -> bool:
        """Whether the dealer visibly played: it drew, or turned its card over."""
        if not self._blocks:
            return False
        turned = FACE_DOWN in self._table.block.dealer and dealer_done
        return turned or self._table.dealer_drew(self._blocks[-1])

    def _missing_prompt_line(self) -> int:
        """What was printed in the prompt's place; or, if nothing was, the line before."""
        beat, lines = self._beat, self._sheet.transcript.lines
        first = max(beat.start, self._table.block.end + 1)
        return next((n for n in range(first, beat.end + 1) if lines[n].strip()), first - 1)

    def _thinks_bust(self) -> Account | None:
        shown = self._table.shown_count
        return any_miscount if shown is None or shown > BEST else None

    def _broke(self, situation: Situation, fault: Fault, line: int, *doubts: Account | None) -> None:
        self._sheet.broke(situation, fault, line, *doubts, self._table.split_doubt(fault))
