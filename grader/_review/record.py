"""What a run graded, kept in its reports folder.

With the stored results, it is enough to write every report again without playing a game. It holds nothing
that the teacher entered. Paths are relative to the reports, so that a course can be moved as a whole.
"""

import hashlib
import os
from pathlib import Path

import msgspec
from msgspec import Struct

from grader._model.exercise import Identity
from grader._model.results import Points, Result, Run

RECORD = ".grader-run.json"
CACHE = ".cache"


class Attempt(Struct, frozen=True):
    stored: str  # the name of its result in the cache
    file: str
    version: str
    score: Points | None
    late: bool
    handed_in: str
    findings: tuple[tuple[str, str], ...]  # the rule and the message of each
    utc_offset: str = ""  # these two are as in `Submission`
    downloaded: str = ""
    in_worksheet: str = ""  # the time that a Moodle worksheet gave, while this attempt was the latest
    file_date: str = ""  # in its zip, where no platform gives a time


class Student(Struct, frozen=True):
    name: str
    id: str | None
    platform: str | None
    attempts: tuple[Attempt, ...]  # the oldest first
    count: int  # a platform may count attempts that it does not give
    replaced: Attempt | None = None  # what an earlier run graded, if this run no longer has it
    row: str = ""  # the key of their row of the class list, where their name alone does not settle it
    signed: tuple[str, ...] = ()  # the names on their work, where `name` is the class list's

    @property
    def file(self) -> str:
        return self.attempts[-1].file

    def as_result(self) -> Result:
        """Enough to find them in a gradebook."""
        return Result(self.file, self.name, None, 0, student_id=self.id, platform=self.platform)


class Options(Struct, frozen=True):
    graded: tuple[str, ...]
    review: str
    gradebook: str | None
    roster: str | None
    column: str | None
    junit: str | None
    fills: bool = True  # a course fills the gradebook itself, for all its assignments at once


class Record(Struct, frozen=True):
    run: Run
    options: Options
    students: tuple[Student, ...]
    exercise: Identity
    # For each entry that names no version: a digest of it, and the version that it was first applied to.
    pins: dict[str, tuple[str, str]] = {}


def read_record(out: Path) -> Record | None:
    try:
        return msgspec.json.decode((out / RECORD).read_bytes(), type=Record)
    except (OSError, ValueError, msgspec.MsgspecError):
        return None


def version_of(source: str) -> str:
    return "v" + hashlib.sha256(source.encode(errors="replace")).hexdigest()[:8]


def from_reports(path: Path, out: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), out.resolve())).as_posix()
    except ValueError:  # on another of Windows' drives
        return path.resolve().as_posix()


def from_here(stored: str, out: Path) -> Path:
    path = Path(os.path.normpath(out.resolve() / stored))
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
