"""Reads cards that are drawn as pictures, side by side or one under another."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from grader._blackjack.game.cards import RANKS

from .spellings import WORD_ENDS, WORD_STARTS, rank_pattern, suit_pattern

_SIDES = "|│║┃*"
_SIDE = re.compile(f"[{_SIDES}]")
_RANK = re.compile(rf"{WORD_STARTS}{rank_pattern()}(?=[DHSC]?{WORD_ENDS})")
# A letter in the bottom edge is the rank upside down, as S is for 5.
_SUIT = re.compile(rf"(?<![a-z])(?!(?<=_)[DHSC]){suit_pattern()}(?![a-z])")
_OWN_INITIAL = re.compile(r"^\W*?(?<!\S)([B-WYZ][a-z]?)(?!\w)")  # such as the R of a French king
_OTHER_WORD = re.compile(r"[^\W\d_]{3,}")
# Unicode has a sign for each card. Its twelfth rank is the knight, which no Blackjack deck has.
_CARD_SIGNS = {
    0x1F0A0 + 16 * row + place: f" {rank}{suit} "
    for row, suit in enumerate("♠♥♦♣")
    for place, rank in zip((*range(1, 12), 13, 14), RANKS, strict=True)
}


def without_drawings(lines: Sequence[str]) -> list[str]:
    """The same number of lines, in which each row of pictures has become one line that names its cards."""
    found: list[str] = []
    lines = [line if line.isascii() else line.translate(_CARD_SIGNS) for line in lines]
    for is_inside, group in groupby(lines, _is_inside_a_picture):
        rows = tuple(group)
        cards = _cards(rows) if is_inside and len(rows) > 1 else ()
        found += [", ".join(cards), *[""] * (len(rows) - 1)] if cards else rows
    return found


@lru_cache(maxsize=1024)
def _is_inside_a_picture(line: str) -> bool:
    text = line.strip()
    is_an_edge = text[:3] == text[:1] * 3
    return not is_an_edge and len(text) > 2 and text[0] in _SIDES and text[-1] in _SIDES


@lru_cache(maxsize=256)  # a logo comes in every game
def _cards(rows: tuple[str, ...]) -> tuple[str, ...]:
    """None, if these rows are a frame around some text."""
    cells = [_SIDE.split(row) for row in rows]
    cards = []
    for column in zip(*(row for row in cells if len(row) == len(cells[0])), strict=True):
        text = " ".join(column)
        if not (rank := _RANK.search(text) or _OWN_INITIAL.search(text)):
            continue  # the space between two cards, or one that lies face down
        name = rank[rank.lastindex or 0]
        rest = _RANK.sub(" ", text.replace(name, " ") if rank.lastindex else text)
        suit = _SUIT.search(rest)
        if _OTHER_WORD.search(_SUIT.sub(" ", rest)):
            return ()
        cards.append(f"{name} {suit[0]}" if suit else name)
    return tuple(cards)
