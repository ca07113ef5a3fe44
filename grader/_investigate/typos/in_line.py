"""Proposes fixes within one line: a colon, a bracket, a quote, a comma, or a word from another language."""

import keyword
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from grader._investigate.edits.copies import Copy, Hunk
from grader._spelling import one_slip_apart

from .fixes import Fix, in_line

_TOKEN = re.compile(r"""#.*|\w{0,2}("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\w+|[=!<>+\-*/]=|=[<>]|&&|\|\||\S""")
_ALL = re.compile(".*")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_OTHER_LANGUAGES = {
    "=": "==",
    "==": "=",
    "=<": "<=",
    "=>": ">=",
    "&&": "and",
    "||": "or",
    ";": ":",
    "else": "elif",
}
_TESTS = frozenset(("if", "elif", "while", "assert"))
_MOST_QUOTED = 24  # characters of a line, to say where a quote belongs


def _tokens(text: str) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(text) if not token[0].startswith("#")]


def line_fixes(line: int, text: str, words: Counter[str]) -> Iterator[Fix]:
    """The likeliest first. `words` counts the names that the program knows."""
    if not (tokens := _tokens(text)) or re.search("'''|\"\"\"", text):
        return  # where a text in triple quotes should end, no one line can tell
    if any(token[0] in ("'", '"') for token in tokens):
        yield from _quotes(line, text)
        return
    end = tokens[-1].end()
    yield in_line(line, text, end, end, ":", "a missing colon", f"Line {line} needs a colon at its end.")
    yield from _brackets(line, text, [part for token in tokens for part in _parted(token, words)])
    yield from _words(line, text, tokens)
    yield from _joins(line, text, tokens, words)


def _joins(line: int, text: str, tokens: list[re.Match[str]], words: Counter[str]) -> Iterator[Fix]:
    """Two values stand side by side."""
    for left, right in pairwise(tokens):
        ends_a_value = left[0][-1].isalnum() or left[0][-1] in "_)]'\""
        starts_a_value = right[0][0].isalnum() or right[0][0] in "_'\""
        if not (ends_a_value and starts_a_value) or keyword.iskeyword(left[0]) or keyword.iskeyword(right[0]):
            continue
        if left[0] == "f" and right[0][0] in "'\"":
            sentence = f"Line {line} has a space after `f`. The quote must follow it at once."
            yield in_line(line, text, left.end(), right.start(), "", "a space after `f`", sentence)
            continue
        # Two words that the program has nowhere else are likelier to be prose than names.
        sure = any(words[token[0]] > 1 or not token[0].isidentifier() for token in (left, right))
        marks = [(" +", "a `+`"), (",", "a comma")]
        if tokens[0][0] == "print":
            marks.reverse()  # a comma prints any value
        for mark, name in marks:
            sentence = f"Line {line} needs {name} after `{_end_of(left[0])}`."
            fix = in_line(line, text, left.end(), left.end(), mark, "a missing comma or `+`", sentence)
            yield fix._replace(sure=sure)


def _end_of(text: str) -> str:
    """Its last few words, whole."""
    *earlier, quoted = text.split() or [""]
    while earlier and len(earlier[-1]) + len(quoted) < _MOST_QUOTED:
        quoted = f"{earlier.pop()} {quoted}"
    return quoted


def _words(line: int, text: str, tokens: list[re.Match[str]]) -> Iterator[Fix]:
    def instead(start: int, end: int, new: str) -> Fix:
        sentence = f"Line {line} has `{text[start:end]}` where Python needs `{new.strip()}`."
        fix = in_line(line, text, start, end, new, f"`{text[start:end]}` for `{new.strip()}`", sentence)
        # Outside a test, a stray `=` is as likely to be an assignment in the wrong place.
        return fix._replace(sure=new != "==" or any(token[0] in _TESTS for token in tokens))

    first, end = tokens[0], tokens[-1].end()
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        if (token[0], following and following[0]) == ("else", "if") and following:
            yield instead(token.start(), following.end(), "elif")
        elif new := _OTHER_LANGUAGES.get(token[0]):
            yield instead(*token.span(), f" {new} " if new in ("and", "or") else new)
        elif token[0].isalpha() and not keyword.iskeyword(token[0]):
            meant = (w for w in keyword.kwlist if w == token[0].lower() or one_slip_apart(token[0], w))
            yield from (instead(*token.span(), word) for word in meant)
    equals = [token for token in tokens if token[0] == "="]
    if len(equals) > 1:
        both = text
        for token in reversed(equals):
            both = both[: token.start()] + "==" + both[token.end() :]
        yield instead(*equals[0].span(), "==")._replace(changes=[Hunk(line, line, [(line, both)])])
    if first[0] == "print" and len(tokens) > 1 and tokens[1][0] != "(":
        new, sentence = (
            f"({text[tokens[1].start() : end]})",
            f"Line {line} needs brackets around what it prints.",
        )
        yield in_line(line, text, first.end(), end, new, "`print` without brackets", sentence)
    if first[0] == "def" and len(tokens) == 3:
        at, sentence = tokens[1].end(), f"Line {line} needs `()` after the function's name."
        yield in_line(line, text, at, at, "()", "a missing bracket", sentence)


def _parted(token: re.Match[str], words: Counter[str]) -> list[re.Match[str]]:
    """Two tokens, if it is new and starts with a known name: a missing bracket joins `len` and `deck`."""
    word = re.split(r"\W", token[0])[0]
    known = (n for n in range(len(word), 0, -1) if words[word[:n]] > (n == len(word)))
    if (length := next(known, len(token[0]))) == len(token[0]):
        return [token]
    start, end = token.span()
    parts = (_ALL.match(token.string, start, start + length), _ALL.match(token.string, start + length, end))
    return [part for part in parts if part]


def _brackets(line: int, text: str, tokens: list[re.Match[str]]) -> Iterator[Fix]:
    words = [token[0] for token in tokens]
    for opener, closer in _CLOSERS.items():
        if not (spare := words.count(opener) - words.count(closer)):
            continue
        missing, extra = (closer, opener) if spare > 0 else (opener, closer)
        too_many = [
            in_line(
                line,
                text,
                *token.span(),
                "",
                "a bracket too many",
                f"Line {line} has one `{extra}` too many.",
            )
            for token in reversed(tokens)
            if token[0] == extra
        ]
        if spare < 0:
            yield from too_many  # ahead of a `(` that would only wrap what needs no brackets
        # A closing bracket is likeliest to be missing at the end, and an opening one after a name.
        for token in reversed(tokens) if spare > 0 else tokens:
            for at in (token.end(),) if spare > 0 else dict.fromkeys((token.end(), token.start())):
                place = f"after `{token[0]}`" if at == token.end() else f"before `{token[0]}`"
                place = "at its end" if at == tokens[-1].end() else place
                sentence = f"Line {line} needs a `{missing}` {place}."
                yield in_line(line, text, at, at, missing * abs(spare), "a missing bracket", sentence)
        if spare < 0:
            continue
        yield from too_many
        for token in reversed(tokens):
            if token[0] in _CLOSERS.values() and token[0] != closer:
                sentence = f"Line {line} has `{token[0]}` where Python needs `{closer}`."
                yield in_line(line, text, *token.span(), closer, "the wrong bracket", sentence)


def closed_later(copy: Copy, lines: list[int]) -> Iterator[Fix]:
    """A list or a call that runs over several lines."""
    for line in lines:
        text = copy.lines[line - 1]
        for token in _tokens(text)[-1:]:
            for closer in _CLOSERS.values():
                sentence = f"Line {line} needs a `{closer}` at its end."
                yield in_line(line, text, token.end(), token.end(), closer, "a missing bracket", sentence)


def _bounds_a_text(text: str, at: int) -> bool:
    """Whether the quote at that place opens or closes a text, and is not inside one."""
    return any(token[1] and at in (token.start(1), token.end(1) - 1) for token in _tokens(text))


def _quotes(line: int, text: str) -> Iterator[Fix]:
    marks = list(re.finditer("['\"]", text))
    for mark in marks:
        at, other = mark.start(), "'\""[mark[0] == "'"]
        if text[at - 1 : at].isalpha() and text[at + 1 : at + 2].isalpha() and mark[0] == "'":
            sentence = f"On line {line} an apostrophe ends the text early. Put that text in double quotes."
            yield in_line(line, text, at, at + 1, "\\'", "an apostrophe inside single quotes", sentence)
        elif _bounds_a_text(text[:at] + other + text[at + 1 :], at):
            sentence = f"On line {line} a text starts with one kind of quote and ends with the other."
            yield in_line(line, text, at, at + 1, other, "quotes that do not match", sentence)
    # Text ends where code could go on, and starts where a value could.
    ends = [
        found.start() for found in re.finditer(r"[)\],:]| [+%]|[+%]| (?:and|or|in|if|else) |\.\w+\(|$", text)
    ]
    starts = [found.end() for found in re.finditer(r"[(\[{]f?|[,=+:] ?f?|\b(?:in|return|else) f?", text)]
    for quote in dict.fromkeys(mark[0] for mark in marks):
        for places, word in ((ends, "closing"), (starts, "opening")):
            for at in places:
                beside = f"after `{_end_of(text[:at])}`"
                sentence = (
                    f"Line {line} is missing {'an' if word == 'opening' else 'a'} {word} {quote} {beside}."
                )
                yield in_line(line, text, at, at, quote, "a missing quote", sentence)
