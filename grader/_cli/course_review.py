"""`grader review` in a course. It first grades what has changed, as the teacher last did."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from flask import Flask

from grader._errors import UsageError
from grader._review.desk.state import Desk
from grader._review.desk.updating import Updater
from grader._review.record import RECORD, from_here
from grader._term.course_file import REPORTS, read_course
from grader._term.desk import DESKS, CourseDesk, course_app
from grader._term.publishing import TermRecord, read_term_record
from grader._term.summary import read_summary, write_summary

from .course_asked import course_here, item_named, refuse_strangers_checks
from .course_run import CourseOptions, CourseRun, write_term
from .locking import one_run_at_a_time
from .one_class import after_review, write_class
from .options import default_job_options
from .review_file import note


class OpenCourse(NamedTuple):
    app: Flask
    catch_up: Callable[[], list[Updater]]
    start: str  # the first page


def open_course(
    name: str | None, out: Path | None, given: Path | None, review: Path | None
) -> OpenCourse | None:
    """None if what is to be reviewed is one assignment, graded alone."""
    if out and not name and read_summary(out):
        name, out = out.resolve().name, out.resolve().parent
    reports = out or Path(REPORTS)
    if (reports / RECORD).exists() and not (name or given):
        return None
    course = course_here(given)
    if not course and (record := read_term_record(reports)):
        course, out = course_here(from_here(record.course, reports)), reports
    if not course:
        if name:
            raise UsageError(
                f"there is no course.yaml here, so no assignment {name}. For reports, give --out."
            )
        return None
    if review:
        raise UsageError("in a course, each assignment's review is in reviews/. Leave out --review.")
    names = [item_named(course, name).name] if name else []
    if not given:
        refuse_strangers_checks(course, list(course.items.values()))
    last_out = out or course.root / REPORTS
    record = read_term_record(last_out)
    junit = from_here(record.junit, last_out) if record and record.junit else None
    run = CourseRun(course, CourseOptions(_job_options(record), out, junit, retry=False))
    with redirect_stdout(sys.stderr):  # standard output starts with the page's address
        whole = run.run()
    for problem in run.problems:
        note(problem)
    file = run.course.document.path
    desk = CourseDesk(
        file, run.out, lambda each: _write(each, file, run.out), lambda: _grade_again(file, run.out)
    )
    is_ready = names and names[0] in whole.summaries
    return OpenCourse(course_app(desk), desk.catch_up, f"{DESKS}/{quote(names[0])}/" if is_ready else "")


def _job_options(record: TermRecord | None) -> dict[str, object]:
    last = record.options if record else {}
    return {key: last.get(key, default) for key, default in default_job_options().items()}


def _write(desk: Desk, file: Path, out: Path) -> list[str]:
    """One assignment's reports, and then the term's."""
    with one_run_at_a_time(out), one_run_at_a_time(desk.out):
        summary, record = read_summary(desk.out), read_term_record(out)
        if not (summary and record):
            raise UsageError(f"{out} has been deleted. Run `grader grade`.")
        graded = write_class(desk.out, desk.marked(), desk.origin())
        write_summary(desk.out, summary.taken_in, graded.origin, graded.marked, graded.published)
        write_term(read_course(file), out, record)
    return after_review(graded, desk.out)


def _grade_again(file: Path, out: Path) -> None:
    """In a process of its own, since workers are not to be forked from among a server's threads."""
    command = [sys.executable, "-m", "grader", "grade", f"--course={file}", f"--out={out}", *_as_typed(out)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    _, _, problem = done.stderr.partition("Error: " if done.returncode == 2 else "The grader failed: ")
    if done.returncode and problem:
        raise UsageError(problem.strip())


def _as_typed(out: Path) -> Iterator[str]:
    record = read_term_record(out)
    if record and record.junit:
        yield f"--junit={from_here(record.junit, out)}"
    for key, value in _job_options(record).items():
        option = "--" + key.replace("_", "-")
        if value is True:
            yield option
        elif value is not None and value is not False:
            yield f"{option}={value}"
