"""Finds an assignment's files, by a shipped name or by path."""

import os
from functools import cache
from pathlib import Path

from grader._errors import UsageError
from grader._intake.files import VENV_MARKER, is_clutter

from .misfits import unknown

_PACKAGE = Path(__file__).parent.parent
# The wheel carries the checkout's top-level folder inside the package.
SHIPPED = _PACKAGE / "_scenarios" if (_PACKAGE / "_scenarios").is_dir() else _PACKAGE.parent / "scenarios"
_ENDINGS = (".yaml", ".yml", ".yaml.txt", ".yml.txt")  # Notepad and TextEdit add .txt, and hide it
SETTINGS_FILES = tuple(f"assignment{ending}" for ending in _ENDINGS)
COURSE_FOLDER = "assignment"  # in a course repository, a bundle and the copy for students
FILES_FOLDER = "files"  # in an assignment: what every program finds beside it


@cache
def shipped_names() -> list[str]:
    return sorted(path.parent.name for path in SHIPPED.glob("*/assignment.yaml"))


def is_shipped(path: Path) -> bool:
    return path.resolve().is_relative_to(SHIPPED.resolve())


def settings_in(folder: Path) -> Path | None:
    found = [path for path in sorted(folder.iterdir()) if path.name.lower() in SETTINGS_FILES]
    if len(found) > 1:
        raise UsageError(f"{found[1]}: {found[0].name} is here too, and only one can be read. Delete one.")
    return found[0] if found else None


def as_option(path: Path) -> str:
    """The path, written so that it is not taken for the name of a shipped assignment."""
    return os.path.join(os.curdir, path) if str(path) in shipped_names() else str(path)


def refuse_a_name_of_two(option: str) -> None:
    """A teacher's own folder may have the name of a shipped assignment. Neither is taken for the other."""
    folder = Path(option)
    if option in shipped_names() and folder.is_dir() and not is_shipped(folder) and settings_in(folder):
        raise UsageError(
            f"--assignment: `{option}` is both a folder here and an assignment that comes with the grader. "
            f"For the folder, write ./{option}. For the grader's, rename the folder."
        )


def find_settings(option: str) -> Path:
    path = SHIPPED / option if option in shipped_names() else Path(option)
    if path.is_dir():
        found = settings_in(path)
        if not found and not scenario_files(path):
            raise UsageError(f"{path}: this folder has no assignment.yaml and no scenarios.")
        return found or path / SETTINGS_FILES[0]
    if not path.is_file():
        raise UsageError(f"--assignment: {unknown('assignment or folder', option, shipped_names())}")
    return path


def is_scenario_file(name: str) -> bool:
    return name.lower().endswith(_ENDINGS) and name[0] != "."


def scenario_files(folder: Path) -> list[Path]:
    """At any depth, but not in another assignment's folder."""
    found: list[Path] = []
    seen = set()  # a link can lead in a circle
    for place, folders, names in os.walk(folder, followlinks=True):
        here = Path(place)
        if here.resolve() in seen or (here != folder and any(n.lower() in SETTINGS_FILES for n in names)):
            folders.clear()
            continue
        seen.add(here.resolve())
        folders[:] = sorted(name for name in folders if not is_clutter(name, VENV_MARKER in names))
        found += [here / name for name in names if is_scenario_file(name)]
    return sorted(path for path in found if path.name.lower() not in SETTINGS_FILES)
