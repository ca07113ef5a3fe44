"""Settles whose each hand-in is, by the class list and the teacher's answers, before anything is played.

Files that are one person's become attempts. Nothing is guessed: in a course, work that fits no one, or two,
becomes a question for the teacher.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace as replace_in

from grader._intake import names
from grader._intake.attempts import as_attempts, is_a_copy
from grader._intake.files import is_zip
from grader._model.results import Result
from grader._model.submission import Skipped, Submission
from grader._output.gradebook import Gradebook
from grader._output.gradebook.layouts import Person
from grader._output.gradebook.matching import NOBODY, Doubt, plain_id

from .record import version_of
from .recording import every_attempt

_MOST_LINES_SHOWN, _LONGEST_LINE = 6, 120


@dataclass(frozen=True)
class Answers:
    """Each gives a person's key on the class list, or `NOBODY`."""

    names: Mapping[str, str] = field(default_factory=dict)  # for all work with that name on it
    files: Mapping[str, str] = field(default_factory=dict)  # for one version of one file


class Question(Struct, frozen=True):
    """One file that the class list does not settle."""

    file: str
    opening: str  # its first lines
    saved: str
    signed: str  # the name that was found on it
    candidates: tuple[str, ...]  # the keys of those whom it could be by
    suggested: tuple[str, ...]  # those, or else any whose name starts alike
    file_label: str  # what an answer about this file alone is kept under
    name_label: str  # the same for all work with this name; empty where that could be two people's
    is_name_enough: bool  # no other student's work here has it, and it is no mere title
    answer: str = ""
    is_answered_by_name: bool = False


class Settled(NamedTuple):
    submissions: list[Submission]
    skipped: list[Skipped]
    questions: list[Question]


def joined_by_row(
    submissions: Sequence[Submission], skipped: Sequence[Skipped], book: Gradebook
) -> tuple[list[Submission], list[Skipped]]:
    """Outside a course the list may be of one class among several, so only files side by side are joined."""
    finder = _Finder(book)
    lots: dict[object, list[Submission]] = defaultdict(list)
    for each in submissions:
        found = None if each.platform else finder.find(each)
        is_one_person = isinstance(found, tuple) and len(found) == 1
        lots[(found, _folder_in_download(each.file)) if is_one_person else each.file].append(each)
    return _joined(list(lots.values()), skipped, trust_folders=False)


def settle(
    submissions: Sequence[Submission],
    skipped: Sequence[Skipped],
    book: Gradebook,
    answers: Answers,
    root: str,
) -> Settled:
    """For a course, whose list is the whole class. `root` is the folder of hand-ins."""
    finder, questions = _Finder(book), []
    sharing = Counter(each.student for each in submissions)
    lots: dict[object, list[Submission]] = defaultdict(list)
    for found in submissions:
        for each in [found] if found.platform else _apart(found):
            rows = finder.find(each)
            if isinstance(rows, Doubt):
                question = finder.question(each, rows, root, is_alone=sharing[each.student] == 1)
                questions.append(finder.answered(question, answers))
                key = questions[-1].answer
            else:
                key = rows[0].key if len(rows) == 1 and not each.platform else ""
            if each.platform or key == NOBODY:
                lots[key, found.file].append(replace(each, row=key))
            elif person := finder.person(key):
                lots[key].append(finder.as_theirs(each, person))
            else:  # namesakes' files must not hide each other while they wait
                may_be_two = isinstance(rows, Doubt) and len(rows.candidates) > 1
                lots["", each.file if may_be_two else found.file].append(each)
    attempts = {each.file for each in every_attempt(submissions) if not each.platform}
    others = [each for each in skipped if each.file not in attempts]
    latest, left_out = _joined(list(lots.values()), others, trust_folders=True)
    # Each download from Drive holds the one before, so its copies are not worth a mention.
    is_plain = not any(each.platform for each in submissions)
    return Settled(latest, [each for each in left_out if not (is_plain and is_a_copy(each))], questions)


def _apart(latest: Submission) -> list[Submission]:
    return [replace(each, attempts=1, earlier=()) for each in every_attempt([latest])]


def _joined(
    lots: Sequence[Sequence[Submission]], skipped: Sequence[Skipped], trust_folders: bool
) -> tuple[list[Submission], list[Skipped]]:
    """One submission from each lot."""
    submissions, reasons = [], {each.file: each for each in skipped}
    for lot in lots:
        if len(lot) == 1:
            submissions.append(lot[0])
            continue
        latest, others = as_attempts([each for one in lot for each in _apart(one)], trust_folders)
        submissions.append(latest)
        reasons |= {each.file: each for each in others}
        reasons.pop(latest.file, None)
    return sorted(submissions, key=lambda each: each.file), [reasons[file] for file in sorted(reasons)]


def _folder_in_download(file: str) -> tuple[str, ...]:
    """The same for one folder in two downloads."""
    folders = file.split("/")[:-1]
    zips = [depth for depth, part in enumerate(folders[:-1], 1) if is_zip(part)]
    return tuple(folders[zips[0] :] if zips else folders)


class _Finder:
    def __init__(self, book: Gradebook) -> None:
        self._matcher, self._people, self._naming = book.matcher(), book.layout.people, book.naming
        self._namesakes = Counter(tuple(sorted(names.words(person.name))) for person in self._people)

    def person(self, key: str) -> Person | None:
        return self._matcher.person(key) if key else None

    def find(self, work: Submission) -> tuple[Person, ...] | Doubt:
        found = self._matcher.match(
            Result(work.file, work.student, None, 0, student_id=work.student_id, platform=work.platform)
        )
        if work.platform or not isinstance(found, Doubt):
            return found
        fits = self._by_id(work, found) or self._by_section(work, found) or self._in_longer_name(work)
        return tuple(fits) if len(fits) == 1 else found

    def _by_id(self, work: Submission, doubt: Doubt) -> list[Person]:
        """Those whose id or login is all the name that it has, or is beside a name that could be theirs."""
        on_it = re.split(r"[^\w@.]+|_", f"{names.stem(work.file)} {_first_line(work)}")
        marks = {plain_id(each) for each in on_it if len(each) > 2}
        return [
            person
            for person in self._people
            if plain_id(work.student) in _ids(person) or (person in doubt.candidates and marks & _ids(person))
        ]

    def _by_section(self, work: Submission, doubt: Doubt) -> list[Person]:
        """Of those with its very name, the ones in the section that its folder is named for."""
        folders = {tuple(names.words(names.stem(folder))) for folder in work.file.split("/")[:-1]}
        named = [
            each for each in doubt.candidates if names.spellings(each.name) & names.spellings(work.student)
        ]
        return [each for each in named if each.section and tuple(names.words(each.section)) in folders]

    def _in_longer_name(self, work: Submission) -> list[Person]:
        """As in `ada_lovelace_redo.py`. If the first line has the longer name too, it is somebody else's."""
        if names.agreed(work.name, work.source, self._naming):
            return []
        whole_names = (person for person in self._people if len(names.words(person.name)) > 1)
        own = set(names.words(work.student))
        return [person for person in whole_names if set(names.words(person.name)) < own]

    def as_theirs(self, work: Submission, person: Person) -> Submission:
        """Under the name on the class list, with the id too if that name is not theirs alone."""
        is_shared = self._namesakes[tuple(sorted(names.words(person.name)))] > 1
        return replace(
            work,
            student=person.name,
            student_id=(person.id or person.section) if is_shared else work.student_id,
            row=person.key,
            signed=work.student if work.student != person.name else "",
        )

    def question(self, work: Submission, doubt: Doubt, root: str, is_alone: bool) -> Question:
        within = [part for part in work.file.removeprefix(f"{root}/").split("/")[:-1] if not is_zip(part)]
        lines = work.source.split("\n")[:_MOST_LINES_SHOWN]
        is_a_title = not (work.platform or work.student_id) and self._is_only_the_files_name(work)
        suggested = doubt.candidates or self._start_alike(work.student)
        seems_a_name = bool(suggested or work.student_id or names.is_id(work.student)) and not is_a_title
        return Question(
            file=work.file,
            opening="\n".join(line[:_LONGEST_LINE] for line in lines).rstrip(),
            saved=work.handed_in or work.saved[: len("2026-03-09 14:05")],
            signed=work.student,
            candidates=tuple(person.key for person in doubt.candidates),
            suggested=tuple(person.key for person in suggested),
            file_label=f"{posixpath.join(*within, work.name)} {version_of(work.code)}",
            name_label=self._name_label(work),
            is_name_enough=is_alone and seems_a_name,
        )

    def _start_alike(self, name: str) -> list[Person]:
        starts = {word[:3] for word in names.words(name)}
        return [each for each in self._people if starts & {word[:3] for word in names.words(each.name)}]

    def answered(self, question: Question, answers: Answers) -> Question:
        """An answer that names no one on today's list is asked again."""
        given = (answers.files.get(question.file_label, ""), answers.names.get(question.name_label, ""))
        for is_by_name, key in enumerate(given):
            person = self.person(key)
            if person or names.words(key) == [NOBODY]:
                answer = person.key if person else NOBODY
                return replace_in(question, answer=answer, is_answered_by_name=bool(is_by_name))
        return question

    def _name_label(self, work: Submission) -> str:
        """A name that fits two is never remembered, unless the student adds something of their own to it."""
        if work.student_id and work.platform != "moodle":  # Moodle's is new for each assignment
            return f"{work.student} ({work.student_id})"
        own = set(names.words(work.student))
        if sum(own <= set(names.words(person.name)) for person in self._people) < 2:
            return work.student
        in_file_name = names.words(self._naming.topic.sub(" ", names.stem(work.name)))
        added = [
            word for word in in_file_name if word not in own and names.marks_a_student(word, self._naming)
        ]
        return " ".join([work.student, *added]) if added else ""

    def _is_only_the_files_name(self, work: Submission) -> bool:
        """As `untitled.py` is, which next week may be another student's."""
        if self._naming.mentioned_in(work.name) and work.student != posixpath.basename(work.file):
            return False
        return set(names.words(work.student)) <= set(names.words(posixpath.basename(work.file)))


def _ids(person: Person) -> set[str]:
    ids = (*person.other_ids, *(each.partition("@")[0] for each in person.other_ids))
    return set(map(plain_id, ids)) - {""}


def _first_line(work: Submission) -> str:
    return work.source.lstrip()[:200].partition("\n")[0]
