"""Works out where each student stands, from the summaries of the assignments."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from grader._intake.names import words
from grader._model.naming import Naming
from grader._model.results import Result
from grader._model.review import moment
from grader._model.student_view import StudentView
from grader._model.term import LOW_MARK, Recurring, Term, TermCell, TermColumn, TermRow
from grader._output.gradebook import Gradebook
from grader._output.namesakes import distinct_names, page_names
from grader._output.text import counted

from .class_list import FromRoster, FromWork, Member
from .course_file import Course, CourseItem
from .habits import Habit
from .summary import ItemSummary, MarkedWork

_MANY_MISSING = 2
_FALL = 15  # points, in per cent
_LATEST = 2  # marks that must both have fallen
_NO_CLASS_LIST = (
    "The course has no `roster`, so students are known by the names on their work, and one who has never "
    "handed in is not listed."
)


def term_of(
    course: Course,
    book: Gradebook | None,
    summaries: Mapping[str, ItemSummary],
    namings: Mapping[str, Naming],
    remarks: Sequence[str],
) -> Term:
    """`summaries` has only the assignments that have been graded."""
    people = FromRoster(book) if book else FromWork([each.work for each in summaries.values()])
    columns = [_Column(course, item, summaries.get(name), people) for name, item in course.items.items()]
    stand_ins = [
        Result(each.section or str(each.position + 1), each.name, None, 0, student_id=each.id or None)
        for each in people.members
    ]
    rows = (
        _row(member, name, slug, columns)
        for member, name, slug in zip(
            people.members, distinct_names(stand_ins), page_names(stand_ins), strict=True
        )
    )
    about_columns = [remark for column in columns for remark in column.remarks()]
    return Term(
        course.title,
        tuple(column.heading(namings.get(column.item.name)) for column in columns),
        tuple(rows),
        (*remarks, *about_columns, *([] if book else [_NO_CLASS_LIST])),
    )


class _Column:
    def __init__(
        self, course: Course, item: CourseItem, summary: ItemSummary | None, people: FromRoster | FromWork
    ) -> None:
        self.item, self._summary, self._now, self._is_open = item, summary, course.now(), course.is_open(item)
        self._due: str = summary.due if summary else item.shared["late"].get("due", "")
        self._work: dict[Member, list[MarkedWork]] = defaultdict(list)
        for work in summary.work if summary else ():
            for member in people.members_for(work, item):
                self._work[member].append(work)
        for theirs in self._work.values():
            # The teacher's own mark for one member of a team stands in place of the team's.
            theirs[:] = [work for work in theirs if not work.view.file] or theirs
        self._excused = {people.find(key) for key in item.excused}
        self._extensions = (
            {people.find(key): day for key, day in summary.extensions.items()} if summary else {}
        )
        self._questions = [each for each in summary.taken_in.questions if not each.answer] if summary else []
        self._has_roster = isinstance(people, FromRoster)

    def heading(self, naming: Naming | None) -> TermColumn:
        item, work = self.item, self._summary.work if self._summary else ()
        title = naming.title if naming else item.name
        to_look_at = sum(each.needs_a_look for each in work)
        return TermColumn(item.name, title, self._due, item.weight, self._is_open, bool(work), to_look_at)

    def cell(self, member: Member) -> TermCell:
        theirs = self._work.get(member, [])
        if member in self._excused:
            return TermCell("excused")
        if len(theirs) > 1:
            return TermCell("unsure")
        if theirs:
            view = StudentView(theirs[0].view)
            return TermCell("not graded" if view.score is None else "marked", view, theirs[0].page)
        due = self._extensions.get(member) or self._due
        if self._may_have_work(member):
            return TermCell("unsure", due=due)
        is_missing = self._summary and due and _is_past(due, self._now)
        return TermCell("missing" if is_missing else "to come", due=due)

    def habits(self, member: Member) -> Sequence[Habit]:
        theirs = self._work.get(member, [])
        return theirs[0].habits if len(theirs) == 1 else ()

    def remarks(self) -> Iterator[str]:
        name = self.item.name
        if self._questions:
            files = counted(len(self._questions), "file")
            yield f"{name}: {files} could not be matched with the class list. `grader review` asks whose."
        for member, theirs in self._work.items():
            if len(theirs) > 1:
                files = " and ".join(work.view.file for work in theirs)
                yield f"{name}: {member.name} has no mark, as {files} are both theirs. Take one away."
        if not self._summary and self._due and _is_past(self._due, self._now):
            yield f"{name}: it was due on {self._due}, and nothing in {self.item.hand_ins} has been graded."

    def _may_have_work(self, member: Member) -> bool:
        if not (self._summary and self._has_roster):
            return False
        is_nameless = any(not each.candidates and len(words(each.signed)) < 2 for each in self._questions)
        return is_nameless or member.name not in self._summary.missing


def _is_past(due: str, now: datetime) -> bool:
    return now.replace(second=0, microsecond=0) > moment(due)


def _row(member: Member, name: str, slug: str, columns: Sequence[_Column]) -> TermRow:
    cells = tuple(column.cell(member) for column in columns)
    total = _total(cells, [column.item.weight for column in columns])
    return TermRow(
        name,
        member.name,
        member.id,
        member.section,
        slug,
        cells,
        total,
        concerns=tuple(_concerns(cells, total)),
        recurring=_recurring(member, columns, is_for_teacher=True),
        recurring_for_student=_recurring(member, columns, is_for_teacher=False),
    )


def _total(cells: Sequence[TermCell], weights: Sequence[float]) -> float | None:
    """The weighted mean, in per cent, of the work that counts so far."""
    earned = possible = 0.0
    for cell, weight in zip(cells, weights, strict=True):
        if cell.percent is not None:
            earned += weight * cell.percent
            possible += weight
    return round(earned / possible, 1) if possible else None


def _concerns(cells: Sequence[TermCell], total: float | None) -> Iterator[str]:
    missing = sum(cell.state == "missing" for cell in cells)
    if missing >= _MANY_MISSING:
        yield f"{missing} assignments are missing."
    if total is not None and total < LOW_MARK:
        yield f"The total is {total:g}%."
    marks = [cell.percent or 0 for cell in cells if cell.state == "marked"]
    if before := marks[:-_LATEST]:
        usual, latest = sum(before) / len(before), marks[-_LATEST:]
        if max(latest) <= usual - _FALL:
            yield f"The last two marks are {latest[0]:.0f}% and {latest[1]:.0f}%, after {usual:.0f}% before."


def _recurring(member: Member, columns: Sequence[_Column], is_for_teacher: bool) -> tuple[Recurring, ...]:
    where: dict[str, list[str]] = defaultdict(list)
    for column in columns:
        titles = [each.title for each in column.habits(member) if is_for_teacher or not each.is_for_teacher]
        for title in dict.fromkeys(titles):
            where[title].append(column.item.name)
    return tuple(Recurring(title, tuple(names)) for title, names in where.items() if len(names) > 1)
