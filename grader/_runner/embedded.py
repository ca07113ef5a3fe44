"""The driver for a web page. It has the same conversation as the others, but the game calls the grader.

`Machine` is the page's side, in JavaScript: a second Python, which `inside/embedded.py` runs in.
"""

import json
import marshal
from collections.abc import Callable
from typing import Protocol

from grader._errors import GraderError
from grader._model.running import Answer, Ending, Limits, Program, Setup

from .inside.protocol import REQUEST, STOP
from .messages import OwnFailure, Ready, config_for, last_message, request_for

PACKAGES = "packages"  # the folder, beside `inside`, that has those which the assignment requires


class Machine(Protocol):
    def load(self, mode: str, hash_seed: int, folder: str, config: str) -> str | None:
        """Returns what the child first wrote; None if the page must start another Python for it."""

    def play(self, mode: str, hash_seed: int, seconds: float, respond: Callable[[str], str]) -> str:
        """`respond` is given what was written before each read. Returns what was written after the last.

        Bytes travel as Latin-1.
        """

    def note(self, site: str, typed: str) -> bool:
        """Whether a game has already stuck here, beyond the reach of any signal."""


class NeedsAnotherPython(BaseException):
    """Starting one takes the page's event loop, so the check must begin again."""


class EmbeddedDriver:
    """`mode` is "single" for a fresh process for each game, or "shared"."""

    def __init__(self, program: Program, limits: Limits, machine: Machine, mode: str) -> None:
        self.program, self.limits, self._machine, self._mode = program, limits, machine, mode
        self.ready: Ready | None = None
        self._loaded: set[int] = set()

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        hash_seed = min(setup.hash_seed, 1)  # one other order of sets will do
        self._load(hash_seed)
        request = marshal.dumps(request_for(setup, self.program, self.limits), 4)
        waiting = [REQUEST + len(request).to_bytes(4, "big") + request]
        prompts, cut_off, last_words = 0, "", ""

        def respond(written: str) -> str:
            nonlocal prompts, cut_off, last_words
            if waiting:
                return waiting.pop().decode("latin-1")
            text, message = last_message(written.encode("latin-1"))
            prompts, line = prompts + 1, None
            if prompts > (setup.prompts or self.limits.prompts) or not message or message.waiting is None:
                cut_off, last_words = "prompts", text
            else:
                line = answer(text, message.waiting)
                if line is not None and self._machine.note(str(message.waiting), line):
                    cut_off, line = "cpu", None
            return (STOP if line is None else line.encode() + b"\n").decode("latin-1")

        if self._machine.note("", ""):
            return "", Ending("cpu")
        written = self._machine.play(
            self._mode, hash_seed, setup.cpu_seconds or self.limits.cpu_seconds, respond
        )
        tail, message = last_message(written.encode("latin-1"))
        if message and message.failure is not None and self._mode != "shared":
            raise OwnFailure(message.failure)
        if not message or not message.ending:
            return tail, Ending("killed", error="an error of its own")
        if cut_off and message.ending.kind != "killed":
            return last_words, Ending("prompts") if cut_off == "prompts" else Ending("cpu")
        return tail, message.ending

    def _load(self, hash_seed: int) -> None:
        if hash_seed in self._loaded:
            return
        config: dict[str, object] = {"mode": self._mode, "filters": None, "packages": f"/grader/{PACKAGES}"}
        config |= config_for(self.program, self.limits)
        folder = json.dumps({name: data.decode("latin-1") for name, data in self.program.folder().items()})
        packed = marshal.dumps(config, 2).decode("latin-1")
        written = self._machine.load(self._mode, hash_seed, folder, packed)
        if not isinstance(written, str):
            raise NeedsAnotherPython
        text, message = last_message(written.encode("latin-1"))
        if not message or not message.ready:
            raise GraderError(f"the browser's Python could not start a game: {text[-200:]}")
        self.ready = message.ready
        self._loaded.add(hash_seed)
