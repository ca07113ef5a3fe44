"""Saves one change to the review file, and leaves the rest of it as the teacher typed it.

The file is locked against other processes, read afresh, and replaced whole or not at all.
"""

import codecs
import copy
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

import msgspec
from filelock import FileLock, Timeout

from grader._errors import UsageError
from grader._files import write_atomically
from grader._intake.text import decoded, read_bytes
from grader._model.review import REVIEW_FORMAT, Review

from .belonging import Subject, remember
from .file import CONVENTIONS, ReviewFile, Shared, parse, text_of
from .splicing import spliced

T = TypeVar("T")
Written = dict[str, Any]  # a review as plain values, in which what was typed is still text

_PATIENCE = 30  # seconds
_one_thread_at_a_time = Lock()


class Refused(Exception):
    """The file is unchanged. The message is for the teacher."""


def edit(
    path: Path, subject: Subject, change: Callable[[ReviewFile, Written], T], shared: Shared | None = None
) -> T:
    """Have `change` alter a copy of the file's values, and save what it altered. Returns what it returns."""
    with _locked(path):
        stored, text = _stored(path), text_of(path)
        file = parse(path, text, shared)
        values = copy.deepcopy(file.document.data)
        outcome = change(file, values)
        if values == file.document.data:
            return outcome
        if not decoded(stored).is_unicode:  # if its letters were misread, a save would make that permanent
            raise Refused(f"{path} is not saved as UTF-8. Open it in your editor, and save it as UTF-8.")
        values = _signed(values, subject)
        text = spliced(text, file.document.data, values)
        edited = _read_back(path, text, values, shared)
        if path.exists() and not os.access(path, os.W_OK):  # a rename would replace it all the same
            raise Refused(f"{path} is read-only.")
        if _stored(path) != stored:  # an editor takes no lock
            raise Refused("The review file was changed at the same moment. Try again.")
        write_atomically(path.resolve(), encoded_like(text, stored), durably=True)
        remember(edited, subject)
    return outcome


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    file = path.resolve()
    lock = FileLock(file.with_name(f".{file.name}.lock"))
    with _one_thread_at_a_time:
        try:
            with suppress(NotImplementedError):  # some network drives have no locks
                lock.acquire(timeout=_PATIENCE, poll_interval=0.01)
        except Timeout:
            raise Refused("Another `grader review` is holding the review file. Stop that one.") from None
        try:
            yield
        finally:
            lock.release()


def _stored(path: Path) -> bytes:
    return read_bytes(path, CONVENTIONS.most_bytes) if path.exists() else b""


def _signed(values: Written, subject: Subject) -> Written:
    """The values, headed by the assignment that they are for, so that a copy of the file is known too."""
    heading: Written = {"format": REVIEW_FORMAT, "assignment": subject.name}
    if subject.place:
        heading["assignment_from"] = subject.place
    return heading | values | {key: heading[key] for key in heading if key != "format"}


def _read_back(path: Path, text: str, values: Written, shared: Shared | None) -> ReviewFile:
    """The new file, once it is sure to be read as was meant."""
    try:
        file = parse(path, text, shared)
    except UsageError as error:
        raise Refused(f"That would spoil the review file. {error}") from None
    if file.own != msgspec.convert(values, Review, strict=False):
        raise Refused(f"This part of {path} cannot be changed from here. Change it in an editor.")
    return file


def encoded_like(text: str, like: bytes) -> bytes:
    """UTF-8, with the line ends of the file that it replaces, and its BOM if it had one."""
    line_end = "\r\n" if b"\r" in like else "\n"
    has_bom = like.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return text.replace("\n", line_end).encode("utf-8-sig" if has_bom else "utf-8")
