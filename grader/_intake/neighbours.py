"""The belongings of a program that was named by itself, which are looked for on the disk beside it.

Its folder may be a student's desktop or a teacher's whole class, so only what the program names is read.
"""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from grader._model.submission import Submission
from grader._source import joined

from . import files, names, owners
from .belongings import is_named_in, tests_of, with_belongings
from .candidates import Contender, examine, serves, student_of
from .helpers import helpers_of, modules_named
from .homes import marks_the_teachers_folder, may_be_handed_in

_MOST_PROGRAMS = 20  # enough to tell a class by
_MOST_LISTED = 2000


class Neighbours:
    def __init__(self, folder: Path, program: Contender, graded_too: Collection[str] = ()) -> None:
        """`graded_too` names the files beside it that are known to be other submissions."""
        self._folder, self._program, self._naming = folder, program, program.naming
        self._reader = files.FileReader(program.naming)
        self._read: dict[str, Contender | None] = {}
        taken = {program.file.parts[-1], *graded_too}
        self._listed = [name for name in _names_in(folder) if name not in taken]
        self._has_classmates = bool(graded_too)
        self._imported = {f"{module}.py" for module in modules_named(program.submission.source)}

    def equipped(self, submission: Submission) -> Submission:
        helpers = helpers_of(submission.source, self._text_of_helper)
        paths = [*(helper.name for helper in helpers), tests_of(submission.name)]
        paths += self._data_named_in(joined(submission.source, helpers))
        for name in self._imported.intersection(self._listed):
            if (file := self._file(name)) and file.other_purpose:
                paths.append(name)  # it may hide a standard module, which the student is told
        beside = {path: file for path in paths if (file := self._file(path))}
        if not beside:
            return submission
        return with_belongings(submission, beside, "shared" if self._is_class else "unsure")

    def _text_of_helper(self, path: str) -> str | None:
        """None if there is no such file, or if it may be somebody else's work."""
        if not (file := self._file(path)):
            return None
        if not serves(file, self._program) and owners.differ(map(student_of, (file, self._program))):
            return None
        if self._is_class and ("/" in path or may_be_handed_in(file, [self._program, *self._other_programs])):
            return None
        return file.submission.source

    @cached_property
    def _is_class(self) -> bool:
        return self._has_classmates or owners.differ(map(student_of, (self._program, *self._other_programs)))

    @cached_property
    def _other_programs(self) -> list[Contender]:
        python = (name for name in self._listed if names.is_python(name) and name not in self._imported)
        found = map(self._file, islice(filter(self._naming.mentioned_in, python), _MOST_PROGRAMS))
        return [file for file in found if file and not file.is_starter]

    def _data_named_in(self, code: str) -> Iterator[str]:
        for name in self._listed:
            if not names.is_python(name) and is_named_in(code, name):
                yield name
            if name.lower() in code.lower() and is_named_in(code, f"{name}/"):
                yield from islice(_paths_below(self._folder, name), _MOST_LISTED)

    def _file(self, path: str) -> Contender | None:
        if path not in self._read:
            self._read[path] = None
            with suppress(OSError):
                if self._is_within_reach(path):
                    parts = (*self._program.file.parts[:-1], *path.split("/"))
                    with (self._folder / path).open("rb") as stream:
                        file = self._reader.read(parts, len(parts), stream, ())
                    self._read[path] = examine(file, parts[-1], self._naming)
        return self._read[path]

    def _is_within_reach(self, path: str) -> bool:
        """No link is followed, and nothing is taken from an assignment's folder or from reports."""
        top, _, rest = path.partition("/")
        place = self._folder.resolve() / path
        if top not in self._listed or not place.is_file() or place.resolve() != place:
            return False
        return not rest or not any(map(marks_the_teachers_folder, _names_in(self._folder / top)))


def _names_in(folder: Path) -> list[str]:
    try:
        listed = sorted(os.listdir(folder))
    except OSError:
        return []
    return [
        name
        for name in listed
        if name.isprintable() and not files.is_clutter(name, files.VENV_MARKER in listed)
    ]


def _paths_below(root: Path, folder: str) -> Iterator[str]:
    for name in _names_in(root / folder):
        path = f"{folder}/{name}"
        if (root / path).is_dir() and not (root / path).is_symlink():
            yield from _paths_below(root, path)
        else:
            yield path
