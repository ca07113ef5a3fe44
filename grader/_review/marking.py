"""A graded class, with the teacher's word applied. Results are read from the cache one at a time."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from grader._batch.store import read_result
from grader._errors import GraderError
from grader._exercises import presentation_of
from grader._grading.review import reviewed, withheld
from grader._model.mistakes import names_for
from grader._model.results import PastAttempt, Resubmission, Result, Run
from grader._model.review import Entry
from grader._model.submission import Skipped
from grader._output.gradebook import Gradebook
from grader._output.gradebook.layouts import Person
from grader._output.text import clip

from . import sections
from .entries import Directory, Who
from .file import ReviewFile
from .hand_in_times import HandInTimes, about_lateness
from .record import CACHE, Attempt, Record, Student
from .recording import earlier_selves

_UNKNOWN = "unknown"  # as a version
_NO_PROGRAM = "none"  # likewise


class MarkedClass:
    def __init__(
        self, out: Path, record: Record, file: ReviewFile, book: Gradebook | None, last: Record | None
    ) -> None:
        """`last` is the record of the reports that the teacher has been reading."""
        self._cache, self._record = out / CACHE, record
        self.review, self.from_course, self._overruled = file.review, file.from_course, file.overruled
        settled = {
            each.file: student.row for student in record.students for each in student.attempts if student.row
        }
        self.book = book and replace(book, settled=settled)
        self.students, self.presentation = record.students, presentation_of(record.exercise)
        self._directory = Directory([_who(student) for student in self.students], self.book)
        self._keys = self._directory.keys(file)
        self._folders = sections.from_folders(self.students)
        self._pins = dict(self._pinned(last.pins if last else {}, earlier_selves(self.students, last)))

    def __iter__(self) -> Iterator[Result]:
        return map(self.result, range(len(self.students)))

    def key(self, index: int) -> str:
        """Of the student's entry, or for a new one."""
        return self._keys.get(index) or self._directory.key_for(index)

    def entry(self, index: int) -> Entry:
        return self.review.students[self._keys[index]] if index in self._keys else Entry()

    def rows(self, index: int) -> tuple[Person, ...]:
        """The student's row of the class list, or the rows of a team's members."""
        return self._directory.rows.get(index, ())

    def extensions(self) -> dict[Person, str]:
        """The own due date of each person on the class list who has one, and no submission."""
        others = self._directory.others.items()
        dates = {person: self.entry(index).extension or person.extension for index, person in others}
        return {person: date for person, date in dates.items() if date}

    def offered_time(self, index: int) -> str:
        """The date of the student's file, if that is after the due date and nothing is charged for it."""
        return self._times(index).offered(self.students[index].attempts[-1])

    def by_hand(self) -> dict[Person, Result]:
        """A result for each person on the class list who has an override, and no submission of their own."""
        results = {}
        for index, person in self._directory.others.items():
            if (entry := self.entry(index)).override:
                most = self._read(self.students[0].attempts[-1]).max_score
                empty = Result("", person.name, None, most, student_id=person.id, section=person.section)
                results[person] = reviewed(replace(empty, attempts=0), self.review, entry, None, False)
        return results

    def counted(self, index: int) -> Attempt:
        """The attempt that counts: the best after any late penalty, and the latest of equals."""
        times = self._times(index)
        return max(reversed(self._may_count(index)), key=lambda attempt: times.marks(attempt)[0])

    def _may_count(self, index: int) -> Sequence[Attempt]:
        attempts = self.students[index].attempts
        return attempts[-1:] if self.review.attempts == "latest" or attempts[-1].score is None else attempts

    def written_for(self, index: int) -> str:
        """The version of the program that the student's entry is about."""
        entry = self.entry(index)
        if not entry.is_about_the_code:
            return self.counted(index).version
        return entry.version or self._pins[self._keys[index]][1]

    def result(self, index: int) -> Result:
        student, attempt, times = self.students[index], self.counted(index), self._times(index)
        automatic = self._read(attempt)
        stale = self.written_for(index) != attempt.version
        result = reviewed(
            automatic, self.review, self.entry(index), times.cost(attempt), stale, attempt.version
        )
        if not self.entry(index).override and (doubt := times.doubt(self._may_count(index))):
            result = withheld(result, doubt)
        history = (PastAttempt(a.file, a.score, a is attempt) for a in student.attempts)
        when = times.of(attempt)
        return replace(
            result,
            attempts=student.count,
            handed_in="" if when.known == "at the latest" else when.time,
            section=next((row.section for row in self.rows(index)), "") or self._folders[index],
            history=tuple(history) if len(student.attempts) > 1 else (),
            change=_change(
                student, automatic if attempt is student.attempts[-1] else self._read(student.attempts[-1])
            ),
            look_again=self._look_again(index) if stale else "",
        )

    def mistakes(self, index: int) -> frozenset[str]:
        """Each key of `everyone` whose comment the student would get."""
        findings = self._read(self.counted(index)).findings
        return frozenset(name for finding in findings for name in names_for(finding))

    def latest(self, file: str) -> Result:
        """The automatic result of the student whose latest attempt this is."""
        return self._read(next(student.attempts[-1] for student in self.students if student.file == file))

    def record(self) -> Record:
        students = tuple(map(self._with_worksheets_time, range(len(self.students))))
        return msgspec.structs.replace(self._record, students=students, pins=self._pins)

    def _with_worksheets_time(self, index: int) -> Student:
        """The worksheet will have lost this time once the student has handed in again."""
        *earlier, latest = self.students[index].attempts
        time = self._times(index).in_worksheet or latest.in_worksheet
        latest = msgspec.structs.replace(latest, in_worksheet=time)
        return msgspec.structs.replace(self.students[index], attempts=(*earlier, latest))

    def run(self) -> Run:
        """With the files that count, where the best attempt is not the latest."""
        instead = {s.file: self.counted(n).file for n, s in enumerate(self.students)}
        instead = {latest: best for latest, best in instead.items() if latest != best}
        skipped = list(self._record.run.skipped)
        for latest, best in instead.items():
            skipped = [Skipped(s.file, s.reason.replace(latest, best)) for s in skipped if s.file != best]
            skipped.append(
                Skipped(latest, f"a later attempt with a lower mark; this student's program is {best}")
            )
        return replace(self._record.run, skipped=tuple(sorted(skipped, key=lambda each: each.file)))

    def remarks(self, results: Sequence[Result]) -> Iterator[str]:
        """What the review file asks for that has had no effect."""
        counted = ((self._times(index), self.counted(index)) for index in range(len(self.students)))
        yield from about_lateness(self.review.late, counted)
        yield from self._about_entries()
        for key in self._overruled:
            yield f"The review gives its own `{key}`, so that counts, and not the one in course.yaml."
        made = {name for result in results for finding in result.findings for name in names_for(finding)}
        for mistake, text in self.review.everyone.items():
            if mistake not in made:
                # A mistake's own words can name a hidden scenario, and students may read a workflow's log.
                yield f"Nobody gets your comment “{clip(text, 60)}”, as nobody has its mistake now."

    def _about_entries(self) -> Iterator[str]:
        """Points need a mark to be added to, and a comment needs a page."""
        for index, key in self._keys.items():
            entry = self.entry(index)
            if index in self._directory.others:
                name = self._directory.others[index].name
                who = name if key == name else f"{name} ({key})"
                if entry.override:
                    points = entry.override.points
                    yield f"{who} has no submission of their own, and gets your mark of {points:g}."
                elif entry.is_about_the_code:
                    yield f"{who} has no submission of their own, so your entry needs an `override` to count."
            elif self.counted(index).score is None and not entry.override and (entry.adjust or entry.marks):
                name = self.students[index].name
                yield f"{name} was not graded, so your points need an `override` to count."

    def _read(self, attempt: Attempt) -> Result:
        if result := read_result(self._cache / Path(attempt.stored).name):
            return replace(result, file=attempt.file)
        raise GraderError(f"{self._cache}: the result for {attempt.file} has gone. Run `grader grade` again.")

    def _times(self, index: int) -> HandInTimes:
        return HandInTimes(self.students[index], self.entry(index), self.rows(index), self.review.late)

    def _pinned(
        self, pins: Mapping[str, tuple[str, str]], before: Mapping[str, Student]
    ) -> Iterator[tuple[str, tuple[str, str]]]:
        """An entry that was typed by hand names no version. It is about what the last reports showed."""
        for index, key in self._keys.items():
            entry = self.entry(index)
            digest = _digest(entry)
            if index in self._directory.others:
                yield key, (digest, _NO_PROGRAM)
                continue
            student, now = self.students[index], self.counted(index).version
            if key in pins and pins[key][0] == digest:
                yield key, pins[key]
            elif earlier := before.get(student.file):
                was_there = any(attempt.version == now for attempt in earlier.attempts)
                yield key, (digest, now if was_there else earlier.attempts[-1].version)
            else:
                yield key, (digest, now if student.count == 1 else _UNKNOWN)

    def _look_again(self, index: int) -> str:
        written = {
            _UNKNOWN: "may have been written about another version of this program",
            _NO_PROGRAM: "was written before this program was handed in",
        }.get(self.written_for(index), "was written about another version of this program")
        return (
            f"Your entry {written}. It still counts. If it "
            f"should, confirm it in `grader review`, or give it `version: {self.counted(index).version}`."
        )


def _digest(entry: Entry) -> str:
    """Of what an entry says about the code. Stored reports hold these, so the fields must stay the same."""
    adjust = [{"points": each.points, "reason": each.reason} for each in entry.adjust]
    comments = [{"text": each.text, "line": each.line, "code": each.code} for each in entry.comments]
    said = msgspec.json.encode([adjust, entry.override, comments, entry.marks])
    return hashlib.sha256(said).hexdigest()[:16]


def _who(student: Student) -> Who:
    files = tuple(attempt.file for attempt in student.attempts)
    versions = tuple(attempt.version for attempt in student.attempts)
    return Who(student.name, student.id, files, versions, student.platform, student.signed)


def _change(student: Student, latest: Result) -> Resubmission | None:
    before = student.replaced or next(reversed(student.attempts[:-1]), None)
    if not before or before.score is None or latest.score is None:
        return None
    passed = {rule.rule for rule in latest.rules if rule.status == "passed"}
    fixed = tuple(message for rule, message in before.findings if rule in passed)
    return Resubmission(before.score, latest.score, fixed) if fixed or before.score != latest.score else None
