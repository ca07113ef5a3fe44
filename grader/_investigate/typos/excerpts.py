"""Cuts a long program down to the lines around its error, so that a fix can be ruled out quickly."""

from grader._investigate.edits.copies import Copy, indent_of
from grader._source import syntax_error

_LONG = 150  # lines; a shorter program is as quickly read whole
_ABOVE = (6, 7, 8, 12, 20, 40, 80)  # lines to keep: the first that starts at a statement will do
_BELOW = 60


def excerpt_around(copy: Copy, error: SyntaxError) -> Copy | None:
    """A shorter program with the same error on the same line. None if it is short, or there is none."""
    if len(copy.lines) < _LONG or not error.lineno:
        return None
    for above in _ABOVE:
        start = max(0, error.lineno - 1 - above)
        kept = copy.lines[start : error.lineno + _BELOW]
        lines = (*_lead_in(copy.lines[:start], kept), *kept)
        excerpt = Copy(lines, copy.origins[: len(lines)])
        found = syntax_error(excerpt.text)
        if found and (found.lineno, found.msg) == (error.lineno, error.msg):
            return excerpt
    return None


def _lead_in(left_out: tuple[str, ...], kept: tuple[str, ...]) -> list[str]:
    """As many lines as were left out: empty, but for a stand-in for each block that is still open."""
    depth = next((len(indent_of(text)) for text in kept if is_code(text)), 0)
    lines = []
    for text in reversed(left_out):
        if depth and is_code(text) and len(indent_of(text)) < depth:
            depth = len(indent_of(text))
            lines.append(f"{indent_of(text)}if True:")
        else:
            lines.append("")
    return lines[::-1]


def is_code(text: str) -> bool:
    return bool(text.strip()) and not text.lstrip().startswith("#")
