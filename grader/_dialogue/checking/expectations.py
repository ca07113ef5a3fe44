"""The functions of `grader.checks`."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, overload

from . import check_faults, tallies
from .choices import in_order
from .performance import CURRENT, CheckMisuse, Performance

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
    texts = tuple(map(str, listed))
    if value not in listed:
        written = repr(value) if str(value) in texts else str(value)
        performance.fail(check_faults.BadPick(what, written, f"be {tallies.described(texts, 'one')}"))
    performance.observations.append(tallies.Observation(what, texts[listed.index(value)], texts))
    performance.met += 1


def _current() -> Performance:
    if not (performance := CURRENT.get(None)):
        raise CheckMisuse("this can be used only inside a check, when the grader runs it")
    return performance
