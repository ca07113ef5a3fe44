"""Writes reports: a run's folder, or one page beside a program. Neither replaces a user's own file."""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import tee
from pathlib import Path

from grader._errors import UsageError
from grader._files import write_atomically
from grader._model.presentation import Presentation
from grader._model.results import Result, Run
from grader._model.student_view import StudentView

from .grades import grades_csv
from .hand_back import HandBack, to_upload
from .overview import Overview, StudentRow
from .rendering import GENERATOR, class_page, instructor_page, student_page
from .results_json import results_json
from .staging import staged


def write_reports(
    out: Path,
    run: Run,
    results: Iterable[Result],
    extra: Mapping[str, bytes],
    presentation: Presentation,
    for_student: Callable[[Result], StudentView],
    addresses: Mapping[str, str] | None = None,
) -> None:
    """Holds one result at a time, unless `results` can be gone through only once."""
    overview = Overview(presentation.listed_item)
    hand_back = HandBack(run.assignment, presentation, addresses or {})
    first, again = tee(results) if isinstance(results, Iterator) else (results, results)
    with staged(out) as stage:

        def write_pages(student: StudentRow, result: Result) -> bytes:
            page = student_page(for_student(result), run.assignment, presentation)
            stage.write(f"students/{student.slug}.html", [page])
            if student.has_own_copy:
                own_copy = instructor_page(result, run.assignment, presentation)
                stage.write(f"instructor/{student.slug}.html", [own_copy])
            gc.collect(0)  # a rendered template keeps its result alive in a cycle
            return page

        def with_pages_written(result: Result) -> Result:
            hand_back.add(for_student(result), write_pages(overview.add(result), result))
            return result

        stage.write("results.json", results_json(run, map(with_pages_written, first)))
        # Only now is it known who shares a name.
        names = overview.names()
        if any(names[student.slug] != student.result.student for student in overview.students):
            for student, result in zip(overview.students, again, strict=True):
                if names[student.slug] != result.student:
                    write_pages(student, replace(result, student=names[student.slug]))
        others = {**extra, **dict(hand_back.files())}
        for name, content in others.items():
            stage.write(name, [content])
        stage.write("grades.csv", [grades_csv(overview)])
        stage.write("index.html", [class_page(overview, run, presentation, to_upload(others))])


def write_page_beside(program: Path, view: StudentView, assignment: str, presentation: Presentation) -> Path:
    """The page of `grader check --html`."""
    path = program.with_name(f"{program.stem}_report.html")
    if path.exists() and not (path.is_file() and GENERATOR.encode() in path.read_bytes()):
        raise UsageError(f"{path}: the report would replace this file, which is not a report. Rename it.")
    write_atomically(path, student_page(view, assignment, presentation))
    return path
