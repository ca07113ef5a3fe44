"""The program's standard streams.

Output is gathered, up to a limit, and sent together with word that the program is waiting or has ended. So
the grader never guesses from silence that a prompt is complete. What the program prints never holds FRAME.
"""

from __future__ import annotations

import builtins
import io
import os
import sys

from .failures import Failures
from .protocol import END_OF_INPUT, FRAME, REQUEST, STOP, waiting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .own_code import OwnCode

_read, _write, _exit = os.read, os.write, os._exit
_END_OF_INPUT = END_OF_INPUT.encode() + b"\n"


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
    def __init__(
        self, own: OwnCode, most_output: int, on_flood: Callable[[], None], on_stop: Callable[[], None]
    ) -> None:
        self._most_output, self._on_flood, self._on_stop = most_output, on_flood, on_stop
        self._gathered = bytearray()
        self._own = own
        self.origins: tuple[int, ...] = ()  # if an edited copy runs: the program's number for each line
        # Its own descriptors, which survive a program that closes 0 and 1.
        self._in, self._out = os.dup(0), os.dup(1)
        self.failures = Failures(own.files, self._out)
        self._open_output()
        self.reset()

    def reset(self) -> None:
        """Be as before any game, whatever the last one closed or left unread."""
        try:
            for stream in (self._stdout, self._stderr):
                stream.flush()
                vars(stream).clear()
        except ValueError:
            self._open_output()
        self.prompts = 0
        self.at_prompt = False
        self._room, self._typed = self._most_output, b""
        self._gathered.clear()
        self._stdin = io.TextIOWrapper(io.BufferedReader(_Terminal(self, 0)), "utf-8", newline="\n")
        self.take_back_streams()

    def take_back_streams(self) -> None:
        streams = {"stdin": self._stdin, "stdout": self._stdout, "stderr": self._stderr}
        vars(sys).update(streams, __stdin__=self._stdin, __stdout__=self._stdout, __stderr__=self._stderr)

    def _open_output(self) -> None:
        self._buffer = io.BufferedWriter(_Terminal(self, 1))
        self._stdout, self._stderr = (
            io.TextIOWrapper(self._buffer, "utf-8", "backslashreplace", "\n", write_through=True)
            for _ in range(2)
        )

    def install(self) -> None:
        plain_open = builtins.open

        def input(prompt: object = "", /) -> str:
            sys.stdout.write(str(prompt))
            line = sys.stdin.readline()
            if not line:
                raise EOFError("EOF when reading a line")
            return line[:-1] if line[-1] == "\n" else line

        def open(file: Any, *args: Any, **options: Any) -> Any:
            return self._stdin if file in (0, "/dev/stdin") else plain_open(file, *args, **options)

        def write(fd: int, data: Any) -> int:
            return self._buffer.write(data) if fd in (1, 2) else _write(fd, data)

        builtins.input, builtins.open, os.write = input, open, write
        os.read = lambda fd, size: _read(fd, size) if fd else self.read(size)

    def discard_output(self) -> None:
        """Throw away what has been printed so far, and go through the motions of a prompt."""
        self._buffer.flush()
        self._room += len(self._gathered)
        self._gathered.clear()
        waiting(self._site())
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
            try:
                self._ask()
            except Exception as error:
                self.failures.check_own_work(error)
                raise
        data, self._typed = self._typed[:size], self._typed[size:]
        return data

    def _ask(self) -> None:
        self.at_prompt = True
        self.send(waiting(self._site()))
        while self._typed[-1:] != b"\n":
            self._typed += self._receive()
        if self._typed == STOP:
            self._on_stop()
        if self._typed == _END_OF_INPUT:
            self._typed = b""  # as on a terminal, a later read waits again
        self.prompts += 1
        self.at_prompt = False

    def _site(self) -> int:
        """Where in its own code the program is asking from: the same number for the same chain of calls."""
        lines = set()  # so that a function which calls itself soon adds nothing new
        own = self._own
        frame: Any = sys._getframe()
        while frame:
            if frame.f_globals in own.namespaces and (line := own.line_of(frame)):
                lines.add(line)
            frame = frame.f_back
        if self.origins:
            lines = {self.origins[line - 1] for line in lines}
        return hash(frozenset(lines))

    def send(self, message: bytes) -> None:
        self.write(self.take_output() + message)

    def take_output(self) -> bytes:
        for stream in (sys.stdout, self._buffer):
            try:  # noqa: SIM105 (contextlib is slow to import)
                stream.flush()
            except Exception:
                pass  # the program closed or replaced it
        data = bytes(self._gathered).replace(FRAME, b"??")
        self._gathered.clear()
        return data

    def ignore_output(self) -> None:
        """Until the next `reset`."""
        self._room = -1

    def write(self, data: bytes) -> None:
        while data:
            data = data[_write(self._out, data) :]

    def _receive(self) -> bytes:
        try:
            return _read(self._in, 4096) or _exit(1)
        except OSError:
            _exit(1)  # the grader has gone
