"""What a student may be shown: their marks, but nothing of a hidden scenario's cards or moves."""

from dataclasses import replace

from .._results import Finding, Result, ScenarioResult


def for_student(result: Result) -> Result:
    findings = tuple(_redact(finding) if finding.hidden else finding for finding in result.findings)
    hidden = [scenario for scenario in result.scenarios if scenario.hidden]
    # A scenario's name tends to describe its cards.
    numbered = (
        ScenarioResult(f"Hidden scenario {number}", s.status, s.score, s.max_score, hidden=True)
        for number, s in enumerate(hidden, 1)
    )
    visible = (scenario for scenario in result.scenarios if not scenario.hidden)
    return replace(result, findings=findings, scenarios=(*visible, *numbered))


def _redact(finding: Finding) -> Finding:
    return Finding(
        finding.rule,
        "hidden",
        "A hidden game shows a mistake.",
        hint=f"Read the rule `{finding.rule}` again, and think of an unusual game that would test it.",
        hidden=True,
    )
