"""What the term needs of one graded assignment. It is kept with the reports, to spare reading those."""

from dataclasses import replace
from pathlib import Path

import msgspec
from msgspec import Struct

from grader._files import write_atomically
from grader._grading.student_view import for_student
from grader._model.results import Coverage, Finding, Result
from grader._output.namesakes import page_names
from grader._review.desk.state import needs
from grader._review.marking import MarkedClass
from grader._review.origin import Origin
from grader._review.publishing import Published
from grader._review.who_is_who import Question

from .course_file import Course, CourseItem
from .habits import Habit, habits_in
from .renaming import Footprint, footprint

_SUMMARY = ".grader-summary.json"


class TakenIn(Struct, frozen=True):
    """What `grader grade` found. A change to the review leaves this as it is."""

    item: Footprint
    inputs: str  # a digest of all that was graded from
    is_final: bool  # another run would give the same
    questions: tuple[Question, ...]
    answers: str  # a digest of those that bear on the questions


class MarkedWork(Struct, frozen=True):
    view: Result  # as the student may see it, and no more than the term shows
    people: tuple[tuple[str, str], ...]  # the key and the name of each row that it is for
    page: str
    habits: tuple[Habit, ...]
    needs_a_look: bool


class ItemSummary(Struct, frozen=True):
    taken_in: TakenIn
    origin: Origin  # of the reports that this was made with
    due: str
    work: tuple[MarkedWork, ...]
    missing: tuple[str, ...]  # the names of those who surely handed in nothing
    extensions: dict[str, str]  # theirs, by their keys


def write_summary(out: Path, taken_in: TakenIn, origin: Origin, marked: MarkedClass, done: Published) -> None:
    rows = [*map(marked.rows, range(len(marked.students))), *((person,) for person in marked.by_hand())]
    work = tuple(
        MarkedWork(
            view=_in_short(for_student(result)),
            people=tuple((person.key, person.name) for person in people),
            page=page,
            habits=habits_in(result),
            needs_a_look=any(needs(result, done.run)),
        )
        for result, people, page in zip(done.outlines, rows, page_names(done.outlines), strict=True)
    )
    extensions = {person.key: date for person, date in marked.extensions().items()}
    summary = ItemSummary(taken_in, origin, marked.review.late.due, work, done.run.missing, extensions)
    write_atomically(out / _SUMMARY, msgspec.json.encode(summary))


def read_summary(out: Path) -> ItemSummary | None:
    try:
        return msgspec.json.decode((out / _SUMMARY).read_bytes(), type=ItemSummary)
    except (OSError, ValueError, msgspec.MsgspecError):
        return None


def summary_of(course: Course, item: CourseItem, out: Path) -> ItemSummary | None:
    """From the course's reports. None if those were made when the name stood for something else."""
    summary = read_summary(out / item.name)
    return summary if summary and summary.taken_in.item == footprint(course, item) else None


def _in_short(view: Result) -> Result:
    findings = tuple(
        Finding(each.rule, each.kind, each.message, hidden=each.hidden) for each in view.findings
    )
    return replace(
        view, findings=findings, rules=(), coverage=Coverage(), glossary=(), unread_game=(), history=()
    )
