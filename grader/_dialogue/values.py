"""Compares the value that a function returned with the one that a scenario asks for."""

import math
from collections.abc import Callable
from typing import Any

from grader._model.running import Argument, CallResult, TaggedValue

from .amounts import is_within
from .placeholders import value_of

NOT_PLAIN = object()  # stands for a value that could not be sent, such as an object of the student's class

_FROM_TEXT: dict[str, Callable[[str], object]] = {
    "None": lambda _: None,
    "True": lambda _: True,
    "False": lambda _: False,
    "int": lambda text: int(text, 16),
    "float": float.fromhex,
    "str": str,
    "bytes": bytes.fromhex,
}
_FROM_PARTS: dict[str, Callable[[list[Any]], object]] = {
    "list": list,
    "tuple": tuple,
    "set": set,
    "dict": dict,
    "complex": lambda parts: complex(*parts),
}


def returned_by(call: CallResult | Argument) -> object:
    """The value that the call returned, or NOT_PLAIN."""
    try:
        return _rebuilt(call.value) if call.value else NOT_PLAIN
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        return NOT_PLAIN


def as_expected(call: CallResult) -> str:
    """What the solution returned, as a teacher would write it after `returns`."""
    value = returned_by(call)
    try:
        if is_same(value_of(repr(value)), value):
            return repr(value)
    except ValueError:
        pass  # a number that is too long to write
    return call.returned or ""


def is_right(call: CallResult, wanted: object, within: str = "") -> bool:
    """Whether the call returned `wanted`.

    A scenario can hold a value that is not plain, such as `Point(1, 2)`, only as the text that Python writes
    for it. Such a value is compared by that text.
    """
    if is_same(returned_by(call), wanted, within):
        return True
    return call.returned == wanted and value_of(str(wanted)) == wanted


def is_same(value: object, wanted: object, within: str = "") -> bool:
    """As `==`, except that at any depth 1 is not True, and a float may differ by rounding."""
    if isinstance(value, bool) or isinstance(wanted, bool):
        return value is wanted
    if within and isinstance(value, int | float) and isinstance(wanted, int | float):
        return is_within(value, wanted, within)
    if isinstance(value, int | float) and isinstance(wanted, float):
        return value == wanted or (abs(value) < 1e300 and math.isclose(value, wanted, abs_tol=1e-12))
    if isinstance(value, list | tuple) and isinstance(wanted, list | tuple) and type(value) is type(wanted):
        return len(value) == len(wanted) and all(map(is_same, value, wanted, [within] * len(value)))
    if isinstance(value, dict) and isinstance(wanted, dict):
        return value.keys() == wanted.keys() and all(
            is_same(value[key], wanted[key], within) for key in wanted
        )
    if isinstance(value, set) and isinstance(wanted, set):
        return _can_be_paired(value - wanted, wanted - value, within)
    return value == wanted


def first_difference(value: object, wanted: object, path: str = "", within: str = "") -> str:
    """A sentence on where two long values first differ. It is empty if no one part can be named."""
    if isinstance(value, dict) and isinstance(wanted, dict):
        places = [key for key in wanted if key in value]
    elif isinstance(value, list | tuple | str) and isinstance(wanted, list | tuple | str):
        places = list(range(min(len(value), len(wanted))))
    else:
        return f"They first differ at `{path}`." if path else ""
    for place in places:
        if is_same(value[place], wanted[place], within):
            continue
        if isinstance(wanted, str):
            return f"They first differ at `{path}[{place}]`."
        return first_difference(value[place], wanted[place], f"{path}[{place!r}]", within)
    if len(value) == len(wanted):
        return ""
    return f"The length of {f'`{path}`' if path else 'yours'} is {len(value)}, and must be {len(wanted)}."


def _can_be_paired(values: set[object], wanted: set[object], within: str) -> bool:
    """Whether each of the values is the same as one of those wanted, and none is left over."""
    left = list(wanted)
    for value in values:
        partners = [each for each in left if is_same(value, each, within)]
        if not partners:
            return False
        left.remove(partners[0])
    return not left


def _rebuilt(value: TaggedValue) -> object:
    if value.tag in _FROM_TEXT:
        return _FROM_TEXT[value.tag](value.text)
    return _FROM_PARTS[value.tag]([_rebuilt(part) for part in value.parts])
