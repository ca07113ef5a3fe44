"""Lays the teacher's word over an automatic result.

The grader's own mark and findings are kept as they were. Each change is a line with its reason, and the
lines add up to the final mark.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from grader._model.assignment import tidy
from grader._model.mistakes import names_for
from grader._model.results import Adjustment, Comment, Mark, Result
from grader._model.review import Entry, Remark, Review
from grader._source import Place, only


def reviewed(
    result: Result, review: Review, entry: Entry, late: Adjustment | None, stale: bool, version: str = ""
) -> Result:
    """`stale` is whether the entry was written about other code than this, whose `version` is given."""
    comments = list(_for_everyone(result, review))
    for remark in entry.comments:
        comments.append(_placed(remark, result, remark.version != version if remark.version else stale))
    result = replace(result, comments=tuple(comments), late=result.late or late is not None)
    if result.score is None and not entry.override:
        return result
    changes = [
        Adjustment("hand-marked", title, tidy(entry.marks[title]), out_of=tidy(most))
        for title, most in review.hand_marked.items()
        if title in entry.marks
    ]
    changes += [Adjustment("adjustment", "From your teacher", tidy(a.points), a.reason) for a in entry.adjust]
    changes += [late] if late else []
    total = (result.score or 0) + sum(change.points for change in changes)
    # A line that is still empty is left out of both figures, so that it is never taken for a zero.
    unmarked = () if entry.override else tuple(t for t in review.hand_marked if t not in entry.marks)
    most = result.max_score + sum(points for t, points in review.hand_marked.items() if t not in unmarked)
    if override := entry.override:
        title = f"Your teacher set the mark to {tidy(override.points)}"
        changes.append(Adjustment("override", title, tidy(override.points - total), override.reason))
    elif total < 0:
        changes.append(Adjustment("floor", "A mark cannot go below 0", tidy(-total)))
    return replace(
        result,
        score=tidy((result.score or 0) + sum(change.points for change in changes)),
        max_score=tidy(most),
        before_review=Mark(result.score, result.max_score),
        adjustments=tuple(changes),
        unmarked=unmarked,
    )


def withheld(result: Result, doubt: str) -> Result:
    """The feedback without any mark, as the late penalty is not known. `doubt` is for the teacher."""
    return replace(
        result,
        score=None,
        before_review=None,
        rules=(),
        deductions=(),
        adjustments=(),
        error=doubt,
        error_for_student="Your teacher has still to say when it counts as handed in.",
    )


def _for_everyone(result: Result, review: Review) -> Iterator[Comment]:
    for mistake, text in review.everyone.items():
        if any(mistake in names_for(finding) for finding in result.findings):
            yield Comment(text)


def anchored(place: Place, lines: list[str]) -> dict[str, int | str]:
    """The keys of a new comment by which its line is found again, also in a later version."""
    code = lines[place.line - 1].strip()
    keys: dict[str, int | str] = {"file": place.file} if place.file else {}
    keys |= {"line": place.line, "code": code}
    occurrences = _occurrences(code, lines)
    if len(occurrences) > 1:
        keys["occurrence"] = occurrences[place.line]
    return keys


def _placed(remark: Remark, result: Result, stale: bool) -> Comment:
    """A comment stays with its code. If that has gone, it is kept, but beside no line."""
    if remark.line is None:
        return Comment(remark.text, earlier=stale)
    files = {module.name: module.source.split("\n") for module in result.modules}
    file = "" if remark.file == result.name else remark.file
    line = _line_now(remark, files.get(file, []), stale)
    place = Place(file, line) if line else _moved_to(remark, files)
    if place:
        code = files[place.file][place.line - 1].strip()
        return Comment(remark.text, place.line, code, earlier=stale, file=place.file)
    return Comment(remark.text, code=remark.code or "", earlier=True)


def _moved_to(remark: Remark, files: dict[str, list[str]]) -> Place | None:
    """The one line of the program that holds its code, after a move to another file or a file's renaming."""
    code = remark.code or ""
    is_one_word = len(re.findall(r"\w+", code)) < 2  # another file's `else:` is not the one that was meant
    if is_one_word or remark.occurrence:
        return None
    return only([Place(file, line) for file, lines in files.items() for line in _occurrences(code, lines)])


def _line_now(remark: Remark, lines: list[str], stale: bool) -> int | None:
    if remark.code is None:
        return remark.line if not stale and remark.line in range(len(lines) + 1) else None
    occurrences = _occurrences(remark.code, lines)
    if remark.occurrence:
        for line, which in occurrences.items():
            if which == remark.occurrence:
                return line
    elif len(occurrences) == 1:
        return min(occurrences)
    return remark.line if not stale and remark.line in occurrences else None


def _occurrences(code: str, lines: list[str]) -> dict[int, str]:
    """The number of each line that holds this code, with which of them it is, like "2 of 3"."""
    numbers = [number for number, line in enumerate(lines, 1) if line.strip() == code.strip()]
    return {number: f"{nth} of {len(numbers)}" for nth, number in enumerate(numbers, 1)}
