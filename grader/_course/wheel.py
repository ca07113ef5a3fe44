"""Packs the running grader as a wheel. It is on no index, and an installed copy has no source to build.

The same installed files always give the same bytes.
"""

import tempfile
import zipfile
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path
from typing import NamedTuple

from wheel.wheelfile import WheelFile  # type: ignore[import-untyped]

from grader._assignment.folders import SHIPPED
from grader._assignment.handouts import shipped_pages
from grader._errors import GraderError

from .files import zipped

_TAG = "py3-none-any"
_WHEEL = f"Wheel-Version: 1.0\nGenerator: blackjack-grader\nRoot-Is-Purelib: true\nTag: {_TAG}\n"


class Wheel(NamedTuple):
    name: str
    data: bytes


def installed() -> Distribution:
    try:
        return distribution("blackjack-grader")
    except PackageNotFoundError:
        raise GraderError(
            "this copy was not installed, so it cannot pack itself. Install it with pip."
        ) from None


def own_wheel() -> Wheel:
    package = installed()
    stem = f"blackjack_grader-{package.version}"
    info = f"{stem}.dist-info"
    files = tree(Path(__file__).parent.parent, "grader") | tree(SHIPPED, "grader/_scenarios")
    files |= {f"grader/_handouts/{page.name}": page.read_bytes() for page in shipped_pages()}
    licences = (f"licenses/{name}" for name in package.metadata.get_all("License-File") or ())
    for name in ("METADATA", "entry_points.txt", *licences):
        files[f"{info}/{name}"] = (package.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    return _pack(f"{stem}-{_TAG}.whl", files)


def tree(root: Path, prefix: str) -> dict[str, bytes]:
    paths = (path.relative_to(root) for path in sorted(root.rglob("*")) if path.is_file())
    return {
        f"{prefix}/{path.as_posix()}": (root / path).read_bytes()
        for path in paths
        if not any(part == "__pycache__" or part.startswith(".") for part in path.parts)
    }


def _pack(name: str, files: dict[str, bytes]) -> Wheel:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        with WheelFile(path, "w", compression=zipfile.ZIP_STORED) as wheel:
            for member, data in files.items():
                wheel.writestr(member, data)
        # WheelFile stamps the time on what it writes, so zip it again without.
        with WheelFile(path) as wheel:
            return Wheel(name, zipped({member: wheel.read(member) for member in wheel.namelist()}))
