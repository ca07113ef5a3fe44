"""Spares drawing a page again when all that it is drawn from is the same.

Students' pages are most of the cost of a class's reports, and one new hand-in or comment changes only one.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from grader._model.results import Result

INDEX = ".grader-pages.json"


class DrawnPages:
    def __init__(self, out: Path, setting: object) -> None:
        """`setting` is all else that a page depends on: the assignment, and the grader's own version."""
        self._out, self._setting = out, ascii(setting).encode()
        self._before: dict[str, str] = {}  # the digest of each page, by that of what it was drawn from
        self._now: dict[str, str] = {}
        with suppress(OSError, ValueError, msgspec.MsgspecError):
            self._before = msgspec.json.decode((out / INDEX).read_bytes(), type=dict[str, str])

    def page(self, name: str, result: Result, draw: Callable[[], bytes]) -> bytes:
        """The page that the reports have under this name, if it is what `draw` would give."""
        # Files' paths change with each download, and are on no page.
        history = tuple(replace(attempt, file="") for attempt in result.history)
        shown = replace(result, file="any" if result.file else "", history=history)
        key = _digest(self._setting + name.encode() + msgspec.json.encode(shown))
        page = b""
        with suppress(OSError):
            page = (self._out / name).read_bytes() if key in self._before else b""
        if _digest(page) != self._before.get(key):
            page = draw()
        self._now[key] = _digest(page)
        return page

    def index(self) -> bytes:
        """To keep with the new reports."""
        return msgspec.json.encode(self._now)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
