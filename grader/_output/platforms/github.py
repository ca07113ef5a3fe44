"""GitHub Actions: annotations on the student's line, and the step's summary."""

import os
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path

from grader._model.presentation import Presentation
from grader._model.results import Finding
from grader._model.student_view import StudentView
from grader._output.log import plain

from . import markdown
from .checks import describe, not_graded

_MOST_SUMMARY_BYTES = 1_000_000  # over 1 MiB, GitHub shows none of it
_MOST_MESSAGE = 4000
_CUT = "\n\nThe rest is too long for this page. See the reports.\n"
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotate(views: Iterable[StudentView]) -> None:
    # GitHub shows only a step's first ten, so everyone's first mistake comes before anyone's second.
    for commands in zip_longest(*map(_annotations, views)):
        print(*filter(None, commands), sep="\n", flush=True)


def write_summary(assignment: str, views: Iterable[StudentView], presentation: Presentation) -> None:
    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    rows, sections = [], []
    for view in views:
        rows.append(markdown.row(view))
        if view.notes or view.partial or view.adjustments or view.comments or not view.passed:
            sections.append(markdown.section(view))
    heading = f"\n## {presentation.title}: {markdown.code(assignment)}\n\n{markdown.TABLE_HEADER}"
    with open(path, "ab") as summary:
        for part in map(str.encode, [heading, *rows, *sections]):
            if summary.tell() + len(part) > _MOST_SUMMARY_BYTES:
                summary.write(_CUT.encode())
                break
            summary.write(part)


def _annotations(view: StudentView) -> list[str]:
    if view.score is None:
        return [_error(not_graded(view), file=_in_repository(view.file), title=f"{view.student}: not graded")]
    return [_annotation(finding, view) for finding in view.findings]


def _annotation(finding: Finding, view: StudentView) -> str:
    path = os.path.join(os.path.dirname(view.file), finding.file) if finding.file else view.file
    file, line = _in_repository(path), finding.line
    if not file:  # a platform may have renamed a helper
        file, line = _in_repository(view.file), None
    message = describe(finding, view, with_game=False)
    return _error(message, file=file, line=line, title=f"{view.student}: {finding.rule}")


def _in_repository(file: str) -> str | None:
    """None for a file in a zip or outside the checkout, which has no line to annotate."""
    path, root = Path(os.path.realpath(file)), os.path.realpath(os.environ.get("GITHUB_WORKSPACE", "."))
    return path.relative_to(root).as_posix() if os.path.isfile(path) and path.is_relative_to(root) else None


def _error(message: str, **properties: object) -> str:
    given = (
        f"{key}={plain(str(value)).translate(_IN_PROPERTY)}" for key, value in properties.items() if value
    )
    return f"::error {','.join(given)}::{message[:_MOST_MESSAGE].translate(_IN_MESSAGE)}"
