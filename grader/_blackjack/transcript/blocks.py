"""The table as a program showed it at one moment, and the mentions from which it is put together."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from grader._blackjack.game.cards import FACE_DOWN, Hand, without

UNREAD = "unread"  # the field of a card whose owner is not known
NEVER_MET = "never met"  # the text of such a mention, if its line is new too


class Mention(NamedTuple):
    """What one line says of one thing on the table."""

    field: str  # as in a `status` line, or any `Meaning`
    line: int  # of the transcript
    text: str
    cards: Hand = ()
    template: str = ""  # the handout's line that this is meant for, if its words or its place tell
    exact: bool = False  # the whole line is as the handout asks
    respelt: bool = False  # its suits have a capital or are singular

    @property
    def seat(self) -> str:
        return self.field.partition("_")[0]


@dataclass(frozen=True)
class Flaw:
    """How a showing falls short of the handout's format."""

    line: int
    printed: str = ""  # empty if the line is missing
    wanted: str = ""  # empty if this is the program's own display, and no attempt at the format


@dataclass(frozen=True)
class Block:
    hands: tuple[Hand, ...]  # two after a split
    dealer: Hand
    values: dict[str, str]  # the text of each field that was shown
    lines: dict[str, int]  # field -> line of the transcript
    start: int
    end: int
    flaw: Flaw | None = None
    respelt: bool = False  # suits have a capital or are singular
    swapped: bool = False  # the two hands were printed in each other's places
    carried: bool = False  # whatever it leaves out is as the block before showed it
    next_round: int | None = None  # the line at which it went on to deal again, unasked
    unsure: bool = False  # a card may have been dealt in a line that could not be read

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
        if self.unsure:
            return False
        if "second_count" in self.values and len(self.hands) == 1 and self.number("second_count"):
            return False
        return (
            not self.flaw
            or self.carried
            or all(len(h) > 1 or (h and h[0].suit) for h in (*self.hands, self.dealer))
        )

    def number(self, field: str) -> int | None:
        return whole_number(self.values.get(field, ""))


@lru_cache(maxsize=1024)
def whole_number(text: str) -> int | None:
    digits = text.strip().removeprefix("-")
    return int(text) if digits.isascii() and digits.isdecimal() and len(digits) < 10 else None


def unswapped(block: Block, before: Block | None) -> Block:
    """`block` with its hands put back, if the dealer is shown with the player's cards and the reverse."""
    if not before or len(block.hands) > 1 or block.dealer != before.hands[0]:
        return block
    if not without(block.dealer, block.hands[0]) or without(before.dealer, (*block.hands[0], FACE_DOWN)):
        return block
    values = {field: text for field, text in block.values.items() if not field.endswith("count")}
    return replace(block, hands=(block.dealer,), dealer=block.hands[0], values=values, swapped=True)
