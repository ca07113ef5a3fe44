"""Names a mistake in words that hold for any assignment, so that one which comes back can be seen."""

from typing import NamedTuple

from grader._model.mistakes import mistake_of
from grader._model.results import Finding, Result

_NEVER_ENDS = "The program does not end"
# A kind that says only "the answer was wrong" is left out: twice wrong is not the same mistake twice.
_BY_KIND = {
    "syntax": "A typo stops Python from reading the program",
    "cpu": _NEVER_ENDS,
    "wall": _NEVER_ENDS,
    "output": _NEVER_ENDS,
    "prompts": _NEVER_ENDS,
    "keeps-asking": _NEVER_ENDS,
    "ends-early": "The program ends too soon",
    "returns-nothing": "A function returns nothing",
    "no-function": "A function is missing, or has another name",
    "misspelt": "Text is not spelt as in the handout",
    "unfinished": "The program is not finished",
    "file-name": "The file is not named as asked",
    "name-comment": "There is no name on the first line",
    "no-todo": "A TODO comment is left in",
}


class Habit(NamedTuple):
    title: str
    is_for_teacher: bool  # it comes from a hidden scenario, or from the edit that mends the mistake


def habits_in(result: Result) -> tuple[Habit, ...]:
    found = []
    for finding in result.findings:
        if title := _title(finding):
            found.append(Habit(title, finding.hidden))
        elif finding.edit:
            found.append(Habit(f"The same edit mends it: {finding.edit.summary}", True))
    return tuple(dict.fromkeys(found))


def _title(finding: Finding) -> str:
    if finding.kind in _BY_KIND:
        return _BY_KIND[finding.kind]
    if finding.crash and finding.crash.error:
        return f"The program crashes with `{finding.crash.error}`"
    return mistake_of(finding) if finding.typo else ""
