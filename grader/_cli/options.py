"""Options that several commands share."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from grader._batch.job import Job

Command = TypeVar("Command", bound=Callable[..., Any])

ASSIGNMENTS = (
    "classic, milestone-1, casino, mad-libs, guess-my-number, password-checker, password-generator, caesar, "
    "tic-tac-toe, or your own folder."
)
assignment_option = click.option(
    "--assignment",
    metavar="NAME|PATH",
    help=f"{ASSIGNMENTS} In a course, also a name from it. Default: the course's, or else classic.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="Submissions to grade at once. Default: what the machine allows.",
)


course_option = click.option(
    "--course",
    "course_path",
    metavar="PATH",
    type=click.Path(exists=True, path_type=Path),
    help="A course's folder, or its course.yaml. Default: the one that you are in.",
)


def _check_version(context: click.Context, parameter: click.Parameter, version: str | None) -> str | None:
    if version is not None and not re.fullmatch(r"3\.[1-9][0-9]", version):
        raise click.BadParameter("give two numbers, like 3.12. The grader needs 3.10 or later.")
    return version


def python_version_option(default: str) -> Callable[[Command], Command]:
    return click.option(
        "--python-version",
        metavar="3.N",
        callback=_check_version,
        help=f"The Python that the class uses, such as 3.12. Default: {default}.",
    )


python_option = click.option("--python", metavar="PATH", help="Run programs with this Python (3.8 or later).")
_JOB_OPTIONS = [
    click.option(
        "--seed", type=click.IntRange(0, 10**18 - 1), metavar="N", default=0, help="Seed of the random games."
    ),
    python_option,
    click.option(
        "--driver",
        type=click.Choice(["auto", "fork", "portable", "wasm"]),
        default="auto",
        help="How programs are run. wasm confines them on any system; fork and portable only on Linux.",
    ),
    click.option("--no-reuse", is_flag=True, help="Give every game a fresh process. It is slower."),
    click.option(
        "--no-lines", is_flag=True, help="Do not search for the line behind a mistake. It is faster."
    ),
    click.option("--require-confinement", is_flag=True, help="Refuse to run unless programs are confined."),
]


def job_options(command: Command) -> Command:
    """Add the options that `make_job` takes, apart from the assignment."""
    for option in reversed(_JOB_OPTIONS):
        command = option(command)
    return command


def default_job_options() -> dict[str, Any]:
    command = click.command()(job_options(lambda: None))
    return command.make_context("", []).params


review_option = click.option(
    "--review",
    "review_path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Your adjustments, comments and late policy. Default: reports.review.yaml, beside the reports.",
)


def make_job(
    assignment: str | None, graded: Sequence[Path] = (), about: Sequence[Path] = (), **options: Any
) -> "Job":
    from .choosing import choose_assignment

    option = choose_assignment(assignment, graded, runs_checks=options.get("runs_checks", True), about=about)
    return job_for(option, **options)


def job_for(option: str, **options: Any) -> "Job":
    from grader._assignment.nearby import assignments_nearby
    from grader._assignment.students_copy import is_students_copy
    from grader._batch.job import new_job

    job, used, nearby = new_job(option, **options), Path(option).resolve(), assignments_nearby()
    if any(map(is_students_copy, nearby)):  # whichever assignment is used there
        job = replace(job, assignment=replace(job.assignment, for_students=True))
    if not job.assignment.students_option and any(other.resolve() != used for other in nearby):
        return replayed_with("classic", job)  # a command that named none would find the other
    return job


def replayed_with(option: str, job: "Job") -> "Job":
    """The same job, with this `--assignment` in its replay commands."""
    return replace(job, assignment=replace(job.assignment, students_option=option))
