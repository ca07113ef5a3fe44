"""From files, folders and downloads to submissions.

Paths come in, with a `Naming`, which is all that this stage knows of the exercise. Each file comes out
as a `Submission` or as `Skipped` with a reason; only clutter and platforms' own records go unmentioned.
No program is run, and nothing is written.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader._errors import UsageError
from grader._model.naming import Naming
from grader._model.submission import Skipped, Submission

from . import folders, platforms, source
from .candidates import Contender, examine, student_of
from .files import GRADESCOPE_METADATA, File, is_zip, parts_of
from .helpers import modules_named
from .neighbours import Neighbours
from .platforms import Provenance
from .text import decode, read_start

__all__ = ["collect", "on_disk", "read_file", "shadowing_files"]

# The programs all import random, and random imports the others.
_ALWAYS_IMPORTED = {"random", "bisect", "hashlib", "math", "operator", "warnings"}


def collect(
    paths: Sequence[Path], naming: Naming, ignore: Sequence[Path] = (), is_one_hand_in: bool = False
) -> tuple[list[Submission], list[Skipped]]:
    """What to grade under `paths`, and what was left out, each in order of file.

    If it is known to be one student's hand-in, each program that is found gets all the other files.
    """
    # Checking one file needs neither of these, and they are slow to import.
    from . import downloads
    from .search import search

    found = search(paths, naming, ignore)
    labelled, metadata, plain = [], [], []
    for file in found.files:
        if origin := platforms.identify(file.parts, naming, file.root):
            labelled.append((origin, file))
        elif file.parts[-1] == GRADESCOPE_METADATA:
            metadata.append(file)
        else:
            plain.append(file)
    items: list[Submission | Skipped] = [*found.skipped]
    for item in downloads.sort_out(labelled, metadata, naming):
        if isinstance(item, File):
            plain.append(item)
        else:
            items.append(item)
    items += _with_neighbours(
        list(folders.sort_out(plain, found.repos, naming, is_one_hand_in)), plain, naming
    )
    items.sort(key=lambda item: item.file)
    return (
        [item for item in items if isinstance(item, Submission)],
        [item for item in items if isinstance(item, Skipped)],
    )


def read_file(path: Path, naming: Naming) -> Submission:
    """One file as a submission, whatever it is called. As in reports, a zip counts as a folder."""
    parts = parts_of(path)
    file = File(parts, len(parts), _read(path, naming))
    origin = platforms.identify(parts, naming, len(parts))
    name = origin.file if origin and origin.file else parts[-1]
    candidate = Contender(file, source.load(file.path, name, file.data, naming), name, naming)
    if candidate.too_big and candidate.submission.source:
        raise UsageError(f"{path}: the file is {source.TOO_BIG}.")
    submission = replace(
        candidate.submission, student=student_of(candidate) or folders.name_from_place(file, naming)
    )
    if origin or on_disk(path) != path:
        return _as_in_its_download(submission, path, origin, naming)
    return Neighbours(path.parent, candidate).equipped(submission)


def _with_neighbours(
    items: list[Submission | Skipped], files: list[File], naming: Naming
) -> Iterator[Submission | Skipped]:
    """What lies beside a file that the user named was not searched, so it is looked at now."""
    named = {file.path: file for file in files if file.root == len(file.parts)}
    graded = [Path(item.file) for item in items if isinstance(item, Submission)]
    for item in items:
        if isinstance(item, Submission) and item.file in named:
            path, program = Path(item.file), examine(named[item.file], item.name, naming)
            others = [other.name for other in graded if other.parent == path.parent and other != path]
            item = Neighbours(path.parent, program, others).equipped(
                replace(item, notes=program.submission.notes)
            )
        yield item


def _as_in_its_download(
    submission: Submission, path: Path, origin: Provenance | None, naming: Naming
) -> Submission:
    """With the belongings that it gets when the whole download is graded."""
    places = [on_disk(path)]
    if origin and places == [path]:
        download = Path("/".join(origin.download) or ".")
        places = [each for each in download.iterdir() if _has_label(each.name, origin, naming)]
    for latest in collect(places, naming)[0]:
        for found in (*latest.earlier, latest):
            if found.file == submission.file:
                return replace(
                    submission, helpers=found.helpers, attachments=found.attachments, withheld=found.withheld
                )
    return submission


def _has_label(name: str, origin: Provenance, naming: Naming) -> bool:
    other = platforms.identify([name], naming)
    return name == origin.label or (other is not None and other.label == origin.label)


def on_disk(path: Path) -> Path:
    """The zip that a path goes through, or else the path."""
    return next((above for above in path.parents if is_zip(above.name) and above.is_file()), path)


def _read(path: Path, naming: Naming) -> bytes:
    if (archive := on_disk(path)) == path:
        return read_start(path, source.MAX_PROGRAM_BYTES + 1)
    from .search import search

    found, parts = search([archive], naming, ()), parts_of(path)
    for file in found.files:
        if file.parts == parts:
            return file.data
    for skipped in found.skipped:
        if path.is_relative_to(skipped.file):
            raise UsageError(f"{skipped.file}: {skipped.reason}.")
    raise UsageError(
        f"{path}: {archive} holds no such file. Copy the path from the `file` column of grades.csv."
    )


def shadowing_files(path: Path) -> list[str]:
    """The files in a program's folder that Python would import in place of its own modules."""
    if on_disk(path) != path:
        return []
    wanted = {*modules_named(decode(read_start(path, source.MAX_PROGRAM_BYTES)))} | _ALWAYS_IMPORTED
    hideable = wanted & sys.stdlib_module_names - set(sys.builtin_module_names)
    # Listed rather than looked up: Random.py hides nothing, even where names ignore case.
    return sorted(other.name for other in path.parent.glob("*.py") if other.stem in hideable)
