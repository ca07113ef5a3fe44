"""Sets out a mark as lines that add up to it, and says where each rule stands."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from grader._model.assignment import tidy
from grader._model.results import Adjustment, Comment, Points, Result, RuleScore, ScenarioResult

from .text import is_next_step

RuleState = Literal["passed", "failed", "not built yet", "partly tested", "not tested"]
_MOST_UNSEEN = 5
_ADJUSTED_BY = {
    "adjustment": "from your teacher",
    "override": "from your teacher",
    "late": "for late work",
    "floor": "to bring it up to 0",
}


class Subtotal(NamedTuple):
    score: Points
    max_score: Points


def subtotal(parts: Iterable[RuleScore | ScenarioResult]) -> Subtotal:
    listed = list(parts)
    return Subtotal(tidy(sum(part.score for part in listed)), tidy(sum(part.max_score for part in listed)))


def deducted(result: Result) -> Points:
    return tidy(sum(deduction.points for deduction in result.deductions))


def adjusted(result: Result, *kinds: str) -> Points:
    return tidy(sum(each.points for each in result.adjustments if each.kind in kinds))


def the_sum(result: Result) -> str:
    """In one line. Empty where the rules and scenarios add up to the mark by themselves."""
    if not result.deductions and not result.adjustments:
        return ""
    earned = subtotal([*result.rules, *result.scenarios]).score
    less = "".join(f" - {d.points} for {d.title.lower()}" for d in result.deductions)
    for each in result.adjustments:
        what = _ADJUSTED_BY.get(each.kind, f"for {each.title}")
        less += f" {'-' if each.points < 0 else '+'} {abs(each.points)} {what}" if each.points else ""
    return f"Your mark: {earned} earned{less} = {result.score}."


def signed(adjustment: Adjustment) -> str:
    if adjustment.kind == "hand-marked":
        return f"{adjustment.points} / {adjustment.out_of}"
    return f"{adjustment.points:+}".replace("-", "−") if adjustment.points else "0"


def from_the_teacher(result: Result) -> list[str]:
    """The review's reasons and comments, as plain sentences."""
    lines = [
        f"{each.title} ({signed(each).replace('−', '-')}). {each.reason}".strip()
        for each in result.adjustments
    ]
    lines += [f"{title}: not marked yet." for title in result.unmarked]
    return lines + [f"{comment_heading(comment, result)}: {comment.text}" for comment in result.comments]


def comment_heading(comment: Comment, result: Result) -> str:
    where = ""
    if comment.line:
        where = f", on {result.place(comment.file, comment.line)}"
    elif comment.code:
        where = f", on `{comment.code}`"
    return f"Your teacher's comment{where}{' (written about another version)' if comment.earlier else ''}"


def rule_state(rule: RuleScore, result: Result) -> RuleState:
    if rule.status == "not reached":
        return "partly tested" if rule.score else "not tested"
    own = [finding for finding in result.findings if finding.rule == rule.rule]
    if own and all(map(is_next_step, own)):
        return "not built yet"
    return rule.status


def never_seen(rule: RuleScore) -> str:
    if not rule.unseen:
        return ""
    listed = list(rule.unseen[:_MOST_UNSEEN])
    if rest := rule.unseen[_MOST_UNSEEN:]:
        listed.append(f"and {len(rest)} more")
    return f"Not yet seen to work: {'; '.join(listed)}."


def why_untested(rule: RuleScore, result: Result) -> str:
    if rule.score == rule.max_score and result.findings and not result.partial:
        return "Another mistake may be in the way, so this is not settled. It costs you no points here."
    if rule.score == rule.max_score:
        return "The grader could not try all of this. That costs you no points."
    if result.progress:
        return "Your program does not get that far yet. Those points are still there to win."
    return "Something else kept the grader from getting that far. Those points are still there to win."
