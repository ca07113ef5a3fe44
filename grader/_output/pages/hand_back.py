"""Feedback for a whole class at once: a zip for Moodle or Canvas, comments to paste, and sheets to print."""

import io
import zipfile
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from grader._model.presentation import Presentation
from grader._model.student_view import StudentView
from grader._output.annotated import annotated
from grader._output.namesakes import distinct_names
from grader._output.short_comment import short_comment

from .rendering import comments_page, sheets_page

_UPLOADS = {
    "gradebook.csv": "Gradebook",
    "hand-back/moodle.zip": "Feedback files for Moodle",
    "hand-back/canvas.zip": "Submissions to re-upload to Canvas",
}


def to_upload(written: Collection[str]) -> dict[str, str]:
    """A title for each of the `written` files that goes to a platform, in the order to send them."""
    titles = {name: title for name, title in _UPLOADS.items() if name in written}
    if "gradebook.csv" in titles and "hand-back/moodle.zip" in titles:
        titles["gradebook.csv"] += " (import gradebook.csv first: after the zip, Moodle would skip its marks)"
    return titles


class HandBack:
    def __init__(self, assignment: str, presentation: Presentation, addresses: Mapping[str, str]) -> None:
        """`addresses` has the name in the platform's zip for each file whose feedback can go there."""
        self._assignment, self._presentation, self._addresses = assignment, presentation, addresses
        self._sheets: list[StudentView] = []
        self._zips: dict[str, tuple[io.BytesIO, zipfile.ZipFile]] = {}

    def add(self, view: StudentView, page: bytes) -> None:
        findings = tuple(replace(finding, game=None) for finding in view.findings)
        rules = tuple(rule for rule in view.rules if rule.score < rule.max_score)
        scenarios = tuple(replace(s, game=None) for s in view.scenarios if s.score < s.max_score)
        self._sheets.append(
            StudentView(replace(view.without_code(), findings=findings, rules=rules, scenarios=scenarios))
        )
        if view.platform and (name := self._addresses.get(view.file)):
            # Canvas gives the file the student's own name for it back, so there it must be a program.
            self._pack(view.platform, name, annotated(view).encode() if view.platform == "canvas" else page)

    def files(self) -> Iterator[tuple[str, bytes]]:
        for platform, (stream, archive) in self._zips.items():
            archive.close()
            yield f"hand-back/{platform}.zip", stream.getvalue()
        texts = (short_comment(view, self._presentation.title) for view in self._sheets)
        comments = zip(distinct_names(self._sheets), texts, strict=True)
        yield "hand-back/comments.html", comments_page(comments, self._assignment, self._presentation)
        yield "hand-back/print.html", sheets_page(self._sheets, self._assignment, self._presentation)

    def _pack(self, platform: str, name: str, data: bytes) -> None:
        if platform not in self._zips:
            stream = io.BytesIO()
            self._zips[platform] = stream, zipfile.ZipFile(stream, "w")
        entry = zipfile.ZipInfo(name)  # with no date, so that the same results give the same bytes
        entry.external_attr = 0o644 << 16
        self._zips[platform][1].writestr(entry, data, zipfile.ZIP_DEFLATED)
