"""Judges the calls of one run, by what the program's process says came of each."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader._common.messages import typed
from grader._model.faults import FAILED_RUNS, Fault, Sighting, Verdict
from grader._model.running import CallResult, Ending
from grader._session.transcript import CallSeen, Transcript

from . import amounts, descriptions, faults
from .code_lines import statement_in
from .literals import Literals
from .placeholders import is_call, value_of
from .replies import first_miss
from .rules import situation
from .runs import did_something
from .script import FunctionCall, Script
from .values import NOT_PLAIN, first_difference, is_right, returned_by
from .written_files import file_fault

_LONG = 120  # characters of a value, past which a reader needs to be told where to look


def judge_calls(
    script: Script, wanted: Sequence[FunctionCall], run: Transcript, literals: Literals
) -> Verdict:
    """Only the first call that goes wrong is told, as the rest may only follow from it."""
    functions, runs, files = (situation(rule, script) for rule in ("functions", "runs", "files"))
    line = len(run.lines) - 1 if run.lines else None
    has_run = frozenset({runs} if did_something(run.ending) else ())
    found = (_CallJudge(script, call, number, run, literals).fault() for number, call in enumerate(wanted))
    fault = min(filter(None, _up_to_a_wrong_one(found)), key=_is_slip, default=None)
    if isinstance(fault, faults.AboutCall):
        return Verdict((Sighting(fault, functions, line),), has_run)
    if fault:
        return Verdict((Sighting(fault, runs, line),))
    checks = [check for call in wanted for check in call.files]
    for check in checks:
        if fault := file_fault(script, check, run):
            return Verdict((Sighting(fault, files, line),), has_run | {functions})
    return Verdict(held=frozenset({functions, runs, files} if checks else {functions, runs}))


def kind_of_wrong_value(result: CallResult, wanted: object) -> type[faults.AboutCall]:
    value = returned_by(result)
    if value is None:
        return faults.ReturnsNothing
    return faults.WrongType if _means_the_same(value, result.returned or "", wanted) else faults.WrongReturn


@dataclass(frozen=True)
class _CallJudge:
    script: Script
    wanted: FunctionCall
    number: int  # among the run's calls
    run: Transcript
    literals: Literals

    def fault(self) -> Fault | None:
        ending = self.run.ending
        if self.number >= len(self.run.calls):
            return _failed(ending) if ending.failed else self._undefined(ending.undefined)
        seen = self.run.calls[self.number]
        if ending.failed and not seen.result.raised and seen.result.returned is None:
            return _failed(ending)
        crash = seen.result.crash
        if crash and not self._is_meant(seen.result):
            return self._unmeant(crash)
        return (
            self._of_asking(seen)
            or self._of_outcome(seen)
            or self._of_arguments(seen)
            or self._of_print(seen)
        )

    def _undefined(self, name: str) -> Fault:
        is_function = is_call(self.wanted.call) and not name[:1].isupper()
        kind = faults.NoFunction if is_function else faults.NoName
        return self._fault(kind, "", function=name[:80] or self.wanted.function)

    def _is_meant(self, result: CallResult) -> bool:
        """The TypeError of a function that takes other values is not one that it raised."""
        return self.wanted.raises in result.raised and not (result.crash and self._never_began(result.crash))

    def _never_began(self, crash: Ending) -> bool:
        return is_call(self.wanted.call) and crash.error == "TypeError" and not crash.frames

    def _unmeant(self, crash: Ending) -> Fault:
        error = f"{crash.error}: {crash.message}".rstrip(": ")
        if self._never_began(crash) and not self.wanted.function[:1].isupper():
            return self._fault(faults.WrongArguments, crash.message)
        if crash.kind == "crash" and not crash.frames:
            return self._fault(faults.CallFails, error)
        if self.wanted.raises and crash.kind == "crash" and crash.error != "NameError":
            return self._fault(faults.WrongError, error, source_line=crash.line)
        return _failed(crash)

    def _of_asking(self, seen: CallSeen) -> Fault | None:
        answers = self.wanted.answers
        asked = sum(question.line in seen.span for question in self.run.questions)
        if asked > len(answers):
            return (
                self._fault(faults.AsksTooOften, typed(answers[-1]))
                if answers
                else self._fault(faults.FunctionAsks)
            )
        if asked < len(answers) and not self._has_exited(seen.result):
            when = f"after {typed(answers[asked - 1])}" if asked else "without asking anything"
            return self._fault(faults.AsksTooSeldom, f"ended {when}")
        return None

    def _has_exited(self, result: CallResult) -> bool:
        return result.returned is None and not self._is_meant(result)

    def _of_outcome(self, seen: CallSeen) -> Fault | None:
        result, wanted = seen.result, self.wanted
        if self._has_exited(result):
            return self._fault(faults.FunctionExits)
        if wanted.raises and result.returned is not None:
            said = f"printed `{_first_line(seen)}` and " if seen.printed.strip() else ""
            return self._fault(faults.NotRaised, f"{said}returned `{result.returned[:100]}`")
        if wanted.returns and not is_right(result, value_of(wanted.returns), wanted.result.within):
            return self._wrong_value(result)
        for check in wanted.result.checks:
            if not descriptions.fits_a_value(returned_by(result), check, wanted.result):
                words = descriptions.words_for_a_value(check, wanted.result)
                kind = faults.ReturnsNothing if result.returned == "None" else faults.WrongReturn
                return self._fault(self._in_its_place(kind), result.returned, outcome=f"{self._give} {words}")
        return None

    def _wrong_value(self, result: CallResult) -> Fault:
        wanted = self.wanted.returns
        kind, difference = kind_of_wrong_value(result, value_of(wanted)), ""
        if kind is faults.WrongReturn and len(wanted) > _LONG:
            difference = first_difference(
                returned_by(result), value_of(wanted), within=self.wanted.result.within
            )
        elif kind is faults.WrongType and result.returned == wanted:
            difference = "Yours is an object that only prints like that."
        return self._fault(self._in_its_place(kind), result.returned, difference=difference)

    def _in_its_place(self, kind: type[faults.AboutCall]) -> type[faults.AboutCall]:
        """A function is blamed for a wrong value only if nothing else had a hand in it."""
        if not self._calls_something or (kind is faults.WrongReturn and self.number):
            return faults.WrongValue
        return kind

    def _of_arguments(self, seen: CallSeen) -> Fault | None:
        for argument in seen.result.arguments if self.wanted.unchanged else ():
            if argument.before != argument.after:
                return self._fault(faults.ChangesArgument, argument.after, wanted=argument.before)
        return None

    def _of_print(self, seen: CallSeen) -> Fault | None:
        if not (miss := first_miss(self.run, seen.span, self.wanted.prints, self.literals)):
            return None
        if miss.kind is faults.Misworded:
            return self._fault(faults.MiswordedPrint, miss.printed, wanted=miss.wanted)
        said = f"printed `{miss.printed}`"
        if not miss.printed.strip():
            said = "printed nothing more" if seen.printed.strip() else "printed nothing"
        if not seen.printed.strip() and seen.result.returned not in (None, "None"):
            said += f", and returned `{seen.result.returned}`"
        return self._fault(faults.WrongPrint, said, wanted=miss.demand)

    @property
    def _calls_something(self) -> bool:
        statement = statement_in(self.wanted.call)
        is_a_call = isinstance(getattr(statement, "value", None), ast.Call)
        return is_a_call and self.wanted.function.isidentifier()

    @property
    def _give(self) -> str:
        return "return" if self._calls_something else "be"

    @property
    def _outcome(self) -> str:
        wanted = self.wanted
        if wanted.raises:
            return f"raise `{wanted.raises}`"
        if not wanted.returns:
            return ""
        shown = wanted.returns if len(wanted.returns) <= 250 else wanted.returns[:250] + "…"
        return f"{self._give} `{shown}`{amounts.in_words(wanted.result.within)}"

    def _fault(self, kind: type[faults.AboutCall], returned: str | None = "", **facts: Any) -> Fault:
        usual = {
            "function": self.wanted.function,
            "call": self.wanted.call,
            "returned": returned or "",
            "wanted": self.wanted.returns,
            "difference": "",
            "outcome": self._outcome,
        }
        return kind(self.script.name, self.script.order, None, None, **usual | facts)


def _up_to_a_wrong_one(found: Iterable[Fault | None]) -> Iterator[Fault | None]:
    for fault in found:
        yield fault
        if fault and not _is_slip(fault):
            return


def _is_slip(fault: Fault) -> bool:
    return isinstance(fault, faults.MiswordedPrint | faults.WrongType)


def _failed(ending: Ending) -> Fault:
    return FAILED_RUNS[ending.kind](ending, None)


def _first_line(seen: CallSeen) -> str:
    return seen.printed.strip().partition("\n")[0][:100]


def _means_the_same(value: object, written: str, wanted: object) -> bool:
    """Whether it is the right answer as another kind of value, such as 1 for True or "9" for 9."""
    if isinstance(wanted, bool) and not isinstance(value, str) and value is not NOT_PLAIN:
        return bool(value) == wanted
    return value == wanted or (value if isinstance(value, str) else written) == str(wanted)
