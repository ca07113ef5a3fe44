"""`grades.csv`: a row per submission, for a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from grader._output.points import adjusted, deducted, from_the_teacher
from grader._output.text import visible

from .overview import Overview, StudentRow


def grades_csv(overview: Overview) -> bytes:
    rows = (_row(student, overview) for student in overview.students)
    header = [_row(first, overview).keys() for first in overview.students[:1]]
    return spreadsheet([*header, *(row.values() for row in rows)])


def spreadsheet(rows: Iterable[Iterable[object]]) -> bytes:
    stream = io.StringIO()
    csv.writer(stream).writerows(map(_inert, row) for row in rows)
    text = stream.getvalue()
    # Excel misreads accents in a file with no byte order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _row(student: StudentRow, overview: Overview) -> dict[str, object]:
    result, scores = student.result, student.scores
    return {
        "student": result.student,
        "student_id": result.student_id,
        "score": result.score,
        "max_score": result.max_score,
        "standing": student.standing,
        "late": "yes" if result.late else "no",
        **{rule: scores[rule].score if rule in scores else None for rule in overview.rules},
        **({"scenarios": student.scenario_points} if overview.has_scenario_points else {}),
        "fix_first": result.error or next(iter(student.messages), ""),
        "file": result.file,
        "page": f"students/{student.slug}.html",
        "deductions": None if result.score is None else deducted(result),
        "partly_checked": result.partial,
        "progress": f"step {result.progress.step} of {result.progress.steps}" if result.progress else "",
        "graded_past_typos": student.typos,
        "automatic_score": result.automatic_score,
        "hand_marked": adjusted(result, "hand-marked"),
        "late_penalty": -adjusted(result, "late"),
        "adjusted": adjusted(result, "adjustment", "override", "floor"),
        "teachers_words": " ".join(" ".join(from_the_teacher(result)).split()),
        "look_again": "yes" if result.look_again else "",
        "section": result.section,
        "attempts": result.attempts,
    }


def _inert(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    if not isinstance(value, str):
        return value
    text = visible(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
