"""Finds the status blocks in a program's output, and reads damaged ones as far as they can be read."""

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import NamedTuple

from grader._blackjack.game.cards import FACE_DOWN, RANKS, SUITS, Card, Hand, without
from grader._blackjack.game.reference import block_lines, show_hand
from grader._blackjack.game.spec import BLOCK_FIELDS, Spec

_EXACT_CARD = re.compile(r"\[(-?\d{1,9}|'[^']{0,20}'), '([^']{0,40})'\]")
_RANK = re.compile(r"\d{1,9}|(?i:\b(?:ace|jack|queen|king)\b)|\b[AJQK](?=[CDHScdhs]?\b)|\?(?:\W{0,4}\?)?")
_SIGNS = dict(zip("♦♥♠♣", SUITS, strict=True))
_SUIT = re.compile(rf"\b(?:{'|'.join(suit[:-1] for suit in SUITS)})s?\b|[{''.join(_SIGNS)}]", re.IGNORECASE)
_BRACKETED = re.compile(r"\[.*\]|\(.*\)")
_REST_OF_A_CARD = re.compile(r"(?<=.)([\[(][^\[\](),]*),[^\[\]()]*")  # of a list inside the hand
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


class ReadHand(NamedTuple):
    cards: Hand
    exact: bool  # the text is exactly a list of cards
    respelt: bool  # a suit has a capital or is singular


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
    own_display: bool = False  # it shows the hands, but is no attempt at the status block
    carried: bool = False  # a side that its layout leaves out is as the block before showed it

    @property
    def cards(self) -> Hand:
        return sum(self.hands, self.dealer)

    @property
    def held(self) -> Hand:
        """The player's cards."""
        return self.hands[0] if len(self.hands) == 1 else sum(self.hands, ())

    @property
    def shows_one_hand_twice(self) -> bool:
        """Where the counts are the same too, both sides may really have been dealt those cards."""
        if self.hands[0] != self.dealer or len(set(self.dealer)) < 2 or not self.dealer[0].suit:
            return False
        counts = self.number("player_count"), self.number("dealer_count")
        return None not in counts and counts[0] != counts[1]

    @property
    def readable(self) -> bool:
        """Whether both hands are there, and not something else in a hand's place."""
        if "second_count" in self.values and len(self.hands) == 1 and self.number("second_count"):
            return False
        return not self.flaw or all(len(h) > 1 or (h and h[0].suit) for h in (*self.hands, self.dealer))

    def number(self, field: str) -> int | None:
        return _number(self.values.get(field, ""))


@lru_cache(maxsize=1024)
def _number(text: str) -> int | None:
    return int(text.strip()) if _NUMBER.fullmatch(text.strip()) else None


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
        values = match.groupdict()
        if spec.rules.split and values["second_hand"] is None:
            del values["second_hand"], values["second_count"]
        if line - start == len(values) + 1:  # no blank lines
            where = {field: number for number, field in enumerate(values, start + 1)}
        else:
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
def read_hand(text: str, ranks: bool) -> ReadHand:
    text = text[:_LONGEST_LINE]
    pairs = _EXACT_CARD.findall(text)
    exact = text == "[" + ", ".join([f"[{rank}, '{suit}']" for rank, suit in pairs]) + "]"
    if not exact:
        return ReadHand(_loose_cards(text), exact=False, respelt=False)
    hand = tuple([Card(_rank(rank), _suit(suit)) for rank, suit in pairs])
    quoted_numbers = any(rank[0] == "'" and rank[1:-1].isdecimal() for rank, _ in pairs)
    respelt = any(card.suit != suit for card, (_, suit) in zip(hand, pairs, strict=True))
    return ReadHand(hand, ranks or not quoted_numbers, respelt)


def _loose_cards(text: str) -> Hand:
    """Ranks, each with a suit only where a real one is named. What follows the cards is passed over."""
    suits = [_SIGNS.get(suit) or _suit(suit) for suit in _SUIT.findall(text)]
    if not suits:
        bracketed = _BRACKETED.match(text)
        text = bracketed[0] if bracketed else re.split(r"[(=:|]| - |\b(?!and\b)[a-z]{3,} \d", text)[0]
        text = _REST_OF_A_CARD.sub(r"\1", text)
    cards: list[Card] = []
    unused = iter(suits)
    for rank in _RANK.findall(text):
        if rank[0] == "?":
            cards.append(FACE_DOWN)
        elif (suit := next(unused, "")) or not suits:
            cards.append(Card(_rank(rank), suit))
    return tuple(cards)


def _rank(text: str) -> str:
    text = text.strip("'")
    named = text.lower() in ("ace", "jack", "queen", "king") or text.upper() in RANKS
    return text[0].upper() if named and text.isalpha() else text if len(text) < 12 else text[:12]


def _suit(text: str) -> str:
    return next((suit for suit in SUITS if text.lower() in (suit, suit[:-1])), text)


def _fields(spec: Spec, split: bool) -> list[str]:
    skipped = (() if split else ("second_hand", "second_count")) + (() if spec.rules.shows_bet else ("bet",))
    return [field for field in BLOCK_FIELDS if field not in skipped]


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
    for field in {"player_hand", "dealer_hand"} - read.keys():  # its line is missing
        read[field], where = ReadHand((), exact=True, respelt=False), {**where, field: start}
    if rules.hole_card:
        read["dealer_hand"] = _with_hole_card(read["dealer_hand"])
    tidy = {
        field: show_hand(_with_suits(hand.cards), rules) for field, hand in read.items() if not hand.exact
    }
    if not _NUMBER.fullmatch(values.get("deck", "")):
        number = _NUMBER.match(values.get("deck", ""))
        tidy["deck"] = number[0] if number else "(a number)"
    flaw = None
    if damaged or tidy:
        wanted = dict.fromkeys(_fields(spec, "second_hand" in values), "...") | values | tidy
        printed = [(n, lines[n - first]) for n in range(start, end + 1) if lines[n - first]]
        flaw = _first_flaw(printed, block_lines(wanted, spec.strings))
    hands = tuple(read[field].cards for field in ("player_hand", "second_hand") if field in read)
    dealer = tuple([FACE_DOWN if card.rank == "?" else card for card in read["dealer_hand"].cards])
    respelt = any(hand.respelt for hand in read.values())
    framed = is_ruler(lines[start - first]) or is_ruler(lines[end - first]) if damaged else True
    own = len(values) < (3 if framed else 5)
    return Block(hands, dealer, values, where, start, end, flaw, respelt, damaged, own_display=own)


def _with_suits(hand: Hand) -> Hand:
    return tuple(Card(card.rank, card.suit or "(its suit)") for card in hand)


def _with_hole_card(read: ReadHand) -> ReadHand:
    """Any other way of drawing the face-down card is a slip of format, and no card of the deck."""
    hand = read.cards
    if len(hand) == 1 and not read.exact:
        return read._replace(cards=(FACE_DOWN, *hand))
    if len(hand) != 2 or hand[0] == FACE_DOWN or hand[0].rank in ("1", *RANKS) or hand[0].suit in SUITS:
        return read
    return read._replace(cards=(FACE_DOWN, hand[1]), exact=False)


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
        if groups and "player_hand" not in groups[-1] and is_ruler(line):
            last = -10  # what came before the ruler was narration
        if len(line) < _LONGEST_LINE and (found := _field(line, spec)):
            field, value = found
            closed = groups and "deck" in groups[-1] and any(map(is_ruler, lines[last + 1 : last + 2]))
            if index - last > 3 or field in groups[-1] or closed:
                groups.append({})
            groups[-1][field] = (index, value)
            last = index
    blocks = []
    for group in groups:
        hands = len(group.keys() & {"player_hand", "dealer_hand"})
        if hands == 2 or (hands and len(group) >= len(_fields(spec, split=False)) - 1):
            start, end = min(group.values())[0], max(group.values())[0]
            if start > 0 and is_ruler(lines[start - 1]):
                start -= 1
            if end + 1 < len(lines) and is_ruler(lines[end + 1]):
                end += 1
            values = {field: value for field, (_, value) in group.items()}
            where = {field: first + index for field, (index, _) in group.items()}
            blocks.append(_block(values, where, first + start, first + end, lines, first, spec, damaged=True))
    return blocks


def is_ruler(line: str) -> bool:
    return bool(re.search(r"([^\w\s.]|_)\1{3}", line))


def _field(line: str, spec: Spec) -> tuple[str, str] | None:
    if not (match := _LABELLED.match(line)):
        return None
    label, value = match[1].lower(), match[2].strip()
    is_hand = value[0] in "[(" or (not value.isdecimal() and len(read_hand(value, False).cards) > 1)
    field = _nearest_field(label, is_hand, spec) if is_hand or re.match(r"-?\d|None", value) else None
    is_narration = field and is_hand and ":" not in line and len(read_hand(value, False).cards) == 1
    return (field, value) if field and not is_narration else None


def plain_label(label: str) -> str:
    """In `classic`'s words, so that labels that mean the same are alike."""
    for pattern, word in _SYNONYMS:
        label = pattern.sub(word, label)
    return label


@lru_cache(maxsize=1024)
def _nearest_field(label: str, is_hand: bool, spec: Spec) -> str | None:
    plain = plain_label(label)
    if is_hand:
        plain = plain.replace("cards", "hand")
    fields = [f for f in _fields(spec, spec.rules.split) if f.endswith("hand") == is_hand or f == "deck"]
    likeness, field = max(
        (SequenceMatcher(None, text, spec.strings.label(field).lower()).ratio(), field)
        for field in fields
        for text in (label, plain)
    )
    return field if likeness > 0.55 else None
