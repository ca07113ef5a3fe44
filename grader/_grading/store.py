"""Keeps each result on disk as soon as it is known, under a key that covers all that could change it."""

import hashlib
import re
from functools import lru_cache
from pathlib import Path

import msgspec

from .. import __version__
from .._files import write_atomically
from .._results import Result
from .._submission import Submission
from .submission import Job

_OURS = re.compile(r"[0-9a-f]{64}\.json(\.\d+\.tmp)?")


class Store:
    def __init__(self, folder: Path, job: Job, environment: object) -> None:
        """`environment` is the class's Python version and the protection in force."""
        self._folder = folder.absolute()  # a worker may have another current folder
        self._common = repr((job, environment, __version__, _code_digest())).encode()
        folder.mkdir(parents=True, exist_ok=True)

    def path(self, submission: Submission) -> Path:
        key = hashlib.sha256(self._common + ascii(submission).encode()).hexdigest()
        return self._folder / f"{key}.json"

    def load(self, submission: Submission) -> Result | None:
        try:
            return msgspec.json.decode(self.path(submission).read_bytes(), type=Result)
        except (FileNotFoundError, msgspec.MsgspecError):
            return None

    def save(self, submission: Submission, result: Result) -> None:
        write_atomically(self.path(submission), msgspec.json.encode(result))

    def keep_only(self, submissions: list[Submission]) -> None:
        wanted = {self.path(submission) for submission in submissions}
        for path in self._folder.iterdir():
            if _OURS.fullmatch(path.name) and path not in wanted:
                path.unlink(missing_ok=True)


@lru_cache
def _code_digest() -> str:
    """A grader installed from git can change while its version does not."""
    package = Path(__file__).parent.parent
    files = sorted(path for pattern in ("*.py", "messages.yaml") for path in package.rglob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
