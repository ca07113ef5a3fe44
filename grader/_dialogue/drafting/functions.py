"""Finds a file's functions, and by experiment what kind of value each parameter takes."""

import ast
import random
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from grader._model.running import Bench

from .cases import Case, Entry, OneFunction, Slot, following
from .clues import Clues
from .phrasing import Phrasing
from .slots import Options, SlotLearner
from .values import ValueKind, example_calls, likelihood, value_kinds

_MOST_MIXES = 90  # of kinds
_MOST_PARAMETERS = 5
_TRIES, _TRIES_WITH_TEXT = 6, 40


def top_functions(clues: Clues) -> list[ast.FunctionDef]:
    module = clues.source.nodes[0]
    assert isinstance(module, ast.Module)
    extent = clues.source.extents[""]
    functions = (node for node in module.body if isinstance(node, ast.FunctionDef) and node.lineno in extent)
    return list({each.name: each for each in functions if each.name != "main"}.values())


def is_helper(function: ast.FunctionDef, clues: Clues) -> bool:
    """Whether it is only a step in another function, which a student may take in another way."""
    callers = (each for each in top_functions(clues) if each is not function and each.args.args)
    is_used = any(getattr(node, "id", "") == function.name for each in callers for node in ast.walk(each))
    return function.name.startswith("_") or (is_used and not any(example_calls(function, clues)))


def learn_function(
    function: ast.FunctionDef, bench: Bench, clues: Clues, phrasing: Phrasing, lead_in: tuple[str, ...] = ()
) -> tuple[SlotLearner, list[Case]] | None:
    """With the calls of it that the solution's own text has. None if no call of it works."""
    parameters = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    if len(parameters) > _MOST_PARAMETERS:
        return None
    examples = [each for each in example_calls(function, clues) if len(each) == len(parameters)]
    clues = clues.about(function)
    chance = random.Random(function.name)
    best: tuple[int, Case, tuple[ValueKind, ...]] | None = None
    for kinds in islice(_mixes(parameters, examples, value_kinds(clues)), _MOST_MIXES):
        slots = tuple(
            Slot(each.arg, kind.slot, each.arg) for each, kind in zip(parameters, kinds, strict=True)
        )
        subject = OneFunction(function.name, slots, clues, phrasing, lead_in)
        sound = list(_sound_calls(subject, kinds, bench, chance))
        reach = len(set().union(*(case.lines for case in sound)))
        if sound and (not best or reach > best[0]):
            best = reach, max(sound, key=lambda case: len(case.lines)), kinds
    if not best:
        return None
    _, case, kinds = best
    learner = SlotLearner(case.subject, bench, clues)
    for entry, kind in zip(case.entries, kinds, strict=True):
        odd = [Entry(entry.slot, text, name) for name, texts in kind.odd.items() for text in texts]
        learner.options[entry.slot] = Options([Entry(entry.slot, text) for text in kind.plain], odd, entry)
    for place, entry in enumerate(case.entries):
        if entry.slot.kind != "value":
            learner.learn(entry.slot, [learner.options[each.slot].usual for each in case.entries[:place]])
    slots = tuple(entry.slot for entry in case.entries)
    return learner, [case.subject.run(bench, following(_entries(slots, each))) for each in examples]


def _mixes(
    parameters: list[ast.arg], examples: list[list[Any]], kinds: list[ValueKind]
) -> list[tuple[ValueKind, ...]]:
    """A kind for each parameter, the likeliest mix first. An example settles a parameter's kind."""
    choices = []
    for place in range(len(parameters)):
        shown = [example[place] for example in examples]
        fitting = [kind for kind in kinds if any(_shape(each) == _shape_of(kind) for each in shown)]
        if shown and not fitting:
            fitting = [ValueKind("value", "", [repr(each) for each in shown], {})]
        choices.append(fitting or kinds)

    def unlikeliness(mix: tuple[ValueKind, ...]) -> tuple[int, int]:
        return -sum(map(likelihood, mix, parameters)), len({kind.hints for kind in mix})

    return sorted(product(*choices), key=unlikeliness)


def _shape(value: Any) -> object:
    """Its type, with that of its first part."""
    if isinstance(value, dict):
        return dict, [_shape(pair) for pair in value.items()][:1]
    if isinstance(value, list | tuple):
        return type(value), [_shape(item) for item in value[: 1 if isinstance(value, list) else None]]
    return int if type(value) is float else type(value)


def _shape_of(kind: ValueKind) -> object:
    return str if kind.slot == "text" else _shape(ast.literal_eval(kind.plain[0]))


def _sound_calls(
    subject: OneFunction, kinds: Sequence[ValueKind], bench: Bench, chance: random.Random
) -> Iterator[Case]:
    """A text may have to be in one form of many, so it gets more tries. Two texts are alike in half."""
    has_text = any(kind.slot == "text" for kind in kinds)
    failures = 0
    for number in range(_TRIES_WITH_TEXT if has_text else _TRIES):
        texts = (
            kind.plain[(number // 2 + number % 2 * 2 * place) % len(kind.plain)]
            if kind.slot == "text"
            else chance.choice(kind.plain)
            for place, kind in enumerate(kinds)
        )
        case = subject.run(bench, following(list(map(Entry, subject.slots, texts))))
        if case.is_sound:
            yield case
        failures += any(
            call.raised[:1] in (("TypeError",), ("AttributeError",)) for call in case.transcript.ending.calls
        )
        if failures > 1:
            return


def _entries(slots: Sequence[Slot], values: list[Any]) -> list[Entry]:
    return [
        Entry(slot, str(value) if slot.kind == "text" else repr(value))
        for slot, value in zip(slots, values, strict=True)
    ]
