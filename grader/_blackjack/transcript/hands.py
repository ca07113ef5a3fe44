"""Reads a hand that stands where the handout puts one: exactly as it asks, or else as far as it can be."""

import re
from functools import lru_cache
from typing import NamedTuple

from grader._blackjack.game.cards import FACE_DOWN, RANKS, SUITS, Card, Hand
from grader._blackjack.game.dialect import CardWords
from grader._blackjack.game.rules import Rules
from grader._blackjack.game.spec import Spec
from grader._blackjack.game.templates import as_pattern, squeezed

from .slots import LineParser, line_parser
from .spellings import RANK_SPELLINGS, any_of

_REST_OF_A_CARD = re.compile(r"(?<=.)([\[(][^\[\](),]*),[^\[\]()]*")  # of a list inside the hand
_LISTED_CARD = re.compile(r"\[(-?\d{1,9}|'[^']{0,20}'), '([^']{0,40})'\]")
_LONGEST_LINE = 2000


class ReadHand(NamedTuple):
    cards: Hand
    exact: bool  # it is written as the handout asks
    respelt: bool = False  # a suit has a capital or is singular


class HandReader:
    def __init__(self, spec: Spec) -> None:
        self._rules, notation = spec.rules, spec.cards
        self._is_listed = spec.layout is None
        template = squeezed(notation.card_template(spec.rules))
        self._ranks = {name: rank for rank, name in notation.rank_names(spec.rules).items()}
        if notation.aces_change(spec.rules):
            self._ranks |= {"1": "1", "11": "1"}
        self._suits = {name: suit for suit, name in notation.suit_names().items()}
        parts = {"rank": any_of(self._ranks), "suit": any_of(self._suits), "value": r"\d{1,2}"}
        down = re.escape(squeezed(notation.show_card(FACE_DOWN, spec.rules)))
        grouped = as_pattern(template, {name: f"(?P<{name}>{part})" for name, part in parts.items()})
        self._exact = re.compile(f"{grouped}|{down}" if spec.rules.hole_card else grouped)
        self.card = as_pattern(template, parts)
        card = f"(?:{self.card}|{down})" if spec.rules.hole_card else self.card
        between = re.escape(re.sub(r"\s+", " ", notation.between))
        self.hand = as_pattern(squeezed(notation.hand), {"cards": f"{card}(?:{between}{card})+"})
        self.alone = f"'?{self._without_quotes(template, parts)}'?"
        self._whole_hand, self._one_card = re.compile(self.hand), re.compile(self.alone)
        self._down = re.compile(f"{down}|\\?")
        self.words = spec.dialect.cards if spec.dialect else self._handouts_words(template)
        self.read = lru_cache(maxsize=4096)(self._read)

    def _without_quotes(self, template: str, parts: dict[str, str]) -> str:
        if template == "{rank}":
            return any_of(name.strip("'") for name in self._ranks)
        is_string = template[0] == template[-1] == "'" and template.count("'") == 2
        return as_pattern(template[1:-1] if is_string else template, parts)

    def _handouts_words(self, template: str) -> CardWords:
        ranks = {name.strip("'").lower(): "A" if rank == "1" else rank for name, rank in self._ranks.items()}
        if self._rules.aces == "1":
            ranks.setdefault("11", "11")  # no ace is worth that here
        suits = {name.lower(): suit for name, suit in self._suits.items()}
        suit_first = 0 <= template.find("{suit}") < template.find("{rank}")
        return CardWords(tuple(ranks.items()), tuple(suits.items()), frozenset({""}), suit_first)

    def _read(self, text: str) -> ReadHand:
        text = text[:_LONGEST_LINE]
        if self._is_listed and (listed := self._read_listed(text)):
            return listed
        if not self._is_listed and self._whole_hand.fullmatch(text):
            return ReadHand(tuple([self._exact_card(found) for found in self._exact.finditer(text)]), True)
        hidden = (FACE_DOWN,) if self._rules.hole_card and self._down.search(text) else ()
        cards = self.named(text) or self._bare_hand(text)
        return ReadHand(hidden + cards, exact=False)

    def is_one_card(self, text: str) -> bool:
        """Whether this is a card by itself, written as the handout asks."""
        return self._one_card.fullmatch(text) is not None

    def _read_listed(self, text: str) -> ReadHand | None:
        """Python's own list of two-item lists, whose items need not be real cards."""
        pairs = _LISTED_CARD.findall(text)
        if text != "[" + ", ".join([f"[{rank}, '{suit}']" for rank, suit in pairs]) + "]":
            return None
        hand = tuple([Card(_listed_rank(rank), _listed_suit(suit)) for rank, suit in pairs])
        quoted_numbers = any(rank[0] == "'" and rank[1:-1].isdecimal() for rank, _ in pairs)
        respelt = any(card.suit != suit for card, (_, suit) in zip(hand, pairs, strict=True))
        hand = tuple([FACE_DOWN if card.rank == "?" else card for card in hand])
        return ReadHand(hand, self._rules.ranks or not quoted_numbers, respelt)

    def _exact_card(self, found: re.Match[str]) -> Card:
        if found["rank"] is None:
            return FACE_DOWN
        return Card(self._ranks[found["rank"]], self._suits[found["suit"]] if self._rules.suits else "")

    def named(self, text: str) -> Hand:
        """Every card that the text names with its suit, whichever of the two comes first."""
        other_order = self.words._replace(suit_first=not self.words.suit_first)
        readings = [_with_suits(line_parser(words), text) for words in (self.words, other_order)]
        return as_assigned(max(readings, key=len), self._rules)

    def _bare_hand(self, text: str) -> Hand:
        """The first run of ranks. What follows it, such as a total, is passed over."""
        text = _REST_OF_A_CARD.sub(r"\1", text)
        slots = line_parser(self.words).parse(text).slots
        return as_assigned(slots[0].cards, self._rules) if slots else ()

    def read_label(self, label: str) -> Card | None:
        """The card that one item of a program's list seems to be."""
        listed = self._read_listed(f"[{label}]") if self._is_listed and self._rules.suits else None
        cards = listed.cards if listed else self.named(label)
        if not cards and not self._rules.suits:
            cards = self._bare_hand(label)[:1]
        return cards[0] if len(cards) == 1 else None


def _with_suits(parser: LineParser, text: str) -> Hand:
    return tuple(card for value in parser.values(text) for card in value.cards if card.suit)


def _listed_rank(text: str) -> str:
    text = text.strip("'")
    return RANK_SPELLINGS.get(text.lower(), text[:12]) if text.isalpha() else text[:12]


def _listed_suit(text: str) -> str:
    return next((suit for suit in SUITS if text.lower() in (suit, suit[:-1])), text)


def as_assigned(cards: Hand, rules: Rules) -> Hand:
    """With only what the assignment's cards have: a king may be just a 10, and have no suit."""
    found = []
    for rank, suit in cards:
        found.append(Card(rules.rank(rank) if rank in RANKS else rank, suit if rules.suits else ""))
    return tuple(found)


def cards_named(line: str, spec: Spec) -> Hand:
    """Those with a suit, since a bare number may be anything."""
    return hand_reader(spec).named(line[:_LONGEST_LINE])


@lru_cache(maxsize=16)
def hand_reader(spec: Spec) -> HandReader:
    return HandReader(spec)
