"""Says whose each entry of the review file is. One that fits no one, or two, is an error."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from grader._intake.names import given_name, spellings, words
from grader._model.results import Result
from grader._output.gradebook import Gradebook
from grader._output.gradebook.matching import plain_id

from .file import ReviewFile


class Who(NamedTuple):
    name: str
    id: str | None
    files: tuple[str, ...]
    versions: tuple[str, ...] = ()  # of their programs
    platform: str | None = None
    signed: tuple[str, ...] = ()  # the names on their work, where the class list has another

    def as_result(self) -> Result:
        """Enough to find them in a gradebook."""
        return Result(self.files[-1], self.name, None, 0, student_id=self.id, platform=self.platform)


def _file_name(path: str) -> str:
    return given_name(path.rpartition("/")[2])


class Directory:
    """Everyone that an entry can be about, once each. Those who handed work in keep their positions."""

    def __init__(self, people: Sequence[Who], book: Gradebook | None) -> None:
        enrolled = book.layout.people if book else ()
        # Each one's rows of the class list, by position.
        self.rows = book.people_for([who.as_result() for who in people]) if book else {}
        own_row = {index: theirs[0] for index, theirs in self.rows.items() if len(theirs) == 1}
        taken = set(own_row.values())
        # They have handed in nothing under their own name, and can still be given an extension or a mark.
        self.others = dict(enumerate((row for row in enrolled if row not in taken), len(people)))
        self._people = [*people, *(Who(row.name, row.id, ()) for row in self.others.values())]
        self._exact: dict[str, set[int]] = defaultdict(set)
        self._named: dict[str, set[int]] = defaultdict(set)
        self._once_called: dict[str, set[int]] = defaultdict(set)
        for index, who in enumerate(self._people):
            self._know(index, who.name, (who.id, *who.files))
            # Stored entries can be under an id's letters alone, which is how the student was once shown.
            for name in (*who.signed, re.sub(r"\d", "", who.name)):
                self._once_called["".join(words(name))].add(index)
        for index, row in (own_row | self.others).items():
            self._know(index, row.name, (row.platform_id, *row.other_ids))

    def _know(self, index: int, name: str, ids: Sequence[str | None]) -> None:
        for key in filter(None, ids):
            self._exact[plain_id(key)].add(index)
        for key in spellings(name):
            self._named[key].add(index)

    def key_for(self, index: int) -> str:
        """The plainest that fits only this student."""
        who = self._people[index]
        return next((key for key in (who.name, who.id) if key and self._fits(key) == [index]), who.files[-1])

    def keys(self, file: ReviewFile) -> dict[int, str]:
        """The key of each student who has an entry."""
        found: dict[int, str] = {}
        for key, entry in file.review.students.items():
            fits = self._fits(key) or self._fitted_once(key, entry.version)
            # The page notes which program an entry is about, which tells namesakes apart.
            fits = [index for index in fits if entry.version in self._people[index].versions] or fits
            if len(fits) != 1:
                raise file.document.error(
                    self._two(key, fits) if fits else self._nobody(key), "students", key
                )
            if (other := found.setdefault(fits[0], key)) != key:
                problem = f"`{key}` and `{other}` are the same student. Join the two entries."
                raise file.document.error(problem, "students", key)
        return found

    def _fits(self, key: str) -> list[int]:
        fits = self._exact.get(plain_id(key), set()) | self._named.get("".join(words(key)), set())
        return sorted(fits)

    def _fitted_once(self, key: str, version: str) -> list[int]:
        """Those who went by this name, or whose file lay at this path before a later download or a move."""
        if "/" not in key:
            return sorted(self._once_called.get("".join(words(key)) or key, ()))
        wanted = (_file_name(key), version)
        return [
            index
            for index, who in enumerate(self._people)
            if wanted in zip(map(_file_name, who.files), who.versions, strict=False)
        ]

    def _nobody(self, key: str) -> str:
        close = get_close_matches(key, [who.name for who in self._people], 1)
        fix = f"Did you mean `{close[0]}`? " if close else ""
        return (
            f"no student is called `{key}`, or has that id. {fix}Grade all the class's downloads together, "
            "and give --roster or --gradebook for anyone who has handed in nothing yet."
        )

    def _two(self, key: str, fits: list[int]) -> str:
        own_keys = [self._own_key(index) for index in fits]
        choices = " or ".join(f"`{own}`" for own in own_keys if own)
        fixes = [f"Write {choices} in its place."] if choices else []
        if not all(own_keys):
            fixes.append("To name one who has handed in nothing, give the class list a column of ids.")
        return " ".join([f"`{key}` fits {len(fits)} students.", *fixes])

    def _own_key(self, index: int) -> str:
        who = self._people[index]
        keys = (who.id, *who.files[-1:], who.name)
        return next((key for key in keys if key and self._fits(key) == [index]), "")
