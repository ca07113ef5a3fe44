"""Gathers the notes on a program's style."""

from collections.abc import Iterable

from grader._model.results import StyleNote
from grader._source import Source, syntax_error

from .conditions import half_comparisons
from .names import empty_names
from .reading import StudentsCode
from .size import long_functions, pasted_blocks
from .unused import unused

_MOST_NODES = 20_000  # over ten times a long hand-in


def style_notes(source: Source, starter: str = "", required: Iterable[str] = ()) -> list[StyleNote] | None:
    """The one that matters most comes first. None if the program is not Python, or is too large to read."""
    if syntax_error(source.text) or len(source.nodes) > _MOST_NODES:
        return None
    code = StudentsCode(source, starter, required)
    try:
        found = [
            half_comparisons(code),
            empty_names(code),
            *unused(code),
            pasted_blocks(code),
            long_functions(code),
        ]
    except RecursionError:
        return None
    return [note for note in found if note]
