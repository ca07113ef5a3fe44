"""Judges what follows the player's turn: the final block, the dealer's cards and the result."""

from collections.abc import Sequence

from grader._blackjack.game.cards import FACE_DOWN, SEATS, SUITS, face_up, without
from grader._blackjack.game.rules import BEST, PAYS, Outcome
from grader._blackjack.transcript.blocks import Block
from grader._blackjack.transcript.events import Beat
from grader._blackjack.transcript.hands import cards_named
from grader._model.faults import Account, Fault, Situation

from . import faults, situations
from .ace_checks import check_ace_was_asked
from .block_checks import check_bet
from .dealer_checks import check_dealer
from .habits import Closing, gist
from .result_checks import announced, check_bust_line, check_last_line, check_result, other_lines, said_before
from .scorecard import Scorecard
from .symptoms import any_miscount, any_of, behind_the_dealer, dealer_miscount, same_result_with_no_draw
from .table import NothingToJudge, Table


class Showdown:
    def __init__(self, sheet: Scorecard, table: Table, beat: Beat, blocks: list[Block]) -> None:
        """`blocks` is those that came after the last move's own."""
        self._sheet, self._table, self._beat, self._blocks = sheet, table, beat, blocks
        self._rules, self._totals = sheet.rules.against(table.count), table.totals
        self._final = blocks[-1] if blocks else table.block

    def judge(self, move: str) -> Sequence[Outcome]:
        """`move` ended the turn. Returns the outcomes that the chips should follow, if they are known."""
        sheet, table, final = self._sheet, self._table, self._final
        lost = without(table.block.held, final.held) + without(face_up(table.block.dealer), final.dealer)
        if lost:
            line = final.lines["dealer_hand" if lost[0] in table.block.dealer else "player_hand"]
            if FACE_DOWN not in final.dealer:
                sheet.broke(situations.DECK_AFTER_DRAW, faults.CardLost(lost[0]), line)
                raise NothingToJudge
        if self._blocks:
            check_bet(sheet, final, table.doubled)
        natural = table.natural if move == "deal" else self._natural_played_past()
        if natural and table.is_split:
            raise NothingToJudge  # a second hand came unasked, which is recorded
        if natural:
            known = self._after_natural(natural)
        elif min(self._totals) > BEST:
            plays_on = self._rules.dealer_after_bust == "plays"
            known = self._dealers_turn_after_bust() if plays_on else self._after_bust()
            check_bust_line(sheet, self._beat, final)
        elif self._rules.wins_by_hitting(table.block.hands[0]):
            known = self._after_winning_21()
        else:
            if self._rules.ace_choice != "never" and move == "stand":
                check_ace_was_asked(sheet, table.block.hands[0], self._beat.start - 1)
            known = self._dealers_turn(move)
        outcomes: Sequence[Outcome] = ()
        if known and (chosen := self._result_of_its_choice()):
            outcomes = [chosen]
        elif known:
            outcomes = check_result(sheet, self._beat, table, self._final, natural)
            self._note_closing(natural)
        check_last_line(sheet, self._beat, len(self._totals))
        return outcomes

    def _natural_played_past(self) -> Outcome | None:
        """The result that a natural settled, in a round that the settings allowed to go on."""
        rules, hand, dealer = self._rules, self._table.block.hands[0], self._final.dealer
        if rules.deciding_21 == "ends" or self._totals[0] > BEST:
            return None
        has_one = rules.natural(hand) or (len(dealer) == 2 and rules.dealer_natural(dealer))
        return rules.result(hand, dealer) if has_one else None

    def _result_of_its_choice(self) -> Outcome | None:
        """What it announced, if that is not the reference's result and is just as right."""
        if self._table.is_split or len(self._beat.results) > 1:
            return None
        fair = self._rules.other_fair_results(self._table.block.hands[0], self._final.dealer)
        said = announced(self._sheet, self._beat) if fair else None
        return said if said in fair else None

    def _note_closing(self, natural: Outcome | None) -> None:
        rules, dealer, total = self._rules, self._final.dealer, self._totals[0]
        opening = self._table.block.dealer
        if len(self._totals) == 1:
            lines = tuple([self._sheet.transcript.lines[n] for n in other_lines(self._sheet, self._beat)])
            outcome = natural or rules.compared(self._table.block.hands[0], dealer)
            low = FACE_DOWN not in opening and rules.dealer_draws(opening)
            exact, earlier = bool(self._beat.results), said_before(self._sheet, self._beat)
            self._sheet.closings.append(Closing(lines, outcome, exact, total > BEST, low, earlier))

    def _after_natural(self, natural: Outcome) -> bool:
        if self._table.may_hide_a_natural(self._final.dealer) and self._sheet.spec.own_display:
            return PAYS[announced(self._sheet, self._beat) or "win"] > 0  # or the dealer may have one too
        if self._table.dealer_drew(self._final) and not self._rules.dealer_may_draw_in_vain:
            missed = faults.NaturalMissed(self._table.block.hands[0])
            doubt = any_miscount if self._table.shown_count != BEST else None
            self._sheet.broke(situations.natural(natural), missed, self._final.lines["dealer_hand"], doubt)
            return False
        return True

    def _after_winning_21(self) -> bool:
        sheet, table = self._sheet, self._table
        self._final = last = self._beat.blocks[-1] if self._beat.blocks else self._final
        if announced(sheet, self._beat) != "loss":
            sheet.held(situations.HIT_TO_21)
        if table.dealer_drew(last) and not self._rules.dealer_may_draw_in_vain:
            doubt = any_miscount if table.shown_count != BEST else None
            self._broke(situations.WINNING_21, faults.Winning21Missed(), last.lines["dealer_hand"], doubt)
            return False
        return True

    def _dealers_turn_after_bust(self) -> bool:
        """Returns whether the dealer's last hand is known."""
        table, total = self._table, self._totals[-1]
        self._final = last = self._beat.blocks[-1] if self._beat.blocks else self._final
        if FACE_DOWN in last.dealer or (
            self._rules.dealer_draws(last.dealer) and not table.dealer_drew(last)
        ):
            rests = faults.DealerRestsAfterBust(total)
            self._broke(situations.after_hit(total), rests, self._result_line(), self._dealer_doubt())
            return False
        if self._beat.asks != "move":
            self._sheet.held(situations.after_hit(total))
        check_dealer(self._sheet, table.block, last, self._totals)
        return True

    def _after_bust(self) -> bool:
        table, total = self._table, self._totals[-1]
        last = self._beat.blocks[-1] if self._beat.blocks else self._final
        line = last.lines["dealer_hand"] if table.dealer_drew(last) else self._told_of_a_draw()
        if self._rules.dealer_after_bust == "free":
            line, self._final = None, last
        if line is not None:
            shown = table.shown_count
            doubt = any_miscount if shown is None or shown <= BEST else None
            self._broke(situations.after_hit(total), faults.DealerAfterBust(total), line, doubt)
            self._final = last
        elif self._beat.asks != "move":
            self._sheet.held(situations.after_hit(total))
            self._check_for_an_unseen_draw()
        return True

    def _check_for_an_unseen_draw(self) -> None:
        """After a bust, only a dealer who drew can tie or bust. Other games tell if it is said regardless."""
        sheet, rules, dealer, total = self._sheet, self._rules, self._final.dealer, self._totals[-1]
        if rules.dealer_after_bust != "stops" or FACE_DOWN in dealer or not rules.dealer_draws(dealer):
            return
        said = announced(sheet, self._beat)
        if len(self._beat.results) == 1 and said in ("tie", "dealer_bust"):
            line = self._result_line()
            fault = faults.UnseenDrawAfterBust(total, rules.count(dealer), sheet.transcript.lines[line])
            regardless = same_result_with_no_draw(said, rules.dealer_stands_on)
            self._broke(situations.after_hit(total), fault, line, regardless)

    def _told_of_a_draw(self) -> int | None:
        """The line that says that the dealer drew a card, though no block shows it."""
        sheet, table = self._sheet, self._table.block
        if FACE_DOWN in table.dealer or not self._rules.dealer_draws(table.dealer):
            return None
        for line in other_lines(sheet, self._beat):
            text = sheet.transcript.lines[line]
            if gist(text, sheet.transcript.spec) in sheet.habits.tells_of_a_draw:
                return line
            named = tuple(card for card in cards_named(text, sheet.spec) if card.suit in SUITS)
            if not without(table.dealer, named) and len(table.cards) > len(without(named, table.cards)) > 0:
                return line
        return None

    def _dealers_turn(self, move: str) -> bool:
        """Returns whether the dealer's last hand is known, and the result can be held against it."""
        sheet, table, final, rules = self._sheet, self._table, self._final, self._rules
        said = announced(sheet, self._beat)
        if not self._blocks and self._beat.blocks and table.dealer_drew(self._beat.blocks[-1]):
            return self._one_block_for_both(move)
        unplayed = not table.dealer_drew(final) and (
            FACE_DOWN in final.dealer or rules.dealer_draws(final.dealer)
        )
        if unplayed and table.is_split and max(self._totals) > BEST:
            sheet.broke(
                situations.SPLIT_PLAYED,
                faults.DealerSkipped(),
                self._result_line(),
                self._21_doubt(),
                self._dealer_doubt(),
            )
            return False
        # On 21 a program may name the winner in a line too rare to be learnt.
        may_have_said = self._totals == [BEST] and sheet.spec.own_display and move != "stand"
        if not self._blocks and not said and not may_have_said:
            sheet.broke(situations.AN_ENDING, faults.NoEnding(move), self._result_line(), self._21_doubt())
            return False
        sheet.held(situations.AN_ENDING)
        if self._blocks and unplayed and said == "dealer_bust" and FACE_DOWN not in final.dealer:
            early = faults.FinalBlockEarly(rules.count(final.dealer))
            sheet.broke(situations.FINAL_BLOCK, early, final.lines["dealer_hand"], self._dealer_doubt())
        elif self._totals == [BEST] and unplayed and (not self._blocks or FACE_DOWN not in final.dealer):
            self._dealer_had_no_turn(said)
            return False
        if self._totals == [BEST]:
            sheet.held(situations.HIT_TO_21)
        if not self._blocks:
            kind = faults.NoFinalBlockOn21 if self._totals == [BEST] else faults.NoFinalBlock
            # Where the dealer need not draw, the one block that was shown may be the last, and not the hit's.
            may_be_final = self._totals == [BEST] and not unplayed and self._beat.blocks
            doubts = self._21_doubt(), any_of(faults.NoBlockAfterCard) if may_be_final else None
            sheet.broke(situations.FINAL_BLOCK, kind(not unplayed, said), self._result_line(), *doubts)
            return not unplayed
        self._check_final_blocks(move)
        if FACE_DOWN in final.dealer:
            sheet.broke(
                situations.HOLE_TURNED, faults.HoleNeverTurned(), final.lines["dealer_hand"], self._21_doubt()
            )
            return False
        check_dealer(sheet, table.block, final, self._totals)
        if unplayed:
            sheet.doubt_the_rest(any_of(faults.FinalBlockEarly))
        return True

    def _one_block_for_both(self, move: str) -> bool:
        """The player's last card and the dealer's first show together."""
        self._final = final = self._beat.blocks[-1]
        fault = faults.NoBlockAfterCard(self._sheet.spec.words.typed(self._beat.move or move), ended=True)
        self._sheet.broke(situations.HIT_BLOCK, fault, final.lines["dealer_hand"], any_of(faults.DealerEarly))
        self._sheet.held(situations.after_hit(self._totals[-1]))
        return FACE_DOWN not in final.dealer

    def _dealer_had_no_turn(self, said: Outcome | None) -> None:
        """21 is neither a bust nor a win in itself."""
        line, doubts = self._result_line(), (self._21_doubt(), self._dealer_doubt())
        if said == "loss":
            self._sheet.broke(situations.HIT_TO_21, faults.BustOn21(), line, *doubts)
        else:
            self._sheet.held(situations.HIT_TO_21)
            situation = situations.dealer_choice(self._final.dealer, BEST, self._rules)
            self._sheet.broke(situation, faults.EndsOn21(self._final.dealer), line, *doubts)

    def _check_final_blocks(self, move: str) -> None:
        sheet, table, beat, rules = self._sheet, self._table, self._beat, self._rules
        *earlier, final = self._blocks
        sheet.held(situations.FINAL_BLOCK)
        showed_the_first = table.block.dealer == (FACE_DOWN, *final.dealer[:1])
        if showed_the_first and final.dealer[:1] != final.dealer[1:2] and not final.carried:
            sheet.broke(
                situations.HOLE_DOWN, faults.HoleWrongCard(final.dealer[0]), final.lines["dealer_hand"]
            )
        if rules.hole_card and FACE_DOWN not in final.dealer:
            sheet.held(situations.HOLE_TURNED)
        if rules.rounds and rules.result_last and beat.results and beat.results[-1] < final.start:
            sheet.broke(situations.LAST_LINE, faults.ResultBeforeBlock(), beat.results[0])
        if any(map(table.dealer_drew, earlier)):
            sheet.broke(situations.FINAL_BLOCK, faults.ExtraBlocks(len(self._blocks)), earlier[-1].start)
        elif earlier and move == "stand" and not rules.hole_card:
            # Showing the table once more before the dealer starts is a repeat in the player's turn.
            # Where the dealer draws nothing, that looks like two final blocks; other games tell which.
            if table.dealer_drew(final):
                sheet.notes.add("repeat-on-stand")
            elif not sheet.habits.repeats_on_stand:
                sheet.broke(situations.FINAL_BLOCK, faults.TwoFinalBlocks(len(self._blocks)), final.start)

    def _result_line(self) -> int:
        return self._beat.results[0] if self._beat.results else self._beat.end

    def _21_doubt(self) -> Account | None:
        """By a wrong count, it may take one of the player's hands for 21 or a bust."""
        block = self._table.block
        for seat, total, hand in zip(SEATS, self._totals, block.hands, strict=False):
            # A program that keeps its count to itself may have taken every ace for 11.
            highest = sum(card.value + 10 * card.is_ace for card in hand)
            unshown = highest if self._sheet.spec.own_display and highest > BEST else total
            shown = block.number(f"{seat}_count") if f"{seat}_count" in block.values else unshown
            if shown is None or (shown != total and shown >= BEST):
                return any_miscount
        return None

    def _dealer_doubt(self) -> Account | None:
        right = self._rules.count(self._final.dealer)
        if self._final.number("dealer_count") == right:
            return None
        return behind_the_dealer(self._sheet.spec) if self._sheet.spec.own_display else dealer_miscount

    def _broke(self, situation: Situation, fault: Fault, line: int, doubt: Account | None = None) -> None:
        self._sheet.broke(situation, fault, line, doubt, self._table.split_doubt(fault))
