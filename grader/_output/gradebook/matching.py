"""Decide whose row a result belongs in. Anything short of certain is handed back as a doubt."""

import difflib
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from grader._intake.names import from_file_name, run_spelling, spellings, words
from grader._intake.platforms import identify
from grader._model.naming import Naming
from grader._model.results import Result

from .layouts import GradebookLayout, Person

NOBODY = "nobody"  # in place of a person's key, for work by no one on the class list


@dataclass(frozen=True)
class Doubt:
    reason: str
    candidates: tuple[Person, ...] = ()


class RosterMatcher:
    def __init__(
        self, layout: GradebookLayout, naming: Naming, settled: Mapping[str, str] | None = None
    ) -> None:
        """`settled` has a person's key for each file whose owner is already known."""
        self._naming, self._settled = naming, settled or {}
        self._by_key: dict[str, list[Person]] = defaultdict(list)
        self._platform = layout.platform
        self._by_platform_id: dict[str, list[Person]] = defaultdict(list)
        self._by_id: dict[str, list[Person]] = defaultdict(list)
        self._by_name: dict[str, list[Person]] = defaultdict(list)
        self._by_team: dict[str, list[Person]] = defaultdict(list)
        self._words = [(set(words(person.name)), person) for person in layout.people]
        for person in layout.people:
            self._by_key[person.key].append(person)
            self._by_platform_id[plain_id(person.platform_id or "")].append(person)
            for key in {
                plain_id(form) for each in person.other_ids for form in (each, each.partition("@")[0])
            }:
                self._by_id[key].append(person)
            for key in spellings(person.name):
                self._by_name[key].append(person)
            for key in {"".join(words(team)) for team in person.teams} - {""}:
                self._by_team[key].append(person)

    def match(self, result: Result) -> tuple[Person, ...] | Doubt:
        """The student's row, or the row of each member of a team."""
        if key := self._settled.get(result.file):
            if key == NOBODY:
                return ()
            if person := self.person(key):
                return (person,)
        if members := self._members(result):
            return members
        found = self._one_row(result)
        return found if isinstance(found, Doubt) else (found,)

    def person(self, key: str) -> Person | None:
        """The one person with this key, id or name. A key outlasts a change to the spelling of its name."""
        if len(self._by_key.get(key, ())) == 1:
            return self._by_key[key][0]
        name, _, detail = key.removesuffix(")").partition(" (")
        own_id = plain_id(detail or name)
        with_the_id = [*self._by_platform_id.get(own_id, []), *self._by_id.get(own_id, [])] if own_id else []
        if detail:  # a namesake is someone else, and so is a stranger who has that number in another system
            fits = [person for person in with_the_id if set(words(name)) & set(words(person.name))]
        else:
            fits = with_the_id or self._by_name.get("".join(words(name)), [])
        people = set(self._by_key.get(key) or fits)
        return people.pop() if len(people) == 1 else None

    def _members(self, result: Result) -> tuple[Person, ...]:
        if result.platform == "gradescope":  # it gives each member's name
            rows = [self._by_name.get("".join(words(name)), []) for name in result.student.split(" and ")]
            is_team = len(rows) > 1 and all(len(theirs) == 1 for theirs in rows)
            return tuple(theirs[0] for theirs in rows) if is_team else ()
        if result.platform not in ("moodle", "canvas") or not self._by_team:
            return ()
        # These two file a team's work under the team's name, which the class list has beside each member.
        # The path has the whole name, even where its first word looks like a login.
        origin = identify(result.file.split("/"), self._naming)
        team = origin.label.rpartition("_")[0] if origin else result.student
        members = tuple(self._by_team.get("".join(words(team)), ()))
        if result.platform == "canvas":  # the id beside the name is one member's
            with_the_id = self._by_platform_id.get(plain_id(result.student_id or ""), [])
            return members if set(with_the_id) <= set(members) else ()
        return members

    def is_canvas_group(self, result: Result, rows: tuple[Person, ...]) -> bool:
        """Whether Canvas has filed the work under a name that is not that of the student with its id."""
        return result.platform == self._platform == "canvas" and (
            len(rows) > 1 or (result.file not in self._settled and not _agrees(result, rows[0]))
        )

    def row_of(self, person: Person) -> Person | None:
        """The row for someone from another list of the class."""
        by_id = [row for each in person.other_ids for row in self._by_platform_id.get(plain_id(each), [])]
        named = self._by_name.get("".join(words(person.name)), [])
        rows = [row for row in named if row in by_id] or named or by_id
        return rows[0] if len(set(rows)) == 1 else None

    def _one_row(self, result: Result) -> Person | Doubt:
        named = self._named(result)
        key = plain_id(result.student_id or "")
        if key and self._platform and result.platform == self._platform:
            return self._by_own_id(result, self._by_platform_id.get(key, []), named)
        # Ids from two systems can be equal by chance, so a number also needs the name to agree.
        people = [p for p in self._by_id.get(key, []) if key and (not key.isdigit() or _agrees(result, p))]
        if len(people) == 1 and named and people[0] not in named:
            return Doubt("its id and its name point to different rows", (*people, *named))
        people = people or named
        if len(people) == 1:
            return people[0]
        if people:
            return Doubt("more than one row fits", tuple(people))
        return Doubt("no row has this name", self._similar(result.student))

    def _named(self, result: Result) -> list[Person]:
        """The rows with the student's name. Where no platform gave it, the file's name counts too."""
        called = [result.student]
        if not result.platform:
            file = result.file.rpartition("/")[2]
            in_file = from_file_name(file, self._naming) or ""
            if len(words(in_file)) > 1:
                called.append(in_file)
        people = [person for name in called for person in self._by_name.get("".join(words(name)), [])]
        if not people and not result.platform:
            # The roster knows that a word which was taken for a remark on the work is part of a name.
            own = set(words(result.student))
            people = [p for theirs, p in self._words if own < theirs and run_spelling(file, p.name)]
        return list(dict.fromkeys(people))

    def _by_own_id(self, result: Result, people: list[Person], named: list[Person]) -> Person | Doubt:
        if len(people) != 1:
            count = "more than one" if people else "no"
            return Doubt(f"{count} row has the id {result.student_id}", tuple(people or named))
        # In Moodle, a team's number can equal some other student's.
        if self._platform == "moodle" and not _agrees(result, people[0]):
            return Doubt(f"the row with the id {result.student_id} has another name", (*people, *named))
        return people[0]

    def _similar(self, name: str) -> tuple[Person, ...]:
        own = set(words(name))
        close = difflib.get_close_matches("".join(words(name)), self._by_name, cutoff=0.85)
        people = [person for theirs, person in self._words if own and (own <= theirs or theirs <= own)]
        return tuple(dict.fromkeys(people + [person for key in close for person in self._by_name[key]]))


def plain_id(text: str) -> str:
    """An id without what a spreadsheet does to numbers."""
    text = text.strip().casefold()
    number = re.fullmatch(r"""['="]*(\d+|\d{1,3}(?:[,. ]\d{3})+)(?:[.,]00?)?"?""", text)
    return re.sub(r"\D", "", number[1]).lstrip("0") if number else text


def _agrees(result: Result, person: Person) -> bool:
    # The whole row is searched, as blind marking puts the name in another column.
    own = "".join(words(result.student))
    if own in "".join(words(" ".join(person.row.cells))):
        return True
    # A download may put a username or a group beside the name.
    return own in spellings(person.name) or run_spelling(result.student, person.name) is not None
