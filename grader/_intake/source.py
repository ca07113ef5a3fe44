"""From a file's bytes to the source that is graded.

The source comes out with "\\n" line ends, and runs when stored as UTF-8, whatever its `coding:` comment
said. A file that Python would refuse only for its encoding is graded all the same, with a note.
"""

import re
import tokenize

from grader._model.naming import Naming
from grader._model.submission import Submission

from .diagnose import diagnose, wrong_format
from .names import given_name
from .text import decode, decoded, plain_lines, size_in_words

MAX_PROGRAM_BYTES = 500_000
START_BYTES = 1024  # enough to tell a file's format
TOO_BIG = f"larger than the limit of {size_in_words(MAX_PROGRAM_BYTES)} for a program"

_PADDING = "\0\x1a"  # the second is DOS's end-of-file character
_IS_PADDED = (
    "This file ends in characters that cannot be seen, and Python refuses to run it as it is. "
    "It was graded anyway. Copy your code into a new file."
)
_UNREAD_IN_CODE = re.compile(r"^[^#\n]*\ufffd", re.MULTILINE)
_CODING_COMMENT = re.compile(
    r"\A(?P<start>(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding)(?P<sign>[:=][ \t]*)(?P<name>[-\w.]+)", re.ASCII
)


def load(file: str, name: str, data: bytes, naming: Naming) -> Submission:
    """A submission whose student is still to be worked out."""
    name = given_name(name)
    if unreadable := wrong_format(data[:START_BYTES]):
        return Submission(file, name, "", "", unreadable=unreadable)
    source, notes = program_text(data)
    if source.endswith(tuple(_PADDING)):
        source, notes = source.rstrip(_PADDING), notes or (_IS_PADDED,)
    unreadable = diagnose(source, naming)
    return Submission(file, name, "", source, notes=notes, unreadable=unreadable, refused=bool(notes))


def program_text(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The source, and a note if Python would refuse the file as it is saved."""
    pythons_reading = _as_python_reads(data)
    source = decode(data) if pythons_reading is None else pythons_reading
    comment = _CODING_COMMENT.match(source[:START_BYTES])
    if comment and _is_encoding(comment["name"]):
        source = _CODING_COMMENT.sub(r"\g<start>\g<sign>utf-8", source)  # as it is stored from here on
    elif comment:
        # A space after the word disarms "# Intro to coding: Homework".
        source = _CODING_COMMENT.sub(r"\g<start> \g<sign>\g<name>", source)
    return source, (_why_python_refuses(data, comment),) if pythons_reading is None else ()


def _is_encoding(name: str) -> bool:
    try:
        # Rules out the codecs that rewrite text, such as rot13 and unicode_escape.
        return rb"#a+\n".decode(name) == r"#a+\n"
    except (LookupError, ValueError):
        return False


def _as_python_reads(data: bytes) -> str | None:
    """None if Python would refuse the file."""
    # Unlike Python itself, `tokenize` wants these lines to be UTF-8, and to end in a line feed.
    top = [line.decode(errors="replace").encode() + b"\n" for line in data[:START_BYTES].splitlines()[:2]]
    try:
        encoding, _ = tokenize.detect_encoding(iter(top).__next__)
        text = plain_lines(data.decode(encoding, "replace"))
    except (SyntaxError, LookupError, ValueError):
        return None
    if "\0" in text[:START_BYTES] or not _is_encoding(encoding):
        return None
    if text == plain_lines(data.decode(encoding, "ignore")):
        return text
    # In a file that says it is UTF-8, Python does not look at the bytes of a comment.
    says_utf_8 = encoding == "utf-8-sig" or (encoding == "utf-8" and _CODING_COMMENT.match(text))
    if says_utf_8 and not _UNREAD_IN_CODE.search(text):
        return decode(data)
    return None


def _why_python_refuses(data: bytes, comment: re.Match[str] | None) -> str:
    if comment and not _is_encoding(comment["name"]):
        return (
            f'Python takes "coding{comment["sign"]}{comment["name"]}" in a comment at the top for the name '
            "of a text encoding, and refuses to run the file. It was graded anyway. Reword that comment."
        )
    stored = decoded(data)
    if stored.damage:
        return (
            f"This file is damaged: {stored.damage}. Python refuses to run it as it is. "
            "It was graded anyway. Type that character again, and save the file as plain UTF-8."
        )
    if not stored.is_unicode:
        saved_as = "Windows-1252 (ANSI) or the like"
    elif stored.encoding.startswith("UTF-16"):
        saved_as = "UTF-16"
    else:
        saved_as = "UTF-8 but names another encoding at the top"
    return (
        f"This file is saved as {saved_as}, and Python refuses to run it as it is. "
        "It was graded anyway. Save it as plain UTF-8."
    )
