"""Which keys may stand together in one step, and what each must hold once an example has filled it in."""

import ast
import re
from collections.abc import Collection, Mapping
from typing import Any

from grader._errors import UsageError

from . import amounts
from .code_lines import statement_in, unknown_argument
from .surroundings import date_in, usable_name

QUOTING = ("says", "never", "line", "last_line", "exactly")
OF_A_VALUE = ("one_of", "matches", "length")
OF_TEXT = (*QUOTING, "number", "shows", *OF_A_VALUE)
OF_A_CALL = ("returns", "raises", "prints", "answers", "unchanged")
OF_SOURCE = ("uses", "never_uses", "only_imports")
OF_TESTS = ("tests", "pass_with", "fail_with", "at_least")

# A key that means nothing without one of some others in the same step.
_NEEDS = {
    "call": ("returns", "raises", "prints", "answers", "unchanged", *OF_A_VALUE),
    "returns": ("call",),
    "range": ("secret",),
    "within": ("number", "returns", "one_of", "says", "line", "last_line", "exactly"),
    "in_words": ("matches",),
    "arguments": ("run",),
    "date": ("run",),
    "same_as": ("file",),
    "exists": ("file",),
    "fail_with": ("pass_with",),
    **dict.fromkeys(("prints", "answers", "unchanged"), ("call", "do")),
    **dict.fromkeys(("pass_with", "at_least"), ("tests",)),
}
_NEVER_TOGETHER = {
    "do": ("call", "type", "press", "exit", "run", "secret", "then", "asks", *OF_TEXT),
    "file": ("call", "do", "type", "press", "exit", "raises", "run", "secret", "then", "asks"),
    "raises": ("returns", "exit"),
    "call": ("number", "shows"),
    "type": ("press",),
}
_ADVICE = {
    "call": "`call` needs a `returns:` in the same step, or `raises:` or `prints:`. Or else use `do:`.",
    "arguments": "put `arguments` above `steps`, or in a step with `run: again`.",
    "date": "put `date` above `steps`, or in a step with `run: again`.",
}


def misplaced(step: Mapping[str, Any]) -> tuple[str, str] | None:
    """The first key that cannot stand in this step, and why."""
    for key in step:
        if key in _NEEDS and step.keys().isdisjoint(_NEEDS[key]):
            return key, _ADVICE.get(key, f"`{key}` needs a `{_NEEDS[key][0]}:` in the same step.")
        for other in _NEVER_TOGETHER.get(key, ()):
            if other in step and key in ("do", "call") and other in OF_TEXT:
                return (
                    other,
                    f"`{other}` does not go with `{key}`. Use `prints:`, or `returns:` and `within:`.",
                )
            if other in step:
                return other, f"`{other}` and `{key}` each need a step of their own."
    if "call" in step and "returns" not in step and (key := next((k for k in QUOTING if k in step), "")):
        return key, f"`{key}` is about the program's own run. What a call prints is checked by `prints:`."
    return None


def check_value(key: str, text: str) -> None:
    """Raises `UsageError` if a step cannot hold this text."""
    if key in ("type", "answers", "arguments") and re.search(r"[\x00-\x08\x0a-\x1f]|.{1001}", text):
        raise UsageError("what is typed must be one short line of text.")
    if key == "number" and text and not amounts.is_number(text):
        raise UsageError(f"`{text}` is not a number, like `12` or `-0.5`. For text, use `says`.")
    if key == "length" and not re.fullmatch(r"\d{1,9}( to \d{1,9})?", text):
        raise UsageError("`length` must be like `8` or `6 to 12`.")
    if key == "exit" and not (text == "error" or (re.fullmatch(r"[0-9]{1,3}", text) and int(text) < 256)):
        raise UsageError("`exit` must be a status from 0 to 255, or `error` for any but 0.")
    if key == "same_as" and text and not re.fullmatch(r"[0-9a-fA-F]{64}", text):
        raise UsageError("`same_as` must be <solution>, or a file's SHA-256.")
    if key == "file":
        usable_name(text)
    if key == "date":
        date_in(text)


def check_pattern(pattern: str) -> None:
    try:
        re.compile(pattern)
    except (re.error, OverflowError) as error:
        raise UsageError(f"this is not a regular expression: {error}.") from None


def check_code(key: str, line: str, known: Collection[str]) -> ast.stmt:
    """`known` are the names that earlier steps have made."""
    statement = statement_in(line)
    if statement and key == "call" and not isinstance(statement, ast.Expr):
        raise UsageError(f"`{line}` gives no value. Use `do:` for it.")
    if not statement or unknown_argument(statement, known):
        raise UsageError(
            f'`{line}` is not a name and plain values, like `area(2, "cm")`. Put text in quotes.'
        )
    return statement
