"""An autograder for beginners' Python Blackjack programs. Only the names in `__all__` are public."""

__version__ = "0.3.0"
__all__ = [
    "Finding",
    "GraderError",
    "Result",
    "Results",
    "RuleScore",
    "ScenarioResult",
    "Skipped",
    "UsageError",
    "grade_file",
    "grade_folder",
]

TYPE_CHECKING = False  # without importing typing
if TYPE_CHECKING:
    from grader._model.results import Finding, Result, RuleScore, ScenarioResult
    from grader._model.submission import Skipped

    from ._api import Results, grade_file, grade_folder
    from ._errors import GraderError, UsageError
else:
    # Loaded on first use: `grader --help` and every run of pytest import this package.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _api

        return getattr(_api, name)

    def __dir__():
        return sorted({*globals(), *__all__})
