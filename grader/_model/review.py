"""What the teacher has decided: the review file, key for key. Users keep that file, so a key never goes."""

from datetime import datetime, time
from typing import Annotated, Literal

from msgspec import Meta, Struct

REVIEW_FORMAT = 1
MOST_POINTS = 100_000
LONGEST_TEXT = 4000

_Points = Annotated[float, Meta(ge=0, le=MOST_POINTS)]
_Text = Annotated[str, Meta(min_length=1, max_length=LONGEST_TEXT)]


class _Keys(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Adjust(_Keys, frozen=True):
    points: Annotated[float, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]
    reason: _Text
    id: str = ""  # by which the page knows it


class Override(_Keys, frozen=True):
    points: _Points
    reason: _Text


class Remark(_Keys, frozen=True):
    text: _Text
    line: Annotated[int, Meta(ge=1)] | None = None
    file: str = ""  # the helper that `line` is in; by default it is in the main file
    code: str | None = None  # what that line held, by which it is found in a later version
    occurrence: str = ""  # like "2 of 3", where other lines held the same
    version: str = ""  # of the program, where it is not the one that the rest of the entry is about
    id: str = ""  # by which the page knows it


class Entry(_Keys, frozen=True):
    """For one student."""

    adjust: list[Adjust] = []
    override: Override | None = None
    comments: list[Remark] = []
    marks: dict[str, _Points] = {}
    extension: str = ""  # their own due date
    handed_in: str = ""  # in place of what the platform says
    earlier_handed_in: list[str] = []  # the same for each earlier attempt, the oldest first
    waive_late: bool = False
    version: str = ""  # of the program that the teacher was reading

    @property
    def is_about_the_code(self) -> bool:
        return bool(self.adjust or self.override or self.comments or self.marks)


class LatePolicy(_Keys, frozen=True):
    due: str = ""
    per_day: _Points = 0
    most: _Points | None = None
    flat: _Points | None = None  # where a platform says only "late"; by default one day's
    zone: str = ""  # the class's, for a platform that gives times in another
    file_dates: bool = False  # where no platform gives a time, take the file's date in its zip


class Review(_Keys, frozen=True):
    format: int = REVIEW_FORMAT
    assignment: str = ""
    assignment_from: str = ""  # a shipped name or a path, as two assignments can have one name
    late: LatePolicy = LatePolicy()
    attempts: Literal["latest", "best"] = "latest"
    hand_marked: dict[str, _Points] = {}
    everyone: dict[str, _Text] = {}  # by a finding's kind, or its rule
    students: dict[str, Entry] = {}


def moment(text: str) -> datetime:
    """A day alone means its end. Raises ValueError, also for a time zone: all times are the class's own."""
    day, _, clock = text.strip().replace("T", " ").partition(" ")
    start = datetime.strptime(day, "%Y-%m-%d")
    if not clock:
        return datetime.combine(start, time(23, 59))
    return datetime.combine(start, datetime.strptime(clock, "%H:%M:%S"[: 2 + 3 * clock.count(":")]).time())
