"""Calls one of the program's functions, once the program has had the chance to define it.

Beginners' files ask questions as they load, so none can simply be imported. The program runs as usual, and is
typed a few lines. The call is made when it ends, or asks for more.
"""

from __future__ import annotations

import io
import sys

from .values import tagged, written

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .own_code import OwnCode


class Calling(io.TextIOBase):
    """Stands in for the keyboard until the call is made. `out_of_lines` makes it, and ends the run."""

    def __init__(self, call: str, lead_in: tuple[str, ...], out_of_lines: Callable[[], None]) -> None:
        self._call, self._lines, self._out_of_lines = call, list(lead_in), out_of_lines
        self._keyboard, sys.stdin = sys.stdin, self
        self._name = call.partition("(")[0]
        self._made = False
        self._result: dict[str, object] = {}

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        if not self._lines:
            self._out_of_lines()
        print(self._lines[0])
        return self._lines.pop(0) + "\n"

    def read(self, size: int | None = -1) -> str:
        return "".join([self.readline() for _ in list(self._lines)])

    def is_due(self, code: OwnCode, names: dict[str, Any]) -> bool:
        if self._made or self._name not in names:
            return False
        return callable(names[self._name]) or code.definition(self._name) is not None

    def make(self, code: OwnCode, names: dict[str, Any]) -> None:
        """It is shown as Python's shell would show it."""
        self._made, sys.stdin = True, self._keyboard
        if not callable(names[self._name]):  # the name was used again, as in `fare = fare(age)`
            exec(code.definition(self._name), names)
        print(f"\n>>> {self._call}")
        value = eval(self._call, names)
        self._result = {"returned": written(value), "value": tagged(value)}
        print(self._result["returned"])

    def report(self) -> dict[str, object]:
        return {"called": self._made, **self._result}
