"""Packs the running grader as a wheel. It is on no index, and an installed copy has no source to build."""

import base64
import csv
import hashlib
import io
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from .._assignment.loading import SHIPPED
from .._errors import GraderError
from .files import zipped

_TAG = "py3-none-any"
_WHEEL = f"Wheel-Version: 1.0\nGenerator: blackjack-grader\nRoot-Is-Purelib: true\nTag: {_TAG}\n"


def installed() -> Distribution:
    try:
        return distribution("blackjack-grader")
    except PackageNotFoundError:
        raise GraderError(
            "this copy was not installed, so it cannot pack itself. Install it with pip."
        ) from None


def own_wheel() -> tuple[str, bytes]:
    """The wheel's file name and contents."""
    package = installed()
    stem = f"blackjack_grader-{package.version}"
    info = f"{stem}.dist-info"
    files = _tree(Path(__file__).parent.parent, "grader") | _tree(SHIPPED, "grader/_scenarios")
    licences = (f"licenses/{name}" for name in package.metadata.get_all("License-File") or ())
    for name in ("METADATA", "entry_points.txt", *licences):
        files[f"{info}/{name}"] = (package.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    files[f"{info}/RECORD"] = _record(files, f"{info}/RECORD")
    return f"{stem}-{_TAG}.whl", zipped(files)


def _tree(root: Path, prefix: str) -> dict[str, bytes]:
    paths = (path.relative_to(root) for path in sorted(root.rglob("*")) if path.is_file())
    return {
        f"{prefix}/{path.as_posix()}": (root / path).read_bytes()
        for path in paths
        if not any(part == "__pycache__" or part.startswith(".") for part in path.parts)
    }


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    out = io.StringIO()
    rows = csv.writer(out, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(data)])
    rows.writerow([own_name, "", ""])
    return out.getvalue().encode()
