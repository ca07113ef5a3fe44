"""Finds names that say nothing of what they hold."""

import ast
import re
from collections.abc import Iterator

from grader._model.results import StyleNote

from .reading import Remarked, StudentsCode

_ONE_LETTER = re.compile(r"([a-z])\1*_?\d*", re.IGNORECASE | re.ASCII)  # such as `a`, `x1` or `bb`
_FILLER = re.compile(r"(foo|var|variable|thing|stuff|blah|asdf)_?\d*", re.IGNORECASE)
# Counters and coordinates, and the parts of a date or a time.
_CUSTOMARY = {"i", "j", "k", "x", "y", "z", "dd", "mm", "yy", "yyyy", "hh", "ss"}
_LIKE_A_DIGIT = {"l", "I", "O"}


def empty_names(code: StudentsCode) -> StyleNote | None:
    named = [*_variables(code), *_definitions(code)]
    names = {each.text for each in named}
    found = [each for each in named if _says_nothing(each.text, names) and not code.is_given(each.text)]
    if not found:
        return None
    return code.note(
        "names",
        "A name should say what it stands for.",
        f"Look at {code.listed(found)}.",
        "Choose a word that tells a reader, such as `username` in place of `n`.",
        min(found).line,
    )


def _says_nothing(name: str, names: set[str]) -> bool:
    if name.lower() in _CUSTOMARY and name not in _LIKE_A_DIGIT:
        return False
    number = name[1:]
    if name[0] in "xyz" and {f"x{number}", f"y{number}"} <= names:
        return False  # a point, such as x1 and y1
    return bool(_ONE_LETTER.fullmatch(name) or _FILLER.fullmatch(name))


def _variables(code: StudentsCode) -> Iterator[Remarked]:
    """A letter will do after `for` or `as`, since that line says what it stands for."""
    explained: set[ast.AST] = set()
    for node in code.source.nodes:  # the outer come first
        if isinstance(node, ast.For | ast.comprehension):
            explained.update(ast.walk(node.target))
        elif isinstance(node, ast.withitem) and node.optional_vars:
            explained.update(ast.walk(node.optional_vars))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            is_excused = node in explained and node.id not in _LIKE_A_DIGIT
            if not is_excused:
                yield Remarked(node.lineno, node.id)


def _definitions(code: StudentsCode) -> Iterator[Remarked]:
    """A handout names the parameters of a function that it asks for."""
    for node in code.source.nodes:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield Remarked(node.lineno, node.name)
        if isinstance(node, ast.FunctionDef) and node.name not in code.required:
            for parameter in ast.walk(node.args):
                if isinstance(parameter, ast.arg):
                    yield Remarked(parameter.lineno, parameter.arg)
