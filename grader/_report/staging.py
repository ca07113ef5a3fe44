"""Replaces a folder's reports as a set, and touches only files that the grader wrote.

A manifest holds the digest of each file as written. A file that no longer matches has been edited, and so
is the user's.
"""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from .._errors import UsageError
from .._files import write_atomically

_MANIFEST = ".grader-files.json"
_STAGE = ".grader-staging-"
_Digests = dict[str, list[str]]  # a file's name -> each content that the grader may have left there


class Stage:
    def __init__(self, out: Path, folder: Path) -> None:
        self._out, self._folder = out, folder
        self._digests: _Digests = {}

    def write(self, name: str, chunks: Iterable[bytes]) -> None:
        path = self._folder / name
        try:
            path.parent.mkdir(exist_ok=True)
            with path.open("wb") as stream:
                stream.writelines(chunks)
        except OSError as error:
            raise OSError(error.errno, error.strerror, error.filename or str(self._out / name)) from None
        self._digests[name] = [_digest(path)]

    def publish(self) -> None:
        old, new = read_manifest(self._out), self._digests
        both = old | {name: sorted({*old.get(name, ()), *new[name]}) for name in new}
        for name in new:
            self._make_way(self._out / name, both[name])
        # Until the last rename, either version of a file may be there for the next run to find.
        self._write_manifest(both)
        for name in new:
            os.replace(self._folder / name, self._out / name)
        for name in old.keys() - new.keys():
            self._remove(self._out / name, old[name])
        self._write_manifest(new)

    def _make_way(self, path: Path, digests: list[str]) -> None:
        folder = path.parent
        if folder != self._out and (folder.is_symlink() or folder.is_file()):
            raise UsageError(f"{folder}: reports need a plain folder here. Move it, or choose another --out.")
        folder.mkdir(exist_ok=True)
        if not os.path.lexists(path):
            return
        if not _is_ours(path, digests):
            raise UsageError(
                f"{path}: the grader did not write this file, or it has been edited since. "
                "No report was replaced. Move it, or choose another --out."
            )
        path.open("ab").close()  # on Windows, fails now if a spreadsheet has it open, not halfway through

    def _remove(self, path: Path, digests: list[str]) -> None:
        with suppress(OSError, ValueError):  # anyone can write a manifest
            if path.resolve().is_relative_to(self._out.resolve()) and _is_ours(path, digests):
                path.unlink()

    def _write_manifest(self, digests: _Digests) -> None:
        write_atomically(self._out / _MANIFEST, msgspec.json.encode(digests, order="sorted"))


@contextmanager
def staged(out: Path) -> Iterator[Stage]:
    """What is written to the stage reaches `out` only if the block ends without an error."""
    out.mkdir(parents=True, exist_ok=True)
    for abandoned in out.glob(f"{_STAGE}*"):  # by a run that was killed
        shutil.rmtree(abandoned, ignore_errors=True)
    # Not TemporaryDirectory: on Windows its files would keep their owner-only access after the move.
    folder = out / f"{_STAGE}{os.getpid()}"
    folder.mkdir()
    try:
        stage = Stage(out, folder)
        yield stage
        stage.publish()
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def read_manifest(out: Path) -> _Digests:
    """The files that the last run wrote."""
    try:
        return msgspec.json.decode((out / _MANIFEST).read_bytes(), type=_Digests)
    except (FileNotFoundError, ValueError, msgspec.MsgspecError):
        return {}


def _is_ours(path: Path, digests: list[str]) -> bool:
    return path.is_file() and not path.is_symlink() and _digest(path) in digests


def _digest(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as stream:
        while chunk := stream.read(1 << 18):
            digest.update(chunk)
    return digest.hexdigest()
