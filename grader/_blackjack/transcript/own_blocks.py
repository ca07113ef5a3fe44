"""Makes the referee's blocks from one beat of a program that follows its assignment's own layout.

A moment may show only one side, so the other is carried over from the block before. Showing the table again
is free, so only a block that brings the player a card and the last one after the turn are kept. Damaged lines
are read only where the block that is due is not there exactly, so narration is never taken for a mistake.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from grader._blackjack.game.cards import FACE_DOWN, Hand, face_up, without
from grader._blackjack.game.layout import ENDINGS, NUMBER_FIELDS, Moment
from grader._blackjack.game.rules import BEST, Rules
from grader._blackjack.game.spec import Spec
from grader._blackjack.game.templates import filled, places, squeezed

from .blocks import Block, Flaw
from .events import result_lines
from .hands import hand_reader
from .matching import MatchedRow, MatchedRows, matcher

_MOST_LINES = 150  # at each end of a flood
_MOST_SHOWINGS = 30


def find_own_blocks(
    lines: Sequence[str], first: int, spec: Spec, before: Block | None, move: str | None, ended: bool
) -> list[Block]:
    """`lines` followed `move`, and start at line `first` of the transcript. `ended`: so did the program."""
    return _BeatReader(lines, first, spec, before, move, ended).blocks()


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
        self._spec, self._rules, self._before, self._move = spec, spec.rules, before, move
        self._matcher = matcher(spec)
        numbered = [(number, line) for number, line in enumerate(lines, first) if line]
        self._lines = dict(numbered[:_MOST_LINES] + numbered[-_MOST_LINES:])
        self._result = next((n for n, line in self._lines.items() if line in result_lines(spec)), None)
        self._over = ended or self._result is not None
        self._kept: list[Block] = []
        self._repeat: Block | None = None  # the last showing that brought nothing new

    @property
    def _table(self) -> Block | None:
        return self._kept[-1] if self._kept else self._before

    def blocks(self) -> list[Block]:
        self._read_the_turn()
        final = self._find_final()
        if final:
            self._add_final(final)
        if self._move is None or self._move in self._rules.moves:
            if not self._kept and self._move != "stand":
                self._read_damaged_turn()
            elif not final and not self._rules.deal_only:
                self._read_damaged_final()
        if self._kept and self._over:
            self._require_the_lines_of_a_bust(self._kept[-1])
        return self._kept

    def _find_final(self, after: int = -1, exact: bool = True) -> MatchedRows | None:
        showings = (self._find(moment, after, True, exact) for moment in ENDINGS)

        def best_then_latest(found: MatchedRows) -> tuple[float, int]:
            return found.score, found.line_of("dealer_hand") or 0

        return max(filter(None, showings), key=best_then_latest, default=None)

    def _require_the_lines_of_a_bust(self, last: Block) -> None:
        """The usual lines have been read in their place, which is a slip if the program knows of the bust."""

        def is_over(seat: str, hand: Hand) -> bool:
            return min(self._rules.count(hand), last.number(f"{seat}_count") or BEST + 1) > BEST

        moment: Moment = "bust" if all(is_over("player", hand) for hand in last.hands) else "dealer_bust"
        if last.flaw or (moment == "dealer_bust" and not is_over("dealer", last.dealer)):
            return
        if not self._find(moment) and (found := self._find(moment, last=True, exact=False)):
            self._kept[-1] = replace(last, flaw=self._flaw(found, last.dealer))

    def _find(
        self, moment: Moment, after: int = -1, last: bool = False, exact: bool = True
    ) -> MatchedRows | None:
        lines = {number: line for number, line in self._lines.items() if number > after}
        is_split = self._move == "split" or (self._table is not None and len(self._table.hands) > 1)
        found = self._matcher.find(moment, lines, True, last, exact) if self._rules.split else None
        if found and (exact or (is_split and found.line_of("second_hand") is not None)):
            return found
        return self._matcher.find(moment, lines, False, last, exact)

    def _read_the_turn(self) -> None:
        after = -1
        for _ in range(_MOST_SHOWINGS):
            moments: tuple[Moment, ...] = ("deal", "hit") if self._table else ("deal",)
            showings = [found for moment in moments if (found := self._find(moment, after))]
            if (bust := self._find("bust", after)) and self._may_be_a_bust(bust):
                showings.append(bust)
            if not showings:
                return
            found = min(showings, key=lambda found: (found.line_of("player_hand"), -len(found.rows)))
            block, table = self._block(found), self._table
            after = block.end
            after_result = self._result is not None and block.start > self._result
            if table and after_result and without(table.held, block.held):  # it has dealt again, unasked
                self._lines = {n: line for n, line in self._lines.items() if n < block.start}
                return
            if not table or _differ(block.held, table.held) or (not self._kept and self._move != "stand"):
                self._kept.append(block)
            else:
                self._repeat = block

    def _may_be_a_bust(self, found: MatchedRows) -> bool:
        """A bust's lines may be the final ones too, and are then known only by the player's count."""
        block = self._block(found)
        count = max(self._rules.count(block.hands[-1]), block.number("player_count") or 0)
        return count > BEST or not self._find_final(found.numbers[0] - 1)

    def _add_final(self, found: MatchedRows) -> None:
        table, last = self._table, self._kept[-1] if self._kept else None
        if not table and found.line_of("player_hand") is None:
            return
        final = self._block(found)
        if last and final.lines["dealer_hand"] > last.end:
            self._kept.append(final)
            return
        # Where a card ends the turn by itself, the program need not show it until the end.
        totals = [self._rules.count(hand) for hand in final.hands]
        dealer = self._before.dealer if self._before else _as_dealt(final.dealer, self._spec)
        signs = [totals[-1] >= BEST, self._over, _differ(final.dealer, dealer)]
        ends_the_turn = sum(signs) > 1 and min(totals) <= BEST and self._move != "stand"
        is_new = not self._before or _differ(final.held, self._before.held)
        if ends_the_turn and is_new and not self._rules.deal_only:
            count = {field: text for field, text in final.values.items() if field == "player_count"}
            self._kept[-1:] = [replace(final, dealer=dealer, values=count, flaw=None, carried=False), final]
        elif not last or not is_new:
            self._kept[-1:] = [final]

    def _read_damaged_turn(self) -> None:
        moments: tuple[Moment, ...] = ("hit", "bust", "final") if self._before else ("deal", "final")
        showings = {m: found for m in moments if (found := self._find(m, last=m == "final", exact=False))}
        for moment in sorted(showings, key=lambda moment: -showings[moment].score):
            found = showings[moment]
            own = next((r.fit for r in found.rows if r.fit and "player_hand" in r.fit.values), None)
            block = self._block(found)
            is_news = not self._before or _differ(block.held, self._before.held)
            shows_dealer = "dealer_hand" in block.values or "dealer_card" in block.values
            if own and is_news and (self._before or shows_dealer or own.score == 1):
                if moment == "final" and self._over:
                    return self._add_final(found)
                if moment != "final" and (moment != "bust" or self._rules.count(block.hands[-1]) > BEST):
                    self._kept.append(block)
                    return self._read_damaged_final()

    def _read_damaged_final(self) -> None:
        table, rules = self._table, self._rules
        if not table or min(map(rules.count, table.hands)) > BEST or rules.natural(table.hands[0]):
            return
        if not self._over and self._move != "stand":
            return
        repeat = self._repeat
        is_unturned = repeat and FACE_DOWN in repeat.dealer and repeat.lines["dealer_hand"] >= repeat.start
        unturned = [repeat] if repeat and is_unturned and self._over else []
        after = self._kept[-1].end if self._kept else -1
        found = self._find_final(after, exact=False)
        block = self._block(found) if found else None
        if not found or not block:
            self._kept += unturned
        elif "dealer_hand" in block.values:
            # A line in other words may only tell of the card being turned over.
            halfway = block.flaw and FACE_DOWN not in block.dealer and rules.dealer_draws(block.dealer)
            if not halfway and (self._over or _differ(block.dealer, table.dealer)):
                self._kept.append(block)
        elif unturned or not self._over:
            self._kept += unturned
        elif any(row.fit and row.fit.score == 1 and row.fit.values for row in found.rows):
            self._kept.append(block)

    def _block(self, found: MatchedRows) -> Block:
        table, numbers = self._table, found.numbers
        values = {field: text for row in found.rows if row.fit for field, text in row.fit.values.items()}
        due = {field for row in found.rows for field in places(row.template)}
        where = dict.fromkeys(due, numbers[0]) | {
            field: row.line for row in found.rows if row.line is not None for field in places(row.template)
        }
        read = hand_reader(self._spec).read
        hands = tuple(read(values.get(field, "")) for field in ("player_hand", "second_hand") if field in due)
        if "dealer_card" in due:
            where["dealer_hand"] = where["dealer_card"]
        dealer = self._dealer(read(values.get("dealer_hand") or values.get("dealer_card", "")))
        if not table and "dealer_hand" not in where:
            dealer, where["dealer_hand"] = (FACE_DOWN, FACE_DOWN), numbers[0]
        if table:
            hands = hands or table.hands
            dealer = dealer if "dealer_hand" in where else table.dealer
            where = {field: line for field, line in table.lines.items() if field.endswith("hand")} | where
        flaw = None if found.score == 1 else self._flaw(found, dealer)
        return Block(hands or ((),), dealer, values, where, numbers[0], numbers[-1], flaw, carried=True)

    def _dealer(self, shown: Hand) -> Hand:
        """As the referee has it: in the order dealt, with the card that was face down first."""
        rules, table = self._rules, self._table
        if rules.hole_card and shown and len(up := without(shown, [FACE_DOWN])) == 1:
            return (FACE_DOWN, *up)
        seen = face_up(table.dealer[:2]) if table else ()
        if self._spec.cards.aces_change(rules):
            shown = _with_aces_put_back(shown, seen, rules)
        if rules.hole_card and len(shown) > 1 and seen[-1:] == shown[:1]:
            return (shown[1], shown[0], *shown[2:])
        return shown

    def _flaw(self, found: MatchedRows, dealer: Hand) -> Flaw | None:
        for index, row in enumerate(found.rows):
            if "{dealer_card}" in row.template and row.fit and dealer and FACE_DOWN not in dealer:
                continue  # the card that it gives away is the mistake
            if row.line is None:
                following = (later.line for later in found.rows[index:] if later.line is not None)
                return Flaw(next(following, found.numbers[-1]), "", self._wanted(row))
            if row.fit and row.fit.score < 1 and (wanted := self._wanted(row)) != self._lines[row.line]:
                return Flaw(row.line, self._lines[row.line], wanted)
        return None

    def _wanted(self, row: MatchedRow) -> str:
        """The line with the program's own cards and figures, written as they should be."""
        notation, rules = self._spec.cards, self._rules
        values = dict.fromkeys(places(row.template), "...")
        for field, text in row.fit.values.items() if row.fit else ():
            if field in NUMBER_FIELDS or hand_reader(self._spec).is_exact(text):
                values[field] = text
            elif hand := hand_reader(self._spec).read(text):
                if rules.suits:
                    hand = tuple(card._replace(suit=card.suit or "(its suit)") for card in hand)
                alone = field == "dealer_card"
                values[field] = (
                    notation.show_alone(hand[-1], rules) if alone else notation.show_hand(hand, rules)
                )
        return squeezed(filled(row.template, values))


def _differ(one: Hand, other: Hand) -> bool:
    return sorted(one) != sorted(other)


def _as_dealt(dealer: Hand, spec: Spec) -> Hand:
    if spec.hides_the_dealer:
        return (FACE_DOWN, FACE_DOWN)
    return (FACE_DOWN, *dealer[1:2]) if spec.rules.hole_card else dealer[:2]


def _with_aces_put_back(shown: Hand, seen: Hand, rules: Rules) -> Hand:
    """A program may turn an 11 into a 1 by taking it out and adding it at the end."""

    def could_be(hand: Hand) -> bool:
        return not without(seen, hand[:2]) and all(rules.dealer_draws(hand[:n]) for n in range(2, len(hand)))

    aces = [card for card in shown if card.rank == "1"]
    if not aces or len(shown) > 12 or could_be(shown):
        return shown
    for places_of_aces in combinations(range(len(shown)), len(aces)):
        others = iter(without(shown, aces))
        hand = tuple(aces[0] if n in places_of_aces else next(others) for n in range(len(shown)))
        if could_be(hand):
            return hand
    return shown
