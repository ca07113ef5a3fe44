"""Makes up short, plain texts that fit one of a solution's regular expressions."""

import random
import re
import sys
from typing import Any

# Python has no public way to take a pattern apart.
if sys.version_info >= (3, 11):
    from re._parser import parse  # type: ignore[import-not-found]
else:
    from sre_parse import parse

_TRIES = 24


def texts_that_fit(pattern: str) -> list[str]:
    """The same ones every time. There are none for a text that is no pattern."""
    chance = random.Random(0)
    try:
        parts = parse(pattern)
        made = ["".join(_made_from(parts, chance)) for _ in range(_TRIES)]
    except (re.error, RecursionError, OverflowError):
        return []
    # A handout rarely says whether a number may start with 0.
    plain = (text for text in made if text.strip() == text and not re.search(r"(?<![\d:])0\d", text))
    return [text for text in dict.fromkeys(plain) if text and text.isprintable() and len(text) <= 60]


def _made_from(parts: Any, chance: random.Random) -> list[str]:
    made = []
    for kind, detail in parts:
        match kind.name:
            case "LITERAL":
                made.append(chr(detail))
            case "ANY" | "NOT_LITERAL":
                made.append(chance.choice("cat"))
            case "IN":
                made.append(_one_of(detail, chance))
            case "BRANCH":
                made += _made_from(chance.choice(detail[1]), chance)
            case "SUBPATTERN":
                made += _made_from(detail[-1], chance)
            case "MAX_REPEAT" | "MIN_REPEAT":
                least, most, repeated = detail
                for _ in range(chance.randint(least, min(most, least + 1))):
                    made += _made_from(repeated, chance)
    return made


def _one_of(members: Any, chance: random.Random) -> str:
    """Small letters, if the set has any, and else digits, and else whatever it names."""
    named = ""
    for kind, detail in members:
        match kind.name:
            case "NEGATE":
                return chance.choice("cat")
            case "LITERAL":
                named += chr(detail)
            case "RANGE":
                named += "".join(map(chr, range(detail[0], min(detail[1], detail[0] + 25) + 1)))
            case "CATEGORY":
                named += {"CATEGORY_DIGIT": "0123456789", "CATEGORY_SPACE": " "}.get(detail.name, "cat")
    return chance.choice(re.findall("[a-z]", named) or re.findall(r"\d", named) or named)
