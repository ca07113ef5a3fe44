"""Markdown for GitHub. A student's text goes in code, where nothing is markup, a link or a mention."""

import re

from .._grading.redaction import for_student
from .._results import Result
from .checks import describe, mark, not_graded
from .log import plain

TABLE_HEADER = "| Student | File | Mark | Rules to fix |\n|---|---|--:|---|\n"


def code(text: str) -> str:
    """Safe in a heading or a table's cell."""
    return "`" + (plain(text).translate(str.maketrans("`|\n", "'¦ ")) or " ") + "`"


def block(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{plain(text)}\n{fence}\n"


def row(result: Result) -> str:
    rules = ", ".join(dict.fromkeys(finding.rule for finding in result.findings))
    student = code(result.student) + " (late)" * result.late
    return f"| {student} | {code(result.file)} | {mark(result)} | {rules} |\n"


def section(result: Result) -> str:
    parts = [f"\n### {code(result.student)}: {mark(result)}\n"]
    if result.score is None:
        parts.append(block(not_graded(result)))
    for finding in for_student(result).findings:
        parts += [f"**{finding.rule}**\n", block(describe(finding))]
    if result.notes:
        parts += ["**Notes**\n", block("\n".join(result.notes))]
    return "\n".join(parts)
