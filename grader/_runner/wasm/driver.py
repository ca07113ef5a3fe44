"""The driver that confines a program on any system: its Python runs under WebAssembly, in Deno.

A `Sandbox` is one student's, and starts its processes as they are needed. Whatever the sandbox cannot do
raises `GraderError`, which is "not graded", so that it is never held against the program.
"""

import codecs
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec

from grader._errors import GraderError
from grader._model.running import Answer, Ending, Host, Limits, Program, Setup

from ..embedded import PACKAGES, EmbeddedDriver, config_in_a_machine, lack_in
from ..imports import imports_of
from ..messages import Ready, request_for
from ..stopwatch import Stopwatch
from .costs import OUTSIDE_THE_SANDBOX, SLOWDOWN, TOO_SLOW_IN_THE_SANDBOX
from .lending import loan_for, package_folders
from .process import SandboxProcess

_CHUNK_BYTES = 65536
_KILLED_STATUS = 137


class Sandbox:
    """Use it as a context manager. Hidden scenarios have a process to themselves."""

    def __init__(self, program: Program, limits: Limits, host: Host) -> None:
        self.program, self.limits, self.host = program, limits, host
        self.folders = package_folders(host.packages)
        sources = [program.source, *(module.source for module in program.supplied)]
        self._modules = {each.module for source in sources for each in imports_of(source)}
        self._processes: dict[bool, SandboxProcess] = {}  # by whether its games are secret
        self._drivers: dict[tuple[bool, str], EmbeddedDriver] = {}

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes.values():
            process.close()

    def also_lend(self, module: str) -> None:
        if module not in self._modules:
            self._modules.add(module)
            self.__exit__()

    def process(self, secret: bool) -> SandboxProcess:
        if secret not in self._processes or self._processes[secret].has_ended:
            loan = loan_for(self._modules, self.folders)
            files = {f"/grader/{PACKAGES}/{path}": data for path, data in loan.files.items()}
            self._processes[secret] = process = SandboxProcess(self.host, self.limits, files)
            for mode in ("single", "shared"):
                driver = EmbeddedDriver(self.program, self.limits, process, mode, loan.incomplete)
                self._drivers[secret, mode] = driver
        return self._processes[secret]

    def driver(self, mode: str, secret: bool) -> EmbeddedDriver:
        self.process(secret)
        return self._drivers[secret, mode]


class WasmDriver:
    """`mode` is "single" for fresh memory in each game, or "shared". Leaving `with` closes the sandbox."""

    def __init__(self, sandbox: Sandbox, mode: str) -> None:
        self._sandbox, self._mode, self._limits = sandbox, mode, sandbox.limits
        self._stopwatch = Stopwatch()
        self._has_hung = False
        self.ready: Ready | None = None

    def __enter__(self) -> "WasmDriver":
        return self

    def __exit__(self, *details: object) -> None:
        self._sandbox.__exit__(*details)

    def sharing(self) -> "WasmDriver":
        """A driver for the same sandbox, which leaves its memory as it is from game to game."""
        return WasmDriver(self._sandbox, "shared")

    def start(self) -> Ready:
        return self._note(self._sandbox.driver(self._mode, secret=False).start())

    def _note(self, said: Ready) -> Ready:
        """Python inside knows nothing of the sandbox around it."""
        facts = {"confined": True, "why_not": "", "sandboxed": True, "folders": self._sandbox.folders}
        self.ready = msgspec.structs.replace(said, **facts)
        return self.ready

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        if setup.tests:
            self._sandbox.also_lend("pytest")
        seconds = setup.cpu_seconds or self._limits.cpu_seconds
        has_allowance = self._has_allowance(setup, seconds)
        allowed = replace(setup, cpu_seconds=seconds * SLOWDOWN if has_allowance else seconds)
        began = self._stopwatch.read()
        driver = self._sandbox.driver(self._mode, setup.secret)
        tail, ending = driver.play(allowed, answer)
        if driver.ready:
            self._note(driver.ready)
        if ending.kind == "memory":
            self._sandbox.process(setup.secret).close()  # WebAssembly cannot give memory back
        if not setup.edited:  # a copy that fails only costs that edit
            self._has_hung |= has_allowance and ending.kind == "cpu"
            is_too_slow = has_allowance and ending.cpu > max(seconds, self._limits.cpu_seconds)
            self._check_fairness(ending, is_too_slow)
        return tail, msgspec.structs.replace(ending, wall=self._stopwatch.read() - began)

    def _has_allowance(self, setup: Setup, seconds: float) -> bool:
        """Whether this game's time is stretched, so that running out of it shows the program to be stuck."""
        if self._mode == "shared" or setup.edited or setup.survey:
            return False  # running out of time there costs no mark
        return seconds >= self._limits.cpu_seconds or not self._has_hung

    def _check_fairness(self, ending: Ending, is_too_slow: bool) -> None:
        if lack := lack_in(ending):
            raise _not_graded(f"The program uses {lack}, which the sandbox does not have.")
        if ending.kind == "killed" and self._mode == "single":  # a shared game is played again alone
            raise _not_graded("The sandbox's Python stopped while it ran this program, and another may not.")
        if is_too_slow and not ending.runaway:
            raise _not_graded(TOO_SLOW_IN_THE_SANDBOX)

    def replay(self, setup: Setup, debug: bool, show: Callable[[str], None]) -> int:
        """Run one game for the person at the keyboard, and return the program's exit status."""
        program, process = self._sandbox.program, self._sandbox.process(setup.secret)
        extra = {"request": request_for(setup, program, self._limits), "debug": debug}
        process.load("replay", 0, *config_in_a_machine(program, self._limits, "replay", extra))
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        reply = process.play_by_hand(
            "replay", lambda text: show(decoder.decode(text.encode("latin-1"))), _typed
        )
        outcome, _, status = reply.partition("\n")[0].partition(" ")
        if outcome == "exit":
            return int(status) if status.isdecimal() else 1
        return 0 if outcome in ("", "left") else _KILLED_STATUS


def _not_graded(reason: str) -> GraderError:
    return GraderError(f"{reason} {OUTSIDE_THE_SANDBOX}")


def _typed() -> str:
    keyboard: Any = sys.stdin.buffer
    return bytes(keyboard.readline(_CHUNK_BYTES)).replace(b"\r\n", b"\n").decode("latin-1")
