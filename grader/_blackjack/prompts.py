"""Tells what a program is asking for, from its wording and from where the game has got to."""

import re
from collections.abc import Collection, Iterator
from typing import Literal

Question = Literal["opening", "move", "pause", "again"]

_KEY = re.compile(
    r"\b(?:press|hit|push|click|tap)\W+(?:the |on )?\W?(?:enter|return|any key)|\benter\W* (?:to|for) ", re.I
)
_HIT = re.compile(r"(?<![a-z])h\W?it\b", re.I)
_STAND = re.compile(r"(?<![a-z])s\W?tand\b", re.I)
_AGAIN = re.compile(r"play again|another (?:game|round)", re.I)
_BEFORE_DEAL = re.compile(r"name|ready|start|begin|rules|enter to|press|y/n|yes", re.I)
_CHOICE = re.compile(r"\b(?:yes|no|y/n|again|another|quit)\b", re.I)
_CLOSE = re.compile(r"\b(?:enter|return|key)\b", re.I)
_MOST_PAUSES = 11  # a dealer draws fewer cards than this, so by then it is the move that it wants

_CLUES = [
    (re.compile(pattern, re.I), answer)
    for pattern, answer in [
        (r"(?:type|enter|say|write) ['\"]?(start|play|deal|go|begin|ready|ok)\b", r"\1"),
        (r"\b(y)\s*(?:/|or)\s*n\b", r"\1"),
        (r"\b(yes)\b", r"\1"),
        (r"name|who |call you", "Sam"),
        (r"how old|\bage\b", "21"),
        (r"\bbet|how much", "10"),
        (r"how many|number", "1"),
    ]
]
_USUAL_ANSWERS = (
    "",
    "yes",
    "y",
    "1",
    "Sam",
    "10",
    "start",
    "play",
    "deal",
    "Yes",
    "Y",
    "21",
    "100",
    "no",
    "n",
)


class Prompts:
    """The questions of one game."""

    def __init__(self, rounds: bool, openings: Collection[str]) -> None:
        self.for_moves: set[str] = set()
        self._rounds, self._openings = rounds, openings

    def before_cards(self, prompt: str, quitting: bool, repeated: bool) -> Question:
        if quitting and _CLOSE.search(prompt) and not repeated:
            return "pause"
        is_opening = _BEFORE_DEAL.search(prompt) or key(prompt) in self._openings
        return "move" if _names_moves(prompt) and not is_opening else "opening"

    def after_result(self, prompt: str) -> Question:
        if _names_moves(prompt) or (prompt in self.for_moves and not self._rounds):
            return "move"
        return "pause" if self._rounds and _KEY.search(prompt) and not _CHOICE.search(prompt) else "again"

    def in_play(self, prompt: str, context: str, stood: bool, pauses: int, repeated: bool) -> Question:
        """`context` is the last lines printed, if they can hold an offer of another game."""
        if _names_moves(prompt) or prompt in self.for_moves:
            return "move"
        if _AGAIN.search(context) and not _STAND.search(prompt):
            return "again"
        if _HIT.search(_KEY.sub("", prompt)) or pauses >= _MOST_PAUSES or (repeated and not self.for_moves):
            return "move"
        return "pause" if stood or (_KEY.search(prompt) and not _STAND.search(prompt)) else "move"


def key(prompt: str) -> str:
    """The same for a question that is asked again with other figures."""
    return re.sub(r"\d+", "", prompt)


def opening_answers(prompt: str) -> list[str]:
    """What might get past a question before the deal, the likeliest first."""
    return list(dict.fromkeys(_answers(prompt)))


def _answers(prompt: str) -> Iterator[str]:
    for pattern, answer in _CLUES:
        if match := pattern.search(prompt):
            yield from (match.expand(answer), match.expand(answer).lower())
    yield from _USUAL_ANSWERS
    # A menu's letters, and words in quotes or capitals.
    for word in re.findall(r"\b[A-Z0-9]+\b|(?<=['\"(\[])\w+(?=['\")\]])", prompt)[:4]:
        yield from (word, word.lower())
    yield "stand"


def _names_moves(prompt: str) -> bool:
    return bool(_STAND.search(prompt) and _HIT.search(_KEY.sub("", prompt)))
