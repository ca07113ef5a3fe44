"""Writes the term's own reports, from the summary that each assignment has left with its."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from grader._model.term import Term
from grader._output.pages.staging import staged
from grader._output.term import term_files
from grader._review.origin import Origin

from .class_list import read_class_list
from .course_file import Course
from .finding import namings
from .gradebook import TermGradebook, fill_gradebook
from .standing import term_of
from .summary import ItemSummary, summary_of

_TERM_RECORD = ".grader-term.json"
_AS_ORIGIN = Origin("term")  # for when one assignment is graded into the same folder


class TermRecord(msgspec.Struct, frozen=True):
    """What `grader review` needs in order to grade again as the teacher did."""

    course: str  # its file, from the reports
    options: dict[str, Any]  # of the job
    junit: str | None = None


class WholeTerm(NamedTuple):
    term: Term
    gradebook: TermGradebook
    summaries: dict[str, ItemSummary]


def read_term_record(out: Path) -> TermRecord | None:
    try:
        return msgspec.json.decode((out / _TERM_RECORD).read_bytes(), type=TermRecord)
    except (OSError, ValueError, msgspec.MsgspecError):
        return None


def whole_term(course: Course, out: Path, problems: Sequence[str] = ()) -> WholeTerm:
    """`problems` are why any assignment could not be graded just now."""
    book, summaries, named = read_class_list(course), _summaries(course, out), namings(course.items.values())
    gradebook = fill_gradebook(course, book, summaries, named) if book else TermGradebook(None, [], [], {})
    course = _with_excused(course, gradebook.excused)
    return WholeTerm(
        term_of(course, book, summaries, named, [*problems, *gradebook.remarks]), gradebook, summaries
    )


def publish_term(whole: WholeTerm, out: Path, record: TermRecord) -> None:
    files = {_TERM_RECORD: msgspec.json.encode(record), **_AS_ORIGIN.as_file()}
    if whole.gradebook.data:
        files["gradebook.csv"] = whole.gradebook.data
    with staged(out) as stage:
        for name, content in (*files.items(), *term_files(whole.term, whole.gradebook.said)):
            stage.write(name, [content])


def _summaries(course: Course, out: Path) -> dict[str, ItemSummary]:
    found = {name: summary_of(course, item, out) for name, item in course.items.items()}
    return {name: summary for name, summary in found.items() if summary}


def _with_excused(course: Course, excused: Mapping[str, tuple[str, ...]]) -> Course:
    items = {
        name: replace(item, excused=item.excused + excused.get(name, ()))
        for name, item in course.items.items()
    }
    return replace(course, items=items)
