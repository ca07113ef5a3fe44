"""One game's output, read: the frozen events that the referee judges.

The output is cut into beats. A beat is a move, all that the program printed in answer, and what it then
waited for. Line numbers are indexes into `Transcript.lines`.
"""

from functools import lru_cache
from itertools import product
from typing import Literal

from msgspec import Struct

from grader._blackjack.game.rules import Outcome, Rules
from grader._blackjack.game.spec import RESULTS, Spec
from grader._blackjack.game.templates import places
from grader._model.results import Line
from grader._session.transcript import Transcript

from .blocks import Block

PromptKind = Literal["opening", "move", "pause", "extra", "ace", "again"]
_COUNTS = range(42)  # that a result may quote


class Beat(Struct, frozen=True):
    move: str | None  # None for the deal
    start: int  # first line
    prompts: int  # how many lines had been typed before it
    end: int = 0  # last line
    blocks: tuple[Block, ...] = ()
    too_soon: int | None = None  # the line of a block that was shown while the deal was still going on
    results: tuple[int, ...] = ()  # lines that are exactly a result string
    asks: PromptKind | None = None
    prompt: str = ""  # the last line that is not blank
    extra_question: int | None = None  # the line of one that is neither a move nor a pause

    @property
    def next_round(self) -> int | None:
        """The line at which it went on to deal again, unasked."""
        return self.blocks[-1].next_round if self.blocks else None

    def is_bad_input(self, rules: Rules) -> bool:
        """Whether what was typed is not exactly a move."""
        return self.move is not None and self.move not in rules.moves

    def is_loose_move(self, spec: Spec) -> bool:
        """Whether it is one that a program may take for a move, like `HIT` or `s`."""
        return spec.words.loosely(self.move or "", spec.rules.moves) is not None


class GameTranscript(Transcript, frozen=True):
    """A transcript cut into rounds and beats. In an assignment's own layout, its spaces are evened out."""

    spec: Spec
    rounds: tuple[tuple[Beat, ...], ...]
    answered: frozenset[PromptKind]
    printed: tuple[str, ...]  # its lines as they were printed

    @property
    def last_beat(self) -> Beat:
        return self.rounds[-1][-1]

    def beat_before(self, beat: Beat) -> Beat:
        return max(
            (b for beats in self.rounds for b in beats if b.prompts < beat.prompts), key=lambda b: b.prompts
        )

    def shown_lines(self) -> tuple[Line, ...]:
        return tuple(Line(text, self.typed.get(index)) for index, text in enumerate(self.printed))


@lru_cache
def result_lines(spec: Spec) -> dict[str, Outcome]:
    """Every exact result line, and the outcome it announces."""
    found: dict[str, Outcome] = {}
    for result, outcome in RESULTS.items() if spec.knows_the_lines else ():
        if spec.rules.naturals or "blackjack" not in result:
            text = spec.strings.text_of(result)
            fields = [field for field in ("player_count", "dealer_count") if field in places(text)]
            for counts in product(_COUNTS, repeat=len(fields)):
                line = spec.line(text, dict(zip(fields, counts, strict=True)))
                for each in [line, *(spec.strings.results([line, line]) if spec.rules.split else ())]:
                    found.setdefault(each, outcome)
    return found
