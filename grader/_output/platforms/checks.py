"""Turns a student's view into named tests with plain-text feedback, the shape that every format wants.

The tests' scores, less any deductions, add up to the mark. Their text is safe to put in a log or in XML.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from grader._model.presentation import Presentation
from grader._model.results import Finding, Points, RuleScore, ScenarioResult, ShownGame
from grader._model.student_view import StudentView
from grader._output.log import plain
from grader._output.places import where_to_look
from grader._output.points import from_the_teacher, never_seen, rule_state, the_sum, why_untested
from grader._output.text import (
    how_far,
    is_next_step,
    keys_for,
    not_all_tried,
    past_typos,
    style_in_words,
    what_to_type,
)

_LINES_BEFORE, _LINES_AFTER, _WIDTH = 24, 3, 200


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
        """A game that could not be set up costs a blameless program nothing."""
        return self.status == "passed" or (self.status == "not reached" and self.has_full_points)

    @property
    def has_full_points(self) -> bool:
        return 0 < self.max_score == self.score

    @property
    def message(self) -> str:
        return self.text.partition("\n")[0]


def checks(view: StudentView, presentation: Presentation, every_scenario: bool = False) -> list[Check]:
    """The rules, then the scenarios that carry points."""
    found = list(_rules(view, presentation))
    found += [_scenario(s, presentation) for s in view.scenarios if s.max_score or every_scenario]
    if view.passed:  # a scenario can break a rule that the instructor gives no points
        return [replace(c, status="passed", text="") if c.status == "failed" else c for c in found]
    if not view.deductions:  # then a broken rule that kept its points has cost nothing
        found = [
            replace(c, status="passed") if c.status == "failed" and c.has_full_points else c for c in found
        ]
    if not any(check.status == "failed" for check in found):  # lost points never look like a pass
        return [replace(c, status="failed") if c.score < c.max_score else c for c in found]
    return found


def scenario_id(name: str) -> str:
    return plain(f"scenario[{name}]")


def mark(view: StudentView) -> str:
    return "not graded" if view.score is None else f"{view.score}/{view.max_score}"


def not_graded(view: StudentView) -> str:
    return plain(f"Not graded: {view.error}")


def preamble(view: StudentView) -> str:
    """What to read before the tests."""
    first = [
        f"{'Build this next' if is_next_step(f) else 'Fix this first'}: {f.message} ({f.rule})"
        for f in view.findings[:1]
    ]
    notes = [f"Note: {note}" for note in view.notes]
    return plain("\n".join([*first, *about_the_mark(view), *notes, *style_in_words(view)]))


def about_the_mark(view: StudentView) -> list[str]:
    """What no test says: how far along the program is, what was deducted, and whether all was tried."""
    reasons = [f"{deduction.title}: {deduction.reason}" for deduction in view.deductions]
    reasons += from_the_teacher(view)
    lines = how_far(view), past_typos(view), the_sum(view), *reasons, not_all_tried(view)
    return list(filter(None, lines))


def describe(finding: Finding, view: StudentView, with_game: bool = True) -> str:
    where = f" ({view.place(finding.file, finding.line)})" if finding.line else ""
    advice = (
        finding.wanted,
        finding.hint if is_next_step(finding) else finding.hint and f"Hint: {finding.hint}",
        f"{where_to_look(finding, view)}." if finding.region or finding.gap else "",
        finding.replay and f"Play it again: {finding.replay}",
        what_to_type(finding.game.moves) if finding.replay and finding.game else "",
    )
    return _paragraphs(
        f"{finding.message}{where}\n{finding.seen}",
        _transcript(finding.game) if with_game else "",
        finding.traceback,
        "\n".join(filter(None, advice)),
    )


def _rules(view: StudentView, presentation: Presentation) -> Iterator[Check]:
    rules = {rule.rule: rule for rule in view.rules}
    for finding in view.findings:  # a rule without points can still put others out of reach
        if finding.rule not in rules:
            title = presentation.rule_titles[finding.rule]
            rules[finding.rule] = RuleScore(finding.rule, title, "failed", 0, 0)
    for rule in rules.values():
        text = "\n\n".join(describe(finding, view) for finding in view.findings if finding.rule == rule.rule)
        if rule.status == "not reached":
            state = rule_state(rule, view).capitalize()
            text = _paragraphs(f"{state}. {why_untested(rule, view)}\n{never_seen(rule)}")
        yield Check(rule.rule, f"{rule.title} ({rule.rule})", rule.status, rule.score, rule.max_score, text)


def _scenario(scenario: ScenarioResult, presentation: Presentation) -> Check:
    name, title = scenario_id(scenario.name), plain(scenario.name)
    check = Check(name, title, "passed", scenario.score, scenario.max_score)
    if scenario.status == "failed":
        text = _paragraphs(
            scenario.message or f"This {presentation.unit} shows a mistake.", _transcript(scenario.game)
        )
        return replace(check, status="failed", text=text)
    if scenario.status == "not reached":
        return replace(check, status="not reached", text=presentation.scenario_not_reached)
    return check


def _transcript(game: ShownGame | None) -> str:
    if not game:
        return ""
    focus = len(game.lines) if game.flagged_line is None else game.flagged_line
    return "\n".join(
        f"{'>' if n == game.flagged_line else ' '}{n + 1:3} | {line.text[:_WIDTH]}{_typed(line.typed)}"
        for n, line in enumerate(game.lines)
        if focus - _LINES_BEFORE <= n <= focus + _LINES_AFTER
    )


def _typed(move: str | None) -> str:
    if move is None:
        return ""
    return move if move.strip(" ") else f"({keys_for(move)})"


def _paragraphs(*parts: str) -> str:
    return plain("\n\n".join(part.rstrip() for part in parts if part))
