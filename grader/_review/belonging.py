"""Keeps a review file to the assignment that it was written for.

No one fact tells assignments apart. Two courses can share a name, a course can be moved, and its scenarios
can be edited. So the place, the name, the scenarios and the students' programs are weighed together.

What a file was written for is known from a hidden note beside it, which outlasts the reports and spares the
teacher's own text. A file that has no note is known by what it says itself, or else by the last reports.
"""

import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader._assignment.folders import shipped_names
from grader._errors import UsageError
from grader._files import write_atomically
from grader._model.review import Review

from .file import REVIEWS, ReviewFile, beside
from .origin import Origin, read_origin
from .record import Record, from_here, from_reports, read_record


class Subject(msgspec.Struct, frozen=True):
    """An assignment as a class did it. What is not known is empty."""

    name: str
    place: str = ""  # a shipped name, or the full path of its settings
    from_review: str = ""  # the same from the review file's folder, which stays true when both are moved
    scenarios: tuple[str, ...] = ()  # digests
    programs: tuple[str, ...] = ()  # versions


class _Note(msgspec.Struct, frozen=True):
    subject: Subject
    # What the file itself said then.
    assignment: str = ""
    assignment_from: str = ""


def subject_of(origin: Origin, out: Path, review_path: Path, programs: Iterable[str]) -> Subject:
    place = from_review = origin.source or ""
    if place and place not in shipped_names():
        settings = from_here(place, out)
        place, from_review = settings.resolve().as_posix(), from_reports(settings, review_path.parent)
    return Subject(origin.assignment, place, from_review, origin.scenarios, tuple(sorted(set(programs))))


def subject_of_reports(origin: Origin, out: Path, review_path: Path, record: Record) -> Subject:
    programs = (attempt.version for student in record.students for attempt in student.attempts)
    return subject_of(origin, out, review_path, programs)


def check_belongs(file: ReviewFile, now: Subject, out: Path, adopt: bool = False) -> None:
    """Raises a `UsageError` if the file is another assignment's, unless the teacher will `adopt` it."""
    review, path = file.own, file.document.path
    note = _what_is_known(review, path, out)
    is_the_same = note is not None and _is_same(note.subject, now, path.parent)
    old_names = (note.assignment, note.subject.name) if note and is_the_same else ()
    if review.assignment not in ("", now.name, *old_names):
        raise file.document.error(
            f"this review is of the assignment {review.assignment}, not {now.name}, so it was not used.\n"
            f"{_advice(path, out)}\n"
            f"If you do mean it for {now.name}, change this line to `assignment: {now.name}`.",
            "assignment",
        )
    is_blank = replace(review, assignment="", assignment_from="") == Review()
    if note is None or is_the_same or is_blank or adopt:
        return
    if review.assignment == now.name != note.subject.name:  # the teacher has named the new one
        return
    raise UsageError(
        f"{path}: this review is of another assignment, {_described(note.subject, now)}, "
        f"so it was not used.\n{_advice(path, out)}\n"
        "If you do mean the file for this one, run `grader grade` once with --adopt-review."
    )


def remember(file: ReviewFile, now: Subject) -> None:
    """Note what the file is being used for. In a folder that cannot be written to, the reports still know."""
    review, path = file.review, file.document.path
    note = _Note(now, review.assignment, review.assignment_from)
    with suppress(OSError):
        if not path.exists():
            note_beside(path).unlink(missing_ok=True)
        elif note != _read_note(path):
            write_atomically(note_beside(path), msgspec.json.encode(note))


def is_noted_as(path: Path, option: str) -> bool:
    """Whether the file was last used for the assignment that this --assignment gives."""
    note = _read_note(path)
    if note is None or option in shipped_names():
        return note is not None and note.subject.place == option
    return (path.parent / note.subject.from_review).resolve().is_relative_to(Path(option).resolve())


def _what_is_known(review: Review, path: Path, out: Path) -> _Note | None:
    """What the file was last used for, from the best source that there is."""
    note = _read_note(path)
    # A file that was written for another place has been put where the noted one was.
    if note and review.assignment_from in ("", note.assignment_from, note.subject.place):
        return note
    if review.assignment_from:
        versions = tuple(entry.version for entry in review.students.values() if entry.version)
        return _Note(Subject(review.assignment, review.assignment_from, programs=versions))
    record = read_record(out)
    if record and from_here(record.options.review, out).resolve() == path.resolve():
        return _Note(subject_of_reports(read_origin(out) or Origin(record.run.assignment), out, path, record))
    return None


def _is_same(earlier: Subject, now: Subject, folder: Path) -> bool:
    """Whether `now` is the `earlier` assignment, perhaps edited, moved or copied."""
    same_name = earlier.name in ("", now.name)
    same_scenarios = mostly_shared(earlier.scenarios, now.scenarios)
    same_programs = mostly_shared(earlier.programs, now.programs)
    # An edit changes one of these, and so does handing in again. Next week's work changes more.
    is_alike = sum([same_name, same_scenarios, same_programs]) >= 2
    if not (
        same_name or earlier.scenarios or earlier.programs
    ):  # too little is known to take a new name for an edit
        return False
    if earlier.place in ("", now.place):
        return is_alike
    is_the_same_work = is_alike and same_programs and bool(earlier.programs)
    if earlier.place in shipped_names():  # the teacher may have made it their own, to change its points
        return same_name and is_the_same_work
    is_still_there = _exists(Path(earlier.place))
    if earlier.from_review in ("", now.from_review):  # the whole course was copied, or moved
        return is_the_same_work if is_still_there else is_alike
    if is_still_there or _exists(folder / earlier.from_review):
        return False
    return is_the_same_work  # the assignment alone was moved


def mostly_shared(some: Collection[str], others: Collection[str]) -> bool:
    """Whether half of the smaller lot is in both. What is not known counts against nothing."""
    return 2 * len(set(some) & set(others)) >= min(len(some), len(others))


def _exists(settings: Path) -> bool:
    """An assignment can be a folder of scenarios, with no file of settings."""
    return os.path.exists(settings) or any(settings.parent.glob("*.y*ml"))


def _described(earlier: Subject, now: Subject) -> str:
    if earlier.place in ("", now.place):
        return "the one that was graded here before"
    if earlier.place in shipped_names():
        return f"the grader's own {earlier.name}"
    return f"the one in {Path(earlier.place).parent}"


def _advice(path: Path, out: Path) -> str:
    if path.parent.name == REVIEWS and path.stem == out.name:
        return "In course.yaml, give new work a new name. Or move this file away, to start its review afresh."
    if path.resolve() != beside(out).resolve():
        return "Give this assignment a review of its own: name another file with --review."
    folders = (out.parent / f"reports-{number}" for number in count(2))
    unused = next(each for each in folders if not each.exists() and not beside(each).exists())
    return f"Give this assignment its own reports and review: add --out {unused}"


def note_beside(path: Path) -> Path:
    file = path.resolve()
    return file.with_name(f".{file.name}.json")


def _read_note(path: Path) -> _Note | None:
    try:
        return msgspec.json.decode(note_beside(path).read_bytes(), type=_Note)
    except (OSError, ValueError, msgspec.MsgspecError):
        return None
