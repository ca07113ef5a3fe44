"""Plays games in a Python that a web page holds, where there are no processes to start or end.

The page stands in for the system. It saves this Python's memory and puts it back, which is a fork; it stops
this Python at any write to the exit device, which is an exit; and it sends SIGINT when a game's time is up.
"""

from __future__ import annotations

import os
import sys

_EXIT_DEVICE = os.open("/dev/exit", os.O_WRONLY)
os._exit = lambda status, write=os.write: write(_EXIT_DEVICE, b".")  # type: ignore[misc]

import _signal  # type: ignore[import-not-found]  # noqa: E402
from os import _exit  # noqa: E402
from time import process_time  # noqa: E402

from . import boot  # noqa: E402
from .alone import Alone  # noqa: E402
from .lacks import NotInABrowser, StandInFinder, lack_behind  # noqa: E402
from .serving import Serving  # noqa: E402
from .shared import Shared  # noqa: E402

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BRIDGES = ("js", "pyodide", "pyodide_js", "_pyodide", "_pyodide_core")  # to the page's JavaScript
_BRIDGED = (("time", "sleep"), ("asyncio", "run"))  # Pyodide wraps these in code that needs the bridges


class _InABrowser(Serving):
    def _crash(self, error: BaseException) -> dict[str, Any]:
        if module := lack_behind(error):
            self._end("crash", error=NotInABrowser.__name__, message=module)
        return super()._crash(error)


class _Single(_InABrowser, Alone):
    def __init__(self, config: dict[str, Any], readable: list[str]) -> None:
        super().__init__(config, readable)
        self.play_next = self.serve

    def _start_timer(self, seconds: float) -> None:
        self._started = process_time()


class _Many(_InABrowser, Shared):
    def __init__(self, config: dict[str, Any], readable: list[str]) -> None:
        super().__init__(config, readable)
        _signal.signal(_signal.SIGINT, lambda *_: _exit(1))


def start(config_path: str) -> None:
    """Afterwards, `sys.play_next()` plays a game."""
    for name in [name for name in sys.modules if name.partition(".")[0] in _BRIDGES]:
        sys.modules[name] = None  # type: ignore[assignment]
    sys.modules.update(dict.fromkeys(_BRIDGES))  # type: ignore[arg-type]
    for module, name in _BRIDGED:
        if names := getattr(sys.modules.get(module), "__dict__", None):
            names[name] = getattr(names[name], "__wrapped__", names[name])
    sys.meta_path.insert(0, StandInFinder())
    execution = boot.prepare(config_path, {"single": _Single, "shared": _Many}.__getitem__)
    vars(sys)["play_next"] = execution.play_next
