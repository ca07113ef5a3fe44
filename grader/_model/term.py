"""A class across a term, which the outputs render without computing anything."""

from dataclasses import dataclass
from typing import Literal

from .student_view import StudentView

LOW_MARK = 60  # per cent

# "unsure": there is work that may be theirs, or two that are. "to come": it is not due, or not collected.
CellState = Literal["marked", "not graded", "missing", "to come", "excused", "unsure"]


@dataclass(frozen=True)
class TermColumn:
    name: str
    title: str
    due: str
    weight: float
    is_open: bool  # to students
    has_reports: bool
    to_look_at: int  # students who need a person


@dataclass(frozen=True)
class TermCell:
    state: CellState
    view: StudentView | None = None
    page: str = ""  # among its assignment's reports
    due: str = ""  # the student's own, where nothing was handed in

    @property
    def percent(self) -> float | None:
        """What it counts as in the total. None if it does not count."""
        if self.state == "missing":
            return 0
        if self.state == "marked" and self.view and self.view.score is not None:
            return 100 * self.view.score / self.view.max_score
        return None

    @property
    def is_low(self) -> bool:
        return self.percent is not None and self.percent < LOW_MARK


@dataclass(frozen=True)
class Recurring:
    """A mistake that one student has made in more than one assignment."""

    title: str
    assignments: tuple[str, ...]


@dataclass(frozen=True)
class TermRow:
    name: str  # with something of their own beside it, if another student has it too
    own_name: str
    id: str
    section: str
    slug: str
    cells: tuple[TermCell, ...]
    total: float | None  # per cent
    concerns: tuple[str, ...]  # why they seem to be falling behind
    recurring: tuple[Recurring, ...]  # for the teacher
    recurring_for_student: tuple[Recurring, ...]


@dataclass(frozen=True)
class Term:
    title: str
    columns: tuple[TermColumn, ...]
    rows: tuple[TermRow, ...]
    remarks: tuple[str, ...]  # for the teacher

    @property
    def is_weighted(self) -> bool:
        return len({column.weight for column in self.columns}) > 1

    def missing_from(self, row: TermRow) -> list[str]:
        cells = zip(self.columns, row.cells, strict=True)
        return [column.name for column, cell in cells if cell.state == "missing"]
