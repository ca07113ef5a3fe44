"""An audit hook that stops accidents on any system, in the same words. It is not a security boundary."""

from __future__ import annotations

import os
import sys

from .confine import SYSTEM_FILES, grader_folders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_WRITES = 200
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_READS = ("os.listdir", "os.scandir")
_CHANGES = (
    *("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod", "os.chown", "os.utime"),
    *("os.rename", "os.link", "os.symlink", "shutil.rmtree", "sqlite3.connect"),
)
_COPY = "_winapi.CopyFile2"  # on Windows, shutil.copy2 and shutil.move open neither file
_REFUSED = {
    event: what
    for what, events in [
        ("start another program", "subprocess.Popen os.exec os.posix_spawn os.spawn os.startfile os.system"),
        ("start another program", "os.forkpty webbrowser.open _winapi.CreateProcess"),
        ("use the network", "socket.connect socket.bind socket.sendto socket.sendmsg socket.getaddrinfo"),
        ("use the network", "socket.gethostbyname socket.gethostbyaddr"),
        ("send a signal", "os.kill os.killpg"),
        ("change the registry", "winreg.CreateKey winreg.DeleteKey winreg.DeleteValue winreg.SetValue"),
    ]
    for event in events.split()
}
_WATCHED = frozenset(("open", "os.fork", _COPY, *_READS, *_CHANGES, *_REFUSED))


class Guard:
    def __init__(self, readable: list[str], processes: int) -> None:
        self._scratch = [os.path.realpath("."), os.path.realpath(os.devnull)]
        self._readable = [*readable, *self._scratch, *map(os.path.realpath, SYSTEM_FILES)]
        self._closed = grader_folders(readable)
        self._processes = processes
        self._forks = self._forker = self._server = self._writes = 0
        self.refused_network = False

    def forget_writes(self) -> None:
        self._writes = 0

    def after_imports(self, serving: bool) -> None:
        """Give each game its whole allowance, and let a process that is `serving` games fork them."""
        self._forks, self._forker, self._writes = self._processes - 1, 0, 0
        if serving:
            self._server = os.getpid()

    def audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event not in _WATCHED:
            return
        if event in _REFUSED:
            if not _is_pairing_sockets(sys._getframe().f_back):
                self.refused_network |= event in ("socket.connect", "socket.getaddrinfo")
                raise _refusal(_REFUSED[event])
        elif event == _COPY:
            self.audit("open", (args[0], "r", os.O_RDONLY))
            self.audit("open", (args[1], "w", os.O_WRONLY))
        elif event == "os.fork":
            if os.getpid() == self._server:
                return
            # Only the game's own process may fork, so that the count holds.
            self._forker = self._forker or os.getpid()
            self._forks -= 1
            if self._forks < 0 or self._forker != os.getpid():
                raise _refusal("start more processes")
        elif event in _READS or (event == "open" and not args[2] & _WRITING):
            if not _lies_in(args[0], self._readable, self._closed):
                raise _refusal("read files outside its own folder")
        else:
            for path in args[: 2 if event in ("os.rename", "os.link", "os.symlink") else 1]:
                if not _lies_in(path, self._scratch, []):
                    raise _refusal("change files outside its own folder")
            self._writes += 1
            if self._writes > _MOST_WRITES:
                raise _refusal(f"write files more than {_MOST_WRITES} times")


def _is_pairing_sockets(caller: Any) -> bool:
    """asyncio needs `socket.socketpair`, which on Windows connects the process to itself."""
    if not caller or caller.f_globals.get("__name__") != "socket":
        return False
    return caller.f_code.co_name in ("socketpair", "_fallback_socketpair")


def _lies_in(path: Any, folders: list[str], but_not: list[str]) -> bool:
    if isinstance(path, int):
        return True  # it is open already
    real = os.path.normcase(os.path.realpath(os.fsdecode(path or "."))) + os.sep
    if any(real.lower().startswith(folder.lower() + os.sep) for folder in but_not):  # a Mac ignores case
        return False
    return any(real.startswith(os.path.normcase(folder) + os.sep) for folder in folders)


def _refusal(what: str) -> PermissionError:
    return PermissionError(f"a program being graded may not {what}")
