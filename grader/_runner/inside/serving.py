"""Plays a game for the grader: a request comes in, and the program's output and one last message go out."""

from __future__ import annotations

import os
import sys
from time import process_time

from . import piles
from .calling import Calling
from .console import Console
from .execution import Execution
from .held_values import held_values
from .protocol import ending
from .testing import run_tests

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from .steps import Watcher

_MOST_TRACED = 400  # lines kept for each prompt


class Serving(Execution):
    """A subclass says how a game is stopped, in `_overran` and `_end`."""

    def __init__(self, config: dict[str, Any], readable: list[str]) -> None:
        super().__init__(config, readable)
        self._survey: piles.Survey | None = None
        self._trace: dict[int, dict[int, None]] | None = None
        self._calling: Calling | None = None
        self._started = 0.0
        self._status = 0
        self._is_calling = False
        self._unedited = config["sources"]
        self._most_steps = 0  # for a game that names no limit of its own
        self._console = Console(
            self._own,
            config["limits"]["output_kb"] * 1024,
            on_flood=lambda: self._overran("output"),
            on_stop=lambda: self._end("stopped"),
        )
        self._console.install()
        self._failures = self._console.failures
        os._exit = lambda status: self._leave(status)

    def import_modules(self, imports: list[Any]) -> list[str]:
        missing = super().import_modules(imports)
        self._console.discard_output()  # a module's greeting is not the program's
        return missing

    def serve(self) -> NoReturn:
        raise NotImplementedError

    def _overran(self, kind: str) -> None:
        raise NotImplementedError

    def _end(self, kind: str, **details: object) -> NoReturn:
        raise NotImplementedError

    def _play(self, request: dict[str, Any]) -> None:
        """Returns only if the program ends by itself and without an error."""
        self._calling = self._chance.tape = None
        self._status, self._is_calling = 0, False
        sources, self._console.origins = request["edited"] or (self._unedited, ())
        self._own.use(sources)
        if isinstance(self._own.main, Exception):
            self._crashed(self._own.main)
        if request["call"]:
            self._calling = Calling(request["call"], self._own, lambda: self._leave(0))
        self._give(request["given"])
        if request["tests"]:
            self._begin(request)
            self._end("exited", **run_tests(self._own, *request["tests"]))
        first, watcher = self._within(request["steps"] or self._most_steps, *self._watcher(request))
        try:
            self._run(request, first, self._guarded(watcher))
        except SystemExit as leaving:
            self._status = _status_of(leaving.code)
            if not isinstance(leaving.code, (int, type(None))):
                print(leaving.code, file=sys.stderr)
        except BaseException as error:
            self._failures.check_crash(error)
            # A function can be right in a broken program.
            if not (
                self._calling and isinstance(error, Exception) and self._calling.finds_all(vars(self._main))
            ):
                self._crashed(error)
        self._make_calls()

    def _leave(self, status: object) -> NoReturn:
        self._status = _status_of(status)
        self._make_calls()
        self._end("exited")

    def _make_calls(self) -> None:
        calling, names = self._calling, vars(self._main)
        if not calling or self._is_calling:
            return
        self._is_calling = True
        self._chance.rewind()
        while calling.is_due(names):
            try:
                calling.make_next(names)
            except SystemExit as leaving:
                calling.raised(leaving, None)
                if not calling.goes_on:
                    return
            except BaseException as error:
                self._failures.check_crash(error)
                if isinstance(error, MemoryError) or not isinstance(error, Exception):
                    self._crashed(error)
                calling.raised(error, self._crash(error))
                if not calling.goes_on:
                    self._crashed(error)

    def _guarded(self, watcher: Watcher) -> Watcher:
        """Python would raise the watcher's own error in the program, on the line that was being watched."""

        def guarded(frame: Any, event: str) -> int:
            try:
                return watcher(frame, event)
            except Exception as error:
                self._failures.check_own_work(error)
                raise

        return guarded

    def _within(self, steps: int, first: int, watcher: Watcher) -> tuple[int, Watcher]:
        """The same watcher, but the game ends after `steps`, unless that is 0."""
        if not steps:
            return first, watcher
        gap = min(first, steps) or steps

        def within_budget(frame: Any, event: str) -> int:
            nonlocal gap, steps
            steps -= gap
            if steps <= 0:
                self._end("cpu")
            gap = watcher(frame, event) or steps
            return gap

        return gap, within_budget

    def _watcher(self, request: dict[str, Any]) -> tuple[int, Watcher]:
        self._survey = survey = piles.Survey(self._own) if request["survey"] else None
        self._trace = {} if request["trace"] and not survey else None
        if survey:
            return 1, lambda frame, event: int(survey.step(frame))
        moment, arrange = self._stacker(request["stack"])
        if (trace := self._trace) is None:
            return moment, arrange

        def record(frame: Any, event: str) -> int:
            nonlocal moment
            moment -= 1
            if moment == 0:
                arrange(frame, event)
            if event == "line":
                lines = trace.setdefault(self._console.prompts, {})
                line = self._own.line_of(frame)
                lines[line] = lines.pop(line, None)  # in order of last run
            return 1

        return 1, record

    def _crashed(self, error: BaseException) -> NoReturn:
        sys.settrace(None)
        self._end(**self._crash(error))

    def _crash(self, error: BaseException) -> dict[str, Any]:
        """The ending that this error gives a run."""
        name = type(error).__name__
        if file := self._own.unreadable_file(error):
            line, text = getattr(error, "lineno", None), getattr(error, "msg", error)
            line = line and line + self._own.offsets[file]
            return {"kind": "syntax", "line": line, "error": name, "message": str(text)}
        frames, link = [], error.__traceback__
        while link:
            if line := self._own.line_of(link.tb_frame, link.tb_lineno):
                frames.append((line, link.tb_frame.f_code.co_name))
            link = link.tb_next
        if isinstance(error, MemoryError):
            error.__traceback__ = None
            self._main.__dict__.clear()  # make room to report it
        try:
            message = str(error)[:300]
        except Exception:
            message = ""
        kind = "memory" if isinstance(error, MemoryError) else "crash"
        line = frames[-1][0] if frames else None
        return {"kind": kind, "line": line, "error": name, "message": message, "frames": frames[-8:]}

    def _last_message(self, kind: str, details: dict[str, object]) -> bytes:
        sys.settrace(None)
        details["effort"], self._chance.effort = self._chance.effort, 0
        if self._chance.seeds:
            details["seeds"] = self._chance.seeds
        if self._status and kind == "exited":
            details["status"] = self._status
        if self._calling:
            details.update(self._calling.report())
        if self._folder and kind in ("stopped", "exited", "crash"):
            details.update(self._folder.report())
        if self._network:
            details["addresses"] = self._network.addresses
            if self._guard.refused_network:
                details["lack"] = "network"
        if (tape := self._chance.tape) and tape.records and kind in ("stopped", "exited", "crash"):
            details.update(held_values(self._main.__dict__, self._own), draws=tape.recorded)
        if self._survey:
            details["piles"] = self._survey.piles()
        if self._trace is not None:
            prompts = range(self._console.prompts + 1)
            details["trace"] = [list(self._trace.get(n, ()))[-_MOST_TRACED:] for n in prompts]
        return ending(kind, max(process_time() - self._started, 1e-6), details)  # 0 means "not known"


def _status_of(code: object) -> int:
    """The exit status for what was passed to `sys.exit`. It is the same on every system."""
    if code is None:
        return 0
    return int(code) % 256 if isinstance(code, int) else 1
