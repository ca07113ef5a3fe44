"""A student's feedback as a few lines of plain text, to paste as a private comment."""

from grader._model.results import Finding
from grader._model.student_view import StudentView

from .places import where_to_look
from .points import from_the_teacher
from .text import clip, counted

_MOST_FINDINGS = 2
_LONGEST_FINDING = 400


def short_comment(view: StudentView, title: str) -> str:
    mark = "not graded yet" if view.score is None else f"{view.score} out of {view.max_score}"
    lines = [f"{title}: {mark}."]
    if view.error:
        lines.append(clip(view.error, _LONGEST_FINDING))
    elif view.passed:
        lines.append("The grader found nothing to fix.")
    for number, finding in enumerate(view.findings[:_MOST_FINDINGS], 1):
        lines.append(f"{number}. {_in_brief(finding, view)}")
    if rest := view.findings[_MOST_FINDINGS:]:
        lines.append(f"The grader found {counted(len(rest), 'more thing')} to fix after those.")
    return "\n".join([*lines, *from_the_teacher(view)])


def _in_brief(finding: Finding, view: StudentView) -> str:
    said = clip(" ".join(f"{finding.message} {finding.seen} {finding.wanted}".split()), _LONGEST_FINDING)
    return f"{said} {where_to_look(finding, view)}." if finding.line or finding.region else said
