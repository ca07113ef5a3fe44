"""Judges one call of a function, by the value that the program's process says it returned."""

import math

from grader._model.faults import FAILED_RUNS, Sighting, Verdict
from grader._session.transcript import Transcript

from . import faults
from .placeholders import value_of
from .rules import situation
from .runs import did_something
from .script import FunctionCall, Script


def judge_call(script: Script, wanted: FunctionCall, transcript: Transcript) -> Verdict:
    ending, place, runs = transcript.ending, situation("functions", script), situation("runs", script)
    line = len(transcript.lines) - 1 if transcript.lines else None
    returned = ending.returned or ending.message
    if ending.failed and not (ending.called and ending.error == "TypeError" and not ending.frames):
        return Verdict((Sighting(FAILED_RUNS[ending.kind](ending, None), runs, line),))
    if not (kind := _kind_of_fault(transcript, value_of(wanted.returns))):
        return Verdict(held=frozenset({place, runs}))
    fault = kind(
        script.name, script.order, None, None, wanted.function, wanted.call, returned, wanted.returns
    )
    held = frozenset({runs} if did_something(ending) else ())
    return Verdict((Sighting(fault, place, line),), held)


def _kind_of_fault(transcript: Transcript, wanted: object) -> type[faults.AboutCall] | None:
    ending = transcript.ending
    if not ending.called:
        return faults.NoFunction
    if ending.failed:
        return faults.WrongArguments
    if ending.returned is None:
        return faults.FunctionAsks if transcript.questions else faults.FunctionExits
    value = value_of(ending.returned)
    if _is_same(value, wanted):
        return None
    if value is None:
        return faults.ReturnsNothing
    means_the_same = isinstance(wanted, bool) and not isinstance(value, str) and bool(value) == wanted
    return faults.WrongType if means_the_same or str(value) == str(wanted) else faults.WrongReturn


def _is_same(value: object, wanted: object) -> bool:
    """As `==`, but 1 is not True, and fractions may differ by rounding."""
    if isinstance(value, bool) or isinstance(wanted, bool):
        return value is wanted
    if value == wanted:
        return True
    if isinstance(value, int | float) and isinstance(wanted, float):
        return abs(value) < 1e300 and math.isclose(value, wanted, abs_tol=1e-12)
    if isinstance(value, list | tuple) and isinstance(wanted, list | tuple) and type(value) is type(wanted):
        return len(value) == len(wanted) and all(map(_is_same, value, wanted))
    return False
