"""Finds values in what a program printed, by a text with gaps such as `Rolled: <number> <number>`."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

WHOLE = r"(?<![\d.])-?\d{1,18}(?!\.?\d)"
WORD = r"(?<![^\W\d_])[^\W\d_]+(?![^\W\d_])"
_GAPS = {
    "<number>": r"(?<![\d.])-?\d{1,18}(?:\.\d{1,18})?(?!\.?\d)",
    "<word>": WORD,
    "<text>": r"\S(?:.*\S)?",
}
_LONGEST_LINE = 500


def loosely(text: str) -> str:
    """A pattern for the text's words, whatever spaces and punctuation stand between them."""
    return r"[\W_]*?".join(map(re.escape, re.split(r"[\W_]+", text)))


def closely(text: str) -> str:
    """A pattern for the text itself, however it is spaced. It serves beside a value that has punctuation."""
    return r"\s*".join(map(re.escape, text.split(" ")))


def matches(pattern: str, line: str) -> Iterator[re.Match[str]]:
    return re.finditer(pattern, line[:_LONGEST_LINE], re.IGNORECASE)


def gaps_filled(text: str, line: str) -> list[object] | None:
    """What stands in each gap, if the line holds the text. A number is given as one."""
    pattern, gaps = _compiled(text)
    if not (found := next(matches(pattern, line), None)):
        return None
    return [_value(gap, part) for gap, part in zip(gaps, found.groups(), strict=True)]


def _value(gap: str, part: str) -> object:
    if gap != "<number>":
        return part
    return float(part) if "." in part else int(part)


@lru_cache(maxsize=256)
def _compiled(text: str) -> tuple[str, Sequence[str]]:
    pieces = re.split(r"(<\w+>)", text.strip())
    gaps = pieces[1::2]
    if not gaps or not set(gaps) <= _GAPS.keys():
        raise ValueError(f"mark each value in `{text}` with one of {', '.join(_GAPS)}")
    pattern = r"(?<![^\W\d_])" if text.strip()[0].isalpha() else ""
    for number, piece in enumerate(pieces):
        if piece in gaps:
            pattern += f"({_GAPS[piece]})"
        elif "<text>" in pieces[max(number - 1, 0) : number + 2]:
            pattern += closely(piece)
        else:
            pattern += loosely(piece)
    return pattern, gaps
