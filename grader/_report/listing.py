"""A program's source as lines of coloured tokens."""

from functools import cache

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType

from .text import clip

Tokens = list[tuple[str, str]]  # (CSS class or "", text)

_CLASSES = {Comment: "c", Keyword: "k", Operator.Word: "k", String: "s", Number: "n", Name.Builtin: "f"}
_MOST_COLOURED = 30_000  # characters; ten times a usual program
_LONGEST_LINE = 300


def listing(source: str) -> list[Tokens]:
    texts = source.removesuffix("\n").expandtabs(4).split("\n") if source else []
    if len(source) > _MOST_COLOURED:
        return [[("", clip(text, _LONGEST_LINE))] for text in texts]
    lines: list[Tokens] = [[]]
    for _, kind, value in PythonLexer().get_tokens_unprocessed("\n".join(texts) + "\n"):
        first, *rest = value.split("\n")
        _append(lines[-1], _css_class(kind), first)
        lines += [[(_css_class(kind), text)] if text else [] for text in rest]
    return lines[: len(texts)]


def _append(line: Tokens, css: str, text: str) -> None:
    if line and line[-1][0] == css:
        text = line.pop()[1] + text
    line.append((css, text))


@cache
def _css_class(kind: _TokenType) -> str:
    return next((css for parent, css in _CLASSES.items() if kind[: len(parent)] == parent), "")
