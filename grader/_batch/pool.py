"""Grades many submissions at once, in workers that take one at a time, so that one dying loses only that one.

Submissions go in, and each ends up with a result in the store: "not graded", if its worker died. After Ctrl-C
the results so far are kept, no traceback is printed, and no process or temporary folder is left.
"""

import multiprocessing
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.context import SpawnProcess
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from grader._model.submission import Submission
from grader._runner.scratch import TemporaryFolder

from .capacity import allowed_jobs
from .job import Job, ungraded
from .store import Store
from .worker import GRACE_SECONDS, hold_signals, release_signals, work

# This uses multiprocessing directly, as each ready-made pool is worse here:
# - concurrent.futures and loky fail every waiting task when one worker dies.
# - pebble's pool polls, which idles a core for 0.1 s per submission, and forks from among its own threads.
# - pebble's `concurrent.process` returns from `cancel` with the worker still running and writing files.


class _Worker:
    """The parent's end of a worker, which starts on its first submission."""

    def __init__(self, store: Store, submission: Submission, job: Job, folder: Path) -> None:
        # Forking is unsafe on macOS once system libraries are loaded, and absent on Windows.
        context: Any = multiprocessing.get_context(
            "fork" if job.host.driver != "portable" and sys.platform == "linux" else "spawn"
        )
        self.submission: Submission | None = submission
        self._pipe, theirs = context.Pipe()
        self._process: BaseProcess = context.Process(
            target=work, args=(store, submission, job, folder, theirs), daemon=True
        )
        with theirs:
            _start(self._process, folder)
        self.handles = self._pipe, self._process.sentinel

    def has_finished(self) -> bool:
        """Ask once one of its handles is ready. If it has not finished, it has died."""
        with suppress(EOFError, OSError):
            return bool(self._pipe.poll() and self._pipe.recv())
        return False

    def give(self, submission: Submission | None) -> None:
        """None stops it. On Windows, `terminate` would give it no chance to end its game."""
        self.submission = submission
        with suppress(OSError):  # it has died, as its handles will show
            self._pipe.send(submission)

    def join(self) -> int | None:
        self._process.join(GRACE_SECONDS)
        self._process.kill()
        self._process.join()
        self._pipe.close()
        return self._process.exitcode


def grade_into(
    store: Store, submissions: list[Submission], job: Job, jobs: int, on_done: Callable[[], None]
) -> None:
    """Save each submission's result in `store`, and call `on_done` after each."""
    job.assignment.exercise.prepare()
    waiting = submissions[::-1]
    workers: list[_Worker] = []
    folder = TemporaryFolder()  # the parent's, so that what a dead worker leaves is removed too

    def next_submission() -> Submission:
        store.path(waiting[-1]).unlink(missing_ok=True)
        return waiting.pop()

    try:
        while waiting or any(worker.submission for worker in workers):
            while waiting and len(workers) < allowed_jobs(jobs):
                try:
                    hold_signals()
                    workers.append(_Worker(store, next_submission(), job, folder.path))
                finally:
                    release_signals()
            worker, submission = _first_ready(workers)
            if worker.has_finished():
                worker.give(next_submission() if waiting else None)
            else:
                reason = f"the process that was grading it died (exit status {worker.join()})"
                workers.remove(worker)
                if not store.path(submission).exists():
                    store.save(submission, ungraded(submission, job, reason), final=False)
            on_done()
    finally:
        for worker in workers:
            worker.give(None)
        for worker in workers:
            worker.join()
        folder.remove()


def _first_ready(workers: list[_Worker]) -> tuple[_Worker, Submission]:
    busy = {handle: (one, one.submission) for one in workers if one.submission for handle in one.handles}
    return busy[wait(list(busy))[0]]


def _start(worker: BaseProcess, empty_folder: Path) -> None:
    """A spawned Python first imports from its current folder, which may hold a student's `signal.py`."""
    if not isinstance(worker, SpawnProcess):
        return worker.start()
    here = os.getcwd()
    os.chdir(empty_folder)
    try:
        worker.start()
    finally:
        os.chdir(here)
