"""One program's own way of telling the game, as it was found by experiment."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

After = Literal["deal", "hit", "stand"]  # what a line was printed in answer to
Meaning = Literal[
    "player_hand",  # all of that side's cards
    "player_new",  # cards that had not been shown before
    "player_count",  # of cards that are shown, so it can be checked
    "player_total",  # in place of cards, which must be worked out from it
    "dealer_hand",
    "dealer_new",
    "dealer_card",  # the one that is face up
    "dealer_count",
    "dealer_total",
    "deck",
    "repeat",  # cards that were known already
    "unclear",  # it differs between games, and fits none of these
    "nothing",
]


class CardWords(NamedTuple):
    """How cards are written, beyond the usual English names and signs."""

    ranks: tuple[tuple[str, str], ...] = ()  # a name in lower case, and its rank
    suits: tuple[tuple[str, str], ...] = ()
    between: frozenset[str] = frozenset()  # texts that part two cards of one hand
    suit_first: bool = False


class Spot(NamedTuple):
    """Where a value stands in a program's output. A part that is None may be anything."""

    after: After | None
    heading: str | None  # the shape of the last line above that has words
    shape: str  # its own line's words, with a mark for each value
    slot: int | None  # among that line's values. If None, `shape` is only the words that lead up to it.
    repeats: int | None  # how often such a line has already come under such a heading

    @property
    def label(self) -> str:
        """Its own line's words, or else those of the heading."""
        return self.shape if any(map(str.isalpha, self.shape)) else self.heading or ""


class Questions(NamedTuple):
    """The sites from which a program asks. Those that are no move come with what gets past them."""

    opening: tuple[tuple[int, str], ...] = ()  # before the deal
    moves: frozenset[int] = frozenset()
    asides: tuple[tuple[int, str], ...] = ()  # in every round, such as a bet or an offer to double
    pauses: frozenset[int] = frozenset()


@dataclass(frozen=True, eq=False)
class Dialect:
    cards: CardWords
    meanings: Mapping[Spot, Meaning]
    # What it shows after each move. None if it deals in the handout's own lines.
    shown: frozenset[tuple[After, Meaning]] | None
    questions: Questions
    examples: tuple[tuple[Meaning, str], ...] = ()  # a printed line for each meaning, for a person to check

    @property
    def hole_stays_down(self) -> bool:
        """Whether it tells each card that the dealer draws, and of the hidden one only the total tells."""
        at_the_end = {meaning for moment, meaning in self.shown or () if moment == "stand"}
        return {"dealer_new", "dealer_total"} <= at_the_end and "dealer_count" not in at_the_end

    def shows(self, field: str, after: After) -> bool:
        """Whether it shows this field of a `status` line, or cards that add up to it."""
        parts = {field, field.replace("_hand", "_new")}
        return any(moment == after and meaning in parts for moment, meaning in self.shown or ())
