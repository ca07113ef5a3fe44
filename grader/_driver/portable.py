"""The portable driver: a new Python for each game, over pipes. It needs no fork and no terminal."""

import os
import queue
import subprocess
import threading
from contextlib import suppress

from .base import Driver


class PortableDriver(Driver):
    def _launch(self) -> None:
        self._process = process = subprocess.Popen(
            **self._popen_options("single"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
            start_new_session=os.name == "posix",
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout
        # Windows cannot wait on a pipe with a timeout, so a thread reads. The bound holds back a flood.
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=16)
        self._ended = False
        threading.Thread(target=self._pump, args=(self._output.fileno(), self._chunks), daemon=True).start()

    @staticmethod
    def _pump(fd: int, chunks: "queue.Queue[bytes]") -> None:
        with suppress(OSError):
            while chunk := os.read(fd, 65536):
                chunks.put(chunk)
        chunks.put(b"")

    def _send(self, data: bytes) -> None:
        with suppress(OSError):  # it has gone; reading will say how
            self._input.write(data)

    def _read(self, timeout: float) -> bytes | None:
        if self._ended:
            return b""
        with suppress(queue.Empty):
            if timeout > 0:
                chunk = self._chunks.get(timeout=timeout)
                self._ended = not chunk
                return chunk
        return None

    def _exit_status(self) -> int:
        assert self._process
        try:
            return self._process.wait(self.limits.wall_seconds)
        except subprocess.TimeoutExpired:
            return 0  # it closed its output and stayed; it is about to be killed

    def _finish(self) -> bool:
        return False

    def _close(self) -> None:
        while self._read(5):
            pass
        self._input.close()
        self._output.close()
