"""The one reader of the table: from the lines of a beat to the blocks that the referee judges.

Lines become mentions, by the handout's words or by the program's own. The mentions are then put together.
Where the handout counts its blocks, as `classic` does, each is kept. Otherwise showing the table again is
free, and what is kept is the table after the player's move, and the table after the dealer's turn.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from grader._blackjack.game.cards import FACE_DOWN, RANKS, SUITS, Hand, without
from grader._blackjack.game.dialect import After
from grader._blackjack.game.layout import FIELDS, Moment
from grader._blackjack.game.rules import BEST
from grader._blackjack.game.spec import Spec
from grader._blackjack.game.templates import places, squeezed
from grader._session.transcript import first_lines

from .blocks import Block, Flaw, Mention, unswapped
from .format import first_flaw, is_an_attempt, is_ruler, is_shown
from .handout_lines import handout_lines
from .hands import as_assigned
from .own_lines import own_mentions
from .plain_words import who_won
from .tally import Tally

_MOST_LINES = 400  # of a flood
_FURTHEST = 3  # lines from one part of a block to the next


def read_blocks(
    lines: Sequence[str], first: int, spec: Spec, before: Block | None, move: str | None, ended: bool
) -> list[Block]:
    """`lines` followed `move`, and start at line `first` of the transcript. `ended`: so did the round."""
    return _BeatReader(first_lines(lines, _MOST_LINES), first, spec, before, move, ended).blocks()


class _BeatReader:
    def __init__(
        self,
        lines: Sequence[str],
        first: int,
        spec: Spec,
        before: Block | None,
        move: str | None,
        ended: bool,
    ) -> None:
        self._printed, self._first, self._spec, self._rules = lines, first, spec, spec.rules
        self._before, self._move, self._ended = before, move, ended
        self._after: After = "deal" if move is None else "hit"
        if move and spec.words.loosely(move, spec.rules.moves) == "stand":
            self._after = "stand"
        as_compared = lines if spec.counts_blocks else map(squeezed, lines)
        self._lines = {number: line for number, line in enumerate(as_compared, first) if line}
        self._handouts = handout_lines(spec.assigned).mentions(self._lines) if spec.knows_the_lines else []
        self._handouts = (
            [_as_spoken(mention, spec) for mention in self._handouts] if spec.own_display else self._handouts
        )

    @cached_property
    def _mentions(self) -> list[Mention]:
        """Those in the program's own words too."""
        taken = {mention.line for mention in self._handouts}
        own = own_mentions(self._printed, self._first, self._after, self._spec, self._before, taken)
        mentions = sorted(self._handouts + own, key=lambda mention: mention.line)
        return self._up_to_the_result(mentions) if self._spec.own_display else mentions

    def _up_to_the_result(self, mentions: list[Mention]) -> list[Mention]:
        """A result is about the table as it then stood, once the dealer's hand has been shown."""
        shown = next((mention.line for mention in mentions if mention.field == "dealer_hand"), None)
        if shown is None or not self._rules.hole_card:
            return mentions
        result = next(
            (number for number, line in self._lines.items() if number > shown and who_won(line)), None
        )
        after = [mention for mention in mentions if result and mention.line > result]
        is_another_deal = any(mention.field == "dealer_card" for mention in after)
        return mentions if is_another_deal else mentions[: len(mentions) - len(after)]

    def blocks(self) -> list[Block]:
        if self._spec.counts_blocks:
            counted = self._counted_blocks()
            if counted or not self._has_own_display():
                return counted
        return self._tallied_blocks()

    # Where each block counts.

    def _counted_blocks(self) -> list[Block]:
        """Damaged blocks are read only where none is whole, so that narration is never taken for one."""
        blocks = self._attempts(self._handouts)
        if whole := [block for block in blocks if self._is_framed(block)]:
            shares_a_ruler = any(a.end == b.start for a, b in pairwise(blocks))
            return blocks if shares_a_ruler else whole
        was_whole = self._before is not None and not self._before.flaw
        if was_whole and self._move not in self._rules.moves:
            return []  # no block is due after bad input
        blocks = self._attempts(self._mentions)
        if was_whole and self._before and not self._ended:
            held = self._before.cards
            return [block for block in blocks if without(block.held, held)]
        return blocks

    def _has_own_display(self) -> bool:
        """Talk about the cards is no display, in a program that prints the handout's block at other times."""
        if self._before and not self._before.carried:
            fields = {mention.field for mention in self._mentions}
            return self._ended and {"player_hand", "dealer_hand"} <= fields
        return self._spec.dialect is not None

    def _attempts(self, mentions: Sequence[Mention]) -> list[Block]:
        blocks: list[Block] = []
        for group in self._groups(mentions):
            if block := self._counted_block(group):
                blocks.append(unswapped(block, blocks[-1] if blocks else self._before))
        return blocks

    def _groups(self, mentions: Sequence[Mention]) -> list[list[Mention]]:
        """A block ends at a ruler, at a gap, or where one of its lines comes again."""
        groups: list[list[Mention]] = []
        for mention in (each for each in mentions if each.field in FIELDS):
            group = groups[-1] if groups else []
            between = range(group[-1].line + 1, mention.line) if group else ()
            printed = [self._lines[number] for number in between if number in self._lines]
            is_at_an_end = bool(group) and (group[-1].field == "deck" or mention.field == "player_hand")
            is_apart = len(printed) >= _FURTHEST or (is_at_an_end and any(map(is_ruler, printed)))
            if not group or is_apart or any(each.field == mention.field for each in group):
                groups.append([])
            groups[-1].append(mention)
        return groups

    def _counted_block(self, group: Sequence[Mention]) -> Block | None:
        by_field = {mention.field: mention for mention in group}
        start, end = self._ruler(group[0].line, -1), self._ruler(group[-1].line, 1)
        lines = {number: self._lines[number] for number in range(start, end + 1) if number in self._lines}
        templates = self._spec.templates("deal", split="second_hand" in by_field)
        if self._rules.hole_card and "dealer_hand" in by_field:
            by_field["dealer_hand"] = _with_hole_card(by_field["dealer_hand"])
        mentions, flaw = list(by_field.values()), None
        if len(lines) != len(templates) or not is_shown(templates, lines, mentions):
            if not is_an_attempt(templates, lines, group) or by_field.keys().isdisjoint(_HANDS):
                return None
            flaw = first_flaw(templates, lines, mentions, self._spec)
        cards = dict.fromkeys(_HANDS, ()) | {field: each.cards for field, each in by_field.items()}
        hands = tuple(cards[field] for field in ("player_hand", "second_hand") if field in cards)
        values = {field: mention.text for field, mention in by_field.items()}
        where = dict.fromkeys(_HANDS, start) | {field: mention.line for field, mention in by_field.items()}
        respelt = any(mention.respelt for mention in group)
        return Block(hands, cards["dealer_hand"], values, where, start, end, flaw, respelt)

    def _ruler(self, line: int, step: int) -> int:
        """The ruler just above or below a line. If there is none, that line."""
        for number in range(line + step, line + step * (_FURTHEST + 1), step):
            if number in self._lines:
                return number if is_ruler(self._lines[number]) else line
        return line

    def _is_framed(self, block: Block) -> bool:
        """Whether it has the handout's rulers and all its labels, whatever is written after them."""
        if not block.flaw:
            return True
        ruler = self._spec.strings.ruler
        inside = [number for number in range(block.start, block.end + 1) if number in self._lines]
        is_ruled = self._lines[block.start] == ruler == self._lines[block.end]
        return is_ruled and len(inside) == len(self._spec.templates("deal", len(block.hands) > 1))

    # Where the table may be shown as often as the program likes.

    def _tallied_blocks(self) -> list[Block]:
        if self._spec.layout and self._handouts:
            blocks = self._tally(self._handouts)
            lacks_its_end = self._ended and bool(blocks) and FACE_DOWN in blocks[-1].dealer
            if blocks and not any(block.flaw for block in blocks) and not lacks_its_end:
                return blocks
        return self._tally(self._mentions)

    def _tally(self, mentions: Sequence[Mention]) -> list[Block]:
        tally = Tally(self._spec, self._before, self._after, mentions, self._ended)
        moved, final = tally.blocks()
        is_due = self._move is None or self._move in self._rules.moves
        if is_due and self._spec.knows_the_lines:
            moved = moved and replace(moved, flaw=self._flaw(self._moments(moved, final), moved, tally))
            final = final and replace(final, flaw=self._flaw(self._last_moments(final), final, tally))
        return [block for block in (moved, final) if block]

    def _moments(self, moved: Block, final: Block | None) -> list[Moment]:
        """Those whose lines will do for the player's move. A card that ends the turn may wait for the end."""
        if self._is_bust(moved) and self._spec.templates("bust"):
            return ["bust"]
        own: Moment = "deal" if self._move is None else "hit"
        return [own, "final", "dealer_bust", "bust"] if final else [own, "deal"]

    def _last_moments(self, final: Block) -> list[Moment]:
        if self._is_bust(final) or (self._after == "deal" and self._rules.naturals):
            return []  # the dealer has no turn to show
        is_over = min(self._rules.count(final.dealer), final.number("dealer_count") or BEST + 1) > BEST
        return (
            ["dealer_bust"] if is_over and self._spec.templates("dealer_bust") else ["final", "dealer_bust"]
        )

    def _is_bust(self, block: Block) -> bool:
        """By the program's own count too, or it could not be asked to know."""
        shown = block.number("player_count") or BEST + 1
        return min(shown, *map(self._rules.count, block.hands)) > BEST

    def _own_blackjack(self, count: Mention | None) -> Flaw | None:
        """A 0 or a word for 21 on two cards is a matter of format, and not a wrong sum."""
        if not count:
            return None
        printed = self._lines[count.line]
        start, _, end = printed.rpartition(count.text)
        return Flaw(count.line, printed, f"{start}{BEST}{end}")

    def _flaw(self, moments: Sequence[Moment], block: Block, tally: Tally) -> Flaw | None:
        runs = [run for moment in moments if (run := self._spec.templates(moment, len(block.hands) > 1))]
        if not runs:
            return None
        if self._spec.counts_blocks:
            return Flaw(block.start)
        if any(is_shown(run, self._lines, self._handouts) for run in runs):
            return self._own_blackjack(tally.blackjack_count(block))
        due = {field for template in runs[0] for field in places(template)}
        mentions = tally.latest(due)
        if not is_an_attempt(runs[0], self._lines, mentions) and not any(m.template for m in mentions):
            return Flaw(block.start)
        if "dealer_card" in due and FACE_DOWN not in tally.dealer and self._after != "stand":
            return None  # the card that it gives away is the mistake
        return first_flaw(runs[0], self._lines, mentions, self._spec)


_HANDS = ("player_hand", "dealer_hand")


def _as_spoken(mention: Mention, spec: Spec) -> Mention:
    """With no more of each card than the program's own lines show."""
    hand = [card if card == FACE_DOWN else as_assigned((card,), spec.rules)[0] for card in mention.cards]
    return mention._replace(cards=tuple(hand))


def _with_hole_card(dealer: Mention) -> Mention:
    """Any other way of drawing the face-down card is a slip of format, and no card of the deck."""
    hand: Hand = dealer.cards
    if len(hand) == 1 and not dealer.exact:
        return dealer._replace(cards=(FACE_DOWN, *hand))
    if len(hand) != 2 or hand[0] == FACE_DOWN or hand[0].rank in ("1", *RANKS) or hand[0].suit in SUITS:
        return dealer
    return dealer._replace(cards=(FACE_DOWN, hand[1]), exact=False)
