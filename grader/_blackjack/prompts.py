"""Tells what a program is asking for, from its wording and from where the game has got to."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

Question = Literal["opening", "move", "pause", "again"]

_KEY = re.compile(
    r"\b(?:press|hit|push|click|tap)\W+(?:the |on )?\W?(?:enter|return|any key)|\benter\W* (?:to|for) ", re.I
)
_HIT = re.compile(r"(?<![a-z])h\W?it\b", re.I)
_STAND = re.compile(r"(?<![a-z])s\W?tand\b", re.I)
_AGAIN = re.compile(r"play again|another (?:game|round)", re.I)
_BEFORE_DEAL = re.compile(r"name|ready|start|begin|rules|enter to|press|y/n|yes", re.I)
_CHOICE = re.compile(r"\b(?:yes|no|y/n|again|another|quit)\b", re.I)
_CUE = re.compile(r"\b(?:press|click|return|key|button|continue)\b|\benter\b(?! ['\"a-su-z])", re.I)
_ASKS = re.compile(r"\b(?:type|choice|answer|your move)\b", re.I)
_MOST_PAUSES = 11  # a dealer draws fewer cards than this, so by then it is the move that it wants

_CLUES = [
    (re.compile(pattern, re.I), answer)
    for pattern, answer in [
        (r"(?:type|enter|say|write) ['\"]?(start|play|deal|go|begin|ready|ok)\b", r"\1"),
        (r"(?:want|need|like|see|show|read)\b.{0,30}(?:rules|instructions).*\by ?/ ?(n)\b", r"\1"),
        (
            r"(?:want|need|like|see|show|read)\b.{0,30}(?:rules|instructions)",
            "no",
        ),  # they may show a sample game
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


class Prompt(NamedTuple):
    text: str
    ignored: bool  # the program drops the answer
    repeated: bool  # it has just asked the same, and been answered


class Prompts:
    """The questions of one game."""

    def __init__(self, rounds: bool, openings: Collection[str]) -> None:
        self.for_moves: set[str] = set()
        self._rounds, self._openings = rounds, openings

    def before_cards(self, prompt: Prompt, quitting: bool) -> Question:
        text = prompt.text
        if quitting and (prompt.ignored or _CUE.search(text)) and not prompt.repeated:
            return "pause"
        is_opening = prompt.ignored or _BEFORE_DEAL.search(text) or key(text) in self._openings
        return "move" if _names_moves(text) and not is_opening else "opening"

    def after_result(self, prompt: Prompt) -> Question:
        text = prompt.text
        if not prompt.ignored and (_names_moves(text) or (text in self.for_moves and not self._rounds)):
            return "move"
        waits = prompt.ignored or _KEY.search(text)
        return "pause" if self._rounds and waits and not _CHOICE.search(text) else "again"

    def in_play(self, prompt: Prompt, last_lines: list[str], after_bad_input: bool, pauses: int) -> Question:
        text = prompt.text
        if pauses >= _MOST_PAUSES or (text in self.for_moves and not prompt.ignored):
            return "move"
        if not after_bad_input and _AGAIN.search(" ".join(last_lines)) and not _STAND.search(text):
            return "again"
        if prompt.ignored:
            # Asking for a move and dropping it is a bug, which only the wording tells from a pause.
            seems_a_move = after_bad_input or _names_moves(text)
            return "pause" if _CUE.search(text) or _KEY.search(text) or not seems_a_move else "move"
        asks = _HIT.search(_KEY.sub("", text)) or _STAND.search(text) or _ASKS.search(text)
        return (
            "pause"
            if _KEY.search(text) and not asks and not (prompt.repeated and not self.for_moves)
            else "move"
        )


def key(prompt: str) -> str:
    """The same for a question that is asked again with other figures."""
    return re.sub(r"\d+", "", prompt)


def opening_answers(prompt: str) -> list[str]:
    """What might get past a question before the deal, the likeliest first."""
    return list(dict.fromkeys(_answers(prompt[-300:])))


def _answers(prompt: str) -> Iterator[str]:
    for pattern, answer in _CLUES:
        if match := pattern.search(prompt):
            yield from (match.expand(answer), match.expand(answer).lower())
    yield from _USUAL_ANSWERS
    # The choices on offer are among its own words, and most often the last.
    for word in re.findall(r"\w+", prompt)[:-13:-1]:
        yield from (word, word.lower())
    yield "stand"


def _names_moves(prompt: str) -> bool:
    return bool(_STAND.search(prompt) and _HIT.search(_KEY.sub("", prompt)))
