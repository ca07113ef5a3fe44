"""An assignment's rules together with all that it says about what is printed and typed."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from .cards import Hand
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
)
_OWN_STRINGS = ("bust", "dealer_blackjack", "both_blackjack", "made_21", "bust_line", "bad_input")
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

    @property
    def layout(self) -> Layout | None:
        """None where the table is shown as `classic`'s block, with `classic`'s cards."""
        return _layout(self)

    @property
    def is_own_game(self) -> bool:
        """Whether it has a setting of which no shipped handout speaks."""
        usual = Spec()
        differs = [self.rules.changes(name) for name in _OWN_RULES]
        differs += [bool(getattr(self.strings, name)) for name in _OWN_STRINGS]
        return any(differs) or self.layout is not None or self.words != usual.words

    def shows(self, field: str, *moments: Moment) -> bool:
        """At any of these moments, or else at any at all."""
        moments = moments or (("deal",) if self.rules.deal_only else ("deal", "hit", "final"))
        return not self.layout or field in self.layout.fields(*moments)

    @property
    def hides_the_dealer(self) -> bool:
        """Whether none of the dealer's cards is shown until the player's turn is over."""
        return not self.shows("dealer_hand", "deal") and not self.shows("dealer_card", "deal")

    @property
    def frees_the_hole_card(self) -> bool:
        """Whether the face-down card may be anywhere in the dealer's last hand. In `casino` it is first."""
        return self.rules.hole_card and self.layout is not None

    @property
    def shows_dealers_first_count(self) -> bool:
        """Whether the dealer's count is ever shown for a hand on which it would draw."""
        if not self.rules.hole_card and self.shows("dealer_count", "deal"):
            return True
        return not self.layout or self.shows("dealer_count", "bust" if self.layout.bust else "final")

    def applies(self, rule: str) -> bool:
        return self.rules.applies(rule) and rule not in self.unshowable()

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
        return squeezed(filled(text, values)) if self.layout else filled(text, values)


@lru_cache(maxsize=64)
def _layout(spec: Spec) -> Layout | None:
    rules, strings = spec.rules, spec.strings
    if spec.status.deal:
        return spec.status
    if spec.cards == Notation() and rules.suits and not rules.endless:
        return None
    left_out = {
        "second_hand": not rules.split,
        "second_count": not rules.split,
        "bet": not rules.shows_bet,
        "deck": rules.endless,
    }
    lines = [f"{strings.label(field)} {{{field}}}" for field in BLOCK_FIELDS if not left_out.get(field)]
    return Layout((strings.ruler, *lines, strings.ruler))
