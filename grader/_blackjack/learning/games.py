"""Follows the hands through a solution's games, once its notation is known and before its lines are.

The player's hand is the one that a hit adds a card to. The dealer's is the other.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from grader._blackjack.game.cards import Hand, without
from grader._blackjack.game.spec import Spec
from grader._blackjack.transcript.hands import hand_reader
from grader._session.transcript import Printed, Transcript, Turn

from .moves import Moves
from .talker import cannot

SLOT = "\x00"
_LONGEST_HAND = 12
_USUALLY = 0.8


class Slot(NamedTuple):
    """A part of a line that may differ between games."""

    text: str
    cards: Hand  # none if it is only a number


class Parsed(NamedTuple):
    shape: str  # the line, with SLOT for each slot
    slots: tuple[Slot, ...]
    printed: Printed


@dataclass(frozen=True)
class Scene:
    """One turn of one game, with the cards as they then stood."""

    kind: Literal["deal", "hit", "stand", "ended by hit", "ended by deal"]
    talk: Transcript
    turn: Turn
    lines: tuple[Parsed, ...]
    player: Hand  # empty if it was not shown
    up: Hand  # the dealer's cards that the deal showed
    dealer: Hand  # the dealer's whole hand, if this turn shows it


Key = tuple[str, int]  # a shape, and how many lines of that shape came before it


def keyed(lines: Sequence[Parsed], from_the_end: bool = False) -> dict[Key, Parsed]:
    seen: Counter[str] = Counter()
    found = {}
    for line in reversed(lines) if from_the_end else lines:
        found[line.shape, seen[line.shape]] = line
        seen[line.shape] += 1
    return found


class _Parser:
    def __init__(self, spec: Spec) -> None:
        self._hands = hand_reader(spec)
        # Quotes that every card has belong to the line.
        alone = self._hands.alone if spec.cards.card == "{rank}" else self._hands.alone[2:-2]
        cards = rf"(?<![^\W_])(?:(?P<hand>{self._hands.hand})|(?P<one>{alone}))(?![^\W_])"
        self._slot = re.compile(rf"{cards}|\d{{1,9}}")

    def __call__(self, turn: Turn) -> tuple[Parsed, ...]:
        return tuple(self._line(line) for line in turn.lines if not line.is_prompt)

    def _line(self, line: Printed) -> Parsed:
        found = self._slot.finditer(line.text)
        slots = tuple(Slot(m[0], self._hands.read(m[0]) if m["hand"] or m["one"] else ()) for m in found)
        return Parsed(self._slot.sub(SLOT, line.text), slots, line)


def follow(talks: Sequence[Transcript], moves: Moves, spec: Spec) -> list[Scene]:
    parse = _Parser(spec)
    games = [(talk, [parse(turn) for turn in talk.turns]) for talk in talks]
    asked = [(talk, turns) for talk, turns in games if talk.turns[0].site in moves.sites]
    own = _players_slot([game for game in asked if game[0].turns[1].typed == moves.hit], moves)
    other = _dealers_slot([game for game in asked if game[0].turns[1].typed == moves.stand], own)
    return [scene for talk, turns in games for scene in _scenes(talk, turns, moves, own, other)]


_Game = tuple[Transcript, list[tuple[Parsed, ...]]]
_Place = tuple[Key, int]


def _cards(lines: Sequence[Parsed]) -> dict[_Place, Hand]:
    return {
        (key, n): slot.cards
        for key, line in keyed(lines).items()
        for n, slot in enumerate(line.slots)
        if 0 < len(slot.cards) <= _LONGEST_HAND
    }


def _with_one_more(hand: Hand, lines: Sequence[Parsed]) -> Hand:
    longer = (other for other in _cards(lines).values() if len(other) == len(hand) + 1)
    return next((other for other in longer if not without(hand, other)), ())


def _dealers_hand(lines: Sequence[Parsed], player: Hand, up: Hand = ()) -> Hand:
    hands = [hand for hand in _cards(lines).values() if len(hand) > 1 and sorted(hand) != sorted(player)]
    return max(reversed([hand for hand in hands if not without(up, hand)]), key=len, default=())


def _players_slot(games: Sequence[_Game], moves: Moves) -> _Place:
    going_on = [(talk, turns) for talk, turns in games if talk.turns[1].site in moves.sites]
    votes = Counter(
        place
        for _, turns in going_on
        for place, hand in _cards(turns[0]).items()
        if len(hand) == 2 and _with_one_more(hand, turns[1])
    )
    if not votes or max(votes.values()) < _USUALLY * len(going_on):
        talk, turns = going_on[0]
        if not any(len(hand) == 2 for hand in _cards(turns[0]).values()):
            raise cannot(talk, "The deal must give two cards each, and show the player's on one line.")
        raise cannot(talk, "After a hit, no line shows the player's whole hand with its new card.")
    return votes.most_common(1)[0][0]


def _dealers_slot(games: Sequence[_Game], own: _Place) -> _Place | None:
    """None if the deal shows none of the dealer's cards."""
    votes: Counter[tuple[int, _Place]] = Counter()
    revealed = 0
    for _, turns in games:
        dealt = _cards(turns[0])
        dealer = _dealers_hand(turns[1], dealt.get(own, ()))
        revealed += bool(dealer)
        votes.update((len(cards), p) for p, cards in dealt.items() if p != own and not without(cards, dealer))
    if revealed < _USUALLY * len(games):
        talk = next(
            talk for talk, turns in games if not _dealers_hand(turns[1], _cards(turns[0]).get(own, ()))
        )
        raise cannot(talk, "After the dealer's turn, no line shows the dealer's whole hand.")
    # Without suits, the count beside a card may read as that card too, so the first is taken.
    places = [(size, place) for (size, place), count in votes.items() if count > _USUALLY * revealed]
    return max(places, key=lambda each: (each[0], votes[each]))[1] if places else None


def _scenes(
    talk: Transcript, turns: list[tuple[Parsed, ...]], moves: Moves, own: _Place, other: _Place | None
) -> Iterator[Scene]:
    dealt = _cards(turns[0])
    player, up = dealt.get(own, ()), dealt.get(other, ()) if other else ()
    for turn, lines in zip(talk.turns, turns, strict=True):
        goes_on = turn.site in moves.sites
        kind: Literal["deal", "hit", "stand", "ended by hit", "ended by deal"] = "stand"
        if turn.typed is None:
            kind = "deal" if goes_on else "ended by deal"
        elif turn.typed == moves.hit:
            kind, player = "hit" if goes_on else "ended by hit", _with_one_more(player, lines)
        dealer = () if kind in ("deal", "hit") else _dealers_hand(lines, player, up)
        yield Scene(kind, talk, turn, lines, player, up, dealer)
        if not player:
            return
