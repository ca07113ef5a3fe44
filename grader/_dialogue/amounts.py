"""Reads the numbers in a text by their value, and compares numbers with a tolerance."""

import math
import re
from decimal import Decimal

# A minus that follows a letter or a digit is a dash.
_SIGN = r"(?P<minus>(?<![\w-])[-−](?=[$£€]?\.?\d)[$£€]?)?"
_PLAIN = r"[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]{1,3})?|(?<![\w.])\.[0-9]+"
_GROUPED = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?"
_NUMBER = re.compile(rf"{_SIGN}(?P<digits>{_GROUPED}|{_PLAIN})")
_MOST_PLACES_MEANT = 6  # a number with more was not rounded on purpose
_ROUNDING = Decimal("1e-12")
_MOST_DIGITS = 5000


def numbers_in(text: str) -> list[str]:
    """Each as Python would write it: `-$1,200.50` gives `-1200.50`."""
    return [_written(found) for found in _NUMBER.finditer(text)]


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def has_number(line: str, wanted: str, within: str) -> bool:
    """`1,234` may be one number, or two in a list."""
    [number] = numbers_in(wanted)
    printed = {*numbers_in(line), *numbers_in(line.replace(",", ", "))}
    return any(_is_near(each, number, within) for each in printed)


def is_within(value: float, wanted: float, within: str) -> bool:
    if any(isinstance(each, float) and not math.isfinite(each) for each in (value, wanted)):
        return value == wanted
    ours, theirs = Decimal(value), Decimal(wanted)
    return abs(ours - theirs) <= _tolerance(theirs, within) + abs(theirs) * _ROUNDING


def as_printed(text: str, line: str, within: str) -> str:
    """The text, with each number replaced by one of the line's that is near it and has as many places."""
    printed = list(_NUMBER.finditer(line))
    is_parallel = len(printed) == len(numbers_in(text))
    in_turn = iter(printed)

    def replaced(wanted: re.Match[str]) -> str:
        for found in [next(in_turn)] if is_parallel else printed:
            if _is_near(_written(found), _written(wanted), within) and _is_written_alike(found, wanted):
                return found[0]
        return wanted[0]

    return _NUMBER.sub(replaced, text)


def in_words(within: str) -> str:
    """It follows the number that is wanted."""
    return f", give or take {within}" if within else ""


def _written(found: re.Match[str]) -> str:
    return "-" * bool(found["minus"]) + found["digits"].replace(",", "")


def _is_near(printed: str, wanted: str, within: str) -> bool:
    if len(printed) > _MOST_DIGITS:
        return False
    ours, theirs = Decimal(printed), Decimal(wanted)
    are_whole = ours == ours.to_integral_value() and theirs == theirs.to_integral_value()
    rounding = 0 if are_whole and "e" not in printed + wanted else abs(theirs) * _ROUNDING
    return abs(ours - theirs) <= _tolerance(theirs, within) + rounding


def _tolerance(wanted: Decimal, within: str) -> Decimal:
    if within.endswith("%"):
        return abs(wanted) * Decimal(within[:-1]) / 100
    return Decimal(within or 0)


def _is_written_alike(printed: re.Match[str], wanted: re.Match[str]) -> bool:
    ours, theirs = (len(each["digits"].partition(".")[2]) for each in (printed, wanted))
    return ours == theirs or theirs > _MOST_PLACES_MEANT
