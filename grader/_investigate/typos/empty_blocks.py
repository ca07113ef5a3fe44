"""Points to the line that has no body, since Python points to whatever comes after it."""

import re
from dataclasses import replace

from grader._model.evidence import Location, Mistake
from grader._model.faults import DoesNotCompile
from grader._source import Source

# Python 3.8 and 3.9 stop before "after".
_EMPTY_BLOCK = re.compile(r"expected an indented block after .* on line (\d+)")


def at_its_header(mistake: Mistake, source: Source) -> Mistake:
    """Any other mistake comes back as it was."""
    fault = mistake.fault
    if not isinstance(fault, DoesNotCompile) or not (found := _EMPTY_BLOCK.match(fault.ending.message)):
        return mistake
    extent = source.extent_around(fault.ending.line or 1)  # Python numbers each file's lines by themselves
    line = extent.start + int(found[1]) - 1
    if line not in extent or not (word := re.search(r"[a-z]+", source.lines[line - 1])):
        return mistake
    hint = (
        f"The `{word[0]}` on {source.place(line)} has no body. "
        "Write the lines that belong to it under it, and indent them."
    )
    return replace(mistake, location=Location(line, hint, word.span()))
