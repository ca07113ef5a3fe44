"""The public Python API."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Iterator
from pathlib import Path

from grader._batch.batch import Batch
from grader._batch.job import grade, new_job
from grader._model.results import Finding as Finding
from grader._model.results import Result as Result
from grader._model.results import RuleScore as RuleScore
from grader._model.results import ScenarioResult as ScenarioResult
from grader._model.submission import Skipped as Skipped

from ._assignment.check_files import refuse_checks_among_hand_ins
from ._assignment.folders import refuse_a_name_of_two
from ._errors import GraderError as GraderError
from ._errors import UsageError as UsageError
from ._intake import collect, read_file


class Results:
    """A class's results, in order of file. Each is read from disk as you iterate, as often as you like."""

    def __init__(self, batch: Batch, skipped: tuple[Skipped, ...]) -> None:
        self._batch = batch
        self.skipped = skipped  # the files that were not graded, and why

    def __iter__(self) -> Iterator[Result]:
        yield from self._batch  # a generator keeps `self`, and so its folder, alive

    def __len__(self) -> int:
        return len(self._batch.submissions)


def grade_file(
    path: str | os.PathLike[str], *, assignment: str | os.PathLike[str] = "classic", seed: int = 0
) -> Result:
    """Grade one program. `assignment` is a shipped one's name, or the path of your own.

    Raises `UsageError` if the file or the assignment cannot be read.
    """
    _check_number("seed", seed, 0)
    refuse_a_name_of_two(os.fspath(assignment))
    job = new_job(os.fspath(assignment), seed)
    return grade(read_file(Path(path), job.naming), job)


def grade_folder(
    path: str | os.PathLike[str],
    *,
    assignment: str | os.PathLike[str] = "classic",
    seed: int = 0,
    jobs: int | None = None,
) -> Results:
    """Grade every program in a folder or a zip, `jobs` at once.

    Raises `UsageError` if the path or the assignment cannot be read, and `GraderError` if no game can start.
    """
    _check_number("seed", seed, 0)
    refuse_a_name_of_two(os.fspath(assignment))
    if jobs is not None:
        _check_number("jobs", jobs, 1)
    refuse_checks_among_hand_ins(os.fspath(assignment), [Path(path)])
    job = new_job(os.fspath(assignment), seed)
    submissions, skipped = collect([Path(path)], job.naming)
    folder = Path(tempfile.mkdtemp(prefix="grader-results-"))
    try:
        batch = Batch(submissions, job, folder)
        batch.run(jobs, force=True)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    results = Results(batch, tuple(skipped))
    weakref.finalize(results, shutil.rmtree, folder, ignore_errors=True)
    return results


def _check_number(name: str, value: object, least: int) -> None:
    if type(value) is not int or not least <= value < 10**18:
        raise UsageError(f"{name} must be a whole number from {least}, of at most 18 digits, not {value!r}.")
