"""Knows the question of what an ace is to count, and puts the answer on the player's aces."""

import dataclasses
import re
from collections.abc import Sequence

from msgspec.structs import replace

from grader._blackjack.game.aces import HIGH, LOW, as_chosen
from grader._model.running import Setup
from grader._session.probing import Probe
from grader._session.transcript import Turn

from .blocks import Block
from .events import Beat

_OTHER_DEALS = range(5, 13)


def offers_an_aces_values(prompt: str) -> bool:
    return {LOW, HIGH} <= set(re.findall(r"\d+", prompt))


def is_about_an_ace(asked: Turn, here: Probe) -> bool:
    """Whether this turn, to which `here` leads, ends by asking for an ace's value.

    A move's prompt may hold a 1 and an 11 by chance, but then it does not with other cards.
    """
    if not offers_an_aces_values(asked.prompt):
        return False
    for seed in _OTHER_DEALS:
        other = here.under(Setup(seed)).transcript
        if not all(
            offers_an_aces_values(other.wording(each)) for each in other.questions if each.site == asked.site
        ):
            return False
    return True


def with_aces_chosen(beats: Sequence[Beat], answer: str, line: int) -> tuple[Beat, ...]:
    """The round, in which every ace got the same `answer`, for the last time on `line`.

    A count that was shown before then is left out, since it may have taken an ace either way.
    """

    def chosen(block: Block) -> Block:
        hands = tuple(tuple(as_chosen(card, answer) for card in hand) for hand in block.hands)
        values = dict(block.values)
        if block.lines.get("player_count", line) <= line:
            values.pop("player_count", None)
        return dataclasses.replace(block, hands=hands, values=values)

    return tuple(replace(beat, blocks=tuple(map(chosen, beat.blocks))) for beat in beats)
