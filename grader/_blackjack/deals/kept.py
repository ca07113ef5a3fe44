"""Keeps what follows from an assignment's rules alone, where Python keeps compiled modules.

Planning the sweep and playing the reference's own games take as long as checking a program does, and come
out the same at each check. Nothing of a student's is kept. A read-only installation works it out each time.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import TypeVar

from grader._blackjack.game.rules import Rules
from grader._files import write_atomically

_T = TypeVar("_T")

_FOLDER = Path(__file__).with_name("__pycache__")
_PACKAGE = Path(__file__).parents[2]
_SOURCES = ("_blackjack", "_model", "_session")  # all the code that a kept value can depend on


def kept(work_out: Callable[[Rules], _T]) -> Callable[[Rules], _T]:
    """Like `functools.cache`, but it lasts until the grader's code or its Python changes."""

    @cache
    @wraps(work_out)
    def recall(rules: Rules) -> _T:
        path = _FOLDER / f"{work_out.__name__}.{_digest(rules).hex()[:16]}.pickle"
        with suppress(OSError):
            stamp, _, data = path.read_bytes().partition(b"\n")
            if stamp == _stamp(data):
                value: _T = pickle.loads(data)
                return value
        value = work_out(rules)
        with suppress(OSError):
            data = pickle.dumps(value)
            _FOLDER.mkdir(exist_ok=True)
            write_atomically(path, _stamp(data) + b"\n" + data)
        return value

    return recall


def _stamp(data: bytes) -> bytes:
    """Matches only data that is whole, and that this very code wrote."""
    return hashlib.sha256(_CODE_VERSION + data).hexdigest().encode()


def _code_version() -> bytes:
    """By each file's time and size, as Python tells that a compiled module is out of date."""
    files = []
    for source in _SOURCES:
        for folder, inner, names in os.walk(_PACKAGE / source):
            inner[:] = [name for name in inner if name != "__pycache__"]
            for name in names:
                status = os.stat(os.path.join(folder, name))
                files.append((name, status.st_mtime_ns, status.st_size))
    return _digest((sys.version, sorted(files)))


def _digest(value: object) -> bytes:
    return hashlib.sha256(repr(value).encode()).digest()


_CODE_VERSION = _code_version()  # now, as the files may be upgraded while this code runs
