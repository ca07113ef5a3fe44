"""What can be told about a program from its text alone.

A program's modules are read as one text: its main file, and then each helper under a heading. So one number
names any of its lines in a trace, an edit or a syntax tree. `Source.place` turns that number into the file
and the line that the student sees.
"""

import ast
import warnings
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

_T = TypeVar("_T")

_HEADING = "#\ufdd0"  # Unicode sets this character aside for a program's own use, so no text holds it


@dataclass(frozen=True)
class SourceFile:
    name: str  # from the main file's folder, with forward slashes
    source: str


class Place(NamedTuple):
    file: str  # empty for the main file
    line: int

    def __str__(self) -> str:
        return f"line {self.line} of {self.file}" if self.file else f"line {self.line}"

    @property
    def opening(self) -> str:
        """As it starts a sentence."""
        return str(self).replace("line", "Line", 1)


def joined(main: str, helpers: Iterable[SourceFile]) -> str:
    text = main.replace(_HEADING, "# ")
    for helper in helpers:
        text += f"\n{_HEADING}{helper.name}\n{helper.source.replace(_HEADING, '# ')}"
    return text


def is_heading(line: str) -> bool:
    return line.startswith(_HEADING)


def files_in(text: str) -> list[SourceFile]:
    """What `joined` was given. The main file comes first, and has no name."""
    main, *rest = text.split(f"\n{_HEADING}")
    files = [SourceFile("", main)]
    for part in rest:
        name, _, source = part.partition("\n")
        files.append(SourceFile(name, source))
    return files


def only(found: Collection[_T]) -> _T | None:
    """The one thing found; None if there are several, as a guess would mislead."""
    return next(iter(found)) if len(found) == 1 else None


def span(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def syntax_error(text: str) -> SyntaxError | None:
    """Why Python cannot compile the text. The error has no line if the text is too deep or too large.

    Ask this before building an unknown text's tree, which can overflow the stack in Python 3.10.
    """
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(text, "<program>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError, OverflowError):
        return SyntaxError()
    return None


def tree_of(text: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text)


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = text.split("\n")

    @cached_property
    def nodes(self) -> list[ast.AST]:
        try:
            return list(ast.walk(tree_of(self.text)))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return []

    @cached_property
    def extents(self) -> dict[str, range]:
        """The lines that each file takes up, by its name."""
        extents, first = {}, 1
        for file in files_in(self.text):
            extents[file.name] = range(first, first + file.source.count("\n") + 1)
            first = extents[file.name].stop + 1
        return extents

    def place(self, line: int) -> Place:
        """A heading counts as the last line of the file above it, which is where Python misses an ending."""
        for name, extent in self.extents.items():
            if extent.start <= line <= extent.stop:
                return Place(name, min(line - extent.start + 1, len(extent)))
        return Place("", line)

    def extent_around(self, line: int) -> range:
        return self.extents[self.place(line).file]

    @cached_property
    def functions(self) -> list[ast.FunctionDef]:
        """Every `def`, the outer before the inner."""
        return [node for node in self.nodes if isinstance(node, ast.FunctionDef)]

    def function_around(self, line: int) -> ast.FunctionDef | None:
        """The innermost function that holds the line."""
        return next((function for function in reversed(self.functions) if line in span(function)), None)

    def calls(self, *names: str) -> Iterator[ast.Call]:
        for node in self.nodes:
            if (
                isinstance(node, ast.Call)
                and getattr(node.func, "attr", getattr(node.func, "id", "")) in names
            ):
                yield node
