"""What all drivers share: the child's configuration and the conversation with it.

A `Setup` and a way to answer prompts go in, and the game's last output and its `Ending` come out. Whatever
the program does is an `Ending`; only a failure of the grader's own is an exception. Every game has a folder
that holds only the program's files. Leaving the `with` block removes the folder and every process.
"""

import marshal
import os
import signal
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from grader._errors import GraderError
from grader._model.running import Answer, Ending, Host, Limits, Program, Setup
from grader._runner.inside.protocol import FRAME, REQUEST, STOP

from . import seccomp
from .messages import (
    FRAME_ALLOWANCE,
    Message,
    OwnFailure,
    Ready,
    config_for,
    config_for_tests,
    decoded,
    request_for,
)
from .relay import relay
from .scratch import Scratch, TemporaryFolder
from .stopwatch import LOOK_SECONDS, Stopwatch

_BOOT = "import sys; sys.path[0] = sys.argv[1]; from inside.boot import main; main(sys.argv[2])"
_START_SECONDS = 120
_WINDOWS_ERRORS, _WINDOWS_ABORT = 0x80000000, 3  # it has no signals: a crash shows only in the exit status


class _LastWords(msgspec.Struct, frozen=True):
    output: bytes
    ending: Ending
    leaving_by_itself: bool = False  # the process reported this ending, and needs no killing


class Driver(ABC):
    """Plays games of one program. Use it as a context manager."""

    def __init__(self, program: Program, limits: Limits, host: Host, hash_seed: int = 0) -> None:
        self.program, self.limits, self.host = program, limits, host
        self.ready: Ready | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._hash_seed = hash_seed
        self._about_program = config_for(program, limits)
        self._stopwatch = Stopwatch()
        self._unread = b""
        self._has_started = self._expects_tests = False
        self._left_files = False  # the last game did
        self._config = b""
        self._root = TemporaryFolder()
        self._scratch = Scratch(self._root.path / "scratch", program)

    def __enter__(self) -> "Driver":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        self._root.remove()

    def start(self) -> Ready:
        """Have a child waiting for its game."""
        while self._process is None:
            self._unread, self.ready = b"", None
            self._launch()
            text, message = self._receive(self._stopwatch.read() + _START_SECONDS, FRAME_ALLOWANCE)
            if isinstance(message, Message) and message.ready:
                self.ready, self._has_started = message.ready, True
            elif self._about_program["imports"]:
                # One of them may be the cause, so each game imports its own.
                self._about_program["imports"] = []
                self._stop()
            else:
                last = text.decode(errors="replace").strip().splitlines()[-1:] or ["no answer"]
                raise GraderError(f"{self.host.python} could not start a game: {last[0]}")
            self._scratch.reset()
        assert self.ready
        if self.host.require_confinement and not self.ready.confined:
            raise GraderError(f"full confinement is not available: {self.ready.why_not}")
        return self.ready

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        """Play one game, calling `answer` at each prompt."""
        if setup.hash_seed not in (0, self._hash_seed):
            # Python reads its hash seed as it starts, so this game needs a Python of its own.
            with type(self)(self.program, self.limits, self.host, setup.hash_seed) as other:
                return other.play(setup, answer)
        if setup.tests and not self._expects_tests:
            self._expects_tests, self._about_program = (
                True,
                config_for_tests(self._about_program, setup.tests),
            )
            self._stop()  # so that a warm process imports pytest once, and not in every game
        started = self._stopwatch.read()
        self.start()
        request = marshal.dumps(request_for(setup, self.program, self.limits), 4)
        self._send(REQUEST + len(request).to_bytes(4, "big") + request)
        try:
            last = self._converse(answer, setup.prompts or self.limits.prompts)
        except Exception:
            self._stop()  # it is in the middle of a game, and whoever catches this may ask for another
            self._scratch.reset()
            raise
        if not (last.leaving_by_itself and self._can_play_again()):
            self._stop()
        self._left_files = self._scratch.reset()
        ending = msgspec.structs.replace(last.ending, wall=self._stopwatch.read() - started)
        return last.output.decode(errors="replace"), ending

    def replay(self, setup: Setup, debug: bool, show: Callable[[str], None]) -> int:
        """Run one game for the person at the keyboard, and return the program's exit status."""
        options = self._popen_options(
            "replay", request=request_for(setup, self.program, self.limits), debug=debug
        )
        return relay(options, show)

    @property
    def _seconds_for_a_game(self) -> float:
        return self.limits.wall_seconds

    def _converse(self, answer: Answer, most_prompts: int) -> _LastWords:
        deadline = self._stopwatch.read() + self._seconds_for_a_game
        room, prompts, output = self.limits.output_kb * 1024, 0, b""
        while True:
            text, message = self._receive(deadline, room + FRAME_ALLOWANCE)
            output += text[:room]
            room -= len(text)
            if isinstance(message, Ending):
                return _LastWords(output, message)
            if message.failure is not None:
                raise OwnFailure(message.failure)
            if message.ending and (room >= 0 or message.ending.failed):
                return _LastWords(output, message.ending, leaving_by_itself=True)
            if room < 0:
                return _LastWords(output, Ending("output"))
            if message.waiting is not None:
                prompts += 1
                if prompts > most_prompts:
                    return self._cut_off(output, deadline)
                line, output = answer(output.decode(errors="replace"), message.waiting), b""
                self._send(STOP if line is None else line.encode() + b"\n")

    def _cut_off(self, output: bytes, deadline: float) -> _LastWords:
        """End a game that asks too often. If it stops when told to, its process need not be killed."""
        self._send(STOP)
        _, message = self._receive(deadline, FRAME_ALLOWANCE)
        last = message.ending if isinstance(message, Message) else None
        if last and last.kind == "killed":
            return _LastWords(output, last)
        return _LastWords(output, Ending("prompts"), leaving_by_itself=last is not None)

    def _receive(self, deadline: float, most_bytes: int) -> tuple[bytes, Message | Ending]:
        """The output up to the hook's next message; or an Ending, if none is coming."""
        searched = 0
        while True:
            start = self._unread.find(FRAME, searched)
            if start >= 0 and (end := self._unread.find(b"\n", start)) >= 0:
                if not (message := decoded(self._unread[start + len(FRAME) : end])):
                    searched = end
                    continue
                text, self._unread = self._unread[:start], self._unread[end + 1 :]
                return text, message
            if len(self._unread) > most_bytes:
                return self._unread, Ending("output")
            if (left := deadline - self._stopwatch.read()) <= 0:
                return self._unread, Ending("wall")
            if (data := self._read(min(left, LOOK_SECONDS))) is None:
                continue
            if not data:
                return self._unread, self._silent_ending()
            self._unread += data

    def _silent_ending(self) -> Ending:
        status = self._exit_status()
        if os.name == "nt" and (status >= _WINDOWS_ERRORS or status == _WINDOWS_ABORT):
            return Ending("killed", error=f"Windows error {status:#x}")
        if status >= 0:
            return Ending("exited", status=status)
        name = signal.Signals(-status).name if -status in tuple(signal.Signals) else f"signal {-status}"
        return Ending("cpu") if name in ("SIGXCPU", "SIGKILL", "SIGPROF") else Ending("killed", error=name)

    def _popen_options(self, mode: str, **extra: object) -> dict[str, Any]:
        path = self._root.path / "config"
        config = {
            "mode": mode,
            "packages": self.host.packages,
            "filters": seccomp.filters(allow_fork=self.limits.processes > 1),
            **self._about_program,
            **extra,
        }
        if (packed := marshal.dumps(config, 2)) != self._config:  # a Python may be reading the last one
            self._config = packed
            path.write_bytes(packed)
        scratch = str(self._scratch.path)
        # The first two let Python start on some systems; nothing else of the user's environment is passed on.
        env = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
        env |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), scratch)
        env |= {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "USER": "student", "LOGNAME": "student"}
        env |= {"PYTHONHASHSEED": str(self._hash_seed), "MALLOC_ARENA_MAX": "1", "LD_BIND_NOW": "1"}
        # Numerical libraries start a thread for each processor, and so pass the limit on memory.
        env |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        args = [self.host.python, "-s", "-X", "utf8", "-c", _BOOT, str(Path(__file__).parent), str(path)]
        return {"args": args, "cwd": scratch, "env": env}

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            if process.returncode is None:
                with suppress(ProcessLookupError, PermissionError):
                    if os.name == "posix":
                        os.killpg(process.pid, signal.SIGKILL)
                    else:
                        process.kill()
            process.wait()
            self._close()

    @abstractmethod
    def _launch(self) -> None:
        """Start `_process`, in a process group of its own."""

    @abstractmethod
    def _send(self, data: bytes) -> None: ...

    @abstractmethod
    def _read(self, timeout: float) -> bytes | None:
        """More output; empty once the game's process has gone; None on timeout."""

    @abstractmethod
    def _exit_status(self) -> int:
        """Of the game whose process has gone; negative for a signal."""

    @abstractmethod
    def _can_play_again(self) -> bool:
        """After a game has reported its ending: whether `_process` can serve another."""

    @abstractmethod
    def _close(self) -> None: ...
