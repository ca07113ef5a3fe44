"""Adds an assignment to course.yaml, and leaves the rest of the file as the teacher typed it."""

import re

from grader._assignment.documents import parse_documents
from grader._errors import UsageError
from grader._intake.text import decoded, read_bytes, read_text
from grader._review.editing import encoded_like
from grader._review.splicing import spliced

from .course_file import CONVENTIONS, Course, check_name


def usable_name(wanted: str) -> str:
    """One for an assignment that the teacher has not named."""
    name = "-".join(re.findall(r"[^\W_]+", wanted))[:40].strip("-")
    return f"work-{name}".strip("-") if check_name(name) else name


def check_name_is_free(course: Course | None, name: str) -> None:
    if problem := check_name(name):
        raise UsageError(f"--name: {problem}")
    if course and (item := course.get(name)):
        raise course.error(
            item, "", f"there is an assignment `{item.name}` already. Give another with --name."
        )


def with_item(course: Course, name: str, use: str, hand_ins: str) -> bytes:
    """The new contents of the course's file."""
    path, old = course.document.path, course.document.data
    stored = read_bytes(path, CONVENTIONS.most_bytes)
    new = old | {"assignments": old["assignments"] | {name: {"use": use, "hand_ins": hand_ins}}}
    text = spliced(read_text(path, CONVENTIONS.most_bytes), old, new)
    if not decoded(stored).is_unicode:  # if its letters were misread, a save would make that permanent
        raise UsageError(f"{path} is not saved as UTF-8. Open it in your editor, and save it as UTF-8.")
    if [each.data for each in parse_documents(path, text, CONVENTIONS)] != [new]:
        raise course.document.error("an assignment cannot be added here. Add it in an editor.", "assignments")
    return encoded_like(text, stored)
