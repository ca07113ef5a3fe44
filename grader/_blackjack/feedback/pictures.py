"""How Blackjack looks on a page and in a terminal. The pages' part is in `templates/`."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from grader._model.exercise import Identity
from grader._model.presentation import ListedItem, Presentation
from grader._model.results import Hand

TEMPLATES = Path(__file__).with_name("templates")
_PRINTED_CARD = r"\[[^\[\],]+, [^\[\],]+\]"
_SUIT_SIGNS = {"hearts": "♥", "diamonds": "♦", "spades": "♠", "clubs": "♣", "": ""}
_SHORT_OWNERS = {"Your second hand": "Second"}


def _card_key(printed_card: str) -> str:
    """The same for a suit with a capital or in the singular, and for a number in quotes."""
    return printed_card.lower().replace("'", "").replace("s]", "]")


def _hands_as_text(hands: Sequence[Hand]) -> list[str]:
    dealer, player = hands[:1], hands[1:]
    return [_hand_as_text(hand) for hand in (*player, *dealer)]


def _hand_as_text(hand: Hand) -> str:
    owner = _SHORT_OWNERS.get(hand.owner, hand.owner)
    cards = " ".join(rank + _SUIT_SIGNS.get(suit, "?") for rank, suit in hand.cards)
    if hand.count is None:
        return f"{owner}: {cards}"
    return f"{owner}: {cards} = {hand.count}"


@cache
def presentation(identity: Identity) -> Presentation:
    return Presentation(
        title=identity.title,
        rule_titles=dict(identity.rule_titles),
        inputs="cards",
        scenario_not_reached="These cards could not be dealt to your program.",
        listed_item=ListedItem(re.compile(f"({identity.listed_item or _PRINTED_CARD})"), _card_key),
        hands_as_text=_hands_as_text,
        templates=TEMPLATES,
        milestone=identity.milestone,
    )
