"""GitHub Actions: annotations on the student's line, and the step's summary."""

import os
from collections.abc import Iterable
from itertools import chain, zip_longest
from pathlib import Path

from .._grading.redaction import for_student
from .._results import Result
from . import markdown
from .checks import describe, not_graded
from .log import plain

_MOST_SUMMARY_BYTES = 1_000_000  # over 1 MiB, GitHub shows none of it
_MOST_MESSAGE = 4000
_CUT = "\n\nThe rest is too long for this page. See the reports.\n"
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotate(results: Iterable[Result]) -> None:
    # GitHub shows only a step's first ten, so everyone's first mistake comes before anyone's second.
    for commands in zip_longest(*map(_annotations, results)):
        print(*filter(None, commands), sep="\n", flush=True)


def write_summary(assignment: str, results: Iterable[Result]) -> None:
    """Goes through `results` twice."""
    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    parts = chain(
        [f"\n## Blackjack: {markdown.code(assignment)}\n\n{markdown.TABLE_HEADER}"],
        map(markdown.row, results),
        (markdown.section(result) for result in results if result.notes or not result.passed),
    )
    with open(path, "ab") as summary:
        for part in map(str.encode, parts):
            if summary.tell() + len(part) > _MOST_SUMMARY_BYTES:
                summary.write(_CUT.encode())
                break
            summary.write(part)


def _annotations(result: Result) -> list[str]:
    file = _in_repository(result.file)
    if result.score is None:
        return [_error(not_graded(result), file=file, title=f"{result.student}: not graded")]
    return [
        _error(
            describe(f, with_game=False), file=file, line=file and f.line, title=f"{result.student}: {f.rule}"
        )
        for f in for_student(result).findings
    ]


def _in_repository(file: str) -> str | None:
    """None for a file in a zip or outside the checkout, which has no line to annotate."""
    path, root = Path(os.path.realpath(file)), os.path.realpath(os.environ.get("GITHUB_WORKSPACE", "."))
    return path.relative_to(root).as_posix() if os.path.isfile(path) and path.is_relative_to(root) else None


def _error(message: str, **properties: object) -> str:
    given = (
        f"{key}={plain(str(value)).translate(_IN_PROPERTY)}" for key, value in properties.items() if value
    )
    return f"::error {','.join(given)}::{message[:_MOST_MESSAGE].translate(_IN_MESSAGE)}"
