"""Starts the child: prepares the program, gives up access to the machine, and serves games.

The path of a configuration file comes in, and its `mode` says what follows: "fork" forks a process for each
game, "single" plays one, "shared" plays many, and "replay" runs one on the user's terminal. In every mode
the process is confined before any of the student's code runs, or any module that it names is imported.
"""

from __future__ import annotations

import gc
import marshal
import sys
from os import write  # before it is hooked

from . import confine
from .protocol import frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def main(config_path: str) -> None:
    execution = prepare(config_path, _kind_of_execution)
    if hasattr(execution, "serve"):
        execution.serve()
    else:
        execution.play()


def prepare(config_path: str, kind_for: Callable[[str], Any]) -> Any:
    gc.disable()  # all that is made from here to the first game is kept
    with open(config_path, "rb") as file:
        config = marshal.load(file)
    kind = kind_for(config["mode"])
    del sys.path[0]
    sys.dont_write_bytecode = True
    sys.argv[:] = [config["sources"][0][0]]
    readable = confine.python_folders(config["packages"])
    execution = kind(config, readable)
    why_not = confine.confine(config, readable)
    missing = execution.import_modules(config["imports"])
    for name in [name for name in sys.modules if name.partition(".")[0] == __package__]:
        del sys.modules[name]
    # From here the collector lists only the game's own objects, and a fork copies fewer pages.
    gc.freeze()
    gc.enable()
    if config["mode"] != "replay":
        ready = {"confined": not why_not, "why_not": why_not, "python": sys.version}
        write(1, frame({"ready": {**ready, "folders": readable, "missing": missing}}))
    return execution


def _kind_of_execution(mode: str) -> Any:
    if mode == "replay":
        from .replay import OnTerminal

        return OnTerminal
    if mode == "shared":
        from .shared import Shared

        return Shared
    from .alone import Alone

    return Alone
