"""Reads a program's output as it is printed, so that the same reading guides the moves and is then judged.

Printed and typed lines come in, and a frozen `GameTranscript` goes out. Narration is told from status blocks
here, so the referee never meets it.
"""

from msgspec.structs import replace

from grader._blackjack.game.rules import BEST
from grader._blackjack.game.spec import Spec
from grader._blackjack.game.templates import squeezed
from grader._session.transcript import Transcript, last_words

from .blocks import Block
from .chosen_aces import offers_an_aces_values, with_aces_chosen
from .events import Beat, GameTranscript, PromptKind, result_lines
from .prompts import Phase, Prompt
from .showings import read_blocks


class Reader:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.rounds: list[list[Beat]] = [[Beat(None, 0, 0)]]
        self.block: Block | None = None  # the latest of this round
        self._printed: list[str] = []
        self._lines: list[str] = []  # the same, as they are compared with the handout's
        self._before: Block | None = None  # the latest when this beat began
        self._latest: list[str] = []  # printed since the last typed line
        self._prompts = 0  # how many lines have been typed
        self._answered: set[PromptKind] = set()
        self._quitting = False
        self._ace_answers: dict[int, tuple[str, int]] = {}  # the last of each round, and its line

    @property
    def beat(self) -> Beat:
        return self.rounds[-1][-1]

    def finish(self, run: Transcript) -> GameTranscript:
        """Read what the program printed after its last question, and give the whole game."""
        if run.ending.kind != "stopped":
            self.printed(list(run.lines[len(self._lines) :]), waiting=False)
        for number, (answer, line) in self._ace_answers.items():
            self.rounds[number] = list(with_aces_chosen(self.rounds[number], answer, line))
        lines, rounds = tuple(self._lines), tuple(map(tuple, self.rounds))
        answered = frozenset(self._answered)
        return GameTranscript(
            run.setup, lines, run.questions, run.typed, run.ending, self.spec, rounds, answered, run.lines
        )

    def printed(self, lines: list[str], waiting: bool) -> None:
        """Take what was printed since the last typed line."""
        self._printed += lines
        self._latest = lines if self.spec.counts_blocks else [squeezed(line) for line in lines]
        self._lines += self._latest
        self.rounds[-1][-1] = self._read_beat(ended=not waiting)

    def _read_beat(self, ended: bool) -> Beat:
        """All of it, again, as a pause may come between the lines of one block."""
        beat, exact = self.beat, result_lines(self.spec)
        results = [number for number in range(beat.start, len(self._lines)) if self._lines[number] in exact]
        lines, ended = self._printed[beat.start :], ended or bool(results)
        blocks = read_blocks(lines, beat.start, self.spec, self._before, beat.move, ended)
        too_soon = None
        if beat.move is None:
            whole = next((index for index, block in enumerate(blocks) if len(block.cards) >= 4), 0)
            too_soon = blocks[0].start if whole else None
            # A greeting may quote the result strings.
            results = [number for number in results if blocks and number >= blocks[0].start - 1]
            del blocks[:whole]
        self.block = blocks[-1] if blocks else self._before
        end = len(self._lines) - 1
        return replace(
            beat, end=end, blocks=tuple(blocks), too_soon=too_soon, results=tuple(results), asks=None
        )

    def prompt(self, site: int) -> Prompt:
        """What the program is now waiting at."""
        below = self._lines[self.block.end + 1 :] if self.block and not self.block.carried else self._lines
        return Prompt(site, self._phase(), last_words(below[-len(self._latest) :]))

    def waits_for(self, question: PromptKind) -> None:
        beat = self.beat
        if question == "again" and not beat.results and self.spec.knows_the_lines:
            beat = self._read_beat(ended=True)
        last = next((line for line in reversed(self._latest) if line.strip()), "")
        if question == "extra" and beat.extra_question is None:
            beat = replace(beat, extra_question=beat.end)
        self.rounds[-1][-1] = replace(beat, asks=question, prompt=last)

    def type(self, text: str) -> None:
        asks = self.beat.asks
        self._prompts += 1
        self._answered.add(asks or "move")
        if asks == "move":
            self._before, move = self.block, self.spec.words.move(text, self.spec.rules.moves)
            self.rounds[-1].append(Beat(move, len(self._lines), self._prompts))
        elif asks == "ace":
            self._note_ace_answer(text)
        elif asks == "again":
            self.rounds.append([Beat(None, len(self._lines), self._prompts)])
            self.block = self._before = None
            self._quitting = text == self.spec.words.no

    def _note_ace_answer(self, answer: str) -> None:
        end = len(self._lines)
        self._ace_answers[len(self.rounds) - 1] = answer, end - 1
        # The question may name cards, which is no showing of the table.
        for number in reversed(range(end - len(self._latest), end)):
            if offers_an_aces_values(self._lines[number]):
                self._printed[number] = ""
                return

    def _phase(self) -> Phase:
        beat, block = self.beat, self.block
        if self._quitting:
            return "quitting"
        if not block:
            return "before the cards" if beat.move is None else "between moves"
        if beat.results:
            return "after the result"
        held_before = len(self._before.held) if self._before else 0
        dealt = len(block.cards) >= 4 if beat.move is None else len(block.held) > held_before
        totals = [self.spec.rules.count(hand) for hand in block.hands]
        if self.spec.dialect and len(totals) == 1:  # its results are not known while it plays
            dealer_has_played = block.carried and len(beat.blocks) > 1
            if beat.move == "stand" or totals[0] > BEST or dealer_has_played:
                return "after the turn"
        playable = max(totals) < BEST
        return "move due" if dealt and playable and beat.move in (None, "hit", "split") else "between moves"
