"""The one place that chooses the exercise. No other module imports one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from ._assignment.loading import Loader
from ._blackjack.settings import BlackjackReader
from ._dialogue.settings import DialogueReader
from ._errors import GraderError, UsageError
from ._investigate.budget import BudgetedRunner
from ._investigate.sharing import Sharing, Unrepeatable
from ._model.assignment import Assignment
from ._model.exercise import Identity, Scripted
from ._model.naming import Naming
from ._model.planting import Draft, Gaps
from ._model.presentation import Presentation
from ._model.running import Bench, Host, Limits, Part, Program, Setup
from ._runner.choose import find_host, open_driver, open_drivers, with_packages
from ._session.answers import to_go_on
from ._session.talking import talk
from ._session.transcript import Transcript
from ._source import Source

_FIRST_ANSWERS = 6


@dataclass(frozen=True)
class _Confined:
    """Runs a teacher's solution as it would a student's program. An exercise cannot reach a runner itself."""

    host: Host

    @contextmanager
    def bench(self, program: Program, limits: Limits, packages: Sequence[str]) -> Iterator[Bench]:
        try:
            with open_drivers(program, limits, with_packages(self.host, packages)) as (fresh, shared):
                yield BudgetedRunner(Sharing(fresh, shared), limits)
        except Unrepeatable:
            problem = "it prints something else when it is run again with the same input and randomness."
            raise UsageError(f"The solution cannot be a reference: {problem}") from None

    def by_hand(self, program: Program, limits: Limits, packages: Sequence[str], setup: Setup) -> None:
        from ._output.terminal.live import LiveOutput  # nothing that grades needs it

        with open_driver(program, limits, with_packages(self.host, packages)) as driver, LiveOutput() as live:
            driver.replay(setup, debug=False, show=live.show)


def loader_for(host: Host, runs_checks: bool = True) -> Loader:
    """`host` runs the teacher's solution, where an assignment has one.

    Without `runs_checks`, no line of a checks.py is run as it is read. Such an assignment is not for grading.
    """
    return Loader({"blackjack": BlackjackReader(), "dialogue": DialogueReader(_Confined(host), runs_checks)})


LOADER = loader_for(find_host())


def load_assignment(
    option: str = "classic", host: Host | None = None, runs_checks: bool = True
) -> Assignment:
    return (loader_for(host or find_host(), runs_checks) if host or not runs_checks else LOADER).load(option)


def try_out(program: Program, limits: Limits, packages: Sequence[str], host: Host) -> Transcript:
    """The start of one run of a solution, with its random draws."""
    answered = count()

    def typist(printed: list[str], site: int) -> tuple[str | None, Part]:
        return to_go_on(printed)[0] or "1" if next(answered) < _FIRST_ANSWERS else None, "conversation"

    with _Confined(host).bench(program, limits, packages) as bench:
        return talk(bench, Setup(record=True), typist)


def draft_from(program: Program, limits: Limits, packages: Sequence[str], host: Host) -> Draft:
    from ._dialogue.drafting.draft import draft_for  # nothing that grades needs these
    from ._investigate.planting import testbed

    with _Confined(host).bench(program, limits, packages) as bench:
        return draft_for(testbed(bench, limits, Source(program.source)))


def gaps_of(assignment: Assignment) -> Gaps | None:
    """The bugs that its scenarios and checks would miss. None if it has no solution to plant them in."""
    if not (isinstance(assignment.exercise, Scripted) and assignment.exercise.solution_file):
        return None
    from ._dialogue.drafting.gaps import gaps_in
    from ._dialogue.exercise import Dialogue
    from ._investigate.planting import testbed

    dialogue = assignment.exercise
    assert isinstance(dialogue, Dialogue) and dialogue.solution
    try:
        with dialogue.solution.opened() as bench:
            planted = testbed(bench, assignment.limits, Source(dialogue.solution_text))
            return gaps_in(dialogue, assignment.scenarios, planted)
    except (GraderError, UsageError):  # on an input of ours, which says nothing against the scenarios
        return Gaps(0, (), could_look=False)


def naming_of(identity: Identity) -> Naming:
    return LOADER.readers[identity.kind].naming(identity)


def presentation_of(identity: Identity) -> Presentation:
    return LOADER.readers[identity.kind].presentation(identity)
