"""Edits that make one change in several places, as a program that was written by copy and paste needs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from .copies import Candidate, Hunk
from .values import UNKNOWN_NAME

_OF_WORDS = ("other text", UNKNOWN_NAME, "a number in place of a variable")
_MOST_PLACES = 6
_EXTRA_COST = 0.4


def with_repeats(candidates: Iterable[Candidate], lines: Sequence[str]) -> Iterator[Candidate]:
    """Lines that are the same get the same edit; and so does the same text or long number, on any line."""
    groups: dict[tuple[str, str], dict[int, Candidate]] = defaultdict(dict)
    in_one_line: dict[tuple[int, str, str], dict[tuple[int, int], Candidate]] = defaultdict(dict)
    for candidate in candidates:
        yield candidate
        first, last, new = candidate.changes[0]
        if candidate.columns and len(candidate.changes) == len(new) == 1 and first == last:
            (start, end), old, text = candidate.columns, lines[first - 1], new[0][1]
            before, after = old[start:end], text[start : len(text) - len(old) + end]
            groups[old.strip(), text.strip()].setdefault(first, candidate)
            in_one_line[first, before, after].setdefault((start, end), candidate)
            if (len(before) > 1 and not before.isidentifier()) or candidate.summary in _OF_WORDS:
                groups[before, after].setdefault(first, candidate)
    for group in groups.values():
        for upper, lower in pairwise(sorted(group)):
            if lower - upper == 2:  # as in the two halves of an `if` and its `else`
                yield together([group[upper], group[lower]])
        if 1 < len(group) <= _MOST_PLACES:
            neighbours = {line for line in group if line - 1 in group or line + 1 in group}
            for places in filter(None, (group, neighbours)):
                yield together([group[line] for line in sorted(places)])
    for (line, _, after), parts in in_one_line.items():
        if len(parts) > 1:
            text = lines[line - 1]
            for start, end in sorted(parts, reverse=True):
                text = text[:start] + after + text[end:]
            one = parts[min(parts)]
            yield one._replace(cost=one.cost + _EXTRA_COST, changes=(Hunk(line, line, ((line, text),)),))


def together(each: Sequence[Candidate]) -> Candidate:
    """One edit that makes all these, which are on different lines. It points to the first."""
    return each[0]._replace(
        cost=each[0].cost + _EXTRA_COST,
        changes=tuple(candidate.changes[0] for candidate in each),
        needs=[line for candidate in each for line in candidate.needs],
        parts=tuple(each),
    )
