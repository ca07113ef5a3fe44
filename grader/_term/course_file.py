"""Reads course.yaml. Users keep that file, so a key never goes. A mistake is a `UsageError` with its line."""

import os
import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

from grader._assignment.documents import Document, read_documents
from grader._assignment.folders import settings_in, shipped_names
from grader._assignment.misfits import unknown
from grader._assignment.slips import Conventions
from grader._errors import UsageError
from grader._model.review import MOST_POINTS, LatePolicy, moment
from grader._review.file import REVIEWS, Shared, check_date, check_late_policy

COURSE_FORMAT = 1
HAND_INS = "hand-ins"
REPORTS = "reports"
CONVENTIONS = Conventions(prose=("title", "column", "excused"))

_NAME = re.compile(r"[^\W_](?:[\w .-]{0,48}\w)?")  # it names a folder, on any system
# These are folders of the reports, columns of term.csv, or devices on Windows.
_TAKEN = re.compile(
    r"students?|instructor|hand-back|earlier|student_id|section|total_percent|missing|notes|"
    r"con|prn|aux|nul|(?:com|lpt)\d|.*\.(?:html|csv|json|xml)",
    re.IGNORECASE,
)
_Points = Annotated[float, Meta(ge=0, le=MOST_POINTS)]
_Path = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]+\Z", description="a name or a path, on one line")]


class _SaidOnce(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """What can be given for the whole course, and again for one assignment."""

    gradebook: _Path | None = None
    late: LatePolicy = LatePolicy()
    attempts: Literal["latest", "best"] = "latest"
    hand_marked: dict[str, _Points] = {}


class _AssignmentKeys(_SaidOnce, frozen=True, kw_only=True):
    use: _Path
    hand_ins: _Path | None = None
    due: str = ""
    weight: _Points = 1
    open: bool | str = True
    column: str = ""
    excused: list[str] = []


class _CourseKeys(_SaidOnce, frozen=True, kw_only=True):
    format: int = COURSE_FORMAT
    title: str = ""
    roster: _Path | None = None
    assignments: dict[str, _AssignmentKeys]


@dataclass(frozen=True)
class CourseItem:
    """One assignment, as a course lists it. Paths lead from the current folder."""

    name: str
    option: str  # for --assignment: a shipped name, or a path
    hand_ins: Path
    review: Path
    gradebook: Path | None  # its own, such as Moodle's worksheet
    shared: Shared
    weight: float
    open: bool | str  # or the date from which it is
    column: str
    excused: tuple[str, ...]

    @property
    def folder(self) -> Path | None:
        """The teacher's own files for it. None for a shipped assignment."""
        if self.option in shipped_names():
            return None
        path = Path(self.option)
        return path.parent if path.is_file() else path


@dataclass(frozen=True)
class Course:
    document: Document
    title: str
    roster: Path | None
    gradebook: Path | None
    zone: str
    items: dict[str, CourseItem]

    @property
    def root(self) -> Path:
        return self.document.path.parent

    def now(self) -> datetime:
        """On the class's own clock."""
        return datetime.now(ZoneInfo(self.zone) if self.zone else None).replace(tzinfo=None)

    def is_open(self, item: CourseItem) -> bool:
        """Whether students may see it yet. A day alone means its start."""
        if isinstance(item.open, bool):
            return item.open
        has_time = ":" in item.open
        return self.now() >= moment(item.open if has_time else f"{item.open} 00:00")

    def named(self, name: str) -> CourseItem:
        if item := self.get(name):
            return item
        raise UsageError(f"{self.document.path}: {unknown('assignment', name, list(self.items))}")

    def get(self, name: str) -> CourseItem | None:
        return next((item for item in self.items.values() if item.name.casefold() == name.casefold()), None)

    def holding(self, path: Path) -> list[CourseItem]:
        """The assignments among whose hand-ins this lies."""
        return [item for item in self.items.values() if is_within(path, item.hand_ins)]

    def error(self, item: CourseItem, key: str, message: str) -> UsageError:
        return self.document.error(message, "assignments", item.name, key)


def is_within(path: Path, folder: Path) -> bool:
    """By where it lies, or by where a link leads."""
    inside = folder.resolve()
    if os.path.islink(path) and path.parent.resolve().is_relative_to(inside):
        return True
    return path.resolve().is_relative_to(inside)


def read_course(path: Path) -> Course:
    document = _one_document(path)
    keys = document.convert(_CourseKeys)
    for place in document.lines:
        if len(place) == 2 and place[0] == "assignments" and place[1] not in keys.assignments:
            raise document.error(f"`{place[1]}` needs `use` and `hand_ins`, indented below it.", *place)
    if not keys.assignments:
        raise document.error("no assignment is listed. Add one with `grader init`.", "assignments")
    _check_late(document, keys.late, "late")
    course = Course(
        document,
        title=keys.title or path.resolve().parent.name,
        roster=_file(document, keys.roster, "roster"),
        gradebook=_file(document, keys.gradebook, "gradebook"),
        zone=keys.late.zone,
        items={name: _item(document, name, each) for name, each in keys.assignments.items()},
    )
    for item in course.items.values():
        _check_apart(course, item)
    return course


def check_name(name: str) -> str:
    """What is wrong with this as an assignment's name. Empty if nothing is."""
    if not _NAME.fullmatch(name):
        return f"`{name}` will name a folder, so use up to 50 letters, digits and hyphens."
    return f"the reports need the name `{name}` themselves. Choose another." if _TAKEN.fullmatch(name) else ""


def _one_document(path: Path) -> Document:
    documents = read_documents(path, CONVENTIONS) or [Document(path, {}, {(): 1})]
    if len(documents) > 1:
        raise documents[1].error("a course is one set of `key: value` lines. Join this to the first.")
    [document] = documents
    if isinstance(document.data, dict) and str(document.data.get("format", COURSE_FORMAT)) != str(
        COURSE_FORMAT
    ):
        raise document.error(f"this grader reads `format: {COURSE_FORMAT}`. Install a newer one.", "format")
    return document


def _item(document: Document, name: str, keys: _AssignmentKeys) -> CourseItem:
    place = ("assignments", name)
    if problem := check_name(name):
        raise document.error(problem, *place)
    check_date(document, keys.due, *place, "due")
    _check_late(document, keys.late, *place, "late")
    if isinstance(keys.open, str):
        check_date(document, keys.open, *place, "open")
    option = keys.use
    if option not in shipped_names() or _has_own(document, keys):
        option = _from_course(document, option).as_posix()
        if not os.path.exists(option):
            raise document.error(unknown("assignment or folder", keys.use, shipped_names()), *place, "use")
        if option in shipped_names():
            option = f"./{option}"
    return CourseItem(
        name,
        option,
        hand_ins=_from_course(document, keys.hand_ins or f"{HAND_INS}/{name}"),
        review=_from_course(document, f"{REVIEWS}/{name}.yaml"),
        gradebook=_file(document, keys.gradebook, *place, "gradebook"),
        shared=_shared(document.data, document.data["assignments"][name]),
        weight=keys.weight,
        open=keys.open,
        column=keys.column,
        excused=tuple(keys.excused),
    )


def _has_own(document: Document, keys: _AssignmentKeys) -> bool:
    """The teacher's own `caesar` is still theirs once the grader ships one of that name."""
    folder = _from_course(document, keys.use)
    return keys.use != keys.hand_ins and folder.is_dir() and settings_in(folder) is not None


def _shared(course: dict[str, Any], own: dict[str, Any]) -> Shared:
    """An assignment's late policy adds to the course's. Its hand-marked lines take the place of those."""
    shared = {key: (course | own)[key] for key in ("attempts", "hand_marked") if key in course | own}
    due = {"due": own["due"]} if own.get("due") else {}
    return shared | {"late": course.get("late", {}) | own.get("late", {}) | due}


def _check_late(document: Document, policy: LatePolicy, *place: str) -> None:
    if policy.due:
        raise document.error("give each assignment its own `due`, beside its `use`.", *place, "due")
    check_late_policy(document, policy, *place)


def _from_course(document: Document, written: str) -> Path:
    # A course may be written on Windows, and graded by CI on Linux.
    return Path(os.path.normpath(document.path.parent / os.path.expanduser(written.replace("\\", "/"))))


def _file(document: Document, written: str | None, *place: str) -> Path | None:
    if not written:
        return None
    path = _from_course(document, written)
    if not os.path.isfile(path):
        raise document.error(f"there is no file {written}. Put it there, or correct this line.", *place)
    return path


def _check_apart(course: Course, item: CourseItem) -> None:
    """Nothing of the teacher's may lie where a student can put a file, nor the other way round."""
    for own in (course.document.path, item.review):
        if is_within(own, item.hand_ins):
            raise course.error(
                item, "hand_ins", f"this holds {own}. Give the hand-ins a folder of their own."
            )
    if is_within(item.hand_ins, course.root / REPORTS):
        raise course.error(item, "hand_ins", "deleting the reports would lose these. Keep them elsewhere.")
    for key, path in (("roster", course.roster), ("gradebook", course.gradebook)):
        if path and is_within(path, item.hand_ins):
            raise course.document.error(_may_be_a_students(path, item), key)
    for other in course.items.values():
        if other is not item and other.name.casefold() == item.name.casefold():
            raise course.error(other, "", f"`{other.name}` and `{item.name}` are too alike. Rename one.")
        for key, path in (("use", other.folder), ("gradebook", other.gradebook)):
            if path and is_within(path, item.hand_ins):
                raise course.error(other, key, _may_be_a_students(path, item))
        if other.folder and is_within(item.hand_ins, other.folder):
            problem = f"a student's file here could be read as part of {other.folder}. Keep them apart."
            raise course.error(item, "hand_ins", problem)
        if is_within(other.hand_ins, item.hand_ins) and other.hand_ins.resolve() != item.hand_ins.resolve():
            problem = f"this lies among the hand-ins for {item.name}. Give each a folder of its own."
            raise course.error(other, "hand_ins", problem)


def _may_be_a_students(path: Path, item: CourseItem) -> str:
    return f"{path} lies among the hand-ins for {item.name}, so it may be a student's. Move it out."
