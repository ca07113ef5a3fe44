"""Runs the program, unchanged, as `__main__`, under the hooks.

An `Execution` is prepared once, before any of the student's code has run. `Alone`, `Shared` and `Replay`
build on it, and differ in how a game begins and ends.
"""

from __future__ import annotations

import os
import sys

from . import piles, steps, stubs
from .chance import Chance
from .clock import Clock
from .folder import RunFolder
from .guard import Guard
from .network import CannedNetwork, keep_urllib3_plain
from .own_code import OwnCode
from .preload import preload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .steps import Watcher


class Execution:
    def __init__(self, config: dict[str, Any], readable: list[str]) -> None:
        self._mode, self._data_files = config["mode"], config["data_files"]
        self._own = OwnCode(config["sources"], config["supplied"])
        self._names = self._own.names
        self._tells_the_date = any("datetime" in source for _, source in config["sources"])
        self._clock = Clock(real_sleeps=self._mode == "replay")
        self._chance = Chance(self._own, self._clock)
        self._guard = Guard(readable, config["limits"]["processes"])
        self._main = self._own.new_main()
        self._folder: RunFolder | None = None  # if its files are to be reported
        self._network: CannedNetwork | None = None

    def import_modules(self, imports: list[Any]) -> list[str]:
        """Call it once confined. Returns the modules that are not installed."""
        sys.addaudithook(self._guard.audit)
        self._chance.before_imports()
        self._resets = stubs.install(self._own, self._data_files)
        sys.meta_path.insert(0, self._own)
        keep_urllib3_plain()
        missing = preload(imports)
        if any(name.endswith(".py") for name in self._data_files):
            sys.path.append(os.getcwd())  # for a module whose name is worked out as the program runs
        if self._tells_the_date or "datetime" in sys.modules:
            self._clock.hook_datetime()
        self._chance.after_imports()
        self._guard.after_imports(serving=self._mode == "fork")
        return [name for name in missing if name not in ("msvcrt", "winsound")]

    def _give(self, given: dict[str, Any]) -> None:
        """Put all that a run is given in place, but for the date."""
        sys.argv[:] = [self._own.main_file, *given["arguments"]]
        if given["files"] or given["absent"] or given["reports_files"]:
            folder = RunFolder(given["files"], given["absent"])
            self._folder = folder if given["reports_files"] else None
            self._guard.forget_writes()
            stubs.open_as_windows_does([name for name, _ in given["files"]])
        if given["network"]:
            self._network = CannedNetwork(given["network"], self._names)
            self._guard.refused_network = False

    def _begin(self, request: dict[str, Any]) -> None:
        self._chance.start(request["seed"], request["tape"], request["clock"], request["clock_seeds"])
        if request["given"]["date"]:
            self._clock.set(request["given"]["date"])
        for reset in self._resets:
            reset()

    def _run(self, request: dict[str, Any], first: int, watcher: Watcher) -> None:
        """`watcher` is called after the `first` steps; never, if that is 0."""
        if isinstance(code := self._own.main, Exception):
            raise code
        self._begin(request)
        sys.modules["__main__"] = self._main
        if first:
            steps.follow(self._own, first, watcher)
        exec(code, self._main.__dict__)

    def _stacker(self, stack: Any, then: Callable[[Any], None] | None = None) -> tuple[int, Watcher]:
        """The moment at which to put the pile in order, and the watcher that does it."""

        def arrange(frame: Any, event: str) -> int:
            if stack:
                piles.arrange(*stack[1:])
                self._chance.after_stacking()
            if then:
                then(frame)
            return 0

        if stack:
            return stack[0], arrange
        return 1 if then else 0, arrange
