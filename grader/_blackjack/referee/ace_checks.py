"""The rule for a game in which the player says what an ace counts."""

from collections.abc import Sequence

from grader._blackjack.game.aces import HIGH, choice_for, has_a_choice
from grader._blackjack.game.cards import Card, Hand
from grader._blackjack.game.rules import BEST, Rules
from grader._blackjack.transcript.events import Beat

from . import faults, situations
from .scorecard import Scorecard


def is_open_to_doubt(beats: Sequence[Beat], rules: Rules) -> bool:
    """Whether a program may fairly overrule the answer: an 11 that busts, or a 1 that spoils a natural."""
    if rules.ace_choice == "never":
        return False
    hands = [block.hands[0] for beat in beats for block in beat.blocks]
    if not hands or not has_a_choice(hands[-1]):
        return False
    if HIGH in map(choice_for, hands[-1]):
        return rules.count(hands[-1]) > BEST
    return rules.natural(tuple(Card(*card) for card in hands[0])) is not None


def check_ace_was_asked(sheet: Scorecard, hand: Hand, line: int) -> None:
    """`hand` is the one on which the player stood."""
    rules = sheet.rules
    if has_a_choice(hand):
        sheet.held(situations.ACE_CHOSEN)
    elif rules.ace_choice == "asked" and rules.is_soft(hand) and rules.count(hand) < BEST:
        sheet.broke(situations.ACE_CHOSEN, faults.AceNotAsked(hand), line)
