"""One Deno process, which holds one student's sandbox. `sandbox.js` is its other side.

The sandbox keeps a program within its limits, and is not relied on for that: the process is watched from
here, and killed if it takes too much time or memory. All that it sends is treated as the student's.
"""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import psutil

from grader._errors import GraderError
from grader._model.running import Host, Limits

from ..embedded import machine_limits
from ..pipes import reader_of, spawn
from ..stopwatch import LOOK_SECONDS, Stopwatch
from .costs import SANDBOX_MB, SLOWDOWN
from .deno import popen_options
from .images import SANDBOX, complaint_in

_LOAD_SECONDS = 120
_GRACE_SECONDS = 3  # for the sandbox to stop a game by itself
_HEAD_BYTES = 5
_ASKS, _SHOWS, _IS_DONE = b"?", b">", b"."


class _Killed(Exception):
    """Its text is the outcome, as `machine.js` would give it."""


class SandboxProcess:
    """A `Machine`. Once it has ended, it is of no more use."""

    def __init__(self, host: Host, limits: Limits, files: Mapping[str, bytes]) -> None:
        """`files` are put in the sandbox, by their paths there."""
        self._limits, self._in_bytes = limits, machine_limits(limits)
        script = Path(host.runtime, SANDBOX)
        self._process = spawn(popen_options(host.deno, script, host.runtime, json.dumps(self._in_bytes)))
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._reader, self._unread = reader_of(self._output), bytearray()
        self._stopwatch = Stopwatch()
        self._has_answered = self.has_ended = False
        for path, data in files.items():
            self._send(b"F", json.dumps(path).encode() + b"\0" + data)

    def load(self, name: str, hash_seed: int, folder: str, config: str) -> str:
        self._send(b"L", json.dumps([name, hash_seed, folder, config]).encode())
        return self._converse(_LOAD_SECONDS, _LOAD_SECONDS, lambda _: "")

    def play(self, name: str, seconds: float, request: str, respond: Callable[[str], str]) -> str:
        self._send(b"P", json.dumps([name, seconds, request]).encode())
        return self._converse(seconds, self._limits.wall_seconds, respond)

    def play_by_hand(self, name: str, show: Callable[[str], None], read: Callable[[], str]) -> str:
        seconds = self._limits.submission_cpu_seconds
        self._send(b"H", json.dumps([name, seconds, ""]).encode())
        return self._converse(seconds, float("inf"), lambda _: read(), show)

    def note(self, site: str, typed: str) -> bool:
        return False  # a stuck game is killed, so there is no need to remember it

    def close(self) -> None:
        if not self.has_ended:
            self.has_ended = True
            self._process.kill()
            self._process.wait()
            self._reader.close()
            self._input.close()
            self._output.close()

    def _converse(
        self,
        seconds: float,
        idle_seconds: float,
        respond: Callable[[str], str],
        show: Callable[[str], None] = lambda _: None,
    ) -> str:
        if self.has_ended:
            return "broke\n"
        watch = _Watch(self._process.pid, self._stopwatch, seconds, idle_seconds, self._limits.memory_mb)
        try:
            while True:
                letter, text = self._receive(watch)
                if letter == _IS_DONE:
                    return text
                if letter == _SHOWS:
                    show(text)
                else:
                    self._send(b"A", respond(text).encode("latin-1"))
        except _Killed as killed:
            self.close()
            return f"{killed}\n"
        except BaseException:
            self.close()  # it is in the middle of a game
            raise

    def _send(self, letter: bytes, data: bytes) -> None:
        message = memoryview(letter + len(data).to_bytes(4, "big") + data)
        with suppress(OSError, ValueError):  # it has gone; reading will say so
            while message:
                message = message[self._input.write(message) :]

    def _receive(self, watch: "_Watch") -> tuple[bytes, str]:
        head = self._take(_HEAD_BYTES, watch)
        letter, size = head[:1], int.from_bytes(head[1:], "big")
        if letter not in (_ASKS, _SHOWS, _IS_DONE) or size > 2 * self._in_bytes["output"]:
            raise self._failure(head)
        self._has_answered = True
        return letter, self._take(size, watch).decode("latin-1")

    def _take(self, count: int, watch: "_Watch") -> bytes:
        while len(self._unread) < count:
            watch.check()
            if (data := self._reader.read(LOOK_SECONDS)) == b"":
                raise self._failure(b"")
            self._unread += data or b""
        taken = bytes(self._unread[:count])
        del self._unread[:count]
        return taken

    def _failure(self, start: bytes) -> Exception:
        """It has died, or sent something that is no message."""
        if self._has_answered:
            return _Killed("broke")
        said = start + self._unread + (self._reader.read(1) or b"")
        self.close()
        return GraderError(f"Deno could not start Python ({complaint_in(said, self._process.returncode)}).")


class _Watch:
    """Raises `_Killed` once a process has had more than it may."""

    def __init__(self, pid: int, stopwatch: Stopwatch, seconds: float, idle_seconds: float, mb: int) -> None:
        self._pid, self._stopwatch = pid, stopwatch
        self._seconds, self._idle_seconds = seconds + _GRACE_SECONDS, idle_seconds
        self._bytes = (mb + SANDBOX_MB) << 20
        self._began = self._looked = stopwatch.read()
        self._used_before: float | None = None  # most games are over before the first look

    def check(self) -> None:
        if (now := self._stopwatch.read()) - self._looked < LOOK_SECONDS:
            return
        self._looked = now
        try:
            process = psutil.Process(self._pid)
            used, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
        except psutil.NoSuchProcess:
            return  # reading will say so
        if self._used_before is None:
            self._used_before = used
        used -= self._used_before
        if memory > self._bytes:
            raise _Killed("memory")
        if used > self._seconds:
            raise _Killed("cpu")
        if now - self._began > self._idle_seconds + SLOWDOWN * used:  # a busy machine is allowed for
            raise _Killed("wall")
