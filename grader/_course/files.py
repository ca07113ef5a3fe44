"""Makes and writes the files that a repository and a bundle both need."""

import io
import shlex
import stat
import zipfile
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader._assignment.check_files import check_files
from grader._assignment.folders import SETTINGS_FILES, find_settings, scenario_files
from grader._assignment.supplying import in_course_folder
from grader._exercises import load_assignment
from grader._intake import read_file
from grader._model.exercise import Scripted

_templates = Environment(
    loader=PackageLoader(__package__),
    undefined=StrictUndefined,
    keep_trailing_newline=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(python=repr, shell=shlex.quote)


def render(template: str, **values: object) -> bytes:
    return _templates.get_template(f"{template}.j2").render(values).encode()


def assignment_files(option: str) -> dict[str, bytes]:
    """Just the files that the grader reads for an assignment, as they go in a folder `assignment`."""
    settings, assignment = find_settings(option), load_assignment(option)
    paths = {path.relative_to(settings.parent).as_posix(): path for path in scenario_files(settings.parent)}
    paths |= {path.name: path for path in check_files(settings.parent)}
    if settings.is_file():
        paths = {SETTINGS_FILES[0]: settings} | {
            name: path for name, path in paths.items() if path != settings
        }
    if isinstance(exercise := assignment.exercise, Scripted) and exercise.solution_file:
        solution = read_file(exercise.solution_file, assignment.naming)
        for name in (exercise.solution_file.name, *(helper.name for helper in solution.helpers)):
            paths[name] = settings.parent / name
        paths |= {path.name: path for path in settings.parent.glob("test_*.py") if path.is_file()}
    if isinstance(exercise, Scripted):
        paths |= {name: settings.parent / name for name in exercise.teachers_modules(assignment.scenarios)}
    return in_course_folder({name: path.read_bytes() for name, path in paths.items()}, assignment.supplies)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same files, with scripts executable whichever system builds it."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix
            entry.external_attr = (stat.S_IFREG | (0o755 if data.startswith(b"#!") else 0o644)) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def write_if_new(path: Path, data: bytes) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        return False
    return True
