"""`grader grade`: a class in, reports out."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader._errors import UsageError
from grader._output.log import plain

from .options import assignment_option, course_option, job_options, jobs_option, make_job, review_option

if TYPE_CHECKING:
    from grader._model.naming import Naming
    from grader._model.submission import Skipped, Submission
    from grader._output.gradebook import Gradebook

_FILE = click.Path(dir_okay=False, exists=True, path_type=Path)


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH|NAME]...", type=click.Path(path_type=Path))
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="Where reports go. Default: reports."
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
@course_option
@job_options
def grade(
    paths: tuple[Path, ...],
    out: Path | None,
    junit: Path | None,
    fail_under: float | None,
    force: bool,
    gradebook: Path | None,
    column: str | None,
    roster: Path | None,
    review_path: Path | None,
    adopt_review: bool,
    jobs: int | None,
    assignment: str | None,
    course_path: Path | None,
    **options: Any,
) -> int:
    """Grade files, folders or zips, and write reports.

    In a course, give nothing to grade all that has changed, or the names of assignments.

    On GitHub Actions, also write the step's summary and annotate students' lines.
    """
    from grader._review.origin import origin_of
    from grader._review.record import Options, from_reports

    from .course_asked import course_to_grade
    from .locking import one_run_at_a_time
    from .one_class import ClassToGrade, announce, check_junit, exit_status, grade_class
    from .review_file import checked_review

    if in_course := course_to_grade(paths, assignment, course_path, out):
        from .course_run import CourseOptions, CourseRun, marks_in

        course, names = in_course
        if gradebook or column or roster or review_path:
            raise UsageError(
                f"in a course, the roster, gradebook and columns are given in {course.document.path}, "
                "and each review is in reviews/. Leave out the option."
            )
        run = CourseRun(course, CourseOptions(options, out, junit, jobs, force, adopt_review))
        whole = run.run(names)
        run.announce(whole)
        run.raise_problems()
        return exit_status(list(marks_in(whole, names)), fail_under)

    out = out or Path("reports")
    if junit:
        check_junit(junit, out)
    job = make_job(assignment, graded=paths, **options)
    book = _load_book(gradebook, column, roster, job.naming)
    submissions, skipped = _collect(paths, out, job.naming, book)
    origin = origin_of(job.assignment, out)
    review_path, read_review = checked_review(
        review_path, paths, out, origin, submissions, book, adopt_review
    )
    stored = [from_reports(path, out) if path else None for path in (gradebook, roster, junit)]
    graded = tuple(from_reports(path, out) for path in paths)
    remembered = Options(graded, from_reports(review_path, out), stored[0], stored[1], column, stored[2])
    asked = ClassToGrade(job, submissions, skipped, book, read_review, origin, remembered)
    with one_run_at_a_time(out):
        done = grade_class(asked, out, jobs, force)
        announce(done, out)
    if gradebook and book and not (done.published.filled and done.published.filled.data):
        click.echo(plain(f"Note: {_why_not_filled(gradebook, book)}"), err=True)
    return exit_status(done.published.outlines, fail_under)


def _why_not_filled(path: Path, book: "Gradebook") -> str:
    if titles := ", ".join(map(repr, book.layout.assignments)):
        return f"no gradebook.csv was written, as the column is not clear. Give --column one of {titles}."
    return f"{path} is a plain roster with no place for marks, so no gradebook.csv was written."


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
    paths: tuple[Path, ...], out: Path, naming: "Naming", book: "Gradebook | None"
) -> "tuple[list[Submission], list[Skipped]]":
    from grader._intake import collect
    from grader._review.who_is_who import joined_by_row

    submissions, skipped = collect(paths, naming, ignore=[out])
    if not submissions:
        reasons = "".join(f"\n  {file.file}: {file.reason}" for file in skipped[:10])
        raise UsageError(f"{', '.join(map(str, paths))}: there is nothing to grade here.{reasons}")
    return joined_by_row(submissions, skipped, book) if book else (submissions, skipped)
