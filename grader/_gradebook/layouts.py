"""Find the students, and where their marks go, in each kind of file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from grader._gradebook.table import Row, Table
from grader._intake.names import first_name_first, says_blackjack, words

_PERSON = re.compile(r"(?:student|learner|pupil)s?")
_FULL_NAME = re.compile(rf"{_PERSON.pattern}|(?:students?|full|display|sortable)?names?|nombre|nom")
_FIRST_NAME = re.compile(r"(?:student)?(?:first|given)(?:names?)?|forename|vorname|prénom|nombre")
_LAST_NAME = re.compile(r"(?:student)?(?:last|family)(?:name)?|surname|nachname|nom|apellidos?")
_ID = re.compile(
    r"(?:.*(?:user|student|login|sis|org.*)|s)?id|.*(?:number|login|username|email).*|identifier"
)
_NO_NAME = re.compile(r"[\d@;|]|\b(?:class|period|roster|section|students)\b", re.IGNORECASE)
_MOST_TITLES = 3
_FOOTER = re.compile(r"(?:totals?|average|count)?[\W\d]*", re.IGNORECASE)
_ASSIGNMENT = re.compile(r"(.*?) ?\((\d+)\)")
_PARTICIPANT = re.compile(r"(\D{2,}?) ?(\d+)")
_NUMBER = re.compile(r"(\d{1,9}|\d{1,3}(?:[., ]\d{3}){1,2}(?=[.,]\d))(?:([.,])(\d{1,2}|\d{4,5}))?")


@dataclass(frozen=True)
class Points:
    possible: float
    decimal_mark: str


@dataclass(frozen=True)
class Person:
    name: str
    row: Row
    platform_id: str | None = None  # the id in the same platform's download
    other_ids: tuple[str, ...] = ()
    expected: bool = True  # to hand something in


@dataclass(frozen=True)
class Layout:
    people: Sequence[Person]
    platform: str | None = None
    grade: int | None = None
    feedback: int | None = None
    points: Points | None = None
    column: str = ""  # the title over `grade`


def is_mark(cell: str) -> bool:
    return cell.upper() not in ("", "-", "N/A", "EX", "EXCUSED")


def canvas(table: Table, header: Row, column: str | None, marks: bool) -> Layout | None:
    titles = header.titles
    if "id" not in titles or not {"student", "lastname"} & set(titles):
        return None
    rows, id_column = table.below(header), titles.index("id")
    points_row = next((row for row in rows if "pointspossible" in row.titles), None)
    assignments = _assignments(header, points_row, column)
    if not (assignments or points_row or "sisuserid" in titles):
        return None
    people = [
        Person(
            name, row, row[id_column], _ids(header, row, but=id_column), words(name) != ["test", "student"]
        )
        for row in rows
        if row is not points_row and (name := _name(header, row)) and row.width > 1
    ]
    if not marks:
        return Layout(people, "canvas")
    grade = _choose(table, header, assignments, column, people)
    points = _points(table, points_row, grade) if points_row and points_row[grade] else None
    return Layout(people, "canvas", grade, points=points, column=header[grade])


def _assignments(header: Row, points_row: Row | None, wanted: str | None) -> list[int]:
    return [
        column
        for column in range(len(header.cells))
        if _ASSIGNMENT.fullmatch(header[column])
        or says_blackjack(header[column])
        or (header[column] == wanted and "section" in header.titles[:column])
        or (points_row and _NUMBER.fullmatch(points_row[column]))
        if not points_row or "read only" not in points_row[column].lower()
    ]


def _choose(table: Table, header: Row, columns: list[int], wanted: str | None, people: list[Person]) -> int:
    if wanted:
        fits = [column for column in columns if wanted.strip().casefold() in _labels(header[column])]
    else:
        fits = [column for column in columns if says_blackjack(header[column])]
        marks = {column: sum(is_mark(person.row[column]) for person in people) for column in columns}
        unmarked = [column for column in columns if column not in fits and marks[column] <= len(people) / 2]
        if len(fits) == 1 and marks[fits[0]] and unmarked:
            choices = ", ".join(repr(header[column]) for column in fits + unmarked)
            problem = f"{header[fits[0]]!r} already holds marks, and another column may be the one to fill"
            raise table.error(header, f"{problem}. Choose one with --column: {choices}.")
        if not fits and len(columns) == 1 and not marks[columns[0]]:
            fits = columns
    if len(fits) == 1:
        return fits[0]
    if not columns:
        raise table.error(header, "there is no assignment column. Create the assignment, then export again.")
    problem = f"no single column is called {wanted!r}" if wanted else "it is not clear which column to fill"
    choices = ", ".join(repr(header[column]) for column in fits or columns)
    raise table.error(header, f"{problem}. Choose one with --column: {choices}.")


def _labels(title: str) -> set[str]:
    found = _ASSIGNMENT.fullmatch(title)
    return {label.casefold() for label in (title, *(found.groups() if found else ()))}


def moodle(table: Table, header: Row, marks: bool) -> Layout | None:
    """Headers are in the teacher's language, so columns are also known by their order and their contents."""
    titles = header.titles
    english = "identifier" in titles and bool({"maximumgrade", "scale", "lastmodifiedgrade"} & set(titles))
    if not english and (header.width < 7 or _PARTICIPANT.fullmatch(header[_first(header)])):
        return None
    key = titles.index("identifier") if english else _first(header)
    rows = [row for row in table.rows if row.line > header.line and _PARTICIPANT.fullmatch(row[key])]
    grade = titles.index("grade") if english and "grade" in titles else _grade_column(header, rows)
    if grade is None or not rows:
        return None
    table.below(header)
    name = (
        titles.index("fullname") if "fullname" in titles else key if english or grade < key + 3 else key + 1
    )
    people = [
        Person(row[name] or row[key], row, re.sub(r"\D", "", row[key]), _ids(header, row, but=key))
        for row in rows
    ]
    if not marks:
        return Layout(people, "moodle")
    if "scale" in titles:
        raise table.error(header, "this assignment is graded on a scale. Give it points, then export again.")
    maximum = titles.index("maximumgrade") if "maximumgrade" in titles else None if english else grade + 1
    points = None if maximum is None else _points(table, rows[0], maximum)
    return Layout(people, "moodle", grade, _feedback_column(header, english), points, header[grade])


def _first(row: Row) -> int:
    return next((column for column in range(len(row.cells)) if row[column]), 0)


def _grade_column(header: Row, rows: list[Row]) -> int | None:
    """The grade comes just before the maximum: one number in every row, followed by Yes or No."""
    for column in range(header.width - 4, 1, -1):
        if rows and all(
            row[column + 1] == rows[0][column + 1]
            and _NUMBER.fullmatch(row[column + 1])
            and re.fullmatch(r"\D+", row[column + 2])
            and (not row[column] or _NUMBER.fullmatch(row[column]))
            for row in rows
        ):
            return column
    return None


def _feedback_column(header: Row, english: bool) -> int | None:
    if english:
        return header.titles.index("feedbackcomments") if "feedbackcomments" in header.titles else None
    # It is last, after "Last modified (grade)", whose brackets survive translation.
    last = header.width - 1
    return last if header[last - 1].endswith((")", "）")) and not header[last].endswith((")", "）")) else None


def _points(table: Table, row: Row, column: int) -> Points:
    if not (found := _NUMBER.fullmatch(row[column])):
        raise table.error(
            row, f"{row[column]!r} is not clear as the points possible. Write it like 100 or 12.5."
        )
    whole = re.sub(r"\D", "", found[1])
    return Points(float(f"{whole}.{found[3] or 0}"), found[2] or ("," if table.delimiter == ";" else "."))


def roster(table: Table, header: Row) -> Layout | None:
    if not _name_columns(header):
        return None
    rows = table.below(header)
    if header.width == 1 == len(header.cells):
        return _names_only(rows)
    people = [Person(name, row, None, _ids(header, row)) for row in rows if (name := _name(header, row))]
    return Layout(people)


def bare_list(table: Table) -> Layout:
    rows = [row for row in table.rows if not row.blank and not _FOOTER.fullmatch(" ".join(row.cells))]
    titles = len(
        list(
            takewhile(lambda row: _NO_NAME.search(row[0] + row[1]), rows[: min(_MOST_TITLES, len(rows) - 1)])
        )
    )
    for row in rows[titles:]:
        # Without quotes, "Quill, Mara" is two cells.
        if row.width > 2 or _NO_NAME.search(" ".join(row.cells)):
            raise table.error(
                row,
                "this is not a Canvas gradebook, a Moodle grading worksheet with points, or a roster. "
                'A roster needs a "Name" column, or "First name" and "Last name", or one name on each line.',
            )
    return _names_only(rows[titles:])


def _names_only(rows: Sequence[Row]) -> Layout:
    return Layout([Person(first_name_first(",".join(row.cells[: row.width])), row) for row in rows])


def _name_columns(header: Row) -> list[int]:
    # Beside "Name", "Student" holds an id.
    titles = sorted(enumerate(header.titles), key=lambda item: bool(_PERSON.fullmatch(item[1])))
    first, last, full = (
        [column for column, title in titles if pattern.fullmatch(title)][:1]
        for pattern in (_FIRST_NAME, _LAST_NAME, _FULL_NAME)
    )
    # "Name" is half of a name beside "Surname" or "First name".
    if len(both := (first or full) + (last or full)) == 2 and both[0] != both[1]:
        return both
    return full


def _name(header: Row, row: Row) -> str:
    cells = [row[column] for column in _name_columns(header)]
    name = first_name_first(cells[0]) if len(cells) == 1 else " ".join(cells).strip()
    return "" if _FOOTER.fullmatch(name) else name


def _ids(header: Row, row: Row, but: int | None = None) -> tuple[str, ...]:
    taken = [but, *_name_columns(header)]
    columns = [n for n, title in enumerate(header.titles) if _ID.fullmatch(title) or _PERSON.fullmatch(title)]
    return tuple(row[column] for column in columns if row[column] and column not in taken)
