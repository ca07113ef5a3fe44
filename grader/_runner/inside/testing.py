"""Runs the student's own tests with pytest, in place of their program, and notes how each one went."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .own_code import OwnCode

_SETTINGS = "grader-pytest.ini"  # an empty one, so that pytest looks for no other
_OPTIONS = ("-q", "--tb=no", "--assert=plain", "--capture=sys", "--rootdir=.", "-c", _SETTINGS)
_UNUSED_PLUGINS = ("cacheprovider", "faulthandler", "doctest", "junitxml", "pastebin", "stepwise")
_MOST_TESTS = 500


def run_tests(own: OwnCode, module_file: str, source: str | None) -> dict[str, object]:
    """`source` takes the place of the module that they test, unless it is None. Returns what to report."""
    try:
        pytest: Any = __import__("pytest")
    except ImportError:
        return {"lack": "pytest"}
    files = sorted(name for name in os.listdir(".") if name.startswith("test_") and name.endswith(".py"))
    if not files and any(name.startswith("test") for name in own.names):
        files = [own.main_file]
    own.offer_to_tests(module_file, source, main_is_tests=own.main_file in files)
    recorder = _Recorder(own.main_file, files)
    if files:
        with open(_SETTINGS, "w"):
            os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        sys.path.append(os.getcwd())
        unused = [f"-pno:{name}" for name in _UNUSED_PLUGINS]
        pytest.main([*files, *_OPTIONS, *unused], plugins=[recorder])
    return {"tests": list(recorder.outcomes.values())[:_MOST_TESTS]}


class _Recorder:
    """A plugin for pytest. A file that cannot be loaded is an outcome with no name."""

    def __init__(self, main_file: str, files: list[str]) -> None:
        self._main_file, self._files = main_file, files
        self.outcomes: dict[str, dict[str, object]] = {}

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.failed or (report.passed and report.when == "call"):
            self.outcomes[report.nodeid] = {"name": report.nodeid[:200], "passed": report.passed}

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        error, name = call.excinfo.value, report.nodeid[:200]
        if call.when == "collect":
            error, name = error.__cause__ or error, ""
        file, line = self._place_of(error)
        try:
            message = str(error)[:200]
        except Exception:
            message = ""
        self.outcomes[report.nodeid] = {
            "name": name,
            "passed": False,
            "file": "" if file == self._main_file else file,
            "line": line,
            "error": type(error).__name__,
            "message": message.partition(" (")[0] if isinstance(error, ImportError) else message,
        }

    def _place_of(self, error: BaseException) -> tuple[str, int]:
        """The last line of a file of tests that had a hand in the error."""
        places, link = [], error.__traceback__
        while link:
            places.append((link.tb_frame.f_code.co_filename, link.tb_lineno))
            link = link.tb_next
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 0))
        own = [
            (os.path.basename(path), line) for path, line in places if os.path.basename(path) in self._files
        ]
        return own[-1] if own else ("", 0)
