"""Find the students, and where their marks go, in each kind of file.

`canvas`, `moodle`, `classroom` and `roster` take a table and a row that may be its header. They give a
`GradebookLayout`, or None for another kind of file. A file of their kind that cannot be filled safely raises
`UsageError`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, dropwhile, takewhile
from typing import NamedTuple

from grader._intake.dates import has_year, read_time
from grader._intake.names import first_name_first, words
from grader._model.naming import Naming

from .table import CsvTable, Row

_PERSON = re.compile(r"(?:student|learner|pupil)s?")
_FULL_NAME = re.compile(rf"{_PERSON.pattern}|(?:students?|full|display|sortable)?names?|nombre|nom")
_FIRST_NAME = re.compile(r"(?:student)?(?:first|given)(?:names?)?|forename|vorname|prénom|nombre")
_LAST_NAME = re.compile(r"(?:student)?(?:last|family)(?:name)?|surname|nachname|nom|apellidos?")
_ID = re.compile(
    r"(?:.*(?:user|student|login|sis|org.*)|s)?id|.*(?:number|login|username|email).*|identifier"
)
_NO_NAME = re.compile(r"[\d@;|]|\b(?:class|period|roster|section|students)\b", re.IGNORECASE)
_MOST_TITLES = 3
_SECTIONS = ("section", "period", "class", "group", "groups")
_TEAMS = ("group", "groupname", "team", "teamname")
_FOOTER = re.compile(r"(?:totals?|average|count)?[\W\d]*", re.IGNORECASE)
_ASSIGNMENT = re.compile(r"(.*?) ?\((\d+)\)")
_PARTICIPANT = re.compile(r"(\D{2,}?) ?(\d+)")
_LABELLED = re.compile(r"\D[:：]([^:：]*(?:\d:\d[^:：]*)*)$")
_CLOCK = re.compile(r"\d[:.h]\d\d")
# Moodle's "No" in its more common languages.
_NO = re.compile(
    r"no|non|nein|ne[eijm]?|não|nie|nu|ei|hayır|tidak|không|όχι|нет|ні|не|לא|لا|いいえ|否|아니오"
)
_NUMBER = re.compile(r"(\d{1,9}|\d{1,3}(?:[., ]\d{3}){1,2}(?=[.,]\d))(?:([.,])(\d{1,2}|\d{4,5}))?")


@dataclass(frozen=True)
class Points:
    possible: float
    decimal_separator: str


@dataclass(frozen=True)
class Person:
    name: str
    row: Row
    platform_id: str | None = None  # the id in the same platform's download
    other_ids: tuple[str, ...] = ()
    expected: bool = True  # to hand something in
    locked: bool = False  # the platform will not import a mark for this row
    section: str = ""
    handed_in: str = ""  # as 2026-03-09 14:05
    extension: str = ""  # their own due date on the platform, in the same form
    teams: tuple[str, ...] = ()  # the cells that may name their team

    @property
    def id(self) -> str | None:
        return self.platform_id or next(iter(self.other_ids), None)

    @property
    def key(self) -> str:
        """What a course stores to find this person again, wherever their row has moved."""
        detail = self.id or self.section
        return f"{self.name} ({detail})" if detail else self.name


@dataclass(frozen=True)
class GradebookLayout:
    people: Sequence[Person]
    platform: str | None = None
    grade: int | None = None
    feedback: int | None = None
    points: Points | None = None
    column: str = ""  # the title over `grade`
    unread_locks: str = ""  # the title over a column that locks some rows, in words that are not known
    assignments: tuple[str, ...] = ()  # the titles of the columns that could be filled


def is_mark(cell: str) -> bool:
    return cell.upper() not in ("", "-", "N/A", "EX", "EXCUSED")


def canvas(
    table: CsvTable, header: Row, naming: Naming, column: str | None, marks: bool
) -> GradebookLayout | None:
    titles = header.titles
    if "id" not in titles or not {"student", "lastname"} & set(titles):
        return None
    rows, id_column = table.below(header), titles.index("id")
    points_row = next((row for row in rows if "pointspossible" in row.titles), None)
    assignments = _assignments(header, points_row, naming, column)
    if not (assignments or points_row or "sisuserid" in titles):
        return None
    people = [
        Person(
            name,
            row,
            row[id_column],
            _ids(header, row, but=id_column),
            expected=words(name) != ["test", "student"],
            section=_section(header, row),
        )
        for row in rows
        if row is not points_row and (name := _name(header, row)) and row.width > 1
    ]
    if not marks:
        return GradebookLayout(people, "canvas", assignments=tuple(header[each] for each in assignments))
    grade = _choose(table, header, assignments, naming, column, people)
    points = _points(table, points_row, grade) if points_row and points_row[grade] else None
    return GradebookLayout(people, "canvas", grade, points=points, column=header[grade])


def _assignments(header: Row, points_row: Row | None, naming: Naming, wanted: str | None) -> list[int]:
    return [
        column
        for column in range(len(header.cells))
        if _ASSIGNMENT.fullmatch(header[column])
        or naming.mentioned_in(header[column])
        or (header[column] == wanted and "section" in header.titles[:column])
        or (points_row and _NUMBER.fullmatch(points_row[column]))
        if not points_row or "read only" not in points_row[column].lower()
    ]


def _choose(
    table: CsvTable, header: Row, columns: list[int], naming: Naming, wanted: str | None, people: list[Person]
) -> int:
    if wanted:
        fits = [column for column in columns if wanted.strip().casefold() in column_labels(header[column])]
    else:
        fits = [column for column in columns if naming.mentioned_in(header[column])]
        marked = {column: [person for person in people if is_mark(person.row[column])] for column in columns}
        unmarked = [
            column for column in columns if column not in fits and len(marked[column]) <= len(people) / 2
        ]
        if len(fits) == 1 and marked[fits[0]] and unmarked:
            choices = ", ".join(repr(header[column]) for column in fits + unmarked)
            problem = f"{header[fits[0]]!r} already holds marks, and another column may be the one to fill"
            raise table.error(header, f"{problem}. Choose one with --column: {choices}.")
        if not fits and len(columns) == 1 and not marked[columns[0]]:
            fits = columns
    if len(fits) == 1:
        return fits[0]
    if not columns:
        raise table.error(header, "there is no assignment column. Create the assignment, then export again.")
    problem = f"no single column is called {wanted!r}" if wanted else "it is not clear which column to fill"
    choices = ", ".join(repr(header[column]) for column in fits or columns)
    raise table.error(header, f"{problem}. Choose one with --column: {choices}.")


def column_labels(title: str) -> set[str]:
    found = _ASSIGNMENT.fullmatch(title)
    return {label.casefold() for label in (title, *(found.groups() if found else ()))}


def classroom(
    table: CsvTable, header: Row, naming: Naming, column: str | None, marks: bool
) -> GradebookLayout | None:
    """Google Classroom's headers are in the teacher's language, so its export is known by its shape.

    Family name, first name and email address come first. Above the students is a row of points.
    """
    rows = [row for row in table.rows if row.line > header.line and not row.blank]
    email = _email_column(header, rows)
    if email is None:
        return None
    names = _name_columns(header) or [email - 1, email - 2]
    if len(names) < 2 or min(names) < 0 or not all(header[each] for each in (*names, email)):
        return None
    above = list(takewhile(lambda row: not ("@" in row[email] or all(row[each] for each in names)), rows))
    if not above:
        return None
    points_row = above[-1]
    columns = [each for each in range(header.width) if _NUMBER.fullmatch(points_row[each])]
    # A student with one name and no address is not that row.
    if not columns or any(_is_about_a_person(header.titles[each]) for each in columns):
        return None
    people = []
    for row in table.below(header):
        name = " ".join(row[each] for each in names).strip()
        if row.line > points_row.line and not _FOOTER.fullmatch(name):
            ids = dict.fromkeys(filter(None, (row[email], *_ids(header, row, but=email, nor=columns))))
            people.append(Person(name, row, None, tuple(ids), section=_section(header, row)))
    titles = tuple(header[each] for each in columns)
    on_topic = [each for each in columns if naming.mentioned_in(header[each])]
    if not marks or not (column or len(on_topic) == 1):
        return GradebookLayout(people, "classroom", assignments=titles)
    grade = _choose(table, header, columns, naming, column, people) if column else on_topic[0]
    points = _points(table, points_row, grade)
    return GradebookLayout(people, "classroom", grade, points=points, column=header[grade])


def _is_about_a_person(title: str) -> bool:
    return title in (*_SECTIONS, "id", "studentid", "studentnumber", "idnumber", "year")


def _email_column(header: Row, rows: Sequence[Row]) -> int | None:
    with_addresses = (column for row in rows for column, cell in enumerate(row.cells) if "@" in cell)
    titled = (column for column, title in enumerate(header.titles) if "mail" in title)
    return next(chain(with_addresses, titled), None)


def moodle(table: CsvTable, header: Row, marks: bool) -> GradebookLayout | None:
    """Headers are in the teacher's language, so columns are also known by their order and their contents."""
    titles = header.titles
    english = "identifier" in titles and bool({"maximumgrade", "scale", "lastmodifiedgrade"} & set(titles))
    if not english and (header.width < 7 or _PARTICIPANT.fullmatch(header[_first_filled(header)])):
        return None
    key = titles.index("identifier") if english else _first_filled(header)
    rows = [row for row in table.rows if row.line > header.line and _PARTICIPANT.fullmatch(row[key])]
    grade = titles.index("grade") if english and "grade" in titles else _grade_column(header, rows)
    if grade is None or not rows:
        return None
    table.below(header)  # refuses a row that has slipped
    if "fullname" in titles:
        name = titles.index("fullname")
    elif english or grade < key + 3:  # blind marking leaves the names out
        name = key
    else:
        name = key + 1
    can_change = _can_change_column(header, rows, english, grade)
    answers = {row: row[can_change].casefold() for row in rows if can_change is not None}
    times = _moodle_times(header, rows, english, grade, can_change)
    people = [
        Person(
            row[name] or row[key],
            row,
            re.sub(r"\D", "", row[key]),
            _ids(header, row, but=key),
            locked=bool(_NO.fullmatch(answers.get(row, ""))),
            section=_section(header, row),
            handed_in=times[row].handed_in,
            extension=times[row].extension,
            teams=tuple(row[column] for column in _team_columns(header, english, name, grade)),
        )
        for row in rows
    ]
    if not marks:
        return GradebookLayout(people, "moodle")
    if "scale" in titles:
        raise table.error(header, "this assignment is graded on a scale. Give it points, then export again.")
    if "maximumgrade" in titles:
        points = _points(table, rows[0], titles.index("maximumgrade"))
    elif english:
        points = None
    else:
        points = _points(table, rows[0], grade + 1)
    unread = ""
    if can_change is not None and len(set(answers.values())) > 1 and not any(p.locked for p in people):
        unread = header[can_change]
    return GradebookLayout(
        people, "moodle", grade, _feedback_column(header, english), points, header[grade], unread
    )


class _Times(NamedTuple):
    handed_in: str
    extension: str


def _moodle_times(
    header: Row, rows: list[Row], english: bool, grade: int, can_change: int | None
) -> dict[Row, _Times]:
    def times_under(title: str, otherwise: int | None) -> dict[Row, str]:
        column = header.titles.index(title) if title in header.titles else otherwise
        return {row: "" if column is None else read_time(row[column]) for row in rows}

    handed_in = times_under(
        "lastmodifiedsubmission", None if english or can_change is None else can_change + 1
    )
    due = times_under("duedate", None if english else _due_column(rows, grade))
    usual_due = min(filter(None, due.values()), default="")
    statuses = [header.titles.index("status")] if "status" in header.titles else range(grade)
    times = {}
    for row in rows:
        granted = [read_time(date) for date in _extension_dates(row, statuses)]
        if due[row] > usual_due:
            granted.append(due[row])
        # Beside an extension that cannot be read, the time would charge a student who may be in time.
        times[row] = _Times(handed_in[row] if all(granted) else "", max(granted, default=""))
    return times


def _due_column(rows: list[Row], grade: int) -> int | None:
    """Once anyone has an override, the status is followed by the opening, due and cut-off dates."""

    def is_date(cell: str) -> bool:
        return has_year(cell) and bool(_CLOCK.search(cell)) and not _LABELLED.search(cell)

    dated = [column for column in range(grade) if any(is_date(row[column]) for row in rows)]
    if not dated:
        return None
    status = max((column for column in range(dated[0]) if all(row[column] for row in rows)), default=0)
    return status + 2 if status + 2 in dated else None


def _extension_dates(row: Row, columns: Sequence[int]) -> list[str]:
    """In any language, the status ends with a label, a colon and a date only if there is an extension."""
    labelled = (_LABELLED.search(row[column]) for column in columns)
    return [found[1] for found in labelled if found and has_year(found[1])]


def _team_columns(header: Row, english: bool, name: int, grade: int) -> list[int]:
    if english:
        return [column for column, title in enumerate(header.titles) if title == "group"]
    return list(range(name + 1, grade))


def _can_change_column(header: Row, rows: list[Row], english: bool, grade: int) -> int | None:
    if "gradecanbechanged" in header.titles:
        return header.titles.index("gradecanbechanged")
    if english:
        return None
    # With a marking workflow its state comes first. Otherwise the next column is a time, or a dash.
    has_workflow = all(re.fullmatch(r"[^\d-]+", row[grade + 3]) for row in rows)
    return grade + 3 if has_workflow else grade + 2


def _first_filled(row: Row) -> int:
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


def _points(table: CsvTable, row: Row, column: int) -> Points:
    if not (found := _NUMBER.fullmatch(row[column])):
        raise table.error(
            row, f"{row[column]!r} is not clear as the points possible. Write it like 100 or 12.5."
        )
    whole = re.sub(r"\D", "", found[1])
    return Points(float(f"{whole}.{found[3] or 0}"), found[2] or ("," if table.delimiter == ";" else "."))


def roster(table: CsvTable, header: Row) -> GradebookLayout | None:
    if not _name_columns(header):
        return None
    rows = table.below(header)
    if header.width == 1 and len(header.cells) == 1:
        return _names_only(rows)
    rows = _from_first_student(header, rows)
    team_columns = [column for column, title in enumerate(header.titles) if title in _TEAMS]
    people = []
    for row in rows:
        if name := _name(header, row):
            teams = tuple(row[column] for column in team_columns if row[column])
            people.append(
                Person(name, row, None, _ids(header, row), section=_section(header, row), teams=teams)
            )
    return GradebookLayout(people)


def _from_first_student(header: Row, rows: list[Row]) -> list[Row]:
    """Google Classroom puts rows about the assignments first, labelled in the teacher's language.

    Each has a label where a student has two names and an email address.
    """
    columns = _name_columns(header)
    email = next((n for row in rows for n, cell in enumerate(row.cells) if "@" in cell), None)
    if len(columns) < 2 or email is None or header.width <= email + 1:
        return rows
    return list(dropwhile(lambda row: not (row[email] or all(row[n] for n in columns)), rows))


def bare_list(table: CsvTable) -> GradebookLayout:
    rows = [row for row in table.rows if not row.blank and not _FOOTER.fullmatch(" ".join(row.cells))]
    may_be_titles = rows[:-1][:_MOST_TITLES]
    title_rows = list(takewhile(lambda row: _NO_NAME.search(row[0] + row[1]), may_be_titles))
    name_rows = rows[len(title_rows) :]
    for row in name_rows:
        # Without quotes, "Quill, Mara" is two cells.
        if row.width > 2 or _NO_NAME.search(" ".join(row.cells)):
            raise table.error(
                row,
                "this is not a Canvas gradebook, a Moodle grading worksheet with points, or a roster. "
                'A roster needs a "Name" column, or "First name" and "Last name", or one name on each line.',
            )
    return _names_only(name_rows)


def _names_only(rows: Sequence[Row]) -> GradebookLayout:
    return GradebookLayout([Person(first_name_first(",".join(row.cells[: row.width])), row) for row in rows])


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


def _section(header: Row, row: Row) -> str:
    return next((row[header.titles.index(title)] for title in _SECTIONS if title in header.titles), "")


def _ids(header: Row, row: Row, but: int | None = None, nor: Sequence[int] = ()) -> tuple[str, ...]:
    taken = [but, *nor, *_name_columns(header)]
    columns = [n for n, title in enumerate(header.titles) if _ID.fullmatch(title) or _PERSON.fullmatch(title)]
    return tuple(row[column] for column in columns if row[column] and column not in taken)
