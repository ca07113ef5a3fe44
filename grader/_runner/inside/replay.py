"""Runs one game for a person, under the debugger if that is asked for."""

from __future__ import annotations

import io
import os
import sys

from . import confine
from .calling import Calling
from .execution import Execution

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class OnTerminal(Execution):
    def __init__(self, config: dict[str, Any], readable: list[str]) -> None:
        super().__init__(config, readable)
        self._request, self._debug = config["request"], config["debug"]
        self._cpu_seconds = config["limits"]["submission_cpu_seconds"]
        # A person is watching, so nothing may wait in a buffer.
        unbuffered = io.FileIO(1, "w", closefd=False)
        sys.stdout = io.TextIOWrapper(unbuffered, "utf-8", "backslashreplace", write_through=True)
        if self._debug:
            import pdb  # noqa: F401

    def play(self) -> None:
        confine.start_game(self._cpu_seconds)
        if self._request["call"]:
            self._calling = Calling(self._request["call"], self._own, self._call_and_leave)
        self._give(self._request["given"])
        stacker = self._stacker(self._request["stack"], _debug if self._debug else None)
        try:
            if not self._goes_well(lambda: self._run(self._request, *stacker)):
                sys.exit(1)
        finally:
            if self._request["call"]:
                self._call_and_leave()

    def _call_and_leave(self) -> None:
        calling, names = self._calling, vars(self._main)
        went_well = calling.finds_all(names)
        self._chance.rewind()
        while calling.is_due(names):
            if not self._goes_well(self._call_next) and not calling.goes_on:
                went_well = False
                break
        sys.stdout.flush()
        os._exit(0 if went_well else 1)

    def _call_next(self) -> None:
        if (returned := self._calling.make_next(vars(self._main))) is not None:
            print(returned)

    def _goes_well(self, action: Callable[[], None]) -> bool:
        try:
            action()
        except (Exception, KeyboardInterrupt) as error:
            import traceback

            if type(error).__name__ != "BdbQuit":
                own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in self._own.files]
                lines = traceback.format_list(own) + traceback.format_exception_only(type(error), error)
                print("Traceback (most recent call last):\n" + "".join(lines), end="", file=sys.stderr)
            return False
        return True


def _debug(frame: Any) -> None:
    import pdb

    sys.path.append(os.getcwd())  # where `b table.py:20` looks for the file
    not_the_students = ["random", "inside.*", "secrets", "importlib.*", "_frozen_importlib*"]
    pdb.Pdb(skip=not_the_students, readrc=False).set_trace(frame)
