"""Wording that the pages and the terminal share."""

import re

from .._results import Result

CODE = re.compile(r"`([^`]+)`")
SUIT_SIGNS = {"hearts": "♥", "diamonds": "♦", "spades": "♠", "clubs": "♣"}


def visible(text: str) -> str:
    """Spell out control, bidi and zero-width characters as Python would, so that they act on nothing."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def standing(result: Result) -> str:
    return "not graded" if result.score is None else "done" if result.passed else "needs help"
