"""Keeps a copy of one assignment's reports before another's take their place.

A name does not tell two assignments apart, since `grader init` gives a course the name of the assignment that
it extends. So the reports hold a record of where theirs was read from.
"""

import os
import re
from itertools import count
from pathlib import Path

import click

from grader._model.assignment import Assignment
from grader._output.log import plain
from grader._output.pages.staging import copy_files, holds_copies, written_files
from grader._review.origin import ORIGIN, Origin, read_origin, source_of
from grader._review.record import RECORD

_EARLIER = "earlier"


def keep_if_another_assignment(assignment: Assignment, out: Path, junit: Path | None) -> bool:
    """Returns whether the reports that are there are this assignment's."""
    names = written_files(out)
    if not set(names) - {ORIGIN, RECORD}:
        return False
    origin = read_origin(out) or Origin("unknown")
    if (origin.assignment, origin.source) == (assignment.name, source_of(assignment, out)):
        return True
    if junit and junit.is_file() and junit.resolve().is_relative_to(out.resolve()):
        names.append(junit.resolve().relative_to(out.resolve()).as_posix())
    kept = _keep(out, names, origin.assignment)
    said = f"{out} holds reports of another assignment, {origin.assignment}. A copy is kept in {kept}."
    click.echo(plain(f"Note: {said}"), err=True)
    return False


def keep_if_one_assignment(out: Path) -> None:
    """Before a course's reports take the place of those of an assignment that was graded alone."""
    if (out / RECORD).exists() and (origin := read_origin(out)):
        kept = _keep(out, written_files(out), origin.assignment)
        click.echo(
            plain(f"Note: {out} held reports of {origin.assignment} alone. A copy is in {kept}."), err=True
        )


def _keep(out: Path, names: list[str], assignment: str) -> Path:
    stem = re.sub(r"[\W_]+", "-", assignment.lower())[:50].strip("-") or "assignment"
    folders = (out / _EARLIER / f"{stem}-{number}" for number in count(1))
    # A script that grades two assignments by turns makes no more copies until a mark changes.
    folder = next(one for one in folders if not os.path.lexists(one) or holds_copies(one, out, names))
    if not folder.exists():
        copy_files(out, names, folder)
    return folder
