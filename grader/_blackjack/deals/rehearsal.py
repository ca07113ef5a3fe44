"""Plays a plan on the reference game, with the same player and reader that a student's program meets."""

import random

from grader._blackjack.game.aces import ACE_QUESTION
from grader._blackjack.game.cards import Card, Deal, Seat
from grader._blackjack.game.engine import Draw
from grader._blackjack.game.plans import Plan
from grader._blackjack.game.reference import Narrator, shuffled
from grader._blackjack.game.spec import Spec
from grader._blackjack.transcript.prompts import Prompt
from grader._model.running import Answer, Ending, Setup
from grader._session.talking import talk

from .player import Player, Role


def _role(prompt: Prompt) -> Role:
    """The reference asks nothing but moves, an ace's value, and whether to play again."""
    if prompt.text.strip() == ACE_QUESTION:
        return Role("ace")
    return Role("again" if prompt.phase == "after the result" else "move")


class _Stopped(Exception):
    pass


class Rehearsal:
    """One game of the reference: its `transcript`, and the cards `drawn` in its first round."""

    def __init__(self, spec: Spec, plan: Plan, asks_on_21: bool = True) -> None:
        self._spec, self._deal, self._asks_on_21 = spec, plan.deal, asks_on_21
        self._drawn: dict[Seat, list[Card]] = {"player": [], "second": [], "dealer": []}
        player = Player(spec, plan, _role)
        self.transcript = player.reader.finish(talk(self, Setup(plan.seed), player))
        self.drawn = Deal(**{seat: tuple(cards) for seat, cards in self._drawn.items()})

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        rules, drawn, rng = self._spec.rules, self._drawn, random.Random(setup.seed)
        first_deck = shuffled(rules, rng, self._deal)
        printed: list[str] = []

        def first_draw(seat: Seat) -> Card:
            drawn[seat].append(first_deck(seat))
            return drawn[seat][-1]

        def new_deck() -> Draw:
            return shuffled(rules, rng) if drawn["player"] else first_draw

        def ask(prompt: str) -> str:
            line = answer("\n".join([*printed, prompt]), 0)
            printed.clear()
            if line is None:
                raise _Stopped
            return line

        try:
            Narrator(self._spec, printed.append, ask, self._asks_on_21).play(new_deck)
        except _Stopped:
            return "", Ending("stopped")
        return "\n".join([*printed, ""]), Ending("exited")
