"""Turns `--assignment`, or the lack of it, into the assignment to use, and says what it found."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from grader._assignment.check_files import refuse_checks_among_hand_ins, refuse_unnamed_checks
from grader._assignment.folders import COURSE_FOLDER, refuse_a_name_of_two
from grader._assignment.nearby import course_files_nearby, search_upwards, shown
from grader._errors import UsageError
from grader._output.log import plain

Say = Callable[[str], None]


def to_stderr(line: str) -> None:
    click.echo(plain(line), err=True)


def choose_assignment(
    named: str | None,
    graded: Sequence[Path] = (),
    say: Say = to_stderr,
    runs_checks: bool = True,
    about: Sequence[Path] = (),
) -> str:
    """Where the command `runs_checks`, an assignment that has some must be named, or be in the user's course.

    In a course, the files that the command is `about` tell its assignments apart.
    """
    if course_files_nearby():
        from .course_choice import choose_in_course

        if option := choose_in_course(named, graded, about or graded or [Path()], say, runs_checks):
            return option
    # Replay commands name this folder, and are typed in the folders below it too.
    is_elsewhere = named == COURSE_FOLDER and not os.path.exists(COURSE_FOLDER)
    if named is not None and not is_elsewhere:
        if runs_checks:  # a replay command with a shipped name always means that one
            refuse_a_name_of_two(named)
        refuse_checks_among_hand_ins(named, graded)
        return named
    found, passed_over = search_upwards(graded)
    for folder in map(shown, passed_over):
        say(f"Note: {folder} is not used, as it may be a student's. To use it, add --assignment {folder}.")
    if found:
        if runs_checks:
            refuse_unnamed_checks(shown(found))
        say(f"Using the assignment found in {found}.")
        return shown(found)
    if is_elsewhere:
        raise UsageError(
            f"--assignment: there is no folder `{COURSE_FOLDER}` here. Go to the folder that holds it. "
            "Students get it from their teacher, who makes it with `grader bundle students`."
        )
    return "classic"
