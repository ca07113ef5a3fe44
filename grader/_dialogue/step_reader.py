"""Reads a scenario's steps. They are taken in order, key by key, just as they are written."""

import shlex
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, cast

from grader._assignment.documents import Document
from grader._errors import UsageError
from grader._model.running import END_OF_INPUT

from .schema import WrittenStep, listed, range_of
from .script import (
    AS_ONE_TEXT,
    NOTHING_ASKED,
    FileCheck,
    FunctionCall,
    How,
    LaterRun,
    ScriptedTurn,
    Secret,
    TextCheck,
)
from .step_keys import OF_A_CALL, OF_A_VALUE, OF_TEXT, misplaced
from .surroundings import Surroundings

_SOLUTION = "<solution>"
_FROM_SOLUTION = ("line", "last_line", "exactly", "number", "returns", "prints", "same_as")
_MOST_RUNS = 10

KeyPlace = tuple[str | int, ...]


@dataclass
class _Run:
    surroundings: Surroundings = field(default_factory=Surroundings)
    # Each turn is typed once for every one of its lines.
    groups: list[tuple[list[str], ScriptedTurn]] = field(default_factory=lambda: [([], NOTHING_ASKED)])

    @property
    def last(self) -> ScriptedTurn:
        return self.groups[-1][1]

    def change_last(self, **changes: Any) -> None:
        self.groups[-1] = self.groups[-1][0], replace(self.last, **changes)

    def turns(self) -> tuple[ScriptedTurn, ...]:
        first, *later = self.groups
        turns = [first[1], *(replace(turn, typed=line) for lines, turn in later for line in lines)]
        turns[:-1] = [replace(turn, then="asks again", exit="", raises="", files=()) for turn in turns[:-1]]
        return tuple(turns)


@dataclass
class StepReader:
    document: Document
    numbers: range | None
    has_solution: bool
    calls: list[FunctionCall] = field(default_factory=list)
    secret: Secret | None = None
    secrets: list[str] = field(default_factory=list)
    asked_of_solution: list[str] = field(default_factory=list)
    rewritten: list[dict[str, Any]] = field(default_factory=list)  # with a name for each `<solution>`
    templates: dict[KeyPlace, list[str]] = field(default_factory=dict)
    _runs: list[_Run] = field(default_factory=lambda: [_Run()])
    _follows_a_call: bool = False  # no line has been typed since the last

    def read(self, steps: list[WrittenStep]) -> None:
        for number, (raw, written) in enumerate(zip(self.document.data["steps"], steps, strict=True)):
            step = self._prepared(raw, ("steps", number))
            self.rewritten.append(step)
            if "file" in step:
                self._take_file(number, step, written)
                continue
            if "run" in step:
                self._start_again(number, step)
            of_the_call = self._take_call(step, written) if "call" in step or "do" in step else ()
            for key in step:
                if key not in of_the_call:
                    self._take(number, key, step, is_beside_a_call=bool(of_the_call))

    @property
    def turns(self) -> tuple[ScriptedTurn, ...]:
        """Of the first run."""
        turns = self._runs[0].turns()
        return () if turns == (NOTHING_ASKED,) else turns

    @property
    def later(self) -> tuple[LaterRun, ...]:
        return tuple(LaterRun(run.turns(), run.surroundings) for run in self._runs[1:])

    def _prepared(self, raw: dict[str, Any], place: KeyPlace) -> dict[str, Any]:
        """The step, or what is under its `prints`, with a name for each `<solution>`."""
        if problem := misplaced(raw):
            raise self.document.error(problem[1], *place, problem[0])
        step: dict[str, Any] = {}
        for key, value in raw.items():
            if value in ([], {}) and key not in ("exactly", "prints", "arguments"):
                raise self.document.error(f"`{key}` is an empty list.", *place, key)
            if isinstance(value, dict):
                step[key] = self._prepared(value, (*place, key))
            else:
                step[key] = self._named(raw, key, (*place, key))
                self.templates[(*place, key)] = listed(step[key])
        return step

    def _named(self, step: dict[str, Any], key: str, place: KeyPlace) -> Any:
        value = step[key]
        if not any(_SOLUTION in text for text in listed(value)):
            return value
        if key not in _FROM_SOLUTION or value != _SOLUTION:
            problem = f"{_SOLUTION} stands alone, after one of: {', '.join(_FROM_SOLUTION)}."
            raise self.document.error(problem, *place)
        if not self.has_solution:
            problem = "name your program in assignment.yaml: `solution: solution.py`."
            raise self.document.error(problem, *place)
        is_of_a_reply = (
            key in OF_TEXT and "prints" not in place and step.keys().isdisjoint(("file", "run", "press"))
        )
        if is_of_a_reply and len(listed(step.get("type", self._runs[-1].groups[-1][0]))) > 1:
            problem = f"{_SOLUTION} answers one typed line. Give each a step of its own."
            raise self.document.error(problem, *place)
        self.asked_of_solution.append(f"expected {len(self.asked_of_solution) + 1}")
        return f"<{self.asked_of_solution[-1]}>"

    def _take(self, number: int, key: str, step: dict[str, Any], is_beside_a_call: bool) -> None:
        run, value = self._runs[-1], step[key]
        if key in ("type", "press"):
            if run.last.then == "ends":
                problem = (
                    "nothing can be typed once the program ends. Add `run: again`, or start a new scenario."
                )
                raise self._error(problem, number, key)
            run.groups.append((listed(value) if key == "type" else [END_OF_INPUT], ScriptedTurn("")))
            self._follows_a_call = is_beside_a_call
        elif key == "secret":
            self._take_secret(number, step)
        elif key == "then":
            if value != "ends" and (run.last.exit or run.last.raises):
                raise self._error("a program that has ended cannot ask again.", number, key)
            run.change_last(then=value)
        elif key in ("exit", "raises"):
            self._end(number, key)
            run.change_last(**{key: value})
        elif key in (*OF_TEXT, "asks"):
            turn = _with_checks(run.last, step, [key], takes_leeway=not is_beside_a_call)
            run.groups[-1] = run.groups[-1][0], replace(turn, then="asks again") if key == "asks" else turn

    def _end(self, number: int, key: str) -> None:
        if self._runs[-1].last.then == "asks again":
            raise self._error(
                f"`{key}` needs a program that has ended. First type what ends it.", number, key
            )
        self._runs[-1].change_last(then="ends")

    def _start_again(self, number: int, step: dict[str, Any]) -> None:
        if len(self._runs) == _MOST_RUNS:
            raise self._error(f"a scenario may have {_MOST_RUNS} runs. Split it.", number, "run")
        self._end(number, "run")
        arguments = read_arguments(self.document, step, "steps", number)
        self._runs.append(_Run(Surroundings(arguments, date=step.get("date", ""))))
        self._follows_a_call = False

    def _take_call(self, step: dict[str, Any], written: WrittenStep) -> tuple[str, ...]:
        """Returns the keys that are about the call."""
        prints = step.get("prints", {})
        prints = prints if isinstance(prints, dict) else {"exactly": prints}
        call = FunctionCall(
            call=(written.call or written.do).strip(),
            returns=step.get("returns", ""),
            result=replace(_with_checks(NOTHING_ASKED, step, OF_A_VALUE), within=written.within),
            raises=written.raises,
            prints=_with_checks(NOTHING_ASKED, prints, OF_TEXT),
            answers=tuple(listed(step.get("answers", []))),
            unchanged=written.unchanged,
        )
        self.calls.append(call)
        self._follows_a_call = True
        return "call", "do", *OF_A_CALL, *OF_A_VALUE

    def _take_file(self, number: int, step: dict[str, Any], written: WrittenStep) -> None:
        contents = _with_checks(NOTHING_ASKED, step, OF_TEXT)
        check = FileCheck(written.file.strip(), contents, step.get("same_as", ""), written.exists)
        if not check.exists and (contents.checks or check.digest):
            raise self._error("a file that must not exist can hold nothing.", number, "exists")
        if self._follows_a_call:
            self.calls[-1] = replace(self.calls[-1], files=(*self.calls[-1].files, check))
        else:
            self._end(number, "file")
            self._runs[-1].change_last(files=(*self._runs[-1].last.files, check))

    def _take_secret(self, number: int, step: dict[str, Any]) -> None:
        numbers = range_of(step["range"]) if "range" in step else self.numbers
        if self.secret:
            raise self._error("a scenario can set only one secret.", number, "secret")
        if not numbers:
            raise self._error("say what it is picked from, low to high: `range: 1 to 100`.", number, "secret")
        self.secrets = listed(step["secret"])
        typed = sum(len(lines) for lines, _ in self._runs[-1].groups)
        self.secret = Secret(typed, numbers, self.secrets == ["any"])

    def _error(self, message: str, number: int, key: str) -> UsageError:
        return self.document.error(message, "steps", number, key)


def read_arguments(document: Document, mapping: dict[str, Any], *place: str | int) -> tuple[str, ...] | None:
    """A list, or one text that is split as a shell would split it. None if the mapping has none."""
    if (value := mapping.get("arguments")) is None:
        return None
    try:
        return tuple(shlex.split(value) if isinstance(value, str) else value)
    except ValueError:
        raise document.error("close the quotes, or write a list: [a, b].", *place, "arguments") from None


def _with_checks(
    turn: ScriptedTurn, step: dict[str, Any], keys: Collection[str], takes_leeway: bool = True
) -> ScriptedTurn:
    """The turn, with the checks that the step has under these keys."""
    checks = list(turn.checks)
    for key in (key for key in step if key in keys):
        texts = ["\n".join(listed(step[key]))] if key in AS_ONE_TEXT else listed(step[key])
        checks += (TextCheck(cast(How, key), text) for text in texts)
    leeway = {key: step[key] for key in ("within", "in_words") if key in step and takes_leeway}
    return replace(turn, checks=tuple(checks), **leeway)
