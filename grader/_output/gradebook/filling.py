"""Put results into a gradebook.

Results come in; a filled copy of the file goes out, with who is missing. A mark is entered only where
exactly one finished mark fits a student who is neither excused nor locked.
Each mark left out gets a sentence saying why.
"""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from grader._intake.platforms import identify
from grader._model.naming import Naming
from grader._model.results import Result
from grader._model.submission import Skipped
from grader._output.points import from_the_teacher

from .layouts import GradebookLayout, Person, Points, is_mark
from .matching import Doubt, RosterMatcher
from .table import CsvTable

# Around every comment, so that none starts as a formula and a second run replaces only the first's words.
_START, _END = "Autograder:", "[end]"
_WHOLE = re.compile(rf"{_START}(?:(?!{_START})[^\r\n<])*?{re.escape(_END)}")
_WITHOUT_END = re.compile(rf"{_START}(?: Everything passed\.|[^\r\n<]*)")

_GROUPS_UNKNOWN = (
    "This work was handed in by groups, and the gradebook does not say who is in them. Each mark is in one "
    "member's row, from which Canvas gives it to the rest. To fill every row, and to see who handed in "
    "nothing, add --roster with the group set's own CSV from Canvas."
)
_WOULD_SPREAD = (
    "Canvas would give it to their whole group. After the import, have the assignment grade each student "
    "individually, and enter it."
)


@dataclass(frozen=True)
class Filled:
    data: bytes | None  # the copy to import; None for a roster
    missing: tuple[str, ...]  # who handed in nothing
    unsure: tuple[str, ...]  # a sentence for each mark that was left out
    entered: int = 0
    changed: int = 0  # of those, the marks that replaced a different one
    remarks: tuple[str, ...] = ()  # sentences for the teacher to read before importing
    cells: Mapping[int, Mapping[int, str]] = field(default_factory=dict)  # the new ones, by line and column


@dataclass(frozen=True)
class Gradebook:
    table: CsvTable
    layout: GradebookLayout
    naming: Naming
    settled: Mapping[str, str] = field(default_factory=dict)  # a person's key, by the file that is theirs

    def matcher(self) -> RosterMatcher:
        return RosterMatcher(self.layout, self.naming, self.settled)

    def people_for(self, results: Sequence[Result]) -> dict[int, tuple[Person, ...]]:
        """By each result's position, where the match is certain. A team's result has several."""
        matches = enumerate(map(self.matcher().match, results))
        return {index: match for index, match in matches if not isinstance(match, Doubt)}

    def fill(
        self,
        results: Sequence[Result],
        skipped: Sequence[Skipped] = (),
        by_hand: Mapping[Person, Result] | None = None,
    ) -> Filled:
        """Enter the results, and the marks that the teacher gave `by_hand` to people with none of their own.

        With `skipped`, a student whose files were all left out is not said to have handed in nothing.
        """
        matcher, unsure = self.matcher(), []
        claims: dict[Person, list[Result]] = defaultdict(list)
        doubted: set[Person] = set()
        by_canvas_groups = False
        for result in [*results, *_left_out(results, skipped, self.naming)]:
            match = matcher.match(result)
            if isinstance(match, Doubt):
                unsure.append(_explain(result, match))
                doubted.update(match.candidates)
            else:
                by_canvas_groups |= matcher.is_canvas_group(result, match)
                for person in match:
                    claims[person].append(result)
        absent = (person for person in self.layout.people if person not in claims and person not in doubted)
        missing = tuple(person.name for person in absent if person.expected and not self.is_excused(person))
        if by_canvas_groups and not self._has_teams:
            missing = ()
            unsure.append(_GROUPS_UNKNOWN)
        by_hand = by_hand or {}
        for person, result in by_hand.items():
            if by_canvas_groups and not self._is_whole_groups_mark(person, by_hand):
                unsure.append(f"Your mark for {_describe(person)} was not entered: {_WOULD_SPREAD}")
            else:
                claims[person] = [result]
        changes, out_of, unfinished = {}, set(), []
        for person, theirs in claims.items():
            if obstacle := self._obstacle(person, theirs):
                unsure.append(obstacle)
            elif theirs[0].unmarked:  # out of the column's points, it would count as full marks or as none
                unfinished.append(person.name)
            else:
                changes[person.row.line] = self._cells(person, theirs[0])
                out_of.add(theirs[0].max_score)
        if (grade := self.layout.grade) is None:
            return Filled(None, missing, tuple(unsure))
        had_one = (p for p in self.layout.people if p.row.line in changes and is_mark(p.row[grade]))
        marks = ((person.name, person.row[grade], changes[person.row.line][grade]) for person in had_one)
        replaced = [
            f"Changed: {name}, from {old} to {new}." for name, old, new in marks if _value(old) != _value(new)
        ]
        capped = [
            f"{person.name} has more than full marks. Moodle skips such a grade, so the most was entered."
            for person, theirs in claims.items()
            if person.row.line in changes and self._is_capped(theirs[0])
        ]
        return Filled(
            self.table.changed(changes),
            missing,
            tuple(unsure),
            entered=len(changes),
            changed=len(replaced),
            remarks=(*replaced, *capped, *self._remarks(out_of, unfinished)),
            cells=changes,
        )

    @property
    def _has_teams(self) -> bool:
        return any(person.teams for person in self.layout.people)

    def _is_whole_groups_mark(self, person: Person, by_hand: Mapping[Person, Result]) -> bool:
        """Whether everyone who is in a group with this person has been given the same mark."""
        group = [other for other in self.layout.people if set(other.teams) & set(person.teams)]
        same = (other in by_hand and by_hand[other].score == by_hand[person].score for other in group)
        return self._has_teams and all(same)

    def _remarks(self, out_of: set[float], unfinished: Sequence[str]) -> Iterator[str]:
        if unfinished:
            yield f"Not entered, as a hand-marked line is still empty: {', '.join(unfinished)}."
        for most in sorted(out_of):
            yield _scale(most, self.layout.points)
        if locked := [_describe(person) for person in self.layout.people if person.locked]:
            yield f"Locked in Moodle, and left alone: {', '.join(locked)}."
        if self.layout.unread_locks:
            yield (
                f"The column {self.layout.unread_locks!r} seems to lock some rows, in words that the grader "
                "does not know. They were filled like the rest, but Moodle will skip them."
            )
        if self.layout.platform == "moodle":
            yield (
                "To import a second time, download a fresh worksheet and fill that: "
                "Moodle skips a grade that has changed since the worksheet was downloaded."
            )

    def _obstacle(self, person: Person, results: Sequence[Result]) -> str | None:
        who, files = _describe(person), ", ".join(result.file or "your override" for result in results)
        if len(results) > 1:
            return f"{who} fits more than one submission, so none was used: {files}."
        if results[0].score is None:
            return f"{who} has no mark: {files} was not graded."
        if self.is_excused(person):
            return f"{who} is excused, so the mark for {files} was not entered."
        if person.locked:
            return f"{who} is locked in Moodle, so the mark for {files} was not entered."
        return None

    def is_excused(self, person: Person) -> bool:
        return self.layout.grade is not None and person.row[self.layout.grade].upper() in ("EX", "EXCUSED")

    def _is_capped(self, result: Result) -> bool:
        return self.layout.platform == "moodle" and (result.score or 0) > result.max_score

    def _cells(self, person: Person, result: Result) -> dict[int, str]:
        cells = {}
        if self.layout.grade is not None:
            score = result.max_score if self._is_capped(result) else result.score or 0
            cells[self.layout.grade] = _mark(score, result.max_score, self.layout.points)
        if self.layout.feedback is not None:
            feedback = _feedback(result)
            if not self.table.stored.is_unicode:  # it is HTML, which can spell any character in ASCII
                feedback = feedback.encode("ascii", "xmlcharrefreplace").decode()
            cells[self.layout.feedback] = _merged(person.row.as_written(self.layout.feedback), feedback)
        return cells


def _left_out(results: Sequence[Result], skipped: Sequence[Skipped], naming: Naming) -> Iterator[Result]:
    accounted_for = {
        origin.identity for result in results if (origin := identify(result.file.split("/"), naming))
    }
    for item in skipped:
        origin = identify(item.file.split("/"), naming)
        if origin and (student := origin.student or origin.id) and origin.identity not in accounted_for:
            accounted_for.add(origin.identity)
            yield Result(item.file, student, None, 0, student_id=origin.id, platform=origin.platform)


def _describe(person: Person) -> str:
    return f"{person.name} (line {person.row.line})"


def _explain(result: Result, doubt: Doubt) -> str:
    maybe = f"; it may be {' or '.join(map(_describe, doubt.candidates))}" if doubt.candidates else ""
    return f"{result.student} ({result.file}) was not matched: {doubt.reason}{maybe}."


def _scale(most: float, points: Points | None) -> str:
    if not (points and points.possible):
        return f"Marks are out of {most:g}, not scaled: the file gives no points for this column."
    if points.possible == most:
        return f"Marks are out of {most:g}, as the column is."
    unit = "point" if points.possible == 1 else "points"
    return f"Marks out of {most:g} were scaled to the column's {points.possible:g} {unit}."


def _mark(score: float, out_of: float, points: Points | None) -> str:
    if points and points.possible and out_of:
        score *= points.possible / out_of
    text = f"{score:.2f}".rstrip("0").rstrip(".")
    return text.replace(".", points.decimal_separator) if points else text


def _value(mark: str) -> float | str:
    try:
        return float(mark.replace(",", "."))
    except ValueError:
        return mark


def _feedback(result: Result) -> str:
    messages = [finding.message for finding in result.findings if not finding.hidden]
    if not messages and result.passed and result.partial:
        messages = ["No mistake was found but not everything could be checked."]
    elif not messages and result.automatic_score is not None:
        messages = ["Everything passed." if result.passed else "Some points were not earned."]
    if result.adjustments or result.comments:
        messages += from_the_teacher(result)
    text = " ".join("".join(c if c.isprintable() else " " for c in " ".join(messages)).split())
    # Messages quote what a program printed. Moodle shows it as HTML, and a spreadsheet that splits
    # on the wrong delimiter would start a new cell after a comma or a semicolon.
    text = re.sub(r'([,;]"*)(?=[=+@-])', r"\1 ", html.escape(text, quote=False))
    text = text.replace(_START, "Autograder").replace(_END, "(end)")
    return f"{_START} {text} {_END}"


def _merged(comment: str, feedback: str) -> str:
    """The teacher's comment, with the feedback in place of an earlier run's or else after it."""
    if earlier := _WHOLE.search(comment) or _WITHOUT_END.search(comment):
        return comment[: earlier.start()] + feedback + comment[earlier.end() :]
    return f"{comment} {feedback}" if comment.strip() else feedback
