"""Sets up a reported game again, and hands the terminal to the program."""

from collections.abc import Callable

from .._assignment.documents import unknown
from .._blackjack.plans import Plan, from_code
from .._driver.model import Setup
from .._errors import UsageError
from .._plan.deck_finder import find_deck
from .._plan.opening import first_game
from .._plan.session import Session
from .._submission import Submission
from .submission import Job, driver_for


def replay_game(submission: Submission, job: Job, game: str, debug: bool, say: Callable[[str], None]) -> int:
    if problem := submission.unreadable:
        raise UsageError(f"{submission.file}: {problem.message}")
    plan = _find_plan(game, job)
    with driver_for(submission, job) as driver:
        say(f"Protection: {driver.start().protection}.")
        setup = _setup(Session(driver, job.assignment.spec, job.seed), plan, say)
        if debug:
            say("In the debugger, type n for the next line, p NAME to print a value, and c to carry on.")
        return driver.replay(setup, debug)


def _find_plan(game: str, job: Job) -> Plan:
    named = {s.name.lower(): s.plan for s in job.assignment.scenarios if not s.hidden}
    if plan := named.get(game.lower()) or from_code(game, job.assignment.spec.rules):
        return plan
    problem = unknown("game", game, ["10-8/10-7-2", "seed-7", *named])
    raise UsageError(f"{problem} Copy the whole command from the report.")


def _setup(session: Session, plan: Plan, say: Callable[[str], None]) -> Setup:
    if not plan.deal:
        return Setup(plan.seed, plan.luck)
    find_deck(session, first_game(session))
    if not session.stacker or not (attempts := session.stack(plan, session.stacker)):
        raise UsageError(
            f"{session.driver.program.name}: these cards cannot be put into this program's deck."
        )
    if not attempts[-1].arrived:
        say("Some of the cards may not reach the hands that they are meant for.")
    return attempts[-1].setup
