"""Puts one student's files in the order in which they were handed in, where no platform says.

Dates decide, and names break a tie. Google Drive numbers files of one name in no useful order, so its
`NAME(1).py` can be the older one. A file that was only downloaded again is not another attempt.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from grader._model.submission import Skipped, Submission

from . import names

_VERSION = re.compile(r"[ _-]v(\d{1,3})$", re.IGNORECASE)
_COPIED_TOGETHER = timedelta(minutes=2)
_A_COPY = "another copy"
_SOUND_EARLIER = {"old", "draft", "original", "backup", "starter"}  # only breaks a tie


def as_attempts(files: Sequence[Submission], trust_folders: bool = False) -> tuple[Submission, list[Skipped]]:
    """The latest, which holds the earlier ones; and why each other file is not the one that counts.

    Copying changes a file's date, so outside a zip the number of a copy comes first, unless `trust_folders`.
    """
    sitting = sittings(files if trust_folders else _dated_by_number(files))
    folder_dates: dict[str, str] = defaultdict(str)
    for file in files:
        folder_dates[_folder(file)] = max(folder_dates[_folder(file)], file.saved)

    def order(file: Submission) -> tuple[object, ...]:
        folder = _folder(file)
        return _is_a_program(file), sitting[file.file], folder_dates[folder], folder, _by_name(file)

    *earlier, latest = _without_copies(sorted(files, key=order), sitting)
    attempts = {each.file for each in earlier}
    skipped = []
    for file in files:
        if file.file != latest.file:
            why = "an earlier attempt" if file.file in attempts else _A_COPY
            if file.file in attempts and _is_a_program(file) and _is_saved_after(file, latest):
                why += " by the number in its name, though it was saved later"
            skipped.append(Skipped(file.file, f"{why}; this student's program is {latest.file}"))
    numbered = tuple(replace(each, attempts=number, earlier=()) for number, each in enumerate(earlier, 1))
    return replace(latest, attempts=len(earlier) + 1, earlier=numbered), skipped


def is_a_copy(skipped: Skipped) -> bool:
    return skipped.reason.startswith(_A_COPY)


def series_of(file: Submission) -> tuple[str, str]:
    """The same for `NAME.py`, `NAME (1).py` and `NAME_v2.py` in one folder."""
    return _folder(file), _VERSION.sub("", names.stem(file.name)).casefold()


def sittings(files: Sequence[Submission]) -> dict[str, int]:
    """A number for each file, by its date. Those that were saved within moments of each other share one."""
    numbers: dict[str, int] = {}
    number, before = 0, datetime.min
    for file in sorted(files, key=_date):
        if _date(file) - before > _COPIED_TOGETHER:
            number += 1
        numbers[file.file], before = number, _date(file)
    return numbers


def _dated_by_number(files: Sequence[Submission]) -> list[Submission]:
    """Outside a zip, each of a numbered series takes the date of its last."""
    last = {series_of(file): file for file in sorted(files, key=_by_name)}
    return [file if file.is_in_zip else replace(file, saved=last[series_of(file)].saved) for file in files]


def _without_copies(ordered: Sequence[Submission], sitting: dict[str, int]) -> list[Submission]:
    """Of two copies in a row the later stays, as its helpers may be newer. It takes the earlier date."""
    kept: list[Submission] = []
    for file in ordered:
        same = [each for each in kept if _contents(each) == _contents(file)]
        if same and same[-1] is kept[-1]:
            kept[-1] = replace(file, saved=min(file.saved, kept[-1].saved))
        elif not (same and _is_left_over(file, same[0], kept[-1], sitting)):
            kept.append(file)
    return kept


def _is_left_over(copy: Submission, first: Submission, newer: Submission, sitting: dict[str, int]) -> bool:
    """Whether a later download still holds an old file beside the new one, with no date to tell them by."""
    is_beside_the_newer = _folder(copy) == _folder(newer) != _folder(first)
    return is_beside_the_newer and sitting[copy.file] == sitting[newer.file]


def _by_name(file: Submission) -> tuple[object, ...]:
    """A name that was added to, as with `_fixed`, is the later one."""
    stem = names.stem(file.name)
    version = _VERSION.search(stem)
    return (
        _SOUND_EARLIER.isdisjoint(names.words(stem)),
        len(_VERSION.sub("", stem)),
        int(version[1]) if version else 0,
        names.copy_number(posixpath.basename(file.file)),
        file.file,
    )


def _is_a_program(file: Submission) -> bool:
    """A write-up that comes later does not take a program's place."""
    return bool(file.source) or names.is_python(file.name)


def _is_saved_after(file: Submission, other: Submission) -> bool:
    return _date(file) - _date(other) > _COPIED_TOGETHER


def _contents(file: Submission) -> tuple[object, ...]:
    """A document has no source, and so is known by its name."""
    return file.code or file.name, file.attachments


def _date(file: Submission) -> datetime:
    return datetime.fromisoformat(file.saved) if file.saved else datetime.min


def _folder(file: Submission) -> str:
    return posixpath.dirname(file.file)
