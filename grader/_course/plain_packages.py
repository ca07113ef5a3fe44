"""Picks out the required packages that a browser's Python can run: those with no compiled code."""

import sys
from collections.abc import Sequence
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import NamedTuple

from grader._runner.packages import folder_with


class ForTheBrowser(NamedTuple):
    files: dict[str, bytes]  # by their paths in a folder of packages
    licences: dict[str, str]
    left_out: list[str]


def plain_packages(required: Sequence[str]) -> ForTheBrowser:
    """Of those that are required, and those that they require."""
    found = ForTheBrowser({}, {}, [])
    if not required:
        return found
    folder = Path(folder_with(required, sys.executable))
    for package in sorted(distributions(path=[str(folder)]), key=lambda package: package.name):
        if not _is_plain(package):
            found.left_out.append(package.name)
            continue
        # Its record also lists scripts, which lie outside the folder.
        paths = [path for path in package.files or () if path.parts[0] != ".." and path.suffix != ".pyc"]
        found.files.update({path.as_posix(): (folder / path).read_bytes() for path in paths})
        texts = (path.read_binary() for path in paths if path.name.upper().startswith(("LICEN", "COPYING")))
        found.licences[package.name] = b"".join(texts).decode(errors="replace")
    return found


def _is_plain(package: Distribution) -> bool:
    return not any(path.suffix in (".so", ".pyd", ".dll", ".dylib") for path in package.files or ())
