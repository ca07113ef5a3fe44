"""Plays one case of a check: makes a pass through it, makes the run that the pass wanted, and so on."""

import sys
import types
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from msgspec import structs

from grader._errors import GraderError
from grader._model.evidence import Game
from grader._model.running import Answer, Ending, Limits, Setup
from grader._session.transcript import Transcript

from . import blame
from .cases import Case, CaseRun, Venue
from .check_file import CheckFile, PythonCheck
from .choices import Chooser, Draw
from .luck import Luck
from .performance import FILE, CheckMisuse, Moment, Notebook, Performance, Seen, ValueRead
from .program_calls import StudentProgram
from .secret_words import SecretNotFound

if TYPE_CHECKING:
    from .cases import AnyCheck

_MOST_TYPED = 100  # lines in one run, unless the assignment allows more
_MODULE = "teachers_checks"


class ErrorInCheck(GraderError):
    """The teacher's own mistake. The program that brought it to light is not graded."""

    def __init__(self, file: CheckFile, line: int, problem: str) -> None:
        super().__init__(f"there is an error in {file.path.name}, line {line}: {problem}")
        self.line, self.problem = line, problem


@lru_cache(maxsize=16)
def loaded(file: CheckFile) -> types.ModuleType:
    """Run checks.py, once for each process. It is not confined."""
    module = sys.modules[_MODULE] = types.ModuleType(_MODULE)  # a dataclass looks its module up
    module.__file__ = str(file.path.resolve())
    try:
        exec(compile(file.text, FILE, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise ErrorInCheck(file, _line_of(error), _described(error)) from None
    return module


def play(venue: Venue, check: "AnyCheck", chooser: Chooser, luck: Luck) -> Game:
    """Raises `ErrorInCheck` or `SecretNotFound` if the case cannot be judged."""
    notebook = Notebook()
    perform = partial(_performance, venue, check, chooser, luck, notebook)
    performance = perform()
    while wanted := performance.wanted:
        _follow(venue, wanted, notebook, perform)
        performance = perform()
        if isinstance(check, PythonCheck) and wanted._replace(secret_among=()) not in performance.moments:
            problem = "this check did something else when it was run again. Does it change a list outside it?"
            raise ErrorInCheck(check.file, _first_line(check), problem)
    if performance.is_unsettled:
        raise SecretNotFound
    failure = performance.failure
    if isinstance(check, PythonCheck) and performance.error:
        failure = _blamed(performance, check, perform, venue.blames)
    elif isinstance(check, PythonCheck) and not failure and not (performance.moments and performance.met):
        problem = "this check expects nothing of the program. Add an `expect`."
        raise ErrorInCheck(check.file, _first_line(check), problem)
    return _game(Case(check, chooser.choices, luck), performance, failure)


def _performance(
    venue: Venue,
    check: "AnyCheck",
    chooser: Chooser,
    luck: Luck,
    notebook: Notebook,
    stand_in: ValueRead | None = None,
) -> Performance:
    base = venue.setup(check, luck)
    performance = Performance(
        check.name, check.order, base, venue.lead_in, venue.literals, notebook, stand_in
    )
    numbers = iter(range(sys.maxsize))
    given = StudentProgram(performance), Draw(lambda options: chooser.choice(next(numbers), options))
    if isinstance(check, PythonCheck):
        function = getattr(loaded(check.file), check.function)
        performance.perform(lambda: function(*given[: len(check.parameters)]))
    else:
        performance.perform(lambda: check.perform(*given))
        if performance.error:
            raise performance.error  # it is the grader's own
    return performance


def _follow(venue: Venue, wanted: Moment, notebook: Notebook, perform: Callable[[], Performance]) -> None:
    """Make the run that a pass wanted, and keep it going for as long as further passes type to it."""
    setup, typed = wanted.setup, list(wanted.typed)
    if wanted.secret_among:
        here = venue.probe(setup, typed)
        ending = notebook.transcripts[wanted._replace(secret_among=())].ending
        notebook.secrets[wanted] = venue.finder.word(here, ending, wanted.secret_among, venue.holder)
        return
    recording = _Recording(venue)

    def next_line(sites: object) -> str | None:
        if recording.lines_typed == len(typed):
            so_far = replace(venue.probe(setup, typed), bench=_Playback(venue.bench.limits, recording.said))
            notebook.transcripts[Moment(setup, tuple(typed))] = so_far.transcript
            further = perform().wanted
            if not further or further._replace(typed=further.typed[:-1]) != Moment(setup, tuple(typed)):
                return None
            typed.append(further.typed[-1])
        recording.lines_typed += 1
        return typed[recording.lines_typed - 1]

    room = replace(setup, prompts=max(venue.bench.limits.prompts, _MOST_TYPED))
    run = replace(venue.probe(setup, ()), bench=recording).follow(next_line, room)
    notebook.transcripts[Moment(setup, tuple(typed))] = run


class _Recording:
    """A bench that keeps what the program has printed, so that a transcript can be made while it waits."""

    def __init__(self, venue: Venue) -> None:
        self._bench, self.limits, self.spent = venue.bench, venue.bench.limits, venue.bench.spent
        self.said: list[tuple[str, int]] = []
        self.lines_typed = 0

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        def noted(output: str, site: int) -> str | None:
            self.said.append((output, site))
            return answer(output, site)

        return self._bench.play(setup, noted)


class _Playback:
    """A bench on which a program says just what it was recorded saying."""

    spent = False

    def __init__(self, limits: Limits, said: list[tuple[str, int]]) -> None:
        self.limits, self._said = limits, said

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        for output, site in self._said:
            answer(output, site)
        return "", Ending("stopped")


def _blamed(failed: Performance, check: PythonCheck, perform: Callable[..., Performance], may: bool) -> Seen:
    """The student's fault behind an error in the check. If there is none, the error is the teacher's."""
    assert failed.error
    problem, reading = _described(failed.error), failed.reading
    if reading:

        def with_value(value: object) -> Performance:
            return perform(reading._replace(value=value))

        if may and (fault := blame.students_fault(failed, with_value, check.file.text, check.file.is_proved)):
            return Seen(fault, reading.moment)
        call = failed.notebook.transcripts[reading.moment].calls[-1]
        problem += f" Before that, `{call.code[:200]}` had returned `{(call.result.returned or '')[:200]}`."
    raise ErrorInCheck(check.file, _line_of(failed.error) or failed.line, problem)


def _game(case: Case, performance: Performance, failure: Seen | None) -> Game:
    """A slip does not stop a check, and is told only if nothing else is wrong."""
    transcripts = performance.notebook.transcripts
    seen = failure or next(iter(performance.slips), None)
    moment = seen.moment if seen else performance.moments[-1]
    run = transcripts[moment]
    if run.setup.trace:
        run = _with_every_trace(run, [transcripts[each].ending for each in performance.moments])
    draws = max((transcripts[each].ending.draws for each in performance.moments), key=len)
    record = CaseRun(
        case,
        run,
        performance.functions.get(moment.setup, ""),
        performance.setting,
        performance.met,
        tuple(performance.observations),
        tuple(performance.answers),
        draws,
        is_void=performance.is_void and not seen,
    )
    return record.game([(seen.fault, seen.line)] if seen else [])


def _with_every_trace(run: Transcript, endings: Sequence[Ending]) -> Transcript:
    """The mistake may be in a line that only an earlier run of the case came to."""
    first, *later = run.ending.trace or ((),)
    earlier = {line for ending in endings for stretch in ending.trace for line in stretch}
    others = sorted(earlier.difference(first, *later))
    return structs.replace(run, ending=structs.replace(run.ending, trace=((*others, *first), *later)))


def _first_line(check: PythonCheck) -> int:
    return int(getattr(loaded(check.file), check.function).__code__.co_firstlineno)


def _line_of(error: BaseException) -> int:
    """The last line of checks.py on the way to the error."""
    line, link = 0, error.__traceback__
    while link:
        if link.tb_frame.f_code.co_filename == FILE:
            line = link.tb_lineno
        link = link.tb_next
    return line


def _described(error: BaseException) -> str:
    if isinstance(error, CheckMisuse):
        return f"{error}."
    return f"{type(error).__name__}: {str(error)[:300].rstrip('.')}."
