"""The functions of `grader.checks`."""

from collections.abc import Callable, Iterable
from typing import Any, NoReturn, TypeVar, overload

from grader._model.faults import Fault

from . import check_faults, tallies
from .choices import in_order
from .performance import CURRENT, CheckMisuse, Performance, Stopped

F = TypeVar("F", bound=Callable[..., None])


@overload
def check(function: F, /) -> F: ...
@overload
def check(
    *, points: float = 0, hint: str = "", hidden: bool = False, runs: int = 100, name: str = ""
) -> Callable[[F], F]: ...
def check(function: Any = None, /, **options: object) -> Any:
    """Marks a function as a check. The grader reads the values in the brackets from the file's text."""
    return function or (lambda function: function)


def expect(condition: object, seen: str, wanted: str = "") -> None:
    """The student fails the check unless `condition` is true. They are then told `seen` and `wanted`."""
    performance = _current()
    if not condition:
        reading = performance.reading
        is_about_a_value = reading is not None and reading.moment == performance.moments[-1]
        facts = performance.name, performance.line, str(seen), str(wanted), is_about_a_value
        performance.fail(check_faults.Unmet(*facts))
    performance.met += 1


def expect_varies(value: object, what: str) -> None:
    """The value must differ from run to run. `what` names it for the student, as "the password" does."""
    performance = _current()
    performance.observations.append(tallies.Observation(what, str(value)))
    performance.met += 1


def expect_picked_from(value: object, options: Iterable[object], what: str) -> None:
    """The value must be one of the options, and over many runs each of them must come up."""
    performance, listed = _current(), in_order(options)
    listed = list(listed) if isinstance(listed, str) else listed
    is_a_stranger = isinstance(listed, range) and not isinstance(value, int)  # which a range is slow to tell
    if is_a_stranger or value not in listed:
        written = repr(value) if str(value) in map(str, listed[: tallies.MOST_COVERED]) else str(value)
        fail(check_faults.BadPick(what, written, f"be {tallies.described(listed, 'one')}"))
    texts = tuple(map(str, listed)) if len(listed) <= tallies.MOST_COVERED else ()
    performance.observations.append(tallies.Observation(what, str(listed[listed.index(value)]), texts))
    performance.met += 1


def fail(fault: Fault) -> NoReturn:
    _current().fail(fault)


def pass_over() -> NoReturn:
    """This case is about another outcome than the one that the program picked."""
    _current().is_void = True
    raise Stopped


def _current() -> Performance:
    if not (performance := CURRENT.get(None)):
        raise CheckMisuse("this can be used only inside a check, when the grader runs it")
    return performance
