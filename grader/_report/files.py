"""Writes a run's reports."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec

from .._files import write_atomically
from .._results import SCHEMA_VERSION, Result, Run


def write_reports(out: Path, run: Run, results: Iterable[Result], extra: Mapping[str, bytes]) -> None:
    data = {"schema_version": SCHEMA_VERSION, **msgspec.to_builtins(run), "submissions": list(results)}
    for name, content in {"results.json": msgspec.json.encode(data), **extra}.items():
        write_atomically(out / name, content)
