"""From a file's bytes to the source that is graded.

The source comes out with "\\n" line ends, and runs when stored as UTF-8, whatever its `coding:` comment
said. A file that Python would refuse only for its encoding is graded all the same, with a note.
"""

import io
import re
import tokenize

from grader._model.naming import Naming
from grader._model.submission import Submission

from .diagnose import diagnose, wrong_format
from .names import given_name
from .text import ENCODINGS, decode, detect, plain_lines, size_in_words

MAX_PROGRAM_BYTES = 500_000
START_BYTES = 1024  # enough to tell a file's format
TOO_BIG = f"larger than the limit of {size_in_words(MAX_PROGRAM_BYTES)} for a program"

_PADDING = "\0\x1a"  # the second is DOS's end-of-file character
_IS_PADDED = (
    "This file ends in characters that cannot be seen, and Python refuses to run it as it is. "
    "It was graded anyway. Copy your code into a new file."
)
_CODING_COMMENT = re.compile(
    r"\A(?P<start>(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding)(?P<sign>[:=][ \t]*)(?P<name>[-\w.]+)", re.ASCII
)


def load(file: str, name: str, data: bytes, naming: Naming) -> Submission:
    """A submission whose student is still to be worked out."""
    name = given_name(name)
    if unreadable := wrong_format(data[:START_BYTES]):
        return Submission(file, name, "", "", unreadable=unreadable)
    pythons_reading = _as_python_reads(data)
    source = decode(data) if pythons_reading is None else pythons_reading
    comment = _CODING_COMMENT.match(source[:START_BYTES])
    if comment and _is_encoding(comment["name"]):
        if pythons_reading is None:
            source = decode(data, (*ENCODINGS, comment["name"]))
        source = _CODING_COMMENT.sub(r"\g<start>\g<sign>utf-8", source)  # as it is stored from here on
    elif comment:
        # A space after the word disarms "# Intro to coding: Homework".
        source = _CODING_COMMENT.sub(r"\g<start> \g<sign>\g<name>", source)
    notes = (_why_python_refuses(data, comment),) if pythons_reading is None else ()
    if source.endswith(tuple(_PADDING)):
        source, notes = source.rstrip(_PADDING), notes or (_IS_PADDED,)
    unreadable = diagnose(source, naming)
    return Submission(file, name, "", source, notes=notes, unreadable=unreadable, refused=bool(notes))


def imports(source: str) -> set[str]:
    """The modules that a source seems to import. It need not compile."""
    found = re.findall(r"^[ \t]*(?:from +(\w+)|import +([\w., ]+))", source, re.MULTILINE)
    return {name for one, many in found for name in re.findall(r"(?:^|,) *(\w+)", one or many)}


def _is_encoding(name: str) -> bool:
    try:
        # Rules out the codecs that rewrite text, such as rot13 and unicode_escape.
        return rb"#a+\n".decode(name) == r"#a+\n"
    except (LookupError, ValueError):
        return False


def _as_python_reads(data: bytes) -> str | None:
    """None if Python would refuse the file."""
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        text = data.decode(encoding)
    except (SyntaxError, LookupError, ValueError):
        return None
    if "\0" in text[:START_BYTES] or not _is_encoding(encoding):
        return None
    return plain_lines(text)


def _why_python_refuses(data: bytes, comment: re.Match[str] | None) -> str:
    if comment and not _is_encoding(comment["name"]):
        return (
            f'Python takes "coding{comment["sign"]}{comment["name"]}" in a comment at the top for the name '
            "of a text encoding, and refuses to run the file. It was graded anyway. Reword that comment."
        )
    return (
        f"This file is saved as {_encoding_name(data)}, and Python refuses to run it as it is. "
        "It was graded anyway. Save it as plain UTF-8."
    )


def _encoding_name(data: bytes) -> str:
    encoding = detect(data).encoding
    if encoding == "utf_8":
        return "UTF-8 but names another encoding at the top"
    if encoding.startswith("utf_16"):
        return "UTF-16"
    if encoding == "utf_32":
        return "UTF-32"
    return "Windows-1252 (ANSI) or the like"
