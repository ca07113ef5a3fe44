"""Plays game after game in one process, each in a new `__main__` with the hooks reset.

It uses no fork, thread or signal. A game is stopped by a budget of steps, and by a brake that no `except:`
can swallow. A game that leaves something behind ends as "killed", and so does the process.
"""

from __future__ import annotations

import gc
import marshal
import sys
from os import _exit  # before it is hooked
from time import process_time

from . import confine
from .leftovers import Leftovers
from .protocol import ending
from .serving import Serving
from .steps import Brake, GameOver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_MOST_STEPS = 150_000  # a plain game takes about 500


class Shared(Serving):
    def __init__(self, config: dict[str, Any], readable: list[str]) -> None:
        super().__init__(config, readable)
        self._cpu_seconds = config["limits"]["submission_cpu_seconds"]
        self._brake = Brake(self._own)
        self._last_words = b""
        self._leftovers: Leftovers | None = None
        self._most_steps = _MOST_STEPS

    def serve(self) -> NoReturn:
        confine.start_game(2 * self._cpu_seconds)
        while True:
            self.play_next()

    def play_next(self) -> None:
        try:
            if not self._leftovers:
                self._leftovers = Leftovers(self._names)
                gc.freeze()
            if self._play_one(self._leftovers):
                return self._console.write(self._last_words)
            self._console.write(ending("killed", 0, {}))
        except BaseException as error:
            self._failures.check_own_work(error)
        _exit(1)

    def _play_one(self, leftovers: Leftovers) -> bool:
        """Returns whether the process is as it was before."""
        self._last_words = b""
        self._console.reset()
        request = marshal.loads(self._console.request())
        if "threading" in self._names:
            return False  # its threads need a clock and an ending that cannot be reset
        self._started = process_time()
        self._main = sys.modules["__main__"] = self._own.new_main()
        self._guard.after_imports(serving=False)
        leftovers.look_before()
        try:
            self._play(request)
            if "atexit" in self._names:
                sys.modules["atexit"]._run_exitfuncs()
            self._end("exited")
        except GameOver:
            pass
        # The brake is still on, so no `__del__` or `finally` of the program's runs as its objects go.
        self._console.take_back_streams()
        self._main.__dict__.clear()
        self._own.forget()
        sys.argv[:] = [self._own.main_file]
        self._survey = self._trace = self._calling = None
        gc.collect()
        self._brake.release()
        return not leftovers.found()

    def _overran(self, kind: str) -> None:
        self._end(kind)

    def _end(self, kind: str, **details: object) -> NoReturn:
        if not self._last_words:
            try:
                message = self._last_message(kind, details)
            except Exception as error:
                self._failures.check_own_work(error)
                raise
            self._last_words = self._console.take_output() + message
            self._console.ignore_output()
        self._brake.apply()
