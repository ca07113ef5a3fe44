"""Reads a teacher's checks.py as text. Nothing here runs it, so any command may list its checks."""

import ast
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from grader._assignment.check_files import text_of_checks
from grader._assignment.misfits import find_misfit
from grader._dialogue.schema import MOST_EXAMPLES
from grader._errors import UsageError
from grader._model.assignment import tidy
from grader._model.exercise import Scenario

PARAMETERS = ("program", "draw")
PROVED = (
    "# The teacher's own program has passed these checks.\n"  # opens a copy that has no solution beside it
)
_NOT_REPEATABLE = ("random", "secrets")


class _Options(msgspec.Struct, forbid_unknown_fields=True):
    """What may stand in the brackets of `@check`."""

    name: Annotated[str, Meta(pattern=r"^[^\n\r]*\Z", description="one line of text")] = ""
    points: Annotated[float, Meta(ge=0, le=10_000)] = 0
    hint: str = ""
    hidden: bool = False
    runs: Annotated[int, Meta(ge=1, le=MOST_EXAMPLES)] = 100


@dataclass(frozen=True)
class CheckFile:
    text: str  # as it was when the assignment was read; a stored result's key covers it
    path: Path = field(repr=False)
    is_proved: bool = False  # a right program has passed it


@dataclass(frozen=True)
class PythonCheck:
    name: str
    file: CheckFile
    function: str
    parameters: tuple[str, ...]
    runs: int
    hint: str
    hidden: bool
    constants: tuple[str | int, ...]  # the short texts and the numbers in it, but for its messages
    order: int = 0  # among the assignment's scenarios
    label: str = ""  # its name, as a student may see it

    @property
    def written(self) -> dict[str, Any]:
        """It has no YAML."""
        return {}

    @property
    def names_for_students(self) -> list[str]:
        """Among these are the functions that it calls."""
        return [each for each in self.constants if isinstance(each, str) and each.isidentifier()]


def read_checks(path: Path) -> list[Scenario]:
    """Raises `UsageError`, with the line, for the first mistake."""
    text = text_of_checks(path)
    file = CheckFile(text, path, is_proved=text.startswith(PROVED))
    try:
        tree = ast.parse(file.text)
        compile(tree, path.name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        line, problem = getattr(error, "lineno", 1), getattr(error, "msg", error)
        raise UsageError(f"{path}, line {line}: Python cannot read this: {problem}.") from None
    for node in ast.walk(tree):
        if problem := _what_is_wrong(node, tree):
            raise _error(file, node, problem)
    found: dict[str, Scenario] = {}
    for function in tree.body:
        if isinstance(function, ast.FunctionDef) and is_check(function):
            if other := found.get(function.name):
                raise _error(file, function, f"the check at {other.where} has this name too. Rename one.")
            found[function.name] = _scenario(file, function)
    if not found:
        raise UsageError(f"{path}: there is no check here. Put `@check` on the line above each function.")
    return list(found.values())


def is_check(node: ast.AST) -> bool:
    return _decorator(node) is not None


def _decorator(node: ast.AST) -> ast.expr | None:
    for decorator in getattr(node, "decorator_list", ()):
        named = decorator.func if isinstance(decorator, ast.Call) else decorator
        if ast.unparse(named).rpartition(".")[2] == "check":
            return decorator  # type: ignore[no-any-return]
    return None


def _what_is_wrong(node: ast.AST, tree: ast.Module) -> str:
    """The mistakes that a right program would not bring to light."""
    if isinstance(node, ast.Assert):
        return (
            'use `expect(..., seen="...")` in place of `assert`, so that the student is told what was seen.'
        )
    if is_check(node) and (node not in tree.body or not isinstance(node, ast.FunctionDef)):
        return "a check is a plain `def` at the left margin."
    if isinstance(node, ast.Import | ast.ImportFrom):
        modules = [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
        if set(modules).intersection(_NOT_REPEATABLE):
            return "a check must go the same way each time. Use `draw` for what it picks at random."
    return ""


def _scenario(file: CheckFile, function: ast.FunctionDef) -> Scenario:
    options = _options(file, function)
    parameters = tuple(each.arg for each in function.args.args)
    if parameters not in (PARAMETERS, PARAMETERS[:1]):
        raise _error(file, function, "a check takes `(program)` or `(program, draw)`.")
    words = re.sub("_+", " ", function.name).strip() or "check"
    name = options.name.strip() or words[0].upper() + words[1:]
    hint, constants = options.hint.strip(), _constants(function)
    check = PythonCheck(name, file, function.name, parameters, options.runs, hint, options.hidden, constants)
    return Scenario(name, f"{file.path}, line {function.lineno}", check, tidy(options.points), options.hidden)


def _constants(function: ast.FunctionDef) -> tuple[str | int, ...]:
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    messages = {
        part for node in nodes if isinstance(node, ast.keyword | ast.JoinedStr) for part in ast.walk(node)
    }
    values = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in messages)
    return tuple(dict.fromkeys(each for each in values if type(each) in (str, int) and len(str(each)) < 60))  # type: ignore[misc]


def _options(file: CheckFile, function: ast.FunctionDef) -> _Options:
    decorator = _decorator(function)
    if not isinstance(decorator, ast.Call):
        return _Options()
    if decorator.args:
        raise _error(file, decorator, "name each value in the brackets, as in `@check(points=10)`.")
    written = {}
    for keyword in decorator.keywords:
        try:
            written[keyword.arg or "**"] = ast.literal_eval(keyword.value)
        except (ValueError, TypeError):
            problem = 'write the value out, as in `points=10` or `hint="Look again."`.'
            raise _error(file, keyword, problem) from None
    try:
        return msgspec.convert(written, _Options, strict=False)
    except msgspec.ValidationError:
        _, problem = find_misfit(written, _Options)
        raise _error(file, decorator, problem) from None


def _error(file: CheckFile, node: ast.AST, problem: str) -> UsageError:
    return UsageError(f"{file.path}, line {getattr(node, 'lineno', 1)}: {problem}")
