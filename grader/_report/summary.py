"""What `grader grade` prints."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .._results import Result, Run


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    yield lambda: None


def print_summary(run: Run, results: Sequence[Result], out: Path, played: int) -> None:
    for result in results:
        print(ascii(result.student), result.score, result.error or "")
