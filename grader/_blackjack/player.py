"""The person at the keyboard: answers each prompt as a plan says."""

from collections.abc import Mapping

from .plans import Plan
from .prompts import key, opening_answers
from .reader import Reader
from .rules import BEST, DEALER_STANDS_AT, Spec

_MOST_HITS = 12


class Player:
    """Call it with each piece of output; it returns the line to type, or None once there is no point."""

    def __init__(self, spec: Spec, plan: Plan, openings: Mapping[str, str] | None = None) -> None:
        """`openings` has the answers known to get past questions before the deal."""
        self._openings = openings or {}
        self.reader = Reader(spec, self._openings)
        self._plan = plan
        self._moves = list(plan.moves)
        self._asked: list[str] = []

    def __call__(self, output: str, ignored: bool = False) -> str | None:
        self.reader.printed(output, waiting=True, ignored=ignored)
        answer = self._answer()
        if answer is not None:
            self.reader.type(answer)
        return answer

    def _answer(self) -> str | None:
        reader, rules = self.reader, self.reader.spec.rules
        if len(reader.rounds) > self._plan.rounds:
            # It was told to stop. It may still hold its window open.
            return "" if reader.beat.asks == "pause" and not reader.block else None
        if reader.beat.asks == "opening":
            return self._opening_answer(reader.beat.wording)
        if rules.deal_only:
            return None
        if reader.beat.asks == "again":
            self._moves.clear()
            self._asked.clear()
            return ("yes" if len(reader.rounds) < self._plan.rounds else "no") if rules.rounds else None
        if reader.beat.asks == "pause":
            return ""
        return None if reader.announced else self._move()

    def _move(self) -> str:
        if self._moves:
            return self._moves.pop(0)
        reader, rules = self.reader, self.reader.spec.rules
        stand_at = self._plan.stand_at if len(reader.rounds) == 1 or self._plan.bold else DEALER_STANDS_AT
        if not reader.block or len(reader.block.hands) > 1 or len(reader.rounds[-1]) > _MOST_HITS:
            return "stand"
        if self._plan.bold and len(reader.rounds[-1]) == 1:
            legal = rules.legal_moves(reader.block.hands)
            if "split" in legal or ("double" in legal and len(reader.rounds) % 2 == 0):
                return "split" if "split" in legal else "double"
        return "hit" if rules.count(reader.block.hands[0]) < min(stand_at, BEST) else "stand"

    def _opening_answer(self, prompt: str) -> str:
        asked = key(prompt)
        known = [self._openings[asked]] if asked in self._openings else []
        answers = known + opening_answers(prompt)
        attempt = self._asked.count(asked)
        self._asked.append(asked)
        return answers[attempt % len(answers)]
