"""The checks that describe an answer and do not quote it: a number, a choice, a pattern or a length."""

import re
from collections.abc import Sequence, Sized

from . import amounts
from .matching import holds
from .placeholders import value_of
from .schema import range_of
from .script import ScriptedTurn, TextCheck
from .values import is_same

HOWS = ("number", "one_of", "matches", "length", "shows")
# What may stand on either side of a text that is shown: a label, quotes, or the end of a sentence.
_BEFORE, _AFTER = r"(?<![^\s:=>'\"(\[])", r"(?=['\")\]]?[.,;:!?]?(?!\S))"


def fits(lines: Sequence[str], check: TextCheck, turn: ScriptedTurn) -> bool:
    """Whether printed lines fit the description. `turn` has its tolerance."""
    how, text = check
    if how == "number":
        return any(amounts.has_number(line, text, turn.within) for line in lines)
    if how == "one_of":
        return any(holds(" ".join(lines), option) for option in _options(text))
    if how == "shows":
        return _are_shown(_options(text), "\n".join(lines))
    if how == "matches":
        return re.search(text, "\n".join(lines), re.MULTILINE) is not None
    return bool(lines) and any(len(each) in range_of(text) for each in (lines[-1], lines[-1].split()[-1]))


def words(check: TextCheck, turn: ScriptedTurn) -> str:
    """It completes "It must print ..."."""
    how, text = check
    if how == "number":
        return f"the number {text}{amounts.in_words(turn.within)}"
    if how == "shows":
        return "exactly " + ", then ".join(f"`{each}`" for each in _options(text))
    if how == "length":
        return f"{text} characters, as its last line or last word"
    return _choice_or_pattern(check, turn)


def fits_a_value(value: object, check: TextCheck, turn: ScriptedTurn) -> bool:
    """The same for what a call returned."""
    how, text = check
    if how == "one_of":  # YAML has dropped any quotes, so `9` may mean the number or the text
        return any(value == each or is_same(value, value_of(each), turn.within) for each in _options(text))
    if how == "matches":
        return isinstance(value, str) and re.search(text, value) is not None
    return isinstance(value, Sized) and len(value) in range_of(text)


def words_for_a_value(check: TextCheck, turn: ScriptedTurn) -> str:
    """It completes "It must return ..."."""
    if check.how == "length":
        return f"something whose length is {check.text}"
    return _choice_or_pattern(check, turn)


def _choice_or_pattern(check: TextCheck, turn: ScriptedTurn) -> str:
    if check.how == "matches":
        return turn.in_words or f"text that fits the pattern `{check.text}`"
    return " or ".join(f"`{option}`" for option in _options(check.text))


def _are_shown(texts: Sequence[str], printed: str) -> bool:
    """In this order, each just as it is written, among any other words."""
    start = 0
    for text in texts:
        if not (found := re.compile(_BEFORE + re.escape(text.strip()) + _AFTER).search(printed, start)):
            return False
        start = found.end()
    return True


def _options(text: str) -> list[str]:
    return [option for option in text.split("\n") if option.strip()]
