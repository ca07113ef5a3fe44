"""Find every file under the paths that the user gave.

Files come out once each and in order of path, with zips opened as folders. Trouble with a path that
the user gave raises `UsageError`; trouble below it is listed as skipped. Links below it are not followed.
"""

import os
import re
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader._errors import UsageError
from grader._model.naming import Naming

from . import files
from .archive import ZipRefused, read_zip
from .files import Found, Parts

MAX_FOLDER_DEPTH = 50
_FROM_DRIVE = re.compile(r"-\d{8}T\d{6}Z(?:-\d+)+")  # as in Caesar-20261015T150000Z-001.zip


def search(paths: Sequence[Path], naming: Naming, ignore: Sequence[Path]) -> Found:
    walker = _Walker(naming, ignore)
    for path in paths:
        walker.start(path)
    walker.found.files = sorted(map(_below_drives_folder, walker.found.files), key=lambda file: file.parts)
    return walker.found


def _below_drives_folder(file: files.File) -> files.File:
    """Drive's zip holds a folder of its own name. That is the assignment's, even with one program in it."""
    if 0 < file.root < len(file.parts) - 1:
        download, folder = file.parts[file.root - 1 : file.root + 1]
        if download.startswith(folder) and _FROM_DRIVE.match(download, len(folder)):
            return replace(file, root=file.root + 1)
    return file


class _Walker:
    def __init__(self, naming: Naming, ignore: Sequence[Path]) -> None:
        self.reader = files.FileReader(naming)
        self.found = Found()
        self.ignored = {os.path.realpath(path) for path in ignore}
        self.visited: set[str] = set()  # paths may overlap

    def start(self, path: Path) -> None:
        parts = files.parts_of(path)
        try:
            self._visit(Path(os.path.realpath(path)), parts, len(parts))
        except ZipRefused as reason:
            raise UsageError(f"{path}: zip refused: {reason}.") from None
        except OSError as error:
            raise UsageError(f"{path}: cannot be read: {error.strerror}.") from None

    def _visit(self, path: Path, parts: Parts, root: int) -> None:
        if str(path) in self.visited:
            return
        self.visited.add(str(path))
        if path.is_dir():
            self._visit_folder(path, parts, root)
        elif not path.is_file():
            path.stat()  # raises for a path that is missing
            self.found.skip(parts, "not an ordinary file")
        elif files.is_zip(parts[-1]):
            path.open("rb").close()  # so that a locked zip is not called damaged
            read_zip(path, parts, root, self.found, self.reader)
        else:
            saved = time.localtime(max(path.stat().st_mtime, 0))[:6]
            with path.open("rb") as stream:
                self.found.files.append(self.reader.read(parts, root, stream, saved))

    def _visit_folder(self, path: Path, parts: Parts, root: int) -> None:
        listed = sorted(os.listdir(path))
        if ".git" in listed:
            self.found.repos.add(parts)
        in_venv = files.VENV_MARKER in listed
        for name in listed:
            if not files.is_clutter(name, in_venv) and str(path / name) not in self.ignored:
                self._visit_child(path / name, (*parts, files.printable(name)), root)

    def _visit_child(self, path: Path, parts: Parts, root: int) -> None:
        try:
            # A folder on Windows may also be a junction.
            if path.is_symlink() or (path.is_dir() and Path(os.path.realpath(path)) != path):
                self.found.skip(parts, "a link, which is not followed")
            elif len(parts) - root > MAX_FOLDER_DEPTH:
                self.found.skip(parts, f"more than {MAX_FOLDER_DEPTH} folders deep")
            elif len(parts) == root + 1 and _FROM_DRIVE.search(parts[-1]):
                self._visit(path, parts, len(parts))  # it is a download, and no student's own folder
            else:
                self._visit(path, parts, root)
        except ZipRefused as reason:
            self.found.skip(parts, f"zip refused: {reason}")
        except OSError as error:
            self.found.skip(parts, f"cannot be read: {error.strerror}")
