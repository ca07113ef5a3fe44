"""Tells whether an assignment must be graded again, without reading it or opening a download."""

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader import __version__
from grader._batch.store import code_digest
from grader._intake.files import VENV_MARKER, is_clutter
from grader._model.review import Review
from grader._output.pages.staging import read_manifest
from grader._review.origin import read_origin
from grader._review.record import CACHE
from grader._review.who_is_who import Answers, Question

from .course_file import Course, CourseItem
from .summary import ItemSummary


class FileStamp(NamedTuple):
    path: str  # within its folder
    contents: str  # a digest
    saved: int  # dates put attempts in order


def stamps(place: Path) -> list[FileStamp]:
    """Of a file, or of each that the grader would look at in a folder."""
    found = []
    for path in _files(place):
        digest, saved = hashlib.sha256(), 0
        with suppress(OSError), path.open("rb") as stream:  # grading says what cannot be read
            saved = int(path.stat().st_mtime)
            while chunk := stream.read(1 << 18):
                digest.update(chunk)
        found.append(FileStamp(os.path.relpath(path, place), digest.hexdigest()[:12], saved))
    return found


def _files(place: Path) -> Iterator[Path]:
    if place.is_file():
        yield place
    for folder, folders, names in os.walk(place):
        in_venv = VENV_MARKER in names
        folders[:] = sorted(name for name in folders if not is_clutter(name, in_venv))
        paths = (Path(folder, name) for name in sorted(names) if not is_clutter(name, in_venv))
        yield from (path for path in paths if path.is_file() and not path.is_symlink())


def inputs_digest(course: Course, item: CourseItem, hand_ins: Sequence[FileStamp], options: object) -> str:
    """Of all that `grader grade` reads for one assignment, apart from the review and the answers."""
    own = [item.folder, item.gradebook, course.roster, course.gradebook]
    files = [(str(path), [each[:2] for each in stamps(path.resolve())]) for path in own if path]
    grader = (__version__, code_digest(), sys.version)
    return _digest((item.name, item.option, str(item.hand_ins), hand_ins, files, options, grader))


def answers_digest(questions: Iterable[Question], answers: Answers) -> str:
    return _digest([(answers.files.get(q.file_label), answers.names.get(q.name_label)) for q in questions])


def is_up_to_date(out: Path, summary: ItemSummary, inputs: str, review: Review, answers: Answers) -> bool:
    taken_in, written = summary.taken_in, read_manifest(out)
    return (
        taken_in.inputs == inputs
        and taken_in.answers == answers_digest(taken_in.questions, answers)
        and summary.origin.holds(review)
        and summary.origin == read_origin(out)
        and bool(written)
        and all((out / name).exists() for name in (*written, CACHE))
    )


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()
