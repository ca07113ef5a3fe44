"""What a search of folders and zips turns up, and which files are worth reading."""

import os
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import IO

from grader._model.naming import Naming
from grader._model.submission import Skipped

from . import names
from .diagnose import wrong_format
from .source import MAX_PROGRAM_BYTES, START_BYTES

GRADESCOPE_METADATA = "submission_metadata.yml"
MAX_METADATA_BYTES = 50_000_000
MAX_DATA_BYTES = 5_000_000
VENV_MARKER = "pyvenv.cfg"

_MOST_DATA_BYTES = 300_000_000  # of a whole class
_LARGEST_PICTURE = 200_000  # or sound, or document: a console program seldom opens one
_SURROGATE = re.compile(r"[\udc80-\udcff]")
_CLUTTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini"}

# Not the whole folder: beginners make an environment in the one that holds their program.
_VENV_PARTS = {VENV_MARKER, "bin", "etc", "include", "lib", "lib64", "scripts", "share"}

Parts = tuple[str, ...]
Saved = tuple[int, ...]  # year to second in local time, as a zip stores it


@dataclass(frozen=True)
class File:
    parts: Parts  # of its path as shown; a zip counts as a folder
    root: int  # how many of the parts the user gave
    data: bytes  # only the start, for a file that cannot be a program
    saved: Saved = ()
    contents: bytes | None = None  # all of it, for a program to read; None if it is too big

    @property
    def path(self) -> str:
        return shown(self.parts)

    @property
    def date(self) -> str:
        """As 2026-03-09 14:05:33. Empty for one that is no date, or is only a zip's default of 1980."""
        try:
            year, month, day, hour, minute, second = self.saved
            return str(datetime(year, month, day, hour, minute, second)) if year >= 2000 else ""
        except ValueError:
            return ""


@dataclass
class Found:
    files: list[File] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    repos: set[Parts] = field(default_factory=set)

    def skip(self, parts: Parts, reason: str) -> None:
        self.skipped.append(Skipped(shown(parts), reason))


def parts_of(path: Path) -> Parts:
    return () if path == Path() else tuple(map(printable, path.as_posix().split("/")))


def printable(name: str) -> str:
    # A name that is not UTF-8 reaches Python with surrogates, which no report could store.
    return os.fsencode(name).decode("cp1252", "backslashreplace") if _SURROGATE.search(name) else name


def shown(parts: Sequence[str]) -> str:
    return "/".join(parts)


def is_clutter(name: str, in_venv: bool) -> bool:
    """Whether a file or folder was made by a system or a tool, and is not worth a mention."""
    hidden = name.startswith("._") or (name.startswith(".") and not names.is_python(name))
    return hidden or name.lower() in _CLUTTER or (in_venv and name.lower() in _VENV_PARTS)


def in_clutter(parts: Parts, venvs: Collection[Parts]) -> bool:
    return any(is_clutter(part, parts[:depth] in venvs) for depth, part in enumerate(parts))


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def may_hold_code(name: str, naming: Naming) -> bool:
    if names.is_python(name) or name.lower().endswith(".txt"):
        return True
    other = (".html", ".htm", ".md", ".json", ".csv", ".yaml", ".yml", ".xml", ".bak", ".log", "~")
    return naming.mentioned_in(name) and not name.lower().endswith(other)


class FileReader:
    """Reads one class's files, and holds only so much of their data."""

    def __init__(self, naming: Naming) -> None:
        self._naming, self._room = naming, _MOST_DATA_BYTES

    def read(self, parts: Parts, root: int, stream: IO[bytes], saved: Saved) -> File:
        data = _read(parts[-1], stream, self._naming)
        is_text = b"\0" not in data[:START_BYTES] and not wrong_format(data[:START_BYTES])
        most = min(MAX_DATA_BYTES if is_text else _LARGEST_PICTURE, self._room)
        contents = data + stream.read(max(0, most + 1 - len(data)))
        if len(contents) > most:
            return File(parts, root, data, saved)
        self._room -= len(contents)
        return File(parts, root, data, saved, contents)


def _read(name: str, stream: IO[bytes], naming: Naming) -> bytes:
    """As much of a file as will be needed: one byte over its limit shows that it is too big."""
    if name == GRADESCOPE_METADATA:
        return stream.read(MAX_METADATA_BYTES + 1)
    start = stream.read(START_BYTES)
    if not may_hold_code(name, naming) or wrong_format(start):
        return start
    return start + stream.read(MAX_PROGRAM_BYTES + 1 - len(start))
