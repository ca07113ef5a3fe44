"""Where no platform says so: which of the files are one student's attempts.

They are if they have the same whole name on them, and either lie side by side in the class's folder, or are
in two downloads of one class. Two namesakes in two classes stay two students.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader._model.naming import Naming
from grader._model.submission import Skipped, Submission

from . import names
from .attempts import as_attempts, series_of, sittings
from .files import File, Parts, is_zip

_SMALLEST_CLASS = 3


class FoundProgram(NamedTuple):
    submission: Submission
    file: File
    is_named: bool  # by the student, and not from where it lies

    @property
    def download(self) -> Parts:
        """The outermost zip that it is in, or else the path that the user gave."""
        parts = self.file.parts
        zips = (depth for depth, part in enumerate(parts, 1) if is_zip(part))
        return parts[: next(zips, min(self.file.root, len(parts) - 1))]

    @property
    def folder(self) -> Parts:
        return self.file.parts[:-1]

    @property
    def who(self) -> tuple[str | None, ...]:
        return self.submission.student_id, *names.words(self.submission.student)


def merged(found: Sequence[FoundProgram], naming: Naming) -> Iterator[Submission | Skipped]:
    named = []
    for each in found:
        if each.is_named and len(names.words(each.submission.student)) > 1:
            named.append(each)
        else:
            yield each.submission
    classes, shared_folders = _classes(named), _folders_of_a_class(named)
    students: dict[tuple[object, ...], list[FoundProgram]] = defaultdict(list)
    for each in named:
        students[classes[each.download], each.who].append(each)
    for theirs in students.values():
        lots = _side_by_side(theirs, shared_folders, naming)
        if len({lot[0].download for lot in lots}) == len(lots):
            lots = [theirs]
        for lot in lots:
            latest, others = as_attempts([each.submission for each in lot])
            yield latest
            yield from others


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


def _folders_of_a_class(found: Sequence[FoundProgram]) -> set[Parts]:
    """In any other folder, which is one student's own, a second program is a draft and not an attempt."""
    students: dict[Parts, set[object]] = defaultdict(set)
    for each in found:
        students[each.folder].add(each.who)
    given = {each.folder for each in found if len(each.folder) <= each.file.root}
    return given | {folder for folder in students if len(students[folder]) > 1}


def _side_by_side(
    theirs: Sequence[FoundProgram], shared_folders: set[Parts], naming: Naming
) -> list[list[FoundProgram]]:
    """The files with one name on them, in lots that lie in one folder and are one student's."""
    numbered: dict[object, list[FoundProgram]] = defaultdict(list)
    for each in theirs:
        numbered[series_of(each.submission)].append(each)
    lots: list[list[FoundProgram]] = []
    for series in numbered.values():
        beside = [lot for lot in lots if lot[0].folder == series[0].folder in shared_folders]
        same = [lot for lot in beside if _is_renamed(lot[0].submission, series[0].submission, naming)]
        if same:
            same[0] += series
        else:
            lots.append(series)
    return lots


def _is_renamed(one: Submission, other: Submission, naming: Naming) -> bool:
    """Whether two files with one student's name differ as attempts do, and not as namesakes' files would."""
    own_words = set(names.words(one.student))
    first, second = (set(names.words(series_of(each)[1])) for each in (one, other))
    if own_words.isdisjoint(first) or own_words.isdisjoint(second):  # a first line alone may be copied
        return False
    added = [word for word in (first ^ second) - own_words if not _labels_an_attempt(word, naming)]
    if any(re.search(r"\d", word) for word in added):  # it may be an id, or a class
        return False
    return not added or len(set(sittings([one, other]).values())) > 1


def _labels_an_attempt(word: str, naming: Naming) -> bool:
    return names.describes_work(word, naming) or not names.sure_words(word)
