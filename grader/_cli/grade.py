"""`grader grade`: a class in, reports out."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader._errors import UsageError
from grader._output.log import commands_stopped, on_github, plain

from .options import assignment_option, job_options, jobs_option, make_job, review_option

if TYPE_CHECKING:
    from grader._model.naming import Naming
    from grader._model.results import Result
    from grader._model.submission import Skipped, Submission
    from grader._output.gradebook import Gradebook
    from grader._review.marking import MarkedClass
    from grader._review.publishing import Published

_FILE = click.Path(dir_okay=False, exists=True, path_type=Path)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--out", default="reports", type=click.Path(file_okay=False, path_type=Path), help="Where reports go."
)
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Also write JUnit XML here.")
@click.option("--fail-under", type=float, metavar="N", help="Exit with status 1 if any score is below N.")
@click.option("--force", is_flag=True, help="Play every submission again, even unchanged ones.")
@click.option("--gradebook", type=_FILE, help="Canvas's, Moodle's or Google Classroom's, to fill in.")
@click.option("--column", metavar="NAME", help="The gradebook's column for this assignment.")
@click.option("--roster", type=_FILE, help="A CSV of the class: who should hand in, and in which group.")
@review_option
@click.option(
    "--adopt-review", is_flag=True, help="Use the review file though it seems to be another assignment's."
)
@jobs_option
@assignment_option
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
    review_path: Path | None,
    adopt_review: bool,
    jobs: int | None,
    **options: Any,
) -> int:
    """Grade files, folders or zips, and write reports.

    On GitHub Actions, also write the step's summary and annotate students' lines.
    """
    from grader._batch.batch import Batch
    from grader._model.results import Run
    from grader._output.terminal.summary import progress
    from grader._review.marking import MarkedClass
    from grader._review.origin import origin_of
    from grader._review.publishing import about_the_gradebook, publish
    from grader._review.record import CACHE, Options, from_reports, read_record
    from grader._review.recording import every_attempt, new_record

    from .earlier_reports import keep_if_another_assignment
    from .locking import one_run_at_a_time
    from .review_file import checked_review

    if junit:
        check_junit(junit, out)
    job = make_job(graded=paths, **options)
    book = _load_book(gradebook, column, roster, job.naming)
    submissions, skipped = _collect(paths, out, job.naming)
    origin = origin_of(job.assignment, out)
    review_path, read_review = checked_review(
        review_path, paths, out, origin, submissions, book, adopt_review
    )
    stored = [from_reports(path, out) if path else None for path in (gradebook, roster, junit)]
    graded = tuple(from_reports(path, out) for path in paths)
    remembered = Options(graded, from_reports(review_path, out), stored[0], stored[1], column, stored[2])
    with one_run_at_a_time(out):
        last = read_record(out) if keep_if_another_assignment(job.assignment, out, junit) else None
        batch = Batch(every_attempt(submissions), job, out / CACHE)
        with progress(len(batch.submissions)) as advance:
            played = {submission.file for submission in batch.run(jobs, force, advance)}
        run = Run(job.assignment.name, job.seed, batch.protection, tuple(skipped))
        marked = MarkedClass(
            out, new_record(run, remembered, submissions, batch, last), read_review(), book, last
        )
        published = publish(out, marked, junit, origin.with_review(marked.review).as_file())
        _announce(published, marked, out, sum(submission.file in played for submission in submissions))
    for line in about_the_gradebook(marked, published):
        click.echo(plain(line))
    if gradebook and book and not (published.filled and published.filled.data):
        said = f"{gradebook} is a plain roster with no place for marks, so no gradebook.csv was written."
        if titles := ", ".join(map(repr, book.layout.assignments)):
            said = f"no gradebook.csv was written, as the column is not clear. Give --column one of {titles}."
        click.echo(plain(f"Note: {said}"), err=True)
    return _exit_status(published.outlines, fail_under)


def _exit_status(results: "list[Result]", fail_under: float | None) -> int:
    scores = [result.score for result in results if result.score is not None]
    if len(scores) < len(results):  # someone was not graded
        return 3
    if fail_under is not None and min(scores) < fail_under:
        return 1
    return 0


def check_junit(path: Path, out: Path) -> None:
    from grader._output.platforms.junit import is_junit

    # An empty file is what mktemp leaves.
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_junit(path))):
        raise UsageError(f"--junit {path}: this would replace a file that is not JUnit XML. Name another.")
    file, reports = path.resolve(), out.resolve()
    if reports.is_relative_to(file) or (file.is_relative_to(reports) and file.suffix.lower() != ".xml"):
        raise UsageError(f"--junit {path}: the reports may need this name. Use one like {out / 'junit.xml'}.")


def _load_book(
    gradebook: Path | None, column: str | None, roster: Path | None, naming: "Naming"
) -> "Gradebook | None":
    if column is not None and not gradebook:
        raise UsageError("--column names a column of a Canvas gradebook. Give that file with --gradebook.")
    if not (gradebook or roster):
        return None
    from grader._output.gradebook import load_class

    return load_class(gradebook, roster, naming, column)


def _collect(
    paths: tuple[Path, ...], out: Path, naming: "Naming"
) -> "tuple[list[Submission], list[Skipped]]":
    from grader._intake import collect

    submissions, skipped = collect(paths, naming, ignore=[out])
    if not submissions:
        reasons = "".join(f"\n  {file.file}: {file.reason}" for file in skipped[:10])
        raise UsageError(f"{', '.join(map(str, paths))}: there is nothing to grade here.{reasons}")
    return submissions, skipped


def _announce(published: "Published", marked: "MarkedClass", out: Path, played: int) -> None:
    from grader._output.terminal.summary import print_summary

    if not on_github():
        return print_summary(published.run, published.outlines, out, played)
    from grader._grading.student_view import for_student
    from grader._output.platforms import github

    # Students can read a workflow's log.
    views, run = [for_student(result) for result in published.outlines], replace(published.run, similar=())
    with commands_stopped():
        print_summary(run, views, out, played)
    github.annotate(views)
    github.write_summary(run.assignment, map(for_student, marked), marked.presentation)
