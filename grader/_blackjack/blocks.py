"""Finds the status blocks in a program's output, and reads damaged ones as far as they can be read."""

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise, zip_longest

from .cards import FACE_DOWN, RANKS, SUITS, Card, Hand, without
from .narrator import FIELDS, block_lines, show_hand
from .rules import Spec

_EXACT_CARD = re.compile(r"\[(-?\d{1,9}|'[^']{0,20}'), '([^']{0,40})'\]")
_RANK = r"\d{1,9}|\b(?:ace|jack|queen|king|[AJQK])\b|\?"
_SUIT = r"[^\W\d]+|[♠♥♦♣?]"
_RANK_FIRST = re.compile(rf"({_RANK})\W{{0,4}}?(?:of )?({_SUIT})", re.IGNORECASE)
_SUIT_FIRST = re.compile(rf"({_SUIT})\W{{1,4}}?({_RANK})", re.IGNORECASE)
_STARTS_WITH_SUIT = re.compile(r"\W*(?:diamond|heart|spade|club)", re.IGNORECASE)
_LABELLED = re.compile(r"([^:\[(\d]{2,60}):?\s*(\S.*)")
_NUMBER = re.compile(r"-?\d{1,9}")
_SYNONYMS = [
    (re.compile(pattern), word)
    for pattern, word in [
        (r"computer|house|cpu|opponent", "dealer"),
        (r"player'?s?|\bmy\b", "your"),
        (r"total|score|points|sum|value", "count"),
        (r".*(deck|left|remain).*", "number of cards in deck"),
    ]
]
_LONGEST_LINE = 2000  # the loose patterns are not linear


@dataclass(frozen=True)
class Flaw:
    line: int
    printed: str
    wanted: str


@dataclass(frozen=True)
class Block:
    hands: tuple[Hand, ...]  # two after a split
    dealer: Hand
    values: dict[str, str]  # field -> the text after its label
    lines: dict[str, int]  # field -> line of the transcript
    start: int
    end: int
    flaw: Flaw | None = None
    respelt: bool = False  # suits have a capital or are singular
    loose: bool = False  # it lacks the block's frame or labels, and may be only narration
    swapped: bool = False  # the two hands were printed in each other's places

    @property
    def cards(self) -> Hand:
        return sum(self.hands, self.dealer)

    def number(self, field: str) -> int | None:
        text = self.values.get(field, "").strip()
        return int(text) if _NUMBER.fullmatch(text) else None


def unswapped(block: Block, before: Block | None) -> Block:
    """`block` with its hands put back, if the dealer is shown with the player's cards and the reverse."""
    if not before or len(block.hands) > 1 or block.dealer != before.hands[0]:
        return block
    if not without(block.dealer, block.hands[0]) or without(before.dealer, (*block.hands[0], FACE_DOWN)):
        return block
    values = {field: text for field, text in block.values.items() if not field.endswith("count")}
    return replace(block, hands=(block.dealer,), dealer=block.hands[0], values=values, swapped=True)


def find_blocks(lines: list[str], first: int, spec: Spec) -> list[Block]:
    """The blocks in `lines`, which start at line `first` of the transcript."""
    text = "\n".join(lines)
    blocks = []
    at, line = 0, first
    for match in _pattern(spec).finditer(text):
        start = line + text.count("\n", at, match.start())
        at, line = match.end(), start + match[0].count("\n")
        values = {field: value for field, value in match.groupdict().items() if value is not None}
        where = {field: start + text.count("\n", match.start(), match.start(field)) for field in values}
        blocks.append(_block(values, where, start, line, lines, first, spec))
    # Loose reading would mistake narration for a block, so it is only for output that has no proper one.
    if blocks and text.count(spec.strings.label("deck")) > len(blocks):
        # Or for blocks that each lack a ruler, where one has borrowed its neighbour's.
        loose = _damaged_blocks(lines, first, spec)
        shared = any(a.end == b.start and len(a.values) == len(b.values) for a, b in pairwise(loose))
        return [replace(block, loose=False) for block in loose] if shared else blocks
    return blocks or _damaged_blocks(lines, first, spec)


@lru_cache(maxsize=4096)
def read_hand(text: str, ranks: bool) -> tuple[Hand, bool, bool]:
    """The cards in `text`, whether it is exactly a list of cards, and whether a suit is respelt."""
    text = text[:_LONGEST_LINE]
    pairs = _EXACT_CARD.findall(text)
    exact = text == "[" + ", ".join([f"[{rank}, '{suit}']" for rank, suit in pairs]) + "]"
    if exact:
        exact = ranks or not any(rank[0] == "'" and rank[1:-1].isdecimal() for rank, _ in pairs)
    elif _STARTS_WITH_SUIT.match(text):
        pairs = [(rank, suit) for suit, rank in _SUIT_FIRST.findall(text)]
    else:
        pairs = _RANK_FIRST.findall(text) or [(rank, "") for rank in _NUMBER.findall(text)]
    hand = tuple([Card(_rank(rank), _suit(suit)) for rank, suit in pairs])
    return hand, exact, any(card.suit != suit for card, (_, suit) in zip(hand, pairs, strict=True))


def _rank(text: str) -> str:
    text = text.strip("'")
    named = text.lower() in ("ace", "jack", "queen", "king") or text.upper() in RANKS
    return text[0].upper() if named and text.isalpha() else text if len(text) < 12 else text[:12]


def _suit(text: str) -> str:
    return next((suit for suit in SUITS if text.lower() in (suit, suit[:-1])), text)


def _fields(spec: Spec, split: bool) -> list[str]:
    skipped = (() if split else ("second_hand", "second_count")) + (() if spec.rules.shows_bet else ("bet",))
    return [field for field in FIELDS if field not in skipped]


@lru_cache
def _pattern(spec: Spec) -> re.Pattern[str]:
    def row(field: str) -> str:
        return rf"{re.escape(spec.strings.label(field))} (?P<{field}>\S.*(?<!\s))\n+"

    second = f"(?:{row('second_hand')}{row('second_count')})?" if spec.rules.split else ""
    rows = [row(field) for field in _fields(spec, split=False)]
    ruler = re.escape(spec.strings.ruler)
    return re.compile(rf"^{ruler}\n+{''.join(rows[:2])}{second}{''.join(rows[2:])}{ruler}$", re.MULTILINE)


def _block(
    values: dict[str, str],
    where: dict[str, int],
    start: int,
    end: int,
    lines: list[str],
    first: int,
    spec: Spec,
    damaged: bool = False,
) -> Block:
    rules = spec.rules
    read = {field: read_hand(text, rules.ranks) for field, text in values.items() if field.endswith("hand")}
    if rules.hole_card:
        read["dealer_hand"] = _with_hole_card(*read["dealer_hand"])
    tidy = {field: show_hand(hand, rules) for field, (hand, exact, _) in read.items() if not exact}
    if not _NUMBER.fullmatch(values.get("deck", "")):
        number = _NUMBER.match(values.get("deck", ""))
        tidy["deck"] = number[0] if number else "(a number)"
    flaw = None
    if damaged or tidy:
        wanted = dict.fromkeys(_fields(spec, "second_hand" in values), "...") | values | tidy
        printed = [(n, lines[n - first]) for n in range(start, end + 1) if lines[n - first]]
        flaw = _first_flaw(printed, block_lines(wanted, spec.strings))
    hands = tuple(read[field][0] for field in ("player_hand", "second_hand") if field in read)
    dealer = tuple([FACE_DOWN if card.rank == "?" else card for card in read["dealer_hand"][0]])
    return Block(hands, dealer, values, where, start, end, flaw, any(r[2] for r in read.values()), damaged)


def _with_hole_card(hand: Hand, exact: bool, respelt: bool) -> tuple[Hand, bool, bool]:
    """Any other way of drawing the face-down card is a slip of format, and no card of the deck."""
    if len(hand) == 1 and not exact:
        return (FACE_DOWN, *hand), False, respelt
    if (
        len(hand) == 2
        and hand[0] != FACE_DOWN
        and hand[0].rank not in ("1", *RANKS)
        and hand[0].suit not in SUITS
    ):
        return (FACE_DOWN, hand[1]), False, respelt
    return hand, exact, respelt


def _first_flaw(printed: list[tuple[int, str]], wanted: list[str]) -> Flaw | None:
    texts = [text for _, text in printed]
    for index, (text, right) in enumerate(zip_longest(texts, wanted, fillvalue="")):
        if text != right:
            missing = len(texts) < len(wanted) and text in wanted
            return Flaw(printed[min(index, len(printed) - 1)][0], "" if missing else text, right)
    return None


def _damaged_blocks(lines: list[str], first: int, spec: Spec) -> list[Block]:
    groups: list[dict[str, tuple[int, str]]] = []
    last = -10
    for index, line in enumerate(lines):
        if groups and "player_hand" not in groups[-1] and _is_ruler(line):
            last = -10  # what came before the ruler was narration
        if len(line) < _LONGEST_LINE and (found := _field(line, spec)):
            field, value = found
            closed = groups and "deck" in groups[-1] and _is_ruler(lines[last + 1])
            if index - last > 3 or field in groups[-1] or closed:
                groups.append({})
            groups[-1][field] = (index, value)
            last = index
    blocks = []
    for group in groups:
        if "player_hand" in group and "dealer_hand" in group:
            start, end = min(group.values())[0], max(group.values())[0]
            start -= start > 0 and _is_ruler(lines[start - 1])
            end += end + 1 < len(lines) and _is_ruler(lines[end + 1])
            values = {field: value for field, (_, value) in group.items()}
            where = {field: first + index for field, (index, _) in group.items()}
            blocks.append(_block(values, where, first + start, first + end, lines, first, spec, damaged=True))
    return blocks


def _is_ruler(line: str) -> bool:
    return bool(re.search(r"([^\w\s.]|_)\1{3}", line))


def _field(line: str, spec: Spec) -> tuple[str, str] | None:
    if not (match := _LABELLED.match(line)):
        return None
    label, value = match[1].lower(), match[2].strip()
    is_hand = value[0] in "[(" or (not value.isdecimal() and len(read_hand(value, False)[0]) > 1)
    field = _nearest_field(label, is_hand, spec) if is_hand or re.match(r"-?\d|None", value) else None
    is_narration = field and is_hand and ":" not in line and len(read_hand(value, False)[0]) == 1
    return (field, value) if field and not is_narration else None


@lru_cache(maxsize=1024)
def _nearest_field(label: str, is_hand: bool, spec: Spec) -> str | None:
    plain = label
    for pattern, word in _SYNONYMS:
        plain = pattern.sub(word, plain)
    if is_hand:
        plain = plain.replace("cards", "hand")
    fields = [f for f in _fields(spec, spec.rules.split) if f.endswith("hand") == is_hand or f == "deck"]
    likeness, field = max(
        (SequenceMatcher(None, text, spec.strings.label(field).lower()).ratio(), field)
        for field in fields
        for text in (label, plain)
    )
    return field if likeness > 0.55 else None
