"""One typo and its mend."""

from collections.abc import Sequence
from typing import NamedTuple

from grader._investigate.edits.copies import Copy, Hunk, respelt
from grader._model.evidence import Location
from grader._model.results import Edit


class Fix(NamedTuple):
    line: int
    columns: tuple[int, int] | None
    summary: str
    sentence: str  # for the student
    changes: Sequence[Hunk]
    as_advised: Sequence[Hunk] = ()  # what the student should do, if that would move the lines
    sure: bool = True  # or else it stands only if the program is then right

    def in_file(self, name: str) -> "Fix":
        """With a sentence that names the helper whose lines it counts. The main file has no name."""
        sentence = f"In {name}, {self.sentence[0].lower()}{self.sentence[1:]}"
        return self._replace(sentence=sentence) if name else self

    def location(self, copy: Copy) -> Location:
        edit = Edit(self.summary, copy.difference(copy.changed(self.as_advised or self.changes)))
        return Location(copy.origin(self.line), self.sentence, self.columns, edit=edit)


def in_line(line: int, text: str, start: int, end: int, new: str, summary: str, sentence: str) -> Fix:
    """Something that is only added is pointed at by the character before it."""
    columns = (start, end) if end > start else (max(0, start - 1), max(1, start))
    return Fix(line, columns, summary, sentence, respelt(line, text, start, end, new))
