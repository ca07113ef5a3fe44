"""Proposes fixes to indentation, and tells a line out of place from a block that was never written."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from grader._investigate.edits.copies import Copy, Hunk, indent_of

from .fixes import Fix

_MOST_LEVELS = 6  # that a line is tried at
_STARTS_A_NEW_PART = re.compile(r"""\s*(?:(?:async +)?def\b|class\b|@|if +__name__\b|\'\'\'|\"\"\")""")


def tab_fixes(copy: Copy, line: int) -> Iterator[Fix]:
    for width in (4, 8):
        changes = [
            Hunk(n, n, [(n, indent_of(text).expandtabs(width) + text.lstrip())])
            for n, text in enumerate(copy.lines, 1)
            if "\t" in indent_of(text)
        ]
        sentence = (
            f"Line {line} is not indented with the same mix of tabs and spaces as the rest. Use spaces."
        )
        yield Fix(line, None, "tabs among spaces", sentence, changes)


def indent_fixes(copy: Copy, code: list[int], before: list[int]) -> Iterator[Fix]:
    """One line at or just above the error, or the run of lines that starts there, moves to another level.

    `code` is the lines that hold code, and `before` those of them up to the error's.
    """
    indents = {n: indent_of(copy.lines[n - 1]) for n in code}
    steps = Counter(b[len(a) :] for a, b in pairwise(indents.values()) if len(b) > len(a))
    step = max(steps, key=steps.__getitem__, default="    ")
    for line in before[:-4:-1]:
        old, above = indents[line], [n for n in before if n < line]
        below = [n for n in code if n > line]
        levels = [indents[n] + step for n in above[-1:]]
        levels += [*(indents[n] for n in reversed(above)), *(indents[n] for n in below[:1]), ""]
        levels = list(dict.fromkeys(level for level in levels if level != old))[:_MOST_LEVELS]
        levels.sort(key=lambda level: abs(len(level) - len(old)))
        run = [line]
        for n in below:
            if len(indents[n]) < len(old) or (not old and not indents[n]):
                break
            run.append(n)
        for new in levels:
            sure = not (above and _could_never_run(copy.lines[above[-1] - 1], new))
            if above and len(old) <= len(indents[above[-1]]) < len(new):  # it would fill an empty block
                if _is_no_body(copy, above[-1], line):
                    continue
                sure = _looks_like_body(copy, above[-1], line)
            for lines in dict.fromkeys([(line,), tuple(run)]):
                yield _moved(copy, lines, old, new)._replace(sure=sure)


def _could_never_run(text_above: str, indent: str) -> bool:
    leaves = re.match(r"\s*(?:return|break|continue|raise)\b", text_above)
    return bool(leaves) and indent_of(text_above) == indent


def _is_no_body(copy: Copy, header: int, line: int) -> bool:
    """Whether the line plainly starts the next part of the program, and no block's body."""
    heading, text = copy.lines[header - 1], copy.lines[line - 1]
    if heading.lstrip().startswith("class "):
        return False
    is_docstring = text.lstrip().startswith(("'''", '"""')) and line == header + 1
    return bool(_STARTS_A_NEW_PART.match(text)) and not is_docstring


def _looks_like_body(copy: Copy, header: int, line: int) -> bool:
    """A body that has lost its indent stands right under its header.

    An empty line there is room left for code to come, and an indented comment stands in for that code.
    """
    level = indent_of(copy.lines[header - 1])
    return all(text.strip() and indent_of(text) == level for text in copy.lines[header:line])


def _moved(copy: Copy, lines: tuple[int, ...], old: str, new: str) -> Fix:
    first = lines[0]
    changes = [Hunk(n, n, [(n, new + copy.lines[n - 1][len(old) :])]) for n in lines]
    which = f"Line {first} is" if len(lines) == 1 else f"Lines {first} to {lines[-1]} are"
    size = f"{len(new)} {'tab' if chr(9) in new else 'space'}{'s' * (len(new) != 1)}"
    sentence = f"{which} not lined up. Line {first} should start with {size if new else 'no spaces'}."
    return Fix(first, (0, max(1, len(old))), "wrong indentation", sentence, changes)
