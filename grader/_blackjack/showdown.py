"""Judges what follows the player's turn: the dealer's cards, the final block and the result."""

import re
from dataclasses import dataclass

from .blocks import Block, read_hand
from .cards import FACE_DOWN, SEATS, SUITS, Hand, without
from .reader import Beat, Reader
from .result_checks import announced, check_chips, check_result
from .rules import BEST, PAYS, Outcome
from .seen import dealer_opening
from .verdict import Unjudgeable, Verdict

# A dealer that is ever miscounted may have been so between two blocks, where no one sees it.
_BY_ITS_COUNT = ("dealer-miscounted",)
_DRAWS_A_CARD = re.compile(
    r"dealer (?:draws|drew|takes) (?:an?|another) (?:card|\d+\b(?! ?chip))", re.IGNORECASE
)
_DEALER_DRAWS = re.compile(r"dealer (?:draws|drew|takes|took|hits|gets|picks|pulls)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Showdown:
    reader: Reader
    verdict: Verdict
    table: Block  # as the player's turn left it
    doubled: bool
    chips: int

    def judge(self, move: str, beat: Beat, blocks: list[Block]) -> int:
        """Return the chips now shown. `move` ended the turn; it is "21" if the program did so by itself."""
        rules, verdict = self.reader.spec.rules, self.verdict
        totals = [rules.count(hand) for hand in self.table.hands]
        natural = rules.natural(self.table.hands[0]) if move == "deal" else None
        final = blocks[-1] if blocks else self.table
        if lost := without(self.table.cards, (*final.cards, FACE_DOWN)):
            verdict.stop("card-lost", final.lines["dealer_hand"], card=lost[0])
        if natural or min(totals) > BEST:
            if len(final.dealer) > len(self.table.dealer):
                kind = "natural-missed" if natural else "dealer-after-bust"
                verdict.stop(kind, final.lines["dealer_hand"], total=totals[0], hand=self.table.hands[0])
            if not natural and (line := self._told_of_a_draw(beat)):
                verdict.stop("dealer-after-bust", line, total=totals[0])
            verdict.held.add("naturals" if natural else "player-bust")
        else:
            hidden_draws = blocks and len(final.dealer) == 2 and rules.dealer_draws(final.dealer)
            if (
                hidden_draws
                and announced(beat, self.reader) == "dealer_bust"
                and not self._miscounts_dealer(final)
            ):
                verdict.stop(
                    "final-block-early", final.lines["dealer_hand"], dealer=rules.count(final.dealer)
                )
            if totals == [BEST]:
                self._check_dealer_had_a_turn(beat, final)
            self._check_final_block(move, beat, blocks, totals == [BEST])
            self._check_dealer(final, totals)
        dealer = rules.count(final.dealer)
        outcomes = [natural] if natural else [rules.outcome(total, dealer) for total in totals]
        said = [self.reader.lines[line] for line in beat.results]
        as_wanted = said == self.reader.spec.strings.results(outcomes)
        if not natural and not as_wanted and self._miscounted(final, outcomes):
            raise Unjudgeable
        facts = {"totals": totals, "dealer": dealer, "natural": natural, "hand": self.table.hands[0]}
        if not check_result(beat, outcomes, self.reader, verdict, **facts):
            raise Unjudgeable
        verdict.held.update(["double"] * self.doubled + ["split"] * (len(totals) > 1))
        if not rules.chips:
            return 0
        winnings = sum(PAYS[outcome] for outcome in outcomes) * rules.bet * (1 + self.doubled)
        return check_chips(beat, self.chips, winnings, self.reader, verdict)

    def _told_of_a_draw(self, beat: Beat) -> int | None:
        """The line that says that the dealer drew a card, though no block shows it."""
        dealer = self.table.dealer
        if FACE_DOWN in dealer or not self.reader.spec.rules.dealer_draws(dealer):
            return None
        for line in range(beat.blocks[-1].end + 1 if beat.blocks else beat.start, beat.end + 1):
            text = self.reader.lines[line]
            named = tuple(card for card in read_hand(text, False)[0] if card.suit in SUITS)
            about_dealer = _DEALER_DRAWS.search(text) or not without(dealer, named)
            if _DRAWS_A_CARD.search(text) or (about_dealer and without(named, self.table.cards)):
                return line
        return None

    def _check_dealer_had_a_turn(self, beat: Beat, final: Block) -> None:
        """21 is neither a bust nor a win in itself."""
        rules = self.reader.spec.rules
        unplayed = len(final.dealer) == 2 and rules.dealer_draws(final.dealer)
        if unplayed and not self._miscounts_dealer(final):
            kind = "bust-on-21" if announced(beat, self.reader) == "loss" else "ends-on-21"
            self.verdict.stop(kind, beat.end, unless=_BY_ITS_COUNT, dealer=rules.count(final.dealer))

    def _check_final_block(self, move: str, beat: Beat, blocks: list[Block], on_21: bool) -> None:
        rules, verdict = self.reader.spec.rules, self.verdict
        if not blocks and verdict.unreliable:
            raise Unjudgeable
        if not blocks:
            stands = FACE_DOWN not in self.table.dealer and not rules.dealer_draws(self.table.dealer)
            kind = "no-final-block-on-21" if on_21 else "no-final-block"
            verdict.fault(kind, beat.end, stands=stands, meaning=announced(beat, self.reader))
            if not stands:
                raise Unjudgeable
            return
        *earlier, final = blocks
        if FACE_DOWN in final.dealer:
            verdict.stop("hole-never-turned", final.lines["dealer_hand"])
        if self.table.dealer == (FACE_DOWN, *final.dealer[:1]) and final.dealer[:1] != final.dealer[1:2]:
            verdict.fault("hole-wrong-card", final.lines["dealer_hand"], card=final.dealer[0])
        if rules.rounds and beat.results and beat.results[-1] < final.start:
            verdict.fault("result-before-block", beat.results[0])
        if any(len(block.dealer) > len(self.table.dealer) for block in earlier):
            verdict.fault("extra-blocks", earlier[-1].start, blocks=len(blocks))
        elif earlier and move == "stand" and not rules.hole_card:
            # Showing the table once more before the dealer starts is a repeat in the player's turn.
            # Where the dealer draws nothing, that looks like two final blocks; other games tell which.
            if len(final.dealer) > len(self.table.dealer):
                verdict.notes.add("repeat-on-stand")
            else:
                verdict.fault(
                    "two-final-blocks", final.start, unless=("repeat-on-stand",), blocks=len(blocks)
                )

    def _check_dealer(self, final: Block, totals: list[int]) -> None:
        self.verdict.unreliable |= self._miscounts_dealer(final)
        rules, hand = self.reader.spec.rules, final.dealer
        opening = dealer_opening(self.table.dealer, hand)
        drawn = without(hand, opening)
        line, facts = final.lines["dealer_hand"], {"player": min(totals), "draws": len(drawn)}
        if rules.dealer_draws(hand):
            self.verdict.stop("dealer-stops", line, unless=_BY_ITS_COUNT, **facts, **self._about(hand))
        # Hands may be shown in any order, so any of the new cards may have been the last.
        before = [without(hand, [card]) for card in drawn] if rules.dealer_draws(opening) else [opening]
        if drawn and not any(map(rules.dealer_draws, before)):
            self.verdict.stop(
                "dealer-overdraws",
                line,
                unless=_BY_ITS_COUNT,
                **facts,
                **self._about(self._stood(opening, hand)),
            )
        if hand[:2] != opening:
            self.verdict.notes.add("dealer-reordered")
        elif drawn and not rules.dealer_draws(hand[:-1]) and not self.verdict.unreliable:
            about = self._about(self._stood(opening, hand))
            self.verdict.fault(
                "dealer-overdraws", line, unless=("dealer-reordered", *_BY_ITS_COUNT), **facts, **about
            )
        self.verdict.held.add("dealer-turn")

    def _stood(self, opening: Hand, hand: Hand) -> Hand:
        """The hand on which the dealer should have stood, if it is shown oldest or newest first."""
        drawn = without(hand if hand[:2] == opening else hand[::-1], opening)
        hands = (opening + drawn[:taken] for taken in range(len(drawn) + 1))
        return next(hand for hand in hands if not self.reader.spec.rules.dealer_draws(hand))

    def _about(self, hand: Hand) -> dict[str, object]:
        rules = self.reader.spec.rules
        return {"total": rules.count(hand), "soft": rules.is_soft(hand)}

    def _miscounts_dealer(self, final: Block) -> bool:
        return final.number("dealer_count") not in (None, self.reader.spec.rules.count(final.dealer))

    def _miscounted(self, final: Block, outcomes: list[Outcome]) -> bool:
        """Whether going by a wrong count that was shown would give another result."""
        rules = self.reader.spec.rules

        def counts(seat: str, hand: Hand) -> set[int]:
            shown = final.number(f"{seat}_count")
            return {rules.count(hand)} if shown is None else {rules.count(hand), shown}

        return any(
            rules.outcome(player, dealer) != outcome
            for seat, hand, outcome in zip(SEATS, final.hands, outcomes, strict=False)
            for player in counts(seat, hand)
            for dealer in counts("dealer", final.dealer)
        )
