"""The three handing-in rules, which are judged from the file alone."""

import io
import re
import tokenize
from collections.abc import Iterator

from .verdict import Fault

RULES = ("file-name", "name-comment", "no-todo")

_TODO = re.compile(r"\bTODO\b|\b(?i:todo)\s*:")
_WORD = re.compile(r"[^\W\d_]+")
_DATE = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d\d?\w*,? \d{4}", re.I)
_SENTENCE = re.compile(r"^\W*(?:this|a|the|import\w*|welcome|plays?)\s", re.I)
_SIGNED = re.compile(r"\b(?:by|name|author|from|belongs)\b|'s\b|[:-] ", re.I)
_NOT_A_NAME = frozenset(
    "a against and assignment author blackjack by card cards class code coding comment computer copy cs "
    "dealer deck file final finished first firstname for game gives goes here homework import imports "
    "is last lastname line main milestone modules my name of period play player plays program project "
    "put py python random replace science simple starter student that the this utf v version where "
    "which with write your yourname".split()
)


def check_handing_in(name: str, source: str) -> Iterator[Fault]:
    match = re.fullmatch(r"blackjack_([^.<>]+(?:\.[^.<>]+)*)\.py", name)
    if not match or not _names(match[1]) or match[1].lower().endswith(".py"):
        yield Fault("file-name", facts={"name": name})
    first = source.partition("\n")[0].strip()
    if not _is_name_comment(first, name):
        yield Fault("name-comment", facts={"printed": first, "source_line": 1})
    # A TODO on the first line is the missing name, and costs points once.
    if todos := [line for line, text in _comments(source) if line > 1 and _TODO.search(text)]:
        yield Fault("no-todo", facts={"source_line": todos[0], "lines": ", ".join(map(str, todos[:10]))})


def _names(text: str) -> set[str]:
    words = set(_WORD.findall(text.lower()))
    return words if words == {"my"} else words - _NOT_A_NAME  # by itself, My is a given name


def _is_name_comment(line: str, file_name: str) -> bool:
    if _TODO.search(line) or line.startswith("#!"):
        return False
    if line.startswith(('"""', "'''")):  # beginners are often taught that this is a comment too
        return bool(_names(line) & _names(file_name))
    return line.startswith("#") and bool(_names(_DATE.sub("", line))) and not _is_remark(line, file_name)


def _is_remark(line: str, file_name: str) -> bool:
    """Whether a comment is a sentence about the code, with nothing in it of the name that the file gives."""
    own, words = _names(file_name), _WORD.findall(line)
    if not own or not _SENTENCE.search(line) or _SIGNED.search(line):
        return False
    capitals = [word for word in words[1:] if word[0].isupper() and _names(word)]
    shared = any(a[:3] in b or b[:3] in a for a in own for b in _names(line) if len(b) > 2)
    return line.isascii() and not capitals and not shared and len(words) > 3


def _comments(source: str) -> Iterator[tuple[int, str]]:
    reached = 0
    try:
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            reached = token.end[0]
            if token.type == tokenize.COMMENT:
                yield token.start[0], token.string
    except (tokenize.TokenError, SyntaxError, ValueError, SystemError):
        lines = list(enumerate(source.split("\n"), 1))[reached:]
        yield from ((number, text) for number, text in lines if text.lstrip().startswith("#"))
