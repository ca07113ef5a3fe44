"""`grader check`: one file, with feedback in the terminal."""

import re
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from .._errors import UsageError
from .options import job_options, jobs_option, make_job

if TYPE_CHECKING:
    from .._grading.submission import Job

_POLL_SECONDS = 0.25


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--watch", is_flag=True, help="Check again each time you save. Ctrl-C stops.")
@click.option("--html", is_flag=True, help="Also write a full report beside the file.")
@click.option("--open", "show", is_flag=True, help="Write that report and open it in your browser.")
@jobs_option
@job_options
def check(file: Path | None, watch: bool, html: bool, show: bool, jobs: int | None, **options: Any) -> int:
    """Check your own program before you hand it in.

    FILE is the blackjack_*.py in this folder, unless you name another.
    """
    path, job = file or _the_program_here(), make_job(**options)
    version = _version(path)
    status = _check(path, job, html or show, show)
    if watch:
        _watch(path, job, html or show, version)
    return status


def _the_program_here() -> Path:
    found = sorted(path for path in Path().glob("blackjack_*.py") if path.is_file())
    # A misnamed program is still checked, and told about its name.
    found = found or sorted(
        p for p in Path().glob("*") if re.fullmatch(r"(?i).*black.?jack.*\.py(\.txt)?", p.name)
    )
    if not found:
        raise UsageError(
            f"{Path.cwd()}: there is no blackjack_*.py in this folder. "
            "Go to the folder that holds your program, or name it: grader check FILE"
        )
    if len(found) > 1:
        names = ", ".join(path.name for path in found[:5]) + ", ..." * (len(found) > 5)
        raise UsageError(f"there are {len(found)} programs here ({names}). Name one: grader check FILE")
    return found[0]


def _check(path: Path, job: "Job", html: bool, show: bool) -> int:
    from .._grading.submission import grade
    from .._intake import on_disk, read_file, shadowing_files
    from .._report.terminal import print_feedback

    result, page = grade(read_file(path), job), None
    try:
        if html:
            from .._report.files import write_page_beside

            page = write_page_beside(on_disk(path).with_name(path.name), result, job.assignment.name)
    finally:  # a page that cannot be written must not cost the feedback
        print_feedback(result, shadowing_files(path), page)
    if page and show:
        import webbrowser

        if not webbrowser.open(page.resolve().as_uri()):
            click.echo("No browser was found. Open the report yourself.", err=True)
    return 3 if result.score is None else int(not result.passed)


def _watch(path: Path, job: "Job", html: bool, checked: tuple[int, int] | None) -> NoReturn:
    from .._report.text import visible

    while True:
        click.echo("Watching for your next save. Ctrl-C stops.")
        checked = _next_version(path, checked)
        click.clear()
        try:
            _check(path, job, html, show=False)
        except UsageError as error:  # the next save may mend it
            click.echo(f"Error: {visible(str(error))}", err=True)


def _next_version(path: Path, checked: tuple[int, int] | None) -> tuple[int, int]:
    """Wait for a change that then holds still: editors empty or remove a file as they save it."""
    before = checked
    while True:
        time.sleep(_POLL_SECONDS)
        now = _version(path)
        if now and now == before != checked:
            return now
        before = now


def _version(path: Path) -> tuple[int, int] | None:
    from .._intake import on_disk

    try:
        status = on_disk(path).stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
