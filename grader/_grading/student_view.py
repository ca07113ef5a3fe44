"""Makes what a student may be shown.

In comes a result; out comes the same result with every mark in place, but nothing of a hidden scenario's
name, game or message, and no edit that would do the student's thinking for them.
No other module makes a `StudentView`.
"""

from dataclasses import replace

from grader._model.results import Finding, Result, ScenarioResult
from grader._model.student_view import StudentView

_ASK_YOUR_TEACHER = "Something went wrong in the grader. Tell your teacher, who can see what it was."


def for_student(result: Result) -> StudentView:
    findings = tuple(_redact(finding, result.unit) for finding in result.findings)
    hidden = [scenario for scenario in result.scenarios if scenario.hidden]
    # A scenario's name tends to describe its game.
    numbered = (
        ScenarioResult(f"Hidden scenario {number}", s.status, s.score, s.max_score, hidden=True)
        for number, s in enumerate(hidden, 1)
    )
    visible = (scenario for scenario in result.scenarios if not scenario.hidden)
    scenarios = (*visible, *numbered)
    error = result.error and (result.error_for_student or _ASK_YOUR_TEACHER)
    return StudentView(
        replace(
            result, findings=findings, scenarios=scenarios, error=error, look_again="", change=None, mended=()
        )
    )


def _redact(finding: Finding, unit: str) -> Finding:
    if not finding.hidden:
        return finding if finding.typo else replace(finding, edit=None)
    return Finding(
        finding.rule,
        "hidden",
        f"A hidden {unit} shows a mistake.",
        hint=f"Read the rule `{finding.rule}` again, and think of an unusual {unit} that would test it.",
        hidden=True,
    )
