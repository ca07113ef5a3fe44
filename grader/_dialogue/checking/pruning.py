"""Writes checks.py out again with only some of its checks, for a copy that students can read."""

import ast
import symtable
from collections.abc import Collection, Iterator

from grader._assignment.check_files import is_shipped_text
from grader._errors import UsageError

from .check_file import PROVED, CheckFile, is_check

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def with_only(file: CheckFile, functions: Collection[str]) -> str:
    """These checks, and just the statements that they need. Comments are left out too."""
    statements = ast.parse(file.text).body
    checks = [each for each in statements if isinstance(each, ast.FunctionDef) and is_check(each)]
    kept: set[ast.stmt] = {each for each in checks if each.name in functions}
    if len(kept) == len(checks) and is_shipped_text(file.text):
        return file.text  # it is public, and is trusted for as long as it is unchanged
    kept.update(each for each in statements if isinstance(each, ast.Import | ast.ImportFrom))
    imported = {name for each in kept if not is_check(each) for name in _changed_by(each)}
    waiting = list(kept)
    while waiting:
        needed = _used_by(waiting.pop()) - imported
        for statement in statements:
            if statement not in kept and needed.intersection(_changed_by(statement)):
                kept.add(statement)
                waiting.append(statement)
    for check in checks:
        if check in kept and check.name not in functions:
            raise UsageError(
                f"{file.path}, line {check.lineno}: students must not get this check, and one that they do "
                "get uses it. Move what the two share into a function of its own."
            )
    code = "\n\n".join(ast.unparse(each) for each in statements if each in kept)
    return f"{PROVED if file.is_proved else ''}{code}\n"


def _used_by(statement: ast.stmt) -> set[str]:
    """The names of the file's top level that it reads."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return set()
    used = set()
    scopes = [symtable.symtable(ast.unparse(statement), "checks.py", "exec")]
    while scopes:
        scope = scopes.pop()
        scopes += scope.get_children()
        used |= {each.get_name() for each in scope.get_symbols() if each.is_global() and each.is_referenced()}
    # A loop's variable is its own, though another loop may use the same name.
    loops = (node for node in ast.walk(statement) if isinstance(node, ast.For))
    own = {name for loop in loops for name in _names_in(loop.target)}
    return used if isinstance(statement, _DEFINITIONS) else used - own


def _changed_by(node: ast.AST) -> Iterator[str]:
    """The names that it gives a value to, or whose value it may add to, as `BOARDS.append(...)` does."""
    if isinstance(node, _DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield (node.asname or node.name).partition(".")[0]
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        is_method = isinstance(node.value.func, ast.Attribute)
        yield from _names_in(node.value.func if is_method else node.value)
    elif isinstance(getattr(node, "ctx", None), ast.Store):
        yield from _names_in(node.value if isinstance(node, ast.Subscript) else node)
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _changed_by(child)


def _names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
