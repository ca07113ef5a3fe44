"""Cuts a line into its words and its values: hands, single cards and numbers, however they are written."""

import re
from functools import lru_cache
from typing import NamedTuple

from grader._blackjack.game.cards import Card, Hand
from grader._blackjack.game.dialect import CardWords

from .spellings import (
    INSIDE_A_CARD,
    RANK_SPELLINGS,
    SUIT_SPELLINGS,
    WORD_ENDS,
    WORD_STARTS,
    rank_pattern,
    suit_pattern,
)

MARK = "{}"  # stands for a value in a line's shape
_LONGEST_LINE = 2000  # the patterns are not linear
_WORD = re.compile(r"[^\W\d_]+")
_OWN_POINTS = re.compile(r"\('(?P<rank>\w+)', (?P<points>\d\d?)\)")  # as in ('K', 10)
_ADDRESS = re.compile(r"0x[0-9a-fA-F]{6,}")  # of an object that is printed as it is
_ARTICLES = ("a", "an")  # which of them comes depends on the card
# A mere space is not among these, as "Card 1 10" shows one card.
_USUAL_GAP = re.compile(r",|,?(?:[&+]|(?:and|y|e|et|und|en|och|og|i|и)(?:an?)?)|\],?\[")


class Slot(NamedTuple):
    """One value in a line. A small number is both a card and a number, until its meaning is known."""

    cards: Hand
    number: int | None
    start: int
    end: int


class ParsedLine(NamedTuple):
    shape: str  # its words in lower case, with a mark for each slot
    slots: tuple[Slot, ...]

    @property
    def has_words(self) -> bool:
        return _WORD.search(self.shape) is not None


def gap_between(line: str, before: Slot, after: Slot) -> str:
    """The text that parts two values, in a form that is the same for any cards."""
    return re.sub(r"[\s'\"\d]", "", line[before.end : after.start]).lower()


class LineParser:
    def __init__(self, words: CardWords) -> None:
        self._between = words.between
        self._ranks = RANK_SPELLINGS | {"11": "A"} | dict(words.ranks)
        self._suits = SUIT_SPELLINGS | dict(words.suits)
        rank = f"(?P<rank>{rank_pattern([name for name, _ in words.ranks])})"
        suit = f"(?P<suit>{suit_pattern([name for name, _ in words.suits])})"
        first, second = (suit, rank) if words.suit_first else (rank, suit)
        self._suited = re.compile(f"{WORD_STARTS}{first}{INSIDE_A_CARD}{second}{WORD_ENDS}")
        self._bare = re.compile(rf"(?<!\d)\d{{1,9}}(?!\d)|{WORD_STARTS}{rank}{WORD_ENDS}")
        self.parse = lru_cache(maxsize=2048)(self._parse)

    def values(self, line: str) -> list[Slot]:
        """Every card and number by itself."""
        found: list[Slot] = []
        at, line = 0, _OWN_POINTS.sub(_blanked, line[:_LONGEST_LINE])
        for match in self._suited.finditer(line, 0, _LONGEST_LINE):
            found += self._bare_values(line, at, match.start())
            rank = self._ranks.get(match["rank"].lower(), match["rank"])
            found.append(Slot((Card(rank, self._suits[match["suit"].lower()]),), None, *match.span()))
            at = match.end()
        return found + self._bare_values(line, at, _LONGEST_LINE)

    def _bare_values(self, line: str, start: int, end: int) -> list[Slot]:
        found = []
        for match in self._bare.finditer(line, start, end):
            rank = self._ranks.get(match[0].lower())
            cards = (Card(rank),) if rank else ()
            found.append(Slot(cards, int(match[0]) if match[0].isdecimal() else None, *match.span()))
        return found

    def _parse(self, line: str) -> ParsedLine:
        slots: list[Slot] = []
        line = _ADDRESS.sub(lambda address: " " * len(address[0]), line)
        for value in self.values(line):
            hand = self._hand_to_join(line, slots, value)
            if hand is None:
                slots.append(value)
            else:
                slots[hand:] = [Slot(slots[hand].cards + value.cards, None, slots[hand].start, value.end)]
        parts, at = [], 0
        for slot in slots:
            text = line[at : slot.start]
            # A bracket is all that tells a hand from a total, where neither has a label.
            parts += [*_words(text), f"[{MARK}" if "[" in text else MARK]
            at = slot.end
        return ParsedLine(" ".join([*parts, *_words(line[at:_LONGEST_LINE])]), tuple(slots))

    def _hand_to_join(self, line: str, slots: list[Slot], value: Slot) -> int | None:
        """The slot whose hand this card continues. A card's own points may be written between them."""
        if not value.cards:
            return None
        has_suit = bool(value.cards[0].suit)
        for index in reversed(range(len(slots))[-2 if has_suit else -1 :]):
            cards = slots[index].cards
            if cards and bool(cards[0].suit) == has_suit:
                gap = gap_between(line, slots[index], value)
                is_plain = _USUAL_GAP.fullmatch(gap) or (has_suit and not _WORD.search(gap))
                return index if is_plain or gap in self._between else None
        return None


def _blanked(match: re.Match[str]) -> str:
    """A number that is not the card's own points is another card."""
    card = Card(RANK_SPELLINGS.get(match["rank"].lower(), ""))
    if int(match["points"]) in ((1, 10, 11) if card.is_ace else (card.value,)):
        return match[0].replace(f" {match['points']})", " " * len(match["points"]) + " )")
    return match[0]


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if word not in _ARTICLES]


@lru_cache(maxsize=16)
def line_parser(words: CardWords) -> LineParser:
    return LineParser(words)
