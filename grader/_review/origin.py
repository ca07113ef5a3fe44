"""What a folder of reports was made from: which assignment, and which state of the review file."""

import hashlib
from pathlib import Path

import msgspec

from grader._assignment.folders import find_settings, shipped_names
from grader._exercises import LOADER
from grader._model.assignment import Assignment
from grader._model.review import Review

from .record import from_reports

ORIGIN = ".grader-assignment.json"


class Origin(msgspec.Struct, frozen=True):
    """Reports that have no such record give the first field in results.json."""

    assignment: str
    source: str | None = None  # a shipped name, or the path of its settings from the reports
    scenarios: tuple[str, ...] = ()  # a digest of each
    review: str = ""  # a digest of the review that the reports hold

    def with_review(self, review: Review) -> "Origin":
        return msgspec.structs.replace(self, review=_digest(review))

    def holds(self, review: Review) -> bool:
        """Whether the reports are known to be up to date with this review."""
        return _digest(review) == (self.review or _digest(Review()))

    def as_file(self) -> dict[str, bytes]:
        return {ORIGIN: msgspec.json.encode(self)}


def origin_of(assignment: Assignment, out: Path) -> Origin:
    _, scenarios = LOADER.as_written(assignment)
    digests = tuple(_digest(each.data) for each in scenarios.values())
    return Origin(assignment.name, source_of(assignment, out), digests)


def source_of(assignment: Assignment, out: Path) -> str:
    if assignment.option in shipped_names():
        return assignment.option
    return from_reports(find_settings(assignment.option), out)


def read_origin(out: Path) -> Origin | None:
    for name in (ORIGIN, "results.json"):
        try:
            return msgspec.json.decode((out / name).read_bytes(), type=Origin)
        except (OSError, ValueError, msgspec.MsgspecError):
            continue
    return None


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:12]
