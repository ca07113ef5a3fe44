"""A result as a list of named tests with plain-text feedback, which is the shape that every format wants."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from .._blackjack.rules import RULE_TITLES
from .._grading.redaction import for_student
from .._results import Finding, Game, Points, Result, RuleScore, ScenarioResult
from .log import plain

_LINES_BEFORE, _LINES_AFTER, _WIDTH = 24, 3, 200
_NOT_REACHED = "This could not be checked. Fix the other mistakes first."


@dataclass(frozen=True)
class Check:
    name: str  # a rule's id, or scenario[its name]
    title: str
    status: Literal["passed", "failed", "not reached"]
    score: Points
    max_score: Points
    text: str = ""  # the first line stands alone

    @property
    def passed(self) -> bool:
        """Cards that could not be dealt cost a blameless program nothing."""
        return self.status == "passed" or (self.status == "not reached" and 0 < self.max_score == self.score)

    @property
    def message(self) -> str:
        return self.text.partition("\n")[0]


def checks(result: Result, every_scenario: bool = False) -> list[Check]:
    """The rules, then the scenarios that carry points. Their scores add up to the result's."""
    result = for_student(result)
    found = [*_rules(result), *(_scenario(s) for s in result.scenarios if s.max_score or every_scenario)]
    if result.passed:  # a scenario can break a rule that the instructor gives no points
        return [replace(check, status="passed", text="") for check in found]
    if not any(check.status == "failed" for check in found):  # lost points never look like a pass
        return [replace(c, status="failed") if c.score < c.max_score else c for c in found]
    return found


def scenario_id(name: str) -> str:
    return plain(f"scenario[{name}]")


def mark(result: Result) -> str:
    return "not graded" if result.score is None else f"{result.score}/{result.max_score}"


def not_graded(result: Result) -> str:
    return plain(f"Not graded, as the grader failed: {result.error}")


def overview(result: Result) -> str:
    """What to read before the tests."""
    first = [f"Fix this first: {f.message} ({f.rule})" for f in for_student(result).findings[:1]]
    return plain("\n".join([*first, *(f"Note: {note}" for note in result.notes)]))


def describe(finding: Finding, with_game: bool = True) -> str:
    """`finding` must come from `for_student`."""
    where = f" (line {finding.line})" if finding.line else ""
    advice = (
        finding.wanted,
        finding.hint and f"Hint: {finding.hint}",
        finding.replay and f"Play it again: {finding.replay}",
    )
    return _paragraphs(
        f"{finding.message}{where}\n{finding.seen}",
        _transcript(finding.game) if with_game else "",
        finding.traceback,
        "\n".join(filter(None, advice)),
    )


def _rules(result: Result) -> Iterator[Check]:
    rules = {rule.rule: rule for rule in result.rules}
    for finding in result.findings:  # a rule without points can still put others out of reach
        rules.setdefault(finding.rule, RuleScore(finding.rule, RULE_TITLES[finding.rule], "failed", 0, 0))
    for rule in rules.values():
        text = "\n\n".join(describe(finding) for finding in result.findings if finding.rule == rule.rule)
        text = _NOT_REACHED if rule.status == "not reached" else text
        yield Check(rule.rule, f"{rule.title} ({rule.rule})", rule.status, rule.score, rule.max_score, text)


def _scenario(scenario: ScenarioResult) -> Check:
    name, title = scenario_id(scenario.name), plain(scenario.name)
    check = Check(name, title, "passed", scenario.score, scenario.max_score)
    if scenario.status == "failed":
        text = _paragraphs(scenario.message or "This game shows a mistake.", _transcript(scenario.game))
        return replace(check, status="failed", text=text)
    if scenario.status == "not reached":
        return replace(check, status="not reached", text="These cards could not be dealt to your program.")
    return check


def _transcript(game: Game | None) -> str:
    if not game:
        return ""
    focus = len(game.lines) if game.mark is None else game.mark
    return "\n".join(
        f"{'>' if n == game.mark else ' '}{n + 1:3} | {line.text[:_WIDTH]}{line.typed or ''}"
        for n, line in enumerate(game.lines)
        if focus - _LINES_BEFORE <= n <= focus + _LINES_AFTER
    )


def _paragraphs(*parts: str) -> str:
    return plain("\n\n".join(part.rstrip() for part in parts if part))
