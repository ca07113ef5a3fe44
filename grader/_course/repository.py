"""The files of a course repository."""

import re
from pathlib import Path

import msgspec

from grader._assignment.folders import COURSE_FOLDER, SETTINGS_FILES, find_settings, shipped_names
from grader._assignment.handouts import OWN, own_handout
from grader._assignment.settings import Settings
from grader._errors import UsageError
from grader._exercises import load_assignment
from grader._model.assignment import Assignment

from .files import assignment_files, render
from .install import install_source

WORKFLOW = ".github/workflows/grade.yml"
_STARTERS = "starter"


def check_room_for_learning(folder: Path, file_name: str | None) -> None:
    """Files that exist are kept, and these would then not match what was learnt."""
    for name in (COURSE_FOLDER, _STARTERS):
        if (folder / name).is_file() or any((folder / name).glob("*")):
            raise UsageError(f"{folder / name}: this is in the way. Move it, or name a new folder.")
    try:
        msgspec.convert({"file_name": file_name or ""}, Settings)
    except msgspec.ValidationError:
        raise UsageError(f"--file-name {file_name}: write it like `game.py` or `game_<name>.py`.") from None


def course_files(folder: Path, option: str | None, install_from: str | None, python: str) -> dict[str, bytes]:
    own = folder / COURSE_FOLDER
    has_own = any((own / name).is_file() for name in SETTINGS_FILES)
    if has_own and option and Path(option).resolve() != own.resolve():
        raise UsageError(f"{own}: there is an assignment here already. Leave out --assignment to use it.")
    assignment = load_assignment(str(own) if has_own else option or "classic")
    source, vendored = install_source(install_from, folder)
    values = {"assignment": assignment, "source": source, "python": python}
    return {
        "README.md": render("readme", **values),
        ".gitignore": b"__pycache__/\n.venv/\n/reports/\n/autograder/\n/autograder.zip\n/for-students/\n",
        WORKFLOW: render("workflow", **values),
        **({} if has_own else _editable(assignment)),
        f"{_STARTERS}/{assignment.naming.starter}": assignment.exercise.starter(),
        "submissions/.gitkeep": b"",
        **vendored,
    }


def _editable(assignment: Assignment) -> dict[str, bytes]:
    files = assignment_files(assignment.option)
    if assignment.option not in shipped_names():
        handout = own_handout(find_settings(assignment.option).parent)
        return files | ({f"{COURSE_FOLDER}/{OWN}": handout.encode()} if handout else {})
    # The referee judges each game anyway, and exact text would go stale at the first change of a string.
    files = {name: re.sub(rb"(?m)^expect:.*\n(?: .*\n)*", b"", data) for name, data in files.items()}
    return files | {"assignment/assignment.yaml": render("assignment", assignment=assignment)}
