"""What a scenario plays, and the text that it expects beyond the rules."""

from dataclasses import dataclass
from difflib import get_close_matches

from grader._blackjack.game.plans import Plan
from grader._blackjack.referee.faults import ExpectedText
from grader._blackjack.transcript.events import GameTranscript
from grader._model.faults import Sighting, Situation

_EXPECTED = Situation("status", "a scenario's own text")


@dataclass(frozen=True)
class ScriptedGame:
    name: str
    plan: Plan
    after_move: tuple[tuple[int, str], ...] = ()  # lines that must be printed; move 0 is the deal

    def missing_text(self, transcript: GameTranscript) -> tuple[int, str] | None:
        for move, text in self.after_move:
            if move < len(transcript.rounds[0]) and transcript.spec.line(text, {}) not in _lines(
                transcript, move
            ):
                return move, text
        return None

    def check(self, transcript: GameTranscript) -> Sighting | None:
        if not (missing := self.missing_text(transcript)):
            return None
        move, text = missing
        near = get_close_matches(text, _lines(transcript, move), 1, 0.75)
        after = f"after move {move}" if move else "after the deal"
        beat = transcript.rounds[0][move]
        return Sighting(
            ExpectedText("".join(near), text, self.name, after), _EXPECTED, beat.end, beat.prompts
        )


def _lines(transcript: GameTranscript, move: int) -> list[str]:
    beat = transcript.rounds[0][move]
    return [line.rstrip() for line in transcript.lines[beat.start : beat.end + 1]]
