"""Carries an assignment elsewhere: to a platform with the grader, or to students without its secrets."""

from pathlib import Path

from grader._assignment.check_files import is_shipped_text
from grader._assignment.folders import COURSE_FOLDER, shipped_names
from grader._assignment.students_copy import platforms_copy, students_copy
from grader._errors import UsageError
from grader._exercises import LOADER
from grader._files import write_atomically
from grader._model.assignment import Assignment

from .files import assignment_files, render, write_if_new, zipped
from .wheel import own_wheel


def gradescope(out: Path, assignment: Assignment, seed: int, python: str) -> None:
    if out.suffix.lower() != ".zip":
        raise UsageError(f"--out {out}: Gradescope takes a zip, so the name must end in .zip.")
    option = assignment.option
    own = {} if option in shipped_names() else platforms_copy(LOADER, assignment) or assignment_files(option)
    files = _bundle(
        assignment, own, seed, python, {"setup.sh": "gradescope_setup", "run_autograder": "gradescope_run"}
    )
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, zipped(files))


def classroom50(out: Path, assignment: Assignment, seed: int, python: str | None) -> None:
    """Without `python`, it runs on the one that the platform is set to.

    Classroom 50 publishes the folder and runs it in each student's repository, so it gets the students' copy.
    """
    own = {} if assignment.option in shipped_names() else students_copy(LOADER, assignment)
    _write_folder(out, _bundle(assignment, own, seed, python, {"autograder.py": "classroom50"}))


def students(out: Path, assignment: Assignment, seed: int, python: str | None) -> None:
    naming = assignment.naming
    copy = students_copy(LOADER, assignment)
    has_checks = any(
        name.startswith(f"{COURSE_FOLDER}/checks") and not is_shipped_text(data.decode())
        for name, data in copy.items()
    )
    values = {
        "assignment": assignment,
        "naming": naming,
        "seed": seed,
        "python": python,
        "has_checks": has_checks,
    }
    files = {
        "README.md": render("students_readme", **values),
        naming.starter: assignment.exercise.starter(),
    }
    beside_the_starter = {file.name: file.data for file in assignment.supplies.files}  # to run it without us
    _write_folder(out, beside_the_starter | files | copy)


def _write_folder(out: Path, files: dict[str, bytes]) -> None:
    # A scenario left from an earlier bundle would still be played.
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise UsageError(f"--out {out}: this exists and is not an empty folder. Delete it, or name another.")
    for name, data in files.items():
        write_if_new(out / name, data)


def _bundle(
    assignment: Assignment, own: dict[str, bytes], seed: int, python: str | None, scripts: dict[str, str]
) -> dict[str, bytes]:
    """`own` is the assignment's files, unless it is a shipped one."""
    option = assignment.option
    wheel, data = own_wheel()
    values = {"wheel": wheel, "assignment": COURSE_FOLDER if own else option, "seed": seed, "python": python}
    return {name: render(template, **values) for name, template in scripts.items()} | {wheel: data} | own
