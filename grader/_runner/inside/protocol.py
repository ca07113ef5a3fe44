"""How the hook and the grader talk.

The hook's messages travel in the output itself, as FRAME and a line of JSON, so they can never overtake
the text printed before them. Forging one gains nothing: marks rest on that text.
"""

from __future__ import annotations

FRAME = b"\x00\x1e"
REQUEST = b"\x01"  # then a length, then the game's settings
STOP = b"\x00\n"  # typed in place of a line, to end the game
END_OF_INPUT = "\x04"  # typed in place of a line, as Ctrl-D is
WATCH = "__watch__"  # the function that a call's arguments are passed through


def frame(message: dict[str, object]) -> bytes:
    return FRAME + _json(message).encode("utf-8", "replace") + b"\n"


def waiting(site: int) -> bytes:
    return FRAME + b'{"waiting":%d}\n' % site


def ending(kind: str, cpu_seconds: float, details: dict[str, object]) -> bytes:
    if details:
        return frame({"ending": {"kind": kind, "cpu": cpu_seconds, **details}})
    # Most games end plainly, and this touches fewer pages.
    return FRAME + b'{"ending":{"kind":"%b","cpu":%de-6}}\n' % (kind.encode(), cpu_seconds * 1e6)


_ESCAPES = {code: f"\\u{code:04x}" for code in (*range(32), ord('"'), ord("\\"))}


def _json(value: object) -> str:
    if isinstance(value, str):
        return '"' + value.translate(_ESCAPES) + '"'
    if isinstance(value, dict):
        return "{" + ",".join([f'"{key}":{_json(item)}' for key, item in value.items()]) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ",".join([_json(item) for item in value]) + "]"
    return "null" if value is None else str(value).lower()
