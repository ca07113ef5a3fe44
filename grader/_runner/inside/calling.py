"""Calls the program's functions and methods, once the program has had the chance to define them.

Beginners' files ask questions as they load, so none can simply be imported. The program runs as usual, and is
typed a few lines. The calls are made when it ends, or asks for more.
"""

from __future__ import annotations

import io
import sys

from .protocol import END_OF_INPUT, WATCH
from .values import tagged, written

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .own_code import OwnCode

_ROOM = 500_000  # characters, for the values of all the calls


class Calling(io.TextIOBase):
    """Stands in for the keyboard until the calls are made. `out_of_lines` makes them, and ends the run."""

    def __init__(self, request: Any, own: OwnCode, out_of_lines: Callable[[], None]) -> None:
        self._calls, lead_in, self.goes_on = request
        self._lines, self._own, self._out_of_lines = list(lead_in), own, out_of_lines
        self._keyboard, sys.stdin = sys.stdin, self
        self._kept: dict[str, Any] = {}  # apart from the program's own names, which they must not change
        self._results: list[dict[str, Any]] = []
        self._undefined = ""
        self._room = _ROOM

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        if not self._lines:
            self._out_of_lines()
        line: str = self._lines.pop(0)
        if line == END_OF_INPUT:
            return ""
        print(line)
        return line + "\n"

    def read(self, size: int | None = -1) -> str:
        return "".join([self.readline() for _ in list(self._lines)])

    def finds_all(self, names: dict[str, Any]) -> bool:
        """Whether the program has defined all that the calls need."""
        return not any(self._first_undefined(call, names) for call in self._calls)

    def is_due(self, names: dict[str, Any]) -> bool:
        """Whether there is a next call, and the program has defined what it needs."""
        if len(self._results) == len(self._calls):
            return False
        self._undefined = self._first_undefined(self._calls[len(self._results)], names)
        return not self._undefined

    def make_next(self, names: dict[str, Any]) -> str | None:
        """Make the next call, as Python's shell would show it. Returns its value, if it is an expression."""
        call, sys.stdin = self._calls[len(self._results)], self._keyboard
        result: dict[str, Any] = {}
        self._results.append(result)
        for name in call["functions"]:
            if not callable(names[name]):  # the name was used again, as in `fare = fare(age)`
                exec(self._own.definition(name), names)
        print(f"\n>>> {call['shown']}")
        arguments: list[tuple[Any, str]] = []

        def watch(argument: Any) -> Any:
            arguments.append((argument, written(argument)))
            return argument

        scope = {**names, **self._kept, WATCH: watch}
        try:
            value = eval(compile(call["code"], "<string>", call["mode"], dont_inherit=True), scope)
        finally:
            result["arguments"] = [(before, *self._described(each)) for each, before in arguments]
        self._kept.update({name: scope[name] for name in call["assigned"] if name in scope})
        result["returned"], result["value"] = self._described(value)
        return str(result["returned"]) if call["mode"] == "eval" else None

    def raised(self, error: BaseException, crash: dict[str, object] | None) -> None:
        """Note that the last call ended in this error."""
        self._results[-1].update(raised=[kind.__name__ for kind in type(error).__mro__[:-1]], crash=crash)

    def report(self) -> dict[str, object]:
        return {"calls": self._results, "undefined": self._undefined}

    def _described(self, value: Any) -> tuple[str, Any]:
        text, plain = written(value), tagged(value)
        self._room -= len(text) + len(ascii(plain))
        return (text, plain) if self._room > 0 else (text[:200], None)

    def _first_undefined(self, call: dict[str, Any], names: dict[str, Any]) -> str:
        for name in call["needs"]:
            if name not in names:
                return str(name)
            if name in call["functions"] and not callable(names[name]) and not self._own.definition(name):
                return str(name)
        return ""
