"""Judges one call of a function, by the value that the program's process says it returned."""

from grader._model.faults import FAILED_RUNS, Sighting, Verdict
from grader._model.running import CallResult
from grader._session.transcript import Transcript

from . import faults
from .placeholders import value_of
from .rules import situation
from .runs import did_something
from .script import FunctionCall, Script
from .values import NOT_PLAIN, first_difference, is_right, returned_by

_LONG = 120  # characters of a value, past which a reader needs to be told where to look


def judge_call(script: Script, wanted: FunctionCall, transcript: Transcript) -> Verdict:
    ending, place, runs = transcript.ending, situation("functions", script), situation("runs", script)
    line = len(transcript.lines) - 1 if transcript.lines else None
    result = ending.calls[0] if ending.calls else CallResult()
    returned = result.returned or ending.message
    if ending.failed and not (ending.calls and ending.error == "TypeError" and not ending.frames):
        return Verdict((Sighting(FAILED_RUNS[ending.kind](ending, None), runs, line),))
    if not (kind := _kind_of_fault(transcript, value_of(wanted.returns))):
        return Verdict(held=frozenset({place, runs}))
    difference = ""
    if kind is faults.WrongReturn and len(wanted.returns) > _LONG:
        difference = first_difference(returned_by(result), value_of(wanted.returns))
    elif kind is faults.WrongType and returned == wanted.returns:
        difference = "Yours is an object that only prints like that."
    facts = wanted.function, wanted.call, returned, wanted.returns, difference
    fault = kind(script.name, script.order, None, None, *facts)
    held = frozenset({runs} if did_something(ending) else ())
    return Verdict((Sighting(fault, place, line),), held)


def _kind_of_fault(transcript: Transcript, wanted: object) -> type[faults.AboutCall] | None:
    ending = transcript.ending
    if not ending.calls:
        return faults.NoFunction
    if ending.failed:
        return faults.WrongArguments
    result = ending.calls[0]
    if result.returned is None:
        return faults.FunctionAsks if transcript.questions else faults.FunctionExits
    if is_right(result, wanted):
        return None
    value = returned_by(result)
    if value is None:
        return faults.ReturnsNothing
    return faults.WrongType if _means_the_same(value, result.returned, wanted) else faults.WrongReturn


def _means_the_same(value: object, written: str, wanted: object) -> bool:
    """Whether it is the right answer as another kind of value, such as 1 for True or "9" for 9."""
    if isinstance(wanted, bool) and not isinstance(value, str) and value is not NOT_PLAIN:
        return bool(value) == wanted
    return value == wanted or (value if isinstance(value, str) else written) == str(wanted)
