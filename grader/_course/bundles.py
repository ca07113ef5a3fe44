"""Autograders that carry the grader and the assignment to a platform."""

from pathlib import Path

from .._assignment.loading import load_assignment, shipped_names
from .._errors import UsageError
from .._files import write_atomically
from .files import assignment_files, render, write_if_new, zipped
from .wheel import own_wheel


def gradescope(out: Path, option: str, seed: int) -> None:
    if out.suffix.lower() != ".zip":
        raise UsageError(f"--out {out}: Gradescope takes a zip, so the name must end in .zip.")
    files = _bundle(option, seed, {"setup.sh": "gradescope_setup", "run_autograder": "gradescope_run"})
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, zipped(files))


def classroom50(out: Path, option: str, seed: int) -> None:
    # A scenario left from an earlier bundle would still be played.
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise UsageError(f"--out {out}: this exists and is not an empty folder. Delete it, or name another.")
    for name, data in _bundle(option, seed, {"autograder.py": "classroom50"}).items():
        write_if_new(out / name, data)


def _bundle(option: str, seed: int, scripts: dict[str, str]) -> dict[str, bytes]:
    load_assignment(option)  # a mistake in it is for the instructor to meet, not a student
    own = {} if option in shipped_names() else assignment_files(option)
    wheel, data = own_wheel()
    values = {"wheel": wheel, "assignment": "assignment" if own else option, "seed": seed}
    return {name: render(template, **values) for name, template in scripts.items()} | {wheel: data} | own
