"""What the notes on style cost, where a teacher gives style points."""

from collections.abc import Sequence
from typing import NamedTuple

from grader._model.assignment import Assignment, tidy
from grader._model.results import STYLE_RULE, Finding, RuleScore, StyleNote
from grader._source import Source, syntax_error
from grader._style.notes import style_notes

_TITLE = "The code is easy to read"
_NOTES_THAT_COST_ALL = 5


class JudgedStyle(NamedTuple):
    notes: tuple[StyleNote, ...] = ()
    # These two are empty unless style has points.
    rules: tuple[RuleScore, ...] = ()
    findings: tuple[Finding, ...] = ()


def judge_style(source: Source, is_program: bool, assignment: Assignment) -> JudgedStyle:
    style = assignment.style
    notes = None
    if is_program and (style.notes or style.points):
        notes = style_notes(source, style.starter, assignment.exercise.required_names())
    if not style.points:
        return JudgedStyle(tuple(notes or ()))
    if notes is None:
        # What kept it from being read is either a finding already, or the grader's own limit.
        earned = style.points if is_program and not syntax_error(source.text) else 0
        return JudgedStyle((), (RuleScore(STYLE_RULE, _TITLE, "not reached", earned, style.points),))
    return JudgedStyle(tuple(notes), (_score(notes, style.points),), tuple(map(_as_finding, notes)))


def _score(notes: Sequence[StyleNote], points: float) -> RuleScore:
    kept = max(0, 1 - len(notes) / _NOTES_THAT_COST_ALL)
    return RuleScore(STYLE_RULE, _TITLE, "failed" if notes else "passed", tidy(points * kept), tidy(points))


def _as_finding(note: StyleNote) -> Finding:
    kind = f"{STYLE_RULE}-{note.kind}"
    return Finding(STYLE_RULE, kind, note.message, note.seen, hint=note.hint, line=note.line, file=note.file)
