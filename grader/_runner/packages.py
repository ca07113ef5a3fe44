"""Installs the packages that an assignment requires, once, into a folder that only programs import from.

Only wheels are taken, and into no environment that Python reads as it starts. So none of a package's code
runs until a confined program imports it.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from grader._errors import UsageError

_SECONDS = 900
_ABOUT_PYTHON = "import sys, sysconfig; print(sys.implementation.cache_tag, sysconfig.get_platform())"


class NotInstalled(UsageError):
    def __init__(self, packages: Sequence[str], complaint: str) -> None:
        self.reason = complaint.strip().rpartition("\n")[2].removeprefix("ERROR: ").rstrip(".")
        super().__init__(
            f"`requires`: {', '.join(packages)} could not be installed, so nothing was graded. "
            f"pip said: {self.reason}. Check the spelling, and that this computer is online. A package with "
            "no wheel cannot be required: install it yourself, and give that Python as --python."
        )


def folder_with(packages: Sequence[str], python: str, purpose: str = "for this assignment") -> str:
    """The folder that holds them for this Python."""
    from platformdirs import user_cache_path

    kind = subprocess.run([python, "-I", "-S", "-c", _ABOUT_PYTHON], capture_output=True, check=False).stdout
    key = hashlib.sha256(kind + "\n".join(sorted(packages)).encode()).hexdigest()[:16]
    folder = user_cache_path("blackjack-grader", appauthor=False) / "packages" / key
    if not folder.is_dir():
        print(f"Installing {', '.join(packages)} {purpose}. That is done only once.", file=sys.stderr)
        _install(packages, python, folder)
    return str(folder.resolve())


def _install(packages: Sequence[str], python: str, folder: Path) -> None:
    """The folder appears whole or not at all, even if two graders install at once."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    work = Path(tempfile.mkdtemp(dir=folder.parent, prefix="unfinished-"))
    pip = [sys.executable, "-m", "pip", *(["--python", python] if python != sys.executable else [])]
    options = [
        "--quiet",
        "--no-input",
        "--disable-pip-version-check",
        "--only-binary=:all:",
        "--target=packages",
    ]
    try:
        # In an empty folder, so that no file of a student's is taken for pip or for a package.
        run = subprocess.run(
            [*pip, "install", *options, *packages],
            cwd=work,
            capture_output=True,
            timeout=_SECONDS,
            check=False,
        )
        if run.returncode:
            raise NotInstalled(packages, run.stderr.decode(errors="replace"))
        os.rename(work / "packages", folder)
    except subprocess.TimeoutExpired:
        raise NotInstalled(packages, f"Nothing after {_SECONDS // 60} minutes.") from None
    except OSError:
        if not folder.is_dir():
            raise
    finally:
        shutil.rmtree(work, ignore_errors=True)
