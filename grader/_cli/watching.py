"""Waits for a student to save any file of their program.

The files are polled, not left to watchdog or watchfiles: both bring compiled code to a student's install, and
the events that they wait for do not come from many network folders. A file costs one `stat` a poll.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader._errors import UsageError
from grader._intake import on_disk, read_file
from grader._model.naming import Naming

_POLL_SECONDS = 0.25


class _Stamp(NamedTuple):
    """Tells one save of a file from the next."""

    modified: int
    size: int


_Stamps = dict[Path, _Stamp]  # of those that exist


class Saves:
    """Make it before the first check, so that a save during that check is not missed."""

    def __init__(self, program: Path, naming: Naming) -> None:
        self._program, self._naming = program, naming
        self._main = on_disk(program)
        self._files = [self._main]
        self._when_listed: _Stamps = {}
        self._checked = self._look()

    def wait(self) -> None:
        """Wait for a change that then holds still: editors empty or remove a file as they save it."""
        before = self._checked
        while True:
            time.sleep(_POLL_SECONDS)
            now = self._look()
            if self._main in now and now == before and now != self._checked:
                self._checked = now
                return
            before = now

    def _look(self) -> _Stamps:
        """The program may use other files after a save, or once its folder has a new one."""
        stamps = _stamps([*self._files, *(file.parent for file in self._files)])
        if stamps != self._when_listed:
            self._when_listed = stamps
            with suppress(UsageError):  # the check will say what is wrong with it
                self._files = [self._main, *self._belongings()]
        return _stamps(self._files)

    def _belongings(self) -> list[Path]:
        submission = read_file(self._program, self._naming)
        names = [helper.name for helper in submission.helpers]
        names += [attachment.name for attachment in submission.attachments]
        return [self._program.parent / name for name in names]


def _stamps(paths: Iterable[Path]) -> _Stamps:
    found = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            found[path] = _Stamp(status.st_mtime_ns, status.st_size)
    return found
