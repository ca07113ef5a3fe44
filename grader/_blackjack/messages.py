"""Puts a fault into a beginner's words."""

import re
import string
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
import yaml

from .._driver.model import Ending
from .cards import FACE_DOWN, Card
from .patterns import describe_cards, listed, pattern
from .rules import Rules
from .verdict import Fault

NOTES = {
    "suit-spelling": "The handout spells suits in small letters and in the plural, like 'hearts'.",
    "opening": "Your program asks a question before the deal. The grader answered it and went on.",
    "pause": "Your program waits for Enter during the game. The grader pressed it and went on.",
    "plays-on": "Your program goes on to play. For this milestone only the deal was checked.",
}

IN_PLACE = "`{}` changes the list itself and gives back None. What does this line do with that None?"
NO_RETURN = "`{}` ends here without giving anything back, so its value is None. What should it give?"

_ADVICE = {
    "NameError": "Python does not know that name. Is it spelt the same everywhere, and set before this line?",
    "UnboundLocalError": "This function uses a variable before giving it a value. Was it set outside it?",
    "IndexError": "Python was asked for a place that the list or text does not have. Places start at 0.",
    "KeyError": "That key is not in the dictionary. Print the key just before this line.",
    "TypeError": "A value here is not the kind this line needs, such as a whole card in place of its number.",
    "ValueError": "A value here is the right kind, but not one this line can use. Print it just before.",
    "AttributeError": "That value has no such method. Check the spelling, and what the variable holds.",
    "ZeroDivisionError": "This line divides by zero.",
    "RecursionError": "A function keeps calling itself. What should make it stop?",
    "ModuleNotFoundError": "Your game must be one file, using only modules that come with Python.",
    "ImportError": "Check the spelling of what you import.",
    "PermissionError": "A game needs only the screen and the keyboard. Take this part out.",
    "OSError": "A game needs only the screen and the keyboard. Take this part out.",
    "FileNotFoundError": "Only your one file is handed in, so it cannot open any other.",
    "SyntaxError": "Check this line and the one above for a missing bracket, quote or colon, or = for ==.",
    "IndentationError": "The spaces at the start of this line do not line up with the lines around it.",
    "TabError": "This line mixes tabs and spaces. Indent with one or the other.",
}


class Message(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rule: str
    message: str
    seen: str
    wanted: str
    hint: str
    explains: tuple[str, ...] = ()


@lru_cache
def catalogue() -> dict[str, Message]:
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return msgspec.convert(yaml.load(text, loader), dict[str, Message])


def word(kind: str, example: Fault, faults: Sequence[Fault], rules: Rules, source: str) -> Message:
    """The message for `faults`, with `example` as its instance."""
    template = catalogue()[kind]
    facts = example.facts | _common_facts(example, rules, source)
    parts = (template.message, template.seen, template.wanted, template.hint)
    # A result's own "!" already ends the sentence.
    message, *rest = (re.sub(r"([!?.]`)\.", r"\1", _Formatter().format(part, **facts)) for part in parts)
    return Message(template.rule, pattern(kind, [fault.facts for fault in faults]) or message, *rest)  # type: ignore[arg-type]


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list):
            return listed([f"`{text}`" for text in value[:4]])
        if isinstance(value, tuple) and not isinstance(value, Card):
            if value and not isinstance(value[0], Card):
                return " beside ".join(self.format_field(hand, "") for hand in value)
            return listed(["a face-down card" if card == FACE_DOWN else card.rank for card in value[:12]])
        text = format(value if isinstance(value, int) else str(value), format_spec)
        return text if len(text) <= 300 else text[:300] + "…"


def _common_facts(fault: Fault, rules: Rules, source: str) -> dict[str, str]:
    move = fault.facts.get("move")
    what = "an empty line" if move == "" else "only spaces" if move and not move.strip() else ""
    typed = what or f"`{move}`"
    soft = " A soft 17, with an ace counting 11, draws too." if rules.soft_17 == "hit" else ""
    ranks = "A, 2 to 10, J, Q and K" if rules.ranks else "1 to 9 once and 10 four times"
    facts = {
        "typed": typed,
        "when": "" if move is None else f" after {typed}",
        "dealer_rule": f"The dealer draws below 17 and stops at 17 or more, whatever you hold.{soft}",
        "deck_rule": f"Diamonds, hearts, spades and clubs each have {ranks}: 52 cards.",
    }
    if "missing" in fault.facts:
        facts["missing"] = describe_cards(fault.facts["missing"])
    if ending := fault.facts.get("ending"):
        facts |= {
            "error": ending.error,
            "an_error": ("an " if ending.error[:1] in "AEIOU" else "a ") + ending.error,
            "detail": ending.message,
            "where": f"; it was on line {ending.line}" if ending.line else "",
            "advice": _advice(ending, source),
        }
    return facts


def _advice(ending: Ending, source: str) -> str:
    if ending.error == "OSError" and "too large" in ending.message:
        return "Your program wrote a very large file. A game does not need to write any."
    if ending.kind == "syntax" and "non-printable" in ending.message:
        return "This line has an invisible character, as pasted text often does. Type the line again."
    if ending.error == "NameError" and (unknown := re.search(r"'(\w+)'", ending.message)):
        names = sorted(set(re.findall(r"[^\W\d]\w+", source)) - {unknown[1]})
        if close := get_close_matches(unknown[1], names, 1, 0.85):
            return f"Python does not know the name `{unknown[1]}`. Elsewhere you wrote `{close[0]}`."
    return _ADVICE.get(ending.error, "Print the values that this line uses, just before it runs.")
