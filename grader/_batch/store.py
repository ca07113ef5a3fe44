"""Keeps each result on disk as soon as it is known, under a key that covers all that could change it.

A result is there whole or not at all, and one that cannot be read counts as missing. Only files with the
store's own kind of name are ever deleted.
"""

import hashlib
import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import msgspec

from grader import __version__
from grader._files import write_atomically
from grader._model.results import Result
from grader._model.submission import Submission

from .job import Job

_CODE = (".py", ".yaml", ".html", ".css", ".js")
_OURS = re.compile(r"[0-9a-f]{64}\.json(\.\d+\.tmp)?")


class _Entry(msgspec.Struct):
    result: Result
    final: bool  # the machine had no part in it, so another run would give the same


class Store:
    def __init__(self, folder: Path, job: Job, environment: object) -> None:
        """`environment` is the class's Python, its installed modules and the protection in force."""
        self._folder = folder.absolute()  # a worker may have another current folder
        self._common = repr((job, environment, __version__, code_digest())).encode()
        folder.mkdir(parents=True, exist_ok=True)

    def path(self, submission: Submission) -> Path:
        # A hand-in that has only moved, as to a later download, is not played again.
        anywhere = replace(submission, file="", attempts=1)
        key = hashlib.sha256(self._common + ascii(anywhere).encode()).hexdigest()
        return self._folder / f"{key}.json"

    def load(self, submission: Submission) -> Result | None:
        result = read_result(self.path(submission))
        return result and replace(result, file=submission.file, attempts=submission.attempts)

    def is_final(self, submission: Submission) -> bool:
        entry = _entry(self.path(submission))
        return entry is not None and entry.final

    def save(self, submission: Submission, result: Result, final: bool) -> None:
        """A result that is not `final` serves this run's reports only."""
        write_atomically(self.path(submission), msgspec.json.encode(_Entry(result, final)))

    def keep_only(self, submissions: list[Submission]) -> None:
        wanted = {self.path(submission) for submission in submissions}
        for path in self._folder.iterdir():
            if _OURS.fullmatch(path.name) and path not in wanted:
                path.unlink(missing_ok=True)


def read_result(path: Path) -> Result | None:
    entry = _entry(path)
    return entry.result if entry else None


def _entry(path: Path) -> _Entry | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Entry)
    except (FileNotFoundError, msgspec.MsgspecError):
        return None


@lru_cache
def code_digest() -> str:
    """A grader installed from git can change while its version does not."""
    package = Path(__file__).parent.parent
    files = sorted(path for path in package.rglob("*") if path.suffix in _CODE)
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
