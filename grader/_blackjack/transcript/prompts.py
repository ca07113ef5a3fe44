"""How one prompt is told from another: by where it is asked from, and how far the game has got."""

from functools import lru_cache
from typing import Literal, NamedTuple

from grader._blackjack.game.cards import SUITS
from grader._session.transcript import words_in

Phase = Literal[
    "before the cards", "move due", "between moves", "after the turn", "after the result", "quitting"
]


class Prompt(NamedTuple):
    site: int  # the program's chain of calls
    phase: Phase
    text: str  # a bare "> " takes it from the line above

    @property
    def question(self) -> tuple[int, str]:
        """The same for a question that is asked again with other figures or cards."""
        return self.site, words_of(self.text)


@lru_cache(maxsize=4096)
def words_of(line: str) -> str:
    """A line without its figures, cards, capitals and punctuation."""
    return " ".join(word for word in words_in(line).split() if word not in SUITS)
