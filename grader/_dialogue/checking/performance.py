"""One pass through a check's function, over the runs that have been made so far.

A check reads as if it waited for the program, but nothing may wait: a browser has no threads. So when the
check needs a run that has not been made, or a line that has not been typed, the pass stops there. Whoever
began it types the line, and begins another pass.
"""

import sys
from collections import Counter
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from grader._dialogue.literals import Literals
from grader._model.faults import Fault
from grader._model.running import Setup
from grader._session.transcript import Transcript

from .tallies import Observation

FILE = "<checks.py>"  # as Python's frames name it
_MOST_LINES = 2_000_000  # of a check's own code, in one pass
_MOST_RUNS = 200
_SEEDS_APART = 1_000_003

CURRENT: ContextVar["Performance"] = ContextVar("performance")


class Moment(NamedTuple):
    """A run, up to the question that follows these lines or to its end."""

    setup: Setup
    typed: tuple[str, ...] = ()
    secret_among: tuple[str, ...] = ()  # if it is the word that the program then holds that is wanted

    def __hash__(self) -> int:
        return hash((self.setup.seed, self.setup.call, self.typed))  # a whole setup's is slow


class Seen(NamedTuple):
    """A fault, and where it shows."""

    fault: Fault
    moment: Moment
    line: int | None = None


class Stopped(BaseException):
    """Ends a pass. The pass itself has the reason, so a check's `except:` changes nothing."""


class CheckMisuse(Exception):
    """A mistake in how a check uses `grader.checks`."""


@dataclass
class Notebook:
    """All that one case's runs have shown. It outlasts the passes."""

    transcripts: dict[Moment, Transcript] = field(default_factory=dict)
    secrets: dict[Moment, str | Fault | None] = field(default_factory=dict)  # None if it cannot be told
    right_replies: set[object] = field(default_factory=set)  # which later passes need not judge again


class ValueRead(NamedTuple):
    """A value that a function returned, and that the check has looked at."""

    moment: Moment
    value: object
    function: str


@dataclass
class Performance:
    name: str  # of the check
    order: int
    base: Setup  # the case's randomness, and what to watch
    lead_in: tuple[str, ...]
    literals: Literals
    notebook: Notebook
    stand_in: ValueRead | None = None  # for the value that was really returned there

    # How the pass ended. With none of these, the check was passed.
    wanted: Moment | None = None
    failure: Seen | None = None
    error: BaseException | None = None
    is_unsettled: bool = False  # the grader could not tell the program's secret
    is_void: bool = False  # the program picked other values than this case is about

    slips: list[Seen] = field(default_factory=list)
    met: int = 0  # how many expectations
    observations: list[Observation] = field(default_factory=list)
    answers: list[tuple[str, str, str]] = field(default_factory=list)  # function, returned and wanted
    moments: list[Moment] = field(default_factory=list)  # in the order that the check looked at them
    flagged: int | None = None  # the line of the last of those that it last looked at
    reading: ValueRead | None = None  # the last
    setting: str = ""  # a sentence on what the program has picked
    functions: dict[Setup, str] = field(default_factory=dict)  # the one that each run of calls ends with
    crashes: dict[Setup, Seen] = field(default_factory=dict)  # that the check has not asked about
    lines_run: set[int] = field(default_factory=set)
    line: int = 0  # of checks.py, that is being run
    _started: Counter[Setup] = field(default_factory=Counter)
    _lines_left: int = field(default_factory=lambda: _MOST_LINES)
    _runs_left: int = _MOST_RUNS

    def perform(self, function: Callable[[], object]) -> None:
        token, tracer = CURRENT.set(self), sys.gettrace()
        sys.settrace(self._trace)
        try:
            function()
        except Stopped:
            pass
        except (Exception, SystemExit) as error:
            self.error = None if self.is_over else error
        finally:
            sys.settrace(tracer)
            CURRENT.reset(token)
        if self.crashes and not (self.wanted or self.error):
            self.failure = next(iter(self.crashes.values()))

    @property
    def is_over(self) -> bool:
        return bool(self.wanted or self.failure or self.is_unsettled)

    def new_run(self, setup: Setup) -> Moment:
        """A run that is just like an earlier one gets other random numbers."""
        earlier = self._started[setup]
        self._started[setup] += 1
        self.count_a_run()
        return Moment(replace(setup, seed=setup.seed + earlier * _SEEDS_APART))

    def count_a_run(self) -> None:
        self._runs_left -= 1
        if self._runs_left < 0:
            raise CheckMisuse(f"a check may make {_MOST_RUNS} runs or calls at most. Let `draw` make cases")

    def transcript(self, moment: Moment) -> Transcript:
        if self.is_over or moment not in self.notebook.transcripts:
            self._stop_for(moment)
        self.look_at(moment)
        return self.notebook.transcripts[moment]

    def secret(self, moment: Moment) -> str:
        if self.is_over or moment not in self.notebook.secrets:
            self._stop_for(moment)
        found = self.notebook.secrets[moment]
        if isinstance(found, Fault):
            self.fail(found)
        if found is None:
            self.is_unsettled = True
            raise Stopped
        return found

    def look_at(self, moment: Moment, line: int | None = None) -> None:
        if self.moments[-1:] != [moment]:
            self.moments.append(moment)
            self.flagged = None
        if line is not None:
            self.flagged = line

    def fail(self, fault: Fault, line: int | None = None) -> NoReturn:
        """The fault is in the run that was last looked at."""
        if not self.moments:
            raise CheckMisuse("this is false before the program has run. Use `program.run` or `program.call`")
        if not self.is_over:
            self.failure = Seen(fault, self.moments[-1], self.flagged if line is None else line)
        raise Stopped

    def _stop_for(self, moment: Moment) -> NoReturn:
        if not self.is_over:
            self.wanted = moment
        raise Stopped

    def _trace(self, frame: FrameType, event: str, _: Any) -> Any:
        """Follows the check's own lines, which ends a loop that never would."""
        if frame.f_code.co_filename != FILE:
            return None
        if event == "line":
            self.line = frame.f_lineno
            self.lines_run.add(self.line)
            self._lines_left -= 1
            if self._lines_left < 0:
                raise CheckMisuse("the check kept running. Does this loop ever end?")
        return self._trace
