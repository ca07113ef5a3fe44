"""Grades a class, playing again only what has changed.

Submissions and a job go in. After `run`, iterating gives one result for each, in the same order. A submission
that could not be graded last time, or that the clock cut short, is always played again.
"""

from collections.abc import Callable, Iterator
from pathlib import Path

from grader._errors import GraderError
from grader._model.results import Result
from grader._model.submission import Submission
from grader._runner.choose import probe
from grader._runner.modules import installed_digest
from grader._runner.wasm.costs import SANDBOX_MB

from .capacity import default_jobs
from .job import Job
from .pool import grade_into
from .store import Store


class Batch:
    """Iterating reads the results from disk one at a time, so memory does not grow with the class."""

    def __init__(self, submissions: list[Submission], job: Job, folder: Path) -> None:
        self.submissions, self.job = submissions, job
        ready = probe(job.assignment.limits, job.host)
        self.protection = ready.protection
        self._store = Store(folder, job, (ready, installed_digest(ready.folders)))

    def run(
        self, jobs: int | None, force: bool, on_done: Callable[[], None] = lambda: None
    ) -> list[Submission]:
        """Returns those that were played; the rest were unchanged."""
        changed = []
        to_play: dict[Path, Submission] = {}  # copies share a result
        for submission in self.submissions:
            if force or not self._store.is_final(submission):
                changed.append(submission)
                if to_play.setdefault(self._store.path(submission), submission) is submission:
                    continue
            on_done()
        beside = SANDBOX_MB if self.job.host.driver == "wasm" else 0
        jobs = jobs or default_jobs(self.job.assignment.limits.memory_mb + beside)
        grade_into(self._store, list(to_play.values()), self.job, jobs, on_done)
        self._store.keep_only(self.submissions)
        return changed

    def is_final(self, submission: Submission) -> bool:
        return self._store.is_final(submission)

    def stored_as(self, submission: Submission) -> str:
        return self._store.path(submission).name

    def __iter__(self) -> Iterator[Result]:
        for submission in self.submissions:
            if not (result := self._store.load(submission)):
                raise GraderError(
                    f"{self._store.path(submission)}: the result for {submission.file} has gone"
                )
            yield result
