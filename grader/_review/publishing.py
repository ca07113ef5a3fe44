"""Writes every report of a marked class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import msgspec

from grader._batch.store import code_digest
from grader._exercises import naming_of
from grader._files import write_atomically
from grader._grading.student_view import for_student
from grader._model.results import Result, Run
from grader._output.gradebook import Filled
from grader._output.namesakes import distinct_names
from grader._output.pages.files import write_reports
from grader._output.pages.rendering import look_alikes_page
from grader._output.pages.reuse import DrawnPages
from grader._output.text import counted

from .handing_back import Addresser
from .marking import MarkedClass
from .record import RECORD


@dataclass(frozen=True)
class Published:
    run: Run
    outlines: list[Result]
    filled: Filled | None


def outline(result: Result) -> Result:
    """Small enough to hold for a whole class."""
    findings = tuple(replace(finding, game=None) for finding in result.findings)
    return replace(result.without_code(), scenarios=(), findings=findings)


def publish(out: Path, marked: MarkedClass, junit: Path | None, extra: Mapping[str, bytes]) -> Published:
    record = marked.record()
    outlines, addresser = [], Addresser(marked, naming_of(record.exercise))
    for index, result in enumerate(marked):
        outlines.append(outline(result))
        addresser.add(index, result)
    by_hand = marked.by_hand()
    remarks = (*marked.remarks(outlines), *addresser.remarks(), *_names_in_doubt(outlines))
    run = replace(marked.run(), remarks=remarks)
    files = {**extra, RECORD: msgspec.json.encode(record)}
    filled = marked.book.fill(outlines, run.skipped, by_hand) if marked.book else None
    if filled:
        run = replace(run, missing=filled.missing, unsure=filled.unsure)
        if filled.data:
            files["gradebook.csv"] = filled.data
    if run.similar:
        files["look-alikes.html"] = look_alikes(marked)
    outlines += by_hand.values()
    everyone = chain(marked, by_hand.values())
    drawn = DrawnPages(out, (run.assignment, record.exercise, code_digest()))
    write_reports(
        out, run, everyone, files, marked.presentation, for_student, addresser.addresses, outlines, drawn
    )
    if junit:
        from grader._output.platforms.junit import junit as as_junit

        junit.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(junit, as_junit(run.assignment, map(for_student, marked), marked.presentation))
    return Published(run, outlines, filled)


def _names_in_doubt(results: Sequence[Result]) -> list[str]:
    """Only a person can tell a nickname from a title."""
    students = []
    for result in results:
        if any(r.rule == "name-comment" and r.status == "not reached" and r.score for r in result.rules):
            students.append(result.student)
    if not students:
        return []
    return [f"Read line 1 from {', '.join(students)}. It got its points, but is not the name on the work."]


def look_alikes(marked: MarkedClass) -> bytes:
    results = [student.as_result() for student in marked.students]
    name_of = dict(zip((result.file for result in results), distinct_names(results), strict=True))
    return look_alikes_page(marked.run().similar, name_of, marked.latest, marked.presentation)


def about_the_gradebook(marked: MarkedClass, published: Published) -> list[str]:
    filled = published.filled
    if not (marked.book and filled and filled.data):
        return []
    counts = f"{counted(filled.entered, 'mark')} entered, {counted(filled.changed, 'existing mark')} changed"
    return [f"Filled the column {marked.book.layout.column!r}: {counts}.", *filled.remarks]
