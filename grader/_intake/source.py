"""From a file's bytes to the source that is graded."""

import codecs
import io
import re
import tokenize

from grader._intake.diagnose import diagnose, wrong_format
from grader._intake.names import given_name
from grader._intake.text import decode, detect, size_in_words
from grader._submission import Submission

MAX_PROGRAM_BYTES = 500_000
START_BYTES = 1024  # enough to tell a file's format
TOO_BIG = f"larger than the limit of {size_in_words(MAX_PROGRAM_BYTES)} for a program"

_COOKIE = re.compile(r"\A((?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding)([:=][ \t]*)([-\w.]+)", re.ASCII)


def load(file: str, name: str, data: bytes) -> Submission:
    """A submission whose student is still to be worked out."""
    name = given_name(name)
    if unreadable := wrong_format(data[:START_BYTES]):
        return Submission(file, name, "", "", unreadable=unreadable)
    cookie = _COOKIE.match(decode(data[:START_BYTES]))
    declared = cookie[3] if cookie and _is_encoding(cookie[3]) else None
    source = decode(data, declared).rstrip("\0\x1a")  # padding, and DOS's end-of-file mark
    if cookie:
        # The source is stored as UTF-8 from here on. A space disarms "# Intro to coding: Blackjack".
        source = _COOKIE.sub(r"\1\2utf-8" if declared else r"\1 \2\3", source)
    if _python_accepts(data):
        notes: tuple[str, ...] = ()
    elif cookie and not declared:
        notes = (
            f'Python takes "coding{cookie[2]}{cookie[3]}" in a comment at the top for the name of a text '
            "encoding, and refuses to run the file. It was graded anyway. Reword that comment.",
        )
    else:
        notes = (
            f"This file is saved as {_encoding_name(data)}, and Python refuses to run it as it is. "
            "It was graded anyway. Save it as plain UTF-8.",
        )
    return Submission(file, name, "", source, notes=notes, unreadable=diagnose(source))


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


def _python_accepts(data: bytes) -> bool:
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        return "\0" not in data.decode(encoding)[:START_BYTES]
    except (SyntaxError, LookupError, ValueError):
        return False


def _encoding_name(data: bytes) -> str:
    encoding = codecs.lookup(detect(data).encoding).name
    if encoding == "utf-8":
        return "UTF-8 but names another encoding at the top"
    return encoding[:6].upper() if encoding.startswith("utf") else "Windows-1252 (ANSI) or the like"
