"""The program's own modules: compiles them, imports them afresh for each game, and knows their frames.

The student's files have their lines numbered straight through, with one line between a file and the next, as
the grader numbers them. The teacher's modules are imported alike, but no line of theirs is followed.
"""

from __future__ import annotations

import _ast
import os
import sys
from _frozen_importlib import ModuleSpec  # importlib is slow to import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType
    from typing import Any

    Sources = Sequence[tuple[str, str]]  # each file's name and text


class OwnCode:
    """It is also the finder and the loader of those modules."""

    def __init__(self, sources: Sources, supplied: Sources) -> None:
        """The main file is the first of `sources`."""
        self.main_file = sources[0][0]
        self.offsets: dict[str, int] = {}  # for each of the student's files: how many lines come before it
        self.namespaces: list[Any] = []  # each one's globals, in this game; `id` would call the audit hook
        self.imported: dict[str, Any] = {}
        self._folder = os.getcwd()
        self._sources: dict[str, str] = {}
        self._code: dict[str, CodeType | Exception] = {}
        for file, source in supplied:
            self._compile(file, source)
        self.use(sources)
        self.files = frozenset(self._code)
        self.names = frozenset().union(*map(_names, self._code.values()))
        self._modules = _modules_in(self.files) if len(self.files) > 1 else {}

    def use(self, sources: Sources) -> None:
        """Run this text from now on: the program's, or an edited copy's."""
        offset = 0
        for file, source in sources:
            if source != self._sources.get(file):
                self._compile(file, source)
            self.offsets[file] = offset
            offset += source.count("\n") + 2

    def _compile(self, file: str, source: str) -> None:
        self._sources[file] = source
        try:
            self._code[file] = compile(source, file, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError) as error:
            self._code[file] = error

    @property
    def main(self) -> CodeType | Exception:
        return self._code[self.main_file]

    def definition(self, name: str) -> Any:
        """The code of the main file's last `def` of this name at the left margin, or None."""
        tree: Any = compile(self._sources[self.main_file], self.main_file, "exec", _ast.PyCF_ONLY_AST, True)
        tree.body = [each for each in tree.body if isinstance(each, _ast.FunctionDef) and each.name == name][
            -1:
        ]
        return compile(tree, self.main_file, "exec", dont_inherit=True) if tree.body else None

    def offer_to_tests(self, module_file: str, source: str | None, main_is_tests: bool) -> None:
        """Let tests import the main file, and the module that they test: the student's own, or `source`.

        A main file with a student's name in its own answers to the module's name too.
        """
        name = module_file[:-3]
        self._modules = _modules_in(self.files)
        if source is not None:
            hidden = f"<{name}>"  # no file holds it, and none of its lines is the student's
            self._compile(hidden, source)
            del self._sources[hidden]
            self._modules[name] = hidden
            if not main_is_tests:
                self._modules[self.main_file[:-3]] = hidden
        elif not main_is_tests and not os.path.exists(module_file):
            self._modules[name] = self.main_file

    def new_main(self) -> Any:
        main = type(sys)("__main__")
        path = os.path.join(self._folder, self.main_file)
        main.__dict__.update(__file__=path, __builtins__=sys.modules["builtins"])
        self.namespaces.append(main.__dict__)
        return main

    def forget(self) -> None:
        """Leave nothing of the last game's modules."""
        for name, module in self.imported.items():
            sys.modules.pop(name, None)
            module.__dict__.clear()
        self.imported.clear()
        self.namespaces.clear()

    def line_of(self, frame: Any, line: int | None = None) -> int:
        """By the grader's numbering. It is 0 for a frame that is not the student's."""
        offset = self.offsets.get(frame.f_code.co_filename)
        return 0 if offset is None else offset + (line or frame.f_lineno or 0)

    def frames(self) -> list[Any]:
        """The student's that are running, innermost first."""
        frames = []
        current: Any = sys._getframe()
        while current:
            if current.f_code.co_filename in self.offsets:
                frames.append(current)
            current = current.f_back
        return frames

    def unreadable_file(self, error: BaseException) -> str | None:
        """Which of the student's files this error kept Python from reading."""
        return next((file for file in self.offsets if self._code[file] is error), None)

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name not in self._modules:
            if name == "grader":
                raise PermissionError("a program being graded may not import the grader")
            return None
        file = self._modules[name]
        spec = ModuleSpec(name, self, origin=os.path.join(self._folder, file))  # type: ignore[arg-type]
        spec.has_location = True
        if file.endswith("/__init__.py"):
            spec.submodule_search_locations = [os.path.join(self._folder, os.path.dirname(file))]
        return spec

    def create_module(self, spec: Any) -> None:
        """The usual kind will do."""

    def exec_module(self, module: Any) -> None:
        self.imported[module.__name__] = module
        self.namespaces.append(module.__dict__)
        code = self._code.get(self._modules[module.__name__])
        if isinstance(code, Exception):
            raise code.with_traceback(None)
        if code:
            exec(code, module.__dict__)


def _modules_in(files: frozenset[str]) -> dict[str, str]:
    """Each module's file. A folder is a package whether or not it has an `__init__.py`."""
    modules = {}
    for file in files:
        parts = file.split("/")
        for depth in range(1, len(parts)):
            modules[".".join(parts[:depth])] = "/".join([*parts[:depth], "__init__.py"])
    for file in files:
        if file.endswith(".py") and not file.endswith("/__init__.py"):
            modules[file[:-3].replace("/", ".")] = file
    return modules


def _names(code: CodeType | Exception) -> frozenset[str]:
    if isinstance(code, Exception):
        return frozenset()
    inner = [_names(const) for const in code.co_consts if isinstance(const, type(code))]
    return frozenset(name.partition(".")[0] for name in code.co_names).union(*inner)
