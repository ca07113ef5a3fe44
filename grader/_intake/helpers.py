"""Finds the modules that a program imports from its own folder, by its text alone. It need not compile."""

import ast
import posixpath
import re
import sys
from collections.abc import Callable, Iterator

from grader._source import Source, SourceFile

_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+(?P<package>[.\w]+)[ \t]+)?import\b[ \t]*"
    r"(?P<names>\([^)]{0,2000}\)|[\w., \t]*)",
    re.MULTILINE,
)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def modules_named(source: str, folder: str = "") -> Iterator[str]:
    """Every dotted name that its imports may load. `folder` is its own, which a leading dot stands for."""
    for found in _IMPORT.finditer(source):
        package = found["package"] or ""
        if dots := len(package) - len(package.lstrip(".")):
            above = folder.split("/")[: len(folder.split("/")) - dots + 1]
            package = ".".join(filter(None, (*above, package[dots:])))
        taken = re.findall(r"(?:^|[,(])\s*([\w.]+)", found["names"])
        for name in [package, *(f"{package}.{each}" for each in taken)] if package else taken:
            parts = name.split(".")
            yield from (".".join(parts[:depth]) for depth in range(1, len(parts) + 1))


def helpers_of(source: str, text_of: Callable[[str], str | None]) -> list[SourceFile]:
    """What it imports, directly or not. `text_of` gives a file by its path, or None if it may not be used."""
    found: dict[str, SourceFile] = {}
    waiting = [SourceFile("", source)]
    for importer in waiting:
        for module in modules_named(importer.source, posixpath.dirname(importer.name)):
            if hides_a_standard_module(module):
                continue
            stem = module.replace(".", "/")
            for path in (f"{stem}/__init__.py", f"{stem}.py"):
                if path not in found and (text := text_of(path)) is not None:
                    found[path] = SourceFile(path, text)
                    waiting.append(found[path])
    return list(found.values())


def hides_a_standard_module(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


def file_hides_a_module(path: str) -> bool:
    return path.endswith(".py") and hides_a_standard_module(path.removesuffix(".py").replace("/", "."))


def starts_by_itself(source: str) -> bool:
    """Whether running it does more than define things. One that Python cannot read may do."""
    return plays_when_imported(source) or "__main__" in source or not Source(source).nodes


def plays_when_imported(source: str) -> bool:
    """Whether it asks questions, and calls something outside any function and any `__main__` guard."""
    if "input(" not in source:
        return False
    for module in Source(source).nodes[:1]:
        assert isinstance(module, ast.Module)
        for statement in module.body:
            is_guard = isinstance(statement, ast.If) and "__main__" in ast.dump(statement.test)
            calls = (node for node in ast.walk(statement) if isinstance(node, ast.Call))
            if not isinstance(statement, _DEFINITIONS) and not is_guard and any(calls):
                return True
    return False
