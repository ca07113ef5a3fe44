"""Marks back out: fill in an instructor's own gradebook, and list who handed in nothing."""

from dataclasses import replace
from pathlib import Path

from grader._errors import UsageError
from grader._model.naming import Naming

from . import layouts
from .filling import Filled, Gradebook
from .matching import RosterMatcher
from .table import HEADER_WITHIN, CsvTable, readings

__all__ = ["Filled", "Gradebook", "load", "load_class"]


def load_class(
    gradebook: Path | None, roster: Path | None, naming: Naming, column: str | None, *, marks: bool = True
) -> Gradebook | None:
    """Read whichever is given. Beside a gradebook, a roster says who is in each group."""
    if not gradebook:
        return load(roster, naming, marks=False) if roster else None
    book = load(gradebook, naming, column, marks=marks)
    if not roster:
        return book
    members = [person for person in load(roster, naming, marks=False).layout.people if person.teams]
    if not members:
        raise UsageError(
            "give --gradebook or --roster, not both. A gradebook serves as the roster too. "
            f"A roster beside it can only say who is in each group, and {roster} names no groups."
        )
    matcher = RosterMatcher(book.layout, naming)
    teams = {matcher.row_of(person): person.teams for person in members}
    people = [replace(person, teams=teams.get(person, person.teams)) for person in book.layout.people]
    return replace(book, layout=replace(book.layout, people=people))


def load(path: Path, naming: Naming, column: str | None = None, *, marks: bool = True) -> Gradebook:
    """Read a gradebook from Canvas or Google Classroom, a Moodle grading worksheet or a roster.

    `column` names a gradebook's column for the assignment. Without `marks`, any serves as a roster only.
    """
    for table in readings(path):
        if layout := _recognise(table, naming, column, marks):
            break
    else:
        table = next(readings(path))
        layout = layouts.bare_list(table)
    if not layout.people:
        raise UsageError(f"{path}: no students are listed in this file.")
    if column and layout.platform not in ("canvas", "classroom"):
        raise UsageError(
            f"{path}: --column is for a Canvas gradebook or Google Classroom's, and this file is not one."
        )
    return Gradebook(table, layout, naming)


def _recognise(
    table: CsvTable, naming: Naming, column: str | None, marks: bool
) -> layouts.GradebookLayout | None:
    headers = [row for row in table.rows if not row.blank][:HEADER_WITHIN]
    for header in headers:
        if layout := (
            layouts.canvas(table, header, naming, column, marks)
            or layouts.moodle(table, header, marks)
            or layouts.classroom(table, header, naming, column, marks)
        ):
            return layout
    # Widest first, as a title can be "Students".
    headers.sort(key=lambda row: -row.width)
    return next(filter(None, (layouts.roster(table, header) for header in headers)), None)
