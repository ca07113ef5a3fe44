"""Works out how a program writes its cards, where that is not with the usual English names.

A word for a card comes and goes with the seed. A suit is in about half of all deals, and a rank in a fifth.
What a rank is worth follows from the totals that are printed beside it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from statistics import median
from typing import NamedTuple

from grader._blackjack.game.cards import FACES, SUITS, Card
from grader._blackjack.game.dialect import CardWords
from grader._blackjack.transcript.drawings import without_drawings
from grader._blackjack.transcript.slots import LineParser, Slot, gap_between, line_parser
from grader._blackjack.transcript.spellings import RANK_SPELLINGS, SUIT_SPELLINGS
from grader._session.transcript import Transcript, first_lines

_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_SUIT_SHARES, _RANK_SHARES = (0.35, 0.9), (0.04, 0.5)
_FEWEST_HANDS, _FEW, _SETTLING = 3, 5, 40
_MOST_LINES, _LONGEST_LINE = 60, 600
_NUMBERED_FACES = (("11", "J"), ("12", "Q"), ("13", "K"), ("14", "A"))
_UNKNOWN = "?"  # the rank of a word whose worth is still to be found
_GLUED = re.compile(r"\b(?:[^\W\d_]\d\d?|\d\d?[^\W\d_]|[A-Z]{2})\b")
_MOST_VALUES = 8  # in a deal that is searched for two cards and their total
_Sum = tuple[list[str], int]  # ranks, and their total


class _Names(NamedTuple):
    suits: tuple[tuple[str, str], ...]
    ranks: list[str]  # whose worth is still to be found


def find_card_words(talks: Sequence[Transcript]) -> list[CardWords]:
    """The plainest reading first. Where no total tells which name is the ace's, one for each follows."""
    deals = [_lines(talk.turns[0].printed) for talk in talks]
    lines = sorted({line for talk in talks for turn in talk.turns for line in _lines(turn.printed)})
    suits, names = _glued_letters(lines) or _own_words(deals)
    words = CardWords(suits=suits, between=frozenset({""}))
    unvalued_words = words._replace(ranks=tuple((name, _UNKNOWN + name) for name in names))
    orders = (unvalued_words, unvalued_words._replace(suit_first=True))
    words = max(orders, key=lambda order: _cards_with_suits(lines, order))
    words = words._replace(ranks=_ranks(talks, line_parser(words)) if names else ())
    numbered = words._replace(ranks=words.ranks + _NUMBERED_FACES)
    if _has_numbered_faces(lines, line_parser(numbered)):
        words = numbered
    unvalued = sorted(set(names) - {name for name, _ in words.ranks})
    readings = [words]
    if len(unvalued) in (len(FACES), len(FACES) + 1) and len(unvalued) == len(names):
        readings += [words._replace(ranks=words.ranks + ranks) for ranks in _as_faces(unvalued)]
    return [each._replace(between=_between(lines, line_parser(each))) for each in readings]


def _as_faces(names: Sequence[str]) -> Iterator[tuple[tuple[str, str], ...]]:
    for ace in names if len(names) > len(FACES) else [None]:
        faces = zip((name for name in names if name != ace), FACES, strict=True)
        yield (*faces, *([(ace, "A")] if ace else []))


def _lines(printed: Sequence[str]) -> list[str]:
    last = first_lines(printed[::-1], _MOST_LINES)[::-1]
    return [line[:_LONGEST_LINE] for line in without_drawings(last) if line.strip()]


def _own_words(deals: Sequence[Sequence[str]]) -> _Names:
    shares = _strange_words(deals)
    likely_suits = (word for word, share in shares.items() if _SUIT_SHARES[0] < share < _SUIT_SHARES[1])
    suits = _as_suits(sorted(likely_suits))
    names = [word for word, share in shares.items() if _RANK_SHARES[0] < share < _RANK_SHARES[1]]
    # The D of a French queen is too rare to be the diamonds.
    usual = {word for word in SUIT_SPELLINGS if len(word) > 1 or shares.get(word, 0) > _SUIT_SHARES[0]}
    return _Names(suits, [name for name in names if name not in dict(suits) and name not in usual])


def _glued_letters(lines: Sequence[str]) -> _Names | None:
    """Where a card is one word, as in `P7`, the suits are the four letters that are joined to figures."""
    words = Counter(word.lower() for line in lines for word in _GLUED.findall(line))
    numbered = (word for word, times in words.items() if times > 1 and not word.isalpha())
    letters = Counter((word[0].isalpha(), word.strip("0123456789")) for word in numbered)
    common = sorted(each for each, ranks in letters.items() if ranks > _FEW)
    suits = _as_suits([letter for _, letter in common])
    if not suits or all(SUIT_SPELLINGS.get(letter) == suit for letter, suit in suits):
        return None
    suit_at = 0 if common[0][0] else 1
    faces = {word[1 - suit_at] for word in words if word.isalpha() and word[suit_at] in dict(suits)}
    # In another language, a usual initial may stand for another card.
    return _Names(suits, [] if faces <= RANK_SPELLINGS.keys() else sorted(faces))


def _strange_words(deals: Sequence[Sequence[str]]) -> dict[str, float]:
    """The share of deals in which each word comes that is no English rank, where the lines are as usual."""
    sizes = [len(lines) for lines in deals]
    usual = [lines for lines in deals if len(lines) == max(sizes, key=sizes.count)]
    words = Counter(word for lines in usual for word in sorted({*_TOKEN.findall(" ".join(lines).lower())}))
    known = {*RANK_SPELLINGS, "an"}
    return {word: times / len(usual) for word, times in words.items() if word.isalpha() and word not in known}


def _as_suits(names: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """None, unless there are four. Which of them is which does not matter to the game."""
    usual = {name: SUIT_SPELLINGS[name] for name in names if name in SUIT_SPELLINGS}
    if len(set(usual.values())) < len(usual):
        usual = {}  # initials in another language
    others, spare = (
        [name for name in names if name not in usual],
        [s for s in SUITS if s not in usual.values()],
    )
    return (*usual.items(), *zip(others, spare, strict=True)) if len(names) == len(SUITS) else ()


def _cards_with_suits(lines: Sequence[str], words: CardWords) -> int:
    values = (value for line in lines for value in line_parser(words).values(line))
    return sum(bool(value.cards and value.cards[0].suit) for value in values)


def _ranks(talks: Sequence[Transcript], parser: LineParser) -> tuple[tuple[str, str], ...]:
    """The worths that the totals give, whether those follow their cards or stand apart from them."""
    beside = [each for talk in talks for turn in talk.turns for each in _sums(_lines(turn.printed), parser)]
    return max(map(_worths, [beside, *_sums_apart(talks, parser)]), key=len)


def _sums_apart(talks: Sequence[Transcript], parser: LineParser) -> list[list[_Sum]]:
    """For each two cards and each number that the deals show, those three from every deal."""
    by_layout: dict[tuple[bool, ...], list[list[Slot]]] = defaultdict(list)
    for talk in talks:
        values = [value for line in _lines(talk.turns[0].printed) for value in parser.values(line)]
        values = values[-_MOST_VALUES:]
        by_layout[tuple(value.number is None for value in values)].append(values)
    is_card, deals = max(by_layout.items(), key=lambda each: len(each[1]))
    cards = [place for place, is_one in enumerate(is_card) if is_one]
    numbers = [place for place, is_one in enumerate(is_card) if not is_one]
    found = []
    for (one, other), total in product(combinations(cards, 2), numbers):
        if len({deal[total].number for deal in deals}) > _FEW:
            found.append(
                [([d[one].cards[0].rank, d[other].cards[0].rank], d[total].number or 0) for d in deals]
            )
    return found


def _worths(sums: Sequence[_Sum]) -> tuple[tuple[str, str], ...]:
    """Each name that has one worth in nearly all the two-card hands whose total is shown."""
    partners = defaultdict(list)
    for (one, other), total in ((ranks, total) for ranks, total in sums if len(ranks) == 2):
        partners[one].append((other, total))
        partners[other].append((one, total))
    unknown = [rank for rank in partners if rank.startswith(_UNKNOWN)]
    worth = {rank: float(11 if rank == "A" else Card(rank).value) for rank in partners}
    # Each worth is moved towards what the others leave for it, until they settle.
    for _, rank in product(range(_SETTLING), unknown):
        worth[rank] = (worth[rank] + median(total - worth[other] for other, total in partners[rank])) / 2
    found = []
    tens = iter((*FACES, "10"))
    for rank in sorted(unknown):
        points = round(worth[rank])
        agreeing = sum(points + round(worth[other]) == total for other, total in partners[rank])
        if 0 < points <= 11 and agreeing >= max(_FEWEST_HANDS, 0.7 * len(partners[rank])):
            known = "A" if points in (1, 11) else next(tens, "10") if points == 10 else str(points)
            found.append((rank.removeprefix(_UNKNOWN), known))
    return tuple(found)


def _sums(lines: Sequence[str], parser: LineParser) -> list[_Sum]:
    """Each run of two cards or more, with the number that follows it."""
    found = []
    ranks: list[str] = []
    for line in lines:
        # In many languages a line may start with the word "A".
        slots = parser.parse(re.sub(r"^A (?=[^\W\d_]{3})", "", line)).slots
        if not slots:
            ranks = []  # a heading starts another hand
        for slot in slots:
            if slot.number is None:
                is_listed = len(slot.cards) == len(slots) == 1
                ranks = [*(ranks if is_listed else ()), *(card.rank for card in slot.cards)]
                continue
            if len(ranks) > 1:
                found.append((ranks, slot.number))
            ranks = []
    return found


def _has_numbered_faces(lines: Sequence[str], parser: LineParser) -> bool:
    """Whether 12 and 13 come inside hands, where a total could not stand."""
    inside: Counter[str] = Counter()
    for line in lines:
        values = parser.values(line)
        for slot in parser.parse(line).slots:
            cards = [value for value in values if slot.start <= value.start < slot.end]
            leading = cards if slot.cards and slot.cards[0].suit else cards[:-1]
            inside.update(each for value in leading for each in _TOKEN.findall(line[value.start : value.end]))
    return min(inside["12"], inside["13"]) > max(_FEW, inside["9"] / 3)


def _between(lines: Sequence[str], parser: LineParser) -> frozenset[str]:
    """A hand of three shows what parts two cards, as the same text comes twice running."""
    twice: Counter[str] = Counter()
    for line in lines:
        values = parser.values(line)
        suited = [value for value in values if value.cards and value.cards[0].suit]
        cards = suited or [value for value in values if value.cards]
        gaps = [gap_between(line, before, after) for before, after in pairwise(cards)]
        twice.update({gap for gap, following in pairwise(gaps) if gap == following})
    return frozenset(gap for gap, times in twice.items() if times > _FEW)
