"""Shows the first mistake that `grader check` sees, while the check goes on."""

import os
import shutil
import sys
from math import ceil

import click

from grader._model.presentation import Presentation
from grader._model.student_view import StudentView

from .feedback import first_sight_in_brief, first_sight_text, print_text

_UP_AND_RUB_OUT = "\x1b[A\x1b[2K"  # one row; tmux would keep a copy of a screen that was cleared at once


class FirstSight:
    def __init__(self, presentation: Presentation) -> None:
        self._presentation = presentation
        self._shown: StudentView | None = None
        self._text = ""

    def show(self, view: StudentView) -> None:
        """In brief where it cannot be rubbed out, as in a log."""
        text = first_sight_text(view, self._presentation) if _can_redraw() else first_sight_in_brief(view)
        self._shown, self._text = view, text + "\n"
        print_text(self._text)

    def make_way_for(self, final: StudentView) -> None:
        """Rub it out if the feedback is about to tell the same mistake in full. Otherwise it stays above."""
        if not (self._shown and final.findings and _can_redraw()):
            return
        if final.findings[0].kind != self._shown.findings[0].kind:
            return
        columns, screen_rows = shutil.get_terminal_size()
        lines = click.unstyle(self._text).split("\n")
        rows = sum(max(1, ceil(len(line) / columns)) for line in lines)
        if rows < screen_rows:  # the cursor cannot reach what has scrolled away
            click.echo("\r" + _UP_AND_RUB_OUT * rows, nl=False)


def _can_redraw() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb" and not os.environ.get("NO_COLOR")
