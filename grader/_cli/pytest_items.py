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
from grader._term.course_file import Course, is_within

from .choosing import choose_assignment
from .course_asked import course_here, is_as_started, is_meant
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
        classes = list(_classes(config, said))
    except UsageError as error:
        raise pytest.UsageError(plain(str(error))) from None
    config.pluginmanager.register(_Collection(classes, said), "blackjack-collection")
    if getattr(config.option, "dist", None) == "load":
        config.option.dist = "loadfile"  # or each of pytest-xdist's workers would grade each file
    if not hasattr(config, "workerinput"):
        log = ExitStack()
        log.enter_context(commands_stopped())  # pytest prints the names of students' files
        config.add_cleanup(log.close)


def _classes(config: pytest.Config, said: list[str]) -> "Iterator[_HandIns]":
    """The work for each assignment. In a course, that is what lies in its own folder of hand-ins."""
    given, seed, named = _given_paths(config), config.option.blackjack_seed, _assignment(config)
    course = course_here(say=lambda _: None)
    items = []
    if course and not is_as_started(course) and all(_reaches_hand_ins(path, course) for path in given):
        items = [item for item in course.items.values() if not named or is_meant(item, named)]
    for item in items:
        folder = Path(os.path.abspath(item.hand_ins))
        paths = [folder if folder.is_relative_to(path) else path for path in given]
        if own := [path for path in paths if path.is_relative_to(folder) and path.exists()]:
            yield _HandIns(job_for(item.option, seed=seed), own, item.name)
    if not items:
        is_as_given = named and not (course and course.get(named))
        option = named if named and is_as_given else choose_assignment(named, say=said.append, about=given)
        yield _HandIns(job_for(option, seed=seed), given)


def _reaches_hand_ins(path: Path, course: Course) -> bool:
    return bool(course.holding(path)) or any(is_within(item.hand_ins, path) for item in course.items.values())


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

    def __init__(self, job: Job, paths: list[Path], name: str = "") -> None:
        """`name` is the assignment's in a course, where it has only what lies under its `paths`."""
        self.job, self.name, self._paths = job, name, paths

    def holds(self, path: Path) -> bool:
        return not self.name or any(map(path.is_relative_to, self._paths))

    @cached_property
    def by_main_file(self) -> dict[Path, Submission]:
        with suppress(UsageError):  # pytest reports a wrong path, and each program its own trouble
            submissions, _ = collect(self._paths, self.job.naming)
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
    def __init__(self, classes: list[_HandIns], said: list[str]) -> None:
        self.classes, self.said = classes, said
        self._tests_left_out = False

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        """Not in the header, which -q leaves out."""
        graded = (
            f"Graded for the assignment {each.name or each.job.assignment.name}." for each in self.classes
        )
        for line in (*self.said, *graded):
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
        classes = [each for each in self.classes if each.holds(file_path)]
        self._tests_left_out |= bool(others) and not classes
        return [file for each in classes for file in self._programs(each, file_path, parent, bool(others))]

    def _programs(
        self, work: _HandIns, file_path: Path, parent: pytest.Collector, is_test: bool
    ) -> "list[ProgramFile]":
        if file_path in work.helpers:
            return []
        hand_in = work.by_main_file.get(file_path)
        modules = [file_path]  # a main.py counts, if the program is in a helper that it starts
        if hand_in:
            modules += [file_path.parent / helper.name for helper in hand_in.helpers]
        if not any(_is_program(path, parent.session, work.job.naming) for path in modules):
            self._tests_left_out |= is_test
            return []
        if file_path in work.attachments:
            return []
        return [ProgramFile.from_parent(parent, path=file_path, job=work.job, hand_in=hand_in)]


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
