"""Works out how a program writes its cards, where that is not with the usual English names.

A word for a card comes and goes with the seed. A suit is in about half of all deals, and a rank in a fifth.
What a rank is worth follows from the totals that are printed beside it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from statistics import median

from grader._blackjack.game.cards import FACES, SUITS, Card
from grader._blackjack.game.dialect import CardWords
from grader._blackjack.transcript.drawings import without_drawings
from grader._blackjack.transcript.slots import LineParser, gap_between, line_parser
from grader._blackjack.transcript.spellings import RANK_SPELLINGS, SUIT_SPELLINGS
from grader._session.transcript import Transcript

_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_SUIT_SHARES, _RANK_SHARES = (0.35, 0.9), (0.04, 0.5)
_FEW, _SETTLING = 5, 40
_MOST_LINES, _LONGEST_LINE = 60, 600
_NUMBERED_FACES = (("11", "J"), ("12", "Q"), ("13", "K"), ("14", "A"))
_UNKNOWN = "?"  # the rank of a word whose worth is still to be found


def find_card_words(talks: Sequence[Transcript]) -> list[CardWords]:
    """The plainest reading first. Where no total tells which name is the ace's, one for each follows."""
    deals = [_lines(talk.turns[0].printed) for talk in talks]
    lines = sorted({line for talk in talks for turn in talk.turns for line in _lines(turn.printed)})
    shares = _strange_words(deals)
    words = CardWords(suits=_suits(shares), between=frozenset({""}))
    names = [word for word, share in shares.items() if _RANK_SHARES[0] < share < _RANK_SHARES[1]]
    names = [name for name in names if name not in dict(words.suits) and name not in SUIT_SPELLINGS]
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
    return [line[:_LONGEST_LINE] for line in without_drawings(printed[-_MOST_LINES:]) if line.strip()]


def _strange_words(deals: Sequence[Sequence[str]]) -> dict[str, float]:
    """The share of deals in which each word comes that is no English rank, where the lines are as usual."""
    sizes = [len(lines) for lines in deals]
    usual = [lines for lines in deals if len(lines) == max(sizes, key=sizes.count)]
    words = Counter(word for lines in usual for word in sorted({*_TOKEN.findall(" ".join(lines).lower())}))
    known = {*RANK_SPELLINGS, "an"}
    return {word: times / len(usual) for word, times in words.items() if word.isalpha() and word not in known}


def _suits(shares: dict[str, float]) -> tuple[tuple[str, str], ...]:
    """Which of them is which does not matter to the game."""
    names = sorted(word for word, share in shares.items() if _SUIT_SHARES[0] < share < _SUIT_SHARES[1])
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
    """Each name that has one worth in nearly all the two-card hands whose total is shown."""
    sums = [each for talk in talks for turn in talk.turns for each in _sums(_lines(turn.printed), parser)]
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
        if 0 < points <= 11 and agreeing >= max(_FEW, 0.7 * len(partners[rank])):
            known = "A" if points in (1, 11) else next(tens, "10") if points == 10 else str(points)
            found.append((rank.removeprefix(_UNKNOWN), known))
    return tuple(found)


def _sums(lines: Sequence[str], parser: LineParser) -> list[tuple[list[str], int]]:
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
