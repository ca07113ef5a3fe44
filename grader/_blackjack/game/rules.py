"""An assignment's rules, and what follows from the rules alone."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from .aces import has_a_choice, total_as_chosen
from .cards import FACES, RANKS, SUITS, Card, Hand

BEST = 21
USUAL_STAND = 17  # where an ordinary player stops
DECK_SIZE = 52  # of one deck

Outcome = Literal["blackjack", "dealer_bust", "win", "tie", "loss"]
OUTCOMES: tuple[Outcome, ...] = ("blackjack", "dealer_bust", "win", "tie", "loss")
PAYS: dict[Outcome, int] = {"blackjack": 1, "dealer_bust": 1, "win": 1, "tie": 0, "loss": -1}
RULE_TITLES = {
    "runs": "Runs without crashing or hanging",
    "deck": "The deck is the right 52 cards",
    "shuffle": "The cards come in random order",
    "deal": "Cards are dealt from the deck",
    "count": "Counts match the hands",
    "aces": "An ace counts 11, or 1 where 11 would bust",
    "status": "The status block is right and on time",
    "hole-card": "The dealer's first card stays face down",
    "naturals": "21 on the deal wins at once",
    "player-turn": "Hit and stand work",
    "bad-input": "Other input changes nothing",
    "player-bust": "Over 21 ends the game",
    "double": "Doubling works",
    "split": "Splitting works",
    "dealer-turn": "The dealer draws to 17",
    "outcome": "The right result is announced",
    "final-line": "The result is spelt exactly and comes last",
    "bet": "The bet and the chips add up",
    "rounds": "Each round starts afresh",
}
_PLAYED_RULES = ("player-turn", "bad-input", "player-bust", "dealer-turn", "outcome", "final-line")
RULES_OF_PLAY = (*_PLAYED_RULES, "naturals", "double", "split", "bet", "rounds")
_DECKS_FOR_ENDLESS = 3


@lru_cache(maxsize=4096)  # the reader and the referee count each hand many times
def _totals(hand: Hand) -> tuple[int, int]:
    """With every ace as 1, and with one as 11 if that does not bust the hand."""
    low = sum(card.value for card in hand)
    return low, low + 10 if any(card.is_ace for card in hand) and low + 10 <= BEST else low


class Rules(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    deal_only: bool = False
    decks: Literal["1", "2", "3", "4", "5", "6", "7", "8", "infinite"] = "1"
    ranks: bool = False
    suits: bool = True
    aces: Literal["1", "1/11"] = "1"
    ace_choice: Literal["never", "asked", "free"] = "never"  # whether the player says what an ace counts
    hole_card: bool = False
    naturals: bool = False
    blackjack: Literal["face", "any"] = "face"  # what must lie beside the ace for that result
    dealer_naturals: bool = False
    both_naturals: Literal["tie", "player", "dealer", "free"] = "tie"  # who wins when both are dealt 21
    hit_to_21: Literal["free", "ends_turn", "wins"] = "free"
    deciding_21: Literal["ends", "free"] = "ends"  # whether play may go on after a 21 that settles the result
    dealer_stands_on: Annotated[int, Meta(ge=14, le=20)] = 17
    dealer_draws_to: Literal["total", "player", "past_player", "total_and_player"] = "total"
    tie: Literal["tie", "player", "dealer"] = "tie"
    soft_17: Literal["stand", "hit"] = "stand"
    bad_input: bool = True  # it must be refused
    result_last: bool = True
    dealer_after_bust: Literal["stops", "free", "plays"] = "stops"
    both_bust: Literal["dealer", "tie", "player"] = "dealer"  # who wins then
    equal_busts: Literal["as_others", "free"] = "as_others"  # with "free", they may also be called a tie
    double: bool = False
    split: bool = False
    rounds: bool = False
    bet: Annotated[int, Meta(ge=1)] = 10
    chips: Annotated[int, Meta(ge=0)] = 0

    def contradiction(self) -> tuple[str, str] | None:
        """The setting that makes no sense beside the others, and why."""
        if self.aces == "1" and self.naturals:
            return "naturals", "two cards cannot make 21 while an ace is always 1. Add `aces: 1/11`."
        if self.aces == "1" and self.soft_17 == "hit":
            return "soft_17", "no hand is soft while an ace is always 1. Add `aces: 1/11`."
        if self.dealer_naturals and not self.naturals:
            return "dealer_naturals", "the player's 21 must end the round too. Add `naturals: true`."
        if self.both_naturals != "tie" and not self.dealer_naturals:
            return "both_naturals", "the dealer's 21 must count too. Add `dealer_naturals: true`."
        if self.both_bust != "dealer" and self.dealer_after_bust != "plays":
            return "both_bust", "the dealer must play on after a bust. Add `dealer_after_bust: plays`."
        if self.equal_busts == "free" and self.dealer_after_bust == "stops":
            return "equal_busts", "the dealer never draws after a bust. Add `dealer_after_bust: free`."
        if self.aces == "1" and self.ace_choice != "never":
            return "ace_choice", "there is nothing to choose while an ace is always 1. Add `aces: 1/11`."
        if self.double and self.ace_choice != "never":
            return "ace_choice", "it cannot be judged for a doubled hand. Turn one of the two off."
        if self.dealer_chases and self.soft_17 == "hit":
            return "soft_17", "this dealer goes by the player's count. Delete this line."
        if self.dealer_chases and self.dealer_after_bust == "plays":
            return "dealer_after_bust", "this dealer goes by the player's count, and a bust leaves none."
        for name in ("hit_to_21", "deciding_21", "ace_choice", "dealer_draws_to"):
            if self.split and self.changes(name):
                return name, "it cannot be judged for the two hands of a split. Turn one of the two off."
        if not self.bad_input and (self.double or self.split):
            return "bad_input", "a double or a split that is not allowed has to be refused. Delete this line."
        for name in (
            "naturals",
            "hit_to_21",
            "ace_choice",
            "tie",
            "soft_17",
            "double",
            "split",
            "rounds",
            "chips",
        ):
            if self.deal_only and self.changes(name):
                return name, "with `deal_only` the game ends after the deal. Turn one of the two off."
        return None

    def changes(self, setting: str) -> bool:
        """Whether the setting is not as in `classic`."""
        return bool(getattr(self, setting) != getattr(Rules(), setting))

    @property
    def endless(self) -> bool:
        """Whether the cards never run out."""
        return self.decks == "infinite"

    @property
    def deck_size(self) -> int:
        return DECK_SIZE * (_DECKS_FOR_ENDLESS if self.endless else int(self.decks))

    @property
    def cards_repeat(self) -> bool:
        """Whether every card has another that looks the same."""
        return not self.suits or self.decks != "1"

    @property
    def dealer_chases(self) -> bool:
        """Whether the dealer's choices depend on the player's count. Ask `against` for them."""
        return self.dealer_draws_to != "total"

    @property
    def never_by_counts(self) -> tuple[Outcome, ...]:
        """Of a higher count ("win") and equal counts ("tie"), those with which no dealer's turn can end."""
        if self.dealer_draws_to == "past_player":
            return ("win", "tie")
        only_21_is_higher = self.dealer_stands_on == BEST - 1
        return ("win",) if self.dealer_chases or (only_21_is_higher and self.hit_to_21 == "wins") else ()

    def against(self, player: int) -> "Rules":
        """These rules, with the total at which the dealer stops against a player who has this count."""
        if not self.dealer_chases or player > BEST:
            return self
        goals = {
            "player": player,
            "past_player": player + 1,
            "total_and_player": max(player, self.dealer_stands_on),
        }
        return replace(self, dealer_stands_on=goals[self.dealer_draws_to])

    @property
    def dealer_may_draw_in_vain(self) -> bool:
        """Whether the dealer is free to draw after a 21 of the player's that has already won."""
        return self.dealer_after_bust == "free" or self.deciding_21 == "free"

    @property
    def shows_bet(self) -> bool:
        return self.double or self.chips > 0

    @property
    def moves(self) -> tuple[str, ...]:
        moves: tuple[str, ...] = ("hit", "stand")
        if self.double:
            moves += ("double",)
        if self.split:
            moves += ("split",)
        return moves

    def applies(self, rule: str) -> bool:
        """Whether a game with these settings can break the rule."""
        if self.deal_only and rule in _PLAYED_RULES:
            return False
        return {
            "bad-input": self.bad_input,
            "aces": self.aces == "1/11",
            "hole-card": self.hole_card,
            "naturals": self.naturals,
            "double": self.double,
            "split": self.split,
            "bet": self.shows_bet,
            "rounds": self.rounds,
        }.get(rule, True)

    def rank(self, name: str) -> str:
        """How this assignment shows the rank that a teacher calls `name`."""
        if self.ranks:
            return "A" if name == "1" else name
        return str(Card(name).value)

    def deck(self) -> Hand:
        """Where the cards never run out, enough of them for any game that is planned."""
        return _deck(self)

    def is_soft(self, hand: Sequence[Card]) -> bool:
        """Whether an ace is counting 11, and would drop to 1 if it had to."""
        if self.ace_choice != "never" and has_a_choice(hand):
            return False
        low, high = _totals(tuple(hand))
        return self.aces != "1" and high != low

    def count(self, hand: Sequence[Card]) -> int:
        if self.ace_choice != "never" and has_a_choice(hand):
            return total_as_chosen(hand)
        low, high = _totals(tuple(hand))
        return low if self.aces == "1" else high

    def dealer_draws(self, hand: Sequence[Card]) -> bool:
        count = self.count(hand)
        if count == self.dealer_stands_on:
            return self.soft_17 == "hit" and self.is_soft(hand)
        return count < self.dealer_stands_on

    def natural(self, opening: Hand, dealer: Hand = ()) -> Outcome | None:
        """The result that the first cards bring at once."""
        if not self.naturals or len(opening) != 2:
            return None
        if self.count(opening) != BEST:
            return "loss" if self.dealer_natural(dealer) else None
        if self.dealer_natural(dealer) and self.both_naturals != "player":
            return "loss" if self.both_naturals == "dealer" else self.outcome(BEST, BEST)
        has_face = any(card.rank in FACES for card in opening)
        return "blackjack" if has_face or self.blackjack == "any" else "win"

    def dealer_natural(self, dealer: Hand) -> bool:
        return self.dealer_naturals and self.count(dealer[:2]) == BEST

    def wins_by_hitting(self, hand: Hand) -> bool:
        return self.hit_to_21 == "wins" and self.ends_the_turn(hand)

    def ends_the_turn(self, hand: Hand) -> bool:
        """Whether this is a 21 on which the player is not asked again."""
        return self.hit_to_21 != "free" and len(hand) > 2 and self.count(hand) == BEST

    def dealer_plays(self, hand: Hand) -> bool:
        """Whether the dealer must take its turn against this finished hand, which is no natural."""
        if self.count(hand) > BEST:
            return self.dealer_after_bust == "plays"
        return not self.wins_by_hitting(hand)

    def legal_moves(self, hands: Sequence[Hand]) -> tuple[str, ...]:
        if len(hands) > 1 or len(hands[0]) != 2:
            return ("hit", "stand")
        first, second = (card.rank for card in hands[0])
        is_pair = first == second or (first in FACES and second in FACES)
        return tuple(move for move in self.moves if move != "split" or is_pair)

    def result(self, hand: Hand, dealer: Hand) -> Outcome:
        """How a round with no split ends on these last hands, by every rule."""
        first_cards = dealer if len(dealer) == 2 else ()  # a dealer who drew had no natural
        if natural := self.natural(hand, first_cards):
            return natural
        if self.dealer_natural(first_cards):
            return "loss"
        return self.compared(hand, dealer)

    def other_fair_results(self, hand: Hand, dealer: Hand) -> tuple[Outcome, ...]:
        """What a program may announce in place of `result`, where the settings leave it a choice."""
        player, total = self.count(hand), self.count(dealer)
        if len(dealer) == 2 and self.dealer_natural(dealer):
            if self.both_naturals == "free" and self.natural(hand):
                return ("tie", "loss")
            return ("loss",) if player > BEST else ()  # lost twice over, so either reason may be given
        if self.equal_busts == "free" and player == total > BEST:
            return (self.outcome(BEST, BEST),)
        had_won = self.natural(hand) or self.wins_by_hitting(hand)
        return ("dealer_bust",) if had_won and total > BEST else ()

    def compared(self, hand: Hand, dealer: Hand) -> Outcome:
        """The result of a hand where neither side has a natural."""
        return "win" if self.wins_by_hitting(hand) else self.outcome(self.count(hand), self.count(dealer))

    def outcome(self, player: int, dealer: int) -> Outcome:
        """The result by the two counts alone."""
        if min(player, dealer) > BEST and self.both_bust != "dealer":
            return "tie" if self.both_bust == "tie" else "dealer_bust"
        if player > BEST:
            return "loss"
        if dealer > BEST:
            return "dealer_bust"
        if player != dealer:
            return "win" if player > dealer else "loss"
        return "win" if self.tie == "player" else "loss" if self.tie == "dealer" else "tie"


@lru_cache
def _deck(rules: Rules) -> Hand:
    suits = SUITS if rules.suits else ("",) * len(SUITS)
    one = tuple(Card(rules.rank(rank), suit) for suit in suits for rank in RANKS)
    return one * (rules.deck_size // DECK_SIZE)
