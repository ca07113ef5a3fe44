"""Finds a random index that is too large only once many cards have gone, or that is used more than once.

Such an index takes the cards from its own place to the end of the deck, and then fails. So every pick is the
highest that it can be, and the lowest cards are put last, which makes the game as long as a game can be.
"""

from collections.abc import Iterator
from dataclasses import replace

from grader._blackjack.game.plans import Plan
from grader._blackjack.game.rules import BEST
from grader._model.running import Setup, Tape

from .croupier import Croupier
from .played import Played
from .stacker import Stacker
from .unstacked import BAD_INDEX

_STAND_AT = (BEST, BEST - 3)  # the first may bust, and so leave the dealer out


def failed_picks(croupier: Croupier, stacker: Stacker) -> Iterator[Played]:
    """The games that end at a bad index. Any other mistake is found by ordinary games."""
    seed = croupier.game_seed("top")
    if not (setup := with_low_cards_last(croupier, stacker, seed)):
        return
    for stand_at in _STAND_AT:
        played = croupier.run(Plan(seed=seed, lean="top", stand_at=stand_at), setup)
        if played.ending.error in BAD_INDEX:
            yield played


def with_low_cards_last(croupier: Croupier, stacker: Stacker, seed: int) -> Setup | None:
    """None unless the deck is a list, and the program picks numbers other than to shuffle it."""
    if stacker.pile.way != "list" or croupier.spent:
        return None
    leaning = Setup(seed, Tape(lean="top"))
    # Other picks can take other steps, so the moment for stacking is found afresh.
    seen = croupier.run(Plan(stand_at=BEST), replace(leaning, survey=True, record=True)).ending
    pile = next((pile for pile in seen.piles if pile.labels == stacker.pile.labels), None)
    if not pile or (seen.draws and all(draw.kind == "shuffle" for draw in seen.draws)):
        return None
    order = sorted(range(len(stacker.cards)), key=lambda index: -stacker.cards[index].value)
    return replace(leaning, pile=pile, order=tuple(order))
