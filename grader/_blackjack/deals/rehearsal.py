"""Plays a plan on the reference game, with the same player and reader that a student's program meets."""

import random
from dataclasses import dataclass

from grader._blackjack.game.cards import Card, Deal, Seat
from grader._blackjack.game.engine import Draw
from grader._blackjack.game.plans import Plan
from grader._blackjack.game.reference import Narrator, shuffled
from grader._blackjack.game.spec import Spec
from grader._blackjack.transcript.events import GameTranscript
from grader._blackjack.transcript.prompts import Prompt
from grader._model.running import Answer, Ending, Setup
from grader._session.talking import talk

from .player import Player, Role


@dataclass(frozen=True)
class Rehearsal:
    transcript: GameTranscript
    drawn: Deal  # in the first round


def _role(prompt: Prompt) -> Role:
    """The reference asks nothing but moves, and whether to play again."""
    return Role("again" if prompt.phase == "after the result" else "move")


class _Stopped(Exception):
    pass


class _Reference:
    """A `Runner` of the reference game, which notes the cards that its first round draws."""

    def __init__(self, spec: Spec, deal: Deal | None, asks_on_21: bool) -> None:
        self._spec, self._deal, self._asks_on_21 = spec, deal, asks_on_21
        self.drawn: dict[Seat, list[Card]] = {"player": [], "second": [], "dealer": []}

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        rules, drawn, rng = self._spec.rules, self.drawn, random.Random(setup.seed)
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


def rehearse(spec: Spec, plan: Plan, asks_on_21: bool = True) -> Rehearsal:
    reference, player = _Reference(spec, plan.deal, asks_on_21), Player(spec, plan, _role)
    transcript = player.reader.finish(talk(reference, Setup(plan.seed), player))
    return Rehearsal(transcript, Deal(**{seat: tuple(cards) for seat, cards in reference.drawn.items()}))
