"""Keeps what a browser cannot do, and what goes wrong in its Python, from becoming a student's mark."""

from grader._batch.window_names import name_from_a_window
from grader._errors import GraderError
from grader._model.results import Result
from grader._model.running import Answer, Ending, Setup
from grader._runner.embedded import EmbeddedDriver, lack_in


class FairDriver(EmbeddedDriver):
    """Raises `GraderError`, which is "not graded", for a game that the browser spoiled."""

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        tail, ending = super().play(setup, answer)
        if setup.edited:
            return tail, ending  # a copy that fails only costs that edit
        if lack := lack_in(ending):
            raise GraderError(_cannot_run(lack))
        # A shared game that ends like this is played again alone.
        if ending.kind == "killed" and self._mode == "single":
            raise GraderError(
                "the browser's Python stopped while it ran this program. Your teacher's may not."
            )
        return tail, ending


def doubt_about_a_name(result: Result) -> str:
    """Why the result cannot stand, or else empty."""
    if not (unknown := name_from_a_window(result)):
        return ""
    return f"{unknown.message}. If that name is from `{unknown.module}`, {_cannot_run(f'`{unknown.module}`')}"


def _cannot_run(lack: str) -> str:
    return f"it uses {lack}, which a browser cannot run. Ask your teacher to check it."
