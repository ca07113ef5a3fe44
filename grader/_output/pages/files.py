"""Writes reports: a run's folder, or one page beside a program. Neither replaces a user's own file."""

import gc
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader._errors import UsageError
from grader._files import write_atomically
from grader._model.presentation import Presentation
from grader._model.results import Result, Run
from grader._model.student_view import StudentView
from grader._output.namesakes import distinct_names, page_names

from .grades import grades_csv
from .hand_back import HandBack, to_upload
from .overview import Overview
from .rendering import GENERATOR, class_page, instructor_page, student_page
from .results_json import results_json
from .reuse import INDEX, DrawnPages
from .staging import staged


def write_reports(
    out: Path,
    run: Run,
    results: Iterable[Result],
    extra: Mapping[str, bytes],
    presentation: Presentation,
    for_student: Callable[[Result], StudentView],
    addresses: Mapping[str, str] | None = None,
    outlines: Sequence[Result] | None = None,
    drawn: DrawnPages | None = None,
) -> None:
    """Given `outlines`, which say who each result is for, it holds only one of `results` at a time."""
    if outlines is None:
        results = outlines = list(results)
    overview = Overview(presentation.listed_item)
    hand_back = HandBack(run.assignment, presentation, addresses or {})
    with staged(out) as stage:

        def write_page(name: str, result: Result, render: Callable[[str, Presentation], bytes]) -> bytes:
            draw = partial(render, run.assignment, presentation)
            page = drawn.page(name, result, draw) if drawn else draw()
            stage.write(name, [page])
            return page

        def with_pages_written(result: Result, name: str, slug: str) -> Result:
            student, named = overview.add(result, slug), replace(result, student=name)
            view = for_student(named)
            page = write_page(f"students/{slug}.html", view, partial(student_page, view))
            if student.has_own_copy:
                write_page(f"instructor/{slug}.html", named, partial(instructor_page, named))
            hand_back.add(for_student(result), page)
            gc.collect(0)  # a rendered template keeps its result alive in a cycle
            return result

        written = map(with_pages_written, results, distinct_names(outlines), page_names(outlines))
        stage.write("results.json", results_json(run, written))
        others = {**extra, **dict(hand_back.files())}
        if drawn:
            others[INDEX] = drawn.index()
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
