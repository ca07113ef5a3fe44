"""What the page can ask for: a check, and a game by hand. Each answer is JSON, with all its words in it.

A request carries all that its answer depends on, so the page may drop an answer or replace this worker.
"""

import io
import json
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader._assignment.supplying import supplied
from grader._batch.hand_in import NoProgram, main_program
from grader._batch.job import Job, grade, ungraded
from grader._errors import GraderError, UsageError
from grader._exercises import LOADER, load_assignment
from grader._grading.student_view import for_student
from grader._intake import read_file
from grader._intake.files import is_zip
from grader._intake.names import best_named
from grader._investigate.budget import BudgetedRunner
from grader._model.assignment import Assignment
from grader._model.exercise import Replay
from grader._model.results import Result
from grader._model.running import Ending, Host, Limits, Program
from grader._model.submission import Submission
from grader._output.pages.rendering import browser_report, first_sight_panel
from grader._output.text import visible
from grader._runner.embedded import Machine
from grader._session.transcript import as_typed
from grader._source import Source

from .changes import Summary, summary_of, what_changed
from .shortfalls import FairDriver, doubt_about_a_name

_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class _GivenFile(msgspec.Struct):
    """The page's copy of one of the student's files."""

    name: str
    data: str  # its bytes, as Latin-1


class _GameByHand(NamedTuple):
    request: tuple[str, str, str]  # the assignment, the work and the game's code
    driver: FairDriver
    replay: Replay
    source: Source


@cache
def assignment_named(option: str) -> Assignment:
    assignment = load_assignment(option)
    assignment.exercise.prepare()
    return assignment


class Session:
    def __init__(self, machine: Machine, seed: str, show_first: Callable[[str], None]) -> None:
        """The seed comes as text, since JavaScript's numbers are too short for it.

        `show_first` is given the first mistake that a check sees, as HTML, ahead of the answer.
        """
        self._machine, self._seed, self._show_first = machine, int(seed), show_first
        self._by_hand: _GameByHand | None = None  # kept for the next line, as setting it up takes many games

    def pick(self, options: str, work: str) -> str:
        """Which of a course's assignments the work is named for."""
        namings = {option: LOADER.naming(option) for option in json.loads(options)}
        return json.dumps({"fits": best_named(list(_names_in(work)), namings)})

    def check(self, option: str, work: str, before: str) -> str:
        """`before` is the summary in the answer to compare this with, or is empty."""
        job, self._by_hand = self._job_for(option), None
        try:
            submission = _read(work, job)
            result = grade(submission, job, self._drivers, lambda sight: self._tell(sight, job))
        except UsageError as error:
            return json.dumps({"error": visible(str(error))})
        if doubt := doubt_about_a_name(result):
            result = ungraded(submission, job, doubt)
        view = for_student(replace(result, protection=""))
        summary = summary_of(submission, view, job.naming)
        findings = [[finding.rule, finding.kind, finding.line] for finding in view.findings]
        return json.dumps(
            {
                "page": browser_report(view, job.assignment.name, job.presentation).decode(),
                "change": what_changed(msgspec.json.decode(before, type=Summary), summary) if before else [],
                "summary": msgspec.json.encode(summary).decode(),
                "result": {"score": view.score, "findings": findings},
            }
        )

    def play(self, option: str, work: str, code: str, typed: str) -> str:
        """The game from its start, with the lines typed so far. A page cannot make a program wait."""
        lines, screen = iter(json.loads(typed)), []

        def answer(output: str, site: int) -> str | None:
            line: str | None = next(lines, None)
            screen.append([_as_shown(output), line and as_typed(line)])
            return line

        try:
            _, driver, replay, source = self._set_up(option, work, code)
            tail, ending = driver.play(replace(replay.setup, prompts=10_000), answer)
        except UsageError as error:
            return json.dumps({"error": visible(str(error))})
        except GraderError as error:
            return json.dumps({"error": visible(f"Your program cannot be run here: {error}")})
        values = [call.returned for call in ending.calls[-1:] if call.returned not in (None, "None")]
        screen.append([_as_shown(tail + "".join(f"{value}\n" for value in values)), None])
        remarks = [visible(remark) for remark in replay.remarks]
        return json.dumps({"screen": screen, "remarks": remarks, "end": _how_it_ended(ending, source)})

    def _job_for(self, option: str) -> Job:
        return Job(assignment_named(option), Host("", "portable"), self._seed)

    def _tell(self, sight: Result, job: Job) -> None:
        if not doubt_about_a_name(sight):
            self._show_first(first_sight_panel(for_student(sight), job.presentation).decode())

    def _set_up(self, option: str, work: str, code: str) -> _GameByHand:
        if self._by_hand and self._by_hand.request == (option, work, code):
            return self._by_hand
        job, self._by_hand = self._job_for(option), None
        submission, limits = _read(work, job), job.assignment.limits
        if problem := submission.unreadable:
            raise UsageError(problem.message)
        submission, program = supplied(submission, job.assignment.supplies)
        driver = FairDriver(program, limits, self._machine, "single")
        inquiry = job.assignment.exercise.open_inquiry(BudgetedRunner(driver, limits), submission, job.seed)
        replay = inquiry.set_up(code, job.assignment.scenarios)
        self._by_hand = _GameByHand((option, work, code), driver, replay, Source(program.source))
        return self._by_hand

    @contextmanager
    def _drivers(
        self, program: Program, limits: Limits, host: Host
    ) -> Iterator[tuple[FairDriver, FairDriver]]:
        fresh = FairDriver(program, limits, self._machine, "single")
        yield fresh, FairDriver(program, limits, self._machine, "shared")


def _read(work: str, job: Job) -> Submission:
    files = msgspec.json.decode(work, type=list[_GivenFile])
    with tempfile.TemporaryDirectory() as folder:
        for file in files:
            path = Path(
                folder, file.name.replace("/", "_").replace("\0", "").strip(" .")[-200:] or "program.py"
            )
            path.write_bytes(file.data.encode("latin-1"))
        try:
            if len(files) == 1 and not is_zip(path.name):
                submission = read_file(path, job.naming)
            else:
                submission = main_program(Path(folder), job)
        except NoProgram as none:
            raise UsageError(f"There is no Python program in that. {none.listed}") from None
        except UsageError as error:
            raise UsageError(str(error).replace(f"{folder}/", "")) from None
    return replace(submission, file=submission.name)


def _names_in(work: str) -> Iterator[str]:
    for file in msgspec.json.decode(work, type=list[_GivenFile]):
        yield file.name
        if is_zip(file.name):
            import zipfile  # it is slow to import, and few give a zip

            with suppress(
                zipfile.BadZipFile, ValueError, NotImplementedError
            ):  # the check says what is wrong
                inside = zipfile.ZipFile(io.BytesIO(file.data.encode("latin-1"))).namelist()
                yield from (name.rpartition("/")[2] for name in inside)


def _how_it_ended(ending: Ending, source: Source) -> str:
    """Empty while the program waits for a line."""
    if ending.kind == "stopped":
        return ""
    if ending.kind in ("crash", "syntax"):
        where = f" on {source.place(ending.line)}" if ending.line else ""
        return visible(f"The program stopped{where}. {ending.error}: {ending.message}")
    if ending.failed:
        return "The program kept going, so it was stopped."
    return "The program has ended."


def _as_shown(output: str) -> str:
    lines = _COLOURS.sub("", output).replace("\r\n", "\n").expandtabs().split("\n")
    return "\n".join(map(visible, lines))
