"""Finds the course that a command is run in, and the assignment in it that some files are for.

A student can hand in a course file, so where one lies decides whether it is used, and never what it holds.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from grader._assignment.nearby import course_files_nearby, may_be_handed_in_here, shown
from grader._errors import UsageError
from grader._exercises import LOADER
from grader._intake.names import best_named, is_python
from grader._model.naming import Naming

from .course_file import Course, CourseItem, is_within, read_course


def find_course(graded: Sequence[Path] = ()) -> tuple[Course | None, list[Path]]:
    """The course, and the course files that were passed over. `graded` holds students' work."""
    files = course_files_nearby()
    usable = [
        file
        for file in files
        if not may_be_handed_in_here(file.parent) and not any(is_within(file, path) for path in graded)
    ]
    if not usable:
        return None, files
    course = read_course(Path(shown(usable[-1])))
    for inner in usable[:-1]:
        if not course.holding(inner):
            raise UsageError(
                f"{shown(inner)}: this lies inside another course, {course.document.path}, so it may be a "
                "student's. If it is yours, move it out. If not, go to your own course's folder."
            )
    return course, files[: files.index(usable[-1])]


def namings(items: Iterable[CourseItem]) -> dict[str, Naming]:
    """By each assignment's name. One that cannot be read is left out, and says why when it is used."""
    found = {}
    for item in items:
        with suppress(UsageError):
            found[item.name] = LOADER.naming(item.option)
    return found


def items_for(course: Course, paths: Sequence[Path]) -> list[CourseItem]:
    """The likeliest assignments: by where the files lie, and then by what they are called."""
    by_place = [item for item in course.items.values() if any(is_within(p, item.hand_ins) for p in paths)]
    items = by_place or list(course.items.values())
    if len(items) == 1:
        return items
    file_names = [name for path in paths for name in _names_at(path)]
    return [course.items[name] for name in best_named(file_names, namings(items))] or items


def _names_at(path: Path) -> list[str]:
    return [each.name for each in path.iterdir() if is_python(each.name)] if path.is_dir() else [path.name]


def is_known(course: Course) -> bool:
    """Whether this user has started or graded this very course. No file that is handed in can say so."""
    with suppress(OSError):
        return str(course.root.resolve()) in _known_courses().read_text(errors="replace").split("\n")
    return False


def make_known(course: Course) -> None:
    with suppress(OSError):
        if not is_known(course):
            _known_courses().parent.mkdir(parents=True, exist_ok=True)
            with _known_courses().open("a", errors="replace") as file:
                file.write(f"{course.root.resolve()}\n")


def _known_courses() -> Path:
    return user_cache_path("blackjack-grader", appauthor=False) / "courses.txt"
