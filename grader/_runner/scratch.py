"""Temporary folders that a student's program may have written in.

Whatever the program left there, removing or resetting a folder follows no link out of it.
"""

import os
import shutil
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path

from grader._model.running import Program


class TemporaryFolder:
    """Not `TemporaryDirectory`, whose clean-up follows links in older versions of Python."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
        # Ctrl-C can come before `remove`, or in the middle of it.
        self._at_exit = weakref.finalize(self, _discard, self.path)

    def remove(self) -> None:
        _discard(self.path)
        self._at_exit.detach()


class Scratch:
    """A game's working folder."""

    def __init__(self, path: Path, program: Program) -> None:
        self.path, files = path, program.folder()
        self._files = {str(path / name): data for name, data in files.items()}
        self._folders = {str(above) for name in files for above in _folders_above(path, name)}
        self._clean: dict[str, object] = {}  # each file's and folder's stamp, as we left it
        path.mkdir()
        self.reset()

    def reset(self) -> bool:
        """Leave only the program's files, so that nothing passes on. Returns whether that took work."""
        if self._clean and all(self._stamp(path) == stamp for path, stamp in self._clean.items()):
            return False
        for entry in self.path.iterdir():
            is_untouched = str(entry) in self._files and self._stamp(str(entry)) == self._clean.get(
                str(entry)
            )
            if not is_untouched:
                _remove(entry)
        for folder in self._folders:
            os.makedirs(folder, exist_ok=True)
        for path, data in self._files.items():
            if not os.path.exists(path):
                Path(path).write_bytes(data)
        for path in (*self._files, *self._folders):
            os.utime(path, (1e9, 1e9))  # long ago, so that any write shows
        self._clean = {path: self._stamp(path) for path in (*self._files, *self._folders)}
        return True

    def _stamp(self, path: str) -> object:
        try:
            status = os.lstat(path)
            # Some file systems do not stamp a folder when its entries change.
            entries = os.listdir(path) if path in self._folders else None
        except OSError:
            return None
        return status.st_mtime_ns, status.st_ctime_ns, status.st_mode, entries


def _folders_above(root: Path, name: str) -> list[Path]:
    return [root / above for above in Path(name).parents]


def _discard(path: Path) -> None:
    with suppress(OSError, RecursionError):
        _remove(path)


def _remove(path: Path) -> None:
    _unlock(path)
    if path.is_symlink() or not path.is_dir():
        path.unlink()
        return
    for folder, folders, files in os.walk(path):
        for name in folders + files:
            _unlock(Path(folder, name))
    shutil.rmtree(path)


def _unlock(path: Path) -> None:
    """A program can make a folder that its owner cannot enter, or a read-only file, which Windows keeps."""
    if not path.is_symlink() and (os.name == "nt" or path.is_dir()):
        path.chmod(0o700)
