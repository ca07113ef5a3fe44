"""Makes the change that a page asks for, unless it would overwrite what that page has not seen.

A change that the file already holds does nothing, so one can safely be sent twice.
"""

from collections import defaultdict

import msgspec

from grader._review.editing import Refused, Written
from grader._review.marking import MarkedClass
from grader._source import Place

from . import fields
from .boxes import Shown, shown
from .fields import Field, Removed


class Viewing(msgspec.Struct):
    """The program that a student's page shows."""

    student: str = ""  # their file
    version: str = ""


class Change(Viewing, kw_only=True):
    at: tuple[str, str]  # the field's kind and name
    value: Shown | None  # None deletes it
    was: Shown | None  # what the teacher was changing; None for a new row
    line: int | None = None  # of a new comment
    file: str = ""  # that the line is in
    undone: Removed | None = None


class Outcome(msgspec.Struct):
    saved: Shown | None  # what the file holds now
    removed: Removed | None = None
    is_conflict: bool = False


def make(change: Change, marked: MarkedClass, review: Written) -> Outcome:
    """Alters `review`, which holds the values that `marked` was made from."""
    if field := fields.setting(marked, *change.at):
        return _change_field(field, change, review)
    index = _student(change, marked)
    key = marked.key(index)
    entry = dict(review.get("students", {}).get(key, {}))
    place = None if change.line is None else Place(change.file, change.line)
    field = fields.of_student(marked, index, *change.at, place=place)
    outcome = _change_field(field, change, entry)
    if outcome.saved == shown(field.now):
        return outcome
    version = fields.entry_version(marked, index, change.undone)
    fields.put(review, ("students", key), entry)
    fields.set_version(review, key, version)
    if outcome.removed:
        outcome.removed.version = version
    return outcome


def confirm(viewing: Viewing, marked: MarkedClass, review: Written) -> None:
    """Take the student's whole entry to be about the version on the page."""
    key = marked.key(_student(viewing, marked))
    for comment in review.get("students", {}).get(key, {}).get("comments", []):
        comment.pop("version", None)
    fields.set_version(review, key, viewing.version)


def _change_field(field: Field, change: Change, holder: Written) -> Outcome:
    now = shown(field.now)
    wanted = None
    if change.value is not None:
        wanted = field.read(defaultdict(str, {name: text.strip() for name, text in change.value.items()}))
    if shown(wanted) == now:
        return Outcome(now)
    if change.was != now:
        return Outcome(now, is_conflict=True)
    if wanted is None:
        return Outcome(None, field.delete(holder))
    field.write(holder, wanted, change.undone)
    return Outcome(shown(wanted))


def _student(viewing: Viewing, marked: MarkedClass) -> int:
    for index, student in enumerate(marked.students):
        if student.file == viewing.student and marked.counted(index).version == viewing.version:
            return index
    raise Refused("The class has been graded again, and this is no longer the program that counts. Reload.")
