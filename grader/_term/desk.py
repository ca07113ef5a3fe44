"""The review of a whole course: a page for the term, with each assignment's own desk below it."""

import threading
from collections.abc import Callable, Iterable
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, redirect, request
from jinja2 import ChoiceLoader, Environment, FileSystemLoader
from werkzeug.wrappers import Response as AnyResponse

from grader._errors import GraderError, UsageError
from grader._files import write_atomically
from grader._local_server import local_app
from grader._output.gradebook.matching import NOBODY
from grader._output.pages.rendering import plain_environment
from grader._output.pages.staging import written_files
from grader._review.desk.app import desk_app
from grader._review.desk.pages import TEMPLATES
from grader._review.desk.state import Desk
from grader._review.desk.updating import Updater
from grader._review.file import Shared

from .answers import answers_file, save_answers
from .class_list import read_class_list
from .course_file import Course, CourseItem, read_course
from .publishing import whole_term
from .summary import summary_of

DESKS = "assignment"  # each desk is at assignment/NAME/
_ERRORS = (UsageError, GraderError, OSError)
_REPORT_POLICY = "frame-ancestors 'none'"  # a report has the rest of its policy in its own head


class CourseDesk:
    def __init__(
        self, file: Path, out: Path, write: Callable[[Desk], list[str]], grade_again: Callable[[], None]
    ) -> None:
        """`write` writes one assignment's reports, and the term's. `grade_again` does as `grader grade`."""
        self.out, self._file, self._write, self._grade_again = out, file, write, grade_again
        self._desks: dict[str, tuple[Flask, Updater]] = {}
        self._one_at_a_time = threading.RLock()

    def course(self) -> Course:
        return read_course(self._file)

    def app_for(self, name: str) -> Flask:
        with self._one_at_a_time:
            if name not in self._desks:
                item = self._graded(name)
                desk = Desk(self.out / name, item.review, lambda: self._shared(name))
                updater = Updater(desk.reports_are_behind, lambda: self._write(desk))
                self._desks[name] = desk_app(desk, updater), updater
            return self._desks[name][0]

    def catch_up(self) -> list[Updater]:
        """Bring the reports up to date with every desk that has been opened."""
        with self._one_at_a_time:
            updaters = [updater for name, (_, updater) in self._desks.items() if (self.out / name).is_dir()]
        for updater in updaters:
            updater.finish()
        return updaters

    def answer(self, names: dict[str, str], files: dict[str, str]) -> None:
        """Save these and grade again. Answers that the review files cannot follow are taken back."""
        with self._one_at_a_time:
            course = self.course()
            path = answers_file(course)
            before = path.read_bytes() if path.exists() else b""
            if not (names or files):
                return self._grade_again()
            save_answers(course, names, files)
            answered, problem = path.read_bytes(), self._trouble_in_grading()
            if not problem:
                return None
            write_atomically(path, before)
            if self._trouble_in_grading() != problem:
                raise UsageError(f"Your answers were not kept. {problem}")
            write_atomically(path, answered)  # the trouble is none of their doing
            self._grade_again()

    def _trouble_in_grading(self) -> str:
        try:
            self._grade_again()
        except UsageError as error:
            return str(error)
        return ""

    def _shared(self, name: str) -> Shared:
        return self._graded(name).shared

    def _graded(self, name: str) -> CourseItem:
        """Once course.yaml gives a name another meaning, nothing more may be entered under it."""
        course = self.course()
        item = course.items.get(name)
        if not (item and summary_of(course, item, self.out)):
            raise UsageError(f"{name} has not been graded, or the course has changed. Go to the term's page.")
        return item


def course_app(desk: CourseDesk) -> Flask:
    app = local_app(longest_body=1_000_000)

    @app.get("/")
    def home(problem: str = "") -> str:
        problems = [problem, *(updater.problem for updater in desk.catch_up())]
        course = desk.course()
        whole, book = whole_term(course, desk.out), read_class_list(course)
        questions = [(name, each) for name, own in whole.summaries.items() for each in own.taken_in.questions]
        return (
            _templates()
            .get_template("course.html")
            .render(
                term=whole.term,
                gradebook=whole.gradebook,
                questions=questions,
                people=list(dict.fromkeys(person.key for person in book.layout.people)) if book else [],
                problems=list(filter(None, problems)),
                nobody=NOBODY,
                desks=DESKS,
            )
        )

    @app.post("/")
    def grade_again() -> AnyResponse | str:
        try:
            desk.answer(*_changed_answers())
        except _ERRORS as error:
            return home(str(error))
        return redirect("./", HTTPStatus.SEE_OTHER)

    @app.get("/reports/<path:name>")
    def report(name: str) -> Response:
        desk.catch_up()
        folder, _, rest = name.partition("/")
        is_an_assignments = folder in desk.course().items and rest in written_files(desk.out / folder)
        if not (is_an_assignments or name in written_files(desk.out)):
            abort(HTTPStatus.NOT_FOUND)
        content = (desk.out / name).read_bytes()
        if name.endswith(".html"):
            return Response(
                content, mimetype="text/html", headers={"Content-Security-Policy": _REPORT_POLICY}
            )
        return Response(
            content, mimetype="application/octet-stream", headers={"Content-Disposition": "attachment"}
        )

    @app.get("/course.css")
    def style() -> Response:
        return Response(_templates().get_template("course.css").render(), mimetype="text/css")

    for error in _ERRORS:
        app.register_error_handler(error, _refusal)
    _mount_desks(app, desk)
    return app


def _changed_answers() -> tuple[dict[str, str], dict[str, str]]:
    """By name and by file. Only what was changed on this page is taken, so an old tab undoes nothing."""
    form, files = request.form, {}
    names: dict[str, str] = {}
    for number in form.getlist("question"):
        who, was = form[f"who-{number}"], form[f"was-{number}"]
        is_by_name, was_by_name = f"always-{number}" in form, f"was-always-{number}" in form
        if who == was and (not who or is_by_name == was_by_name):
            continue
        files[form[f"file-{number}"]] = "" if is_by_name else who
        if is_by_name or was_by_name:
            label = form[f"name-{number}"]
            answer = who if is_by_name else ""
            if names.setdefault(label, answer) != answer:
                raise UsageError(f"Work signed “{label}” cannot always be two students'. Untick its boxes.")
    return names, files


def _mount_desks(app: Flask, desk: CourseDesk) -> None:
    own_routes = app.wsgi_app

    def dispatch(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        parts = environ["PATH_INFO"].split("/", 3)
        if len(parts) < 4 or parts[1] != DESKS:
            return own_routes(environ, start_response)
        try:
            routes = desk.app_for(parts[2].encode("latin-1").decode(errors="replace"))
        except _ERRORS as error:
            return _refusal(error)(environ, start_response)
        below = {"SCRIPT_NAME": f"{environ['SCRIPT_NAME']}/{DESKS}/{parts[2]}", "PATH_INFO": f"/{parts[3]}"}
        return routes(environ | below, start_response)

    app.wsgi_app = dispatch  # type: ignore[method-assign]


def _refusal(error: Exception) -> Response:
    return Response(str(error), HTTPStatus.CONFLICT, mimetype="text/plain")


@cache
def _templates() -> Environment:
    reports = plain_environment()
    loaders = [
        FileSystemLoader([Path(__file__).with_name("templates"), TEMPLATES]),
        *filter(None, [reports.loader]),
    ]
    return reports.overlay(loader=ChoiceLoader(loaders), bytecode_cache=None)
