"""Grades one class's work for one assignment, and writes its reports. A course does this for each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import click

from grader._batch.batch import Batch
from grader._batch.job import Job
from grader._errors import UsageError
from grader._grading.student_view import for_student
from grader._model.results import Result, Run
from grader._model.submission import Skipped, Submission
from grader._output.gradebook import Gradebook
from grader._output.log import commands_stopped, on_github, plain
from grader._output.terminal.summary import print_summary, progress
from grader._review.file import ReviewFile
from grader._review.marking import MarkedClass
from grader._review.origin import Origin
from grader._review.publishing import Published, about_the_gradebook, publish
from grader._review.record import CACHE, Options, from_here, read_record
from grader._review.recording import every_attempt, new_record

from .earlier_reports import keep_if_another_assignment


@dataclass(frozen=True)
class ClassToGrade:
    job: Job
    submissions: list[Submission]
    skipped: Sequence[Skipped]
    book: Gradebook | None
    read_review: Callable[[], ReviewFile]
    origin: Origin
    options: Options  # what the reports remember


@dataclass(frozen=True)
class GradedClass:
    marked: MarkedClass
    published: Published
    origin: Origin
    played: int = 0  # students whose latest attempt was played just now
    is_final: bool = True  # another run would give the same


def grade_class(asked: ClassToGrade, out: Path, jobs: int | None, force: bool) -> GradedClass:
    """Hold the lock on `out`."""
    job, submissions = asked.job, asked.submissions
    junit = from_here(asked.options.junit, out) if asked.options.junit else None
    last = read_record(out) if keep_if_another_assignment(job.assignment, out, junit) else None
    batch = Batch(every_attempt(submissions), job, out / CACHE)
    with progress(len(batch.submissions)) as advance:
        played = batch.run(jobs, force, advance)
    run = Run(job.assignment.name, job.seed, batch.protection, tuple(asked.skipped))
    record = new_record(run, asked.options, submissions, batch, last)
    graded = write_class(out, MarkedClass(out, record, asked.read_review(), asked.book, last), asked.origin)
    latest = {each.file for each in submissions}
    return replace(
        graded, played=sum(each.file in latest for each in played), is_final=all(map(batch.is_final, played))
    )


def write_class(out: Path, marked: MarkedClass, origin: Origin) -> GradedClass:
    """Hold the lock on `out`."""
    stored = marked.record().options.junit
    if junit := from_here(stored, out) if stored else None:
        check_junit(junit, out)
    origin = origin.with_review(marked.review)
    return GradedClass(marked, publish(out, marked, junit, origin.as_file()), origin)


def announce(graded: GradedClass, out: Path) -> None:
    published, marked = graded.published, graded.marked
    if on_github():
        from grader._output.platforms import github

        # Students can read a workflow's log.
        views, run = [for_student(each) for each in published.outlines], replace(published.run, similar=())
        with commands_stopped():
            print_summary(run, views, out, graded.played)
        github.annotate(views)
        github.write_summary(run.assignment, map(for_student, marked), marked.presentation)
    else:
        print_summary(published.run, published.outlines, out, graded.played)
    for line in about_the_gradebook(marked, published):
        click.echo(plain(line))


def after_review(graded: GradedClass, out: Path) -> list[str]:
    return [f"The reports in {out} are up to date.", *about_the_gradebook(graded.marked, graded.published)]


def exit_status(results: Sequence[Result], fail_under: float | None) -> int:
    scores = [result.score for result in results if result.score is not None]
    if len(scores) < len(results):  # someone was not graded
        return 3
    if fail_under is not None and any(score < fail_under for score in scores):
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
