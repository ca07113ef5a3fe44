"""Chooses the review file for `grader grade`, and checks it before any game is played."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import click

from grader._model.submission import Submission
from grader._output.gradebook import Gradebook
from grader._output.log import plain
from grader._review import file as review_file
from grader._review.belonging import check_belongs, remember, subject_of
from grader._review.entries import Directory, Who
from grader._review.file import ReviewFile, Shared
from grader._review.origin import Origin
from grader._review.record import from_here, read_record, version_of
from grader._review.recording import every_attempt


def checked_review(
    given: Path | None,
    graded: Sequence[Path],
    out: Path,
    origin: Origin,
    submissions: Sequence[Submission],
    book: Gradebook | None,
    adopt: bool,
) -> tuple[Path, Callable[[], ReviewFile]]:
    """Its path, and how to read it. It is read again after the games, as the teacher may be editing it."""
    path = given or review_file.beside(out)
    last = read_record(out)
    if (
        not given
        and last
        and (used := from_here(last.options.review, out)).resolve() != path.resolve()
        and used.exists()
    ):
        note(f"these reports were last made with {used}. It is used only if you give it as --review.")
    if given:
        review_file.check_place(path, graded, out)
        if not path.exists():
            note(f"there is no review file {path} yet, so these are the automatic marks.")
    elif review_file.is_among(path, graded):
        if path.exists():
            note(f"{path} lies among the submissions, so it was not used. Move it out, and give --review.")
        return path, ReviewFile.empty
    read = review_reader(path, out, origin, submissions, book, adopt)
    if path.exists():
        click.echo(plain(f"Using the review file {path}."), err=True)
    return path, read


def review_reader(
    path: Path,
    out: Path,
    origin: Origin,
    submissions: Sequence[Submission],
    book: Gradebook | None,
    adopt: bool,
    shared: Shared | None = None,
) -> Callable[[], ReviewFile]:
    """Checks that the file is this assignment's and this class's."""
    subject = subject_of(origin, out, path, (version_of(each.code) for each in every_attempt(submissions)))

    def read() -> ReviewFile:
        file = review_file.parse(path, review_file.text_of(path), shared)
        check_belongs(file, subject, out, adopt)
        return file

    file = read()
    settled = {each.file: each.row for each in submissions if each.row}
    Directory([_who(each) for each in submissions], book and replace(book, settled=settled)).keys(file)
    remember(file, subject)
    return read


def _who(latest: Submission) -> Who:
    attempts = every_attempt([latest])
    files, versions = tuple(each.file for each in attempts), tuple(version_of(each.code) for each in attempts)
    signed = tuple(each.signed for each in attempts if each.signed)
    return Who(latest.student, latest.student_id, files, versions, latest.platform, signed)


def note(text: str) -> None:
    click.echo(plain(f"Note: {text}"), err=True)
