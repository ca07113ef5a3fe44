"""Finds imports and variables that nothing uses. Pyflakes does so within a file; this looks across them."""

import ast
import sys
from collections.abc import Iterator

from pyflakes import checker, messages

from grader._model.results import StyleNote

from .reading import Remarked, StudentsCode

_READ_BY_NAME = ("eval", "exec", "globals", "locals", "vars")


def unused(code: StudentsCode) -> Iterator[StyleNote]:
    if any(code.source.calls(*_READ_BY_NAME)):
        return
    imports: list[Remarked] = []
    variables = list(_unread_outside_functions(code))
    for module in code.modules:
        for message in checker.Checker(module, withDoctest=False).messages:
            if isinstance(message, messages.UnusedImport):
                imports += _needless_import(message.lineno, str(message.message_args[0]), module, code)
            elif isinstance(message, messages.UnusedVariable):
                variables.append(Remarked(message.lineno, str(message.message_args[0])))
    if imports:
        seen, hint = f"Look at {code.listed(imports)}.", "Delete an import that you do not need."
        yield code.note(
            "unused-import", "Something is imported and never used.", seen, hint, min(imports).line
        )
    variables = [each for each in variables if not code.is_given(each.text) and not each.text.startswith("_")]
    if variables:
        yield code.note(
            "unused-name",
            "A variable is given a value that is never used.",
            f"Look at {code.listed(variables)}.",
            "Did you mean to use it? If not, you do not need the name.",
            min(variables).line,
        )


def _needless_import(line: int, imported: str, module: ast.Module, code: StudentsCode) -> Iterator[Remarked]:
    """`imported` is as Pyflakes writes it, such as `random.choice` or `random as chance`."""
    path, _, alias = imported.partition(" as ")
    name = alias or path.rpartition(".")[2]
    if path.partition(".")[0] not in sys.stdlib_module_names:
        return  # to import a module of one's own is also to run it
    if name == "*" or name == "readline" or code.is_given(name):
        return  # readline acts on input() by being imported
    if not any(name in _mentioned(other) for other in code.modules if other is not module):
        is_whole_module = code.source.lines[line - 1].lstrip().startswith("import")
        yield Remarked(line, path if is_whole_module else name)


def _unread_outside_functions(code: StudentsCode) -> Iterator[Remarked]:
    """Pyflakes leaves these alone, as another file might import them. We have every file.

    Only the main file counts: a module of pictures or constants need not be used up.
    """
    read = set().union(*map(_mentioned, code.modules))
    waiting: list[ast.AST] = [code.modules[0]]
    while waiting:
        node = waiting.pop()
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            waiting.extend(ast.iter_child_nodes(node))
        for target in node.targets if isinstance(node, ast.Assign) else ():
            if isinstance(target, ast.Name) and target.id not in read:
                yield Remarked(target.lineno, target.id)


def _mentioned(module: ast.Module) -> set[str]:
    """Each name that it reads, takes from another module, or builds on as with `+=`."""
    names = set()
    for node in ast.walk(module):
        match node:
            case ast.Name(id=name, ctx=ast.Load()) | ast.AugAssign(target=ast.Name(id=name)):
                names.add(name)
            case ast.Attribute(attr=name) | ast.alias(name=name, asname=str()):
                names.add(name)
    return names
