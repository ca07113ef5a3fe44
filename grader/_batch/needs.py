"""Keeps what a program was not given, such as a package or a file, from becoming a student's mark.

A marked result goes in, and comes out as it was or with a better hint or a note. If no mark would be fair,
`UnmetNeed` tells the teacher what to supply and the student what to do.
"""

import ast
import re
from dataclasses import replace

from grader._common.misspelt_modules import module_meant
from grader._errors import GraderError
from grader._model.results import Finding, Result
from grader._model.submission import Submission, Withheld
from grader._runner.messages import Ready
from grader._runner.syntax import newer_syntax
from grader._runner.wasm.costs import OUTSIDE_THE_SANDBOX, TOO_SLOW_IN_THE_SANDBOX
from grader._source import Place, Source

from .newer_names import name_that_others_have, newer_name
from .window_names import name_from_a_window

_FOR_A_NEWER_PYTHON = (
    "Choose a newer one with --python.",
    "Write that line another way, or tell your teacher.",
)
_ABOUT_A_MODULE = "If it is a file of yours, hand it in too. If not, ask your teacher whether you may use it."
_NO_MODULE = re.compile(r"No module named '([\w.]{1,80})'")


class UnmetNeed(GraderError):
    def __init__(self, need: str, teacher_can: str, student_can: str) -> None:
        super().__init__(f"{need} {teacher_can}")
        self.for_student = f"{need} {student_can}"


def with_needs_checked(result: Result, submission: Submission, ready: Ready) -> Result:
    for file in dict.fromkeys(finding.file for finding in result.findings if finding.kind == "syntax"):
        result = _check_syntax(result, file, ready)
        if not result.typos:
            return result
    for withheld in submission.withheld:
        _check_withheld(withheld, result)
    for finding in result.findings:
        _check_newer_name(finding, ready)
        _check_sandbox(finding, ready)
        _check_machine(finding)
    if ready.sandboxed and (unknown := name_from_a_window(result)):
        raise _opens_a_window(f"{unknown.message}. If that name is from `{unknown.module}`, the program")
    source = Source(submission.code)
    findings = tuple(_check_import(finding, source, ready) for finding in result.findings)
    # A program that catches the ImportError shows no crash, and may still have lost marks by it.
    absent = [name for name in dict.fromkeys(ready.missing) if findings and not module_meant(name, source)]
    for name in absent:
        if _cannot_go_on_without(name, source, findings):
            raise _needs_module("The program", name, ready)
    notes = [f"The module `{name}` is not installed where this program was graded." for name in absent]
    return replace(result, findings=findings, notes=(*result.notes, *notes))


def check_speed(result: Result, ready: Ready, is_out_of_time: bool) -> None:
    """A check that the sandbox's slowness cut short would have gone further elsewhere."""
    if ready.sandboxed and result.partial and is_out_of_time:
        raise _beyond_the_sandbox(TOO_SLOW_IN_THE_SANDBOX)


def _check_syntax(result: Result, file: str, ready: Ready) -> Result:
    if not (newer := newer_syntax(result.source_of(file), ready.minor_version)):
        return result
    need = (
        f"{Place(file, newer.line).opening} needs Python {newer.version} or later, "
        f"and the program was run with Python 3.{ready.minor_version}."
    )
    if newer.slip is None:
        raise UnmetNeed(need, *_FOR_A_NEWER_PYTHON)
    hint = f"No version of Python can read line {newer.slip}. Check it, and the line above it."
    findings = tuple(
        replace(each, hint=hint)
        if (each.kind, each.file, each.line) == ("syntax", file, newer.line)
        else each
        for each in result.findings
    )
    return replace(result, findings=findings, notes=(*result.notes, need))


def _check_withheld(withheld: Withheld, result: Result) -> None:
    """A program may catch the error, so the lack of the file can be behind any mistake in a run."""
    if any(finding.game or finding.crash for finding in result.findings if not finding.typo):
        need = f"The program names {withheld.name}, which was left out, as {withheld.reason}."
        raise UnmetNeed(need, withheld.remedy, "Tell your teacher.")


def _check_newer_name(finding: Finding, ready: Ready) -> None:
    if finding.crash and not finding.typo and (newer := newer_name(finding.crash, ready.minor_version)):
        name, version = newer
        need = f"`{name}` needs Python {version} or later, and it was run with 3.{ready.minor_version}."
        raise UnmetNeed(need, *_FOR_A_NEWER_PYTHON)


def _check_sandbox(finding: Finding, ready: Ready) -> None:
    crash = finding.crash
    if ready.sandboxed and crash and not finding.typo and (name := name_that_others_have(crash)):
        raise _beyond_the_sandbox(f"The program uses `{name}`, which the sandbox does not have.")


def _beyond_the_sandbox(need: str) -> UnmetNeed:
    return UnmetNeed(need, OUTSIDE_THE_SANDBOX, "Ask your teacher to check it.")


def _check_machine(finding: Finding) -> None:
    """These crashes come of where it was graded, and may never happen on the student's computer."""
    crash = finding.crash
    if crash and crash.error == "TclError":  # `tkinter` and `turtle`, at their first window
        raise _opens_a_window("The program")
    if crash and crash.message == "unsupported locale setting":
        raise UnmetNeed(
            "The program asks for a locale that is not installed where it was graded.",
            "Run it where that locale is, or give the mark yourself.",
            "Leave out `setlocale`, or ask your teacher to check it.",
        )


def _opens_a_window(program: str) -> UnmetNeed:
    return UnmetNeed(
        f"{program} opens a window, and the grader can only read what is printed.",
        "Run it yourself, and give the mark.",
        "Use `print` and `input`, or ask your teacher to check it.",
    )


def _check_import(finding: Finding, source: Source, ready: Ready) -> Finding:
    crash = finding.crash
    if finding.typo or not crash:
        return finding
    if crash.error != "ModuleNotFoundError" or not (found := _NO_MODULE.match(crash.message)):
        return finding
    name = found[1]
    if finding.hidden and name not in ready.missing:
        return finding  # the name is not known from the program's text, so it may be what was typed
    if meant := module_meant(name, source):
        return replace(finding, hint=f"Python has no module called `{name}`. Did you mean `{meant}`?")
    place = "The program"
    if crash.frames and not finding.hidden:
        place = Place(crash.frames[-1].file, crash.frames[-1].line).opening
    raise _needs_module(place, name, ready)


def _cannot_go_on_without(module: str, source: Source, findings: tuple[Finding, ...]) -> bool:
    """Whether a program that catches the failed import then gives up, or uses what it has not got."""
    undefined = [each.crash.message for each in findings if each.crash and each.crash.error == "NameError"]
    for attempt in source.nodes:
        if not (isinstance(attempt, ast.Try) and (names := _names_imported(module, attempt.body))):
            continue
        if any(_gives_up(statement) for handler in attempt.handlers for statement in handler.body):
            return True
        if any(f"name '{name}'" in message for name in names for message in undefined):
            return True
    return False


def _names_imported(module: str, statements: list[ast.stmt]) -> list[str]:
    aliases = []
    for statement in statements:
        if isinstance(statement, ast.Import):
            aliases += [alias for alias in statement.names if alias.name.partition(".")[0] == module]
        elif isinstance(statement, ast.ImportFrom) and (statement.module or "").partition(".")[0] == module:
            aliases += statement.names
    return [alias.asname or alias.name.partition(".")[0] for alias in aliases]


def _gives_up(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return ast.unparse(statement.value.func) in ("exit", "quit", "sys.exit")
    return isinstance(statement, ast.Raise)


def _needs_module(place: str, name: str, ready: Ready) -> UnmetNeed:
    if ready.sandboxed:
        return UnmetNeed(
            f"{place} needs the module `{name}`, which was not handed in and is not in the sandbox.",
            "If it is plain Python, list it under `requires` or put it in the assignment's `files` folder. "
            f"A compiled one, such as NumPy, cannot run there. {OUTSIDE_THE_SANDBOX}",
            _ABOUT_A_MODULE,
        )
    return UnmetNeed(
        f"{place} needs the module `{name}`, which was not handed in and is not installed.",
        "If the class may use it, list it under `requires` or put it in the assignment's `files` folder.",
        _ABOUT_A_MODULE,
    )
