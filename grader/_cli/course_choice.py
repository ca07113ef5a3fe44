"""Chooses one of a course's assignments, for a command that takes one."""

from collections.abc import Sequence
from pathlib import Path

from grader._assignment.check_files import own_check_files, refuse_checks_among_hand_ins
from grader._assignment.folders import COURSE_FOLDER, shipped_names
from grader._errors import UsageError
from grader._term.course_file import Course, CourseItem
from grader._term.finding import items_for

from .choosing import Say
from .course_asked import course_here, is_as_started, refuse_strangers_checks


def choose_in_course(
    named: str | None, graded: Sequence[Path], about: Sequence[Path], say: Say, runs_checks: bool
) -> str | None:
    """None if there is no course to go by, or what is `named` is not its to give."""
    course = course_here(graded=graded, say=say)
    if not course:
        return None
    if named and not _stands_for_the_right_one(named, course, runs_checks):
        item = None if named in shipped_names() and is_as_started(course) else course.get(named)
        if not item:
            _check_other(named, course)
            return None
    else:
        item = _the_one_for(course, about)
    if runs_checks:
        refuse_strangers_checks(course, [item])
        refuse_checks_among_hand_ins(item.option, graded)
    place = (
        f"found in {item.folder.resolve()}"
        if item.folder
        else f"{item.option}, as {course.document.path} says"
    )
    say(f"Using the assignment {place}.")
    return item.option


def _stands_for_the_right_one(named: str, course: Course, runs_checks: bool) -> bool:
    """Every replay command for a teacher's own assignment says `--assignment assignment`, whichever it is."""
    folder = Path(COURSE_FOLDER)
    return named == COURSE_FOLDER and (not runs_checks or not folder.exists() or bool(course.holding(folder)))


def _the_one_for(course: Course, about: Sequence[Path]) -> CourseItem:
    items = items_for(course, about)
    if len(items) > 1:
        names = ", ".join(item.name for item in items)
        raise UsageError(f"it is not clear which assignment this is for. Give --assignment one of: {names}.")
    return items[0]


def _check_other(named: str, course: Course) -> None:
    if named in shipped_names():
        return
    if not Path(named).exists():
        course.named(named)  # says which names there are
    if course.holding(Path(named)) and (checks := own_check_files(named)):
        raise UsageError(
            f"{checks[0]}: this lies among the hand-ins, so it is a student's, and is never run."
        )
