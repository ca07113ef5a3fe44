"""`grader init`: a new course, or one more assignment for it."""

from pathlib import Path

import click

from grader._errors import UsageError

from .options import ASSIGNMENTS, python_version_option


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--assignment",
    metavar="NAME|PATH",
    help=f"{ASSIGNMENTS} Default: classic.",
)
@click.option(
    "--name", metavar="NAME", help="What the course calls it. Default: its own name, or your program's."
)
@click.option(
    "--from",
    "solution",
    metavar="SOLUTION.py",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Draft the assignment from your own program, which students never get.",
)
@click.option(
    "--kind",
    type=click.Choice(["blackjack", "dialogue"]),
    help="With --from: what your program is. Default: found by running it.",
)
@click.option(
    "--file-name",
    metavar="NAME.py",
    help="With --from: the students' file. Default: main.py if yours is, else blackjack_<name>.py or any.",
)
@click.option(
    "--exact-wording",
    is_flag=True,
    help="With --from, for Blackjack: students must print the solution's lines and take its keys.",
)
@click.option(
    "--install-from",
    metavar="PATH|WHEEL|URL",
    help="Where the workflow gets the grader. Default: the URL this copy came from, or else a wheel of it.",
)
@python_version_option("the one that runs this command")
def init(
    folder: Path,
    assignment: str | None,
    name: str | None,
    solution: Path | None,
    kind: str | None,
    file_name: str | None,
    exact_wording: bool,
    install_from: str | None,
    python_version: str | None,
) -> None:
    """Start a course, or add an assignment to one.

    Writes course.yaml, an assignment to edit, a starter and a GitHub workflow. Files that exist are kept.
    """
    from .init_course import CourseFolder, ForWorkflow

    workflow = ForWorkflow(install_from, python_version)
    if not solution:
        if file_name:
            raise UsageError("--file-name goes with --from. Without it, set `file_name` in assignment.yaml.")
        if kind:
            raise UsageError("--kind goes with --from. Without it, choose with --assignment.")
        if exact_wording:
            raise UsageError(
                "--exact-wording goes with --from. Without it, set `wording` in assignment.yaml."
            )
        return CourseFolder(folder).write(assignment, name, workflow)
    if assignment:
        raise UsageError("--from makes the assignment itself. Leave out --assignment.")
    from tempfile import TemporaryDirectory

    from grader._batch.from_solution import Request
    from grader._course.repository import check_file_name

    from .init_from import assignment_from

    if not file_name and solution.name == "main.py":
        file_name = solution.name  # an online editor gives every student's file this name
    course = CourseFolder(folder)
    asked = Request(course.name_for_learning(name, solution), file_name, exact_wording)
    check_file_name(file_name)
    with TemporaryDirectory() as scratch:
        course.write(str(assignment_from(solution, Path(scratch), asked, kind)), name, workflow)
