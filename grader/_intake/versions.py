"""Where no platform says so: which of the files are one student's attempts.

They are if they have the same whole name on them, and either lie side by side as `NAME.py`, `NAME (1).py`
and `NAME_v2.py`, or are in two downloads of one class. Two namesakes in two classes stay two students.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from grader._model.submission import Skipped, Submission

from . import names
from .files import File, Parts

_VERSION = re.compile(r"[ _-]v(\d{1,3})$", re.IGNORECASE)
_SMALLEST_CLASS = 3


class FoundProgram(NamedTuple):
    submission: Submission
    file: File
    is_named: bool  # by the student, and not from where it lies

    @property
    def download(self) -> Parts:
        return self.file.parts[: min(self.file.root, len(self.file.parts) - 1)]

    @property
    def who(self) -> tuple[str | None, ...]:
        return self.submission.student_id, *names.words(self.submission.student)


def merged(found: Sequence[FoundProgram]) -> Iterator[Submission | Skipped]:
    named = []
    for each in found:
        if each.is_named and len(names.words(each.submission.student)) > 1:
            named.append(each)
        else:
            yield each.submission
    classes = _classes(named)
    students: dict[tuple[object, ...], list[FoundProgram]] = defaultdict(list)
    for each in named:
        students[classes[each.download], each.who].append(each)
    for theirs in students.values():
        copies: dict[tuple[Parts, str], list[FoundProgram]] = defaultdict(list)
        for each in theirs:
            copies[each.file.parts[:-1], _VERSION.sub("", _stem(each)).casefold()].append(each)
        series = [sorted(each, key=_number) for each in copies.values()]
        series.sort(key=lambda each: (each[-1].file.saved, each[-1].file.parts))
        if len({each[0].download for each in series}) == len(series):
            series = [[one for each in series for one in each]]
        for attempts in series:
            yield from _latest(attempts)


def _classes(found: Sequence[FoundProgram]) -> dict[Parts, Parts]:
    """For each download, the largest that holds most of its students."""
    students: dict[Parts, set[object]] = defaultdict(set)
    for each in found:
        students[each.download].add(each.who)
    large = [each for each in students if len(students[each]) >= _SMALLEST_CLASS]
    large.sort(key=lambda each: -len(students[each]))
    return {
        download: next((other for other in large if 2 * len(own & students[other]) > len(own)), download)
        for download, own in students.items()
    }


def _stem(found: FoundProgram) -> str:
    return names.stem(found.submission.name)


def _number(found: FoundProgram) -> tuple[int, int]:
    version = _VERSION.search(_stem(found))
    return int(version[1]) if version else 0, names.copy_number(found.file.parts[-1])


def _latest(attempts: list[FoundProgram]) -> Iterator[Submission | Skipped]:
    latest = attempts[-1]
    # Downloading twice is not handing in twice.
    distinct = {(each.file.parts[-1], each.file.data): each.submission for each in attempts}
    earlier = [each for each in distinct.values() if each is not latest.submission]
    for each in attempts[:-1]:
        why = "an earlier attempt" if each.submission in earlier else "another copy"
        yield Skipped(each.file.path, f"{why}; this student's program is {latest.file.path}")
    numbered = tuple(replace(each, attempts=number) for number, each in enumerate(earlier, 1))
    yield replace(latest.submission, attempts=len(distinct), earlier=numbered)
