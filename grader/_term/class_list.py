"""Who the term's rows are, and which row each piece of work is for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader._intake.names import spellings, words
from grader._model.naming import Naming, topic_of
from grader._model.results import Result
from grader._output.gradebook import Gradebook, load_class

from .course_file import Course, CourseItem
from .summary import MarkedWork

_NO_ASSIGNMENT = Naming("", topic_of(""), "", "", "", topic_of(""))  # the list is read for its people alone


class Member(NamedTuple):
    position: int
    name: str
    id: str
    section: str


def read_class_list(course: Course) -> Gradebook | None:
    return load_class(course.gradebook, course.roster, _NO_ASSIGNMENT, None, marks=False)


class FromRoster:
    def __init__(self, book: Gradebook) -> None:
        self._matcher = book.matcher()
        people = [person for person in book.layout.people if person.expected]
        self._member = {
            person: Member(position, person.name, person.id or "", person.section)
            for position, person in enumerate(people)
        }
        self.members = list(self._member.values())

    def find(self, key: str, name: str = "") -> Member | None:
        """`name` helps where the key is from another list, such as one assignment's own worksheet."""
        person = self._matcher.person(key) or (self._matcher.person(name) if name else None)
        return self._member.get(person) if person else None

    def members_for(self, work: MarkedWork, item: CourseItem) -> list[Member]:
        found = (self.find(key, name if item.gradebook else "") for key, name in work.people)
        return [member for member in found if member]


class FromWork:
    """With no class list, a name is one student all term, unless two in one assignment share it."""

    def __init__(self, assignments: Sequence[Sequence[MarkedWork]]) -> None:
        shared: set[str] = set()
        for work in assignments:
            counts = Counter(spelling for each in work for spelling in spellings(each.view.student))
            shared |= {spelling for spelling, count in counts.items() if count > 1}
        lots: list[list[Result]] = []
        known: dict[object, list[Result]] = {}
        for view in (each.view for work in assignments for each in work):
            marks = list(_marks(view, shared))
            lot = next(
                (known[mark] for mark in marks if mark in known and _may_join(view, known[mark])), None
            )
            if lot is None:
                lots.append(lot := [])
            lot.append(view)
            known |= dict.fromkeys(marks, lot)
        self.members: list[Member] = []
        self._by_file: dict[str, list[Member]] = defaultdict(list)
        for position, lot in enumerate(sorted(lots, key=lambda lot: lot[-1].student.casefold())):
            named = max(lot, key=lambda view: len(words(view.student)))
            self.members.append(Member(position, named.student, named.student_id or "", named.section))
            for view in lot:
                self._by_file[view.file] = [self.members[-1]]

    def find(self, key: str, name: str = "") -> Member | None:
        fits = [each for each in self.members if key == each.id or spellings(key) & spellings(each.name)]
        return fits[0] if len(fits) == 1 else None

    def members_for(self, work: MarkedWork, item: CourseItem) -> list[Member]:
        return self._by_file[work.view.file]


def _lasting_id(view: Result) -> tuple[str | None, str] | None:
    """Moodle's numbers are new for each assignment."""
    return (view.platform, view.student_id) if view.student_id and view.platform != "moodle" else None


def _marks(view: Result, shared: set[str]) -> Iterable[object]:
    """What a student can be known by in another assignment, the surest first."""
    if own_id := _lasting_id(view):
        yield own_id
    if shared.isdisjoint(spellings(view.student)):
        yield from sorted(spellings(view.student))


def _may_join(view: Result, lot: Sequence[Result]) -> bool:
    own = _lasting_id(view)
    others = filter(None, map(_lasting_id, lot))
    return own is None or all(other == own or other[0] != own[0] for other in others)
