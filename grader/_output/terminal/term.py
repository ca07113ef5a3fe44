"""What `grader grade` prints about a whole course."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from grader._model.term import Term

from .summary import listed


def about_the_term(
    term: Term, unchanged: Sequence[str], awaited: Mapping[str, Path], out: Path
) -> Iterator[str]:
    """`awaited` has the folder of each assignment that has no hand-ins."""
    missing = [f"{row.name}: {', '.join(names)}" for row in term.rows if (names := term.missing_from(row))]
    behind = [f"{row.name}: {' '.join(row.concerns)}" for row in term.rows if row.concerns]
    for title, items in (("Missing work", missing), ("Falling behind", behind), ("To know", term.remarks)):
        yield from listed(title, items, "the term's page")
    if unchanged:
        yield f"Not graded again: {', '.join(unchanged)}."
    for name, folder in awaited.items():
        yield f"Nothing yet for {name}. Put its download in {folder}."
    yield f"The term: {out / 'index.html'}"
