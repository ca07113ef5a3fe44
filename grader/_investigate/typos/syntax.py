"""Finds the fewest small fixes after which Python can read a program.

Python's own error says where to look. Each fix there is tried, and kept if the error goes or moves on.
"""

import ast
import builtins
import keyword
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from grader._investigate.edits.copies import Copy, Hunk, indent_of
from grader._source import syntax_error, tree_of
from grader._spelling import one_slip_apart

from .fixes import Fix, in_line

_MOST_READINGS = 2500  # of a whole program
_MOST_KEPT = 6  # half-mended copies that are taken further
_LONGEST_LINE = 300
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
_PASTED = str.maketrans("“”‘’\xa0", "\"\"'' ", "\u200b\ufeff")


class SyntaxStep(NamedTuple):
    before: Copy
    error: SyntaxError
    fix: Fix


class Repair(NamedTuple):
    copy: Copy
    steps: tuple[SyntaxStep, ...]


def repairs(copy: Copy, most: int) -> list[Repair]:
    """All the different programs that the fewest fixes give, the likeliest first."""
    error = syntax_error(copy.text)
    waiting, readings = [(Repair(copy, ()), error)] if error else [], 0
    for _ in range(most):
        done: dict[str, Repair] = {}
        further = []
        for repair, error in waiting:
            for fix in _fixes(repair.copy, error):
                if (readings := readings + 1) > _MOST_READINGS:
                    return []
                mended = Repair(
                    repair.copy.changed(fix.changes), (*repair.steps, SyntaxStep(repair.copy, error, fix))
                )
                if not (left := syntax_error(mended.copy.text)):
                    done.setdefault(ast.dump(tree_of(mended.copy.text)), mended)
                elif _has_moved_on(error, left, fix):
                    further.append((mended, left))
        if done:
            return list(done.values())
        waiting = sorted(further, key=lambda each: -(each[1].lineno or 0))[:_MOST_KEPT]
    return []


def _has_moved_on(error: SyntaxError, left: SyntaxError, fix: Fix) -> bool:
    """Python may report a later quote or bracket before an earlier colon, so the error can also move back."""
    return bool(left.lineno) and left.lineno not in (error.lineno, fix.line)


def _fixes(copy: Copy, error: SyntaxError) -> Iterator[Fix]:
    code = [n for n, text in enumerate(copy.lines, 1) if text.strip() and not text.lstrip().startswith("#")]
    if not error.lineno or not (before := [n for n in code if n <= error.lineno]):
        return
    if isinstance(error, TabError):
        yield from _tabs(copy, before[-1])
    if isinstance(error, IndentationError) or "outside" in error.msg:
        yield from _indents(copy, code, before)
        return
    words = Counter(re.findall(r"\w+", copy.text)) + Counter(2 * dir(builtins))
    opened = re.search(r"on line (\d+)", error.msg)
    for line in dict.fromkeys([*before[:-3:-1], *([int(opened[1])] if opened else [])]):
        if len(copy.lines[line - 1]) <= _LONGEST_LINE:
            yield from _in_the_line(line, copy.lines[line - 1], words)
    if "never closed" in error.msg:
        yield from _closed_later(copy, [n for n in code if n > error.lineno][:30])
    yield from _indents(copy, code, before)


def _tokens(text: str) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(text) if not token[0].startswith("#")]


def _in_the_line(line: int, text: str, words: Counter[str]) -> Iterator[Fix]:
    if (plain := text.translate(_PASTED)) != text:
        sentence = (
            f"Line {line} has curly quotes or invisible characters, as pasted text does. Type it again."
        )
        yield in_line(line, text, 0, len(text), plain, "pasted characters retyped", sentence)
    if not (tokens := _tokens(text)):
        return
    if any(token[0] in ("'", '"') for token in tokens):
        yield from _quotes(line, text)
        return
    end = tokens[-1].end()
    yield in_line(line, text, end, end, ":", "a missing colon", f"Line {line} needs a colon at its end.")
    yield from _brackets(line, text, [part for token in tokens for part in _parted(token, words)])
    yield from _words(line, text, tokens)
    for left, right in pairwise(tokens):
        ends_a_value = (left[0][-1].isalnum() or left[0][-1] in "_)]'\"") and not keyword.iskeyword(left[0])
        if (
            ends_a_value
            and (right[0][0].isalnum() or right[0][0] in "_'\"")
            and not keyword.iskeyword(right[0])
        ):
            for mark, name in ((" +", "a `+`"), (",", "a comma")):
                sentence = f"Line {line} needs {name} after `{left[0]}`."
                yield in_line(line, text, left.end(), left.end(), mark, "a missing comma or `+`", sentence)


def _words(line: int, text: str, tokens: list[re.Match[str]]) -> Iterator[Fix]:
    def instead(start: int, end: int, new: str) -> Fix:
        sentence = f"Line {line} has `{text[start:end]}` where Python needs `{new.strip()}`."
        return in_line(line, text, start, end, new, f"`{text[start:end]}` for `{new.strip()}`", sentence)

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
        # A closing bracket is likeliest to be missing at the end, and an opening one after a name.
        for token in reversed(tokens) if spare > 0 else tokens:
            for at in (token.end(),) if spare > 0 else dict.fromkeys((token.end(), token.start())):
                place = f"after `{token[0]}`" if at == token.end() else f"before `{token[0]}`"
                place = "at its end" if at == tokens[-1].end() else place
                sentence = f"Line {line} needs a `{missing}` {place}."
                yield in_line(line, text, at, at, missing * abs(spare), "a missing bracket", sentence)
        for token in reversed(tokens):
            if token[0] == extra:
                sentence = f"Line {line} has one `{extra}` too many."
                yield in_line(line, text, *token.span(), "", "a bracket too many", sentence)
            elif spare > 0 and token[0] in _CLOSERS.values() and token[0] != closer:
                sentence = f"Line {line} has `{token[0]}` where Python needs `{closer}`."
                yield in_line(line, text, *token.span(), closer, "the wrong bracket", sentence)


def _closed_later(copy: Copy, lines: list[int]) -> Iterator[Fix]:
    """A list or a call that runs over several lines."""
    for line in lines:
        text = copy.lines[line - 1]
        for token in _tokens(text)[-1:]:
            for closer in _CLOSERS.values():
                sentence = f"Line {line} needs a `{closer}` at its end."
                yield in_line(line, text, token.end(), token.end(), closer, "a missing bracket", sentence)


def _quotes(line: int, text: str) -> Iterator[Fix]:
    marks = list(re.finditer("['\"]", text))
    for mark in marks:
        at, other = mark.start(), "'\""[mark[0] == "'"]
        if text[at - 1 : at].isalpha() and text[at + 1 : at + 2].isalpha() and mark[0] == "'":
            sentence = f"On line {line} an apostrophe ends the text early. Put that text in double quotes."
            yield in_line(line, text, at, at + 1, "\\'", "an apostrophe inside single quotes", sentence)
        else:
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
                beside = f"after `{text[:at].strip()[-20:]}`"
                sentence = (
                    f"Line {line} is missing {'an' if word == 'opening' else 'a'} {word} {quote} {beside}."
                )
                yield in_line(line, text, at, at, quote, "a missing quote", sentence)


def _tabs(copy: Copy, line: int) -> Iterator[Fix]:
    for width in (4, 8):
        changes = [
            Hunk(n, n, [(n, indent_of(text).expandtabs(width) + text.lstrip())])
            for n, text in enumerate(copy.lines, 1)
            if "\t" in indent_of(text)
        ]
        sentence = (
            f"Line {line} is not indented with the same mix of tabs and spaces as the rest. Use spaces."
        )
        yield Fix(line, None, "tabs among spaces", sentence, changes)


def _indents(copy: Copy, code: list[int], before: list[int]) -> Iterator[Fix]:
    """One line at or just above the error, or the run of lines that starts there, moves to another level."""
    indents = {n: indent_of(copy.lines[n - 1]) for n in code}
    steps = [b[len(a) :] for a, b in pairwise(indents.values()) if len(b) > len(a)]
    step = max(steps, key=steps.count, default="    ")
    for line in before[:-4:-1]:
        old, above = indents[line], [indents[n] for n in before if n < line]
        below = [n for n in code if n > line]
        levels = [*(each + step for each in above[-1:]), *above[::-1], *(indents[n] for n in below[:1]), ""]
        run = [line]
        for n in below:
            if len(indents[n]) < len(old) or (not old and not indents[n]):
                break
            run.append(n)
        for new in list(dict.fromkeys(level for level in levels if level != old))[:6]:
            for lines in dict.fromkeys([(line,), tuple(run)]):
                changes = [Hunk(n, n, [(n, new + copy.lines[n - 1][len(old) :])]) for n in lines]
                which = f"Line {line} is" if len(lines) == 1 else f"Lines {line} to {lines[-1]} are"
                size = f"{len(new)} {'tab' if chr(9) in new else 'space'}{'s' * (len(new) != 1)}"
                sentence = (
                    f"{which} not lined up. Line {line} should start with {size if new else 'no spaces'}."
                )
                yield Fix(line, (0, max(1, len(old))), "wrong indentation", sentence, changes)
