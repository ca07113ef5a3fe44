"""`grader review`: the teacher's desk."""

import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._errors import UsageError
from grader._output.log import plain

from .options import review_option

if TYPE_CHECKING:
    from grader._review.desk.state import Desk

_BEHIND = "Your review is saved, but the reports still hold the old marks."


@click.command()
@click.option(
    "--out",
    default="reports",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the reports are.",
)
@review_option
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: any free one.")
@click.option("--no-open", is_flag=True, help="Print the page's address without opening a browser.")
def review(out: Path, review_path: Path | None, port: int, no_open: bool) -> None:
    """Adjust marks and comment, student by student, in your browser.

    Run `grader grade` first. The reports follow your changes. Stop with Ctrl-C.
    """
    from grader._local_server import serve
    from grader._review.desk.app import desk_app
    from grader._review.desk.state import Desk
    from grader._review.desk.updating import Updater

    desk = Desk(out, review_path)
    desk.order(desk.marked())  # so that a mistake in the file is met here, and not in the browser
    updater = Updater(desk.reports_are_behind, lambda: _write_reports(desk))
    updater.if_behind()
    if updater.problem:
        click.echo(plain(f"Note: {_BEHIND} {updater.problem}"), err=True)
    elif updater.last_said:
        click.echo(
            plain(f"Note: the reports in {out} were behind the review, and are now up to date."), err=True
        )
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda number, _: sys.exit(128 + number))  # the terminal was closed
    try:
        serve(desk_app(desk, updater), "The review", port, not no_open, private=True)
    finally:
        updater.finish()
        if updater.problem:
            raise UsageError(f"{updater.problem}\n{_BEHIND} Put that right, and run `grader review` again.")
        if updater.last_said:
            click.echo(plain("\n".join(["", *updater.last_said])))


def _write_reports(desk: "Desk") -> list[str]:
    from grader._review.publishing import about_the_gradebook, publish
    from grader._review.record import from_here

    from .grade import check_junit
    from .locking import one_run_at_a_time

    out = desk.out
    with one_run_at_a_time(out):
        stored, marked = desk.record().options.junit, desk.marked()
        if junit := from_here(stored, out) if stored else None:
            check_junit(junit, out)
        published = publish(out, marked, junit, desk.origin().with_review(marked.review).as_file())
    return [f"The reports in {out} are up to date.", *about_the_gradebook(marked, published)]
