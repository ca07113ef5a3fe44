"""One round of Blackjack as a value. Each move gives a new round; the caller supplies the cards."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from .aces import HIGH, LOW, as_chosen, choice_for, total_as_chosen
from .cards import FACE_DOWN, Card, Hand, Seat
from .rules import BEST, PAYS, Outcome, Rules

Draw = Callable[[Seat], Card]


@dataclass(frozen=True)
class Round:
    rules: Rules
    hands: tuple[Hand, ...]  # two after a split
    dealer: Hand
    turn: Literal["player", "dealer", "over"] = "player"
    active: int = 0  # the hand being played
    doubled: bool = False

    @classmethod
    def deal(cls, rules: Rules, draw: Draw) -> "Round":
        hand, dealer = (draw("player"), draw("player")), (draw("dealer"), draw("dealer"))
        return cls(rules, (hand,), dealer, "over" if rules.natural(hand, dealer) else "player")

    @property
    def legal_moves(self) -> tuple[str, ...]:
        if self.open_ace is not None:
            return (LOW, HIGH)
        if self.turn == "player":
            return self.rules.legal_moves(self.hands)
        return ("hit", "stand") if self.turn == "dealer" else ()

    @property
    def open_ace(self) -> int | None:
        """The place of an ace whose value is now to be chosen. Nobody is asked to bust or to give up 21."""
        hand = self.hands[0]
        if self.rules.ace_choice != "asked" or self.turn != "player" or self.rules.count(hand) == BEST:
            return None
        if total_as_chosen(hand) + 10 > BEST:
            return None
        return next((n for n, card in enumerate(hand) if card.is_ace and not choice_for(card)), None)

    @property
    def may_skip_prompt(self) -> bool:
        """On 21 the last hand can stand without being asked."""
        last = self.active == len(self.hands) - 1
        return self.turn == "player" and last and self.rules.count(self.hands[-1]) == BEST

    @property
    def dealer_shown(self) -> Hand:
        hidden = self.rules.hole_card and self.turn == "player"
        return (FACE_DOWN, *self.dealer[1:]) if hidden else self.dealer

    @property
    def bet(self) -> int:
        """All that the player has on the table."""
        return self.rules.bet * len(self.hands) * (2 if self.doubled else 1)

    @property
    def cards_left(self) -> int:
        return self.rules.deck_size - len(self.dealer) - sum(map(len, self.hands))

    @property
    def natural(self) -> Outcome | None:
        return self.rules.natural(self.hands[0], self.dealer) if len(self.hands) == 1 else None

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        if self.natural:
            return (self.natural,)
        return tuple(self.rules.compared(hand, self.dealer) for hand in self.hands)

    @property
    def winnings(self) -> int:
        return sum(PAYS[outcome] for outcome in self.outcomes) * self.bet // len(self.hands)

    def play(self, move: str, draw: Draw) -> "Round":
        """Make a legal move for whoever's turn it is."""
        if move not in self.legal_moves:
            raise ValueError(f"{move!r} is not a legal move now")
        if self.turn == "dealer":
            dealer = (*self.dealer, draw("dealer")) if move == "hit" else self.dealer
            done = move == "stand" or self.rules.count(dealer) > BEST
            return replace(self, dealer=dealer, turn="over" if done else "dealer")
        if move == "split":
            first, second = self.hands[0]
            return replace(self, hands=((first, draw("player")), (second, draw("second"))))
        if move == "stand":
            return self._next_hand()
        hands = list(self.hands)
        if (place := self.open_ace) is not None:
            hands[0] = (*hands[0][:place], as_chosen(hands[0][place], move), *hands[0][place + 1 :])
        else:
            hands[self.active] += (draw("second" if self.active else "player"),)
        after = replace(self, hands=tuple(hands), doubled=move == "double")
        hand = hands[self.active]
        is_finished = after.doubled or self.rules.count(hand) > BEST or self.rules.ends_the_turn(hand)
        return after._next_hand() if is_finished else after

    def play_dealer(self, draw: Draw) -> "Round":
        """Play the dealer's turn, if it has come, by the house rule."""
        state, rules = self, self.rules.against(self.rules.count(self.hands[0]))
        while state.turn == "dealer":
            state = state.play("hit" if rules.dealer_draws(state.dealer) else "stand", draw)
        return state

    def _next_hand(self) -> "Round":
        if self.active + 1 < len(self.hands):
            return replace(self, active=self.active + 1)
        return replace(self, turn="dealer" if any(map(self.rules.dealer_plays, self.hands)) else "over")
