"""`grader review`: the teacher's desk."""

import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._errors import UsageError
from grader._output.log import plain

from .options import course_option, review_option

if TYPE_CHECKING:
    from flask import Flask

    from grader._review.desk.state import Desk
    from grader._review.desk.updating import Updater

_BEHIND = "Your review is saved, but the reports still hold the old marks."


@click.command()
@click.argument("name", required=False)
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="Where the reports are. Default: reports."
)
@review_option
@course_option
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: any free one.")
@click.option("--no-open", is_flag=True, help="Print the page's address without opening a browser.")
def review(
    name: str | None,
    out: Path | None,
    review_path: Path | None,
    course_path: Path | None,
    port: int,
    no_open: bool,
) -> None:
    """Adjust marks and comment, student by student, in your browser.

    Run `grader grade` first. The reports follow your changes. Stop with Ctrl-C.
    In a course, NAME is the assignment to start at.
    """
    from grader._review.desk.app import desk_app
    from grader._review.desk.state import Desk
    from grader._review.desk.updating import Updater

    from .course_review import open_course

    if opened := open_course(name, out, course_path, review_path):
        return _serve(opened.app, opened.catch_up, port, no_open, opened.start)
    out = out or Path("reports")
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

    def catch_up() -> list[Updater]:
        updater.finish()
        return [updater]

    _serve(desk_app(desk, updater), catch_up, port, no_open)


def _serve(
    app: "Flask", catch_up: "Callable[[], Sequence[Updater]]", port: int, no_open: bool, start: str = ""
) -> None:
    from grader._local_server import serve

    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda number, _: sys.exit(128 + number))  # the terminal was closed
    try:
        serve(app, "The review", port, not no_open, private=True, start=start)
    finally:
        updaters = catch_up()
        if problems := "\n".join(each.problem for each in updaters if each.problem):
            raise UsageError(f"{problems}\n{_BEHIND} Put that right, and run `grader review` again.")
        if said := [line for each in updaters for line in each.last_said]:
            click.echo(plain("\n".join(["", *said])))


def _write_reports(desk: "Desk") -> list[str]:
    from .locking import one_run_at_a_time
    from .one_class import after_review, write_class

    with one_run_at_a_time(desk.out):
        return after_review(write_class(desk.out, desk.marked(), desk.origin()), desk.out)
