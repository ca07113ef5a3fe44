"""Fills one copy of the teacher's gradebook with every assignment's marks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from grader._intake.names import words
from grader._model.naming import Naming
from grader._output.gradebook import Filled, Gradebook, load_class
from grader._output.gradebook.layouts import column_labels
from grader._output.text import counted

from .course_file import Course, CourseItem
from .summary import ItemSummary


class TermGradebook(NamedTuple):
    data: bytes | None  # None if there is nothing to fill
    said: list[str]  # to read before importing it
    remarks: list[str]  # about assignments that have no column
    excused: dict[str, tuple[str, ...]]  # by assignment, the keys of those whom the gradebook excuses


def named_column(course: Course, item: CourseItem, book: Gradebook | None) -> str:
    """The title of the one column that the assignment's `column` names."""
    titles = book.layout.assignments if book else ()
    fits = [title for title in titles if item.column.strip().casefold() in column_labels(title)]
    if len(fits) == 1:
        return fits[0]
    fix = f"Use one of: {', '.join(titles)}." if titles else "Give one from Canvas or Google Classroom."
    raise course.error(item, "column", f"the gradebook has no single column `{item.column}`. {fix}")


def fill_gradebook(
    course: Course, book: Gradebook, summaries: Mapping[str, ItemSummary], namings: Mapping[str, Naming]
) -> TermGradebook:
    cells: dict[int, dict[int, str]] = defaultdict(dict)
    said, remarks, excused = [], [], {}
    columns = _columns(course, book, namings)
    for name, summary in summaries.items():
        item = course.items[name]
        if name not in columns or name not in namings:
            if book.layout.assignments and not item.gradebook:
                remarks.append(f"{name}: its column of the gradebook is not clear. Give it a `column`.")
            continue
        groups = course.roster if course.gradebook else None
        own = load_class(course.gradebook or course.roster, groups, namings[name], columns[name])
        assert own
        filled = _fill(own, item, summary)
        for line, changes in filled.cells.items():
            cells[line].update(changes)
        excused[name] = tuple(person.key for person in own.layout.people if own.is_excused(person))
        counts = (
            f"{counted(filled.entered, 'mark')} entered, {counted(filled.changed, 'existing mark')} changed"
        )
        said += [
            f"{name} fills the column {columns[name]!r}: {counts}.",
            *(f"  {each}" for each in filled.remarks),
        ]
    return TermGradebook(book.table.changed(cells) if said else None, said, remarks, excused)


def _fill(book: Gradebook, item: CourseItem, summary: ItemSummary) -> Filled:
    matcher, settled, results, by_hand = book.matcher(), {}, [], {}
    excused = set(map(matcher.person, item.excused))
    for work in summary.work:
        people = [matcher.person(key) or matcher.person(name) for key, name in work.people]
        if len(people) > 1:  # a team, which the gradebook finds again
            results.append(work.view)
        elif (person := next(iter(people), None)) and person not in excused:
            if work.view.file:
                results.append(work.view)
                settled[work.view.file] = person.key
            else:
                by_hand[person] = work.view
    return replace(book, settled=settled).fill(results, by_hand=by_hand)


def _columns(course: Course, book: Gradebook, namings: Mapping[str, Naming]) -> dict[str, str]:
    """Each assignment's title in the gradebook. One that two assignments could fill is given to neither."""
    items = [item for item in course.items.values() if item.name in namings]
    found = {item.name: named_column(course, item, book) for item in items if item.column}

    def is_called(item: CourseItem, title: str) -> bool:
        return words(item.name) in map(words, column_labels(title))

    def has_the_title(item: CourseItem, title: str) -> bool:
        return words(namings[item.name].title) in map(words, column_labels(title))

    def mentions(item: CourseItem, title: str) -> bool:
        return namings[item.name].mentioned_in(title)

    tests: list[Callable[[CourseItem, str], bool]] = [is_called, has_the_title, mentions]
    for fits in tests:
        free = [title for title in book.layout.assignments if title not in found.values()]
        pairs = [
            (item.name, title)
            for item in items
            if item.name not in found
            for title in free
            if fits(item, title)
        ]
        names, titles = Counter(name for name, _ in pairs), Counter(title for _, title in pairs)
        found |= {name: title for name, title in pairs if names[name] == titles[title] == 1}
    return found
