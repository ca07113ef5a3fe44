"""Tells whose fault it is when a check raises an error: the teacher's, or that of a value which it was given.

`board[move.returned]` raises an error if the student returned None. It also does if the teacher misspelt
`board`. So the check is run again with other values in place of the student's. The student is blamed only if
that experiment shows what was wrong with their value.
"""

import ast
from collections.abc import Callable

from grader._model.faults import Fault

from . import check_faults
from .performance import Performance
from .program_calls import KINDS, wrong_kind

_SAMPLES: tuple[object, ...] = (*range(10), "", "a", "1", 0.5, [], [0], ["a"], (0, 0), {})
_MOST_SAMPLES = 120


class _FirstPlace(float):
    """The same number in a comparison, but the first item as an index. A sum made from it is no index."""

    def __index__(self) -> int:
        return 0


def students_fault(
    failed: Performance, with_value: Callable[[object], Performance], text: str, is_proved: bool
) -> Fault | None:
    """`with_value` runs the check again with a stand-in. `text` is checks.py, whose constants may serve."""
    reading, error = failed.reading, failed.error
    if not reading or not isinstance(error, TypeError | AttributeError | LookupError | ValueError):
        return None
    value, run = reading.value, failed.notebook.transcripts[reading.moment]

    def gets_past(other: Performance) -> bool:
        return not other.error and failed.line in other.lines_run

    is_index = isinstance(error, IndexError) and type(value) is int and abs(value) < 2**53
    trials = [(each, with_value(each)) for each in ([_FirstPlace(value)] if is_index else _stand_ins(text))]  # type: ignore[arg-type]
    working = [(each, trial) for each, trial in trials if gets_past(trial)]
    if value is None:
        kinds = {type(each) for each, trial in working if not trial.failure} or {type(e) for e, _ in working}
        if working or ("NoneType" in str(error) and all(str(t.error) != str(error) for _, t in trials)):
            return wrong_kind(reading.function, run, KINDS[kinds.pop()] if len(kinds) == 1 else "its answer")
        return None
    is_key = isinstance(error, KeyError) and error.args == (value,)
    if is_index or any(type(each) is type(value) for each, _ in working):
        call = run.calls[-1]
        fault = check_faults.NoSuchItem(reading.function, call.code, call.result.returned or "")
        return fault if working and (is_index or is_key) else None
    # Until a solution has passed the check, the kind that it can take may be the teacher's mistake.
    passing = [each for each, trial in working if not trial.failure]
    if fitting := passing or [each for each, _ in working if is_proved]:
        kinds = {type(each) for each in fitting}
        kind = float if float in kinds else type(fitting[0])
        wanted = KINDS[kind] if len(kinds - {int}) <= 1 else "another kind of value"
        return wrong_kind(reading.function, run, wanted)
    return None


def _stand_ins(text: str) -> list[object]:
    constants = (node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant))
    own = dict.fromkeys(each for each in constants if type(each) in (int, str))
    return [*_SAMPLES, *own][:_MOST_SAMPLES]
