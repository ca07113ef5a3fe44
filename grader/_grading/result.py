"""Turns evidence into a result. It is pure: the same evidence always gives the same marks and words."""

from dataclasses import replace

from grader._model.assignment import Assignment, tidy
from grader._model.evidence import Evidence, Exploration, Mistake
from grader._model.exercise import Unfinished
from grader._model.faults import Crashed, DoesNotCompile, Situation
from grader._model.results import Finding, Result, RuleScore
from grader._model.submission import Submission, Unreadable
from grader._source import Source, SourceFile, files_in

from .findings import write_up
from .odds import spoiled_games
from .scoring import score_rules, score_scenario
from .style import judge_style
from .typos import as_seen_on_the_copy, cap, with_runs_failed

_OUT_OF_BUDGET = "Your program used up its time allowance, so some {unit}s were not {played}."
_UNREAD = "The grader could not follow this program's game, so a person needs to mark it. {reason}"
_PARTIAL = {
    "": "",
    "budget": "The program used up its time allowance, so some {unit}s were not {played}.",
    "set-up": "The grader could not set up every {unit} for this program, so it may miss a rare mistake.",
}


def ungraded(
    submission: Submission, assignment: Assignment, reason: str | None, for_student: str = ""
) -> Result:
    """`reason` may quote any game, so a student is told it only if none is hidden."""
    has_hidden = any(scenario.hidden for scenario in assignment.scenarios)
    return Result(
        file=submission.file,
        student=submission.student,
        score=None,
        max_score=assignment.max_score,
        notes=submission.notes,
        name=submission.name,
        student_id=submission.student_id,
        platform=submission.platform,
        late=submission.late,
        attempts=submission.attempts,
        source=submission.source,
        helpers=submission.helpers,
        error=reason,
        error_for_student=for_student or ("" if has_hidden else reason or ""),
        unit=assignment.presentation.unit,
        refused=submission.refused,
    )


def first_sight(submission: Submission, mistake: Mistake, assignment: Assignment, seed: int) -> Result:
    """What can be said of one mistake before the check has ended. There is no mark yet.

    Its one finding keeps only what was seen and what is wanted. Later games and edits may change the
    pattern, the hint and the line, or show that this is part of another mistake.
    """
    source, fault = Source(submission.code), mistake.fault
    whole = write_up(mistake, submission, source, assignment, seed)
    finding = replace(whole, message="", hint="", replay="")
    if isinstance(fault, Crashed | DoesNotCompile) and fault.ending.line:
        finding = replace(finding, seen=f"Python stopped on {source.place(fault.ending.line)}. {whole.seen}")
    return replace(ungraded(submission, assignment, None), findings=(finding,))


def graded(submission: Submission, evidence: Evidence, assignment: Assignment, seed: int) -> Result:
    typos = evidence.typos
    if unread := evidence.exploration.unread:
        reason = _UNREAD.format(reason=unread.reason)
        return replace(ungraded(submission, assignment, reason, reason), unread_game=unread.game)
    source = Source(typos.mended if typos else submission.code)
    findings = _findings(submission, evidence, source, assignment, seed)
    rules = copys_rules = score_rules(evidence, assignment)
    if typos:
        rules = with_runs_failed(rules, typos, assignment)
    elif problem := submission.unreadable:
        findings.insert(
            0, Finding("runs", problem.kind, problem.message, hint=problem.hint, line=problem.line)
        )
        rules = tuple(_never_run(rule, problem, assignment) for rule in rules)
    scenarios = tuple(score_scenario(scenario, evidence, assignment) for scenario in assignment.scenarios)
    deductions = tuple(spoiled_games(evidence, rules, assignment))
    style = judge_style(source, bool(typos or not submission.unreadable), assignment)
    earned = sum(part.score for part in (*rules, *style.rules)) + sum(part.score for part in scenarios)
    if typos:
        mark = earned - sum(each.points for each in deductions)
        lost_to_typos = sum(rule.score for rule in copys_rules) - sum(rule.score for rule in rules)
        deductions += tuple(cap(mark, mark + lost_to_typos, typos, assignment))
    faults = [mistake.fault for mistake in evidence.mistakes if not mistake.cause.hidden]
    if unfinished := assignment.exercise.unfinished(faults, rules, source):
        findings = [_as_next_step(f, unfinished) if f.kind == unfinished.kind else f for f in findings]
    unit = assignment.presentation.unit
    words = {"unit": unit, "played": "played" if unit == "game" else "made"}
    result = replace(
        ungraded(submission, assignment, None),
        score=tidy(earned - sum(deduction.points for deduction in deductions)),
        deductions=deductions,
        partial=_PARTIAL[evidence.exploration.shortfall].format_map(words),
        progress=unfinished.progress if unfinished else None,
        games=len(evidence.exploration.games),
        rules=rules + style.rules,
        scenarios=scenarios,
        coverage=evidence.exploration.coverage,
        mended=() if assignment.for_students else _changed_files(submission, evidence.mended or source.text),
        glossary=evidence.exploration.glossary,
        style=style.notes,
    )
    free = [finding for finding in findings if _costs_nothing(finding, result, assignment)]
    notes = list(submission.notes)
    if evidence.exploration.shortfall == "budget":
        notes.append(_OUT_OF_BUDGET.format_map(words))
    notes += [finding.message for finding in free if not finding.hidden]
    notes += evidence.exploration.notes
    notes += _doubts(evidence.exploration, assignment)
    charged = tuple(finding for finding in findings if finding not in free)
    return replace(result, notes=tuple(notes), findings=charged + style.findings)


def _ever_held(exploration: Exploration) -> set[Situation]:
    """The situations that went right, and never wrong, in some game that is not hidden."""
    held: set[Situation] = set()
    for game in exploration.games:
        if not game.hidden:
            held |= game.verdict.held.difference(sighting.situation for sighting in game.verdict.sightings)
    return held


def _doubts(exploration: Exploration, assignment: Assignment) -> list[str]:
    """What is only suspected, under rules that are worth points."""
    suspected = (each.fault for each in exploration.faults if each.fault.doubt)
    kinds = assignment.exercise.kinds
    return [fault.doubt for fault in suspected if assignment.rubric.get(kinds[fault.kind].rule)]


def _findings(
    submission: Submission, evidence: Evidence, source: Source, assignment: Assignment, seed: int
) -> list[Finding]:
    """Any typos come first."""
    typos, findings = evidence.typos, []
    mended = typos.mistakes if typos else ()
    held = _ever_held(evidence.exploration) if evidence.mistakes else set()
    for number, mistake in enumerate((*mended, *evidence.mistakes)):
        is_typo = number < len(mended)
        finding = write_up(mistake, submission, source, assignment, seed, is_typo, held=held)
        findings.append(as_seen_on_the_copy(finding, mistake, typos) if typos else finding)
    return findings


def _changed_files(submission: Submission, mended: str) -> tuple[SourceFile, ...]:
    handed_in = files_in(submission.code)
    return tuple(file for file in files_in(mended) if file not in handed_in)


def _never_run(rule: RuleScore, problem: Unreadable, assignment: Assignment) -> RuleScore:
    """A rule's score for a file that could not be run. Only one that holds code can keep any rule."""
    if problem.has_code and assignment.exercise.rules[rule.rule].from_file:
        return rule
    return replace(rule, status="failed" if rule.rule == "runs" else "not reached", score=0)


def _as_next_step(finding: Finding, unfinished: Unfinished) -> Finding:
    """There is no line to look at in a part that has not been written."""
    return replace(
        finding, kind="unfinished", message=unfinished.message, hint=unfinished.progress.next, line=None
    )


def _costs_nothing(finding: Finding, result: Result, assignment: Assignment) -> bool:
    """A rule that the instructor gives no points is only remarked on, unless it cost points elsewhere."""
    if finding.typo or assignment.rubric.get(finding.rule):
        return False
    if (rule := assignment.exercise.rules.get(finding.rule)) and rule.from_file:
        return True
    out_of_reach = any(rule.status != "failed" and rule.score < rule.max_score for rule in result.rules)
    return (
        not out_of_reach
        and not result.deductions
        and all(scenario.score == scenario.max_score for scenario in result.scenarios)
    )
