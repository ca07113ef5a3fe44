"""Repeats a run's answers for as long as the program prints what it printed then.

Most edits change nothing in most games. Such a game need not be read or judged a second time.
"""

from collections.abc import Sequence

from grader._model.running import Part

from .talking import Typist
from .transcript import Transcript


class Echo:
    """A `Typist` that stands in for another. That one hears of the run only once it goes another way."""

    def __init__(self, earlier: Transcript, lines: Sequence[str], typist: Typist) -> None:
        """`lines` are the earlier run's, as they were printed."""
        self._earlier, self._lines, self._typist = earlier, lines, typist
        self._unheard: list[tuple[list[str], int, tuple[str | None, Part]]] = []
        self._is_following = True
        self._agrees = True

    def __call__(self, printed: list[str], site: int) -> tuple[str | None, Part]:
        if self._is_following and (reply := self._earlier_reply(printed, site)):
            self._unheard.append((printed, site, reply))
            return reply
        return self._typist(printed, site) if self.hand_over() else (None, "conversation")

    def hand_over(self) -> bool:
        """Tell the typist all that it has missed. Returns whether it would have typed the same."""
        self._is_following = False
        for printed, site, reply in self._unheard:
            self._agrees = self._agrees and self._typist(printed, site) == reply
        self._unheard.clear()
        return self._agrees

    def was_repeated(self, run: Transcript) -> bool:
        """Whether the finished run printed, asked and ended just as the earlier one did."""
        if not self._is_following or run.lines != self._lines or run.questions != self._earlier.questions:
            return False
        now, then = run.ending, self._earlier.ending
        return all(
            getattr(now, part) == getattr(then, part) for part in ("kind", "error", "message", "frames")
        )

    def _earlier_reply(self, printed: list[str], site: int) -> tuple[str | None, Part] | None:
        number, questions = len(self._unheard), self._earlier.questions
        if number == len(questions):
            return None
        question, start = questions[number], questions[number - 1].line + 1 if number else 0
        if site != question.site or printed != list(self._lines[start : question.line + 1]):
            return None
        return self._earlier.typed.get(question.line), question.part
