"""Judges what one typed move did to the player's hands, and brings the table up to date."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from grader._blackjack.game.cards import SEATS, Seat, without
from grader._blackjack.game.rules import BEST
from grader._blackjack.transcript.blocks import Block
from grader._blackjack.transcript.events import Beat
from grader._model.faults import Account, Fault, Situation

from . import faults, situations
from .block_checks import check_bet
from .result_checks import announced
from .scorecard import AFTER_BAD_INPUT, AFTER_DOUBLE, AFTER_SPLIT, Scorecard
from .symptoms import any_miscount, any_of, cut_alike
from .table import NothingToJudge, Table


class Moved(NamedTuple):
    move: str  # as the program took it; "refused" if it changed nothing
    blocks: list[Block]  # those that came after the move's own


class MoveReferee:
    def __init__(self, sheet: Scorecard, table: Table, beats: Sequence[Beat], blocks: list[Block]) -> None:
        """`beats` is the rest of the round, starting with the move's own."""
        self._sheet, self._table, self._beats, self._blocks = sheet, table, beats, blocks
        self._beat = beats[0]
        self._typed_on = self._beat.start - 1  # the line of the transcript
        self._drew = next((block for block in blocks if table.new_cards(block)), None)

    def judge(self) -> Moved:
        typed, table = self._beat.move or "", self._table
        legal = ("hit", "stand") if table.unshown else table.rules.legal_moves(table.block.hands)
        move = typed if typed in legal else self._loose_move(legal)
        if move and move != typed:  # it may have done the same with any bad input
            self._sheet.doubt_the_rest(any_of(faults.BadInputActs))
        if move == "stand":
            self._stand()
            return Moved(move, self._blocks)
        if move:
            return self._take(move)
        if typed in table.rules.moves:
            self._refuse_illegal(typed)
        else:
            self._refuse_bad_input(typed)
        return Moved("refused", self._blocks)

    def _loose_move(self, legal: Sequence[str]) -> str | None:
        """`HIT` and `h` may be the move or bad input: go by what the program did."""
        beat = self._beat
        move = self._sheet.spec.words.loosely(beat.move or "", legal)
        if move == "stand":
            acted = beat.asks != "move" or bool(beat.results)
        else:
            acted = bool(self._drew) or self._table.count == BEST
        return move if acted else None

    def _stand(self) -> None:
        table = self._table
        if self._blocks and (new := table.new_cards(block := self._blocks[0])):
            self._check_none_lost(block)
            if len(new) > table.unshown:
                self._broke(situations.STAND, faults.StandDraws(), block.lines["player_hand"])
            self._show(block)
            if self._beat.asks == "move":
                raise NothingToJudge
        table.active += 1

    def _check_none_lost(self, block: Block, seat: Seat = "player") -> None:
        """New cards that have taken the place of old ones were not simply drawn."""
        if lost := without(self._table.block.held, block.held):
            self._broke(situations.DECK_AFTER_DRAW, faults.CardLost(lost[0]), block.lines[f"{seat}_hand"])
            raise NothingToJudge

    def _refuse_bad_input(self, typed: str) -> None:
        sheet, beat = self._sheet, self._beat
        sheet.enter(AFTER_BAD_INPUT)
        situation = situations.BAD_WORD if typed.strip() else situations.BAD_BLANK
        if self._table.unshown or (beat.is_loose_move(sheet.spec) and not self._drew):
            if beat.asks == "move" and not self._drew:
                self._allow_for_an_unshown_card()
                return None
            raise NothingToJudge  # it cannot be told from the move before
        if not self._drew and beat.asks == "move" and not beat.results:
            return self._check_reply(situation, typed)
        before = sheet.transcript.beat_before(beat)
        again = before.is_bad_input(sheet.rules)
        if self._drew:
            self._check_none_lost(self._drew)
            self._broke(situation, faults.BadInputDraws(typed, again), self._drew.lines["player_hand"])
        else:
            same_cause = cut_alike(self._table.count, self._moves_so_far(), sheet.rules.dealer_stands_on)
            self._broke(situation, faults.BadInputEnds(typed, again), self._typed_on, same_cause)
        raise NothingToJudge

    def _moves_so_far(self) -> int:
        """In this round, with this one and any bad input."""
        whole = next(beats for beats in self._sheet.transcript.rounds if beats[-1] is self._beats[-1])
        return len(whole) - len(self._beats)

    def _check_reply(self, situation: Situation, typed: str) -> None:
        spec, beat = self._sheet.spec, self._beat
        lines = self._sheet.transcript.lines[beat.start : beat.end + 1]
        # A program may tidy what was typed before it quotes it.
        replies = (
            spec.reply_to(text) for text in (typed, typed.strip(), typed.upper(), typed.strip().upper())
        )
        if not spec.strings.bad_input or any(reply in line for reply in replies for line in lines):
            return self._sheet.held(situation)
        wanted = spec.reply_to(typed)
        if near := get_close_matches(wanted, [line[:300] for line in lines[:50]], 1):
            return self._broke(situation, faults.ReplyMisspelt(near[0], wanted), self._line_with(near[0]))
        self._broke(situation, faults.NoReply(typed, wanted), self._typed_on)

    def _line_with(self, start: str) -> int:
        lines = self._sheet.transcript.lines
        return next(n for n in range(self._beat.start, self._beat.end + 1) if lines[n].startswith(start))

    def _refuse_illegal(self, move: str) -> None:
        table, drew, hands = self._table, self._drew, self._table.block.hands
        line = drew.lines["player_hand"] if drew else self._typed_on
        if table.unshown:
            raise NothingToJudge
        if move == "split":
            situation, obeyed = situations.SPLIT_REFUSED, drew and len(table.new_cards(drew)) > 1
            fault: Fault = faults.SplitAllowed(hands) if obeyed else faults.SplitNotRefused(hands)
        else:
            situation = situations.SPLIT_DOUBLE if len(hands) > 1 else situations.LATE_DOUBLE
            obeyed = drew and self._looks_doubled(drew)
            fault = faults.DoubleAllowed(hands) if obeyed else faults.DoubleNotRefused(hands)
        if not obeyed:
            self._sheet.held(situation)  # whatever else it did is a matter of bad input
            situation = situations.BAD_WORD
        if drew or self._beat.asks != "move":
            self._broke(situation, fault, line)
            raise NothingToJudge

    def _looks_doubled(self, block: Block) -> bool:
        if block.number("bet") != self._table.block.number("bet"):
            return True
        return self._beat.asks != "move" and self._table.rules.count(block.hands[-1]) < BEST

    def _take(self, move: str) -> Moved:
        if not (block := self._drew):
            self._no_card_shown(move)
            on_21 = self._table.count == BEST
            return Moved(move if on_21 or self._table.unshown else "refused", self._blocks)
        if move == "split":
            self._split(block)
        else:
            self._take_card(move, block)
        after = self._blocks[self._blocks.index(block) + 1 :]
        # A doubled hand is not played on, so its card may first show in the final block.
        return Moved(move, [block] if move == "double" and not after else after)

    def _situation(self, move: str) -> Situation:
        if move == "split":
            first, second = self._table.block.hands[0]
            return situations.SPLIT_PAIR if first.rank == second.rank else situations.SPLIT_FACES
        return situations.HIT if move == "hit" else situations.DOUBLE

    def _no_card_shown(self, move: str) -> None:
        """Tell a move that did nothing from one whose block is missing."""
        sheet, table, beat = self._sheet, self._table, self._beat
        unseen_bust = not self._blocks and beat.asks != "move" and announced(sheet, beat) == "loss"
        if table.count == BEST and move != "split" and not unseen_bust:
            return  # a card on 21 may be refused
        if self._blocks and beat.asks == "move" and table.dealer_drew(self._blocks[0]):
            self._broke(situations.HIT, faults.HitToDealer(), self._blocks[0].lines["dealer_hand"])
            self._table.block = self._blocks[0]
        elif self._took_unshown_card(move):
            ended = beat.asks != "move"
            self._broke(
                situations.HIT_BLOCK,
                faults.NoBlockAfterCard(sheet.spec.words.typed(move), ended),
                self._typed_on,
            )
            if move != "hit" or table.is_split or ended:
                if move == "hit" and unseen_bust:
                    self._credit_unshown_bust()
                raise NothingToJudge
            table.unshown += 1
            sheet.held(situations.HIT, situations.NEXT_PROMPT)
        else:
            ignored = {"hit": faults.HitIgnored(table.count), "double": faults.DoubleIgnored(table.count)}
            fault = ignored.get(move) or faults.SplitIgnored(table.block.hands)
            miscounts = move != "split" and table.shown_count != table.count
            self._broke(self._situation(move), fault, self._typed_on, any_miscount if miscounts else None)
            if move != "hit" or beat.asks != "move":
                raise NothingToJudge
            if self._blocks:
                sheet.held(situations.HIT_BLOCK)
            self._allow_for_an_unshown_card()

    def _allow_for_an_unshown_card(self) -> None:
        """It may have taken one after all, which a later block will bring up."""
        if not self._blocks:
            self._sheet.doubt_the_rest(any_of(faults.NoBlockAfterCard))

    def _took_unshown_card(self, move: str) -> bool:
        later = [block for beat in self._beats for block in beat.blocks]
        if not later and self._sheet.ending.failed:
            raise NothingToJudge  # it never got as far as showing either
        if not later:
            return self._beats[-1].asks != "move"
        if move == "split":
            return len(later[-1].hands) > 1
        # Each later move may have taken a card of its own, rightly or not.
        others = sum({"stand": 0, "split": 2}.get(beat.move or "", 1) for beat in self._beats[1:])
        return len(self._table.new_cards(later[-1])) > self._table.unshown + others

    def _credit_unshown_bust(self) -> None:
        """A loss at once, on a hand that one card can bust, shows that all but the block is right."""
        table = self._table
        if not table.unshown and not table.is_split and table.count + 10 > BEST + 1:
            self._sheet.held(situations.HIT_TO_22, situations.HIT_TO_MORE, situations.PLAYER_BUSTS)

    def _take_card(self, move: str, block: Block) -> None:
        sheet, table, situation = self._sheet, self._table, self._situation(move)
        before, new = table.block, table.new_cards(block)
        if move == "double":
            sheet.enter(AFTER_DOUBLE)
        if len(block.hands) != len(before.hands):
            self._broke(situations.SPLIT_PLAYED, faults.SplitHands(), block.lines["player_hand"])
            raise NothingToJudge
        grown = next(n for n, hand in enumerate(block.hands) if without(hand, before.hands[n]))
        line = block.lines[f"{SEATS[grown]}_hand"]
        self._check_none_lost(block, SEATS[grown])
        if sheet.spec.hides_the_dealer and block.hands[grown][: -len(new)] != before.hands[grown]:
            sheet.notes.add(
                "dealer-reordered"
            )  # with no card of the dealer's to go by, this is the only sign
        if len(new) > table.unshown + 1:
            self._broke(situation, (faults.HitMany if move == "hit" else faults.DoubleMany)(len(new)), line)
        elif move == "hit":
            sheet.held(situations.HIT, situations.HIT_BLOCK)
        if table.is_split and grown != table.current:
            self._broke(situations.SPLIT_HITS[table.current], faults.SplitWrongHand(), line)
            raise NothingToJudge
        if table.is_split:
            sheet.held(situations.SPLIT_HITS[grown])
        self._show(block)
        table.doubled = move == "double"
        check_bet(sheet, block, table.doubled)
        if table.doubled or table.count > BEST:
            table.active += 1

    def _split(self, block: Block) -> None:
        sheet, pair = self._sheet, self._table.block.hands[0]
        sheet.enter(AFTER_SPLIT)
        two_hands = [len(hand) for hand in block.hands] == [2, 2]
        if not two_hands or not any(
            a in block.hands[0] and b in block.hands[1] for a, b in (pair, pair[::-1])
        ):
            self._broke(self._situation("split"), faults.SplitHands(), block.lines["player_hand"])
            raise NothingToJudge
        sheet.held(self._situation("split"))
        self._show(block)
        check_bet(sheet, block, doubled=False)

    def _show(self, block: Block) -> None:
        """Take the player's cards from `block`. Any new card of the dealer's is still to be judged."""
        table = self._table
        table.block, table.unshown = replace(block, dealer=table.block.dealer), 0

    def _broke(self, situation: Situation, fault: Fault, line: int, doubt: Account | None = None) -> None:
        self._sheet.broke(situation, fault, line, doubt, self._table.split_doubt(fault))
