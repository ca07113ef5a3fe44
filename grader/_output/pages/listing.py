"""A program's source as HTML: one line out for each line in, coloured, with nothing in it left active."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import groupby
from typing import NamedTuple

import pygments
from markupsafe import Markup
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, Text, _TokenType

from grader._model.results import Result
from grader._output.text import clip, visible

_Tokens = Iterable[tuple[_TokenType, str]]  # as Pygments passes them

_COLOURED = (Comment, Keyword, String, Number, Name.Builtin)
_MOST_COLOURED = 30_000  # characters; ten times a usual program
_LONGEST_PLAIN_LINE, _LONGEST_TOKEN = 300, 600


class ListedFile(NamedTuple):
    """One of a student's modules on a page."""

    file: str  # as a finding names it
    name: str
    anchor: str  # with a line's number added, it is that line's id
    lines: list[Markup]
    shown: int  # how many of them there is room for


def listed_files(result: Result, coloured: bool = True) -> list[ListedFile]:
    """The main file, and then the helpers."""
    files = []
    for index, module in enumerate(result.modules):
        anchor = f"line-{index}-" if index else "line-"
        lines = listing(module.source, coloured)
        files.append(ListedFile(module.name, result.name_of(module.name), anchor, lines, len(lines)))
    return files


def mended_files(result: Result) -> list[tuple[ListedFile, list[int]]]:
    """Each file that the proved edits change, with the numbers of its lines that are new."""
    found = []
    for module in result.mended:
        lines = listing(module.source)
        matcher = SequenceMatcher(None, result.source_of(module.name).split("\n"), module.source.split("\n"))
        changes = (change for change in matcher.get_opcodes() if change[0] != "equal")
        new = [index + 1 for *_, start, end in changes for index in range(start, end)]
        found.append((ListedFile(module.name, result.name_of(module.name), "", lines, len(lines)), new))
    return found


def within(room: int, files: Sequence[ListedFile]) -> dict[str, ListedFile]:
    """Share out room for so many lines, so that a long list of words cannot crowd out a short module."""
    shown = {}
    for done, each in enumerate(sorted(files, key=lambda each: len(each.lines))):
        shown[each.file] = min(len(each.lines), room // (len(files) - done))
        room -= shown[each.file]
    return {each.file: each._replace(shown=shown[each.file]) for each in files}


def listing(source: str, coloured: bool = True) -> list[Markup]:
    if not source:
        return []
    lines = source.removesuffix("\n").expandtabs(4).split("\n")
    if not coloured or len(source) > _MOST_COLOURED:
        return [Markup.escape(visible(clip(line, _LONGEST_PLAIN_LINE))) for line in lines]
    # Not `get_tokens`, which tidies line ends and so would shift the line numbers.
    lexed = PythonLexer().get_tokens_unprocessed("\n".join(lines) + "\n")
    html = pygments.format(_to_show((kind, text) for _, kind, text in lexed), _formatter())
    return [Markup(line) for line in html.split("\n")[: len(lines)]]


def marked(source: str, line: int, columns: tuple[int, int]) -> Markup:
    """One line, with a part of it picked out."""
    text = "".join(source.split("\n")[line - 1 : line])
    parts = text[: columns[0]], text[slice(*columns)], text[columns[1] :]
    shown = (visible(clip(part.expandtabs(4), _LONGEST_PLAIN_LINE)) for part in parts)
    return Markup("{}<mark>{}</mark>{}").format(*shown)


@cache
def _formatter() -> "HtmlFormatter[str]":
    return HtmlFormatter(nowrap=True)


def _to_show(tokens: _Tokens) -> Iterator[tuple[_TokenType, str]]:
    """Join neighbours of one colour, which keeps a page small, and spell out what cannot be seen."""
    for kind, neighbours in groupby(tokens, key=lambda token: _coloured_as(token[0])):
        lines = "".join(text for _, text in neighbours).split("\n")
        yield kind, "\n".join(visible(clip(line, _LONGEST_TOKEN)) for line in lines)


@cache
def _coloured_as(kind: _TokenType) -> _TokenType:
    """One of the few kinds that `student.css` has a colour for."""
    lineage = kind.split()
    if Operator.Word in lineage:
        return Keyword
    return next((broad for broad in _COLOURED if broad in lineage), Text)
