"""Plays games in a Python under WebAssembly, where there are no processes to start or end.

`wasm/machine.js` stands in for the system. It saves this Python's memory and puts it back, which is a fork;
it stops this Python at `os._exit`; and it sends SIGINT when a game's time is up.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import gc
import os
import sys
from os import _exit
from time import process_time

from . import boot
from .alone import Alone
from .lacks import NotInWebAssembly, StandInFinder, lack_behind
from .leftovers import Leftovers
from .replay import OnTerminal
from .serving import Serving
from .shared import Shared

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


class _InWebAssembly(Serving):
    def __init__(self, config: dict[str, Any], readable: list[str]) -> None:
        # Before `threading` is imported. An error would not do, as the program could catch it and go wrong.
        for name in ("start_new_thread", "start_joinable_thread"):
            setattr(_thread, name, lambda *_, **__: self._lacks("threading"))
        super().__init__(config, readable)
        self._incomplete = config["incomplete"]

    def import_modules(self, imports: list[Any]) -> list[str]:
        missing = super().import_modules(imports)
        imported = {module.partition(".")[0] for module, _, _ in imports}
        unusable = [name for name in self._incomplete if name in imported and name not in sys.modules]
        StandInFinder.hidden.update(unusable)
        self._be_like_other_pythons()
        return [name for name in missing if name.partition(".")[0] not in unusable] + unusable

    def _be_like_other_pythons(self) -> None:
        os.get_terminal_size = lambda *_: os.terminal_size((80, 24))
        if subprocess := sys.modules.get("subprocess"):  # so that the guard refuses it
            subprocess.Popen.__init__ = lambda *_, **__: sys.audit("subprocess.Popen")
        if locale := sys.modules.get("locale"):  # it would accept any country's, and then ignore it
            plain = locale._setlocale

            def set_locale(category: int, name: str | None = None) -> Any:
                return plain(category, name) if (name or "C").startswith("C") else self._lacks("locale")

            vars(locale)["_setlocale"] = set_locale

    def _crash(self, error: BaseException) -> dict[str, Any]:
        if lack := lack_behind(error):
            self._lacks(lack)
        return super()._crash(error)

    def _lacks(self, lack: str) -> NoReturn:
        self._end("crash", error=NotInWebAssembly.__name__, message=lack)


class _Single(_InWebAssembly, Alone):
    def play_next(self) -> None:
        self.serve()

    def _start_timer(self, seconds: float) -> None:
        self._started = process_time()


class _Many(_InWebAssembly, Shared):
    def __init__(self, config: dict[str, Any], readable: list[str]) -> None:
        super().__init__(config, readable)
        _signal.signal(_signal.SIGINT, lambda *_: _exit(1))

    def look_around(self) -> None:
        """Once, ahead of the image that is put back after each game in another mode."""
        self._leftovers = Leftovers(self._names)
        gc.freeze()


class _ByHand(OnTerminal):
    def play_next(self) -> None:
        try:
            self.play()
        except SystemExit as leaving:
            if not isinstance(leaving.code, (int, type(None))):
                print(leaving.code, file=sys.stderr)
            _exit(leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None))


def start(config_path: str) -> None:
    """Afterwards, `sys.play_next()` plays a game."""
    sys.meta_path.insert(0, StandInFinder())
    execution = boot.prepare(config_path, {"single": _Single, "shared": _Many, "replay": _ByHand}.__getitem__)
    vars(sys)["play_next"] = execution.play_next
    if isinstance(execution, _Many):
        execution.look_around()
