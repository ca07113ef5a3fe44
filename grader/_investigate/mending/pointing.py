"""Says where a mend's edits are, in the student's own line numbers."""

from collections.abc import Sequence
from dataclasses import replace

from grader._investigate.edits.chains import Link
from grader._model.evidence import Location
from grader._model.results import Edit, Region
from grader._source import Source

from .mender import Mend

_MOST_LINES_FOR_A_LINE = 3  # where more give way to the solution's, no one of them is known to be wrong


def location_of(chief: Mend, mends: Sequence[Mend], source: Source) -> Location:
    """It points to the first edit of the `chief` among the mends, and holds the edits of them all."""
    first = next((link for link in chief.links if not _only_restores(link, source)), None)
    lines = tuple(line for mend in mends for line in mend.before.difference(mend.after))
    place = _place(first, source) if first else Location(None)
    return replace(place, edit=Edit((first or chief.links[0]).candidate.summary, lines))


def _only_restores(link: Link, source: Source) -> bool:
    """Whether it takes back an earlier edit. The line was then right as the student wrote it."""
    for first, last, lines in link.candidate.changes:
        written = [source.lines[origin - 1] for origin in link.before.origins[first - 1 : last]]
        if written != [text for _, text in lines]:
            return False
    return True


def _place(link: Link, source: Source) -> Location:
    candidate, copy = link.candidate, link.before
    if not candidate.line:
        return Location(None)
    first, last, lines = candidate.changes[0]
    replaced = set(map(str.strip, copy.lines[first - 1 : last])) - {"", *(text.strip() for _, text in lines)}
    if candidate.is_lent and len(replaced) > _MOST_LINES_FOR_A_LINE:
        return Location(None, region=Region(copy.origin(first), copy.origin(last)))
    line = copy.origin(candidate.line)
    is_as_written = copy.lines[candidate.line - 1] == source.lines[line - 1]
    return Location(line, columns=candidate.columns if is_as_written else None, gap=not candidate.columns)
