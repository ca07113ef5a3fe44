"""The student's program, and calls of its functions and methods, as a check sees them."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NoReturn, TypeVar

from grader._common.messages import typed
from grader._dialogue import faults
from grader._dialogue.calls import kind_of_wrong_value
from grader._dialogue.values import NOT_PLAIN, is_same, returned_by
from grader._model.faults import Fault
from grader._model.running import Argument, Attachment, CallResult, Calls, Ending, Given
from grader._session.transcript import Transcript

from . import check_faults
from .performance import CheckMisuse, Moment, Performance, ValueRead
from .program_runs import ProgramRun
from .replay_codes import is_inside_its_folder

T = TypeVar("T")
KINDS: dict[object, str] = {
    int: "a whole number",
    float: "a number",
    str: "text",
    bool: "`True` or `False`",
    list: "a list",
    tuple: "a tuple",
    dict: "a dictionary",
    set: "a set",
}


class StudentProgram:
    """The first parameter of a check. Each of its methods starts the program afresh."""

    def __init__(self, performance: Performance) -> None:
        self._performance = performance

    def run(
        self, *lines: object, arguments: Sequence[object] = (), files: Mapping[str, str] | None = None
    ) -> ProgramRun:
        """Start the program, and type these lines. `files` gives the text of each that it is to find."""
        given = Given(
            arguments=tuple(map(str, arguments)),
            files=tuple(Attachment(name, text.encode()) for name, text in (files or {}).items()),
            reports_files=files is not None,
        )
        if not all(map(is_inside_its_folder, files or ())):
            raise CheckMisuse("name a file by its path in the program's folder, such as `data/scores.txt`")
        start = self._performance.new_run(replace(self._performance.base, given=given))
        run = ProgramRun(self._performance, start)
        run.type(*lines)
        return run

    def call(self, function: str, /, *arguments: object, **named: object) -> "Called":
        """Call one of its functions, with plain values."""
        return self._called(function, _code(function, arguments, named), goes_on=False)

    def make(self, class_name: str, /, *arguments: object, **named: object) -> "KeptObject":
        """Make an object of one of its classes, whose methods can then be called."""
        name = f"my_{class_name.lower()}"
        made = self._called(class_name, f"{name} = {_code(class_name, arguments, named)}", goes_on=True)
        return KeptObject(name, made)

    def _called(self, function: str, line: str, goes_on: bool) -> "Called":
        calls = Calls((line,), self._performance.lead_in, goes_on, watches_arguments=True)
        start = self._performance.new_run(replace(self._performance.base, call=calls))
        return Called(self._performance, start, function)


class Unsent:
    """Stands for a value that is not plain, such as an object of the student's own class."""

    def __init__(self, written: str) -> None:
        self._written = written

    def __repr__(self) -> str:
        return self._written


class Called(ProgramRun):
    """A call of a function. It can print, ask and be typed to, as a run can."""

    def __init__(self, performance: Performance, moment: Moment, function: str) -> None:
        assert moment.setup.call
        self._function, self._lines = function, moment.setup.call.lines
        self._typed_before = len(moment.typed)
        performance.functions[moment.setup] = function
        super().__init__(performance, moment)

    @property
    def returned(self) -> Any:
        """What it returned. It must have."""
        result, performance = self._result(), self._performance
        performance.reading = ValueRead(self._moment, _plain(result, result.returned or ""), self._function)
        if performance.stand_in and performance.stand_in.moment == self._moment:
            return performance.stand_in.value
        return performance.reading.value

    @property
    def arguments(self) -> list[Any]:
        """The values that it was given, as it left them."""
        return [_plain(each, each.after) for each in self._result().arguments]

    def returned_as(self, kind: Callable[..., T]) -> T:
        """What it returned, which must be of this kind, such as `int`, `str` or `list`."""
        if kind not in KINDS:
            raise CheckMisuse("give one of int, float, str, bool, list, tuple, dict and set")
        value: T = self.returned
        if value.__class__ is not kind and (value.__class__, kind) != (int, float):
            self._performance.fail(wrong_kind(self._function, self._sound(), KINDS[kind]))
        self._performance.met += 1
        return value

    def expect_returned(self, wanted: object) -> None:
        """It must return this. As in a scenario, `1` is not `True`, and a float may differ by rounding."""
        result = self._result()
        self._performance.answers.append((self._function, result.returned or "", repr(wanted)))
        if not is_same(returned_by(result), wanted):
            # Among several calls, any of them may be the cause.
            kind = faults.WrongValue if len(self._lines) > 1 else kind_of_wrong_value(result, wanted)
            self._fail_call(kind, result.returned or "", repr(wanted))
        self._performance.met += 1

    def expect_arguments_unchanged(self) -> None:
        for argument in self._result().arguments:
            if argument.before != argument.after:
                self._fail_call(faults.ChangesArgument, argument.after, argument.before)
        self._performance.met += 1

    def expect_ends(self) -> None:
        """It must have returned."""
        self._result()
        self._performance.met += 1

    def _result(self) -> CallResult:
        if self.asks:
            self._kept_asking()
        result = self._sound().ending.calls[-1]
        if self._raised:
            self._unmet(f"`{self._lines[-1]}` raised {self._raised}, and so returned nothing.")
        if result.returned is None:
            self._fail_call(faults.FunctionExits)
        return result

    def _ending(self, run: Transcript) -> Ending:
        """Among several calls, an error does not end the run."""
        ending, is_of_an_object = run.ending, " = " in self._lines[0].partition("(")[0]
        if ending.kind == "stopped" or (ending.failed and len(ending.calls) < len(self._lines)):
            return ending
        if len(ending.calls) < len(self._lines):
            self._fail_call(faults.NoName if is_of_an_object else faults.NoFunction)
        ending = ending.calls[-1].crash or ending
        if ending.kind == "crash" and not ending.frames:  # none of the program's own lines ran
            if ending.error == "TypeError" and not is_of_an_object:
                self._fail_call(faults.WrongArguments, ending.message)
            self._fail_call(faults.CallFails, f"{ending.error}: {ending.message}")
        return ending

    def _span(self, run: Transcript) -> range:
        span = run.last.span
        starts = [number + 1 for number in span if run.lines[number] == f">>> {self._lines[-1]}"]
        return range(starts[-1], span.stop) if starts else span

    def _kept_asking(self) -> NoReturn:
        if not self._answers:
            self._fail_call(faults.FunctionAsks)
        self._fail_call(faults.AsksTooOften, typed(self._answers[-1]))

    def _ended_early(self) -> NoReturn:
        self._result()
        when = f"after {typed(self._answers[-1])}" if self._answers else "without asking anything"
        self._fail_call(faults.AsksTooSeldom, f"ended {when}")

    @property
    def _answers(self) -> tuple[str, ...]:
        return self._moment.typed[self._typed_before :]

    def _fail_call(self, kind: type[faults.AboutCall], returned: str = "", wanted: str = "") -> NoReturn:
        self._performance.fail(kind(*self._facts, self._function, self._lines[-1], returned, wanted, ""))


class KeptObject:
    """An object of the student's class. Each call is made after all those before it."""

    def __init__(self, name: str, made: Called) -> None:
        self._name, self._latest = name, made
        made.expect_ends()
        made._performance.met -= 1  # making an object is no test of it

    def call(self, method: str, /, *arguments: object, **named: object) -> Called:
        return self._after_the_rest(method, f"{self._name}.{_code(method, arguments, named)}")

    def get(self, attribute: str) -> Called:
        """Look at an attribute. Its value is the result's `returned`."""
        _code(attribute, (), {})
        return self._after_the_rest(attribute, f"{self._name}.{attribute}")

    def _after_the_rest(self, function: str, line: str) -> Called:
        latest = self._latest
        if not latest._raised:
            latest._result()
        moment, calls = latest._moment, latest._moment.setup.call
        assert calls
        setup = replace(moment.setup, call=calls._replace(lines=(*calls.lines, line)))
        latest._performance.count_a_run()
        self._latest = Called(latest._performance, moment._replace(setup=setup), function)
        return self._latest


def wrong_kind(function: str, run: Transcript, wanted: str) -> Fault:
    """`wanted` is a kind of value, in words."""
    call = run.calls[-1]
    if returned_by(call.result) is None:
        return faults.ReturnsNothing(
            "", 0, None, None, function, call.code, "None", "", "", f"return {wanted}"
        )
    return check_faults.WrongKind(function, call.code, call.result.returned or "", wanted)


def _plain(value: CallResult | Argument, written: str) -> object:
    plain = returned_by(value)
    return Unsent(written) if plain is NOT_PLAIN else plain


def _code(function: str, arguments: Sequence[object], named: Mapping[str, object]) -> str:
    """The call, as Python writes it."""
    if not function.isidentifier():
        raise CheckMisuse('give the name alone, and then the values, as in `call("area", 2, 3)`')
    parts = [*map(_written, arguments), *(f"{name}={_written(value)}" for name, value in named.items())]
    return f"{function}({', '.join(parts)})"


def _written(value: object) -> str:
    if isinstance(value, Unsent):
        raise TypeError(f"`{value}` is not a plain value")
    text = f"{{{', '.join(sorted(map(repr, value)))}}}" if value and isinstance(value, set) else repr(value)
    try:
        ast.literal_eval(text)
    except (SyntaxError, ValueError):
        raise CheckMisuse(f"`{text[:60]}` is not a plain value, such as a number, a text or a list") from None
    return text
