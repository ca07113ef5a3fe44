"""Read zips in memory, within limits. Nothing is ever extracted.

A zip gives all of its files or raises `ZipRefused`. A refused zip inside another is only listed as skipped.
Passing a limit that a zip shares with the zips in it raises `UsageError`.
"""

import io
import re
import stat
import zipfile
import zlib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import IO

from grader._errors import UsageError

from . import files
from .files import FileReader, Found, Parts, shown
from .text import size_in_words

MAX_FILES = 50_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_TEXT_BYTES = 100_000_000  # what is kept in memory
MAX_INNER_BYTES = 50_000_000
MAX_NESTING = 3

_UTF8_NAMES = 0x800
_ENCRYPTED = 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)


class ZipRefused(Exception):
    """One zip is not read. The message is the reason."""


def read_zip(path: Path, parts: Parts, root: int, found: Found, reader: FileReader) -> None:
    """Add all of a zip's files to `found`, or none of them."""
    _ZipReader(parts, root, reader).read(path, parts, found, depth=1)


class _ZipReader:
    """Keeps one tally for a zip and all the zips in it, so that nesting cannot multiply the limits."""

    def __init__(self, parts: Parts, root: int, reader: FileReader) -> None:
        self.path = shown(parts)
        self.root = root
        self.reader = reader
        self.count = self.unpacked = self.kept = 0

    def read(self, source: Path | IO[bytes], parts: Parts, found: Found, depth: int) -> None:
        inside = Found()
        try:
            with zipfile.ZipFile(source) as archive:
                members = _members(archive, parts, inside)
                size = sum(info.file_size for info in members.values())
                if depth > 1 and size > MAX_INNER_BYTES:
                    raise ZipRefused(f"it unpacks to more than {size_in_words(MAX_INNER_BYTES)}")
                self._tally(parts, count=len(members), unpacked=size)
                for where, info in members.items():
                    with archive.open(info) as stream:
                        self._read_member(stream, where, info.date_time, inside, depth)
        except _DAMAGE:
            raise ZipRefused("it is damaged, incomplete or not a zip") from None
        found.files += inside.files
        found.skipped += inside.skipped
        found.repos |= inside.repos

    def _read_member(
        self, stream: IO[bytes], parts: Parts, saved: files.Saved, found: Found, depth: int
    ) -> None:
        if not files.is_zip(parts[-1]):
            file = self.reader.read(parts, self.root, stream, saved)
            self._tally(parts, kept=len(file.data))
            found.files.append(file)
            return
        try:  # one student's zip must not stop the class from being graded
            if depth == MAX_NESTING:
                raise ZipRefused(f"zips are nested more than {MAX_NESTING} deep")
            data = stream.read(MAX_INNER_BYTES + 1)
            if len(data) > MAX_INNER_BYTES:
                raise ZipRefused(f"it is larger than {size_in_words(MAX_INNER_BYTES)}")
            self.read(io.BytesIO(data), parts, found, depth + 1)
        except ZipRefused as reason:
            found.skip(parts, f"zip refused: {reason}")

    def _tally(self, parts: Parts, count: int = 0, unpacked: int = 0, kept: int = 0) -> None:
        self.count += count
        self.unpacked += unpacked
        self.kept += kept
        if self.count > MAX_FILES:
            limit = f"{MAX_FILES:,} files"
        elif self.unpacked > MAX_UNPACKED_BYTES:
            limit = f"{size_in_words(MAX_UNPACKED_BYTES)} unpacked"
        elif self.kept > MAX_TEXT_BYTES:
            limit = f"{size_in_words(MAX_TEXT_BYTES)} of programs and text"
        else:
            return
        place = "" if shown(parts) == self.path else f" at {shown(parts)}"
        raise UsageError(f"{self.path}: zip refused: it passes the limit of {limit}{place}.")


def _members(archive: zipfile.ZipFile, parts: Parts, found: Found) -> dict[Parts, zipfile.ZipInfo]:
    if len(archive.infolist()) > MAX_FILES:
        raise ZipRefused(f"it passes the limit of {MAX_FILES:,} files")
    listed = [(inner, info) for info in archive.infolist() if (inner := _path(info))]
    venvs = {inner[:-1] for inner, _ in listed if inner[-1] == files.VENV_MARKER}
    found.repos |= {parts + inner[: inner.index(".git")] for inner, _ in listed if ".git" in inner}
    members = {}
    copies: Counter[Parts] = Counter()
    for inner, info in listed:
        if info.filename.endswith(("/", "\\")) or files.in_clutter(inner, venvs):
            continue
        _check(info)
        where = inner
        while parts + where in members:  # a zip can hold two files of one name
            copies[inner] += 1
            name = Path(inner[-1])
            where = (*inner[:-1], f"{name.stem} ({copies[inner]}){name.suffix}")
        members[parts + where] = info
    return members


def _path(info: zipfile.ZipInfo) -> Parts:
    name = info.filename
    if not info.flag_bits & _UTF8_NAMES:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode("utf-8")
    parts = re.split(r"[/\\]", name)
    if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", name):
        raise ZipRefused(f"the path {name!r} leads out of it")
    if len(parts) > 100 or max(map(len, parts)) > 500:
        raise ZipRefused(f"the path that starts {name[:40]!r} is too long")
    return tuple(part for part in parts if part not in ("", "."))


def _check(info: zipfile.ZipInfo) -> None:
    if stat.S_ISLNK(info.external_attr >> 16):
        raise ZipRefused(f"{info.filename!r} is a link")
    if info.flag_bits & _ENCRYPTED:
        raise ZipRefused(f"{info.filename!r} needs a password")
    # zipfile puts no bound on what one read of bzip2 or LZMA expands to.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ZipRefused(f"{info.filename!r} has an unusual compression; unzip it and grade the folder")
