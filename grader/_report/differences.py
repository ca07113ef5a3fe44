"""Marks where one printed line differs from the line that was wanted."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from .._results import NearMiss

CARD = re.compile(r"(\[[^\[\],]+, [^\[\],]+\])")
_WORD = re.compile(r"\w+|\W")
_NAMES = {" ": "a space", "\t": "a tab"}
_MOST_EXPLAINED = 3


class Piece(NamedTuple):
    text: str
    differs: bool = False


Pieces = tuple[Piece, ...]


def by_character(miss: NearMiss) -> tuple[Pieces, Pieces]:
    """A space that differs is drawn as a dot."""

    def dotted(pieces: Pieces) -> Pieces:
        return tuple(Piece(p.text.replace(" ", "·"), True) if p.differs else p for p in pieces)

    printed, wanted = _compare(miss.printed, miss.wanted)
    return dotted(printed), dotted(wanted)


def by_word(printed: str, wanted: str) -> tuple[Pieces, Pieces]:
    """Hands are compared card by card, as their order is a free choice."""
    if CARD.search(printed) and CARD.search(wanted):
        return _cards_only_in(printed, wanted), _cards_only_in(wanted, printed)
    return _compare(_WORD.findall(printed), _WORD.findall(wanted))


def card_key(card: str) -> str:
    """The same for a suit with a capital or in the singular, and for a number in quotes."""
    return card.lower().replace("'", "").replace("s]", "]")


def explain(miss: NearMiss) -> str:
    """Names the characters, since some cannot be seen and others look alike. Empty if there are many."""
    edits = [
        (miss.printed[a:b], miss.wanted[c:d])
        for tag, a, b, c, d in SequenceMatcher(None, miss.printed, miss.wanted, False).get_opcodes()
        if tag != "equal"
    ]
    if len(edits) > _MOST_EXPLAINED or not miss.printed:
        return ""
    return " ".join(_sentence(*edit) for edit in edits)


def _sentence(printed: str, wanted: str) -> str:
    if printed and wanted:
        return f"You have {_name(printed)} in place of {_name(wanted)}."
    return f"Take out {_name(printed)}." if printed else f"Add {_name(wanted)}."


def _name(text: str) -> str:
    if text in _NAMES:
        return _NAMES[text]
    if not text.strip(" "):
        return f"{len(text)} spaces"
    plain = len(text) > 1 or (text.isascii() and text.isalnum())
    name = "" if plain else unicodedata.name(text, "").lower()
    return f"`{text}` ({name})" if name else f"`{text}`"


def _compare(printed: Sequence[str], wanted: Sequence[str]) -> tuple[Pieces, Pieces]:
    edits = SequenceMatcher(None, printed, wanted, False).get_opcodes()
    return (
        tuple(Piece("".join(printed[a:b]), tag != "equal") for tag, a, b, _, _ in edits if a < b),
        tuple(Piece("".join(wanted[a:b]), tag != "equal") for tag, _, _, a, b in edits if a < b),
    )


def _cards_only_in(line: str, other: str) -> Pieces:
    unmatched = Counter(map(card_key, CARD.findall(other)))
    pieces = []
    for index, text in enumerate(CARD.split(line)):
        unmatched[card_key(text)] -= 1
        pieces.append(Piece(text, index % 2 == 1 and unmatched[card_key(text)] < 0))
    return tuple(pieces)
