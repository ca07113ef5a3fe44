"""A student's program with their feedback written into it as comments. It runs just as it did.

Only the main file is written into. What lies in a helper is listed at the top, with its line.
"""

import io
import textwrap
import tokenize
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from grader._model.results import Finding
from grader._model.student_view import StudentView

from .places import source_line, where_to_look
from .platforms.checks import about_the_mark, mark, not_graded
from .points import comment_heading
from .text import style_in_words, visible

_MARGIN = "# >>> "


def annotated(view: StudentView) -> str:
    starts, beside = _starts_of_statements(view.source), defaultdict(list)

    def place(line: int | None, text: str) -> bool:
        """Above the statement that holds the line. The added lines change every number, so none is given."""
        start = starts.get(line or 0)
        if start and start > 1:
            beside[start].append(text)
        return bool(start and start > 1)

    comments = []
    for comment in view.comments:
        unnumbered = replace(comment, line=None, code="")
        if comment.file:
            comments.append(comment)
        elif not place(comment.line, f"{comment_heading(unnumbered, view)}: {comment.text}"):
            comments.append(replace(comment, line=None))
    # Python reads a comment on the first two lines as the name of an encoding, so they hold fixed text.
    top = ["Your feedback is in the lines that start like this one.", "-" * 60]
    top.append(not_graded(view) if view.score is None else f"Mark: {mark(view)}")
    top += about_the_mark(StudentView(replace(view, comments=tuple(comments))))
    for number, finding in enumerate(view.findings, 1):
        text = " ".join(
            filter(None, (f"{number}. {finding.message}", finding.seen, finding.wanted, finding.hint))
        )
        if finding.file:
            text += _in_a_helper(finding, view)
        elif place(
            finding.line, f"Look {'just after' if finding.gap else 'at'} this for {number}: {finding.message}"
        ):
            text += " The place is marked below."
        elif finding.line:
            text += f" Look at `{source_line(view.source, finding.line)}`."
        top.append(text)
    top += [f"Note: {note}" for note in view.notes] + style_in_words(view)
    lines = view.source.split("\n")
    beside[2 if lines[0].startswith("#") and len(lines) > 1 else 1][:0] = top  # the name stays first
    return "\n".join(
        each for number, line in enumerate(lines, 1) for each in (*_as_comments(beside[number], line), line)
    )


def _in_a_helper(finding: Finding, view: StudentView) -> str:
    where = where_to_look(finding, view)
    if finding.line:
        return f" {where}: `{source_line(view.source_of(finding.file), finding.line)}`."
    return f" {where}." if where else ""


def _as_comments(texts: Iterable[str], above: str) -> list[str]:
    indent = above[: len(above) - len(above.lstrip(" \t"))]
    lines = (visible(line) for text in texts for line in text.split("\n"))
    return [indent + _MARGIN + part for line in lines for part in textwrap.wrap(line, 90)]


def _starts_of_statements(source: str) -> dict[int, int]:
    """For each line, the one above which a comment is safe: not inside a text or after a backslash."""
    found, start = {}, 1
    with suppress(tokenize.TokenError, SyntaxError, ValueError):  # the lines before a typo are still known
        begun = False
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type == tokenize.NEWLINE or (token.type == tokenize.NL and not begun):
                found.update(dict.fromkeys(range(start, token.end[0] + 1), start))
                start, begun = token.end[0] + 1, False
            elif token.type != tokenize.COMMENT:
                begun = True
    return found
