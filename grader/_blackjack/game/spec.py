"""An assignment's rules together with all that it says about what is printed and typed."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from .cards import Hand
from .dialect import After, Dialect
from .layout import Layout, Moment
from .notation import Notation
from .rules import BEST, Outcome, Rules
from .templates import filled, squeezed
from .words import Words

BLOCK_FIELDS = (
    *("player_hand", "player_count", "second_hand", "second_count"),
    *("dealer_hand", "dealer_count", "bet", "deck"),
)
# Each string that can be a result, and what it means. Of two with the same text, the first gives the meaning.
RESULTS: dict[str, Outcome] = {
    "win": "win",
    "loss": "loss",
    "tie": "tie",
    "dealer_bust": "dealer_bust",
    "blackjack": "blackjack",
    "bust": "loss",
    "dealer_blackjack": "loss",
    "both_blackjack": "tie",
    "made_21": "win",
}
_OWN_RULES = (
    *("decks", "blackjack", "dealer_naturals", "dealer_stands_on"),
    *("bad_input", "result_last", "dealer_after_bust", "hit_to_21", "deciding_21"),
    *("dealer_draws_to", "ace_choice"),
)
_OWN_STRINGS = ("bust", "dealer_blackjack", "both_blackjack", "made_21", "bust_line", "bad_input")
_AFTER: dict[Moment, After] = {"deal": "deal", "hit": "hit", "bust": "hit"}  # any other follows `stand`
Wording = Literal["exact", "free"]  # whether students must keep to the assignment's lines and keys
_Text = Annotated[str, Meta(pattern=r"^[^\n\r]*\S[^\n\r]*\Z", description="one line of text")]
_TextOrNone = Annotated[str, Meta(pattern=r"^[^\n\r]*\Z", description="one line of text")]


class Strings(Struct, frozen=True, forbid_unknown_fields=True):
    """What a program must print. The defaults are those of `classic`."""

    ruler: _Text = "-" * 36
    player_hand: _Text = "Your hand:"
    player_count: _Text = "Your count:"
    second_hand: _Text = "Your second hand:"
    second_count: _Text = "Your second count:"
    dealer_hand: _Text = "Dealer's hand:"
    dealer_count: _Text = "Dealer's count:"
    bet: _Text = "Your bet:"
    deck: _Text = "Number of cards in deck:"
    prompt: _Text = "Do you want to 'hit' or 'stand'?"
    final_result: _Text = "Final result:"
    blackjack: _Text = "Blackjack, you won!"
    dealer_bust: _Text = "Dealer busts, you won!"
    win: _Text = "You won!"
    tie: _Text = "It's a tie!"
    loss: _Text = "You lost!"
    bust: _TextOrNone = ""  # the result of the player's bust, if it is not `loss`
    dealer_blackjack: _TextOrNone = ""  # the same for the dealer's natural
    both_blackjack: _TextOrNone = ""  # where both are dealt 21, if it is not as for equal counts
    made_21: _TextOrNone = ""  # the result of a hit to 21 that wins at once, if it is not `win`
    bust_line: _TextOrNone = ""  # printed on the player's bust, as well as the result
    bad_input: _TextOrNone = ""  # the reply to it
    first_result: _Text = "First hand:"
    second_result: _Text = "Second hand:"
    chips: _Text = "Your chips:"
    again: _Text = "Do you want to play again, 'yes' or 'no'?"

    def label(self, field: str) -> str:
        return str(getattr(self, field)).strip()

    def text_of(self, result: str) -> str:
        return self.label(result) or self.label("win" if result == "made_21" else "loss")

    def results(self, lines: Sequence[str]) -> list[str]:
        """The result's line as it is, or with a label for each hand after a split."""
        if len(lines) == 1:
            return list(lines)
        hands = ("first_result", "second_result")
        return [f"{self.label(hand)} {line}" for hand, line in zip(hands, lines, strict=True)]


class Spec(Struct, frozen=True, cache_hash=True):
    """All that the reference and the referee need to know of an assignment."""

    rules: Rules = Rules()
    strings: Strings = Strings()
    strict: bool = False
    words: Words = Words()
    cards: Notation = Notation()
    status: Layout = Layout()
    wording: Wording = "exact"
    # These are set for one program, whose keys are then the `words`.
    dialect: Dialect | None = None
    spoken_for: "Spec | None" = None

    @property
    def assigned(self) -> "Spec":
        """As the teacher set it."""
        return self.spoken_for or self

    @property
    def own_display(self) -> Dialect | None:
        """The program's dialect, if it does not even deal in the handout's lines."""
        return self.dialect if self.dialect and self.dialect.shown is not None else None

    @property
    def counts_blocks(self) -> bool:
        """Whether it matters how often the table is shown, as it does with `classic`'s block."""
        return self.layout is None and self.wording == "exact"

    @property
    def knows_the_lines(self) -> bool:
        """Whether a line in the handout's words can be taken to mean what the handout says."""
        return self.wording == "exact" or not self.dialect

    def templates(self, moment: Moment, split: bool = False) -> tuple[str, ...]:
        """The handout's lines for a moment."""
        return _templates(self.assigned, moment, split)

    @property
    def layout(self) -> Layout | None:
        """None where the table is shown as `classic`'s block, with `classic`'s cards."""
        return _layout(self.assigned)

    @property
    def is_own_game(self) -> bool:
        """Whether it has a setting of which no shipped handout speaks."""
        usual = Spec()
        differs = [self.rules.changes(name) for name in _OWN_RULES]
        differs += [bool(getattr(self.strings, name)) for name in _OWN_STRINGS]
        differs += [self.words != usual.words, self.wording != usual.wording]
        return any(differs) or self.layout is not None

    def shows(self, field: str, *moments: Moment) -> bool:
        """At any of these moments, or else at any at all."""
        return _shows(
            self, field, moments or (("deal",) if self.rules.deal_only else ("deal", "hit", "final"))
        )

    @property
    def hides_the_dealer(self) -> bool:
        """Whether none of the dealer's cards is shown until the player's turn is over."""
        return not self.shows("dealer_hand", "deal") and not self.shows("dealer_card", "deal")

    @property
    def frees_the_hole_card(self) -> bool:
        """Whether the face-down card may be anywhere in the dealer's last hand. In `casino` it is first."""
        return self.rules.hole_card and (self.own_display is not None or not self.counts_blocks)

    @property
    def shows_dealers_first_count(self) -> bool:
        """Whether the dealer's count is ever shown for a hand on which it would draw."""
        if not self.rules.hole_card and self.shows("dealer_count", "deal"):
            return True
        if self.own_display:
            return False
        return not self.layout or self.shows("dealer_count", "bust" if self.layout.bust else "final")

    def applies(self, rule: str) -> bool:
        is_left_free = rule == "final-line" and self.wording == "free"
        return self.rules.applies(rule) and rule not in self.unshowable() and not is_left_free

    def unshowable(self) -> dict[str, str]:
        """The rules of this game that its lines cannot show, each with the reason."""
        found: dict[str, str] = {}
        if not self.shows("player_count") and not self.shows("dealer_count"):
            found |= dict.fromkeys(("count", "aces"), "the status shows no count")
        if not self.shows("bet") and not self.rules.chips:
            found["bet"] = "the status shows no bet"
        return {rule: reason for rule, reason in found.items() if self.rules.applies(rule)}

    @property
    def shows_cards_leave(self) -> bool:
        """Whether a card that stayed in the deck would be noticed."""
        return not self.rules.endless and (self.shows("deck") or not self.rules.cards_repeat)

    def results(self, hands: Sequence[Hand], dealer: Hand, natural: Outcome | None = None) -> list[str]:
        """The lines that announce how a round ended."""
        rules, lines = self.rules, []
        for hand in hands:
            counts = {"player_count": rules.count(hand), "dealer_count": rules.count(dealer)}
            lines.append(self.line(self.strings.text_of(self._result_key(hand, dealer, natural)), counts))
        return self.strings.results(lines)

    def _result_key(self, hand: Hand, dealer: Hand, natural: Outcome | None) -> str:
        """Which of the strings announces the result of one hand."""
        rules = self.rules
        both = len(dealer) == 2 and rules.dealer_natural(dealer) and rules.natural(hand)
        if natural and both and (rules.both_naturals != "player" or self.strings.both_blackjack):
            return self.both_naturals_key
        if natural:
            return "dealer_blackjack" if natural == "loss" else natural
        if rules.wins_by_hitting(hand):
            return "made_21"
        outcome = rules.compared(hand, dealer)
        return "bust" if outcome == "loss" and rules.count(hand) > BEST else outcome

    @property
    def both_naturals_key(self) -> str:
        """Which of the strings announces the result when both sides are dealt 21."""
        if self.strings.both_blackjack:
            return "both_blackjack"
        rules = self.rules
        natural = "blackjack" if rules.blackjack == "any" or rules.ranks else "win"
        keys = {"dealer": "dealer_blackjack", "player": natural}
        return keys.get(rules.both_naturals, rules.outcome(BEST, BEST))

    @property
    def both_bust_key(self) -> str:
        """The same for when both sides go over 21."""
        return {"dealer": "bust", "tie": "tie", "player": "dealer_bust"}[self.rules.both_bust]

    def bust_line(self, hand: Hand, dealer: Hand) -> str:
        counts = {"player_count": self.rules.count(hand), "dealer_count": self.rules.count(dealer)}
        return self.line(self.strings.label("bust_line"), counts)

    def reply_to(self, bad_input: str) -> str:
        return self.line(self.strings.label("bad_input"), {"typed": bad_input})

    def line(self, text: str, values: Mapping[str, object]) -> str:
        """One of the strings, as it is compared with what a program prints."""
        return squeezed(filled(text, values)) if not self.counts_blocks else filled(text, values)


@lru_cache(maxsize=256)  # the reader and the referee ask at every beat
def _shows(spec: Spec, field: str, moments: tuple[Moment, ...]) -> bool:
    if dialect := spec.own_display:
        return any(dialect.shows(field, _AFTER.get(moment, "stand")) for moment in moments)
    if spec.wording == "free" and field == "dealer_count" and "final" not in moments:
        return not spec.rules.hole_card  # few programs count a hand that is half hidden
    return not spec.layout or field in spec.layout.fields(*moments)


@lru_cache(maxsize=64)
def _layout(spec: Spec) -> Layout | None:
    if spec.status.deal:
        return spec.status
    is_classics = spec.cards == Notation() and spec.rules.suits and not spec.rules.endless
    return None if is_classics else _block(spec)


@lru_cache(maxsize=256)
def _templates(spec: Spec, moment: Moment, split: bool) -> tuple[str, ...]:
    return tuple(spec.line(line, {}) for line in (spec.layout or _block(spec)).lines(moment, split))


def _block(spec: Spec) -> Layout:
    """`classic`'s block, with the assignment's own labels."""
    rules, strings = spec.rules, spec.strings
    left_out = {
        "second_hand": not rules.split,
        "second_count": not rules.split,
        "bet": not rules.shows_bet,
        "deck": rules.endless,
    }
    lines = [f"{strings.label(field)} {{{field}}}" for field in BLOCK_FIELDS if not left_out.get(field)]
    return Layout((strings.ruler, *lines, strings.ruler))
