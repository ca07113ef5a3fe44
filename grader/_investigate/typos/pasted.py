"""Retypes the characters that come with code pasted from a document, a chat or a web page.

However many lines have them, they are one typo. Comments and texts in straight quotes are left as they are.
"""

import re
from collections.abc import Iterator

from grader._investigate.edits.copies import Copy, Hunk

from .fixes import Fix

_DOUBLE, _SINGLE, _DASHES = "“”„", "‘’‚", "–—−"
_SPACES = "\xa0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_NO_WIDTH = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_RETYPED = str.maketrans(
    _DOUBLE + _SINGLE + _DASHES + _SPACES, '"""' + "'''" + "---" + " " * len(_SPACES), _NO_WIDTH
)
_PIECE = re.compile(
    rf"""
    (?P<typed> \#.* | "{{3}}[\s\S]*?"{{3}} | '{{3}}[\s\S]*?'{{3}}
        | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )
    | [{_DOUBLE}]{{3}}[\s\S]*?[{_DOUBLE}]{{3}}
    | ["{_DOUBLE}][^"{_DOUBLE}\n]*["{_DOUBLE}]
    | ['{_SINGLE}](?P<in_single> (?:(?<=\w)’(?=\w)|[^'{_SINGLE}\n])* )['{_SINGLE}]
    | [{_DOUBLE}{_SINGLE}{_DASHES}{_SPACES}{_NO_WIDTH}]
    """,
    re.VERBOSE,
)
_MOST_LISTED = 5  # lines


def pasted_fixes(copy: Copy, error_line: int) -> Iterator[Fix]:
    """None, unless the line at which Python stopped has such a character."""
    text = "".join(copy.lines[error_line - 1 : error_line])
    if (plain := text.translate(_RETYPED)) == text:
        return
    pairs = zip(copy.lines, _PIECE.sub(_retyped, copy.text).split("\n"), strict=True)
    changed = {line: new for line, (old, new) in enumerate(pairs, 1) if old != new}
    if error_line in changed:
        yield _fix(copy, changed)
    if changed.get(error_line) != plain:  # a curly quote may be all that ends a text in straight ones
        yield _fix(copy, changed | {error_line: plain})


def _retyped(piece: re.Match[str]) -> str:
    if piece["typed"]:
        return piece[0]
    if inside := piece["in_single"]:
        return "'" + inside.translate(_RETYPED).replace("'", "\\'") + "'"
    return piece[0].translate(_RETYPED)


def _fix(copy: Copy, changed: dict[int, str]) -> Fix:
    line, *others = sorted(changed)
    text = copy.lines[line - 1]
    at = next(
        (n for n, (old, new) in enumerate(zip(text, changed[line], strict=False)) if old != new),
        len(text) - 1,
    )
    if text[at] in _DOUBLE + _SINGLE:
        sentence = f"Line {line} has curly quotes, and Python only knows straight ones. Type them again."
    elif text[at] in _DASHES:
        sentence = f"Line {line} has a long dash where Python needs `-`. Type it again."
    elif text.translate(_RETYPED).strip():
        sentence = f"Line {line} has an invisible character, as pasted text often does. Type the line again."
    else:
        sentence = f"Line {line} looks empty, but it has an invisible character. Delete that line."
    if others:
        listed = ", ".join(map(str, others[:_MOST_LISTED]))
        more = f" and {len(others) - _MOST_LISTED} more" if len(others) > _MOST_LISTED else ""
        sentence += f" There are pasted characters on line{'s' * (len(others) > 1)} {listed}{more} too."
    changes = [Hunk(n, n, [(n, new)]) for n, new in changed.items()]
    return Fix(line, (at, at + 1), "pasted characters retyped", sentence, changes)
