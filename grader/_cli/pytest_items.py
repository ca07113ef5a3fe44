"""Students' files as pytest tests: one for each rule and each scenario."""

import os
from collections.abc import Generator, Iterator
from contextlib import ExitStack, suppress
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from grader._assignment.folders import shipped_names
from grader._batch.job import Job, grade
from grader._errors import UsageError
from grader._grading.student_view import for_student
from grader._intake import collect, names, read_file
from grader._model.naming import Naming
from grader._model.results import STYLE_RULE, Result, ScenarioResult
from grader._model.submission import Submission
from grader._output.log import commands_stopped, plain
from grader._output.platforms.checks import Check, checks, mark, not_graded, scenario_id

from .choosing import choose_assignment
from .options import job_for

_ONLY_GRADING = (
    "Other tests were not run, as they may be students'. To run your own, leave out --blackjack, "
    "or add -p no:blackjack."
)


def start(config: pytest.Config) -> None:
    if not 0 <= config.option.blackjack_seed < 10**18:
        raise pytest.UsageError("--blackjack-seed must be a whole number from 0, of at most 18 digits.")
    _check_configuration(config)
    said: list[str] = []
    try:
        option = _assignment(config) or choose_assignment(None, say=said.append)
        job = job_for(option, seed=config.option.blackjack_seed)
    except UsageError as error:
        raise pytest.UsageError(plain(str(error))) from None
    config.pluginmanager.register(
        _Collection(job, said, _HandIns(config, job.naming)), "blackjack-collection"
    )
    if getattr(config.option, "dist", None) == "load":
        config.option.dist = "loadfile"  # or each of pytest-xdist's workers would grade each file
    if not hasattr(config, "workerinput"):
        log = ExitStack()
        log.enter_context(commands_stopped())  # pytest prints the names of students' files
        config.add_cleanup(log.close)


def _given_paths(config: pytest.Config) -> list[Path]:
    start = config.invocation_params.dir
    return [Path(os.path.abspath(start / given.partition("::")[0])) for given in config.args]


def _check_configuration(config: pytest.Config) -> None:
    """pytest looks for its settings among the files that it is given, where they may be a student's."""
    file = config.inipath
    if not file or config.option.inifilename or config.invocation_params.dir.is_relative_to(file.parent):
        return
    folders = [path if path.is_dir() else path.parent for path in _given_paths(config)]
    steers_the_run = any(map(config.getini, ("addopts", "pythonpath", "blackjack_assignment")))
    if steers_the_run and any(file.is_relative_to(folder) for folder in folders):
        raise pytest.UsageError(
            plain(
                f"{file} lies among the submissions, so these settings may be a student's. "
                "Name your own file with -c, or use `grader grade`."
            )
        )


def _assignment(config: pytest.Config) -> str | None:
    if config.option.blackjack_assignment:
        return str(config.option.blackjack_assignment)
    setting: str = config.getini("blackjack_assignment")
    if not setting:
        return None
    if setting in shipped_names() or not config.inipath:
        return setting
    return os.path.relpath(config.inipath.parent / setting)


class _HandIns:
    """The programs of several files under pytest's paths, as `grader grade` finds them there."""

    def __init__(self, config: pytest.Config, naming: Naming) -> None:
        self._config, self._naming = config, naming

    @cached_property
    def by_main_file(self) -> dict[Path, Submission]:
        with suppress(UsageError):  # pytest reports a wrong path, and each program its own trouble
            submissions, _ = collect(_given_paths(self._config), self._naming)
            return {Path(each.file): each for each in submissions if each.helpers or each.attachments}
        return {}

    @cached_property
    def helpers(self) -> set[Path]:
        found = self.by_main_file.items()
        return {main.parent / helper.name for main, each in found for helper in each.helpers}

    @cached_property
    def attachments(self) -> set[Path]:
        """Drafts are among these."""
        found = self.by_main_file.items()
        return {main.parent / file.name for main, each in found for file in each.attachments}


class _Collection:
    def __init__(self, job: Job, said: list[str], hand_ins: _HandIns) -> None:
        self.job, self.said, self.hand_ins = job, said, hand_ins
        self._tests_left_out = False

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        """Not in the header, which -q leaves out."""
        for line in (*self.said, f"Graded for the assignment {self.job.assignment.name}."):
            terminalreporter.write_line(plain(line))
        if self._tests_left_out:
            terminalreporter.write_line(_ONLY_GRADING)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Collector:
        """Never a package, whose __init__.py pytest would import."""
        return pytest.Dir.from_parent(parent, path=path)

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Generator[None, Any, Any]:
        others = yield
        # The others are dropped: any file may be a student's, and they would run it unconfined.
        if file_path in self.hand_ins.helpers:
            return []
        hand_in = self.hand_ins.by_main_file.get(file_path)
        modules = [file_path]  # a main.py counts, if the program is in a helper that it starts
        if hand_in:
            modules += [file_path.parent / helper.name for helper in hand_in.helpers]
        if not any(_is_program(path, parent.session, self.job.naming) for path in modules):
            self._tests_left_out |= bool(others)
            return []
        if file_path in self.hand_ins.attachments:
            return []
        return [ProgramFile.from_parent(parent, path=file_path, job=self.job, hand_in=hand_in)]


def _is_program(path: Path, session: pytest.Session, naming: Naming) -> bool:
    if not names.is_python(path.name) or path.name in ("conftest.py", "__init__.py"):
        return False
    as_asked = naming.student_part(names.stem(path.name).lower()) is not None
    if as_asked and naming.mentioned_in(path.name):
        return True
    is_test = any(fnmatch(path.name, pattern) for pattern in session.config.getini("python_files"))
    return not is_test and (as_asked or naming.mentioned_in(path.name) or session.isinitpath(path))


class ProgramFile(pytest.File):
    def __init__(self, *, job: Job, hand_in: Submission | None, **options: Any) -> None:
        super().__init__(**options)
        self.job, self.hand_in = job, hand_in
        self.checks: dict[str, Check] = {}
        self.mark = ""

    def collect(self) -> Iterator[pytest.Item]:
        assignment = self.job.assignment
        unplayed = tuple(ScenarioResult(s.name, "not reached", hidden=s.hidden) for s in assignment.scenarios)
        scenarios = for_student(Result("", "", None, 0, scenarios=unplayed)).scenarios
        style = [STYLE_RULE] if assignment.style.points else []
        for name in (*assignment.rubric, *style, *(scenario_id(scenario.name) for scenario in scenarios)):
            yield CheckItem.from_parent(self, name=name)

    def setup(self) -> None:
        """Failing here makes each test an error, which is how pytest says "not graded"."""
        if not self.checks and (problem := self._grade()):
            pytest.fail(problem, pytrace=False)

    def _grade(self) -> str | None:
        try:
            view = for_student(grade(self.hand_in or read_file(self.path, self.job.naming), self.job))
        except UsageError as error:
            return plain(f"Not graded: {error}")
        if view.score is None:
            return not_graded(view)
        self.checks = {
            check.name: check for check in checks(view, self.job.presentation, every_scenario=True)
        }
        self.mark = mark(view)
        return None


class CheckItem(pytest.Item):
    parent: ProgramFile

    def runtest(self) -> None:
        self.user_properties.append(("mark", self.parent.mark))
        if not (check := self.parent.checks.get(self.name)):
            pytest.skip("This rule is worth no points.")
        if check.status == "not reached":
            pytest.skip(check.message)
        if check.status == "failed":
            pytest.fail(check.text, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, plain(f"{self.path.name}: {self.name}")
