"""The term's reports: the teacher's page, one page for each student, and term.csv."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader._model.review import moment
from grader._model.term import Recurring, Term, TermCell, TermColumn, TermRow

from .pages.grades import spreadsheet
from .pages.rendering import plain_environment


class _Shared(NamedTuple):
    """A mistake that keeps coming back, and for whom."""

    title: str
    students: list[tuple[TermRow, Recurring]]


def term_files(term: Term, about_gradebook: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """`about_gradebook` is empty unless one was filled."""
    for row in term.rows:
        yield f"students/{row.slug}.html", _student_page(term, row)
    yield "term.csv", _term_csv(term)
    yield (
        "index.html",
        _render("term.html", term=term, recurring=_by_mistake(term), gradebook=about_gradebook),
    )


def _student_page(term: Term, row: TermRow) -> bytes:
    """The page is given this one student's facts, so it cannot show another's."""
    work = [
        (column, cell)
        for column, cell in zip(term.columns, row.cells, strict=True)
        if _is_shown(column, cell)
    ]
    return _render(
        "term_student.html",
        title=term.title,
        name=row.own_name,
        section=row.section,
        work=work,
        total=row.total,
        is_weighted=term.is_weighted,
        recurring=row.recurring_for_student,
    )


def _is_shown(column: TermColumn, cell: TermCell) -> bool:
    """An assignment that students have not been given yet stays off their pages."""
    return column.is_open or cell.view is not None or cell.state == "missing"


def _by_mistake(term: Term) -> list[_Shared]:
    """The most common first."""
    students = defaultdict(list)
    for row in term.rows:
        for mistake in row.recurring:
            students[mistake.title].append((row, mistake))
    return sorted(map(_Shared._make, students.items()), key=lambda each: -len(each.students))


def _term_csv(term: Term) -> bytes:
    names = [column.name for column in term.columns]
    out_of = [f"{name}_out_of" for name in names]
    rows: list[list[object]] = [
        ["student", "student_id", "section", *names, "total_percent", "missing", "notes", *out_of]
    ]
    for row in term.rows:
        marked = [cell.view if cell.state == "marked" else None for cell in row.cells]
        notes = [
            f"{name}: {note}" for name, cell in zip(names, row.cells, strict=True) if (note := _note(cell))
        ]
        rows.append(
            [
                *(row.own_name, row.id, row.section),
                *(view.score if view else None for view in marked),
                *(row.total, ", ".join(term.missing_from(row)), "; ".join(notes)),
                *(view.max_score if view else None for view in marked),
            ]
        )
    return spreadsheet(rows)


def _note(cell: TermCell) -> str:
    if cell.view and cell.view.unmarked:
        return f"{', '.join(cell.view.unmarked)} not marked"
    return {"not graded": "not graded", "excused": "excused", "unsure": "not matched"}.get(cell.state, "")


def _day(text: str) -> str:
    when = moment(text)
    return f"{when.day} {when:%B %Y}"


def _render(template: str, **facts: object) -> bytes:
    return plain_environment().get_template(template).render(facts, day=_day).encode()
