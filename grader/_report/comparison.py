"""Sets a game's output beside the reference's.

Most differences between the two are free choices, so only the line that the referee marked is painted.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from .._results import Game, Line, NearMiss
from .differences import CARD, Piece, Pieces, by_character, by_word, card_key

_Pair = tuple[int | None, int | None]
_Key = Callable[[Line], Hashable]
_ALIKE = 0.6


class Row(NamedTuple):
    number: int | None  # the index of `printed` in the game's lines
    printed: Line | None
    expected: Line | None
    marked: bool = False
    difference: tuple[Pieces, Pieces] | None = None


def compare(game: Game, miss: NearMiss | None = None) -> list[Row]:
    if not game.expected:
        return [Row(n, line, None, n == game.mark) for n, line in enumerate(game.lines)]
    rows = []
    for left, right in _align(game, range(len(game.lines)), range(len(game.expected)), (_content, _label)):
        printed = None if left is None else game.lines[left]
        expected = None if right is None else game.expected[right]
        marked = left is not None and left == game.mark
        difference = _difference(game, printed, expected, miss) if marked and printed and expected else None
        rows.append(Row(left, printed, expected, marked, difference))
    return rows


def marked_step(game: Game) -> int:
    """The index of the step at which the mistake shows, or of the last."""
    showing = (n for n, step in enumerate(game.steps) if game.mark is not None and step.line >= game.mark)
    return next(showing, len(game.steps) - 1)


def _content(line: Line) -> Hashable:
    if line.typed is not None:
        return ("typed", line.typed)
    cards = sorted(map(card_key, CARD.findall(line.text)))
    return CARD.sub("", line.text), *cards


def _label(line: Line) -> Hashable:
    return line.text.partition(":")[0] if line.typed is None else None


def _align(game: Game, left: range, right: range, keys: Sequence[_Key]) -> Iterator[_Pair]:
    """Pair the lines that agree on the first key, and try the next key on the rest."""
    if not (keys and left and right):
        yield from _pair_leftovers(game, left, right)
        return
    ours, theirs = [keys[0](game.lines[n]) for n in left], [keys[0](game.expected[n]) for n in right]
    for tag, a, b, c, d in SequenceMatcher(None, ours, theirs, False).get_opcodes():
        if tag == "equal":
            yield from zip(left[a:b], right[c:d], strict=True)
        else:
            yield from _align(game, left[a:b], right[c:d], keys[1:])


def _pair_leftovers(game: Game, left: range, right: range) -> Iterator[_Pair]:
    if game.mark is None or game.mark not in left or not right:
        yield from zip_longest(left, right)
        return
    marked = game.lines[game.mark]
    match = max(reversed(right), key=lambda n: _likeness(marked, game.expected[n]))
    yield from zip_longest(range(left.start, game.mark), range(right.start, match))
    yield game.mark, match
    yield from zip_longest(range(game.mark + 1, left.stop), range(match + 1, right.stop))


def _likeness(printed: Line, expected: Line) -> float:
    return SequenceMatcher(None, printed.text, expected.text).ratio()


def _difference(
    game: Game, printed: Line, expected: Line, miss: NearMiss | None
) -> tuple[Pieces, Pieces] | None:
    if miss and (miss.printed, miss.wanted) == (printed.text, expected.text):
        return by_character(miss)
    if printed.typed is not None or expected.typed is not None or _content(printed) == _content(expected):
        return None
    if _label(printed) == _label(expected) or _likeness(printed, expected) > _ALIKE:
        return by_word(printed.text, expected.text)
    is_last = expected is game.expected[-1] and printed is game.lines[-1]
    if is_last and any(map(str.isalpha, printed.text)):  # two results
        return (Piece(printed.text, True),), (Piece(expected.text, True),)
    return None
