"""What the page shows. The reports and the review file are read again for each request."""

import hashlib
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from grader._errors import UsageError
from grader._exercises import naming_of
from grader._model.results import Result, Run
from grader._output.gradebook import Gradebook, load_class
from grader._review import file as review_file
from grader._review.belonging import Subject, check_belongs, remember, subject_of_reports
from grader._review.file import Shared
from grader._review.marking import MarkedClass
from grader._review.origin import Origin, read_origin
from grader._review.record import Record, from_here, from_reports, read_record

T = TypeVar("T")


class Desk:
    def __init__(self, out: Path, path: Path | None, shared: Callable[[], Shared] | None = None) -> None:
        """In a course, `shared` reads what that says for this assignment."""
        self.out, self.is_in_course = out, shared is not None
        self.shared: Callable[[], Shared] = shared or dict
        options = self.record().options
        self.path = path or from_here(options.review, out)
        review_file.check_place(self.path, [from_here(each, out) for each in options.graded], out)
        if not self.path.parent.is_dir():
            raise UsageError(f"{self.path}: there is no folder {self.path.parent}.")
        remember(self._checked(self._read()), self.subject())
        self._order: tuple[object, list[int]] = (None, [])
        self._mistakes: dict[str, frozenset[str]] = {}  # by the name of a stored result

    def record(self) -> Record:
        if not (record := _patiently(lambda: read_record(self.out))):
            raise UsageError(
                f"{self.out} holds no reports to review. Run `grader grade` first, or give --out."
            )
        return record

    def marked(self, file: review_file.ReviewFile | None = None) -> MarkedClass:
        record = self.record()
        record = replace(record, options=replace(record.options, review=from_reports(self.path, self.out)))
        return MarkedClass(self.out, record, self._checked(file or self._read()), self._book(record), record)

    def origin(self) -> Origin:
        def whole_origin() -> Origin | None:
            origin = read_origin(self.out)
            return origin if origin and origin.source else None

        return _patiently(whole_origin) or Origin(self.record().run.assignment)

    def subject(self) -> Subject:
        return subject_of_reports(self.origin(), self.out, self.path, self.record())

    def stamp(self) -> str:
        """Changes whenever the review file does."""
        return hashlib.sha256(review_file.text_of(self.path).encode()).hexdigest()

    def reports_are_behind(self) -> bool:
        return not self.origin().holds(self._read().review)

    def order(self, marked: MarkedClass) -> list[int]:
        """Those who need a person first. It stays as it is while the teacher works through it."""
        if self._order[0] != marked.students:
            run = marked.run()
            keys = [
                (
                    min((rank for rank, _ in needs(result, run)), default=99),
                    result.section,
                    result.student.casefold(),
                )
                for result in marked
            ]
            self._order = marked.students, sorted(range(len(keys)), key=keys.__getitem__)
        return self._order[1]

    def who_gets(self, marked: MarkedClass, key: str) -> list[int]:
        """The students whom a comment for everyone reaches, under this key."""
        reached = []
        for index in range(len(marked.students)):
            stored = marked.counted(index).stored
            if stored not in self._mistakes:
                self._mistakes[stored] = marked.mistakes(index)
            if key in self._mistakes[stored]:
                reached.append(index)
        return reached

    def _read(self) -> review_file.ReviewFile:
        return review_file.parse(self.path, review_file.text_of(self.path), self.shared())

    def _checked(self, file: review_file.ReviewFile) -> review_file.ReviewFile:
        """Another assignment can be graded into the folder while the desk is open."""
        check_belongs(file, self.subject(), self.out)
        return file

    def _book(self, record: Record) -> Gradebook | None:
        options = record.options
        gradebook, roster = (self._kept_file(stored) for stored in (options.gradebook, options.roster))
        return load_class(gradebook, roster, naming_of(record.exercise), options.column, marks=options.fills)

    def _kept_file(self, stored: str | None) -> Path | None:
        path = from_here(stored, self.out) if stored else None
        if path and not path.exists():
            raise UsageError(f"{path}: the class was graded with this file, which has gone. Grade it again.")
        return path


def _patiently(read: Callable[[], T | None]) -> T | None:
    """A file of the reports is missing for a moment while they are being replaced."""
    for pause in (0.01, 0.05, 0.2):
        if found := read():
            return found
        time.sleep(pause)
    return read()


def needs(result: Result, run: Run) -> Iterator[tuple[int, str]]:
    """Why a person should look, each with its rank."""
    files = {result.file, *(attempt.file for attempt in result.history)}
    change = result.change
    reasons = (
        result.score is None and "not graded",
        result.look_again and "handed in again since your entry",
        result.typos and "graded past a typo",
        result.partial and "partly checked",
        change and change.after < change.before and f"fell from {change.before} to {change.after}",
        any(not files.isdisjoint(group.files) for group in run.similar) and "look-alike",
        result.unmarked and f"{', '.join(result.unmarked)} not marked",
    )
    return ((rank, reason) for rank, reason in enumerate(reasons) if isinstance(reason, str) and reason)
