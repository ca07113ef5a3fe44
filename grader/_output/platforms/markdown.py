"""Markdown for GitHub. A student's text goes in code, where nothing is markup, a link or a mention."""

import re

from grader._model.student_view import StudentView
from grader._output.log import plain
from grader._output.text import style_in_words

from .checks import about_the_mark, describe, mark, not_graded

TABLE_HEADER = "| Student | File | Mark | Rules to fix |\n|---|---|--:|---|\n"


def code(text: str) -> str:
    """Safe in a heading or a table's cell."""
    return "`" + (plain(text).translate(str.maketrans("`|\n", "'¦ ")) or " ") + "`"


def block(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{plain(text)}\n{fence}\n"


def row(view: StudentView) -> str:
    rules = ", ".join(dict.fromkeys(finding.rule for finding in view.findings))
    student = code(view.student)
    if view.late:
        student += " (late)"
    score = mark(view)
    if view.partial:
        score += " (partly checked)"
    if view.progress:
        score += f" (on step {view.progress.step} of {view.progress.steps})"
    return f"| {student} | {code(view.file)} | {score} | {rules} |\n"


def section(view: StudentView) -> str:
    parts = [f"\n### {code(view.student)}: {mark(view)}\n"]
    if view.score is None:
        parts.append(block(not_graded(view)))
    if lines := about_the_mark(view):
        parts.append(block("\n".join(lines)))
    for finding in view.findings:
        parts += [f"**{finding.rule}**\n", block(describe(finding, view))]
    if view.notes:
        parts += ["**Notes**\n", block("\n".join(view.notes))]
    if style := style_in_words(view):
        parts.append(block("\n".join(style)))
    return "\n".join(parts)
