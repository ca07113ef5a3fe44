"""Sets up a reported game again, and lets a person play it."""

from collections.abc import Callable

from grader._assignment.supplying import supplied
from grader._errors import UsageError
from grader._investigate.budget import BudgetedRunner
from grader._model.submission import Submission
from grader._output.terminal.live import LiveOutput
from grader._runner.choose import open_driver

from .job import Job


def replay_game(submission: Submission, job: Job, game: str, debug: bool, say: Callable[[str], None]) -> int:
    if problem := submission.unreadable:
        raise UsageError(f"{submission.file}: {problem.message}")
    assignment = job.assignment
    submission, program = supplied(submission, assignment.supplies)
    with open_driver(program, job.assignment.limits, job.host) as driver:
        inquiry = assignment.exercise.open_inquiry(
            BudgetedRunner(driver, assignment.limits), submission, job.seed
        )
        replay = inquiry.set_up(game, [scenario for scenario in assignment.scenarios if not scenario.hidden])
        say(f"Protection: {driver.start().protection}.")
        for remark in replay.remarks:
            say(remark)
        if debug:
            say("In the debugger, type n for the next line, p NAME to print a value, and c to carry on.")
        with LiveOutput() as output:
            return driver.replay(replay.setup, debug, output.show)
