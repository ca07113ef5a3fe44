"""What is in a program's folder after a run, and how the next run is given the same."""

from dataclasses import replace

from grader._errors import GraderError
from grader._model.running import Attachment, Given, WrittenFile

from .transcript import Transcript


def file_left(run: Transcript, name: str) -> WrittenFile | None:
    """The file as the run wrote it, or else as it was given. Capitals do not count, as on most computers."""
    files = [WrittenFile(file.name, len(file.data), file.data) for file in run.setup.given.files]
    files = [*run.ending.files, *(file for file in files if file.name not in run.ending.removed)]
    return next((file for file in files if file.name.lower() == name.lower()), None)


def contents(file: WrittenFile) -> bytes:
    """Raises `GraderError`, which is "not graded", if the file was too large to be sent."""
    if file.data is None:
        raise GraderError(
            f"the program wrote {file.size:,} bytes to {file.name!r}, which is too many to read"
        )
    return file.data


def for_next_run(run: Transcript) -> Given:
    """What the run was given, with its files as it left them. It must have been asked to report them."""
    given, ending = run.setup.given, run.ending
    files = {file.name: file.data for file in given.files if file.name not in ending.removed}
    files |= {file.name: contents(file) for file in ending.files}
    kept = tuple(Attachment(name, data) for name, data in files.items())
    return replace(given, files=kept, absent=tuple(dict.fromkeys((*given.absent, *ending.removed))))
