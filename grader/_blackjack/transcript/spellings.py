"""The usual English names and signs of ranks and suits, by which a card is known however it is written."""

import re
from collections.abc import Iterable, Sequence

from grader._blackjack.game.cards import RANKS, SUITS

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()
_SUIT_SIGNS = {"diamonds": "♦♢", "hearts": "♥♡❤", "spades": "♠♤", "clubs": "♣♧"}

WORD_STARTS, WORD_ENDS = r"(?<![^\W_])", r"(?![^\W_])"
INSIDE_A_CARD = r"(?:\W{0,6}?|\W{1,4}[^\W\d_]{2,5}\W{1,5})"  # such as ", '" or " of "

# In lower case.
RANK_SPELLINGS = {
    **dict(zip(_RANK_WORDS, RANKS, strict=True)),
    **{rank.lower(): rank for rank in RANKS},
    "1": "A",
    "t": "10",
}
SUIT_SPELLINGS = {
    spelling: suit
    for suit in SUITS
    for spelling in (suit, suit[:-1], suit[0], *_SUIT_SIGNS[suit], f"{_SUIT_SIGNS[suit][0]}\ufe0f")
}


def any_of(texts: Iterable[str]) -> str:
    """A pattern for exactly these texts, the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(set(texts), key=lambda text: (-len(text), text))))})"


def rank_pattern(names: Sequence[str] = ()) -> str:
    """Any number, word, capital or small letter in quotes that may be a rank."""
    words = [name for name in (*_RANK_WORDS, *names) if len(name) > 1]
    capitals = any_of([*"AJQKT", *(name.upper() for name in names if len(name) == 1)])
    return rf"(?:\d{{1,3}}(?!\d)|(?i:{any_of(words)})|{capitals}|(?<=')[ajqk](?='))"


def suit_pattern(names: Iterable[str] = ()) -> str:
    """A letter is a suit only as a capital, unless it is among `names`."""
    words = [name for name in SUIT_SPELLINGS if len(name) > 1 or not name.isalpha()]
    return f"(?:(?i:{any_of([*words, *names])})|[DHSC])"
