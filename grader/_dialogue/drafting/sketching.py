"""Turns one case into a scenario's steps, with its own values apart so that like cases can share steps."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from grader._dialogue.placeholders import value_of
from grader._dialogue.values import as_expected, returned_by
from grader._model.running import END_OF_INPUT, CallResult

from .cases import DATE, Case, Entry
from .telling import Checks, Said, Telling, all_said

_AS_ONE_VALUE = ("line", "shows")  # so that lists of any length fit the same step
_NAMES = {"number": "result", "says": "reply", "shows": "result", "line": "lines", "never": "not"}
_MOST_NAMED = 4


@dataclass
class Sketch:
    """A scenario of one example. Every value in its steps is a `<name>` from `example`."""

    name: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    steps: list[dict[str, Any]] = field(default_factory=list)
    example: dict[str, str] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)  # of the solution's own, that it asks for
    _uses: Counter[str] = field(default_factory=Counter)

    def hold(self, name: str, value: str) -> str:
        """Keep the value under a name of its own, and give the placeholder for it."""
        name = {"secret": "word", "solution": "answer"}.get(name, name)
        self._uses[name] += 1
        name += f" {self._uses[name]}" if self._uses[name] > 1 else ""
        self.example[name] = value
        return f"<{name}>"

    def held(self, checks: Checks) -> dict[str, Any]:
        step: dict[str, Any] = {}
        for key, texts in checks.items():
            if key == "within":
                step[key] = texts[0]
            elif key in _AS_ONE_VALUE or len(texts) == 1 or len(texts) > _MOST_NAMED + 1:
                step[key] = self.hold(_NAMES.get(key, "lines"), "\n".join(texts))
            else:
                step[key] = [self.hold(_NAMES[key], text) for text in texts]
        return step

    @property
    def data(self) -> dict[str, Any]:
        examples = {"examples": [self.example]} if self.example else {}
        return {"name": self.name, **self.settings, "steps": self.steps, **examples}


def sketch_of(case: Case, telling: Telling) -> Sketch:
    sketch = Sketch(settings={"date": f"{DATE:%Y-%m-%d}"} if case.transcript.setup.given.date else {})
    if case.subject.function:
        _add_call(sketch, case)
        sketch.name = _name_of_call(case)
        return sketch
    replies = all_said(case)
    for said in replies:
        _add_turn(sketch, said, telling)
    sketch.name = _name_of_run(case, telling, replies[-1])
    return sketch


def _add_turn(sketch: Sketch, said: Said, telling: Telling) -> None:
    step: dict[str, Any] = {}
    for entry in said.given[-1:]:
        if entry.slot.kind == "arguments":
            arguments = [sketch.hold("argument", word) for word in entry.text.split()]
            sketch.settings |= {"arguments": arguments} if arguments else {}
        elif entry.text == END_OF_INPUT:
            step["press"] = "Ctrl-D"
        else:
            step["type"] = sketch.hold(entry.slot.name, entry.text)
    checks = telling.checks(said)
    step |= sketch.held(checks)
    sketch.words += telling.verdicts_in(said) if checks else ()
    ending = said.case.transcript.ending
    if said.is_last:
        # After a typed line, a status may only be how this solution happens to stop.
        step |= {"exit": "error"} if ending.status and "type" not in step else {"then": "ends"}
    sketch.steps += [step] if step else []
    for file in ending.files if said.is_last else ():
        if not file.size:
            continue  # another program may not make it until it has something to keep
        text = (file.data or b"").decode(errors="replace").strip()
        contents = {"exactly": sketch.hold("contents", text)} if text and "\ufffd" not in text else {}
        sketch.steps.append({"file": sketch.hold("file", file.name), **contents})


def _add_call(sketch: Sketch, case: Case) -> None:
    [call] = case.transcript.calls
    arguments = [_argument(sketch, entry) for entry in case.entries]
    changed = [place for place, each in enumerate(call.result.arguments) if each.after != each.before]
    printed = [line for line in call.printed.split("\n") if line.strip()]
    code = f"{case.subject.function}({', '.join(arguments)})"
    if call.result.raised:
        sketch.steps.append({"call": code, "raises": call.result.raised[0]})
    elif call.result.returned == "None" and changed:
        name, after = case.entries[changed[0]].slot.name, call.result.arguments[changed[0]].after
        sketch.steps += [
            {"do": f"{name} = {arguments[changed[0]]}"},
            {"do": code.replace(arguments[changed[0]], name)},
            {"call": name, "returns": sketch.hold("afterwards", after)},
        ]
    elif call.result.returned == "None" and printed:
        sketch.steps.append({"call": code, "prints": sketch.hold("lines", "\n".join(printed))})
    else:
        sketch.steps.append({"call": code, "returns": sketch.hold("result", _for_returns(call.result))})


def _for_returns(result: CallResult) -> str:
    """A text needs no quotes, unless it could be read as something else."""
    value = returned_by(result)
    is_plain = (
        isinstance(value, str) and re.fullmatch(r"\w[\w .!?-]*(?<! )", value) and value_of(value) == value
    )
    return str(value) if is_plain else as_expected(result)


def _argument(sketch: Sketch, entry: Entry) -> str:
    name = entry.slot.name if entry.slot.name.isascii() else "value"
    placeholder = sketch.hold(name, entry.text)
    return f'"{placeholder}"' if entry.slot.kind == "text" else placeholder


def _name_of_call(case: Case) -> str:
    function, result = f"{case.subject.function}()", case.transcript.calls[0].result
    if result.raised:
        return f"{function} raises {result.raised[0]}"
    if case.oddities:
        return f"{function} given {case.oddities[0]}"
    if result.returned in ("True", "False"):
        return f"When {function} returns {result.returned}"
    return f"What {function} {'does' if result.returned == 'None' else 'returns'}"


def _name_of_run(case: Case, telling: Telling, last: Said) -> str:
    if odd := next((entry for entry in case.entries if entry.oddity), None):
        is_twice = odd.is_a_mistake and case.oddities.count(odd.oddity) > 1
        return f"{odd.slot.name.replace('_', ' ').capitalize()}: {odd.oddity}{', twice' if is_twice else ''}"
    if refusals := sum(map(telling.is_a_refusal, all_said(case))):
        return "It asks again if an answer will not do" + (", and again" if refusals > 1 else "")
    if len({entry.slot for entry in case.entries}) < len(case.entries):
        is_a_menu = len({entry.slot for entry in case.entries}) > 1
        choices = [entry.text for entry in case.entries[:-1] if is_a_menu and entry.is_key]
        return (
            "Choosing " + ", then ".join(choices[:5]) if choices else f"{len(case.entries)} answers in a row"
        )
    verdicts = telling.verdicts_in(last)
    if verdicts and len(telling.verdicts) <= 2 * _MOST_NAMED:
        return "When the answer is " + " and ".join(f'"{verdict}"' for verdict in verdicts)
    return "The result" if telling.checks(last).keys() - {"never"} else "When there is no result"
