"""An assignment, as the rest of the grader sees it."""

from dataclasses import dataclass
from difflib import get_close_matches

from .._blackjack.plans import Plan
from .._blackjack.reader import Reader
from .._blackjack.rules import Spec
from .._blackjack.verdict import Fault, Verdict
from .._driver.model import Limits
from .._results import Points


@dataclass(frozen=True)
class Scenario:
    name: str
    plan: Plan
    where: str  # file and line
    after_move: tuple[tuple[int, str], ...] = ()  # lines that must be printed; move 0 is the deal
    points: Points = 0
    hidden: bool = False

    def missing_text(self, reader: Reader) -> tuple[int, str] | None:
        beats = reader.rounds[0]
        for move, text in self.after_move:
            if move < len(beats) and text not in self._lines(reader, move):
                return move, text
        return None

    def check(self, reader: Reader, verdict: Verdict, as_planned: bool) -> None:
        """Add the scenario's own expectations, unless the game was another one or has already failed."""
        if as_planned and not verdict.faults and (missing := self.missing_text(reader)):
            move, text = missing
            near = get_close_matches(text, self._lines(reader, move), 1, 0.75)
            after = f"after move {move}" if move else "after the deal"
            facts = {"scenario": self.name, "after": after, "wanted": text, "printed": "".join(near)}
            verdict.faults.append(Fault("expected-text", reader.rounds[0][move].end, facts))

    @staticmethod
    def _lines(reader: Reader, move: int) -> list[str]:
        beat = reader.rounds[0][move]
        return [line.rstrip() for line in reader.lines[beat.start : beat.end + 1]]


@dataclass(frozen=True)
class Assignment:
    name: str
    option: str  # what --assignment was given
    spec: Spec
    limits: Limits
    rubric: dict[str, Points]  # the rules that apply
    partial_credit: float
    scenarios: tuple[Scenario, ...]

    @property
    def max_score(self) -> Points:
        return tidy(sum(self.rubric.values()) + sum(scenario.points for scenario in self.scenarios))


def tidy(points: float) -> Points:
    rounded = round(points, 2)
    return int(rounded) if rounded == int(rounded) else rounded
