"""Text files as editors and spreadsheets save them."""

import codecs
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader._errors import UsageError

MAX_TEXT_BYTES = 1_000_000

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


class Decoded(NamedTuple):
    """Text with its own line ends, and what it takes to store it the same way again."""

    text: str
    encoding: str
    mark: bytes = b""


def detect(data: bytes, declared: str | None = None) -> Decoded:
    """Decode any bytes. `declared` is tried when they are not Unicode."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return Decoded(data[len(mark) :].decode(encoding, "replace"), encoding, mark)
    for guess in filter(None, (_unmarked_utf16(data), "utf-8", declared, "cp1252")):
        with suppress(UnicodeError, LookupError):
            return Decoded(data.decode(guess), guess)
    return Decoded(data.decode("latin-1"), "latin-1")


def decode(data: bytes, declared: str | None = None) -> str:
    """Decode any bytes, with "\\n" line ends and no byte-order mark."""
    text = detect(data, declared).text.lstrip("\ufeff")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    data = read_start(path, limit + 1)
    if len(data) > limit:
        raise UsageError(f"{path}: the file is larger than the limit of {size_in_words(limit)}.")
    return data


def read_start(path: Path, size: int) -> bytes:
    try:
        if path.exists() and not path.is_file():  # opening a pipe would wait for ever
            raise UsageError(f"{path}: this is {'a folder, not a' if path.is_dir() else 'no ordinary'} file.")
        with path.open("rb") as stream:
            return stream.read(size)
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}.") from None


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    return decode(read_bytes(path, limit))


def size_in_words(size: int) -> str:
    return f"{size // 1_000_000:,} MB" if size >= 1_000_000 else f"{size // 1000} kB"


def _unmarked_utf16(data: bytes) -> str | None:
    # Mostly-ASCII text in UTF-16 has a zero in every other byte.
    even, odd = data[0:200:2], data[1:200:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 and letters.count(0) < len(letters) / 10:
            return encoding
    return None
