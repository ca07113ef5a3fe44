"""The fast driver: a warm process forks each game onto a terminal that pexpect drives."""

import os
import select
import subprocess
import tty
from contextlib import suppress

from pexpect.fdpexpect import fdspawn

from .._errors import GraderError
from .affinity import stay_on_this_processor
from .base import Driver

_EXIT_SECONDS = 10


class ForkDriver(Driver):
    def _launch(self) -> None:
        self._unpin = stay_on_this_processor()
        # The grader keeps the program's end open too: macOS drops unread output when the last holder exits.
        master, self._slave = os.openpty()
        tty.setraw(self._slave)  # no echo, and no cap on the length of a typed line
        os.set_blocking(master, False)  # a program that never reads must not stall the grader
        self._terminal = fdspawn(master, use_poll=True)
        self._statuses, write_end = os.pipe()
        self._status: bytes | None = None
        try:
            self._process = subprocess.Popen(
                **self._popen_options("fork", status_fd=write_end),
                stdin=self._slave,
                stdout=self._slave,
                stderr=self._slave,
                pass_fds=[write_end],
                start_new_session=True,
            )
        except BaseException:
            self._close()
            raise
        finally:
            os.close(write_end)

    def _send(self, data: bytes) -> None:
        while True:
            with suppress(BlockingIOError):
                data = data[self._terminal.send(data) :]
            if not data or not _ready([], 1, writable=self._terminal.child_fd):
                return

    def _read(self, timeout: float) -> bytes | None:
        terminal = self._terminal.child_fd
        if self._status is None:
            ready = _ready([terminal, self._statuses], max(timeout, 0))
            if not ready or timeout < 0:
                return None
            if terminal not in ready:
                self._status = os.read(self._statuses, 4)
        try:
            return os.read(terminal, 65536)
        except BlockingIOError:
            return b"" if self._status is not None else self._read(timeout)

    def _exit_status(self) -> int:
        if not self._status:
            if self.ready is None:
                return 1
            raise GraderError("the process that starts the games died")
        return os.waitstatus_to_exitcode(int.from_bytes(self._status, "big"))

    def _finish(self) -> bool:
        # Anything after the last message, or a process it may have left, calls for a new terminal.
        gone = self._read(_EXIT_SECONDS) == b"" and bool(self._status)
        self._status = None
        return gone and not self._unread and self.limits.processes == 1

    def _close(self) -> None:
        self._unpin()
        self._terminal.close()
        os.close(self._slave)
        os.close(self._statuses)


def _ready(fds: list[int], timeout: float, writable: int | None = None) -> list[int]:
    """select fails from descriptor 1024, and macOS's poll fails on terminals."""
    if max([*fds, writable or 0]) < 1024:
        ready = select.select(fds, [] if writable is None else [writable], [], timeout)
        return ready[0] + ready[1]
    poll = select.poll()
    for fd in fds:
        poll.register(fd, select.POLLIN)
    if writable is not None:
        poll.register(writable, select.POLLOUT)
    return [fd for fd, _ in poll.poll(timeout * 1000)]
