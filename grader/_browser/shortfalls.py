"""Keeps what a browser cannot do, and what goes wrong in its Python, from becoming a student's mark."""

from grader._errors import GraderError
from grader._model.results import Result
from grader._model.running import Answer, Ending, Setup
from grader._runner.embedded import EmbeddedDriver
from grader._runner.imports import imports_of
from grader._runner.inside.lacks import WINDOWS, NotInABrowser
from grader._source import joined


class FairDriver(EmbeddedDriver):
    """Raises `GraderError`, which is "not graded", for a game that the browser spoiled."""

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        tail, ending = super().play(setup, answer)
        if setup.edited:
            return tail, ending  # a copy that fails only costs that edit
        if ending.error == NotInABrowser.__name__:
            raise GraderError(_cannot_run(ending.message))
        # A shared game that ends like this is played again alone.
        if ending.kind == "killed" and self._mode == "single":
            raise GraderError(
                "the browser's Python stopped while it ran this program. Your teacher's may not."
            )
        return tail, ending


def doubt_about_a_name(result: Result) -> str:
    """Why the result cannot stand, or else empty.

    After `from turtle import *`, an unknown name that is no typo may be one of turtle's.
    """
    imports = imports_of(joined(result.source, result.helpers))
    starred = [module for module, names, _ in imports if "*" in names]
    windows = [module for module in starred if module.partition(".")[0] in WINDOWS]
    crashes = [finding.crash for finding in result.findings if finding.crash and not finding.typo]
    unknown = [crash for crash in crashes if crash.error == "NameError"]
    if not (windows and unknown):
        return ""
    return f"{unknown[0].message}. If that name is from `{windows[0]}`, {_cannot_run(windows[0])}"


def _cannot_run(module: str) -> str:
    return f"it uses `{module}`, which a browser cannot run. Ask your teacher to check it."
