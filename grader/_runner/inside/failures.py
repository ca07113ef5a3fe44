"""Tells an error of the grader's own code from one of the program's, though they share a process.

Ours ends the process at once with a message that says so. No `except:` of the program's can swallow it, and
it is never reported as the program's crash.
"""

from __future__ import annotations

import os

from .protocol import frame

_write, _exit = os.write, os._exit  # before they are hooked

# The program can use up memory or the stack anywhere, and is refused files and input on purpose.
_NEVER_OURS = (MemoryError, RecursionError, OSError, EOFError)


class Failures:
    """`files` are the program's own, and `descriptor` leads to the grader."""

    def __init__(self, files: frozenset[str], descriptor: int) -> None:
        self._files, self._descriptor = files | {"<string>"}, descriptor

    def check_own_work(self, error: BaseException) -> None:
        """For an error in work that takes nothing from the program. Returns only if it is not ours."""
        if self._own_frames(error):
            self._give_up(error)

    def check_crash(self, error: BaseException) -> None:
        """For an error that has ended the program. Returns only if it is not ours.

        One function of ours is a stand-in that passed on a bad argument, as in `time.sleep("1")`.
        """
        if self._own_frames(error) > 1:
            self._give_up(error)

    def _own_frames(self, error: BaseException) -> int:
        """How many of our functions lie between the program's last line and the error."""
        if isinstance(error, _NEVER_OURS) or not isinstance(error, Exception):
            return 0
        functions: set[str] = set()  # by name, as one stand-in may wrap another
        link = error.__traceback__
        while link:
            if link.tb_frame.f_code.co_filename in self._files:
                functions.clear()
            elif link.tb_frame.f_globals.get("__package__") == __package__:
                functions.add(link.tb_frame.f_code.co_name)
            link = link.tb_next
        return len(functions)

    def _give_up(self, error: BaseException) -> None:
        try:
            _write(self._descriptor, frame({"failure": f"{type(error).__name__}: {error}"[:300]}))
        finally:
            _exit(1)
