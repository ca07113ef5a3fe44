"""The belongings of a program that was named by itself, which are looked for on the disk beside it.

Its folder may be a student's desktop or a teacher's whole class, so only what the program names is read.
"""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from grader._model.submission import Submission
from grader._source import joined

from . import files, names, owners
from .belongings import is_named_in, with_belongings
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
        self._is_class = bool(graded_too)

    def equipped(self, submission: Submission) -> Submission:
        imported = {f"{module}.py" for module in modules_named(submission.source)}
        others = self._other_programs(imported)
        is_class = self._is_class or owners.differ(map(student_of, (self._program, *others)))

        def text_of(path: str) -> str | None:
            file = self._file(path) if not (is_class and "/" in path) else None
            if not file:
                return None
            is_anothers = not serves(file, self._program) and owners.differ(
                map(student_of, (file, self._program))
            )
            if is_anothers or (is_class and may_be_handed_in(file, [self._program, *others])):
                return None
            return file.submission.source

        helpers = helpers_of(submission.source, text_of)
        code = joined(submission.source, helpers)
        paths = [helper.name for helper in helpers] + list(self._data_named_in(code))
        paths += [
            name
            for name in self._listed
            if name in imported and (file := self._file(name)) and file.other_purpose
        ]
        beside = {path: file for path in paths if (file := self._file(path))}
        return with_belongings(submission, beside, "shared" if is_class else "unsure")

    def _other_programs(self, imported: set[str]) -> list[Contender]:
        on_topic = (
            name for name in self._listed if names.is_python(name) and self._naming.mentioned_in(name)
        )
        found = map(self._file, islice((name for name in on_topic if name not in imported), _MOST_PROGRAMS))
        return [file for file in found if file and not file.is_starter]

    def _data_named_in(self, code: str) -> Iterator[str]:
        for name in self._listed:
            if is_named_in(code, name) and not names.is_python(name):
                yield name
            if is_named_in(code, f"{name}/"):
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
