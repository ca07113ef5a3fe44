"""Follows one round move by move: the deal and the player's turn."""

from dataclasses import replace

from .._driver.model import Ending
from .block_checks import check_block
from .blocks import Block
from .cards import FACE_DOWN, SEATS, Hand, without
from .reader import Beat, Reader
from .result_checks import announced
from .rules import BEST, DEALER_STANDS_AT
from .showdown import Showdown
from .verdict import Unjudgeable, Verdict


class RoundReferee:
    def __init__(
        self, reader: Reader, beats: list[Beat], ending: Ending, verdict: Verdict, chips: int
    ) -> None:
        self.reader, self.beats, self.ending, self.verdict = reader, beats, ending, verdict
        self.rules = reader.spec.rules
        self.chips = chips
        self.table: Block  # what the program last showed
        self.active = 0  # the hand being played; past the last once the turn is over
        self.doubled = False
        self.checked: Block | None = None

    def judge(self) -> None:
        for beat in self.beats:
            # Beside proper blocks, a damaged one where none is due is only narration.
            spare = beat.move not in (None, *self.rules.moves) and self.checked and not self.checked.flaw
            cut_off = beat is self.reader.beat and self.ending.failed  # perhaps halfway through a block
            blocks = [block for block in beat.blocks if not (block.flaw and (spare or cut_off))]
            if (
                len(beat.results) > 1
                and blocks
                and blocks[0].end < beat.results[0]
                and len(blocks[0].hands) == 1
            ):
                # What lies between two results is the ending played over again: the same mistake.
                blocks = [block for block in blocks if block.end < beat.results[0]]
            for block in blocks:
                check_block(block, self.checked, self.rules, self.verdict)
                self.checked = block
            # After a whole result, the game can still be judged, and the crash counts as well.
            if len(beat.results) < (len(blocks[-1].hands) if blocks else 1) or self.rules.chips:
                self.check_ending(beat)
            if beat.move is None:
                move, rest = "deal", self._deal(beat, blocks)
                if self.rules.deal_only:
                    return self._check_deal_only(beat)
            else:
                move = self._meaning(beat, blocks)
                rest = self._move(move, beat, blocks)
            self._after(move, beat, rest)
            self.check_ending(beat)

    def check_ending(self, beat: Beat) -> None:
        """Stop if this is the beat in which the program crashed or met a limit."""
        if beat is self.reader.beat and self.ending.failed:
            if beat.move not in (None, *self.rules.moves):
                self._note_bad_input()
            line = beat.end if beat.end >= 0 else None
            self.verdict.fault(self.ending.kind, line, ending=self.ending, move=beat.move)
            raise Unjudgeable

    def _deal(self, beat: Beat, blocks: list[Block]) -> list[Block]:
        verdict, rules = self.verdict, self.rules
        if not blocks:
            later = next((block for later in self.beats for block in later.blocks), None)
            if later is None:
                verdict.stop("no-block", beat.end if beat.end >= 0 else None)
            verdict.fault("no-opening-block", beat.end)
            dealer = (FACE_DOWN, *later.dealer[1:2]) if rules.hole_card else later.dealer[:2]
            self.table = replace(later, hands=(later.hands[0][:2],), dealer=dealer, values={})
            return []
        if beat.unfinished:
            verdict.fault("block-during-deal", beat.unfinished[0].start, blocks=len(beat.unfinished))
        self.table = table = blocks[0]
        player, dealer = table.hands[0], table.dealer
        if len(player) == 2 < len(dealer) and rules.count(dealer) >= DEALER_STANDS_AT:
            verdict.stop("dealer-early", table.lines["dealer_hand"])
        if len(player) != 2 or len(dealer) != 2:
            verdict.fault("opening-size", table.lines["player_hand"], player=len(player), dealer=len(dealer))
            verdict.unreliable = True  # it can still be seen to follow the other rules
        if len(table.hands) > 1:
            verdict.stop("leftover-hand", table.lines["second_hand"])
        if rules.count(player) > BEST:
            raise Unjudgeable  # only a wrong deck can deal this
        if not table.flaw:
            verdict.held.add("status")
        self._check_bet(self.table)
        shown, count = table.number("player_count"), rules.count(player)
        verdict.unreliable |= shown not in (None, count) and max(shown or 0, count) >= BEST
        self.active = 1 if rules.natural(player) else 0
        return blocks[1:]

    def _check_deal_only(self, beat: Beat) -> None:
        self._check_hole_card(self.table)
        if beat.asks:
            self.verdict.notes.add("plays-on")  # a finished game is a fair thing to hand in early
        elif len(beat.blocks) > 1:
            self.verdict.fault("second-block", beat.blocks[1].start)
        self.check_ending(beat)

    def _meaning(self, beat: Beat, blocks: list[Block]) -> str:
        """The move that was typed; "illegal" for one that is not allowed now, "bad" for other input."""
        typed, legal = beat.move or "", self.rules.legal_moves(self.table.hands)
        if typed in self.rules.moves:
            return typed if typed in legal else "illegal"
        word = typed.strip().lower()
        move = next((move for move in legal if word in (move, move[0])), None)
        # `HIT` and `h` may be the move or bad input: go by what the program did.
        drew = any(self._new_cards(block) for block in blocks)
        acted = beat.asks != "move" if move == "stand" else drew or self._count() == BEST
        return move if move and acted else "bad"

    def _move(self, move: str, beat: Beat, blocks: list[Block]) -> list[Block]:
        """Judge what the move itself did, and return the blocks that came after."""
        if move == "stand":
            if blocks and self._new_cards(blocks[0]):
                self.verdict.stop("stand-draws", blocks[0].lines["player_hand"])
            self.active += 1
            return blocks
        if move in ("bad", "illegal"):
            return self._refuse(move, beat, blocks)
        changed = next((index for index, block in enumerate(blocks) if self._new_cards(block)), None)
        if changed is None:
            unseen_bust = not blocks and beat.asks != "move" and announced(beat, self.reader) == "loss"
            if self._count() != BEST or move == "split" or unseen_bust:  # a card on 21 may be refused
                self._no_card_shown(move, beat, blocks)
            return blocks
        block = blocks[changed]
        if move != "hit" and not self.verdict.context:
            self.verdict.context = "split" if move == "split" else "double"
        if move == "split":
            self._split(block)
        else:
            self._take_card(move, beat, block)
        # A doubled hand is not played on, so its card may first show in the final block.
        return blocks[changed + (move != "double" or changed + 1 < len(blocks)) :]

    def _refuse(self, move: str, beat: Beat, blocks: list[Block]) -> list[Block]:
        drew = next((block for block in blocks if self._new_cards(block)), None)
        line = drew.lines["player_hand"] if drew else beat.end
        if move == "illegal":
            if drew or beat.asks != "move":
                self.verdict.stop(f"{beat.move}-allowed", line, hands=self.table.hands)
            return blocks
        self._note_bad_input()
        if drew or beat.asks != "move":
            again = self.beats[self.beats.index(beat) - 1].move not in (None, *self.rules.moves)
            self.verdict.stop(
                "bad-input-draws" if drew else "bad-input-ends", line, move=beat.move, again=again
            )
        self.verdict.held.add("bad-input")
        return blocks

    def _note_bad_input(self) -> None:
        if self.verdict.context != "rounds":
            self.verdict.context = "bad-input"

    def _no_card_shown(self, move: str, beat: Beat, blocks: list[Block]) -> None:
        """Tell a move that did nothing from one whose block is missing."""
        rest = self.beats[self.beats.index(beat) :]
        later = [block for later in rest for block in later.blocks]
        hits = sum(later.move == "hit" for later in rest)
        if blocks and beat.asks == "move" and self._dealer_drew(blocks[0]):
            self.verdict.stop("hit-to-dealer", blocks[0].lines["dealer_hand"])
        took_cards = (
            len(self._new_cards(later[-1])) >= hits + (move != "hit")
            if later
            else self.ending.kind != "prompts"
        )
        if took_cards:
            if later or announced(beat, self.reader) == "loss":
                self.verdict.held.add("player-turn" if later else "player-bust")  # all but the block is right
            self.verdict.stop("no-block-after-card", beat.end, move=move, ended=beat.asks != "move")
        self.verdict.stop(f"{move}-ignored", beat.end, hands=self.table.hands, total=self._count())

    def _take_card(self, move: str, beat: Beat, block: Block) -> None:
        verdict, before = self.verdict, self.table
        line = block.lines[f"{SEATS[min(self.active, len(block.hands) - 1)]}_hand"]
        if len(block.hands) != len(before.hands):
            verdict.stop("split-hands", line)
        if lost := without(sum(before.hands, ()), sum(block.hands, ())):
            verdict.stop("card-lost", line, card=lost[0])
        if len(new := self._new_cards(block)) > 1:
            verdict.stop(f"{move}-many", line, cards=len(new))
        if len(block.hands[self.active]) == len(before.hands[self.active]):
            verdict.stop("split-wrong-hand", line)
        self.table = replace(block, dealer=before.dealer)
        self.doubled = move == "double"
        self._check_bet(self.table)
        count, goes_on = self._count(), beat.asks == "move"
        shown = block.number(f"{SEATS[self.active]}_count")
        self.verdict.unreliable |= shown not in (None, count) and max(shown or 0, count) >= BEST
        if goes_on or count < BEST or self.doubled:
            self._check_unchanged([block] if goes_on else [], move)
        elif block is beat.blocks[-1] and self._dealer_drew(block):
            all_bust = min(map(self.rules.count, block.hands)) > BEST
            kind = "dealer-after-bust" if all_bust else "no-block-after-card"
            verdict.stop(kind, block.lines["dealer_hand"], move=move, ended=True, total=count)
        self.active += self.doubled or count > BEST

    def _split(self, block: Block) -> None:
        pair = self.table.hands[0]
        kept = len(block.hands) == 2 and any(
            a in block.hands[0] and b in block.hands[1] for a, b in (pair, pair[::-1])
        )
        if not kept or any(len(hand) != 2 for hand in block.hands):
            self.verdict.stop("split-hands", block.lines["player_hand"])
        self.table = replace(block, dealer=self.table.dealer)
        self._check_bet(self.table)

    def _after(self, move: str, beat: Beat, blocks: list[Block]) -> None:
        """Judge whether the turn rightly went on or ended."""
        over = self.active >= len(self.table.hands)
        if beat.asks == "move":
            if over:
                self._asked_too_late(move, beat)
            if beat.results:
                lost = move == "hit" and len(self.table.hands) == 1 and announced(beat, self.reader) == "loss"
                self.verdict.stop(
                    "early-bust" if lost else "early-result", beat.results[0], total=self._count()
                )
            self._check_hole_card(self.table)
            self._check_unchanged(blocks, move)
            if move == "hit":
                self.verdict.held.add("player-turn")
            return
        on_21 = not over and self.active == len(self.table.hands) - 1 and self._count() == BEST
        if blocks and self._new_cards(blocks[-1]):
            self._check_unchanged([replace(blocks[-1], dealer=self.table.dealer)], move)
        if not over and not on_21:
            self._ended_too_soon(move, beat, blocks)
        if blocks:
            self._check_bet(blocks[-1])
        showdown = Showdown(self.reader, self.verdict, self.table, self.doubled, self.chips)
        self.chips = showdown.judge("21" if on_21 else move, beat, blocks)

    def _asked_too_late(self, move: str, beat: Beat) -> None:
        kinds = {"deal": "natural-missed", "hit": "asks-after-bust"}
        hand = self.table.hands[-1]
        self.verdict.stop(kinds.get(move, f"{move}-asks"), beat.end, total=self.rules.count(hand), hand=hand)

    def _ended_too_soon(self, move: str, beat: Beat, blocks: list[Block]) -> None:
        count = self._count()
        if len(self.table.hands) > 1 and len(self.table.hands[1]) == 2:
            self.verdict.stop("split-cut-short", beat.end)
        dealer = blocks[-1].dealer if blocks else self.table.dealer
        if move == "deal":
            said = self.rules.naturals and announced(beat, self.reader)
            unplayed = FACE_DOWN in dealer or self.rules.dealer_draws(dealer)
            if said == "blackjack" or (said == "win" and unplayed):
                self.verdict.stop("false-natural", beat.end, total=count, hand=self.table.hands[0])
            self.verdict.stop("no-prompt", beat.end, total=count)
        beaten = not self.rules.dealer_draws(dealer) and count <= self.rules.count(dealer) <= BEST
        if announced(beat, self.reader) == "loss" and not beaten and len(dealer) == 2:
            self.verdict.stop("early-bust", beat.end, total=count)
        self.verdict.stop("turn-cut", beat.end, total=count, hits=len(self.table.hands[self.active]) - 2)

    def _check_unchanged(self, blocks: list[Block], move: str) -> None:
        for block in blocks:
            if self._dealer_drew(block):
                needless = move == "hit" and not self.rules.dealer_draws(self.table.dealer)
                self.verdict.stop("hit-to-dealer" if needless else "dealer-early", block.lines["dealer_hand"])
            if new := self._new_cards(block):
                self.verdict.stop("unasked-card", block.lines["player_hand"], card=new[0])
            if lost := without(self.table.cards, (*block.cards, FACE_DOWN)):
                self.verdict.stop("card-lost", block.lines["player_hand"], card=lost[0])
            if self.active < len(self.table.hands):
                self._check_hole_card(block)

    def _check_hole_card(self, block: Block) -> None:
        if self.rules.hole_card and block.dealer[:1] == (FACE_DOWN,) != block.dealer[1:2]:
            self.verdict.held.add("hole-card")
        elif self.rules.hole_card:
            self.verdict.fault("hole-shown", block.lines["dealer_hand"])

    def _check_bet(self, table: Block) -> None:
        if "bet" in table.values:
            right = self.rules.bet * len(table.hands) * (1 + self.doubled)
            self.verdict.held.add("bet")
            if table.number("bet") != right:
                self.verdict.fault("bet", table.lines["bet"], shown=table.values["bet"][:40], right=right)

    def _count(self) -> int:
        return self.rules.count(self.table.hands[min(self.active, len(self.table.hands) - 1)])

    def _new_cards(self, block: Block) -> Hand:
        return without(sum(block.hands, ()), sum(self.table.hands, ()))

    def _dealer_drew(self, block: Block) -> bool:
        return len(block.dealer) > len(self.table.dealer)
