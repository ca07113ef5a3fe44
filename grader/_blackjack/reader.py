"""Turns a program's output into beats: what was typed, what came back, and what it then waited for."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise, product

from .._results import Line
from .blocks import Block, find_blocks, unswapped
from .cards import without
from .prompts import Prompt, Prompts, Question
from .rules import OUTCOMES, Outcome, Spec

_CLEAR = re.compile(r"\x1b(?:\[[23]J|c|\[(?:[01];[01])?H)")
_LETTER = re.compile(r"[^\W\d_]")
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])|\x07")
_COLOUR_PADDING = re.compile(r"^(?:\x1b\[[\d;]*m ?)+|(?: ?\x1b\[[\d;]*m){1,8}$")


@dataclass
class Beat:
    """All that a program printed in answer to one move. A round's first beat has no move."""

    move: str | None
    start: int  # first line
    prompts: int  # how many lines had been typed before it
    end: int = 0  # last line
    blocks: list[Block] = field(default_factory=list)
    unfinished: list[Block] = field(default_factory=list)  # shown while the deal was still going on
    results: list[int] = field(default_factory=list)  # lines that are exactly a result string
    asks: Question | None = None
    prompt: str = ""  # the last line that is not blank
    wording: str = ""  # the last that has words


class Reader:
    """Reads one game as it is played, so that the same reading guides the moves and is then judged."""

    def __init__(self, spec: Spec, openings: Collection[str] = ()) -> None:
        """`openings` are questions known to come before the deal, whatever their wording."""
        self.spec = spec
        self.lines: list[str] = []
        self.typed: dict[int, str] = {}  # line -> what was typed at its end
        self.rounds: list[list[Beat]] = [[Beat(None, 0, 0)]]
        self.block: Block | None = None  # the latest of this round
        self.announced = False  # whether this round has had a result
        self.questions: set[Question] = set()
        self.opening_questions: list[str] = []
        self._prompts = Prompts(spec.rules.rounds, openings)

    @property
    def beat(self) -> Beat:
        return self.rounds[-1][-1]

    def transcript(self) -> tuple[Line, ...]:
        return tuple(Line(text, self.typed.get(index)) for index, text in enumerate(self.lines))

    def printed(self, output: str, waiting: bool, ignored: bool = False) -> None:
        """Take what was printed since the last typed line. `ignored`: it will drop the next one."""
        beat, first = self.beat, len(self.lines)
        lines = _visible_lines(output)
        if not waiting and not lines[-1]:
            lines.pop()
        self.lines += lines
        beat.end = len(self.lines) - 1
        blocks = [b for b in find_blocks(lines, first, self.spec) if not self._is_reminder(b, lines, waiting)]
        if self.block or blocks or beat.move is not None:
            # A greeting may quote the result strings.
            begin = first if self.block or beat.move is not None else blocks[0].end
            results = result_lines(self.spec)
            beat.results += [n for n in range(begin, len(self.lines)) if self.lines[n] in results]
            self.announced |= bool(beat.results)
        if blocks:
            self._take(blocks)
        beat.asks = self._question(lines, ignored) if waiting else None

    def type(self, text: str) -> None:
        beat = self.beat
        self.typed[len(self.lines) - 1] = text
        self.questions.add(beat.asks or "move")
        if beat.asks == "move":
            self._prompts.for_moves.add(beat.wording)
            self.rounds[-1].append(Beat(text, len(self.lines), len(self.typed)))
        elif beat.asks == "opening":
            self.opening_questions.append(beat.wording)
        elif beat.asks == "again":
            self.rounds.append([Beat(None, len(self.lines), len(self.typed))])
            self.block, self.announced = None, False

    def _question(self, lines: list[str], ignored: bool) -> Question:
        beat, rules = self.beat, self.spec.rules
        beat.prompt = next((line for line in reversed(lines) if line.strip()), "")
        # A bare "> " takes its meaning from the line above.
        below = lines[max(0, self.block.end + 1 - len(self.lines) + len(lines)) :] if self.block else lines
        words = next((line for line in reversed(below) if _LETTER.search(line)), beat.prompt)
        prompt, beat.wording = Prompt(words, ignored, repeated=words == beat.wording), words
        if self.block is None and beat.move is None:
            return self._prompts.before_cards(prompt, self._quitting)
        misspelt = rules.chips and words not in self._prompts.for_moves and self._nearly_announced(lines)
        if self.announced or misspelt:
            return self._prompts.after_result(prompt)
        after_bad_input = beat.move not in (None, *rules.moves)
        return self._prompts.in_play(prompt, lines[-2:], after_bad_input, len(self.typed) - beat.prompts)

    @property
    def _quitting(self) -> bool:
        return self.beat.move is None and self.typed.get(self.beat.start - 1) == "no"

    def _take(self, blocks: list[Block]) -> None:
        """Add the beat's new blocks, less any that are only narration or an unfinished deal."""
        beat = self.beat
        for block in blocks:
            self.block = unswapped(block, self.block)
            beat.blocks.append(self.block)
        if len(beat.blocks) > 1:
            beat.blocks = [block for block in beat.blocks if not block.loose] or beat.blocks
        if beat.move is None and len(beat.blocks) > 1:
            whole = next((n for n, block in enumerate(beat.blocks) if len(block.cards) >= 4), 0)
            beat.unfinished += beat.blocks[:whole]
            del beat.blocks[:whole]
        self.block = beat.blocks[-1]

    def _is_reminder(self, block: Block, lines: list[str], waiting: bool) -> bool:
        """Whether a program that prints proper blocks is only talking about the cards."""
        if not block.loose or not any(not b.loose for beat in self.rounds[0] for b in beat.blocks):
            return False
        if self._quitting:
            return True
        over = not waiting or not result_lines(self.spec).keys().isdisjoint(lines)
        return not over and self.block is not None and not without(sum(block.hands, ()), self.block.cards)

    def _nearly_announced(self, lines: list[str]) -> bool:
        """Whether the chips are shown after a misspelt result."""
        label = self.spec.strings.label("chips")
        before = [above[:80] for above, line in pairwise(lines[-6:]) if line.startswith(label)]
        return any(get_close_matches(line, result_lines(self.spec), 1, 0.8) for line in before)


@lru_cache
def result_lines(spec: Spec) -> dict[str, Outcome]:
    """Every exact result line, and the outcome it announces."""
    outcomes = [outcome for outcome in OUTCOMES if outcome != "blackjack" or spec.rules.naturals]
    return {
        line: outcome
        for outcome, hands in product(outcomes, (1, 2) if spec.rules.split else (1,))
        for line in spec.strings.results([outcome] * hands)
    }


def _visible_lines(output: str) -> list[str]:
    """The lines that a person would see: colours dropped, and overwritten text gone."""
    if "\x1b" in output or "\x07" in output:
        # print(RED, text, RESET) pads the text with spaces that the student never chose.
        lines = _CLEAR.sub("\r", output).split("\n")
        output = "\n".join(_ESCAPE.sub("", _COLOUR_PADDING.sub("", line)) for line in lines)
    lines = output.split("\n")
    if "\r" in output:
        lines = [kept for line in lines for kept in [part for part in line.split("\r") if part] or [""]]
    return lines
