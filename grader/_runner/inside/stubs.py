"""Stands in for what a student's own computer has: a shell that clears the screen, IDLE, Replit, Windows."""

from __future__ import annotations

import builtins
import io
import os
import sys

from . import windows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .own_code import OwnCode

_CLEARS = ("clear", "cls", "reset")
_CLEAR_SCREEN = "\x1b[H\x1b[2J"


class _IdleShell:
    """In IDLE, `sys.stdout.shell.write(text, tag)` is how to print in colour."""

    def write(self, text: str, tags: object = ()) -> int:
        return sys.stdout.write(text)


def install(own: OwnCode, data_files: list[str]) -> list[Callable[[], None]]:
    """Returns what is to be called before each game."""
    names = own.names
    resets = [_attach_shell] if "shell" in names else []
    os.system = _system
    if "msvcrt" in names or "winsound" in names:
        resets.append(windows.install(own.files))
    if "replit" in names and "replit.py" not in own.files:
        sys.modules["replit"] = _replit()
    if data_files:
        open_as_windows_does(data_files)
    if "subprocess" in names:
        _stub_subprocess()
    if "getpass" in names:
        import getpass

        getpass.getpass = lambda prompt="Password: ", stream=None: input(prompt)
    return resets


def _attach_shell() -> None:
    sys.stdout.shell = _IdleShell()  # type: ignore[union-attr]


def _replit() -> Any:
    """Its `clear` is nearly all that beginners use. For anything else, the package is missing."""

    def missing(name: str) -> None:
        if name.startswith("__"):
            raise AttributeError(name)
        raise ModuleNotFoundError(f"No module named 'replit.{name}'", name=f"replit.{name}")

    def clear() -> None:
        sys.stdout.write(_CLEAR_SCREEN)

    module = type(sys)("replit")
    vars(module).update(clear=clear, __getattr__=missing)
    return module


def open_as_windows_does(files: list[str]) -> None:
    """There `Words.txt` is `words.txt`, and a backslash parts folders. The program was tested there."""
    folder, plain_open = os.getcwd(), builtins.open
    paths = {os.path.join(folder, name).lower(): os.path.join(folder, name) for name in files}

    def open(file: Any, *args: Any, **options: Any) -> Any:
        if isinstance(file, (str, os.PathLike)) and not os.path.exists(file):
            file = paths.get(os.path.abspath(os.fsdecode(file).replace("\\", "/")).lower(), file)
        return plain_open(file, *args, **options)

    builtins.open = io.open = open


def _clears(command: Any) -> bool:
    text = " ".join(map(str, command)) if isinstance(command, (list, tuple)) else str(command)
    return any(os.path.basename(word) in _CLEARS for word in text.lower().replace("|", " ").split())


def _system(command: Any) -> int:
    """Beginners also use it to set a title or colours; any command simply does nothing."""
    if _clears(command):
        sys.stdout.write(_CLEAR_SCREEN)
    return 0


def _stub_subprocess() -> None:
    import subprocess

    def stub(name: str) -> None:
        real = getattr(subprocess, name)

        def call(args: Any, *more: Any, **options: Any) -> Any:
            if args != "" and not _clears(args):
                return real(args, *more, **options)
            status = _system(args)
            return subprocess.CompletedProcess(args, status, b"", b"") if name == "run" else status

        setattr(subprocess, name, call)

    for name in ("run", "call", "check_call"):
        stub(name)
