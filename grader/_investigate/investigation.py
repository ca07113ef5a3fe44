"""Plays a submission's games, and returns the evidence.

A submission, an assignment and a runner come in. The exercise explores; grading's pure pass says which
faults are mistakes in their own right; and only those are shrunk and traced, as each costs more games.
This is the only stage that is given a runner.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from grader._grading.causes import find_causes
from grader._model.assignment import Assignment
from grader._model.evidence import Cause, Evidence, Exploration, Mistake, ProgramFault
from grader._model.exercise import Inquiry
from grader._model.running import Runner
from grader._model.submission import Submission
from grader._source import Source

from . import hiding
from .budget import BudgetedRunner
from .grounds import grounds
from .locating import Locator
from .lookout import Lookout
from .searching import may_fail
from .sharing import Sharing, Unrepeatable
from .shrinking import replayable, smallest_witness


def investigate(
    submission: Submission,
    assignment: Assignment,
    runner: Runner,
    seed: int,
    shared: Runner | None = None,
    source: str | None = None,
    is_final: Callable[[Evidence], bool] = lambda _: True,
    lookout: Lookout | None = None,
) -> Evidence:
    """`runner` gives each game a fresh process. `shared`, if there is one, plays many in one.

    `source` is what they run, if that is a mended copy. Lines are looked for only if the evidence `is_final`.
    """
    text = Source(submission.code if source is None else source)
    lookout = lookout or Lookout(assignment, None)
    try:
        return _investigate(submission, text, assignment, Sharing(runner, shared), seed, is_final, lookout)
    except Unrepeatable:
        return _investigate(submission, text, assignment, Sharing(runner, None), seed, is_final, lookout)


def _investigate(
    submission: Submission,
    source: Source,
    assignment: Assignment,
    runner: Sharing,
    seed: int,
    is_final: Callable[[Evidence], bool],
    lookout: Lookout,
) -> Evidence:
    exercise, bench = assignment.exercise, BudgetedRunner(runner, assignment.limits)
    inquire = partial(exercise.open_inquiry, submission=submission.with_code(source.text), seed=seed)
    inquiry = inquire(bench)
    lookout.watch(inquiry, runner)
    exploration, unreadable = Exploration(), submission.unreadable
    if not unreadable:
        exploration = hiding.explore(inquiry, assignment.scenarios, BudgetedRunner(runner, assignment.limits))
    if not unreadable or unreadable.has_code:
        paperwork = tuple(map(ProgramFault, exercise.check_file(submission)))
        exploration = replace(exploration, faults=exploration.faults + paperwork)
    causes = find_causes(exploration, exercise)
    runner.confirm(grounds(exploration, causes))
    locator = Locator(bench, source, exploration.games, inquiry, assignment.find_lines)
    look_into = partial(_look_into, bench=bench, inquiry=inquiry, locator=locator)
    firsts = {cause.topic: cause for cause in reversed(causes)}
    mistakes = tuple(look_into(cause) for cause in causes if firsts[cause.topic] is cause)
    evidence = Evidence(exploration, tuple(causes), mistakes)
    lookout.see_mistakes(mistakes, runner)
    if mistakes and assignment.find_lines and is_final(evidence):
        from .mending.lines import with_lines  # a right program pays nothing

        with may_fail():
            evidence = with_lines(evidence, source, assignment, runner, inquiry, inquire, look_into)
    runner.confirm(mistake.game for mistake in evidence.mistakes if mistake.game)
    return evidence


def _look_into(cause: Cause, bench: BudgetedRunner, inquiry: Inquiry, locator: Locator) -> Mistake:
    bench.allow_follow_up()
    witness = smallest_witness(cause, inquiry)
    if witness and not cause.hidden:
        bench.allow_follow_up()
        witness = replayable(witness, cause, inquiry)
    fault = witness.sighting.fault if witness and not cause.program_fault else cause.fault
    location = None
    with may_fail():
        location = locator.locate(fault, witness)
    if witness:
        return Mistake(cause, fault, witness.game, witness.sighting, location)
    illustration = cause.program_fault.illustration if cause.program_fault else None
    return Mistake(cause, fault, illustration, None, location)
