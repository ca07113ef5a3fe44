"""Replaces a folder's reports as a set, and touches only files that the grader wrote.

A manifest holds the digest of each file as written. A file that no longer matches has been edited, and so
is the user's.
"""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from grader._errors import UsageError
from grader._files import error_about, write_atomically

_MANIFEST = ".grader-files.json"
_STAGE = ".grader-staging-"
_REPLACED = ".replaced"  # in the stage
_Digests = dict[str, list[str]]  # a file's name -> each content that the grader may have left there


class StagingFolder:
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
        stale = [name for name in old if name not in new and self._may_remove(self._out / name, old[name])]
        # Until the last rename, either version of a file may be there for the next run to find.
        self._write_manifest(both)
        self._swap([*stale, *new])
        self._write_manifest(new)

    def _swap(self, names: list[str]) -> None:
        """Every file or none. Windows refuses to move one that is open, even in a program that only reads."""
        (self._folder / _REPLACED).mkdir()
        with ExitStack() as undo:
            for number, name in enumerate(names):
                path = self._out / name
                try:
                    if path.exists():
                        _move(path, self._folder / _REPLACED / str(number), undo)
                    if name in self._digests:
                        _move(self._folder / name, path, undo)
                except OSError as error:
                    raise error_about(path, error) from None
            undo.pop_all()

    def _make_way(self, path: Path, digests: list[str]) -> None:
        folder = path.parent
        if folder != self._out and (folder.is_symlink() or folder.is_file()):
            raise UsageError(f"{folder}: reports need a plain folder here. Move it, or choose another --out.")
        folder.mkdir(exist_ok=True)
        if not os.path.lexists(path):
            return
        try:
            if not _is_ours(path, digests):
                raise UsageError(
                    f"{path}: the grader did not write this file, or it has been edited since. "
                    "No report was replaced. Move it, or choose another --out."
                )
            path.open("ab").close()  # a rename alone would replace a file that was made read-only
        except OSError as error:
            raise error_about(path, error) from None

    def _may_remove(self, path: Path, digests: list[str]) -> bool:
        with suppress(OSError, ValueError):  # anyone can write a manifest
            return path.resolve().is_relative_to(self._out.resolve()) and _is_ours(path, digests)
        return False

    def _write_manifest(self, digests: _Digests) -> None:
        write_atomically(self._out / _MANIFEST, msgspec.json.encode(digests, order="sorted"))


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    undo.callback(_move_back, source, target)  # first, as Ctrl-C can come straight after the rename
    source.rename(target)


def _move_back(source: Path, target: Path) -> None:
    if not source.exists():
        target.replace(source)


@contextmanager
def staged(out: Path) -> Iterator[StagingFolder]:
    """What is written to the stage reaches `out` only if the block ends without an error."""
    with _scratch(out) as folder:
        stage = StagingFolder(out, folder)
        yield stage
        stage.publish()


@contextmanager
def _scratch(out: Path) -> Iterator[Path]:
    out.mkdir(parents=True, exist_ok=True)
    for abandoned in out.glob(f"{_STAGE}*"):  # by a run that was killed
        shutil.rmtree(abandoned, ignore_errors=True)
    # Not TemporaryDirectory: on Windows its files would keep their owner-only access after the move.
    folder = out / f"{_STAGE}{os.getpid()}"
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def written_files(out: Path) -> list[str]:
    """Those of the last run's files that are still there, edited or not."""
    # Anyone can write a manifest.
    inside = (name for name in read_manifest(out) if not Path(name).anchor and ".." not in Path(name).parts)
    return [name for name in inside if (out / name).is_file() and not (out / name).is_symlink()]


def copy_files(out: Path, names: Iterable[str], target: Path) -> None:
    """`target` is a new folder, which appears whole or not at all."""
    with _scratch(out) as folder:
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(out / name, folder / name)
        target.parent.mkdir(exist_ok=True)
        folder.rename(target)


def holds_copies(target: Path, out: Path, names: Iterable[str]) -> bool:
    return all(_is_ours(target / name, [_digest(out / name)]) for name in names)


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
