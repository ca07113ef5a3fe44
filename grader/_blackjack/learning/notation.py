"""Works out how a solution writes its cards, from the lines that differ between games.

A hand of three cards or more shows what lies between two cards, as the same text comes twice running. What
that text shares with the two ends of the hand belongs to the cards, and the rest parts them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from grader._blackjack.dialects.talker import cannot
from grader._blackjack.game.cards import FACES, RANKS, SUITS
from grader._blackjack.transcript.spellings import (
    INSIDE_A_CARD,
    RANK_SPELLINGS,
    SUIT_SPELLINGS,
    WORD_ENDS,
    WORD_STARTS,
    rank_pattern,
    suit_pattern,
)
from grader._session.transcript import Transcript

_RANK = f"(?P<rank>'{rank_pattern()}'|{rank_pattern()})"
_SUIT = f"(?P<suit>{suit_pattern()})"
_INSIDE = f"(?P<inside>{INSIDE_A_CARD})"
_CARDS = {
    "{rank}%s{suit}": re.compile(WORD_STARTS + _RANK + _INSIDE + _SUIT + WORD_ENDS),
    "{suit}%s{rank}": re.compile(WORD_STARTS + _SUIT + _INSIDE + _RANK + WORD_ENDS),
}
_BARE = re.compile(WORD_STARTS + _RANK + WORD_ENDS)
_LONGEST_HAND = 12  # any longer is the deck
_SIGN = re.compile("[♠-♧]")
_FEW = 20  # lines or cards, among hundreds of games
_WHOLE = "Each hand must be shown whole on one line"


class _Run(NamedTuple):
    line: str
    cards: list[re.Match[str]]


def learn_notation(talks: Sequence[Transcript]) -> dict[str, Any]:
    """As under `cards` in assignment.yaml, less `hand`."""
    times = Counter(text for talk in talks for text in {t for turn in talk.turns for t in turn.texts})
    lines = [line for line, count in times.items() if count < len(talks) / 4 and len(line) < 600]
    found = {order: sum(len(pattern.findall(line)) for line in lines) for order, pattern in _CARDS.items()}
    order = max(found, key=found.__getitem__)
    suited = found[order] > _FEW
    pattern = _CARDS[order] if suited else _BARE
    example = max(talks, key=lambda talk: min(len(talk.turns), 3))
    between, runs = _runs(lines, pattern)
    if len(runs) < len(talks) / 20:
        raise cannot(
            example,
            f"{_WHOLE}, with each rank as a number, a letter or an English word. "
            "No line here was read as a hand of three cards.",
        )
    if not suited and sum(bool(_SIGN.search(line)) for line in lines) > _FEW:
        raise cannot(example, f"{_WHOLE}, and here a card's rank and suit are apart.")
    cards = [card for run in runs for card in run.cards]
    card = order % Counter(card["inside"] for card in cards).most_common(1)[0][0] if suited else "{rank}"
    before, after = _edges(between, runs)
    names = _rank_names(Counter(card["rank"] for card in cards))
    if names.keys() not in (set(RANKS), set(RANKS[:10])):
        seen = ", ".join(sorted({card["rank"] for card in cards}, key=lambda text: (len(text), text))[:20])
        raise cannot(example, f"Its cards are not those of a usual deck. These came up: {seen}.")
    if all(name[0] == "'" for name in names.values()):
        names = {rank: name.strip("'") for rank, name in names.items()}
        card = card.replace("{rank}", "'{rank}'")
    has_faces = FACES[0] in names
    usual = {rank: rank for rank in RANKS} | {"A": "A" if has_faces else "1"}
    settings: dict[str, Any] = {
        "card": before + card + after,
        "between": between[len(after) : len(between) - len(before)],
        "ranks": {rank: names[rank] for rank in RANKS if names.get(rank, usual[rank]) != usual[rank]},
    }
    if suited:
        suits = Counter(card["suit"] for card in cards).most_common()[::-1]
        named = {SUIT_SPELLINGS[text.lower()]: text for text, _ in suits}
        settings["suits"] = {suit: named[suit] for suit in SUITS if named.get(suit, suit) != suit}
    return settings


def _runs(lines: Sequence[str], pattern: re.Pattern[str]) -> tuple[str, list[_Run]]:
    """What most often lies between cards, and each hand of three or more that it parts."""
    by_gap: dict[str, list[_Run]] = defaultdict(list)
    for line in lines:
        gap, cards = None, []
        for before, after in pairwise(pattern.finditer(line)):
            if (text := _with_value(line[before.end() : after.start()])) != gap:
                gap, cards = text, [before]
            cards.append(after)
            if len(cards) == 3:
                by_gap[text].append(_Run(line, cards))
    hands = {gap: [run for run in runs if len(run.cards) <= _LONGEST_HAND] for gap, runs in by_gap.items()}
    return max(hands.items(), key=lambda item: len(item[1]), default=("", []))


def _edges(between: str, runs: Sequence[_Run]) -> tuple[str, str]:
    """The text that opens each card, and the text that closes it."""
    ends = [_with_value(run.line[run.cards[-1].end() :]) for run in runs]
    closing = re.match(r".*['\")\]}>]|", _shared_start([between, *ends]))
    after = closing[0] if closing else ""
    starts = [_with_value(run.line[: run.cards[0].start()])[::-1] for run in runs]
    before = _shared_start([between[len(after) :][::-1], *starts])[::-1]
    return before.lstrip(" ,;|"), after


def _shared_start(texts: Sequence[str]) -> str:
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False))
    return "".join(column[0] for column in columns)


def _with_value(text: str) -> str:
    return re.sub(r"\d+", "{value}", text)


def _rank_names(seen: Counter[str]) -> dict[str, str]:
    """By rank. A text that is no rank keeps itself as its key."""
    # A total that happens to follow a hand may have been taken for one of its cards.
    texts = [text for text, count in seen.most_common() if count * 200 > seen.total()]
    numbers = {text.strip("'") for text in texts}
    spellings = RANK_SPELLINGS | {"11": "A"}
    if "13" in numbers:
        spellings |= {"11": "J", "12": "Q", "13": "K", "14": "A"}
    names = {spellings.get(text.strip("'").lower(), text): text for text in reversed(texts)}
    if "11" in texts and "13" not in numbers:
        names["A"] = "11"
    return names
