"""The reference game: the engine, told in the assignment's exact format."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from .aces import ACE_QUESTION
from .cards import SEATS, Card, Deal, Hand, Seat, without
from .engine import Draw, Round
from .layout import Moment
from .rules import BEST, Rules
from .spec import BLOCK_FIELDS, Spec, Strings
from .templates import filled


def show_hand(hand: Hand, rules: Rules) -> str:
    return repr([[int(r) if r.isdecimal() and not rules.ranks else r, suit] for r, suit in hand])


def block_lines(values: Mapping[str, object], strings: Strings) -> list[str]:
    fields = [f"{strings.label(field)} {values[field]}" for field in BLOCK_FIELDS if field in values]
    return [strings.ruler, *fields, strings.ruler]


def shuffled(rules: Rules, rng: random.Random, deal: Deal | None = None) -> Draw:
    """A fresh deck that gives each seat its cards from `deal` first, if there is one."""
    deck = list(rules.deck())
    rng.shuffle(deck)
    deal = deal or Deal((), ())
    deck = list(without(deck, deal.cards))
    waiting: dict[Seat, list[Card]] = {seat: [] for seat in SEATS}
    for seat in SEATS:
        for card in deal.of(seat):
            if not card.suit and (found := next((c for c in deck if c.rank == card.rank), None)):
                deck.remove(found)
                card = found
            waiting[seat].append(card)

    def draw(seat: Seat) -> Card:
        if waiting[seat]:
            return waiting[seat].pop(0)
        return rng.choice(rules.deck()) if rules.endless else deck.pop()

    return draw


@dataclass(frozen=True)
class Narrator:
    spec: Spec
    say: Callable[[str], None]
    ask: Callable[[str], str]
    asks_on_21: bool = False  # a free choice, so a comparison can follow the student's

    def play(self, new_deck: Callable[[], Draw]) -> None:
        rules, strings = self.spec.rules, self.spec.strings
        chips = rules.chips
        while True:
            state = self.play_round(new_deck())
            if rules.chips:
                chips += state.winnings
                self.say(f"{strings.label('chips')} {chips}")
            yes = self.spec.words.yes.lower()
            if not rules.rounds or self.ask(strings.label("again") + " ").strip().lower() != yes:
                return

    def play_round(self, draw: Draw) -> Round:
        spec = self.spec
        state = Round.deal(spec.rules, draw)
        self._show(replace(state, turn="player"), "deal")
        if spec.rules.deal_only:
            return state
        while state.turn == "player":
            if state.open_ace is not None:
                state = self._choose_ace(state, draw)
            elif state.may_skip_prompt and not self.asks_on_21:
                state = state.play("stand", draw)
            else:
                state = self._take_move(state, draw)
        if state.turn == "dealer" and self._has_own_bust(state):
            self._show(replace(state, turn="player"), "bust")
        state = state.play_dealer(draw)
        if not spec.status.deal:
            self.say(spec.strings.final_result)
        self._show(state, self._ending(state))
        if spec.strings.bust_line and _is_bust(state):
            self.say(spec.bust_line(state.hands[-1], state.dealer))
        for line in spec.results(state.hands, state.dealer, state.natural):
            self.say(line)
        return state

    def _choose_ace(self, state: Round, draw: Draw) -> Round:
        typed = self.ask(ACE_QUESTION + " ").strip()
        return state.play(typed, draw) if typed in state.legal_moves else state

    def _take_move(self, state: Round, draw: Draw) -> Round:
        spec = self.spec
        typed = self.ask(spec.strings.label("prompt") + " ")
        move = next((move for move in state.legal_moves if spec.words.typed(move) == typed), None)
        if not move:
            if spec.strings.bad_input:
                self.say(spec.reply_to(typed))
            return state
        state = state.play(move, draw)
        if move != "stand" and not self._has_own_bust(state):
            self._show(replace(state, turn="player"), "hit")
        return state

    def _has_own_bust(self, state: Round) -> bool:
        return bool(self.spec.status.bust) and _is_bust(state)

    def _ending(self, state: Round) -> Moment:
        if self._has_own_bust(state) and state.rules.dealer_after_bust != "plays":
            return "bust"
        is_over = state.rules.count(state.dealer) > BEST
        return "dealer_bust" if is_over and self.spec.status.dealer_bust else "final"

    def _show(self, state: Round, moment: Moment) -> None:
        rules, layout, notation = self.spec.rules, self.spec.layout, self.spec.cards
        dealer = state.dealer_shown
        if layout and "dealer_card" in layout.fields(moment):
            dealer = replace(state, turn="player").dealer_shown
        elif layout and "dealer_card" in layout.fields("deal") and state.turn != "player":
            dealer = (dealer[1], dealer[0], *dealer[2:])  # the card that was on show stays first
        values: dict[str, object] = {"deck": state.cards_left}
        for seat, hand in [*zip(SEATS, state.hands, strict=False), ("dealer", dealer)]:
            values[f"{seat}_hand"] = notation.show_hand(hand, rules) if layout else show_hand(hand, rules)
            values[f"{seat}_count"] = rules.count(hand)
        if rules.shows_bet:
            values["bet"] = state.bet
        if layout:
            values["dealer_card"] = notation.show_alone(state.dealer[1], rules)
            lines = [filled(line, values) for line in layout.lines(moment, len(state.hands) > 1)]
        else:
            lines = block_lines(values, self.spec.strings)
        for line in lines:
            self.say(line)


def _is_bust(state: Round) -> bool:
    return all(state.rules.count(hand) > BEST for hand in state.hands)
