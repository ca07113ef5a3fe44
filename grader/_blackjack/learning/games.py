"""A solution's games, turn by turn, with the cards as they then stood."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from grader._blackjack.dialects.keys import Keys
from grader._blackjack.game.cards import FACE_DOWN, Hand, face_up
from grader._blackjack.game.spec import Spec
from grader._blackjack.transcript.blocks import Block
from grader._blackjack.transcript.hands import hand_reader
from grader._blackjack.transcript.showings import read_blocks
from grader._blackjack.transcript.slots import line_parser
from grader._session.transcript import Printed, Transcript, Turn

SLOT = "\x00"
Kind = Literal["deal", "hit", "stand", "ended by hit", "ended by deal"]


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
    """One turn of one game."""

    kind: Kind
    talk: Transcript
    turn: Turn
    lines: tuple[Parsed, ...]  # they have slots once the notation is known
    player: Hand  # empty if it was not shown
    up: Hand  # the dealer's cards that the deal showed
    dealer: Hand  # the dealer's whole hand, if this turn shows it
    figures: Mapping[str, int | None]  # the counts and the deck's size, where they are shown


Key = tuple[str, int]  # a shape, and how many lines of that shape came before it


def keyed(lines: Sequence[Parsed], from_the_end: bool = False) -> dict[Key, Parsed]:
    seen: Counter[str] = Counter()
    found = {}
    for line in reversed(lines) if from_the_end else lines:
        found[line.shape, seen[line.shape]] = line
        seen[line.shape] += 1
    return found


def follow(talks: Sequence[Transcript], keys: Keys, spoken: Spec) -> list[Scene]:
    """`spoken` has the solution's dialect."""
    return [scene for talk in talks for scene in _scenes(talk, keys, spoken)]


def _scenes(talk: Transcript, keys: Keys, spoken: Spec) -> Iterator[Scene]:
    parse = line_parser(hand_reader(spoken).words).parse
    table: Block | None = None
    up: Hand = ()
    for turn in talk.turns:
        move = None if turn.typed is None else spoken.words.move(turn.typed, spoken.rules.moves)
        goes_on = turn.site in keys.sites
        printed = talk.lines[turn.span.start if move else 0 : turn.span.stop]
        blocks = read_blocks(printed, 0, spoken, table, move, ended=not goes_on)
        lines = tuple(Parsed(parse(line.text).shape, (), line) for line in turn.lines if not line.is_prompt)
        if not blocks and not (table and move == "stand"):
            yield Scene(_kind(move, goes_on), talk, turn, lines, (), up, (), {})
            return
        table = blocks[-1] if blocks else table
        assert table
        up = up if move else face_up(blocks[0].dealer)
        is_shown = bool(blocks) and not goes_on and FACE_DOWN not in table.dealer
        figures = {field: table.number(field) for field in table.values} if blocks else {}
        dealer = table.dealer if is_shown else ()
        yield Scene(_kind(move, goes_on), talk, turn, lines, table.hands[0], up, dealer, figures)


def _kind(move: str | None, goes_on: bool) -> Kind:
    if move is None:
        return "deal" if goes_on else "ended by deal"
    if move == "hit":
        return "hit" if goes_on else "ended by hit"
    return "stand"


def with_slots(scenes: Sequence[Scene], spec: Spec) -> list[Scene]:
    """The same scenes, with each line cut by the notation in `spec`."""
    hands = hand_reader(spec)
    # Quotes that every card has belong to the line.
    alone = hands.alone if spec.cards.card == "{rank}" else hands.alone[2:-2]
    slot = re.compile(rf"(?<![^\W_])(?P<cards>{hands.hand}|{alone})(?![^\W_])|\d{{1,9}}")

    def parsed(line: Printed) -> Parsed:
        found = slot.finditer(line.text)
        slots = tuple(Slot(match[0], hands.read(match[0]).cards if match["cards"] else ()) for match in found)
        return Parsed(slot.sub(SLOT, line.text), slots, line)

    return [replace(scene, lines=tuple(parsed(line.printed) for line in scene.lines)) for scene in scenes]
