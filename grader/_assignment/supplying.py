"""Reads what the teacher supplies, and puts it together with a hand-in to make the program that is run."""

import os
from dataclasses import replace
from pathlib import Path

from grader._errors import UsageError
from grader._intake.files import is_clutter
from grader._intake.helpers import file_hides_a_module, helpers_of
from grader._intake.source import program_text
from grader._intake.text import read_bytes, size_in_words
from grader._model.running import Attachment, Program
from grader._model.submission import Submission
from grader._model.supplies import Supplies

from .folders import COURSE_FOLDER, FILES_FOLDER, is_scenario_file
from .settings import Settings

_MOST_FILES, _MOST_BYTES = 500, 50_000_000


def read_supplies(settings: Settings, folder: Path) -> Supplies:
    """`folder` is the assignment's."""
    root, files, size = folder / FILES_FOLDER, [], 0
    for place, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not is_clutter(name, in_venv=False))
        for path in (Path(place, name) for name in sorted(names)):
            if is_clutter(path.name, in_venv=False) or is_scenario_file(path.name):
                continue
            name = path.relative_to(root).as_posix()
            if file_hides_a_module(name):
                raise UsageError(f"{path}: this would hide a module of Python's own. Rename it.")
            files.append(Attachment(name, read_bytes(path, _MOST_BYTES)))
            size += len(files[-1].data)
            if len(files) > _MOST_FILES or size > _MOST_BYTES:
                raise UsageError(
                    f"{root}: this may hold {_MOST_FILES} files and {size_in_words(_MOST_BYTES)} at most."
                )
    return Supplies(tuple(files), settings.own_copies, tuple(settings.requires))


def in_course_folder(files: dict[str, bytes], supplies: Supplies) -> dict[str, bytes]:
    """An assignment's own files and those that it supplies, each by its path in a course or a bundle."""
    given = {f"{FILES_FOLDER}/{file.name}": file.data for file in supplies.files}
    return {f"{COURSE_FOLDER}/{name}": data for name, data in (files | given).items()}


def supplied(submission: Submission, supplies: Supplies) -> tuple[Submission, Program]:
    """The program to run; and the hand-in, less each file that gives way to the teacher's."""
    teachers = {file.name: file.data for file in supplies.files}
    teachers_code = {name: program_text(data)[0] for name, data in teachers.items() if name.endswith(".py")}
    own = {file.name: file.data for file in submission.attachments}
    own_code = {name: program_text(data)[0] for name, data in own.items() if name.endswith(".py")}
    own_code |= {helper.name: helper.source for helper in submission.helpers}
    for name in teachers:
        # An unchanged copy is the teacher's work, in which no mistake is the student's.
        if not supplies.own_copies or own_code.get(name, "\0") == teachers_code.get(name):
            own.pop(name, None)
            own_code.pop(name, None)
    name = _usable(submission.name)
    code = {path: text for path, text in (teachers_code | own_code).items() if path != name}
    modules = helpers_of(submission.source, code.get)
    submission = replace(
        submission,
        helpers=tuple(module for module in modules if module.name in own_code),
        withheld=tuple(file for file in submission.withheld if file.name not in teachers),
    )
    taken = {name, *(module.name for module in modules)}
    attachments = tuple(
        Attachment(path, data) for path, data in (teachers | own).items() if path not in taken
    )
    teachers_modules = tuple(each for each in modules if each.name not in own_code)
    return submission, Program(name, submission.code, teachers_modules, attachments)


def _usable(name: str) -> str:
    """As a real file's name, on any system."""
    plain = "".join(c if c.isalnum() or c in "._-" else "_" for c in name)
    return plain[-60:].lstrip(".") or "program.py"
