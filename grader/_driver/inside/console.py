"""The program's standard streams. Output is gathered, and sent with word that the program is waiting."""

from __future__ import annotations

import builtins
import io
import os
import sys

from .protocol import FRAME, REQUEST, STOP, WAITING, WAITING_ONLY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_read, _write, _exit = os.read, os.write, os._exit


class _Terminal(io.RawIOBase):
    def __init__(self, console: Console, fd: int) -> None:
        self._console, self._fd = console, fd
        self.name = "<stdout>" if fd else "<stdin>"

    def fileno(self) -> int:
        return self._fd

    def isatty(self) -> bool:
        return True

    def readable(self) -> bool:
        return not self._fd

    def writable(self) -> bool:
        return bool(self._fd)

    def write(self, data: Any) -> int:
        return self._console.gather(data)

    def readinto(self, buffer: Any) -> int:
        data = self._console.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class Console:
    def __init__(self, most_output: int, on_flood: Callable[[], None], on_stop: Callable[[], None]) -> None:
        self.prompts = 0
        self._room, self._on_flood, self._on_stop = most_output, on_flood, on_stop
        self._gathered = bytearray()
        self._typed, self._waiting = b"", WAITING
        # Its own descriptors, which survive a program that closes 0 and 1.
        self._in, self._out = os.dup(0), os.dup(1)
        self._buffer = io.BufferedWriter(_Terminal(self, 1))
        self._streams = (
            io.TextIOWrapper(io.BufferedReader(_Terminal(self, 0)), "utf-8", newline="\n"),
            io.TextIOWrapper(self._buffer, "utf-8", "backslashreplace", "\n", write_through=True),
            io.TextIOWrapper(self._buffer, "utf-8", "backslashreplace", "\n", write_through=True),
        )

    def install(self, ignored_inputs: frozenset[int]) -> None:
        for name, stream in zip(("stdin", "stdout", "stderr"), self._streams):
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)
        plain_open, stdin = builtins.open, self._streams[0]

        def input(prompt: object = "", /) -> str:
            sys.stdout.write(str(prompt))
            if ignored_inputs and sys._getframe(1).f_lineno in ignored_inputs:
                self._waiting = WAITING_ONLY
            line, self._waiting = sys.stdin.readline(), WAITING
            if not line:
                raise EOFError("EOF when reading a line")
            return line[:-1] if line[-1] == "\n" else line

        def open(file: Any, *args: Any, **options: Any) -> Any:
            return stdin if file in (0, "/dev/stdin") else plain_open(file, *args, **options)

        def write(fd: int, data: Any) -> int:
            return self._buffer.write(data) if fd in (1, 2) else _write(fd, data)

        builtins.input, builtins.open, os.write = input, open, write
        os.read = lambda fd, size: _read(fd, size) if fd else self.read(size)

    def rehearse(self) -> None:
        """Throw away what has been printed so far."""
        self._buffer.flush()
        self._room += len(self._gathered)
        self._gathered.clear()
        self.send(b"")

    def request(self) -> bytes:
        """Wait for the game's settings, passing over anything typed to an earlier game."""
        data = b""
        while len(data) < 5 or len(data) < 5 + int.from_bytes(data[1:5], "big"):
            data += self._receive()
            data = data[data.index(REQUEST) :] if REQUEST in data else b""
        return data[5:]

    def gather(self, data: Any) -> int:
        if self._room >= 0:
            self._gathered += data[: self._room]
            self._room -= len(data)
            if self._room < 0:
                self._on_flood()
        return len(data)

    def read(self, size: int) -> bytes:
        if not self._typed:
            self.send(self._waiting)
            while self._typed[-1:] != b"\n":
                self._typed += self._receive()
            if self._typed == STOP:
                self._on_stop()
            self.prompts += 1
        data, self._typed = self._typed[:size], self._typed[size:]
        return data

    def send(self, message: bytes) -> None:
        for stream in (sys.stdout, self._buffer):
            try:  # noqa: SIM105 (contextlib is slow to import)
                stream.flush()
            except Exception:
                pass  # the program closed or replaced it
        data = self._gathered.replace(FRAME, b"??") + message
        self._gathered.clear()
        while data:
            del data[: _write(self._out, data)]

    def _receive(self) -> bytes:
        try:
            return _read(self._in, 4096) or _exit(1)
        except OSError:
            _exit(1)  # the grader has gone
