"""Finds and reads the review file. A mistake in it is a `UsageError` with its line."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any
from zoneinfo import available_timezones

import msgspec

from grader._assignment.documents import Document, parse_documents
from grader._assignment.misfits import unknown
from grader._assignment.slips import Conventions
from grader._errors import UsageError
from grader._intake.text import read_text
from grader._model.review import REVIEW_FORMAT, LatePolicy, Review, moment

CONVENTIONS = Conventions(
    prose=("text", "reason", "code"), prose_below=("everyone",), most_bytes=5_000_000, most_values=300_000
)
REVIEWS = "reviews"  # the folder that holds a course's
Shared = Mapping[str, Any]  # what a course says for one assignment, under the review file's own keys


@dataclass(frozen=True)
class ReviewFile:
    review: Review  # with what the course says, where the file itself is silent
    document: Document
    own: Review  # the file alone
    from_course: frozenset[tuple[str, str]]  # each setting that the course gave, as ("late", "due")
    overruled: tuple[str, ...] = ()  # the settings that the course gives otherwise

    @classmethod
    def empty(cls) -> "ReviewFile":
        return parse(Path(), "")


@cache
def time_zones() -> set[str]:
    """Listing them opens hundreds of files."""
    return available_timezones()


def beside(out: Path) -> Path:
    """Where it is by default: outside the reports, so that deleting them loses nothing."""
    folder = out if out.name not in ("", "..") else out.resolve()
    return folder.parent / f"{folder.name}.review.yaml"


def is_among(path: Path, graded: Sequence[Path]) -> bool:
    """Whether a student could have put it there."""
    places = (path.parent.resolve() / path.name, path.resolve())
    return any(place.is_relative_to(folder.resolve()) for place in places for folder in graded)


def check_place(path: Path, graded: Sequence[Path], out: Path) -> None:
    if is_among(path, graded):
        raise UsageError(
            f"{path}: a review file is never taken from among the submissions. "
            "Give --review a file outside the folders that you grade."
        )
    if is_among(path, [out]):
        raise UsageError(
            f"{path}: deleting the reports would lose this file. Give --review one outside {out}."
        )


def text_of(path: Path) -> str:
    return read_text(path, CONVENTIONS.most_bytes) if path.exists() else ""


def parse(path: Path, text: str, shared: Shared | None = None) -> ReviewFile:
    documents = parse_documents(path, text, CONVENTIONS) or [Document(path, {}, {(): 1})]
    if len(documents) > 1:
        raise documents[1].error("a review file is one set of `key: value` lines. Join this to the first.")
    [document] = documents
    stated = document.data.get("format", REVIEW_FORMAT) if isinstance(document.data, dict) else REVIEW_FORMAT
    if str(stated) != str(REVIEW_FORMAT):
        raise document.error(f"this grader reads format {REVIEW_FORMAT}. Install a newer one.", "format")
    own = document.convert(Review)
    check_late_policy(document, own.late, "late")
    values, from_course = _with_shared(document.data, shared or {})
    review = replace(document, data=values).convert(Review) if from_course else own
    for name, entry in review.students.items():
        check_date(document, entry.extension, "students", name, "extension")
        check_date(document, entry.handed_in, "students", name, "handed_in")
        for time in entry.earlier_handed_in:
            check_date(document, time, "students", name, "earlier_handed_in")
        for title, points in entry.marks.items():
            if problem := _wrong_with_mark(review, title, points):
                raise document.error(problem, "students", name, "marks", title)
    theirs = msgspec.convert(shared or {}, Review, strict=False)
    return ReviewFile(review, document, own, from_course, tuple(_differences(review, theirs, shared or {})))


def _differences(review: Review, course: Review, shared: Shared) -> Iterator[str]:
    yield from (
        key for key in shared.get("late", {}) if getattr(review.late, key) != getattr(course.late, key)
    )
    yield from (title for title, most in course.hand_marked.items() if review.hand_marked[title] != most)
    if "attempts" in shared and review.attempts != course.attempts:
        yield "attempts"


def _with_shared(own: dict[str, Any], shared: Shared) -> tuple[dict[str, Any], frozenset[tuple[str, str]]]:
    """The file's values, filled out with the course's; and which those are."""
    values, taken = dict(own), set()
    for key, value in shared.items():
        if isinstance(value, dict):
            values[key] = value | own.get(key, {})
            taken |= {(key, name) for name in value.keys() - own.get(key, {})}
        elif key not in own:
            values[key] = value
            taken.add((key, ""))
    return values, frozenset(taken)


def check_late_policy(document: Document, policy: LatePolicy, *place: str) -> None:
    check_date(document, policy.due, *place, "due")
    if policy.zone and policy.zone not in time_zones():
        fix = "Write it like America/New_York, Europe/London or UTC."
        raise document.error(f"`{policy.zone}` is not a time zone. {fix}", *place, "zone")


def _wrong_with_mark(review: Review, title: str, points: float) -> str:
    if not review.hand_marked:
        return f"`{title}` is not a hand-marked line. List it under `hand_marked`, with its points."
    if title not in review.hand_marked:
        return unknown("hand-marked line", title, list(review.hand_marked))
    most = review.hand_marked[title]
    return f"`{title}` is out of {most:g}, so it cannot earn {points:g}." if points > most else ""


def check_date(document: Document, text: str, *place: str) -> None:
    try:
        if text:
            moment(text)
    except ValueError:
        fix = "Write it like 2026-03-09 or 2026-03-09 15:30, with the year first and no time zone."
        raise document.error(f"`{text}` is not clear as a date. {fix}", *place) from None
