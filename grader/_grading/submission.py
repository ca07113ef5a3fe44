"""Grades one submission."""

from dataclasses import dataclass, replace

from .._assignment.loading import load_assignment
from .._assignment.model import Assignment, tidy
from .._blackjack import handing_in
from .._blackjack.messages import NOTES
from .._blackjack.source import Source
from .._driver.base import Driver
from .._driver.choose import DriverName, find_host, open_driver, probe
from .._driver.model import Host, Program
from .._errors import GraderError, UsageError
from .._plan.campaign import play_all
from .._plan.evidence import Evidence
from .._plan.session import Session
from .._results import Finding, Result
from .._submission import Submission
from .causes import find_causes
from .findings import write_up
from .scoring import coverage, score_rules, score_scenario

_OUT_OF_BUDGET = "Your program used up its time allowance, so some games were not played."


@dataclass(frozen=True)
class Job:
    """All that decides a mark, apart from the submission."""

    assignment: Assignment
    host: Host
    seed: int = 0


def new_job(
    assignment: str = "classic",
    seed: int = 0,
    python: str | None = None,
    driver: DriverName = "auto",
    require_confinement: bool = False,
) -> Job:
    job = Job(load_assignment(assignment), find_host(python, driver, require_confinement), seed)
    if require_confinement:
        ready = probe(job.assignment.limits, replace(job.host, require_confinement=False))
        if not ready.confined:
            raise UsageError(f"--require-confinement: programs cannot be confined, as {ready.why_not}.")
    return job


def grade(submission: Submission, job: Job) -> Result:
    """Never raises for the grader's own failure: that is "not graded", not a mark."""
    try:
        with driver_for(submission, job) as driver:
            return _grade(submission, job, driver)
    except Exception as error:
        reason = (
            str(error) if isinstance(error, GraderError | OSError) else f"{type(error).__name__}: {error}"
        )
        return ungraded(submission, job, reason)


def ungraded(submission: Submission, job: Job, reason: str | None) -> Result:
    return Result(
        file=submission.file,
        student=submission.student,
        score=None,
        max_score=job.assignment.max_score,
        notes=submission.notes,
        name=submission.name,
        student_id=submission.student_id,
        platform=submission.platform,
        late=submission.late,
        attempts=submission.attempts,
        source=submission.source,
        error=reason,
    )


def driver_for(submission: Submission, job: Job) -> Driver:
    # The name becomes a real file's, on any system.
    name = "".join(c if c.isalnum() or c in "._-" else "_" for c in submission.name)[-60:].lstrip(".")
    source = Source(submission.source)
    program = Program(
        name or "blackjack.py", submission.source, source.is_clock_seeded(), source.ignored_inputs()
    )
    return open_driver(program, job.assignment.limits, job.host)


def _grade(submission: Submission, job: Job, driver: Driver) -> Result:
    assignment = job.assignment
    session = Session(driver, assignment.spec, job.seed)
    evidence = Evidence() if submission.unreadable else play_all(session, assignment)
    games, notes = session.games, list(submission.notes) + [_OUT_OF_BUDGET] * session.spent
    paperwork = list(handing_in.check_handing_in(submission.name, submission.source))
    causes = find_causes(games, evidence.faults + paperwork)
    session.renew_budget()
    findings = [write_up(cause, session, submission, assignment) for cause in causes]
    if problem := submission.unreadable:
        findings.insert(
            0, Finding("runs", problem.kind, problem.message, hint=problem.hint, line=problem.line)
        )
    rules = score_rules(assignment, games, evidence.held | set(handing_in.RULES), causes)
    scenarios = tuple(
        score_scenario(s, evidence.scenarios.get(s), session, causes) for s in assignment.scenarios
    )
    # A rule that the instructor gives no points is only remarked on, unless it cost points elsewhere.
    score = tidy(sum(rule.score for rule in rules) + sum(scenario.score for scenario in scenarios))
    lost_elsewhere = any(part.status != "failed" and part.score < part.max_score for part in rules) or any(
        part.score < part.max_score for part in scenarios
    )
    free = [
        f
        for f in findings
        if not assignment.rubric.get(f.rule) and (f.rule in handing_in.RULES or not lost_elsewhere)
    ]
    notes += [finding.message for finding in free if not finding.hidden]
    notes += [text for note, text in NOTES.items() if any(note in played.verdict.notes for played in games)]
    return replace(
        ungraded(submission, job, None),
        score=score,
        games=len(games),
        notes=tuple(notes),
        findings=tuple(finding for finding in findings if finding not in free),
        rules=tuple(
            replace(r, status="failed") if submission.unreadable and r.rule == "runs" else r for r in rules
        ),
        scenarios=scenarios,
        coverage=coverage(session, evidence),
        protection=driver.ready.protection if driver.ready else "",
    )
