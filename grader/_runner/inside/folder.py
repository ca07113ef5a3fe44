"""Lays out the files that one run is given, and reports those that it writes.

They are read back here, under the program's own confinement, so nothing that it leaves can lead the grader
to another file. Only plain files are read.
"""

from __future__ import annotations

import gc
import io
import os
import stat
from io import FileIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_MOST_REPORTED, _MOST_ENTRIES, _LARGEST = 50, 5000, 16_000_000
_ROOM = 256_000  # bytes of contents, for all the files. Of the rest only a digest is sent.
_CAREFULLY = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class RunFolder:
    def __init__(self, files: Sequence[tuple[str, bytes]], absent: Sequence[str]) -> None:
        self._root, self._given = os.getcwd(), dict(files)
        # A Windows computer would take `Notes.txt` for `notes.txt`.
        unwanted = {name.lower() for name in (*absent, *self._given)}
        for name in self._stamps():
            if name.lower() in unwanted:
                os.remove(name)
        for name, data in files:
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            with FileIO(name, "w") as file:
                file.write(data)
        self._before = self._stamps()

    def report(self) -> dict[str, object]:
        from binascii import b2a_base64

        _flush_open_files()
        now, room = self._stamps(), _ROOM
        files: list[dict[str, object]] = []
        for name in sorted(now, key=lambda name: (now[name][0], name)):
            if len(files) == _MOST_REPORTED or (data := self._if_written(name, now[name])) is None:
                continue
            room -= len(data)
            files.append({"name": name, "size": len(data)})
            if room >= 0:
                files[-1]["data"] = b2a_base64(data, newline=False).decode()
            else:
                from hashlib import sha256

                files[-1]["sha256"] = sha256(data).hexdigest()
        return {"files": files, "removed": sorted(self._before.keys() - now.keys())}

    def _if_written(self, name: str, stamp: tuple[int, int]) -> bytes | None:
        """The file's contents, unless the program has left it alone."""
        if name not in self._given and stamp == self._before.get(name):
            return None
        try:
            with FileIO(os.path.join(self._root, name), opener=_open_carefully) as file:
                data = file.read(min(stamp[0], _LARGEST))
        except OSError:
            return None
        # A given file is new, so its time may not show that it was written again.
        return None if data == self._given.get(name) else data

    def _stamps(self) -> dict[str, tuple[int, int]]:
        """The size and the time of each plain file, by its path."""
        stamps, folders, entries = {}, [""], 0
        while folders and entries < _MOST_ENTRIES:
            folder = folders.pop()
            try:
                for name in os.listdir(os.path.join(self._root, folder))[:_MOST_ENTRIES]:
                    entries += 1
                    status = os.lstat(os.path.join(self._root, folder, name))
                    if stat.S_ISDIR(status.st_mode) and not getattr(status, "st_reparse_tag", 0):
                        folders.append(f"{folder}{name}/")
                    elif stat.S_ISREG(status.st_mode):
                        stamps[folder + name] = status.st_size, status.st_mtime_ns
            except OSError:
                continue
        return stamps


def _open_carefully(path: str, flags: int) -> int:
    return os.open(path, flags | _CAREFULLY)


def _flush_open_files() -> None:
    """Python does this as it exits, so a program that never closes its file still works."""
    for each in gc.get_objects():
        if issubclass(type(each), (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            try:
                if each.fileno() > 2:
                    each.flush()
            except (OSError, ValueError):
                continue  # it is closed, or is no file
