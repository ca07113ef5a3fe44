"""The driver for a Python under WebAssembly. It has the same conversation as the others, but the game calls.

`Machine` is `wasm/machine.js`, in a web page or in Deno. `inside/embedded.py` runs in the Python there.
"""

import json
import marshal
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from grader._errors import GraderError
from grader._model.running import Answer, Ending, Limits, Program, PytestRun, Setup

from .inside.lacks import LACKS, NotInWebAssembly
from .inside.protocol import REQUEST, STOP
from .messages import (
    FRAME_ALLOWANCE,
    OwnFailure,
    Ready,
    config_for,
    config_for_tests,
    last_message,
    request_for,
)

PACKAGES = "packages"  # the folder, beside `inside`, that has those which a program may import


class Machine(Protocol):
    """`load` and `play` return the outcome, on a line, and then what Python last wrote.

    The outcome is empty if Python is still in one piece. Bytes travel as Latin-1.
    """

    def load(self, name: str, hash_seed: int, folder: str, config: str) -> str:
        """Get a Python ready for the program's games, and keep it under this name."""

    def play(self, name: str, seconds: float, request: str, respond: Callable[[str], str]) -> str:
        """`respond` is given what was written before each read."""

    def note(self, site: str, typed: str) -> bool:
        """Whether a game has already stuck here, beyond the reach of any signal."""


def machine_limits(limits: Limits) -> dict[str, int]:
    """In bytes."""
    return {
        "memory": limits.memory_mb << 20,
        "file": limits.file_size_kb << 10,
        "output": (limits.output_kb << 10) + FRAME_ALLOWANCE,
    }


def config_in_a_machine(
    program: Program, limits: Limits, mode: str, extra: Mapping[str, object], tests: PytestRun | None = None
) -> tuple[str, str]:
    """The folder and the config that `Machine.load` takes."""
    config = config_for(program, limits) | {"mode": mode, "filters": None, "packages": f"/grader/{PACKAGES}"}
    config = (config_for_tests(config, tests) if tests else config) | dict(extra)
    folder = json.dumps({name: data.decode("latin-1") for name, data in program.folder().items()})
    return folder, marshal.dumps(config, 2).decode("latin-1")


def lack_in(ending: Ending) -> str:
    """What the program used that WebAssembly does not have, in the grader's own words; or else empty."""
    if ending.error != NotInWebAssembly.__name__:
        return ""
    return LACKS.get(ending.message, "a part of the system")


class EmbeddedDriver:
    """`mode` is "single" for a fresh process for each game, or "shared"."""

    def __init__(
        self, program: Program, limits: Limits, machine: Machine, mode: str, incomplete: Sequence[str] = ()
    ) -> None:
        """`incomplete` are the modules that are there without their compiled parts."""
        self.program, self.limits, self._machine, self._mode = program, limits, machine, mode
        self.ready: Ready | None = None
        self._extra: dict[str, object] = {"incomplete": list(incomplete)}
        self._loaded: set[str] = set()

    def start(self) -> Ready:
        self._load(0, None)
        assert self.ready
        return self.ready

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        name = self._load(setup.hash_seed, setup.tests)
        if self._machine.note("", ""):
            return "", Ending("cpu")
        request = marshal.dumps(request_for(setup, self.program, self.limits), 4)
        framed = REQUEST + len(request).to_bytes(4, "big") + request
        game = _Game(self._machine, answer, setup.prompts or self.limits.prompts, self.limits.output_kb << 10)
        seconds = setup.cpu_seconds or self.limits.cpu_seconds
        reply = self._machine.play(name, seconds, framed.decode("latin-1"), game.respond)
        outcome, _, written = reply.partition("\n")
        tail, message = last_message(written.encode("latin-1"))
        tail = tail[: self.limits.output_kb << 10]
        if message and message.failure is not None and self._mode != "shared":
            raise OwnFailure(message.failure)
        if outcome and self._mode == "shared":
            return tail, Ending("killed")
        ending = message.ending if message and message.ending else _silent_ending(outcome)
        if game.cut_off and ending.kind != "killed":
            return game.cut_off
        return tail, ending

    def _load(self, hash_seed: int, tests: PytestRun | None) -> str:
        name = f"{self._mode} {hash_seed} {tests and tests.module}"
        while name not in self._loaded:
            settings = config_in_a_machine(self.program, self.limits, self._mode, self._extra, tests)
            outcome, _, written = self._machine.load(name, hash_seed, *settings).partition("\n")
            text, message = last_message(written.encode("latin-1"))
            if message and message.ready:
                self.ready = message.ready
                self._loaded.add(name)
            elif "imports" in self._extra or outcome in ("cpu", "wall", "memory"):
                raise GraderError(
                    f"Python could not start a game under WebAssembly: {text[-200:] or outcome}"
                )
            else:
                self._extra["imports"] = []  # one of them may be the cause, so each game imports its own
        return name


class _Game:
    """Answers one game's prompts, until it has asked or printed too much."""

    def __init__(self, machine: Machine, answer: Answer, prompts: int, room: int) -> None:
        self._machine, self._answer, self._prompts, self._room = machine, answer, prompts, room
        self.cut_off: tuple[str, Ending] | None = None

    def respond(self, written: str) -> str:
        line = None if self.cut_off else self._line_after(written)
        return (STOP if line is None else line.encode() + b"\n").decode("latin-1")

    def _line_after(self, written: str) -> str | None:
        text, message = last_message(written.encode("latin-1"))
        self._prompts, self._room = self._prompts - 1, self._room - len(text)
        if self._room < 0:
            self.cut_off = text[: self._room], Ending("output")
        elif self._prompts < 0 or not message or message.waiting is None:
            self.cut_off = text, Ending("prompts")
        elif (line := self._answer(text, message.waiting)) is not None:
            if not self._machine.note(str(message.waiting), line):
                return line
            self.cut_off = "", Ending("cpu")
        return None


def _silent_ending(outcome: str) -> Ending:
    """For a game that sent no last message."""
    match outcome.split():
        case ["exit", status] if status.isdecimal():
            return Ending("exited", status=int(status))
        case ["cpu" | "wall" | "memory" | "output" as limit]:
            return Ending(limit)
        case ["walled", function]:
            return Ending("crash", error=NotInWebAssembly.__name__, message=function)
    return Ending("killed", error="an error of its own")
