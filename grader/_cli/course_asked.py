"""Decides whether a command is about a course, and about which of its assignments."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from grader._assignment.check_files import own_check_files
from grader._assignment.nearby import course_file_in, course_files_nearby, shown
from grader._errors import UsageError

from .choosing import Say, to_stderr

if TYPE_CHECKING:
    from grader._term.course_file import Course, CourseItem


def course_here(
    given: Path | None = None, graded: Sequence[Path] = (), say: Say = to_stderr
) -> "Course | None":
    """The one that --course names, or else the one that the command is typed in."""
    if not (given or course_files_nearby()):
        return None  # without importing more, as every student's check comes this way
    from grader._term.course_file import read_course
    from grader._term.finding import find_course

    if given:
        file = course_file_in(given) if given.is_dir() else given
        if not file:
            raise UsageError(f"--course {given}: there is no course.yaml here.")
        return read_course(file)
    course, passed_over = find_course(graded)
    for file in passed_over:
        say(f"Note: {shown(file)} is not used, as it may be a student's.")
    return course


def course_to_grade(
    paths: Sequence[Path], assignment: str | None, given: Path | None, out: Path | None
) -> "tuple[Course, list[str]] | None":
    """The course and the assignments' names, none of which means all. None for work to be graded alone."""
    course = course_here(given, paths, say=to_stderr if not paths else lambda _: None)
    if not course:
        if not paths:
            raise UsageError(
                "there is no course.yaml here. Give the work to grade, as in `grader grade submissions`, "
                "or start a course with `grader init`."
            )
        _refuse_a_whole_course(paths, assignment)
        return None
    if not paths:
        return course, [item_named(course, assignment).name] if assignment else []
    named = [course.get(str(path)) for path in paths]
    if all(named) and not assignment:
        return course, [item.name for item in named if item]
    for path, item in zip(paths, named, strict=True):
        if not (item or path.exists()) and len(path.parts) == 1 and not path.suffix:
            course.named(str(path))  # says which names there are
    if is_as_started(course):
        return None
    items = [item for item in course.items.values() if any(item in course.holding(path) for path in paths)]
    if assignment:
        items = [item for item in items if is_meant(item, assignment)]
    if items and not out and all(map(course.holding, paths)):
        refuse_strangers_checks(course, items)
        return course, [item.name for item in items]
    if given or not out:
        raise UsageError(
            f"to grade {shown(paths[0])} in this course, put it among its assignment's hand-ins, and run "
            "`grader grade`. To grade it apart from the course, give --out FOLDER."
        )
    to_stderr("Note: this is graded apart from the course, without its class list, late policy or review.")
    return None


def is_as_started(course: "Course") -> bool:
    """Whether it is still just what `grader init` writes for one assignment, and so works as that alone."""
    from grader._assignment.folders import COURSE_FOLDER
    from grader._term.renaming import has_been_graded

    data = course.document.data
    only_the_first = list(data["assignments"].values()) == [{"use": COURSE_FOLDER, "hand_ins": "submissions"}]
    return (
        only_the_first and data.keys() <= {"format", "title", "assignments"} and not has_been_graded(course)
    )


def is_meant(item: "CourseItem", option: str) -> bool:
    is_its_folder = item.folder is not None and Path(option).resolve() == Path(item.option).resolve()
    return is_its_folder or option.casefold() == item.name.casefold() or option == item.option


def item_named(course: "Course", option: str) -> "CourseItem":
    """By its name, or else by what it uses."""
    items = [item for item in course.items.values() if is_meant(item, option)]
    return items[0] if len(items) == 1 else course.named(option)


def items_asked_for(course: "Course", names: Sequence[str]) -> "list[CourseItem]":
    """All of them, if none is named."""
    return [item_named(course, name) for name in names] or list(course.items.values())


def refuse_strangers_checks(course: "Course", items: "Sequence[CourseItem]") -> None:
    """For a command that is also typed in students' folders, where a course file may have been handed in."""
    from grader._term.finding import is_known

    for path in (path for item in items for path in own_check_files(item.option)):
        if not is_known(course):
            raise UsageError(
                f"{path}: this is Python that runs with nothing to confine it, in a course that you have not "
                f"graded yet. If {course.document.path} is yours, run `grader grade` once, with no path."
            )


def _refuse_a_whole_course(paths: Sequence[Path], assignment: str | None) -> None:
    """`grader grade .` there would take every assignment's hand-ins for one's."""
    from grader._term.course_file import read_course

    file = course_file_in(Path())
    is_given = any(path.resolve() == Path.cwd() for path in paths)
    if file and is_given and not assignment and not is_as_started(read_course(file)):
        raise UsageError(
            f"{file}: if this course is yours, run `grader grade` with no path. "
            "If it came with a student's work, name the right assignment with --assignment."
        )
