"""Turns what a function returned into tagged plain data, which is all that leaves the process.

Each part is a tag, a text and its own parts. A subclass is sent as the built-in kind that it equals, so a
`Counter` is a dict and a named tuple is a tuple.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Tagged = tuple[str, str, list[Any]]

_ROOM, _ROOM_FOR_A_PART, _DEEPEST = 120_000, 8, 40  # its message takes at most twice as many bytes
_LONGEST_WRITTEN = 10_000
_PRIME = 2**61 - 1
_SETS: Any = (set, frozenset, type({}.keys()), type({}.items()))


class _NotPlain(Exception):
    """The value holds an object of some other kind, or is too large to send."""


def tagged(value: Any) -> Tagged | None:
    """The value as plain data, or None if it cannot be sent as that."""
    try:
        return _Tagger().tag(value, 0)
    except Exception:  # the program's own methods may raise anything
        return None


def written(value: Any) -> str:
    """The value as Python writes it. A long one is cut short, and ends in a checksum of the whole."""
    unnamed = f"<{type(value).__name__} object>"
    try:
        text = repr(value)
    except Exception:
        return unnamed
    if text.startswith("<") and " at 0x" in text:
        return unnamed  # its address differs from run to run
    if len(text) <= _LONGEST_WRITTEN:
        return text
    checksum = int.from_bytes(text.encode(errors="replace"), "big") % _PRIME
    return f"{text[:_LONGEST_WRITTEN]}... ({checksum:x})"


class _Tagger:
    def __init__(self) -> None:
        self._room = _ROOM

    def tag(self, value: Any, depth: int) -> Tagged:
        kind, text, parts = _taken_apart(value)
        self._room -= _ROOM_FOR_A_PART + len(ascii(text))
        if self._room < 0 or depth > _DEEPEST:
            raise _NotPlain
        return kind, text, [self.tag(part, depth + 1) for part in parts]


def _taken_apart(value: Any) -> tuple[str, str, Any]:
    if type(value).__module__ == "numpy" and value.shape == ():
        value = value.item()
    if value is None or isinstance(value, bool):
        return str(value), "", ()
    if isinstance(value, int):
        return "int", hex(value), ()  # Python refuses to write a very long number in tens
    if isinstance(value, float):
        return "float", float.hex(value), ()
    if isinstance(value, complex):
        return "complex", "", (value.real, value.imag)
    if isinstance(value, str):
        return "str", value, ()
    if isinstance(value, (bytes, bytearray)):
        return "bytes", value.hex(), ()
    if isinstance(value, dict):
        return "dict", "", dict.items(value)
    if isinstance(value, list):
        return "list", "", value
    if isinstance(value, tuple):
        return "tuple", "", value
    if isinstance(value, _SETS):
        return "set", "", value
    if type(value).__module__ in ("decimal", "fractions"):
        return _taken_apart(int(value) if value == int(value) else float(value))
    raise _NotPlain
