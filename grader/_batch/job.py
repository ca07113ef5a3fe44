"""Takes one submission through the stages: a runner is opened, handed to the investigation, and closed."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Protocol

from grader._assignment.supplying import supplied
from grader._errors import GraderError, UsageError
from grader._exercises import load_assignment
from grader._grading import result
from grader._investigate.budget import wall_allowance
from grader._investigate.typos.grading_past import examine
from grader._model.assignment import Assignment
from grader._model.evidence import Mistake
from grader._model.naming import Naming
from grader._model.presentation import Presentation
from grader._model.results import Result
from grader._model.running import Host, Limits, Program, Runner
from grader._model.submission import Submission
from grader._runner.choose import (
    DriverName,
    confining_host,
    driver_asked_for,
    find_host,
    open_drivers,
    probe,
    with_packages,
)
from grader._runner.messages import Ready

from .needs import UnmetNeed, check_speed, with_needs_checked


@dataclass(frozen=True)
class Job:
    """All that decides a mark, apart from the submission."""

    assignment: Assignment
    host: Host
    seed: int = 0

    @property
    def naming(self) -> Naming:
        return self.assignment.naming

    @property
    def presentation(self) -> Presentation:
        return self.assignment.presentation


def new_job(
    assignment: str = "classic",
    seed: int = 0,
    python: str | None = None,
    driver: DriverName = "auto",
    require_confinement: bool = False,
    no_reuse: bool = False,
    no_lines: bool = False,
    runs_checks: bool = True,
    own_work: bool = False,
) -> Job:
    """`own_work` is for a person's own program, which is confined only where that costs nothing."""
    choose = find_host if own_work and not require_confinement else confining_host
    host = replace(choose(python, driver_asked_for(driver), require_confinement), reuse=not no_reuse)
    loaded = replace(load_assignment(assignment, host, runs_checks), find_lines=not no_lines)
    job = Job(loaded, with_packages(host, loaded.supplies.packages), seed)
    if require_confinement:
        ready = probe(job.assignment.limits, replace(job.host, require_confinement=False))
        if not ready.confined:
            raise UsageError(f"--require-confinement: programs cannot be confined, as {ready.why_not}.")
    return job


class _Driver(Runner, Protocol):
    @property
    def ready(self) -> Ready | None: ...


_Drivers = tuple[_Driver, _Driver | None]  # for fresh processes, and for a shared one


def grade(
    submission: Submission,
    job: Job,
    opened: Callable[[Program, Limits, Host], AbstractContextManager[_Drivers]] = open_drivers,
    on_first_sight: Callable[[Result], None] | None = None,
) -> Result:
    """Never raises for the grader's own failure: that is "not graded", not a mark.

    `on_first_sight` is given the first mistake that is seen, if the rest of the check will take a while.
    """
    used: list[_Driver] = []
    submission, program = supplied(submission, job.assignment.supplies)

    @contextmanager
    def runners(source: str) -> Iterator[_Drivers]:
        with opened(replace(program, source=source), job.assignment.limits, job.host) as drivers:
            used.extend(filter(None, drivers))
            yield drivers

    def last_ready() -> Ready | None:
        return next((driver.ready for driver in reversed(used) if driver.ready), None)

    def tell(mistake: Mistake) -> None:
        assert on_first_sight
        sight, ready = result.first_sight(submission, mistake, job.assignment, job.seed), last_ready()
        with suppress(UnmetNeed):  # then it is no mistake of the student's
            on_first_sight(with_needs_checked(sight, submission, ready) if ready else sight)

    try:
        began = time.monotonic()
        evidence = examine(submission, job.assignment, runners, job.seed, tell if on_first_sight else None)
        ready = last_ready()
        graded = result.graded(submission, evidence, job.assignment, job.seed)
        if ready:
            check_speed(graded, ready, time.monotonic() - began > wall_allowance(job.assignment.limits))
            graded = with_needs_checked(graded, submission, ready)
    except UnmetNeed as need:
        return result.ungraded(submission, job.assignment, str(need), need.for_student)
    except (GraderError, OSError) as error:
        return ungraded(submission, job, str(error))
    except Exception as error:
        return ungraded(submission, job, f"{type(error).__name__}: {error}")
    return replace(graded, protection=ready.protection, confined=ready.confined) if ready else graded


def ungraded(submission: Submission, job: Job, reason: str) -> Result:
    return result.ungraded(submission, job.assignment, reason)
