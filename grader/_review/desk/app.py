"""The desk's routes. Pages are drawn here, and the script only sends changes and fetches the page again."""

from functools import cache
from http import HTTPStatus
from pathlib import Path

import msgspec
from flask import Flask, Response, abort, request
from jinja2 import ChoiceLoader, Environment, FileSystemLoader

from grader._errors import GraderError, UsageError
from grader._exercises import presentation_of
from grader._local_server import local_app
from grader._model.presentation import Presentation
from grader._output.namesakes import distinct_names
from grader._output.pages import rendering
from grader._output.pages.listing import listing
from grader._review.editing import Refused, Written, edit
from grader._review.file import ReviewFile
from grader._review.marking import MarkedClass
from grader._review.publishing import look_alikes, outline

from .state import Desk, earlier_comments, needs
from .steps import Step, apply, value_at
from .updating import Updater

_REPORT_POLICY = "frame-ancestors 'none'"  # a report has the rest of its policy in its own head


class _Change(msgspec.Struct):
    step: Step
    student: str | None = None  # their file; the step's place is then inside their entry
    version: str = ""  # of the program on the page


def desk_app(desk: Desk, updater: Updater) -> Flask:
    app = local_app(longest_body=100_000)

    @app.get("/")
    def everyone() -> str:
        marked = desk.marked()
        results, run = list(map(outline, marked)), marked.run()
        names = distinct_names(results)
        rows = [
            (n, names[n], results[n], [why for _, why in needs(results[n], run)]) for n in desk.order(marked)
        ]
        return _page("everyone.html", desk, marked, rows=rows, remarks=list(marked.remarks(results)))

    @app.get("/student")
    def student() -> str:
        marked = desk.marked()
        index = _index(marked, request.args.get("file"))
        result, order, run = marked.result(index), desk.order(marked), marked.run()
        place = order.index(index)
        groups = [n for n, group in enumerate(run.similar, 1) if marked.students[index].file in group.files]
        return _page(
            "one.html",
            desk,
            marked,
            result=result,
            file=marked.students[index].file,
            version=marked.counted(index).version,
            entry=msgspec.to_builtins(marked.entry(index)),
            source=listing(result.source),
            lines=result.source.split("\n"),
            reasons=[why for _, why in needs(result, run)],
            groups=groups,
            place=place,
            neighbours=[
                marked.students[order[n]].file if 0 <= n < len(order) else None
                for n in (place - 1, place + 1)
            ],
            reusable=earlier_comments(marked.review),
        )

    @app.get("/report")
    def report() -> Response:
        marked = desk.marked()
        result = marked.result(_index(marked, request.args.get("file")))
        return _standalone(rendering.instructor_page(result, marked.run().assignment, marked.presentation))

    @app.get("/index.html")  # where the report's link to the class leads
    def back() -> str:
        return everyone()

    @app.get("/look-alikes.html")
    def alike() -> Response:
        return _standalone(look_alikes(desk.marked()))

    @app.get("/desk.<any(css, js):kind>")
    def asset(kind: str) -> Response:
        text = _templates(presentation_of(desk.record().identity)).get_template(f"desk.{kind}").render()
        return Response(text, mimetype="text/css" if kind == "css" else "text/javascript")

    @app.post("/change")
    def save() -> str:
        wanted = msgspec.json.decode(_json_body(), type=_Change)

        def change(file: ReviewFile, values: Written) -> None:
            for step in _steps(desk, file, wanted):
                apply(step, values, value_at(msgspec.to_builtins(file.review), step.place))

        edit(desk.path, desk.subject(), change)
        updater.soon()
        return "Saved."

    @app.post("/publish")
    def write_reports() -> Response:
        _json_body()
        return _text("\n".join(updater.now()), HTTPStatus.OK)

    for error in (Refused, UsageError, GraderError, OSError, msgspec.MsgspecError):
        app.register_error_handler(error, lambda error: _text(str(error), HTTPStatus.CONFLICT))
    return app


def _steps(desk: Desk, file: ReviewFile, wanted: _Change) -> list[Step]:
    marked, step = desk.marked(file), wanted.step
    if wanted.student is None:
        if step.place[:1] not in (["late"], ["attempts"], ["hand_marked"], ["everyone"]):
            raise Refused("that is not a setting.")
        return [step]
    index = next((n for n, student in enumerate(marked.students) if student.file == wanted.student), None)
    if index is None or marked.counted(index).version != wanted.version:
        raise Refused(
            "the class has been graded again, and this is no longer the program that counts. Reload."
        )
    entry = ["students", marked.key(index)]
    was = value_at(msgspec.to_builtins(marked.entry(index)), ["version"])
    own = Step(step.action, [*entry, *step.place], step.value, step.was)
    if step.place == ["version"]:
        return [Step("set", own.place, wanted.version, was)]
    # Only the teacher's confirmation moves an entry to a new version.
    return [own, Step("set", [*entry, "version"], marked.written_for(index), was)]


def _index(marked: MarkedClass, file: str | None) -> int:
    for index, student in enumerate(marked.students):
        if any(attempt.file == file for attempt in student.attempts):
            return index
    abort(_text("That file is not in the class now. Go back to the list.", HTTPStatus.NOT_FOUND))


def _json_body() -> bytes:
    """A form on another site cannot send JSON."""
    if not request.is_json:
        abort(HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
    return request.get_data()


def _text(text: str, status: int) -> Response:
    return Response(text, status, mimetype="text/plain")


def _standalone(page: bytes) -> Response:
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": _REPORT_POLICY})


def _page(template: str, desk: Desk, marked: MarkedClass, **facts: object) -> str:
    review = msgspec.to_builtins(marked.review)
    page = _templates(marked.presentation).get_template(template)
    return page.render(desk=desk, run=marked.run(), review=review, **facts)


@cache
def _templates(presentation: Presentation) -> Environment:
    pages = rendering.environment(presentation)
    loaders = [FileSystemLoader(Path(__file__).with_name("templates")), *filter(None, [pages.loader])]
    return pages.overlay(loader=ChoiceLoader(loaders), bytecode_cache=None)
