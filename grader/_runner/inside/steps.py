"""Counts the steps of the program's own code, and can stop that code without ending the process.

A step is a trace event: a line, a return or an exception. With the same seed and answers, a game takes the
same steps in any process.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    from .own_code import OwnCode

    # Given the frame and the event: how many more steps until it is called again, or 0 for never.
    Watcher = Callable[[Any, str], int]


def follow(own: OwnCode, steps: int, watcher: Watcher) -> None:
    """Call `watcher` after this many steps of the student's code."""
    namespaces, files = own.namespaces, own.offsets

    def local(frame: Any, event: str, arg: Any) -> Any:
        nonlocal steps
        steps -= 1
        if steps:
            return local
        steps = watcher(frame, event)
        if steps:
            return local
        if sys.gettrace() is start:
            sys.settrace(None)
        return None

    def start(frame: Any, event: str, arg: Any) -> Any:
        # The globals are looked at first, as each look at `f_code` calls the audit hook.
        return local if frame.f_globals in namespaces and frame.f_code.co_filename in files else None

    sys.settrace(start)


class GameOver(BaseException):
    pass


class Brake:
    """While it is on, every line of the program raises `GameOver`: the first line of an `except:` too."""

    def __init__(self, own: OwnCode) -> None:
        self._own = own
        self._on = False

    def apply(self) -> NoReturn:
        self._on = True
        self.hold()
        raise GameOver

    def hold(self) -> None:
        if self._on:
            for frame in self._own.frames():
                if not isinstance(frame.f_trace, _Refusal):
                    frame.f_trace = _Refusal(self)
            sys.settrace(self._on_call)

    def release(self) -> None:
        self._on = False
        sys.settrace(None)

    def _on_call(self, frame: Any, event: str, arg: Any) -> Any:
        return _Refusal(self) if frame.f_code.co_filename in self._own.files else None


class _Refusal:
    """Python drops a trace function that raises, and stops tracing. Being dropped puts the brake back on."""

    def __init__(self, brake: Brake) -> None:
        self._brake = brake

    @staticmethod  # so that the traceback does not keep it alive
    def __call__(frame: Any, event: str, arg: Any) -> None:
        if event == "line":
            raise GameOver

    def __del__(self) -> None:
        self._brake.hold()
