"""Grades a class, playing again only what has changed."""

from collections.abc import Callable, Iterator
from pathlib import Path

from .._driver.choose import probe
from .._errors import GraderError
from .._results import Result
from .._submission import Submission
from .capacity import default_jobs
from .pool import grade_into
from .store import Store
from .submission import Job


class Batch:
    """Iterating reads the results from disk one at a time, so memory does not grow with the class."""

    def __init__(self, submissions: list[Submission], job: Job, folder: Path) -> None:
        self.submissions, self.job = submissions, job
        ready = probe(job.assignment.limits, job.host)
        self.protection = ready.protection
        self._store = Store(folder, job, ready)

    def run(self, jobs: int | None, force: bool, on_done: Callable[[], None] = lambda: None) -> int:
        """Returns how many were played; the rest were unchanged."""
        changed = []
        for submission in self.submissions:
            known = None if force else self._store.load(submission)
            if known and known.score is not None:
                on_done()
            else:
                changed.append(submission)
        jobs = jobs or default_jobs(self.job.assignment.limits.memory_mb)
        grade_into(self._store, changed, self.job, jobs, on_done)
        self._store.keep_only(self.submissions)
        return len(changed)

    def __iter__(self) -> Iterator[Result]:
        for submission in self.submissions:
            if not (result := self._store.load(submission)):
                raise GraderError(
                    f"{self._store.path(submission)}: the result for {submission.file} has gone"
                )
            yield result
