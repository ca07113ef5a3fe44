"""Starts the child: prepares the program, gives up access to the machine, and serves games."""

from __future__ import annotations

import gc
import marshal
import os
import sys

from . import confine, stubs
from .game import Game
from .protocol import frame

# Imported once here, if the program names them, so that no game pays for it.
_PRELOADED = frozenset(
    "abc array asyncio bisect collections copy dataclasses datetime decimal enum fractions functools "
    "getpass hashlib heapq itertools json logging math operator pathlib platform pprint re secrets shutil "
    "statistics string subprocess textwrap threading typing uuid".split()
)


def main(config_path: str) -> None:
    write = os.write  # before it is hooked
    with open(config_path, "rb") as file:
        config = marshal.load(file)
    del sys.path[0]
    sys.dont_write_bytecode = True
    sys.argv[:] = [config["name"]]
    readable = confine.python_folders()
    replay = config["mode"] == "replay"
    game = Game(config, readable)
    for name in sorted(_PRELOADED & game.names):
        __import__(name)
    stubs.install(game.names, replay)
    if config.get("debug"):
        # readline cannot turn the terminal's echo off once confined, and would show every key twice.
        sys.modules["readline"] = None  # type: ignore[assignment]
        import pdb  # noqa: F401
    why_not = confine.confine(config, readable)
    for name in [name for name in sys.modules if name.partition(".")[0] == __package__]:
        del sys.modules[name]
    # From here the collector lists only the game's own objects, and a fork copies fewer pages.
    gc.freeze()
    if config["mode"] == "fork":
        game.warm_up()
        gc.freeze()
    if replay:
        return game.replay(config["request"], config["debug"])
    write(1, frame({"ready": {"confined": not why_not, "why_not": why_not, "python": sys.version}}))
    if config["mode"] == "single":
        game.play()
    status_fd = config["status_fd"]
    while True:
        # Each game reads its own settings, so this process never holds any game's cards.
        pid = os.fork()
        if not pid:
            os.close(status_fd)
            game.play()
        # This fails, and so ends the loop, once the grader has gone.
        write(status_fd, os.waitpid(pid, 0)[1].to_bytes(4, "big"))
