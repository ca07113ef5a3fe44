"""Read who handed in a file, and when, from the path that a course platform gave it.

Only the path is looked at. It gives a `Provenance`, or None if it has no platform's shape. Where a teacher
could have chosen that shape too, the origin is `guessed`, and `owners` checks it against the programs.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from grader._model.naming import Naming

from .dates import read_time
from .names import first_name_first

_CANVAS = re.compile(
    r"(?P<name>[^\sA-Z.]+?)_(?P<late>(?:LATE|late)_)?(?P<id>[1-9]\d*)_"
    r"(?:(?P<serial>[1-9]\d{2,})_(?P<file>.+)|(?:text|link)\.html)"
)
_CANVAS_QUIZ = re.compile(
    r"(?P<name>[^\sA-Z.]*?)(?P<id>[1-9]\d*)_question_\d+_(?P<serial>[1-9]\d*)_(?P<file>.+)"
)
_YEAR = re.compile(r"20\d\d")
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{5})_(?:(?P<serial>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
_LEADING_LOGIN = re.compile(r"^(?=\S*[\d@])\S{3,} (?=\S+ \S)")  # as in "mq204 Mara Quill"
_BLACKBOARD = re.compile(
    r"(?P<who>.+_(?P<id>[^_]+))_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|(?P<receipt>\.txt))?"
)
_BRIGHTSPACE = re.compile(
    r"(?P<who>(?P<id>\d+)-\d+) - (?:(?P<number>[A-Za-z]{0,3}\d+)[ _-]+)?(?P<name>.+?) ?- "
    r"(?P<date>[^-]*?\d[^-]*?)(?P<year>20\d\d),? (?P<hour>[0-2]?\d)[_:.]?(?P<minute>[0-5]\d)"
    r"\s?(?P<half>[AP]M)?(?: - (?P<file>.+))?"
)
_SCHOOLOGY = re.compile(r"(?P<name>.+?)(?: - (?P<id>\S+))?")
_REVISION = re.compile(r"Revision (?P<number>\d+) - (?:(?P<late>Late)|On time)", re.IGNORECASE)
_GRADESCOPE = re.compile(r"submission_(\d{5,})")


@dataclass(frozen=True)
class Provenance:
    platform: str
    label: str  # shared by all of one student's files
    id: str | None = None
    student: str | None = None
    file: str | None = None  # the student's own name for it, where the platform wrapped that
    late: bool = False
    attempt: tuple[int, ...] = ()  # a later one is greater
    serial: int = 0  # the order of uploads
    receipt: bool = False
    guessed: bool = False  # a teacher's own name for a file or folder could have this shape
    download: tuple[str, ...] = ()  # the folders above the label

    @property
    def place(self) -> tuple[str, ...]:
        return (*self.download, self.label)

    @property
    def handed_in(self) -> str:
        """Where the platform tells attempts apart by their times."""
        try:
            year, month, day, hour, minute = self.attempt[:5]
            return datetime(year, month, day, hour, minute).isoformat(" ", "minutes")
        except ValueError:
            return ""

    @property
    def identity(self) -> tuple[str, ...]:
        """The same for one student in every download. A label without an id means nothing outside its own."""
        return (self.platform, self.label) if self.id else (self.platform, *self.place)


def identify(parts: Sequence[str], naming: Naming, root: int = 0) -> Provenance | None:
    """The origin of the file at `parts`, of which the user gave the first `root`."""
    parts = [unicodedata.normalize("NFC", part) for part in parts]
    last = len(parts) - 1
    for depth, part in enumerate(parts):
        following = parts[depth + 1] if depth < last else ""
        origin = _moodle(part) or _blackboard(part) or _brightspace(part) or _schoology(part, following)
        if origin := origin or (_gradescope(part) if following else None):
            return _placed(origin, parts, depth)
    # Canvas's pattern is the loosest: the name of the download itself could fit it, and merge a class.
    for depth in range(last, min(root, last) - 1, -1):
        if origin := _canvas(parts[depth], naming):
            return _placed(origin, parts, depth)
    return None


def _placed(origin: Provenance, parts: Sequence[str], depth: int) -> Provenance:
    labels_the_file = depth == len(parts) - 1
    file = origin.file if labels_the_file and origin.file else parts[-1]
    return replace(origin, download=tuple(parts[:depth]), file=file)


def _canvas(part: str, naming: Naming) -> Provenance | None:
    if found := _CANVAS_ANONYMOUS.fullmatch(part):
        student = f"Anonymous {found['id']}"
    elif found := _CANVAS_QUIZ.fullmatch(part) or _CANVAS.fullmatch(part):
        student = found["name"]
        if _YEAR.fullmatch(found["serial"] or "") or naming.mentioned_in(student):
            return None  # period_3_2026_fall
    else:
        return None
    return Provenance(
        "canvas",
        f"{re.sub('[_-]', '', student)}_{found['id']}",  # a quiz keeps the name's words apart
        found["id"],
        student,
        found["file"],
        late=bool(found.groupdict().get("late")),
        serial=int(found["serial"] or 0),
        guessed=found.re is not _CANVAS_ANONYMOUS,
    )


def _moodle(part: str) -> Provenance | None:
    if not (found := _MOODLE.fullmatch(part)):
        return None
    name, number = found["name"], found["id"]
    student = f"{name} {number}" if name == "Participant" else _LEADING_LOGIN.sub("", name)
    return Provenance("moodle", f"{name}_{number}", number, student, found["file"])


def _blackboard(part: str) -> Provenance | None:
    if not (found := _BLACKBOARD.fullmatch(part)):
        return None
    when = tuple(map(int, found["when"].split("-")))
    receipt = bool(found["receipt"])
    return Provenance(
        "blackboard", found["who"], found["id"], file=found["file"], attempt=when, receipt=receipt
    )


def _brightspace(part: str) -> Provenance | None:
    if not (found := _BRIGHTSPACE.fullmatch(part)):
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour %= 12
    if found["half"] == "PM":
        hour += 12
    time = read_time(f"{found['date']}{found['year']} {hour:02}:{found['minute']}")
    when = tuple(map(int, re.findall(r"\d+", time)))
    label, student = f"{found['who']} {found['name']}", first_name_first(found["name"])
    return Provenance(
        "brightspace", label, found["number"] or found["id"], student, found["file"], attempt=when
    )


def _schoology(part: str, following: str) -> Provenance | None:
    if not ((revision := _REVISION.fullmatch(following)) and (found := _SCHOOLOGY.fullmatch(part))):
        return None
    student, attempt = first_name_first(found["name"]), (int(revision["number"]),)
    late, guessed = bool(revision["late"]), not found["id"]
    return Provenance("schoology", part, found["id"], student, late=late, attempt=attempt, guessed=guessed)


def _gradescope(part: str) -> Provenance | None:
    found = _GRADESCOPE.fullmatch(part)
    return Provenance("gradescope", part, serial=int(found[1]), guessed=True) if found else None
