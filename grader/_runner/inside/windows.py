"""Stands in for `msvcrt` and `winsound`, on Windows too, so that a program gets one mark everywhere.

Only the program's own imports get these: other modules import `msvcrt` to learn whether this is Windows.
"""

from __future__ import annotations

import builtins
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

_SOUND_FLAGS = {
    **{"SND_SYNC": 0, "SND_ASYNC": 1, "SND_NODEFAULT": 2, "SND_MEMORY": 4, "SND_LOOP": 8, "SND_NOSTOP": 16},
    **{"SND_PURGE": 64, "SND_APPLICATION": 128, "SND_NOWAIT": 8192, "SND_ALIAS": 1 << 16},
    **{"SND_FILENAME": 1 << 17, "MB_OK": 0, "MB_ICONHAND": 16, "MB_ICONERROR": 16, "MB_ICONSTOP": 16},
    **{"MB_ICONQUESTION": 32, "MB_ICONEXCLAMATION": 48, "MB_ICONWARNING": 48, "MB_ICONASTERISK": 64},
    "MB_ICONINFORMATION": 64,
}


class _Keyboard:
    """Each key is asked for as a line, of which the first character counts. An empty line is Enter."""

    def __init__(self) -> None:
        self._plain_input = builtins.input
        self.reset()

    def reset(self) -> None:
        self._looked = False
        self._put_back = ""

    def input(self, prompt: object = "", /) -> str:
        self._looked = False
        return self._plain_input(prompt)

    def key(self) -> str:
        key, self._put_back = self._put_back, ""
        return key or self.input()[:1] or "\r"

    def put_back(self, key: str) -> None:
        self._put_back = key

    def has_key(self) -> bool:
        """No at first, which ends a loop that drops early keys; then yes, which ends one that waits."""
        looked, self._looked = self._looked, True
        return looked or bool(self._put_back)


def install(own_files: frozenset[str]) -> Callable[[], None]:
    """Returns the way to make the keyboard forget a game."""
    keyboard = _Keyboard()
    modules = {"msvcrt": _msvcrt(keyboard), "winsound": _winsound()}
    plain_import = builtins.__import__

    def own_import(name: str, *args: Any, **options: Any) -> ModuleType:
        if name in modules and sys._getframe(1).f_code.co_filename in own_files:
            return modules[name]
        return plain_import(name, *args, **options)

    vars(builtins).update(__import__=own_import)
    return keyboard.reset


def _msvcrt(keyboard: _Keyboard) -> ModuleType:
    builtins.input = keyboard.input
    return _module(
        "msvcrt",
        **dict.fromkeys(("getch", "getche"), lambda: keyboard.key().encode("latin-1", "replace")),
        **dict.fromkeys(("getwch", "getwche"), keyboard.key),
        kbhit=keyboard.has_key,
        putch=lambda key: print(key.decode("latin-1"), end=""),
        putwch=lambda key: print(key, end=""),
        ungetch=lambda key: keyboard.put_back(key.decode("latin-1")),
        ungetwch=keyboard.put_back,
    )


def _winsound() -> ModuleType:
    return _module(
        "winsound",
        Beep=lambda frequency, duration: time.sleep(duration / 1000),
        MessageBeep=lambda type=0: None,
        PlaySound=lambda sound, flags: None,
        **_SOUND_FLAGS,
    )


def _module(name: str, **contents: object) -> ModuleType:
    module = type(sys)(name)
    vars(module).update(contents)
    return module
