"""Unquoted text that is valid YAML, but not what the teacher meant. It would cost correct programs marks."""

import re
from typing import Any

from .._blackjack.rules import MOVES

_CURLY = re.compile("[“”„‘’]")
# After a #, these read as more of the text rather than as a remark on it.
_RUNS_ON = re.compile(r"# of\b|#.*[:!]\s*$")


def slip(place: tuple[str | int, ...], scalar: Any, rest_of_line: str) -> str | None:
    """What is wrong with the unquoted value at `place`, and its mend."""
    text = scalar.value
    if place != ("name",) and (len(place) < 2 or place[0] not in ("strings", "expect", "moves")):
        return None
    if _is_cut(text, rest_of_line):
        whole = f"{text}{rest_of_line}".strip()
        return (
            f"# starts a comment, so this is read as {f'`{text}`' if text else 'empty'}. "
            f'Put the text in quotes: "{whole}". For a comment, put two spaces before # and one after.'
        )
    if scalar.tag or scalar.anchor:
        return "YAML drops a first word that starts with ! or &. Put the text in quotes."
    if place != ("name",) and (curly := _CURLY.search(text)):
        return (
            f"{curly[0]} is a curly quote, which would count as part of the text. "
            "Retype it as a straight \" or '. If you do mean it, put straight quotes around the whole text."
        )
    words = re.findall(r"[^\s;]+", text.lower())
    if place[0] == "moves" and len(words) > 1 and (words[-1] in MOVES or sum(w in MOVES for w in words) > 1):
        return (
            f"`{text}` would be typed as one move. Put commas between moves: {', '.join(words)}. "
            "If it is meant as bad input, put it in quotes."
        )
    return None


def _is_cut(text: str, rest_of_line: str) -> bool:
    comment = rest_of_line.lstrip()
    if not comment.startswith("#"):
        return False
    set_apart, spaced = len(rest_of_line) - len(comment) > 1, comment[1:2].isspace()
    if not text:
        return not (set_apart and spaced) or bool(_RUNS_ON.match(comment))
    return not set_apart and (not spaced or (text[-1].isalnum() and bool(_RUNS_ON.match(comment))))
