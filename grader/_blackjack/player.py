"""The person at the keyboard: answers each prompt as a plan says."""

import re

from .plans import Plan
from .reader import Reader
from .rules import BEST, DEALER_STANDS_AT, Spec

# Tried in turn on a question before the deal, after whatever its wording suggests.
OPENING_ANSWERS = ("", "yes", "y", "1", "Sam", "10", "start", "play", "deal", "no", "n", "stand")
_CLUES = [
    (re.compile(pattern, re.IGNORECASE), answer)
    for pattern, answer in [
        (r"(?:type|enter|say|write) ['\"]?(start|play|deal|go|begin|ready|ok)\b", r"\1"),
        (r"\by\s*(?:/|or)\s*n\b", "y"),
        (r"\byes\b", "yes"),
        (r"name|who |call you", "Sam"),
        (r"\bbet|how (?:much|old)|\bage\b", "10"),
        (r"how many|number", "1"),
    ]
]
_MOST_HITS = 12


class Player:
    """Call it with each piece of output; it returns the line to type, or None once there is no point."""

    def __init__(self, spec: Spec, plan: Plan, opening_try: int = 0) -> None:
        self.reader = Reader(spec)
        self._plan = plan
        self._moves = list(plan.moves)
        self._opening_try = opening_try
        self._asked: list[str] = []

    def __call__(self, output: str) -> str | None:
        self.reader.printed(output, waiting=True)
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
            return self._opening_answer(reader.beat.prompt)
        if rules.deal_only:
            return None
        if reader.beat.asks == "again":
            self._moves.clear()
            return ("yes" if len(reader.rounds) < self._plan.rounds else "no") if rules.rounds else None
        if reader.beat.asks == "pause":
            return ""
        return None if reader.announced else self._move()

    def _move(self) -> str:
        if self._moves:
            return self._moves.pop(0)
        reader = self.reader
        stand_at = self._plan.stand_at if len(reader.rounds) == 1 else DEALER_STANDS_AT
        if not reader.block or len(reader.block.hands) > 1 or len(reader.rounds[-1]) > _MOST_HITS:
            return "stand"
        return "hit" if reader.spec.rules.count(reader.block.hands[0]) < min(stand_at, BEST) else "stand"

    def _opening_answer(self, prompt: str) -> str:
        clues = [match.expand(answer) for pattern, answer in _CLUES if (match := pattern.search(prompt))]
        answers = [*clues, *OPENING_ANSWERS]
        attempt = self._asked.count(prompt) + (0 if "Sam" in clues[:1] else self._opening_try)
        self._asked.append(prompt)
        return answers[attempt % len(answers)]
