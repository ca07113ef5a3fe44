"""Under WebAssembly, `from turtle import *` gives no names, so an unknown one may be no mistake."""

from typing import NamedTuple

from grader._model.results import Result
from grader._runner.imports import imports_of
from grader._runner.inside.lacks import WINDOWS
from grader._source import joined


class UnknownName(NamedTuple):
    message: str  # Python's
    module: str  # that it may be from


def name_from_a_window(result: Result) -> UnknownName | None:
    """The first unknown name that is no typo, if the program takes every name from a module for windows."""
    imports = imports_of(joined(result.source, result.helpers))
    starred = [module for module, names, _ in imports if "*" in names]
    windows = [module for module in starred if module.partition(".")[0] in WINDOWS]
    crashes = [finding.crash for finding in result.findings if finding.crash and not finding.typo]
    unknown = [crash for crash in crashes if crash.error == "NameError"]
    return UnknownName(unknown[0].message, windows[0]) if windows and unknown else None
