"""`grader init`: a new course repository."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--assignment",
    metavar="NAME|PATH",
    help="classic (the default), milestone-1, casino, or your own folder.",
)
@click.option(
    "--install-from",
    metavar="PATH|WHEEL|URL",
    help="Where the workflow gets the grader. Default: the URL this copy came from, or else a wheel of it.",
)
def init(folder: Path, assignment: str | None, install_from: str | None) -> None:
    """Start a course repository.

    Writes an assignment to edit, a starter file and a GitHub workflow. Files that exist are kept.
    """
    from .._course.files import write_if_new
    from .._course.repository import course_files

    for name, data in course_files(folder, assignment, install_from).items():
        click.echo(f"{'wrote' if write_if_new(folder / name, data) else 'kept '} {folder / name}")
