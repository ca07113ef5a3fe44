"""Tells syntax from a newer Python apart from a slip, without that Python.

Ruff's parser knows each version's grammar. It is run only for a file that Python has refused.
"""

import subprocess
from dataclasses import dataclass

import msgspec

NEWEST = 14
_SECONDS = 120


@dataclass(frozen=True)
class NewerSyntax:
    version: str  # the first Python that reads it
    line: int
    slip: int | None  # a line that no Python can read


class _Place(msgspec.Struct):
    row: int


class _Complaint(msgspec.Struct):
    location: _Place


def newer_syntax(source: str, minor: int) -> NewerSyntax | None:
    """What Python 3.`minor` cannot read of `source` only because it is too old."""
    if minor >= NEWEST or not (refused := _bad_lines(source, minor)):
        return None
    slips = _bad_lines(source, NEWEST)
    if not (too_new := refused - slips):
        return None
    needed = next((n for n in range(minor + 1, NEWEST) if _bad_lines(source, n) <= slips), NEWEST)
    return NewerSyntax(f"3.{needed}", min(too_new), min(slips, default=None))


def _bad_lines(source: str, minor: int) -> set[int]:
    from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped]

    # Syntax errors are reported whatever is selected. E902 is an unreadable file, which cannot arise.
    options = f"--isolated --no-cache --select E902 --output-format json --target-version py3{minor}"
    try:
        run = subprocess.run(
            [find_ruff_bin(), "check", *options.split(), "-"],
            input=source.encode(errors="replace"),
            capture_output=True,
            timeout=_SECONDS,
        )
        complaints = msgspec.json.decode(run.stdout, type=list[_Complaint])
    except (FileNotFoundError, msgspec.MsgspecError):
        return set()  # the parser is not there, or gave up, so Python's own word stands
    return {complaint.location.row for complaint in complaints}
