"""Reads a dialogue's scenario. Its steps are taken in order, key by key, just as they are written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, cast

from grader._assignment.documents import Document
from grader._assignment.misfits import unknown
from grader._errors import UsageError
from grader._model.assignment import tidy
from grader._model.exercise import Scenario

from . import inputs
from .inputs import Choice, Input, Text, Values
from .placeholders import filled, is_call, names_in
from .schema import MOST_EXAMPLES, TextInput, Written, listed, range_of
from .script import SECRET, FunctionCall, How, Script, ScriptedTurn, Secret, TextCheck, with_secret

_SOLUTION = "<solution>"
_FROM_SOLUTION = ("line", "last_line", "exactly", "returns")
_SPREAD = 12  # how many secrets stand for `any`


def read_scenario(document: Document, numbers: range | None, has_solution: bool) -> Scenario:
    """`numbers` is the assignment's own range for the secret."""
    written = document.convert(Written)
    steps = _Steps(document, numbers, has_solution)
    steps.read()
    described = tuple(_inputs(document, written))
    script = Script(
        name=written.name,
        turns=steps.turns(),
        calls=tuple(steps.calls),
        examples=(),
        secret=steps.secret,
        inputs=described,
        asked_of_solution=tuple(steps.asked_of_solution),
        hint=written.hint.strip(),
        hidden=written.hidden,
        written=document.data | {"steps": steps.rewritten},
    )
    if not (script.calls or any(turn.checks or turn.then for turn in script.turns)):
        raise document.error(
            "this scenario checks nothing. Add a step such as `says:` or `then: ends`.", "steps"
        )
    script = replace(script, examples=tuple(_examples(document, written, script, steps)))
    _try_out(document, script, steps)
    return Scenario(written.name, document.where(), script, tidy(written.points), written.hidden)


@dataclass
class _Steps:
    document: Document
    numbers: range | None
    has_solution: bool
    # Each is typed once for every one of its lines.
    groups: list[tuple[list[str], ScriptedTurn]] = field(default_factory=lambda: [([], ScriptedTurn(None))])
    calls: list[FunctionCall] = field(default_factory=list)
    secret: Secret | None = None
    secrets: list[str] = field(default_factory=list)
    asked_of_solution: list[str] = field(default_factory=list)
    rewritten: list[dict[str, Any]] = field(default_factory=list)  # with a name for each `<solution>`
    templates: dict[tuple[str, int, str], list[str]] = field(default_factory=dict)  # by place

    def read(self) -> None:
        for number, written in enumerate(self.document.data["steps"]):
            step = {key: self._named(number, key, value) for key, value in written.items()}
            self.rewritten.append(step)
            for pair in (("call", "returns"), ("returns", "call"), ("range", "secret")):
                if pair[0] in step and pair[1] not in step:
                    raise self._error(f"`{pair[0]}` needs a `{pair[1]}:` in the same step.", number, pair[0])
            for key, value in step.items():
                self.templates["steps", number, key] = listed(value)
                self._take(number, key, step)

    def turns(self) -> tuple[ScriptedTurn, ...]:
        first, *later = self.groups
        turns = [first[1], *(replace(turn, typed=line) for lines, turn in later for line in lines)]
        turns[:-1] = [replace(turn, then="asks again") for turn in turns[:-1]]
        return () if turns == [ScriptedTurn(None)] else tuple(turns)

    def _take(self, number: int, key: str, step: dict[str, Any]) -> None:
        (lines, turn), value = self.groups[-1], step[key]
        if value == [] and key != "exactly":
            raise self._error(f"`{key}` is an empty list.", number, key)
        if key == "type":
            if turn.then == "ends":
                raise self._error(
                    "nothing can be typed once the program ends. Start a new scenario.", number, key
                )
            self.groups.append((listed(value), ScriptedTurn("")))
        elif key == "call":
            self.calls.append(FunctionCall(value.strip(), step["returns"]))
        elif key == "secret":
            self._take_secret(number, step)
        elif key == "then":
            self.groups[-1] = lines, replace(turn, then=value)
        elif key not in ("returns", "range"):
            texts = ["\n".join(listed(value))] if key == "exactly" else listed(value)
            checks = (*turn.checks, *(TextCheck(cast(How, key), text) for text in texts))
            self.groups[-1] = (
                lines,
                ScriptedTurn(turn.typed, checks, "asks again" if key == "asks" else turn.then),
            )

    def _take_secret(self, number: int, step: dict[str, Any]) -> None:
        numbers = range_of(step["range"]) if "range" in step else self.numbers
        if self.secret:
            raise self._error("a scenario can set only one secret.", number, "secret")
        if not numbers:
            raise self._error("say what it is picked from, low to high: `range: 1 to 100`.", number, "secret")
        self.secrets = listed(step["secret"])
        self.secret = Secret(sum(len(lines) for lines, _ in self.groups), numbers, self.secrets == ["any"])

    def _named(self, number: int, key: str, value: Any) -> Any:
        if not any(_SOLUTION in text for text in listed(value)):
            return value
        if key not in _FROM_SOLUTION or value != _SOLUTION:
            raise self._error(
                f"{_SOLUTION} stands alone, after one of: {', '.join(_FROM_SOLUTION)}.", number, key
            )
        if not self.has_solution:
            raise self._error("name your program in assignment.yaml: `solution: solution.py`.", number, key)
        typed = self.document.data["steps"][number].get("type", self.groups[-1][0])
        if key != "returns" and len(listed(typed)) > 1:
            raise self._error(
                f"{_SOLUTION} answers one typed line. Give each a step of its own.", number, key
            )
        self.asked_of_solution.append(f"expected {len(self.asked_of_solution) + 1}")
        return f"<{self.asked_of_solution[-1]}>"

    def _error(self, message: str, number: int, key: str) -> UsageError:
        return self.document.error(message, "steps", number, key)


def _inputs(document: Document, written: Written) -> Iterator[Input]:
    if written.inputs and written.examples:
        raise document.error(
            "give `inputs` or `examples`, and put the other in a scenario of its own.", "inputs"
        )
    for place, (name, described) in enumerate(written.inputs.items()):
        found: Input
        if isinstance(described, TextInput):
            found = _text(document, name, described, list(written.inputs)[:place])
        else:
            found = Choice(name, range_of(described) if isinstance(described, str) else tuple(described))
        if not (found.options if isinstance(found, Choice) else found.lengths and found.alphabets):
            raise document.error(
                "this leaves nothing to choose from. A range goes low to high.", "inputs", name
            )
        yield found


def _text(document: Document, name: str, described: TextInput, earlier: list[str]) -> Input:
    alphabets, pieces = [], []
    for part in filter(None, listed(described.parts)):
        if part[1:-1] in names_in(part):
            if part[1:-1] not in earlier:
                raise document.error(f"`{part}` must be one of the inputs above this one.", "inputs", name)
            pieces.append(part[1:-1])
        elif re.fullmatch(r"[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d", part) and part[0] <= part[2]:
            alphabets.append("".join(map(chr, range(ord(part[0]), ord(part[2]) + 1))))
        else:
            alphabets.append(part)
    lengths = range_of(described.length)
    if lengths == range(1, 2) and not pieces:
        return Choice(name, tuple(dict.fromkeys("".join(alphabets))))
    return Text(name, lengths, tuple(alphabets), tuple(pieces))


def _examples(document: Document, written: Written, script: Script, steps: _Steps) -> list[Values]:
    examples: list[Values] = [tuple(example.items()) for example in written.examples]
    examples = examples or inputs.made_up(script.inputs, written.runs, written.name)
    if script.secret:
        ends = ("low", str(script.secret.numbers[0])), ("high", str(script.secret.numbers[-1]))
        examples = [tuple(dict((*ends, *values)).items()) for values in examples]
        examples = [
            with_secret(each, n) for each in examples for n in _secrets(document, script, steps, each)
        ]
    if len(examples) > MOST_EXAMPLES:
        raise document.error(
            f"this makes {len(examples)} examples, and {MOST_EXAMPLES} is the most. Split it."
        )
    return examples


def _secrets(document: Document, script: Script, steps: _Steps, values: Values) -> list[int]:
    assert script.secret
    numbers, place = script.secret.numbers, next(place for place in steps.templates if place[2] == SECRET)
    if script.secret.is_any:
        first = next((n for n in numbers[:1000] if script.suits(n)), None)
        last = next((n for n in numbers[::-1][:1000] if script.suits(n)), None)
        if first is None or last is None:
            raise document.error("with any secret, this would type a number that is out of range.", *place)
        return list(dict.fromkeys(first + (last - first) * step // (_SPREAD - 1) for step in range(_SPREAD)))
    texts = [
        filled(text, dict(values)) if names_in(text) <= dict(values).keys() else text
        for text in steps.secrets
    ]
    if not all(re.fullmatch(r"-?\d{1,9}", text) and int(text) in numbers for text in texts):
        raise document.error(
            f"`secret` must be `any`, or a number from {numbers[0]} to {numbers[-1]}.", *place
        )
    return list(map(int, texts))


def _try_out(document: Document, script: Script, steps: _Steps) -> None:
    """Every example must fill in every step."""
    for values in script.examples:
        named = dict(values) | dict.fromkeys(script.asked_of_solution, "")
        for place, templates in steps.templates.items():
            try:
                _try_step(place[2], templates, named)
            except UsageError as error:
                raise document.error(str(error), *place) from None


def _try_step(key: str, templates: list[str], named: dict[str, str]) -> None:
    for template in templates:
        if missing := min(names_in(template) - named.keys(), default=None):
            if not named:
                raise UsageError(f"`<{missing}>` has no value. Give it one under `examples` or `inputs`.")
            raise UsageError(unknown("value called", missing, list(named)))
        text = filled(template, named)
        if key == "type" and re.search(r"[\x00-\x08\x0a-\x1f]|.{1001}", text):
            raise UsageError("what is typed must be one short line of text.")
        if key == "call" and not is_call(
            call := FunctionCall(template.strip(), "").filled(tuple(named.items())).call
        ):
            raise UsageError(
                f'`{call}` is not a name and plain values, like `area(2, "cm")`. Put text in quotes.'
            )
