"""Writes a run's reports."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import msgspec

from .._errors import UsageError
from .._files import write_atomically
from .._results import SCHEMA_VERSION, Result, Run
from .grades import grades_csv
from .overview import Overview
from .pages import GENERATOR, class_page, instructor_page, student_page
from .staging import Stage, staged


def write_reports(out: Path, run: Run, results: Iterable[Result], extra: Mapping[str, bytes]) -> None:
    """Goes through `results` once, and holds one at a time."""
    overview = Overview()
    with staged(out) as stage:
        paged = (_write_pages(stage, overview, result, run) for result in results)
        stage.write("results.json", _results_json(run, paged))
        files = {**extra, "grades.csv": grades_csv(overview), "index.html": class_page(overview, run)}
        for name, content in files.items():
            stage.write(name, [content])


def write_page_beside(program: Path, result: Result, assignment: str) -> Path:
    """The page of `grader check --html`."""
    path = program.with_name(f"{program.stem}_report.html")
    if path.exists() and not (path.is_file() and GENERATOR.encode() in path.read_bytes()):
        raise UsageError(f"{path}: the report would replace this file, which is not a report. Rename it.")
    write_atomically(path, student_page(result, assignment))
    return path


def _write_pages(stage: Stage, overview: Overview, result: Result, run: Run) -> Result:
    student = overview.add(result)
    stage.write(f"students/{student.slug}.html", [student_page(result, run.assignment)])
    if student.has_hidden:
        stage.write(f"instructor/{student.slug}.html", [instructor_page(result, run.assignment)])
    return result


def _results_json(run: Run, results: Iterable[Result]) -> Iterator[bytes]:
    head = msgspec.json.encode({"schema_version": SCHEMA_VERSION, **msgspec.to_builtins(run)})
    yield head.removesuffix(b"}") + b',"submissions":['
    for index, result in enumerate(results):
        yield (b",\n" if index else b"\n") + msgspec.json.encode(result)
    yield b"\n]}\n"
