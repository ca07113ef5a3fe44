"""Put results into a gradebook."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader._gradebook.layouts import Layout, Person, Points, is_mark
from grader._gradebook.matching import Doubt, Matcher
from grader._gradebook.table import Table
from grader._intake.platforms import identify
from grader._results import Result
from grader._submission import Skipped

# Around every comment, so that none starts as a formula and a second run replaces only the first's words.
_START, _END = "Autograder:", "[end]"
_WHOLE = re.compile(rf"{_START}(?:(?!{_START})[^\r\n<])*?{re.escape(_END)}")
_WITHOUT_END = re.compile(rf"{_START}(?: Everything passed\.|[^\r\n<]*)")


@dataclass(frozen=True)
class Filled:
    data: bytes | None  # the copy to import; None for a roster
    missing: tuple[str, ...]  # who handed in nothing
    unsure: tuple[str, ...]  # a sentence for each mark that was left out
    entered: int = 0
    changed: int = 0  # of those, the marks that replaced a different one


@dataclass(frozen=True)
class Gradebook:
    table: Table
    layout: Layout

    def fill(self, results: Sequence[Result], skipped: Sequence[Skipped] = ()) -> Filled:
        """With `skipped`, a student whose files were all left out is not said to have handed in nothing."""
        matcher, unsure = Matcher(self.layout), []
        claims: dict[Person, list[Result]] = defaultdict(list)
        doubted: set[Person] = set()
        for result in [*results, *_left_out(results, skipped)]:
            match = matcher.match(result)
            if isinstance(match, Doubt):
                unsure.append(_explain(result, match))
                doubted.update(match.candidates)
            else:
                claims[match].append(result)
        changes = {}
        for person, theirs in claims.items():
            if obstacle := self._obstacle(person, theirs):
                unsure.append(obstacle)
            else:
                changes[person.row.line] = self._cells(person, theirs[0])
        absent = (person for person in self.layout.people if person not in claims and person not in doubted)
        missing = tuple(person.name for person in absent if person.expected and not self._excused(person))
        if (grade := self.layout.grade) is None:
            return Filled(None, missing, tuple(unsure))
        rows = (row for row in self.table.rows if row.line in changes and is_mark(row[grade]))
        changed = sum(_value(row[grade]) != _value(changes[row.line][grade]) for row in rows)
        return Filled(self.table.changed(changes), missing, tuple(unsure), len(changes), changed)

    def _obstacle(self, person: Person, results: Sequence[Result]) -> str | None:
        who, files = _describe(person), ", ".join(result.file for result in results)
        if len(results) > 1:
            return f"{who} fits more than one submission, so none was used: {files}."
        if results[0].score is None:
            return f"{who} has no mark: {files} was not graded."
        if self._excused(person):
            return f"{who} is excused, so the mark for {files} was not entered."
        return None

    def _excused(self, person: Person) -> bool:
        return self.layout.grade is not None and person.row[self.layout.grade].upper() in ("EX", "EXCUSED")

    def _cells(self, person: Person, result: Result) -> dict[int, str]:
        cells = {}
        if self.layout.grade is not None:
            cells[self.layout.grade] = _mark(result, self.layout.points)
        if self.layout.feedback is not None:
            cells[self.layout.feedback] = _merged(
                person.row.as_written(self.layout.feedback), _feedback(result)
            )
        return cells


def _left_out(results: Sequence[Result], skipped: Sequence[Skipped]) -> Iterator[Result]:
    seen = {origin.who for result in results if (origin := identify(result.file.split("/")))}
    for item in skipped:
        origin = identify(item.file.split("/"))
        if origin and origin.who not in seen:
            seen.add(origin.who)
            student = origin.student or origin.id or "An unknown student"
            yield Result(item.file, student, None, 0, student_id=origin.id, platform=origin.platform)


def _describe(person: Person) -> str:
    return f"{person.name} (line {person.row.line})"


def _explain(result: Result, doubt: Doubt) -> str:
    maybe = f"; it may be {' or '.join(map(_describe, doubt.candidates))}" if doubt.candidates else ""
    return f"{result.student} ({result.file}) was not matched: {doubt.reason}{maybe}."


def _mark(result: Result, points: Points | None) -> str:
    score = result.score or 0
    if points and points.possible and result.max_score:
        score *= points.possible / result.max_score
    text = f"{score:.2f}".rstrip("0").rstrip(".")
    return text.replace(".", points.decimal_mark) if points else text


def _value(mark: str) -> float | str:
    try:
        return float(mark.replace(",", "."))
    except ValueError:
        return mark


def _feedback(result: Result) -> str:
    messages = [finding.message for finding in result.findings if not finding.hidden]
    if not messages:
        messages = ["Everything passed." if result.passed else "Some points were not earned."]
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
