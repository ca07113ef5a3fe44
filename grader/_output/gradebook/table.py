"""A CSV file that can be written again with a few cells changed, and nothing else.

Each row keeps its text as it was stored. So the rows that are not changed, the delimiter, the line ends
and the encoding go out as they came in.
"""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader._errors import UsageError
from grader._intake.diagnose import wrong_format
from grader._intake.source import START_BYTES
from grader._intake.text import Decoded, read_bytes, undamaged

MAX_CSV_BYTES = 20_000_000
HEADER_WITHIN = 20  # rows; a title or a note may come first


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    raw: str

    def __getitem__(self, column: int) -> str:
        return " ".join(self.as_written(column).split())

    def as_written(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def blank(self) -> bool:
        return not "".join(self.cells).strip()

    @property
    def width(self) -> int:
        return max((column + 1 for column, cell in enumerate(self.cells) if cell.strip()), default=0)

    @cached_property
    def titles(self) -> list[str]:
        """The cells as headers, without case, spaces or punctuation."""
        return [re.sub(r"[\W_]", "", cell.casefold()) for cell in self.cells]


@dataclass(frozen=True)
class CsvTable:
    path: Path
    stored: Decoded
    delimiter: str
    rows: tuple[Row, ...]

    def error(self, row: Row, cause: str) -> UsageError:
        return UsageError(f"{self.path}, line {row.line}: {cause}")

    def below(self, header: Row) -> list[Row]:
        """The rows of data. One that is too wide has slipped, and a mark would land in the wrong column."""
        rows = [row for row in self.rows if row.line > header.line and not row.blank]
        for row in rows:
            if row.width > len(header.cells) > 1:
                cause = f"this row has {row.width} cells, but the header has {len(header.cells)}."
                raise self.error(row, f"{cause} Put quotes around any cell with {self.delimiter!r} in it.")
        return [row for row in rows if row.titles != header.titles]

    def changed(self, changes: Mapping[int, Mapping[int, str]]) -> bytes:
        """The file, with new cells given by line and column."""
        text = "".join(
            self._rewrite(row, changes[row.line]) if row.line in changes else row.raw for row in self.rows
        )
        return self.stored.encode(text)

    def _rewrite(self, row: Row, changes: Mapping[int, str]) -> str:
        old = dict(enumerate(row.cells))
        cells = [changes.get(column, old.get(column, "")) for column in range(max(*old, *changes) + 1)]
        out = io.StringIO()
        csv.writer(out, delimiter=self.delimiter).writerow(cells)
        return out.getvalue().removesuffix("\r\n") + row.raw[len(row.raw.rstrip("\r\n")) :]


def readings(path: Path) -> Iterator[CsvTable]:
    """The file as split by each delimiter in turn. The right one is that which gives a known header."""
    data = read_bytes(path, MAX_CSV_BYTES)
    if wrong_format(data[:START_BYTES]):
        fix = "In a spreadsheet, use Save As and choose CSV UTF-8."
        raise UsageError(f"{path}: this is not a CSV file, or is in an unusual encoding. {fix}")
    stored = undamaged(path, data)
    lines = io.StringIO(stored.text, newline="").readlines()

    def lines_holding(delimiter: str) -> int:
        return len([line for line in lines[:HEADER_WITHIN] if delimiter in line])

    for delimiter in sorted(",;\t|", key=lines_holding, reverse=True):
        yield CsvTable(path, stored, delimiter, tuple(_rows(path, lines, delimiter)))


def _rows(path: Path, lines: list[str], delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CSV_BYTES))  # Moodle exports typed entries whole
    reader = csv.reader(lines, delimiter=delimiter)
    start = 0
    try:
        for cells in reader:
            raw = "".join(lines[start : reader.line_num])
            if reader.line_num - start > 1 and raw.count('"') % 2:
                raise csv.Error("a quote is opened and never closed")
            yield Row(start + 1, tuple(cells), raw)
            start = reader.line_num
    except csv.Error as error:
        raise UsageError(f"{path}, line {start + 1}: {error}.") from None
