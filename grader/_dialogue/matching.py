"""Whether a printed line holds a text, or nearly does."""

import re
from functools import lru_cache

from grader._spelling import one_slip_apart

_SHORTEST_TO_MISSPELL, _LONGEST_TO_MISSPELL = 6, 200
_MOST_PADDING = 8  # words
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def holds(line: str, text: str) -> bool:
    """In any case, and however it is spaced. `valid` is not in `invalid`, nor `4` in `42` or `-4`."""
    return _pattern(text).search(line) is not None


def is_nearly(line: str, text: str) -> bool:
    """Whether the two differ only in capitals, spaces and punctuation, or by one letter of many."""
    ours, theirs = _letters(line), _letters(text)
    if not theirs or _NUMBER.findall(line) != _NUMBER.findall(text):
        return False
    may_be_misspelt = len(theirs) >= _SHORTEST_TO_MISSPELL and len(ours) <= _LONGEST_TO_MISSPELL
    return ours == theirs or (may_be_misspelt and one_slip_apart(ours, theirs))


def is_padded(line: str, text: str) -> bool:
    """Whether the line is the text with a few more words, as `It is GOOD` is. `e.g.` is not `E`."""
    if len(text) == 1 and text not in line:
        return False
    return holds(line, text) and len(line.split()) <= len(text.split()) + _MOST_PADDING


def near_part(line: str, text: str) -> str | None:
    """The words of the line that are nearly the text."""
    words, count = line.split()[:_LONGEST_TO_MISSPELL], len(text.split())
    for length in filter(None, (count, count - 1, count + 1)):
        for start in range(len(words) - length + 1):
            if is_nearly(part := " ".join(words[start : start + length]), text):
                return part
    return None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


@lru_cache(maxsize=1024)
def _pattern(text: str) -> re.Pattern[str]:
    words = text.split()
    first, last = words[0][0], words[-1][-1]
    before = r"(?<!\d)(?<!\d\.)(?<!(?<!\w)-)" if first.isdigit() else r"(?<![^\W\d_])" * first.isalpha()
    # A prompt may run straight on from a word, so only a small letter makes it another word.
    after = r"(?!\.?\d)" if last.isdigit() else r"(?-i:(?![a-z]))" * last.isalpha()
    return re.compile(before + r"\s+".join(map(re.escape, words)) + after, re.IGNORECASE)
