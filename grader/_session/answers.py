"""What might be typed at a question, the likeliest first.

Wording only puts the answers in order. Whether one works is told by trying it.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence

from grader._source import Source

from .transcript import last_words

YES, NO = ("yes", "y"), ("no", "n")
COUNTS = ("1", "100")  # a menu's first choice, and plenty of tries or years

_OFFERS_RULES = (
    r"(?:want|need|like|see|show|read)\b.{0,30}(?:rules|instructions)"  # with a sample game, often
)
_CLUES = [
    (re.compile(pattern, re.I), answer)
    for pattern, answer in [
        (_OFFERS_RULES + r".*\by ?/ ?n\b", "n"),
        (_OFFERS_RULES, "no"),
        (r"\by\s*(?:/|or)\s*n\b", "y"),
        (r"\byes\b", "yes"),
        (r"name|who |call you", "Sam"),
        (r"how old|\bage\b", "21"),
        (r"\bbet|how much", "10"),
        (r"how many|number", "1"),
    ]
]
_MARKED = re.compile(r"(?<![^\W_])['\"\[(<](\w{1,12})['\"\])>]|(\w+)(?= ?/)|/ ?(\w+)|(?<!\w)(\w)(?![\w'])")
_INITIAL = re.compile(r"[\[(](\w)[\])](\w+)")
_CHOICE = re.compile(r"\w[\w ]{0,18}\w|\w")
_NO_SOURCE = Source("")
_MENU_LINES, _MENU_WIDTH = 4, 40
_MOST_WORDS = 40  # from the screen, and as many from the source


def to_go_on(printed: Sequence[str], source: Source = _NO_SOURCE) -> list[str]:
    """Answers that may get past the question at the end of these lines."""
    prompt = last_words(printed)[-300:]
    hinted = [answer for clue, answer in _CLUES if clue.search(prompt)]
    return _distinct([*hinted, "", *YES, *COUNTS, "Sam", "10", *on_offer(printed, source), *NO])


def to_leave(printed: Sequence[str], source: Source) -> list[str]:
    """Answers that may end the program there."""
    return _distinct([*NO, "", "q", "quit", *on_offer(printed, source)])


def on_offer(printed: Sequence[str], source: Source) -> list[str]:
    """The words of the question and of any menu above it, and then the choices that the source names."""
    prompt = last_words(printed)
    above = [line.strip() for line in printed if line.strip()][-_MENU_LINES:]
    menu = " ".join(line for line in above if len(line) < _MENU_WIDTH)
    words = re.findall(r"\w+", _INITIAL.sub(r"\1\2", f"{prompt[-200:]} {menu}"))[:_MOST_WORDS]
    named = _distinct(_choices(source))[:_MOST_WORDS]
    return _distinct([*marked_words(prompt), *map(str.lower, words), *named, *words])


def marked_words(prompt: str) -> list[str]:
    """The words that a question seems to offer, as in `(h)it`, `y/n` or `'stand'`."""
    return [next(filter(None, groups)).lower() for groups in _MARKED.findall(prompt)]


def _choices(source: Source) -> Iterator[str]:
    """What a program tests for, and then its other single words. A question need not say what to type."""
    for test in (node for node in source.nodes if isinstance(node, ast.Compare | ast.MatchValue)):
        for value in _constants(ast.walk(test)):
            if (isinstance(value, str) and _CHOICE.fullmatch(value)) or (type(value) is int and value < 10):
                yield str(value)
    yield from (value for value in _constants(source.nodes) if isinstance(value, str) and value.isalnum())


def _constants(nodes: Iterable[ast.AST]) -> Iterator[object]:
    return (node.value for node in nodes if isinstance(node, ast.Constant))


def _distinct(answers: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(answers))
