"""Finds the course file, or the assignment, that a command means when it names none.

One assignment is kept in a folder `assignment`, beside `submissions`; the students' copy has the first alone.
A student can hand in either, so where a folder lies decides whether it is used, and never what it holds.
Nothing here reads an assignment.
"""

import os
import stat
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from grader._errors import UsageError
from grader._intake.names import is_python

from .folders import COURSE_FOLDER, SETTINGS_FILES

_COURSE_FILES = tuple(name.replace("assignment", "course") for name in SETTINGS_FILES)


class Nearby(NamedTuple):
    found: Path | None
    passed_over: list[Path]  # assignments that may be a student's


def search_upwards(graded: Sequence[Path] = ()) -> Nearby:
    """`graded` are the paths that hold students' work, as far as the command knows."""
    homes = _homes()
    usable = [home for home in homes if not may_be_handed_in_here(home)]
    courses = [home for home in usable if _is_course(home)]
    if len(courses) > 1:
        raise _unsure(courses[0], f"this lies inside another course, {shown(courses[-1])}")
    # `grade .` in a course is that course's own; a folder above it may hold many students' repositories.
    if courses and _inside(courses[0], [path for path in graded if path.resolve() != courses[0].resolve()]):
        raise _unsure(courses[0], "this lies among the files to grade")
    alone = [home for home in usable if not _inside(home, graded) and not _holds_program(home, graded)]
    chosen = next(iter(courses or alone), None)
    nearer = homes[: homes.index(chosen)] if chosen else homes
    return Nearby(chosen / COURSE_FOLDER if chosen else None, [home / COURSE_FOLDER for home in nearer])


def assignments_nearby() -> list[Path]:
    """Nearest first, whether or not they would be used."""
    return [home / COURSE_FOLDER for home in _homes()]


def course_files_nearby() -> list[Path]:
    """Nearest first, whether or not they would be used."""
    here = Path.cwd()
    folders = [here, *takewhile(lambda folder: not _is_shared(folder), here.parents)]
    return [file for folder in folders if (file := course_file_in(folder))]


def course_file_in(folder: Path) -> Path | None:
    try:
        found = [folder / name for name in sorted(os.listdir(folder)) if name.lower() in _COURSE_FILES]
    except OSError:
        return None
    if len(found) > 1:
        raise UsageError(f"{found[1]}: {found[0].name} is here too, and only one can be read. Delete one.")
    return found[0] if found else None


def may_be_handed_in_here(home: Path) -> bool:
    # Canvas's zip unpacks as `submissions (2)`, and GitHub Classroom's clones go in `blackjack-submissions`.
    names = (part.lower().rstrip(" ()0123456789") for part in home.parts)
    is_named_so = any(name in ("submissions", "hand-ins") or name.endswith("-submissions") for name in names)
    return is_named_so or "_assignsubmission_" in home.as_posix()  # Moodle's


def shown(path: Path) -> str:
    try:
        return os.path.relpath(path)
    except ValueError:  # on another of Windows' drives
        return str(path)


def _homes() -> list[Path]:
    """The folders that hold an assignment, from the current one upwards."""
    here = Path.cwd()
    homes, left_repository = [], False
    for folder in (here, *here.parents):
        if folder != here and _is_shared(folder):
            break
        # Only a course reaches into a repository below it: that is where students' clones go.
        if _has_assignment(folder) and (_is_course(folder) or not left_repository):
            homes.append(folder)
        if os.path.exists(folder / ".git"):
            left_repository = True
    return homes


def _is_shared(folder: Path) -> bool:
    """A home folder or one like /tmp, whose contents have nothing to do with each other."""
    try:
        return bool(folder.stat().st_mode & stat.S_ISVTX) or folder == Path.home().resolve()
    except OSError:
        return True
    except RuntimeError:  # this user has no home
        return False


def _has_assignment(folder: Path) -> bool:
    try:
        return any(name.lower() in SETTINGS_FILES for name in os.listdir(folder / COURSE_FOLDER))
    except OSError:
        return False


def _is_course(home: Path) -> bool:
    return any(os.path.exists(home / name) for name in ("submissions", ".github/workflows/grade.yml"))


def _inside(home: Path, graded: Sequence[Path]) -> bool:
    return any((home / COURSE_FOLDER).is_relative_to(os.path.realpath(path)) for path in graded)


def _holds_program(home: Path, graded: Sequence[Path]) -> bool:
    return any(is_python(path.name) and Path(os.path.realpath(path)).is_relative_to(home) for path in graded)


def _unsure(home: Path, reason: str) -> UsageError:
    folder = shown(home / COURSE_FOLDER)
    return UsageError(
        f"{folder}: {reason}, so it may be a student's. "
        f"If it is yours, add --assignment {folder}. If not, name the right one with --assignment."
    )
