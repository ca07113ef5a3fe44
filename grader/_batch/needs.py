"""Keeps what the class's Python lacks, a module or newer syntax, from becoming a student's mark.

A marked result goes in, and comes out as it was or with a better hint or a note. If no mark would be fair,
`UnmetNeed` tells the teacher what to install and the student what to change.
"""

import re
from dataclasses import replace

from grader._errors import GraderError
from grader._model.results import Finding, Result
from grader._runner.messages import Ready
from grader._runner.syntax import newer_syntax
from grader._spelling import standard_module_meant

_NO_MODULE = re.compile(r"No module named '([\w.]{1,80})'")


class UnmetNeed(GraderError):
    def __init__(self, need: str, teacher_can: str, student_can: str) -> None:
        super().__init__(f"{need} {teacher_can}")
        self.for_student = f"{need} {student_can}"


def with_needs_checked(result: Result, ready: Ready) -> Result:
    if any(finding.kind == "syntax" for finding in result.findings):
        result = _check_syntax(result, ready)
        if not result.typos:
            return result
    findings = tuple(_check_import(finding, ready) for finding in result.findings)
    # A program that catches the ImportError shows no crash, and may still have lost marks by it.
    absent = [name for name in dict.fromkeys(ready.missing) if findings and not standard_module_meant(name)]
    notes = [f"The module `{name}` is not installed where this program was graded." for name in absent]
    return replace(result, findings=findings, notes=(*result.notes, *notes))


def _check_syntax(result: Result, ready: Ready) -> Result:
    if not (newer := newer_syntax(result.source, ready.minor_version)):
        return result
    need = (
        f"Line {newer.line} needs Python {newer.version} or later, "
        f"and the program was run with Python 3.{ready.minor_version}."
    )
    if newer.slip is None:
        raise UnmetNeed(
            need, "Choose a newer one with --python.", "Write that line another way, or tell your teacher."
        )
    hint = f"No version of Python can read line {newer.slip}. Check it, and the line above it."
    findings = tuple(
        replace(finding, hint=hint) if finding.kind == "syntax" and finding.line == newer.line else finding
        for finding in result.findings
    )
    return replace(result, findings=findings, notes=(*result.notes, need))


def _check_import(finding: Finding, ready: Ready) -> Finding:
    crash = finding.crash
    if finding.typo or not crash:
        return finding
    if crash.error != "ModuleNotFoundError" or not (found := _NO_MODULE.match(crash.message)):
        return finding
    name = found[1]
    if finding.hidden and name not in ready.missing:
        return finding  # the name is not known from the program's text, so it may be what was typed
    if meant := standard_module_meant(name):
        return replace(finding, hint=f"Python has no module called `{name}`. Did you mean `{meant}`?")
    place = f"Line {crash.frames[-1].line}" if crash.frames and not finding.hidden else "The program"
    python = f"the Python 3.{ready.minor_version} that ran it"
    raise UnmetNeed(
        f"{place} needs the module `{name}`, which {python} does not have.",
        "If the class may use it, install it there and grade again.",
        "Ask your teacher whether you may use it. If not, take the import out.",
    )
