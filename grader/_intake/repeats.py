"""One student's files from several downloads, such as the whole class's and a later one of resubmissions.

They come out with their attempts in order across all the downloads. A download that only repeats
another comes out as skipped, so that downloading twice does not count as handing in twice.
"""

from collections import defaultdict
from dataclasses import replace

from grader._model.submission import Skipped

from .files import File, Parts, shown
from .platforms import Provenance

Labelled = tuple[Provenance, File]


def across_downloads(files: list[Labelled]) -> tuple[list[Labelled], list[Skipped]]:
    places: dict[Parts, list[Labelled]] = defaultdict(list)
    for origin, file in files:
        places[origin.place].append((origin, file))
    kept: list[list[Labelled]] = []
    repeated = []
    for download in sorted(places.values(), key=_recency, reverse=True):
        if later := next((other for other in kept if _contents(download) <= _contents(other)), None):
            reason = f"the same file is in {shown(later[0][0].download) or 'another download'}"
            repeated += [Skipped(file.path, reason) for origin, file in download if not origin.receipt]
        else:
            kept.append(download)
    if len(kept) == 1:
        return kept[0], repeated
    return [
        (replace(origin, attempt=origin.attempt or (number,)), file)
        for number, download in enumerate(reversed(kept))
        for origin, file in download
    ], repeated


def _recency(download: list[Labelled]) -> tuple[object, ...]:
    """By the platform's own order. Moodle has none, which leaves the files' dates and then their paths."""
    latest = max((origin.attempt, origin.serial) for origin, _ in download)
    return latest, max(file.saved for _, file in download), download[0][0].place


def _contents(download: list[Labelled]) -> set[tuple[Parts, bytes]]:
    return {(file.parts[len(origin.download) :], file.data) for origin, file in download}
