"""The one place that chooses the exercise. No other module imports one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from ._assignment.loading import Loader
from ._blackjack.settings import BlackjackReader
from ._dialogue.settings import DialogueReader
from ._errors import UsageError
from ._investigate.budget import BudgetedRunner
from ._investigate.sharing import Sharing, Unrepeatable
from ._model.assignment import Assignment
from ._model.exercise import Identity
from ._model.naming import Naming
from ._model.presentation import Presentation
from ._model.running import Bench, Host, Limits, Program, Setup
from ._runner.choose import find_host, open_driver, open_drivers, with_packages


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


def naming_of(identity: Identity) -> Naming:
    return LOADER.readers[identity.kind].naming(identity)


def presentation_of(identity: Identity) -> Presentation:
    return LOADER.readers[identity.kind].presentation(identity)
