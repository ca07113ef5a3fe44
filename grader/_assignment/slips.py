"""Unquoted text that is valid YAML, but not what the teacher meant. It would cost correct programs marks.

One unquoted value comes in, with the rest of its line; a message goes out, or None. Only text that is
shown, typed or compared is checked, and quotes always settle what was meant.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from .misfits import KeyPath

_CURLY = re.compile("[“”„‘’]")
# After a #, these read as more of the text rather than as a remark on it.
_RUNS_ON = re.compile(r"# of\b|#.*[:!]\s*$")


@dataclass(frozen=True)
class Conventions:
    """What the keys of one kind of file hold, as far as it changes how the YAML is read.

    Below a key that holds text, `no` is a word and not a switch.
    """

    prose: tuple[str, ...] = ("name", "title", "hint")  # keys whose text is shown to people
    prose_below: tuple[str, ...] = ()  # top keys, below which all text is prose
    compared: tuple[str, ...] = ()  # top keys, below which text is typed to a program or compared
    never_unset: tuple[str, ...] = ()  # those of them below which a key must have a value
    python: tuple[str, ...] = ()  # a top key, and the key of its items whose value is Python
    moves: tuple[str, ...] = ()  # words that are listed under the key `moves`
    most_bytes: int = 256 * 1024
    most_values: int = 20_000


def slip(place: KeyPath, scalar: Any, rest_of_line: str, keys: Conventions) -> str | None:
    """What is wrong with the unquoted value at `place`, and how to fix it."""
    text = scalar.value
    top = place[0] if len(place) > 1 else None
    is_compared = top in keys.compared
    is_prose = top in keys.prose_below or (place and place[-1] in keys.prose)
    if not is_compared and not is_prose:
        return None
    if _is_cut(text, rest_of_line):
        whole = f"{text}{rest_of_line}".strip()
        return (
            f"# starts a comment, so this is read as {f'`{text}`' if text else 'empty'}. "
            f'Put the text in quotes: "{whole}". For a comment, put two spaces before # and one after.'
        )
    if scalar.tag or scalar.anchor:
        return "YAML drops a first word that starts with ! or &. Put the text in quotes."
    if is_compared and (curly := _CURLY.search(text)):
        return (
            f"{curly[0]} is a curly quote, which would count as part of the text. "
            "Retype it as a straight \" or '. If you do mean it, put straight quotes around the whole text."
        )
    words = re.findall(r"[^\s;]+", text.lower())
    if place[0] == "moves" and _are_several_moves(words, keys.moves):
        return (
            f"`{text}` would be typed as one move. Put commas between moves: {', '.join(words)}. "
            "If it is meant as bad input, put it in quotes."
        )
    return None


def _are_several_moves(words: list[str], moves: Collection[str]) -> bool:
    known = [word for word in words if word in moves]
    return len(words) > 1 and (words[-1] in moves or len(known) > 1)


def _is_cut(text: str, rest_of_line: str) -> bool:
    comment = rest_of_line.lstrip()
    if not comment.startswith("#"):
        return False
    set_apart = len(rest_of_line) - len(comment) > 1  # by two spaces before the #
    spaced = comment[1:2].isspace()  # after the #
    if not text:
        return not (set_apart and spaced) or bool(_RUNS_ON.match(comment))
    return not set_apart and (not spaced or (text[-1].isalnum() and bool(_RUNS_ON.match(comment))))
