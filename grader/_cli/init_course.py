"""What `grader init` writes: a new course, one more assignment, or what a course has lost."""

from pathlib import Path
from typing import NamedTuple

import click

from grader._assignment.check_files import own_check_files
from grader._assignment.folders import COURSE_FOLDER, SETTINGS_FILES, refuse_a_name_of_two, shipped_names
from grader._assignment.nearby import course_file_in
from grader._course import repository
from grader._course.files import write_if_new
from grader._course.install import THIS_PYTHON
from grader._errors import UsageError
from grader._exercises import load_assignment
from grader._files import write_atomically
from grader._model.assignment import Assignment
from grader._output.log import plain
from grader._review.record import from_reports
from grader._term.adding import check_name_is_free, usable_name, with_item
from grader._term.course_file import HAND_INS, Course, is_within, read_course
from grader._term.finding import make_known

from .course_asked import is_meant

_LATER = "assignments"  # the folder of every assignment but the first


class ForWorkflow(NamedTuple):
    install_from: str | None
    python: str | None


class CourseFolder:
    """Files that exist are kept. Nothing is written until all is known to fit."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._first = folder, folder / COURSE_FOLDER
        file = course_file_in(folder)
        self._course = read_course(file) if file else None
        self._has_first = any((self._first / name).is_file() for name in SETTINGS_FILES)

    def name_for_learning(self, name: str | None, solution: Path) -> str:
        """What the assignment from this solution is to be called. It must have room."""
        if not (self._course or self._has_first):
            repository.check_room(self._folder, COURSE_FOLDER, repository.STARTERS)
            check_name_is_free(None, name or "first")
            return name or self._folder.resolve().name
        says_nothing = solution.stem.lower() in ("solution", "main")
        name = name or usable_name(solution.resolve().parent.name if says_nothing else solution.stem)
        self._check_room(name)
        return name

    def write(self, option: str | None, name: str | None, workflow: ForWorkflow) -> None:
        refuse_a_name_of_two(option or "")
        python = workflow.python or THIS_PYTHON
        files = repository.shared_files(self._folder, workflow.install_from, python)
        added = self._to_add(option, name)
        if self._course:
            for item in self._course.items.values():
                assignment = load_assignment(item.option, runs_checks=False)
                files |= repository.starter(assignment, "" if is_meant(item, str(self._first)) else item.name)
        else:
            first = load_assignment(str(self._first) if self._has_first else option or "classic")
            own_name = usable_name(first.name) if added or not name else name
            check_name_is_free(None, own_name)
            if added and added.name.casefold() == own_name.casefold():
                raise UsageError(
                    f"there is an assignment `{own_name}` here already. Give another with --name."
                )
            files |= repository.first_files(self._folder, first, own_name, copy=not self._has_first)
        if added:
            files |= added.files
            if self._course:
                with_item(self._course, added.name, added.use, added.hand_ins)  # to meet any trouble now
        had_workflow = (self._folder / repository.WORKFLOW).exists()
        for path, data in files.items():
            wrote = write_if_new(self._folder / path, data)
            if wrote or not added:
                click.echo(plain(f"{'wrote' if wrote else 'kept '} {self._folder / path}"))
        self._finish(added)
        self._about_the_workflow(had_workflow, workflow.python)
        click.echo(
            "For students: run `grader bundle browser` there, and post check.html on your course platform."
        )

    def _to_add(self, option: str | None, name: str | None) -> "_Added | None":
        if not (option and (self._course or self._has_first)):
            if name and self._course:
                raise UsageError("--name names a new assignment. Give --assignment or --from too.")
            return None
        is_own_folder = option not in shipped_names()
        folders = [item.folder for item in self._course.items.values()] if self._course else [self._first]
        if (
            is_own_folder
            and not name
            and Path(option).resolve() in [each.resolve() for each in folders if each]
        ):
            return None
        if self._course and is_own_folder and self._course.holding(Path(option)):
            raise UsageError(
                f"{option}: this lies among the hand-ins, so it may be a student's. Move it out."
            )
        assignment = load_assignment(option)
        name = name or usable_name(assignment.name)
        if is_own_folder and is_within(Path(option), self._folder):
            check_name_is_free(self._course, name)
            return _added(assignment, name, from_reports(Path(option), self._folder), copy=False)
        self._check_room(name)
        return _added(assignment, name, f"{_LATER}/{name}", copy=True)

    def _check_room(self, name: str) -> None:
        check_name_is_free(self._course, name)
        repository.check_room(self._folder, f"{_LATER}/{name}", f"{repository.STARTERS}/{name}")

    def _finish(self, added: "_Added | None") -> None:
        course = self._read()
        if added:
            write_atomically(course.document.path, with_item(course, added.name, added.use, added.hand_ins))
            click.echo(
                plain(f"Added {added.name} to {course.document.path}, where you can give it a `due` date.")
            )
            click.echo(plain(f"Its hand-ins go in {self._folder / added.hand_ins}."))
            course = self._read()
        if any(own_check_files(item.option) for item in course.items.values()):
            make_known(course)

    def _read(self) -> Course:
        file = course_file_in(self._folder)
        assert file
        return read_course(file)

    def _about_the_workflow(self, was_there: bool, python: str | None) -> None:
        path = self._folder / repository.WORKFLOW
        if not was_there:
            runs = python or THIS_PYTHON
            click.echo(
                f"The workflow runs Python {runs}. If your class uses another, edit its python-version."
            )
            return
        if python:
            click.echo(f"Note: {path} was kept. Set its python-version to {python} yourself.", err=True)
        if b"grader grade submissions" in path.read_bytes():
            fix = "For one that grades them all, delete it and run `grader init` again."
            click.echo(f"Note: {path} grades only the first assignment. {fix}", err=True)


class _Added(NamedTuple):
    name: str
    use: str
    hand_ins: str
    files: dict[str, bytes]


def _added(assignment: Assignment, name: str, use: str, copy: bool) -> _Added:
    hand_ins = f"{HAND_INS}/{name}"
    files = repository.editable(assignment, use) if copy else {}
    return _Added(
        name, use, hand_ins, files | repository.starter(assignment, name) | {f"{hand_ins}/.gitkeep": b""}
    )
