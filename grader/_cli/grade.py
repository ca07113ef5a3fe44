"""`grader grade`: a class in, reports out."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .._errors import UsageError
from .._export.log import commands_stopped, on_github, plain
from .options import job_options, jobs_option, make_job

if TYPE_CHECKING:
    from .._gradebook import Filled, Gradebook
    from .._grading.batch import Batch
    from .._results import Result, Run
    from .._submission import Skipped, Submission

_FILE = click.Path(dir_okay=False, exists=True, path_type=Path)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--out", default="reports", type=click.Path(file_okay=False, path_type=Path), help="Where reports go."
)
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Also write JUnit XML here.")
@click.option("--fail-under", type=float, metavar="N", help="Exit with status 1 if any score is below N.")
@click.option("--force", is_flag=True, help="Play every submission again, even unchanged ones.")
@click.option("--gradebook", type=_FILE, help="A Canvas gradebook or Moodle worksheet to fill in.")
@click.option("--column", metavar="NAME", help="The Canvas gradebook's column for this assignment.")
@click.option("--roster", type=_FILE, help="A CSV of the class, to list who handed in nothing.")
@jobs_option
@job_options
def grade(
    paths: tuple[Path, ...],
    out: Path,
    junit: Path | None,
    fail_under: float | None,
    force: bool,
    gradebook: Path | None,
    column: str | None,
    roster: Path | None,
    jobs: int | None,
    **options: Any,
) -> int:
    """Grade files, folders or zips, and write reports.

    On GitHub Actions, also write the step's summary and annotate students' lines.
    """
    from .._grading.batch import Batch
    from .._report.summary import progress
    from .._report.text import counted

    if junit:
        _check_junit(junit, out)
    job, book = make_job(**options), _load_book(gradebook, column, roster)
    submissions, skipped = _collect(paths, out)
    batch = Batch(submissions, job, out / ".cache")
    with progress(len(submissions)) as advance:
        played = batch.run(jobs, force, advance)
    marks = [_without_games(result) for result in batch]
    filled = book.fill(marks, skipped) if book else None
    run = _write_reports(out, batch, skipped, filled)
    if junit:
        _write_junit(junit, batch)
    _announce(run, batch, marks, out, played)
    if book and filled and filled.data:
        counts = (
            f"{counted(filled.entered, 'mark')} entered, {counted(filled.changed, 'existing mark')} changed"
        )
        click.echo(plain(f"Filled the column {book.layout.column!r}: {counts}."))
    elif gradebook:
        said = f"{gradebook} is a plain roster with no place for marks, so no gradebook.csv was written."
        click.echo(plain(f"Note: {said}"), err=True)
    scores = [result.score for result in marks if result.score is not None]
    return 3 if len(scores) < len(marks) else int(fail_under is not None and min(scores) < fail_under)


def _check_junit(path: Path, out: Path) -> None:
    from .._export.junit import is_junit

    # An empty file is what mktemp leaves.
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_junit(path))):
        raise UsageError(f"--junit {path}: this would replace a file that is not JUnit XML. Name another.")
    file, reports = path.resolve(), out.resolve()
    if reports.is_relative_to(file) or (file.is_relative_to(reports) and file.suffix.lower() != ".xml"):
        raise UsageError(f"--junit {path}: the reports may need this name. Use one like {out / 'junit.xml'}.")


def _load_book(gradebook: Path | None, column: str | None, roster: Path | None) -> "Gradebook | None":
    if gradebook and roster:
        raise UsageError("give --gradebook or --roster, not both. A gradebook serves as the roster too.")
    if column is not None and not gradebook:
        raise UsageError("--column names a column of a Canvas gradebook. Give that file with --gradebook.")
    if not (path := gradebook or roster):
        return None
    from .._gradebook import load

    return load(path, column, marks=not roster)


def _collect(paths: tuple[Path, ...], out: Path) -> "tuple[list[Submission], list[Skipped]]":
    from .._intake import collect

    submissions, skipped = collect(paths, ignore=[out])
    if not submissions:
        reasons = "".join(f"\n  {file.file}: {file.reason}" for file in skipped[:10])
        raise UsageError(f"{', '.join(map(str, paths))}: there is nothing to grade here.{reasons}")
    return submissions, skipped


def _without_games(result: "Result") -> "Result":
    """Small enough to hold for a whole class."""
    findings = tuple(replace(finding, game=None) for finding in result.findings)
    return replace(result, source="", scenarios=(), findings=findings)


def _write_reports(out: Path, batch: "Batch", skipped: "list[Skipped]", filled: "Filled | None") -> "Run":
    from .._report.files import write_reports
    from .._results import Run

    run = Run(batch.job.assignment.name, batch.job.seed, batch.protection, tuple(skipped))
    extra = {}
    if filled:
        run = replace(run, missing=filled.missing, unsure=filled.unsure)
        extra = {"gradebook.csv": filled.data} if filled.data else {}
    write_reports(out, run, batch, extra)
    return run


def _write_junit(path: Path, batch: "Batch") -> None:
    from .._export.junit import junit
    from .._files import write_atomically

    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, junit(batch.job.assignment.name, batch))


def _announce(run: "Run", batch: "Batch", marks: "list[Result]", out: Path, played: int) -> None:
    from .._report.summary import print_summary

    if not on_github():
        return print_summary(run, marks, out, played)
    from .._export import github
    from .._grading.redaction import for_student

    with commands_stopped():
        print_summary(run, [for_student(result) for result in marks], out, played)
    github.annotate(marks)
    github.write_summary(run.assignment, batch)
