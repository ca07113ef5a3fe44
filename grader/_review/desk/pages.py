"""Draws the desk's two pages: the list of the class, and one student."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from jinja2 import ChoiceLoader, Environment, FileSystemLoader

from grader._model.mistakes import names_for
from grader._model.presentation import Presentation
from grader._model.results import Result
from grader._model.review import Entry, Review
from grader._output.namesakes import distinct_names
from grader._output.pages import rendering
from grader._output.pages.listing import listed_files, within
from grader._output.pages.staging import written_files
from grader._review.item_ids import ids_of
from grader._review.marking import MarkedClass
from grader._review.publishing import outline

from . import fields
from .boxes import LABELS, Shown, in_page_words, shown
from .changes import Viewing
from .state import Desk, needs

TEMPLATES = Path(__file__).with_name("templates")
SCRIPTS = ("desk.js", "saving.js", "editors.js", "editor.js", "connection.js")

_MOST_LINES = 1000
_MOST_REUSABLE = 100
# In the order in which they are used.
_HAND_BACK = {
    "gradebook.csv": "your gradebook with the marks filled in. Import it first.",
    "hand-back/moodle.zip": "for Moodle's “Upload multiple feedback files in a zip”, after the worksheet.",
    "hand-back/canvas.zip": "for Canvas's “Re-Upload Submissions”.",
    "hand-back/comments.html": "a short comment for each student, to paste into Google Classroom.",
    "hand-back/print.html": "a sheet to print for each student.",
    "grades.csv": "everyone's marks, for a spreadsheet.",
}


class _CommentRow(NamedTuple):
    id: str
    caption: str
    line: int | None
    file: str


class _ForEveryone(NamedTuple):
    """A box for a comment to everyone with some mistake."""

    key: str
    whom: str  # completes "Comment for everyone ..."
    students: list[tuple[str, str]]  # who gets it: each one's name and file


def class_list(desk: Desk, behind: str) -> str:
    """`behind` is why the reports could not be updated, if they could not."""
    marked = desk.marked()
    results, run = list(map(outline, marked)), marked.run()
    names = distinct_names(results)
    rows = [(n, names[n], results[n], [why for _, why in needs(results[n], run)]) for n in desk.order(marked)]
    has_zones = any(attempt.utc_offset for student in marked.students for attempt in student.attempts)
    return _page(
        "everyone.html",
        desk,
        marked,
        index=None,
        behind=behind,
        rows=rows,
        remarks=list(map(in_page_words, marked.remarks(results))),
        needs_zone=has_zones or marked.review.late.zone,
        has_file_dates=any(attempt.file_date for student in marked.students for attempt in student.attempts),
        seem_late={index for index in range(len(results)) if marked.offered_time(index)},
        hand_back=files_to_hand_back(desk.out),
    )


def student(desk: Desk, marked: MarkedClass, index: int, behind: str) -> str:
    result, entry, run = marked.result(index), marked.entry(index), marked.run()
    order = desk.order(marked)
    place = order.index(index)
    files = [marked.students[each].file for each in order]
    return _page(
        "one.html",
        desk,
        marked,
        index=index,
        behind=behind,
        result=result,
        entry=entry,
        error=in_page_words(result.error or ""),
        modules=within(_MOST_LINES, listed_files(result)),
        reasons=[why for _, why in needs(result, run)],
        groups=[number for number, group in enumerate(run.similar, 1) if files[place] in group.files],
        for_everyone=list(_for_everyone(desk, marked, result)),
        comments=list(_comment_rows(entry, result)),
        adjustments=ids_of(entry.adjust),
        reusable=_earlier_comments(marked.review),
        offered_time=marked.offered_time(index),
        place=place,
        count=len(files),
        previous=files[place - 1] if place else None,
        next=files[place + 1] if place + 1 < len(files) else None,
    )


def style(presentation: Presentation) -> str:
    return _templates(presentation).get_template("desk.css").render()


def files_to_hand_back(out: Path) -> dict[str, str]:
    """Those that the reports have, each with its use."""
    written = written_files(out)
    return {name: use for name, use in _HAND_BACK.items() if name in written}


def _comment_rows(entry: Entry, result: Result) -> Iterator[_CommentRow]:
    placed = result.comments[len(result.comments) - len(entry.comments) :]  # after those for everyone
    for id_, remark, comment in zip(ids_of(entry.comments), entry.comments, placed, strict=True):
        caption = "On a line that has changed" if remark.line else "Overall"
        if comment.line:
            caption = result.place(comment.file, comment.line).opening
        if comment.earlier:
            caption += ", written about another version"
        yield _CommentRow(id_, caption, comment.line, comment.file)


def _for_everyone(desk: Desk, marked: MarkedClass, result: Result) -> Iterator[list[_ForEveryone]]:
    """The boxes under each finding: one for its mistake, and one for each wider key that the file has."""
    students = [student.as_result() for student in marked.students]
    links = list(zip(distinct_names(students), (student.file for student in students), strict=True))
    shown_above: set[str] = set()
    for finding in result.findings:
        mistake, kind, rule = names_for(finding)
        wider = {kind: f"with any mistake of the kind `{kind}`", rule: f"who broke the rule `{rule}`"}
        keys = {mistake: "with this mistake"} | {
            key: wider[key] for key in wider if key in marked.review.everyone
        }
        yield [
            _ForEveryone(key, whom, sorted(links[index] for index in desk.who_gets(marked, key)))
            for key, whom in keys.items()
            if key not in shown_above
        ]
        shown_above.update(keys)


def _earlier_comments(review: Review) -> list[str]:
    """The most used first."""
    texts = [comment.text for entry in review.students.values() for comment in entry.comments]
    return [text for text, _ in Counter([*texts, *review.everyone.values()]).most_common(_MOST_REUSABLE)]


def _page(template: str, desk: Desk, marked: MarkedClass, index: int | None, **facts: object) -> str:
    """`index` is the student's, on a student's page."""

    def saved_in(kind: str, name: str) -> Shown | None:
        field = fields.setting(marked, kind, name)
        if field is None:
            assert index is not None
            field = fields.of_student(marked, index, kind, name)
        return shown(field.now)

    viewing, stored_result = Viewing(), ""
    if index is not None:
        attempt = marked.counted(index)
        viewing, stored_result = Viewing(marked.students[index].file, attempt.version), attempt.stored
    return (
        _templates(marked.presentation)
        .get_template(template)
        .render(
            facts,
            desk=desk,
            review_path=str(desk.path.resolve()),
            run=marked.run(),
            review=marked.review,
            from_course=marked.from_course,
            viewing=msgspec.to_builtins(viewing),
            stored_result=stored_result,
            saved_in=saved_in,
            labels=LABELS,
            scripts=SCRIPTS,
        )
    )


@cache
def _templates(presentation: Presentation) -> Environment:
    reports = rendering.environment(presentation)
    loaders = [FileSystemLoader(TEMPLATES), *filter(None, [reports.loader])]
    return reports.overlay(loader=ChoiceLoader(loaders), bytecode_cache=None)
