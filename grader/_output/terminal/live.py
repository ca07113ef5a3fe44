"""Shows what a student's program prints while it runs. Of its codes for a terminal, only colours act."""

import re
import sys

from grader._output.text import visible
from grader._session.screen import ESCAPE

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PIECES = re.compile(rf"({ESCAPE.pattern}|[\t\r\n])")
_PLAIN_COLOURS = "\x1b[0m"


class LiveOutput:
    """Use it as a context manager, which leaves the terminal in its usual colours."""

    def __init__(self) -> None:
        self._is_coloured = False

    def __enter__(self) -> "LiveOutput":
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_coloured:
            print(_PLAIN_COLOURS, end="", flush=True)

    def show(self, text: str) -> None:
        pieces = _PIECES.split(text.replace("\r\n", "\n"))
        print("".join(map(self._harmless, pieces)), end="", flush=True)

    def _harmless(self, piece: str) -> str:
        if piece in ("\t", "\r", "\n"):
            return piece
        if _COLOUR.fullmatch(piece) and sys.stdout.isatty():
            self._is_coloured = True
            return piece
        return "" if ESCAPE.fullmatch(piece) else visible(piece)
