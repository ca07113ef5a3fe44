"""Decides the name under which each student's feedback goes into a platform's zip.

A platform finds the student by the numbers in that name. Feedback is left out, with a remark, where the
platform would ignore it or could give it to someone else.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from grader._intake.names import is_python, spellings
from grader._intake.platforms import Provenance, identify
from grader._model.naming import Naming
from grader._model.results import Result
from grader._output.text import visible

from .marking import MarkedClass


class Addresser:
    def __init__(self, marked: MarkedClass, naming: Naming) -> None:
        self.addresses: dict[str, str] = {}  # by each result's file
        self._remarks: list[str] = []
        self._may_be_teams: list[str] = []
        self._marked, self._naming = marked, naming
        graded = [attempt.file for student in marked.students for attempt in student.attempts]
        self._uploads = self._canvas_uploads([*graded, *(each.file for each in marked.run().skipped)])
        people = marked.book.layout.people if marked.book and marked.book.layout.platform == "moodle" else ()
        self._participants = {person.platform_id: person for person in people}

    def add(self, index: int, result: Result) -> None:
        if result.platform == "moodle":
            self._add_for_moodle(index, result)
        elif result.platform == "canvas":
            self._add_for_canvas(index, result)

    def remarks(self) -> Iterator[str]:
        """Who was left out, and why."""
        yield from self._remarks
        if self._may_be_teams:
            which = f"no page for {', '.join(self._may_be_teams)}" if self.addresses else "no pages"
            yield (
                f"Moodle gets {which} in a zip: a download does not say whether a name is a team's, and "
                "Moodle can give a team's page to another student. Give the worksheet as --gradebook."
            )

    def _add_for_moodle(self, index: int, result: Result) -> None:
        # Teams and participants are numbered apart, and some releases read a team's number as a person's.
        other = self._participants.get(result.student_id)
        if other and other not in self._marked.rows(index):
            self._remarks.append(
                f"The page for {result.student} is not in moodle.zip: Moodle could give it to {other.name}, "
                f"who also has the number {result.student_id}. Attach it in Moodle yourself."
            )
            return
        if not self._is_accounted_for(index, result):
            self._may_be_teams.append(result.student)
            return
        name = re.sub(r"[_/\\]", " ", visible(result.student)).strip(" .~")
        self.addresses[result.file] = f"{name}_{result.student_id}_assignsubmission_file/feedback.html"

    def _is_accounted_for(self, index: int, result: Result) -> bool:
        """Whether the worksheet has the student or team, or else the name is known to be one person's."""
        rows = self._marked.rows(index)
        if self._participants:
            return bool(rows)
        is_anonymous = result.student == f"Participant {result.student_id}"  # a team keeps its name
        return is_anonymous or any(spellings(row.name) & spellings(result.student) for row in rows)

    def _add_for_canvas(self, index: int, result: Result) -> None:
        # Canvas knows only the latest attempt's files, whichever attempt counts.
        latest = self._marked.students[index].file
        origin = identify(latest.split("/"), self._naming)
        if result.source and origin and self._is_current(origin) and (name := _canvas_name(latest, origin)):
            self.addresses[result.file] = name
        else:
            remark = f"Canvas cannot take {result.student}'s feedback from a zip. Send their page."
            self._remarks.append(remark)

    def _is_current(self, origin: Provenance) -> bool:
        """Whether the file is in the download that has the student's newest upload."""
        theirs = self._uploads[origin.id]
        newest = max((each.serial for each in theirs), default=0)
        return any(each.serial == newest and each.download == origin.download for each in theirs)

    def _canvas_uploads(self, files: Iterable[str]) -> dict[str | None, list[Provenance]]:
        uploads = defaultdict(list)
        for file in files:
            origin = identify(file.split("/"), self._naming)
            if origin and origin.platform == "canvas":
                uploads[origin.id].append(origin)
        return uploads


def _canvas_name(file: str, origin: Provenance) -> str:
    """The file's own name, less what would mislead Canvas. Empty for one that cannot be sent back."""
    *folders, name = file.split("/")
    who, numbers, own = name.partition(f"_{origin.id}_{origin.serial}_")
    if not (numbers and is_python(name) and len(folders) == len(origin.download)):
        return ""
    # Canvas takes the first two numbers for the ids, even one that is a group's name.
    who = "_".join(f"n{word}" if word.isdigit() else word for word in who.split("_"))
    if own.rpartition("_")[2].startswith("link"):  # it would be taken for a web address
        own = "feedback.py"
    return who + numbers + own
