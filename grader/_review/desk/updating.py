"""Keeps the reports up to date with the review, as the desk can be ended without notice."""

import threading
from collections.abc import Callable

from grader._errors import GraderError, UsageError

_PAUSE = 5.0  # seconds without a change, so that a run of changes writes the reports once


class Updater:
    def __init__(self, are_behind: Callable[[], bool], write: Callable[[], list[str]]) -> None:
        """`write` writes the reports, and returns what there is to say about them."""
        self._are_behind, self._write = are_behind, write
        self._one_at_a_time = threading.RLock()
        self._timer: threading.Timer | None = None
        self.problem = ""  # why the reports are behind, if they could not be written
        self.last_said: list[str] = []

    def now(self) -> list[str]:
        with self._one_at_a_time:
            self.last_said = self._write()
            self.problem = ""
            return self.last_said

    def if_behind(self) -> None:
        """A failure is kept in `problem`."""
        with self._one_at_a_time:
            try:
                if self._are_behind():
                    self.now()
                self.problem = ""
            except (UsageError, GraderError, OSError) as error:
                self.problem = str(error)

    def soon(self) -> None:
        self._cancel()
        timer = self._timer = threading.Timer(_PAUSE, self.if_behind)
        timer.daemon = True
        timer.start()

    def finish(self) -> None:
        self._cancel()
        self.if_behind()

    def _cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
