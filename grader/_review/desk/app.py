"""The desk's routes. Pages are drawn here; their script sends changes, and then takes in a fresh copy."""

from collections.abc import Callable
from http import HTTPStatus
from typing import TypeVar

import msgspec
from flask import Flask, Response, abort, request

from grader._errors import GraderError, UsageError
from grader._exercises import presentation_of
from grader._local_server import local_app
from grader._output.pages import rendering
from grader._review.editing import Refused, Written, edit
from grader._review.file import ReviewFile
from grader._review.marking import MarkedClass
from grader._review.publishing import look_alikes

from . import changes, pages
from .state import Desk
from .updating import Updater

T = TypeVar("T")

_REPORT_POLICY = "frame-ancestors 'none'"  # a report has the rest of its policy in its own head


def desk_app(desk: Desk, updater: Updater) -> Flask:
    app = local_app(longest_body=1_000_000)

    def edited(change: Callable[[ReviewFile, Written], T]) -> T:
        return edit(desk.path, desk.subject(), change, desk.shared())

    @app.get("/")
    @app.get("/index.html")  # where a report's link to the class leads
    def everyone() -> str:
        return pages.class_list(desk, updater.problem)

    @app.get("/student")
    def student() -> str:
        marked = desk.marked()
        return pages.student(desk, marked, _asked_for(marked), updater.problem)

    @app.get("/report")
    def report() -> Response:
        marked = desk.marked()
        result = marked.result(_asked_for(marked))
        return _standalone(rendering.instructor_page(result, marked.run().assignment, marked.presentation))

    @app.get("/look-alikes.html")
    def alike() -> Response:
        return _standalone(look_alikes(desk.marked()))

    @app.get("/reports/<path:name>")
    def hand_back(name: str) -> Response:
        updater.if_behind()
        if updater.problem:
            raise Refused(f"The reports could not be updated, and hold old marks. {updater.problem}")
        if name not in pages.files_to_hand_back(desk.out):
            abort(HTTPStatus.NOT_FOUND)
        content = (desk.out / name).read_bytes()
        if name.endswith(".html"):
            return _standalone(content)
        saved_as = {"Content-Disposition": f"attachment; filename={name.rpartition('/')[2]}"}
        return Response(content, mimetype="application/octet-stream", headers=saved_as)

    @app.get("/stamp.txt")
    def stamp() -> Response:
        return _text(desk.stamp(), HTTPStatus.OK)

    @app.get("/desk.css")
    def style() -> Response:
        return Response(pages.style(presentation_of(desk.record().exercise)), mimetype="text/css")

    @app.get(f"/<any{pages.SCRIPTS}:name>")
    def script(name: str) -> Response:
        return Response((pages.TEMPLATES / name).read_bytes(), mimetype="text/javascript")

    @app.post("/change")
    def save() -> Response:
        change = _body(changes.Change)
        outcome = edited(lambda file, new: changes.make(change, desk.marked(file), new))
        updater.soon()
        return _json(outcome)

    @app.post("/confirm")
    def confirm() -> Response:
        viewing = _body(changes.Viewing)
        edited(lambda file, new: changes.confirm(viewing, desk.marked(file), new))
        updater.soon()
        return _json(None)

    @app.post("/publish")
    def write_reports() -> Response:
        _body(dict)
        return _json(updater.now())

    for error in (Refused, UsageError, GraderError, OSError, msgspec.MsgspecError):
        app.register_error_handler(error, lambda error: _text(str(error), HTTPStatus.CONFLICT))
    return app


def _asked_for(marked: MarkedClass) -> int:
    for index, student in enumerate(marked.students):
        if any(attempt.file == request.args.get("file") for attempt in student.attempts):
            return index
    abort(_text("That file is not in the class now. Go back to the list.", HTTPStatus.NOT_FOUND))


def _body(schema: type[T]) -> T:
    """It must be JSON, which a form on another site cannot send."""
    if not request.is_json:
        abort(HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
    return msgspec.json.decode(request.get_data(), type=schema)


def _json(answer: object) -> Response:
    return Response(msgspec.json.encode(answer), mimetype="application/json")


def _text(text: str, status: int) -> Response:
    return Response(text, status, mimetype="text/plain")


def _standalone(page: bytes) -> Response:
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": _REPORT_POLICY})
