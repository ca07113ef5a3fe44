"""Tells a waiting student of the first mistake that is seen, while the investigation goes on.

It plays no new game and changes nothing, so the result is the same whether or not anyone waits.
"""

from collections.abc import Callable, Iterable

from grader._grading.causes import find_causes
from grader._model.assignment import Assignment
from grader._model.evidence import Cause, Exploration, Mistake
from grader._model.exercise import Inquiry
from grader._model.faults import DoesNotCompile

from .sharing import Sharing
from .shrinking import best_witness


class Lookout:
    """Calls `listener` once at most."""

    def __init__(self, assignment: Assignment, listener: Callable[[Mistake], None] | None) -> None:
        self._assignment, self._listener = assignment, listener

    def watch(self, inquiry: Inquiry, runner: Sharing) -> None:
        if self._listener:
            inquiry.report_to(lambda so_far: self._see_games(so_far, runner))

    def _see_games(self, so_far: Exploration, runner: Sharing) -> None:
        """Look through the first games. A fault of the whole program has to wait for them all."""
        if not self._listener:
            return
        for cause in find_causes(so_far, self._assignment.exercise):
            if not cause.program_fault and self._is_worth_telling(cause):
                witness = best_witness(cause)
                game, sighting = witness.game, witness.sighting
                self._confirm_and_tell(Mistake(cause, sighting.fault, game, sighting, None), runner)
                return

    def see_mistakes(self, mistakes: Iterable[Mistake], runner: Sharing) -> None:
        """Look through what all the games have shown, before any line is searched for."""
        if first := next((each for each in mistakes if self._is_worth_telling(each.cause)), None):
            self._confirm_and_tell(first, runner)

    def tell(self, mistake: Mistake) -> None:
        listener, self._listener = self._listener, None
        if listener:
            listener(mistake)

    def _confirm_and_tell(self, mistake: Mistake, runner: Sharing) -> None:
        if self._listener and mistake.game:
            runner.confirm([mistake.game])
        self.tell(mistake)

    def _is_worth_telling(self, cause: Cause) -> bool:
        """Whether the student may see it, it will cost points, and its line will keep them waiting."""
        if cause.hidden or not self._assignment.rubric.get(cause.rule):
            return False
        is_from_file = self._assignment.exercise.rules[cause.rule].from_file
        return not is_from_file and not isinstance(cause.fault, DoesNotCompile)
