"""Plays a plan on the reference game, with the same player and reader that a student's program meets."""

import random
from dataclasses import dataclass

from .cards import Card, Deal, Seat
from .engine import Draw
from .narrator import Narrator, shuffled
from .plans import Plan
from .player import Player
from .reader import Reader
from .rules import Spec


@dataclass(frozen=True)
class Rehearsal:
    reader: Reader
    drawn: Deal  # in the first round


class _Stopped(Exception):
    pass


def rehearse(spec: Spec, plan: Plan, asks_on_21: bool = True) -> Rehearsal:
    player, rng = Player(spec, plan), random.Random(plan.seed)
    printed: list[str] = []
    drawn: dict[Seat, list[Card]] = {"player": [], "second": [], "dealer": []}
    first_deck = shuffled(spec.rules, rng, plan.deal)

    def first_draw(seat: Seat) -> Card:
        drawn[seat].append(first_deck(seat))
        return drawn[seat][-1]

    def new_deck() -> Draw:
        return shuffled(spec.rules, rng) if drawn["player"] else first_draw

    def ask(prompt: str) -> str:
        answer = player("".join(printed) + prompt)
        printed.clear()
        if answer is None:
            raise _Stopped
        return answer

    try:
        Narrator(spec, lambda line: printed.append(line + "\n"), ask, asks_on_21).play(new_deck)
        player.reader.printed("".join(printed), waiting=False)
    except _Stopped:
        pass
    return Rehearsal(player.reader, Deal(**{seat: tuple(cards) for seat, cards in drawn.items()}))
