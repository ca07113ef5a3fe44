"""Turns a program's output into beats: what was typed, what came back, and what it then waited for."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise, product
from typing import Literal

from .._results import Line
from .blocks import Block, find_blocks
from .rules import OUTCOMES, Outcome, Spec

Question = Literal["opening", "move", "pause", "again"]

_CLEAR = re.compile(r"\x1b(?:\[[23]J|c|\[(?:[01];[01])?H)")
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])|\x07")
_COLOUR_PADDING = re.compile(r"^((?:\x1b\[[\d;]*m)+) | ((?:\x1b\[[\d;]*m)+)$")
_PAUSE = re.compile(r"\W*(?:please )?(?:press|hit|push) \W?(?:enter|return|any key)", re.IGNORECASE)
_CLOSE = re.compile(r"\b(?:enter|return|key)\b", re.IGNORECASE)
_AGAIN = re.compile(r"play again|another (?:game|round)", re.IGNORECASE)
_BEFORE_DEAL = re.compile(r"name|ready|start|begin|rules|enter to|press|y/n|yes", re.IGNORECASE)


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
    prompt: str = ""


class Reader:
    """Reads one game as it is played, so that the same reading guides the moves and is then judged."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.lines: list[str] = []
        self.typed: dict[int, str] = {}  # line -> what was typed at its end
        self.rounds: list[list[Beat]] = [[Beat(None, 0, 0)]]
        self.block: Block | None = None  # the latest of this round
        self.announced = False  # whether this round has had a result
        self.questions: set[Question] = set()
        self._move_prompts: set[str] = set()

    @property
    def beat(self) -> Beat:
        return self.rounds[-1][-1]

    def transcript(self) -> tuple[Line, ...]:
        return tuple(Line(text, self.typed.get(index)) for index, text in enumerate(self.lines))

    def printed(self, output: str, waiting: bool) -> None:
        """Take what was printed since the last typed line."""
        beat, first = self.beat, len(self.lines)
        lines = _visible_lines(output)
        if not waiting and not lines[-1]:
            lines.pop()
        self.lines += lines
        beat.end = len(self.lines) - 1
        blocks = find_blocks(lines, first, self.spec)
        beat.blocks += blocks
        if beat.move is None and len(beat.blocks) > 1:
            whole = next((n for n, block in enumerate(beat.blocks) if len(block.cards) >= 4), 0)
            beat.unfinished += beat.blocks[:whole]
            del beat.blocks[:whole]
        if self.block or blocks or beat.move is not None:
            # A greeting may quote the result strings.
            begin = first if self.block or beat.move is not None else blocks[0].end
            results = result_lines(self.spec)
            beat.results += [n for n in range(begin, len(self.lines)) if self.lines[n] in results]
            self.announced |= bool(beat.results)
        self.block = blocks[-1] if blocks else self.block
        beat.asks = self._question(lines) if waiting else None

    def type(self, text: str) -> None:
        beat = self.beat
        self.typed[len(self.lines) - 1] = text
        self.questions.add(beat.asks or "move")
        if beat.asks == "move":
            self._move_prompts.add(beat.prompt)
            self.rounds[-1].append(Beat(text, len(self.lines), len(self.typed)))
        elif beat.asks == "again":
            self.rounds.append([Beat(None, len(self.lines), len(self.typed))])
            self.block, self.announced = None, False

    def _question(self, lines: list[str]) -> Question:
        beat = self.beat
        prompt = next((line for line in reversed(lines) if line.strip()), "")
        repeated, beat.prompt = prompt == beat.prompt, prompt
        names_moves = "stand" in prompt.lower()
        if self.block is None and beat.move is None:
            if self.typed.get(beat.start - 1) == "no" and _CLOSE.search(prompt) and not repeated:
                return "pause"
            is_move = names_moves and "hit" in prompt.lower() and not _BEFORE_DEAL.search(prompt)
            return "move" if is_move else "opening"
        if names_moves:
            return "move"
        if self.announced and (self.spec.rules.rounds or prompt not in self._move_prompts):
            return "again"
        if self.spec.rules.chips and prompt not in self._move_prompts and self._nearly_announced(lines):
            return "again"
        if beat.move in (None, *self.spec.rules.moves) and _AGAIN.search(" ".join(lines[-2:])):
            return "again"
        return "pause" if _PAUSE.match(prompt) and not repeated and "hit'" not in prompt else "move"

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
