"""The files of a course repository."""

import json
import posixpath
import re
from pathlib import Path

import msgspec

from grader._assignment.folders import COURSE_FOLDER, find_settings, shipped_names
from grader._assignment.handouts import OWN, own_handout
from grader._assignment.settings import Settings
from grader._errors import UsageError
from grader._model.assignment import Assignment

from .files import assignment_files, render
from .install import install_source

WORKFLOW = ".github/workflows/grade.yml"
STARTERS = "starter"


def check_room(folder: Path, *places: str) -> None:
    """Files that exist are kept, and these would then not match the new assignment."""
    for place in places:
        if (folder / place).is_file() or any((folder / place).glob("*")):
            raise UsageError(f"{folder / place}: this is in the way. Move it, or choose another name.")


def check_file_name(file_name: str | None) -> None:
    try:
        msgspec.convert({"file_name": file_name or ""}, Settings)
    except msgspec.ValidationError:
        raise UsageError(f"--file-name {file_name}: write it like `game.py` or `game_<name>.py`.") from None


def shared_files(folder: Path, install_from: str | None, python: str) -> dict[str, bytes]:
    """Those that belong to no one assignment."""
    source, vendored = install_source(install_from, folder)
    values = {"title": folder.resolve().name, "source": source, "python": python}
    return {
        "README.md": render("readme", **values),
        ".gitignore": b"__pycache__/\n.venv/\n/reports/\n/autograder/\n/autograder*.zip\n/for-students/\n",
        WORKFLOW: render("workflow", **values),
        **vendored,
    }


def first_files(folder: Path, assignment: Assignment, name: str, copy: bool) -> dict[str, bytes]:
    """The course file, and its first assignment. That lies where it would with no course around it."""
    title = json.dumps(folder.resolve().name, ensure_ascii=False)
    return {
        "course.yaml": render("course", title=title, name=name),
        **(editable(assignment, COURSE_FOLDER) if copy else {}),
        **starter(assignment, ""),
        "submissions/.gitkeep": b"",
    }


def starter(assignment: Assignment, name: str) -> dict[str, bytes]:
    """Two assignments can ask for one file name, so each but the first has a folder under its `name`."""
    return {posixpath.join(STARTERS, name, assignment.naming.starter): assignment.exercise.starter()}


def editable(assignment: Assignment, place: str) -> dict[str, bytes]:
    """A copy for the teacher to change, by each file's path in the course."""
    return {place + path.removeprefix(COURSE_FOLDER): data for path, data in _editable(assignment).items()}


def _editable(assignment: Assignment) -> dict[str, bytes]:
    files = assignment_files(assignment.option)
    if assignment.option not in shipped_names():
        handout = own_handout(find_settings(assignment.option).parent)
        return files | ({f"{COURSE_FOLDER}/{OWN}": handout.encode()} if handout else {})
    # The referee judges each game anyway, and exact text would go stale at the first change of a string.
    files = {name: re.sub(rb"(?m)^expect:.*\n(?: .*\n)*", b"", data) for name, data in files.items()}
    return files | {"assignment/assignment.yaml": render("assignment", assignment=assignment)}
