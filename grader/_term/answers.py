"""who-is-who.yaml: what the teacher has said about work that the class list does not settle."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from grader._assignment.documents import Document, parse_documents
from grader._assignment.slips import Conventions
from grader._files import write_atomically
from grader._intake.text import read_text
from grader._review.splicing import spliced
from grader._review.who_is_who import Answers

from .course_file import Course

_FORMAT = 1
_CONVENTIONS = Conventions(prose=(), prose_below=("names", "files"), most_bytes=2_000_000)
_HEADING = "# Whose work is whose, as answered in `grader review`. Delete a line to be asked again.\n"


class _AnswersKeys(Struct, forbid_unknown_fields=True):
    format: int = _FORMAT
    names: dict[str, str] = {}
    files: dict[str, str] = {}


def answers_file(course: Course) -> Path:
    return course.root / "who-is-who.yaml"


def read_answers(course: Course) -> Answers:
    path = answers_file(course)
    keys = _document(path, _text_of(path)).convert(_AnswersKeys)
    return Answers(keys.names, keys.files)


def save_answers(course: Course, names: Mapping[str, str], files: Mapping[str, str]) -> None:
    """An empty answer takes back an earlier one. The rest of the file stays as it was typed."""
    path = answers_file(course)
    text = _text_of(path) or _HEADING
    old = _document(path, text).data
    new = {"format": _FORMAT} | old
    for key, given in (("names", names), ("files", files)):
        new[key] = {label: who for label, who in (old.get(key, {}) | dict(given)).items() if who}
    text = spliced(text, old, {key: value for key, value in new.items() if value})
    _document(path, text).convert(_AnswersKeys)
    write_atomically(path, text.encode(), durably=True)


def _text_of(path: Path) -> str:
    return read_text(path, _CONVENTIONS.most_bytes) if path.exists() else ""


def _document(path: Path, text: str) -> Document:
    document, *others = parse_documents(path, text, _CONVENTIONS) or [Document(path, {}, {(): 1})]
    if others:
        raise others[0].error("this file is one set of `key: value` lines. Join this to the first.")
    if isinstance(document.data, dict) and str(document.data.get("format", _FORMAT)) != str(_FORMAT):
        raise document.error(f"this grader reads `format: {_FORMAT}`. Install a newer one.", "format")
    return document
