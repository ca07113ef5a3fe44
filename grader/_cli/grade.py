"""`grader grade`: a class in, reports out."""

from pathlib import Path
from typing import Any

import click

from .._errors import UsageError
from .options import job_options, jobs_option, make_job

_FILE = click.Path(dir_okay=False, exists=True, path_type=Path)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--out", default="reports", type=click.Path(file_okay=False, path_type=Path), help="Where reports go."
)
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
    fail_under: float | None,
    force: bool,
    gradebook: Path | None,
    column: str | None,
    roster: Path | None,
    jobs: int | None,
    **options: Any,
) -> int:
    """Grade files, folders or zips, and write reports."""
    from dataclasses import replace

    from .. import _gradebook
    from .._grading.batch import Batch
    from .._intake import collect
    from .._report.files import write_reports
    from .._report.summary import print_summary, progress
    from .._results import Run

    job = make_job(**options)
    book = (
        _gradebook.load(gradebook, column) if gradebook else roster and _gradebook.load(roster, marks=False)
    )
    submissions, skipped = collect(paths, ignore=[out])
    if not submissions:
        reasons = "".join(f"\n  {file.file}: {file.reason}" for file in skipped[:10])
        raise UsageError(f"{', '.join(map(str, paths))}: there is nothing to grade here.{reasons}")
    batch = Batch(submissions, job, out / ".cache")
    with progress(len(submissions)) as advance:
        played = batch.run(jobs, force, advance)
    marks = [
        replace(
            result, source="", scenarios=(), findings=tuple(replace(f, game=None) for f in result.findings)
        )
        for result in batch
    ]
    filled = book.fill(marks, skipped) if book else None
    run = Run(job.assignment.name, job.seed, batch.protection, tuple(skipped))
    if filled:
        run = replace(run, missing=filled.missing, unsure=filled.unsure)
    write_reports(out, run, batch, {"gradebook.csv": filled.data} if filled and filled.data else {})
    print_summary(run, marks, out, played)
    if any(result.score is None for result in marks):
        return 3
    return int(fail_under is not None and any((result.score or 0) < fail_under for result in marks))
