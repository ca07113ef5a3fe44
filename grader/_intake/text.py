"""Text files as editors and spreadsheets save them.

The bytes alone decide, never what the text looks like: UTF-16 if it has a byte-order mark, else UTF-8 if
it can be, else the Western encoding of Windows or of an old Mac. A file that contradicts itself is damaged.
"""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader._errors import UsageError

MAX_TEXT_BYTES = 1_000_000
HAS_NULS = "binary data, or text in UTF-32 or in UTF-16 with no byte-order mark"

_BOMS = {codecs.BOM_UTF8: "UTF-8", codecs.BOM_UTF16_LE: "UTF-16LE", codecs.BOM_UTF16_BE: "UTF-16BE"}
# No Western word is all accented letters. Russian, Greek or Chinese is, if it is read as Windows-1252.
_NOT_WESTERN = re.compile(r"(?<!\w)[^\W\x00-\x7f]{3,}(?!\w)")


@dataclass(frozen=True)
class Decoded:
    """Text with its own line ends, and what it takes to store it the same way again."""

    text: str
    encoding: str
    bom: bytes = b""
    damage: str = ""  # what is wrong with the file; `text` then has U+FFFD for what could not be read

    @property
    def is_unicode(self) -> bool:
        return self.encoding.lower().startswith("utf")

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.encoding)


def decoded(data: bytes) -> Decoded:
    """Any bytes as text. For a teacher's own file use `undamaged`, so that no damage is ever written back."""
    if not data.startswith(codecs.BOM_UTF8):
        with suppress(UnicodeDecodeError):  # most files are plain UTF-8, and the library is slow to import
            return Decoded(data.decode(), "utf-8")
    from ftfy import guess_bytes

    bom = next((mark for mark in _BOMS if data.startswith(mark)), b"")
    if damaged := _damaged(data, bom):
        return damaged
    text, encoding = guess_bytes(data)
    return Decoded(text.removeprefix("\ufeff"), _BOMS.get(bom, encoding), bom)


def _damaged(data: bytes, bom: bytes) -> Decoded | None:
    """The file, if its mark or some of its characters say that it is Unicode, and others are not."""
    encoding, body = _BOMS.get(bom, "UTF-8"), data[len(bom) :]
    try:
        body.decode(encoding)
    except UnicodeDecodeError as error:
        if bom or not body.decode(encoding, "ignore").isascii():
            line = plain_lines(body[: error.start].decode(encoding)).count("\n") + 1
            damage = f"it is saved as {encoding}, but line {line} has a character that is not {encoding}"
            return Decoded(body.decode(encoding, "replace"), encoding, bom, damage)
    return None


def undamaged(path: Path, data: bytes) -> Decoded:
    """Raises `UsageError` for a file that cannot be read without losing something."""
    stored = decoded(data)
    if stored.damage:
        fix = "Type that character again in an editor, and save the file as UTF-8."
        raise UsageError(f"{path}: this file is damaged: {stored.damage}. {fix}")
    if "\0" in stored.text:
        raise UsageError(f"{path}: this file is {HAS_NULS}. Save it as UTF-8.")
    if not stored.is_unicode and (word := _NOT_WESTERN.search(stored.text)):
        line = plain_lines(stored.text[: word.start()]).count("\n") + 1
        raise UsageError(
            f"{path}, line {line}: this file is not saved as UTF-8, and does not say which alphabet "
            "it is in. Open it in the program that made it, and save it as UTF-8."
        )
    return stored


def decode(data: bytes) -> str:
    """Any bytes as text, with "\\n" line ends and no BOM."""
    return plain_lines(decoded(data).text)


def plain_lines(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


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
    return plain_lines(undamaged(path, read_bytes(path, limit)).text)


def size_in_words(size: int) -> str:
    return f"{size // 1_000_000:,} MB" if size >= 1_000_000 else f"{size // 1000} kB"
