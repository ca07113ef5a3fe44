"""Grades many submissions at once, each in a process of its own, so that one dying takes no other with it."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

from .._blackjack.sweep import sweep
from .._submission import Submission
from .store import Store
from .submission import Job, grade, ungraded

_GRACE_SECONDS = 3


def grade_into(store: Store, submissions: list[Submission], job: Job, jobs: int) -> Iterator[Submission]:
    """Save each submission's result in `store`, and yield it once that is done."""
    # Forking is unsafe on macOS once system libraries are loaded, and absent on Windows.
    context: Any = multiprocessing.get_context(
        "fork" if job.host.driver == "fork" and sys.platform == "linux" else "spawn"
    )
    sweep(job.assignment.spec.rules)  # worked out once, for forked workers to share
    waiting = submissions[::-1]
    running: dict[int, tuple[BaseProcess, Submission]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                submission = waiting.pop()
                store.path(submission).unlink(missing_ok=True)
                worker = context.Process(target=_work, args=(store, submission, job), daemon=True)
                worker.start()
                running[worker.sentinel] = worker, submission
            for sentinel in wait(list(running)):
                worker, submission = running.pop(sentinel)  # type: ignore[arg-type]
                worker.join()
                if not store.path(submission).exists():
                    reason = f"the process that was grading it died (exit status {worker.exitcode})"
                    store.save(submission, ungraded(submission, job, reason))
                worker.close()
                yield submission
    finally:
        for worker, _ in running.values():
            worker.terminate()
        for worker, _ in running.values():
            worker.join(_GRACE_SECONDS)
            worker.kill()


def _work(store: Store, submission: Submission, job: Job) -> None:
    def leave(*_: object) -> None:
        # Unwinding closes the driver, and so ends the student's processes. Nothing may cut that short.
        for number in stopping:
            signal.signal(number, signal.SIG_IGN)
        sys.exit(1)

    stopping = (signal.SIGINT, signal.SIGTERM)
    for number in stopping:
        signal.signal(number, leave)
    gc.disable()  # it lives for one submission, and keeps nearly all that it makes
    try:
        store.save(submission, grade(submission, job))
    except OSError:
        os._exit(1)  # the parent's own write will meet the same error, and report it
