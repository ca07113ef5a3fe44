"""Follows the cards through one beat, in which a program may show them whole, one by one or as totals."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations

from grader._blackjack.game.cards import FACE_DOWN, UNSEEN, Card, Hand, face_up, has_unseen, without
from grader._blackjack.game.dialect import After
from grader._blackjack.game.rules import BEST, Rules
from grader._blackjack.game.spec import Spec

from .blocks import NEVER_MET, UNREAD, Block, Mention, whole_number

_HIDDEN: Hand = (FACE_DOWN, FACE_DOWN)
_MOST_REORDERED = 12


class Tally:
    def __init__(
        self, spec: Spec, before: Block | None, after: After, mentions: Sequence[Mention], ended: bool
    ) -> None:
        self._ended = ended  # the round is known to be over
        self._spec, self._rules, self._before, self._after = spec, spec.rules, before, after
        self._hands = dict(zip(("player", "second"), before.hands, strict=False)) if before else {}
        self._hands["dealer"] = face_up(before.dealer) if before else ()
        self._first_shown: Hand = ()  # of the dealer's cards, in this beat
        self._latest: dict[str, Mention] = {}  # by field
        self._taken: list[Mention] = []
        self._next_round: int | None = None
        self._unread_card = False  # since the dealer's whole hand was last shown
        self._mentions = mentions
        for mention in mentions:
            if self._starts_another_round(mention):
                self._next_round = mention.line
                break
            self._take(mention)

    @property
    def dealer(self) -> Hand:
        return self._as_dealt(self._hands["dealer"])

    def latest(self, fields: Collection[str]) -> list[Mention]:
        """The last mention of each of these fields."""
        by_field = {mention.field: mention for mention in self._taken if mention.field in fields}
        return list(by_field.values())

    def _starts_another_round(self, mention: Mention) -> bool:
        """Whether the round is over, and these are other cards than it had."""
        held, dealer = self._hands.get("player", ()), self._hands["dealer"]
        dealer_has_played = self._after == "stand" or (self._rules.hole_card and len(dealer) > 1)
        if "second" in self._hands or not (dealer_has_played or self._rules.count(held) > BEST):
            return False
        if mention.field == "player_hand":
            return len(mention.cards) == 2 and bool(without(held, mention.cards)) and bool(self._taken)
        if mention.field != "dealer_card" or len(dealer) < 2:
            return False
        # The same cards may be dealt again, but a hand that was turned over is not hidden again.
        was_turned_over = any(each.field == "dealer_hand" for each in self._taken)
        return bool(without(mention.cards, dealer)) or (was_turned_over and not self._ended)

    def _take(self, mention: Mention) -> None:
        self._taken.append(mention)
        seat, _, part = mention.field.partition("_")
        hand = self._hands.get(seat, ())
        if mention.field == UNREAD:
            self._unread_card = self._unread_card or bool(mention.cards)
        elif part == "hand" and mention.cards:
            self._hold(seat, self._in_order_of_arrival(seat, face_up(mention.cards)), mention)
            self._unread_card = self._unread_card and seat != "dealer"
        elif part == "card":
            self._hold(seat, hand if len(hand) >= len(mention.cards) else mention.cards, mention)
        elif part == "new":
            is_told = seat == "player" and any(each.field == "player_hand" for each in self._taken)
            self._hold(seat, hand if is_told else hand + mention.cards, mention)
        elif part == "total" and seat == "dealer" and not self._turn_may_be_over():
            pass  # it is only the count of the card that is face up
        elif part == "total" or self._is_all_that_a_hit_shows(mention):
            self._hold(seat, self._brought_to(int(mention.text), seat), mention)
        elif part != "hand":
            self._latest[mention.field] = mention

    def _in_order_of_arrival(self, seat: str, shown: Hand) -> Hand:
        """A dealer who is shown after each draw tells their order, where the showing's own cannot be it."""
        held = self._hands.get(seat, ())
        is_a_draw = seat == "dealer" and len(held) > 1 and "dealer_hand" in self._latest
        if not is_a_draw or not self._spec.own_display or without(held, shown):
            return shown
        rules = self._rules.against(self._rules.count(self._hands.get("player", ())))
        could_be = all(rules.dealer_draws(shown[:size]) for size in range(2, len(shown)))
        is_turned_over = bool(without(shown[:2], held[:2])) and shown[2:] == held[1:]
        return shown if could_be or is_turned_over else held + without(shown, held)

    def _turn_may_be_over(self) -> bool:
        return self._after == "stand" or self._rules.count(self._hands.get("player", ())) >= BEST

    def _is_all_that_a_hit_shows(self, mention: Mention) -> bool:
        """A program that tells each new card may leave it out at times, and give only the new count."""
        is_first = (
            self._after == "hit" and mention.field == "player_count" and "player_hand" not in self._latest
        )
        if (
            not is_first
            or not self._spec.own_display
            or not self._spec.own_display.shows("player_new", "hit")
        ):
            return False
        is_last = not any(each.field in ("player_new", "player_hand") for each in self._mentions)
        return is_last and mention.text != str(self._rules.count(self._hands["player"]))

    def _brought_to(self, total: int, seat: str) -> Hand:
        """A 10 leaves a soft total as it was, so a hit brings a card even where the total is no different."""
        hand = self._hands.get(seat, ())
        is_owed = seat == "player" and self._after == "hit" and self._before and hand == self._before.held
        if seat == "dealer" and self._spec.own_display and self._spec.own_display.hole_stays_down:
            is_owed = not has_unseen(hand)
        if seat == "player" and self._after == "stand" and total == sum(card.value for card in hand):
            return hand  # it counts its ace as 1
        is_there = len(hand) > 1 and self._rules.count(hand) == total and not is_owed
        if seat == "dealer" and len(hand) == 1 and total == BEST and self._after != "deal":
            hand += (Card("2", UNSEEN),)  # nothing shows that this 21 was dealt, and it may have been drawn
        return hand if is_there else with_unseen_cards(hand, total, self._rules)

    def _hold(self, seat: str, hand: Hand, mention: Mention) -> None:
        count = self._latest.get(f"{seat}_count")
        is_changed = sorted(hand) != sorted(self._hands.get(seat, ()))
        if count and is_changed and count.line < mention.line and self._is_outdated(count, hand, mention):
            del self._latest[count.field]
        if seat == "dealer" and is_changed and len(hand) > 2 and self._after != "stand":
            self._latest.pop("deck", None)  # it may be from the player's move, before the dealer drew
        self._hands[seat] = hand
        self._latest[f"{seat}_hand"] = mention
        if seat == "dealer":
            self._first_shown = self._first_shown or hand

    def _is_outdated(self, count: Mention, hand: Hand, mention: Mention) -> bool:
        """Whether a count above these cards was of the hand as it then stood, and is no heading for them."""
        if count.text == str(self._rules.count(hand)):
            return False
        if count.template and mention.template:
            return count.line < mention.line - 1
        is_first_showing = mention.field.endswith("_hand") and mention.field not in self._latest
        earlier_counts = {str(self._rules.count(hand[:size])) for size in range(1, len(hand))}
        return not is_first_showing or count.text in earlier_counts

    def blocks(self) -> tuple[Block | None, Block | None]:
        """The table after the player's move, and after the dealer's turn. Either may not have been shown."""
        before, dealer, ended = self._before, self.dealer, self._ended
        if not self._hands.get("player"):
            return None, None
        waiting = before.dealer if before else self._dealers_opening()
        dealer_moved = sorted(dealer) != sorted(waiting)
        gained = not before or sorted(self._held()) != sorted(before.held)
        if self._may_have_missed_a_card(gained):
            return replace(self._block(dealer), unsure=True), None
        if self._after == "stand" and not gained and "second" not in self._hands:
            return None, self._block(dealer) if self._dealers_turn_is_shown() else None
        if not gained and not dealer_moved and (self._after != "stand" or not ended):
            return self._block(dealer) if "player_hand" in self._latest else None, None
        turn_is_over = self._after == "stand" or self._rules.count(self._hands["player"]) == BEST
        if ended and "second" in self._hands:  # the dealer plays unless both hands have bust
            turn_is_over = min(self._rules.count(self._hands[seat]) for seat in ("player", "second")) <= BEST
        if not dealer_moved and not (turn_is_over and self._dealers_turn_is_shown()):
            return self._block(dealer), None
        return self._block(waiting, is_final=False) if gained else None, self._block(dealer)

    def _may_have_missed_a_card(self, gained: bool) -> bool:
        """Whether what seems to be missing may be in a line that could not be read."""
        dialect, totals = self._spec.own_display, {*map(self._rules.count, self._hands.values())}
        if has_unseen(self.dealer) and totals == {BEST}:
            return True  # who wins depends on how many cards the dealer has
        if dialect and not self._before and self._latest["player_hand"].field == "player_new":
            return len(self._hands["player"]) != 2  # only a hand that is shown whole proves its size
        if dialect and dialect.hole_stays_down and len(self._hands["dealer"]) > 1:
            return not has_unseen(self.dealer) and self._latest.get("dealer_hand") in self._draws()
        if dialect and self._stops_on_one_card() and dialect.shows("dealer_hand", "stand"):
            return True
        has_drawn_21 = self._after == "hit" and self._rules.count(self._hands["player"]) == BEST
        if has_drawn_21 and FACE_DOWN in self.dealer and any(each.text == NEVER_MET for each in self._taken):
            return dialect is not None and dialect.shows("dealer_total", "stand")  # which may be in that line
        if not self._before or not dialect or not any(each.field == UNREAD for each in self._taken):
            return False
        if self._after == "hit" and not gained:
            return "player_hand" not in self._latest
        if self._after == "stand" and FACE_DOWN in self.dealer:
            return True
        is_dealers_turn = self._after == "stand" or FACE_DOWN not in self.dealer
        return self._unread_card and is_dealers_turn and "dealer_new" in dialect.meanings.values()

    def _stops_on_one_card(self) -> bool:
        """A dealer who starts with one card, or none, may stop there. That looks like a hidden hand."""
        hand, count = self._hands["dealer"], self._latest.get("dealer_count")
        is_counted = count is not None and count.text == str(self._rules.count(hand))
        return self._after == "stand" and len(hand) == 1 and (is_counted or self._spec.hides_the_dealer)

    def _draws(self) -> list[Mention]:
        return [mention for mention in self._taken if mention.field == "dealer_new"]

    def _held(self) -> Hand:
        return self._hands["player"] + self._hands.get("second", ())

    def _dealers_turn_is_shown(self) -> bool:
        """A dealer whose cards are all face up, and who need not draw, has nothing new to show."""
        mention = self._latest.get("dealer_hand")
        if mention and (mention.field != "dealer_card" or (self._ended and mention.template)):
            return self._after == "stand" or FACE_DOWN not in self.dealer
        house = self._rules.against(self._rules.count(self._hands["player"]))
        is_done = FACE_DOWN not in self.dealer and not house.dealer_draws(self.dealer)
        return is_done and self._spec.dialect is not None and bool(self._taken or self._after == "stand")

    def _dealers_opening(self) -> Hand:
        """A round that ends at the deal may show the dealer's last hand and no other."""
        shown, rules = self._first_shown, self._rules
        if len(shown) < 2 and not rules.hole_card:
            shown = self._hands["dealer"][:2]  # dealt one to a line
        has_21 = BEST in (rules.count(self._hands["player"]), rules.count(shown[:2]))
        if len(shown) < 2 or not has_21:
            return self._as_dealt(shown)
        if self._spec.hides_the_dealer:
            return _HIDDEN
        return (FACE_DOWN, *self._as_dealt(shown)[1:2]) if rules.hole_card else shown[:2]

    def _as_dealt(self, shown: Hand) -> Hand:
        """As the referee has it: in the order dealt, with the card that was face down first."""
        rules = self._rules
        if len(shown) < 2:
            return (*_HIDDEN[len(shown) :], *shown) if rules.hole_card or not shown else shown
        seen = face_up(self._before.dealer[:2]) if self._before else self._first_shown[:1]
        if rules.aces == "1/11" and not rules.ranks and not has_unseen(shown):
            shown = _with_aces_put_back(shown, seen, rules)
        if rules.hole_card and len(seen) == 1 and seen == shown[:1]:
            return (shown[1], shown[0], *shown[2:])
        return shown

    def _block(self, dealer: Hand, is_final: bool = True) -> Block:
        latest = self._latest
        if not is_final:
            latest = {field: mention for field, mention in latest.items() if mention.seat != "dealer"}
            latest.pop("deck", None)
        numbers = [mention.line for mention in latest.values()]
        lines = dict(self._before.lines) if self._before else {}
        numbers = numbers or [max(lines.values())]
        lines = dict.fromkeys(("player_hand", "dealer_hand"), min(numbers)) | lines
        lines |= {field: mention.line for field, mention in latest.items()}
        hands = tuple(self._hands[seat] for seat in ("player", "second") if seat in self._hands)
        values = {field: mention.text for field, mention in latest.items()}
        for field in self._blackjacks(latest):
            del values[field]
        start, end = min(numbers), max(numbers)
        return Block(hands, dealer, values, lines, start, end, carried=True, next_round=self._next_round)

    def _blackjacks(self, fields: Collection[str]) -> list[str]:
        """The counts that stand for 21 on two cards by a 0 or a word, as many handouts advise."""
        found = []
        for seat, hand in self._hands.items():
            field = f"{seat}_count"
            is_blackjack = len(hand) == 2 and self._rules.count(hand) == BEST
            if is_blackjack and field in fields and not whole_number(self._latest[field].text):
                found.append(field)
        return found

    def blackjack_count(self, block: Block) -> Mention | None:
        """The first such count that belongs to this block."""
        fields = self._blackjacks(block.lines.keys() & self._latest.keys())
        return self._latest[fields[0]] if fields else None


def with_unseen_cards(hand: Hand, total: int, rules: Rules) -> Hand:
    """The hand, and one more card that brings it to this total. No hand at all gets two."""
    if not hand:
        hand = (Card(str(total // 2), UNSEEN),)
    missing = total - sum(card.value for card in hand)
    soft = (*hand, Card(str(missing - 10), UNSEEN))
    is_soft = missing > 10 and rules.count(soft) == total
    return soft if is_soft else (*hand, Card(str(missing), UNSEEN))


def _with_aces_put_back(shown: Hand, seen: Hand, rules: Rules) -> Hand:
    """A program may turn an 11 into a 1 by taking it out and adding it at the end."""

    def could_be(hand: Hand) -> bool:
        return not without(seen, hand[:2]) and all(rules.dealer_draws(hand[:n]) for n in range(2, len(hand)))

    aces = [card for card in shown if card.rank == "1"]
    if not aces or len(shown) > _MOST_REORDERED or could_be(shown):
        return shown
    for places_of_aces in combinations(range(len(shown)), len(aces)):
        remaining = iter(aces)
        others = iter(without(shown, aces))
        hand = tuple(next(remaining if n in places_of_aces else others) for n in range(len(shown)))
        if could_be(hand):
            return hand
    return shown
