"""Puts an example's values where a scenario has `<name>`, or a sum such as `<name + 1>` or `<a * b>`."""

import ast
import re
from collections.abc import Mapping
from functools import lru_cache

from grader._errors import UsageError

NAME = r"[A-Za-z_](?:[\w ]*\w)?"
# Between two names a sign needs spaces, as `<first-name>` is only text.
_TERM = re.compile(rf" ?([+-]) ?(\d{{1,9}})| ([+*-]) ({NAME}|\d{{1,9}})")
_PLACEHOLDER = re.compile(rf"<({NAME})((?:{_TERM.pattern})*)>")
_WHOLE = re.compile(r"-?\d{1,18}")
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")
_SWITCHES = {"true": True, "false": False}  # as YAML spells them
_NOT_A_VALUE = (SyntaxError, ValueError, TypeError, RecursionError, MemoryError)


def names_in(template: str) -> set[str]:
    operands = (operand for found in _PLACEHOLDER.finditer(template) for _, operand in _terms(found))
    return {operand for operand in operands if not operand.isdigit()}


def pieces_in(template: str) -> list[str]:
    """Plain text and placeholders by turns, starting with text."""
    pieces, start = [], 0
    for found in _PLACEHOLDER.finditer(template):
        pieces += [template[start : found.start()], found[0]]
        start = found.end()
    return [*pieces, template[start:]]


def filled(template: str, values: Mapping[str, str]) -> str:
    def value(found: re.Match[str]) -> str:
        if not found[2]:
            return values[found[1]]
        products: list[int] = []
        for sign, operand in _terms(found):
            text = operand if operand.isdigit() else values[operand]
            if not _WHOLE.fullmatch(text):
                raise UsageError(f"`{found[0]}` needs a whole number, and `{operand}` is `{text}`.")
            if sign == "*":
                products[-1] *= int(text)
            else:
                products.append(int(text) if sign == "+" else -int(text))
        return str(sum(products))

    return _PLACEHOLDER.sub(value, template)


def _terms(placeholder: re.Match[str]) -> list[tuple[str, str]]:
    """Each name or number in it, with the sign before it."""
    later = [(term[1] or term[3], term[2] or term[4]) for term in _TERM.finditer(placeholder[2])]
    return [("+", placeholder[1]), *later]


def as_python(template: str, values: Mapping[str, str]) -> str:
    """The same for Python code. Within quotes a value is text, whatever it holds."""
    pieces = _QUOTED.split(template)
    for place, piece in enumerate(pieces):
        is_quoted = place % 2 == 1
        if names_in(piece):
            pieces[place] = repr(filled(str(value_of(piece)), values)) if is_quoted else filled(piece, values)
    return "".join(pieces)


def value_of(code: str) -> object:
    """What is not a Python value stands for itself, as text."""
    try:
        return ast.literal_eval(code)
    except _NOT_A_VALUE:
        return _SWITCHES.get(code, code)


@lru_cache(maxsize=1024)
def is_call(code: str) -> bool:
    """Whether it calls a function by its name, with nothing but plain values."""
    try:
        call = ast.parse(code, mode="eval").body
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
            return False
        for argument in (*call.args, *(keyword.value for keyword in call.keywords)):
            ast.literal_eval(argument)
    except _NOT_A_VALUE:
        return False
    return code.startswith(f"{call.func.id}(")


@lru_cache(maxsize=1024)
def tidied(code: str) -> str:
    """A call with all its quotes alike."""
    return ast.unparse(ast.parse(code, mode="eval")) if is_call(code) else code
