"""Reads a program's output as it is printed, so that the same reading guides the moves and is then judged.

Printed and typed lines come in, and a frozen `GameTranscript` goes out. Narration is told from status blocks
here, so the referee never meets it.
"""

from msgspec.structs import replace

from grader._blackjack.game.cards import without
from grader._blackjack.game.rules import BEST
from grader._blackjack.game.spec import Spec
from grader._blackjack.game.templates import squeezed
from grader._session.transcript import Transcript, last_words

from .blocks import Block, find_blocks, unswapped
from .events import Beat, GameTranscript, PromptKind, result_lines
from .own_blocks import find_own_blocks
from .prompts import Phase, Prompt


class Reader:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.rounds: list[list[Beat]] = [[Beat(None, 0, 0)]]
        self.block: Block | None = None  # the latest of this round
        self._lines: list[str] = []
        self._before: Block | None = None  # the latest when this beat began
        self._layout = spec.layout
        self._latest: list[str] = []  # printed since the last typed line
        self._prompts = 0  # how many lines have been typed
        self._answered: set[PromptKind] = set()
        self._quitting = False
        self._held_before = 0  # how many cards the player had before the last move

    @property
    def beat(self) -> Beat:
        return self.rounds[-1][-1]

    def finish(self, run: Transcript) -> GameTranscript:
        """Read what the program printed after its last question, and give the whole game."""
        if run.ending.kind != "stopped":
            self.printed(list(run.lines[len(self._lines) :]), waiting=False)
        lines = tuple(self._lines) if self._layout else run.lines
        rounds, answered = tuple(map(tuple, self.rounds)), frozenset(self._answered)
        return GameTranscript(
            run.setup, lines, run.questions, run.typed, run.ending, self.spec, rounds, answered, run.lines
        )

    def printed(self, lines: list[str], waiting: bool) -> None:
        """Take what was printed since the last typed line."""
        beat, first = self.beat, len(self._lines)
        self._latest = lines
        if self._layout:
            return self._read_own_layout(lines, waiting)
        self._lines += lines
        blocks = [
            b for b in find_blocks(lines, first, self.spec) if not self._is_narration(b, lines, waiting)
        ]
        results: list[int] = []
        if self.block or blocks or beat.move is not None:
            # A greeting may quote the result strings.
            begin = first if self.block or beat.move is not None else blocks[0].end
            exact = result_lines(self.spec)
            results = [n for n in range(begin, len(self._lines)) if self._lines[n] in exact]
        beat = replace(beat, end=len(self._lines) - 1, results=(*beat.results, *results), asks=None)
        if blocks:
            beat = self._with_blocks(beat, blocks)
        self.rounds[-1][-1] = beat

    def _read_own_layout(self, printed: list[str], waiting: bool) -> None:
        """The whole beat is read again, as a pause may come between the lines of one block."""
        beat = self.beat
        self._latest = [squeezed(line) for line in printed]
        self._lines += self._latest
        lines = self._lines[beat.start :]
        blocks = find_own_blocks(lines, beat.start, self.spec, self._before, beat.move, not waiting)
        self.block = blocks[-1] if blocks else self._before
        begin = beat.start
        if beat.move is None:  # a greeting may quote the result strings
            begin = blocks[0].start - 1 if blocks else len(self._lines)
        exact = result_lines(self.spec)
        results = tuple(n for n in range(max(begin, beat.start), len(self._lines)) if self._lines[n] in exact)
        self.rounds[-1][-1] = replace(
            beat, end=len(self._lines) - 1, blocks=tuple(blocks), results=results, asks=None
        )

    def prompt(self, site: int) -> Prompt:
        """What the program is now waiting at."""
        below = self._lines[self.block.end + 1 :] if self.block else self._lines
        return Prompt(site, self._phase(), last_words(below[-len(self._latest) :]))

    def waits_for(self, question: PromptKind) -> None:
        beat = self.beat
        last = next((line for line in reversed(self._latest) if line.strip()), "")
        if question == "extra" and beat.extra_question is None:
            beat = replace(beat, extra_question=beat.end)
        self.rounds[-1][-1] = replace(beat, asks=question, prompt=last)

    def type(self, text: str) -> None:
        asks = self.beat.asks
        self._prompts += 1
        self._answered.add(asks or "move")
        if asks == "move":
            self._held_before = len(self.block.held) if self.block else 0
            self._before, move = self.block, self.spec.words.move(text, self.spec.rules.moves)
            self.rounds[-1].append(Beat(move, len(self._lines), self._prompts))
        elif asks == "again":
            self.rounds.append([Beat(None, len(self._lines), self._prompts)])
            self.block = self._before = None
            self._quitting = text == self.spec.words.no

    def _phase(self) -> Phase:
        beat, block = self.beat, self.block
        if self._quitting:
            return "quitting"
        if not block:
            return "before the cards" if beat.move is None else "between moves"
        if beat.results:
            return "after the result"
        dealt = len(block.cards) >= 4 if beat.move is None else len(block.held) > self._held_before
        playable = all(self.spec.rules.count(hand) < BEST for hand in block.hands)
        return "move due" if dealt and playable and beat.move in (None, "hit", "split") else "between moves"

    def _with_blocks(self, beat: Beat, new: list[Block]) -> Beat:
        """Add the new blocks, less any that are only narration or an unfinished deal."""
        blocks, too_soon = list(beat.blocks), beat.too_soon
        for block in new:
            self.block = unswapped(block, self.block)
            blocks.append(self.block)
        blocks = [block for block in blocks if not block.loose] or blocks
        if beat.move is None and len(blocks) > 1:
            whole = next((n for n, block in enumerate(blocks) if len(block.cards) >= 4), 0)
            if whole and too_soon is None:
                too_soon = blocks[0].start
            del blocks[:whole]
        self.block = blocks[-1]
        return replace(beat, blocks=tuple(blocks), too_soon=too_soon)

    def _is_narration(self, block: Block, lines: list[str], waiting: bool) -> bool:
        """Whether a program that prints proper blocks is only talking about the cards."""
        if block.flaw and self.beat.is_bad_input(self.spec.rules) and self.block and not self.block.flaw:
            return True  # no block is due
        if not block.loose or not any(not b.loose for beat in self.rounds[0] for b in beat.blocks):
            return False
        if self._quitting:
            return True
        over = not waiting or not result_lines(self.spec).keys().isdisjoint(lines)
        return not over and self.block is not None and not without(sum(block.hands, ()), self.block.cards)
