"""Keeps the grader and one program's games on one processor.

They take turns, and handing over on one processor is about a fifth cheaper than waking another.
"""

import os
from collections.abc import Callable
from pathlib import Path


def stay_on_this_processor() -> Callable[[], None]:
    """Pin this thread, and what it starts, to where the system has put it. Returns the way to undo that."""
    try:
        here = int(Path("/proc/thread-self/stat").read_bytes().rpartition(b")")[2].split()[36])
        allowed = os.sched_getaffinity(0)
        os.sched_setaffinity(0, [here])
    except (OSError, AttributeError):
        return lambda: None  # it is only ever a saving
    return lambda: os.sched_setaffinity(0, allowed)
