"""Tells apart students who share a name, by something of each one's own: their id, or where their file is."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePath

from grader._model.results import Result

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")
_LONGEST_SLUG = 50


def distinct_names(results: Sequence[Result]) -> list[str]:
    """A name for each result, in order. One that nobody else has is left as it is."""
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for index, result in enumerate(results):
        groups[result.student.casefold()].append(index)
    names = [result.student for result in results]
    for indexes in groups.values():
        if len(indexes) > 1:
            for index, detail in zip(indexes, _details([results[n] for n in indexes]), strict=True):
                names[index] += f" ({detail})"
    return names


def page_names(results: Sequence[Result]) -> list[str]:
    """A file name for each result's page, all different even where a system ignores case and accents.

    None depends on the students' order, so a namesake who hands in later never takes another's page name.
    """
    slugs = [_slug(name) for name in distinct_names(results)]
    sharing = Counter(slugs)
    for index, (slug, result) in enumerate(zip(slugs, results, strict=True)):
        if sharing[slug] > 1 or _RESERVED_ON_WINDOWS.fullmatch(slug):
            own = ascii((result.student, result.student_id, result.file)).encode()
            slugs[index] += f"_{hashlib.sha256(own).hexdigest()[:8]}"
    return slugs


def _slug(name: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", name).casefold() if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", "".join(letters)))
    return "-".join(words)[:_LONGEST_SLUG] or "student"


def _details(namesakes: Sequence[Result]) -> list[str]:
    ids = [result.student_id for result in namesakes]
    places = _differing_parts([PurePath(result.file).parts for result in namesakes])
    return [own if own and ids.count(own) == 1 else place for own, place in zip(ids, places, strict=True)]


def _differing_parts(paths: Sequence[tuple[str, ...]]) -> list[str]:
    """Each path without the start and the end that all of them have."""
    spare = min(map(len, paths)) - 1
    start = min(spare, shared_start(paths))
    end = min(spare - start, shared_start([path[::-1] for path in paths]))
    return ["/".join(path[start : len(path) - end]) for path in paths]


def shared_start(paths: Sequence[tuple[str, ...]]) -> int:
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))))
