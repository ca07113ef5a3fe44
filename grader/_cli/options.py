"""Options that several commands share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from .._grading.submission import Job

Command = TypeVar("Command", bound=Callable[..., Any])

assignment_option = click.option(
    "--assignment",
    metavar="NAME|PATH",
    default="classic",
    help="classic (the default), milestone-1, casino, or your own folder.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="Submissions to grade at once. Default: what the machine allows.",
)
_JOB_OPTIONS = [
    assignment_option,
    click.option(
        "--seed", type=click.IntRange(0, 10**18 - 1), metavar="N", default=0, help="Seed of the random games."
    ),
    click.option("--python", metavar="PATH", help="Run programs with this Python (3.8 or later)."),
    click.option(
        "--driver",
        type=click.Choice(["auto", "fork", "portable"]),
        default="auto",
        help="fork is fast; portable also runs on Windows.",
    ),
    click.option(
        "--require-confinement", is_flag=True, help="Refuse to run unless the kernel confines programs."
    ),
]


def job_options(command: Command) -> Command:
    """Add the options that `make_job` takes."""
    for option in reversed(_JOB_OPTIONS):
        command = option(command)
    return command


def make_job(**options: Any) -> "Job":
    from .._grading.submission import new_job

    return new_job(**options)
