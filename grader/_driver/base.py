"""What both drivers share: the child's configuration and the conversation with it."""

import marshal
import os
import signal
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from .._errors import GraderError
from . import seccomp
from .inside.protocol import FRAME, REQUEST, STOP
from .model import Answer, Ending, Host, Limits, Program, Setup
from .scratch import Scratch, TemporaryFolder

_BOOT = "import sys; sys.path[0] = sys.argv[1]; from inside.boot import main; main(sys.argv[2])"
_FRAME_ALLOWANCE = 256 * 1024  # for the hook's own messages, on top of the output limit
_START_SECONDS = 120


class Ready(msgspec.Struct, frozen=True):
    """The child's first message, sent before any of the student's code has run."""

    confined: bool
    why_not: str
    python: str

    @property
    def protection(self) -> str:
        if self.confined:
            return "confined (Landlock, seccomp and resource limits)"
        return f"guarded against accidents only ({self.why_not})"


class _Message(msgspec.Struct):
    ready: Ready | None = None
    waiting: bool = False
    ignored: bool = False
    ending: Ending | None = None


_decode = msgspec.json.Decoder(_Message).decode


class Driver(ABC):
    """Plays games of one program. Use it as a context manager."""

    def __init__(self, program: Program, limits: Limits, host: Host) -> None:
        self.program, self.limits, self.host = program, limits, host
        self.ready: Ready | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._unread = b""
        self._root = TemporaryFolder()
        self._scratch = Scratch(self._root.path / "scratch", program)

    def __enter__(self) -> "Driver":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        self._root.remove()

    def start(self) -> Ready:
        """Have a child waiting for its game."""
        if self._process is None:
            self._unread = b""
            self._launch()
            text, message = self._receive(time.monotonic() + _START_SECONDS, _FRAME_ALLOWANCE)
            if not isinstance(message, _Message) or not message.ready:
                last = text.decode(errors="replace").strip().splitlines()[-1:] or ["no answer"]
                raise GraderError(f"{self.host.python} could not start a game: {last[0]}")
            self.ready = message.ready
        assert self.ready
        if self.host.require_confinement and not self.ready.confined:
            raise GraderError(f"full confinement is not available: {self.ready.why_not}")
        return self.ready

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        """Play one game. Returns what was printed after the last prompt, and how it ended."""
        self.start()
        request = marshal.dumps(self._request(setup), 4)
        self._send(REQUEST + len(request).to_bytes(4, "big") + request)
        output, ending, orderly = self._converse(answer, setup.prompts or self.limits.prompts)
        if not (orderly and self._finish()):
            self._stop()
        self._scratch.reset()
        return output.decode(errors="replace"), ending

    def replay(self, setup: Setup, debug: bool) -> int:
        """Run one game on the grader's own terminal, and return the program's exit status."""
        options = self._popen_options("replay", request=self._request(setup), debug=debug)
        options["env"]["TERM"] = os.environ.get("TERM", "xterm")
        # Ctrl-C belongs to the program, or to the debugger, for as long as it runs.
        before = signal.signal(signal.SIGINT, lambda *_: None)
        try:
            status = subprocess.call(**options)
        finally:
            signal.signal(signal.SIGINT, before)
        return status if status >= 0 else 128 - status

    def _converse(self, answer: Answer, most_prompts: int) -> tuple[bytes, Ending, bool]:
        deadline = time.monotonic() + self.limits.wall_seconds
        room, prompts, output = self.limits.output_kb * 1024, 0, b""
        while True:
            text, message = self._receive(deadline, room + _FRAME_ALLOWANCE)
            output += text[:room]
            room -= len(text)
            if isinstance(message, Ending):
                return output, message, False
            if message.ending and (room >= 0 or message.ending.failed):
                return output, message.ending, True
            if room < 0:
                return output, Ending("output"), False
            if message.waiting:
                prompts += 1
                if prompts > most_prompts:
                    return output, Ending("prompts"), False
                line, output = answer(output.decode(errors="replace"), message.ignored), b""
                self._send(STOP if line is None else line.encode() + b"\n")

    def _receive(self, deadline: float, most: int) -> tuple[bytes, _Message | Ending]:
        """The output up to the hook's next message; or an Ending, if none is coming."""
        searched = 0
        while True:
            start = self._unread.find(FRAME, searched)
            if start >= 0 and (end := self._unread.find(b"\n", start)) >= 0:
                try:
                    message = _decode(self._unread[start + len(FRAME) : end])
                except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError):
                    searched = end  # the program's own junk
                    continue
                text, self._unread = self._unread[:start], self._unread[end + 1 :]
                return text, message
            if len(self._unread) > most:
                return self._unread, Ending("output")
            if (data := self._read(deadline - time.monotonic())) is None:
                return self._unread, Ending("wall")
            if not data:
                return self._unread, self._silent_ending()
            self._unread += data

    def _silent_ending(self) -> Ending:
        status = self._exit_status()
        if status >= 0:
            return Ending("exited")
        name = signal.Signals(-status).name if -status in tuple(signal.Signals) else f"signal {-status}"
        return Ending("cpu") if name in ("SIGXCPU", "SIGKILL", "SIGPROF") else Ending("killed", error=name)

    def _request(self, setup: Setup) -> dict[str, object]:
        pile = setup.pile
        return {
            "seed": setup.seed,
            "luck": setup.luck,
            "stack": pile and (pile.moment, pile.labels[0], pile.labels[-1], setup.order),
            "survey": setup.survey,
            "trace": setup.trace,
            "cpu_seconds": setup.cpu_seconds or self.limits.cpu_seconds,
        }

    def _popen_options(self, mode: str, **extra: object) -> dict[str, Any]:
        path = self._root.path / "config"
        config = {
            "mode": mode,
            "limits": msgspec.structs.asdict(self.limits),
            "filters": seccomp.filters(allow_fork=self.limits.processes > 1),
            **vars(self.program),
            **extra,
        }
        path.write_bytes(marshal.dumps(config, 4))
        scratch = str(self._scratch.path)
        # The first two let Python start on some systems; nothing else of the user's environment is passed on.
        env = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
        env |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), scratch)
        env |= {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "USER": "student", "LOGNAME": "student"}
        env |= {"PYTHONHASHSEED": str(self.host.hash_seed), "MALLOC_ARENA_MAX": "1", "LD_BIND_NOW": "1"}
        args = [self.host.python, "-s", "-X", "utf8", "-c", _BOOT, str(Path(__file__).parent), str(path)]
        return {"args": args, "cwd": scratch, "env": env}

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            if process.returncode is None:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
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
    def _finish(self) -> bool:
        """After an orderly ending: whether `_process` can serve another game."""

    @abstractmethod
    def _close(self) -> None: ...
