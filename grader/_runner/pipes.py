"""A child Python that is spoken to over pipes. It imports nothing that Windows lacks."""

import os
import queue
import select
import subprocess
import threading
from contextlib import suppress
from typing import IO, Any

from .base import Driver

_CHUNK_BYTES = 65536


class _Polled:
    def __init__(self, fd: int) -> None:
        self._fd, self._poll = fd, select.poll()
        self._poll.register(fd, select.POLLIN)

    def read(self, timeout: float) -> bytes | None:
        return os.read(self._fd, _CHUNK_BYTES) if self._poll.poll(timeout * 1000) else None

    def close(self) -> None:
        pass


class _Pumped:
    """Windows cannot wait on a pipe with a timeout, so a thread reads."""

    def __init__(self, fd: int) -> None:
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=16)  # the bound holds back a flood
        self._ended = False
        threading.Thread(target=self._pump, args=(fd,), daemon=True).start()

    def _pump(self, fd: int) -> None:
        with suppress(OSError):
            while chunk := os.read(fd, _CHUNK_BYTES):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def read(self, timeout: float) -> bytes | None:
        if self._ended:
            return b""
        try:
            chunk = self._chunks.get(timeout=timeout)
        except queue.Empty:
            return None
        self._ended = not chunk
        return chunk

    def close(self) -> None:
        while self.read(5):
            pass


def reader_of(pipe: IO[bytes]) -> _Polled | _Pumped:
    return (_Polled if hasattr(select, "poll") else _Pumped)(pipe.fileno())


def spawn(options: dict[str, Any]) -> "subprocess.Popen[bytes]":
    """Start a process with a pipe each way, and out of the reach of Ctrl-C."""
    return subprocess.Popen(
        **options,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
        start_new_session=os.name == "posix",
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


class PipeDriver(Driver):
    def _attach(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout
        self._reader = reader_of(self._output)

    def _send(self, data: bytes) -> None:
        with suppress(OSError):  # it has gone; reading will say how
            self._input.write(data)

    def _read(self, timeout: float) -> bytes | None:
        return self._reader.read(timeout)

    def _exit_status(self) -> int:
        assert self._process
        try:
            return self._process.wait(self.limits.wall_seconds)
        except subprocess.TimeoutExpired:
            return 0  # it closed its output and stayed; it is about to be killed

    def _close(self) -> None:
        self._reader.close()
        self._input.close()
        self._output.close()
