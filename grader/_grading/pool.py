"""Grades many submissions at once, each in a process of its own, so that one dying takes no other with it."""

import gc
import multiprocessing
import os
import signal
import sys
import tempfile
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.context import SpawnProcess
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from .._blackjack.sweep import sweep
from .._driver.scratch import TemporaryFolder
from .._submission import Submission
from .store import Store
from .submission import Job, grade, ungraded

_GRACE_SECONDS = 3


def grade_into(
    store: Store, submissions: list[Submission], job: Job, jobs: int, on_done: Callable[[], None]
) -> None:
    """Save each submission's result in `store`, and call `on_done` after each."""
    # Forking is unsafe on macOS once system libraries are loaded, and absent on Windows.
    context: Any = multiprocessing.get_context(
        "fork" if job.host.driver == "fork" and sys.platform == "linux" else "spawn"
    )
    sweep(job.assignment.spec.rules)  # worked out once, for forked workers to share
    waiting = submissions[::-1]
    running: dict[int, tuple[BaseProcess, Submission]] = {}
    folder = TemporaryFolder()  # the parent's, so that what a dead worker leaves is removed too
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                submission = waiting.pop()
                store.path(submission).unlink(missing_ok=True)
                worker = context.Process(
                    target=_work, args=(store, submission, job, folder.path), daemon=True
                )
                try:
                    _hold_signals(True)
                    _start(worker, folder.path)
                    running[worker.sentinel] = worker, submission
                finally:
                    _hold_signals(False)
            for sentinel in wait(list(running)):
                worker, submission = running.pop(sentinel)  # type: ignore[arg-type]
                worker.join()
                if not store.path(submission).exists():
                    reason = f"the process that was grading it died (exit status {worker.exitcode})"
                    store.save(submission, ungraded(submission, job, reason))
                worker.close()
                on_done()
    finally:
        for worker, _ in running.values():
            worker.terminate()
        for worker, _ in running.values():
            worker.join(_GRACE_SECONDS)
            worker.kill()
        folder.remove()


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


def _work(store: Store, submission: Submission, job: Job, folder: Path) -> None:
    # Ctrl-C is for the parent, which answers with one SIGTERM. Unwinding ends the student's processes.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    _hold_signals(False)
    tempfile.tempdir = str(folder)
    gc.disable()  # it lives for one submission, and keeps nearly all that it makes
    try:
        store.save(submission, grade(submission, job))
    except OSError:
        os._exit(1)  # the parent's own write will meet the same error, and report it
    finally:
        _hold_signals(True)


def _hold_signals(hold: bool) -> None:
    """A signal that came while a worker was starting or ending would strand it, or print a traceback."""
    if sys.platform != "win32":
        how = signal.SIG_BLOCK if hold else signal.SIG_UNBLOCK
        signal.pthread_sigmask(how, {signal.SIGINT, signal.SIGTERM})
