"""Makes up cases near a scenario's own, to test an edit on inputs that it was not made for.

They stay as like the teacher's as they can, since a handout may promise things that no scenario says, such as
that a list is in order. One counts only if the teacher's solution passes it.
"""

import ast
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from grader._errors import UsageError

from .inputs import Values, made_up
from .placeholders import is_call, names_in
from .player import ExamplePlayer
from .runs import Example
from .script import FunctionCall, Script, TextCheck
from .solution import answered

_IN_ALL, _FEWEST = 60, 4  # cases, and for one scenario
_TRIES = 4  # for each case that is wanted
_ANSWER = "expected by the solution"
_WORD = re.compile(r"[^\W\d_]+|\d{1,9}")

_Arguments = list[Any]


def answered_neighbours(solution: ExamplePlayer, scripts: Sequence[Script]) -> list[Example]:
    """Cases near each scenario's, with what the solution gives for them. The same ones every time."""
    most = max(_FEWEST, _IN_ALL // max(1, len(scripts)))
    found: list[Example] = []
    for plans in neighbours(scripts, most):
        found += islice(filter(None, (_answered(solution, plan) for plan in plans)), most)
    return found


def _answered(solution: ExamplePlayer, plan: Example) -> Example | None:
    if solution.bench.spent:
        return None
    try:
        plan = replace(plan, values=answered(solution, plan.script, plan.values))
    except UsageError:
        return None
    return None if solution.play(plan).verdict.sightings else plan


def neighbours(scripts: Sequence[Script], most: int) -> Iterator[list[Example]]:
    """For each call and each conversation, a few times `most` cases."""
    words = [word for script in scripts for line in _typed(script) for word in _WORD.findall(line)]
    given: dict[str, list[_Arguments]] = defaultdict(list)
    for script in scripts:
        for call in _plain_calls(script):
            given[call.function] += (_arguments(call.filled(values)) for values in script.examples)
    for script in scripts:
        chance, tries = random.Random(script.name), range(_TRIES * most)
        if script.turns and not script.secret:
            near = (_conversation_near(script, words, chance) for _ in tries)
            yield list(dict.fromkeys([*_drawn_afresh(script, most // 2), *filter(None, near)]))
        for call in _plain_calls(script):
            near = (_call_near(script, call, given[call.function], chance) for _ in tries)
            yield list(dict.fromkeys(filter(None, near)))


def _example(script: Script, values: Values, call: int | None = None) -> Example:
    return Example(replace(script, inputs=(), examples=(values,)), values, call)


# Conversations


def _typed(script: Script) -> Iterator[str]:
    for values in script.examples:
        yield from (turn.typed for turn in script.conversation(values) if turn.typed)


def _drawn_afresh(script: Script, most: int) -> Iterator[Example]:
    known = [dict(values) for values in script.examples]
    for values in made_up(script.inputs, most, f"not {script.name}") if script.inputs else ():
        if not any(dict(values).items() <= each.items() for each in known):
            yield _example(replace(script, calls=()), tuple((known[0] | dict(values)).items()))


def _conversation_near(script: Script, words: list[str], chance: random.Random) -> Example | None:
    """One typed word or number gives way to another: in what is typed, and perhaps in what is expected."""
    values = chance.choice(script.examples)
    typed = [word for turn in script.conversation(values) for word in _WORD.findall(turn.typed or "")]
    if not typed:
        return None
    old = chance.choice(typed)
    others = [word for word in dict.fromkeys(words) if word.isdigit() == old.isdigit() and word != old]
    if old.isdigit():
        others = [str(int(old) + 1), str(abs(int(old) - 1)), *chance.sample(others, min(2, len(others)))]
    if not others:
        return None
    new, is_echoed = chance.choice(others), chance.random() < 0.5

    def changed(text: str) -> str:
        return text if names_in(text) else _WORD.sub(lambda word: new if word[0] == old else word[0], text)

    turns = []
    for turn in script.turns:
        checks = (
            tuple(TextCheck(how, text if how == "matches" else changed(text)) for how, text in turn.checks)
            if is_echoed
            else turn.checks
        )
        turns.append(replace(turn, typed=turn.typed and changed(turn.typed), checks=checks))
    in_typing = {name for turn in script.turns for name in names_in(turn.typed or "")}
    values = tuple((name, changed(text) if name in in_typing else text) for name, text in values)
    return _example(replace(script, turns=tuple(turns), later=(), calls=()), values)


# Calls


def _plain_calls(script: Script) -> list[FunctionCall]:
    """Those of a function with plain values, whose result is all that is checked."""
    calls = () if script.calls_share_a_run else script.calls
    return [
        call
        for call in calls
        if call.returns and not call.answers and is_call(call.filled(script.examples[0]).call)
    ]


def _arguments(call: FunctionCall) -> _Arguments:
    """None at all for a call that names any of them."""
    node = ast.parse(call.call, mode="eval").body
    assert isinstance(node, ast.Call)
    return [] if node.keywords else [ast.literal_eval(argument) for argument in node.args]


def _call_near(
    script: Script, call: FunctionCall, given: list[_Arguments], chance: random.Random
) -> Example | None:
    arguments = _arguments(call.filled(chance.choice(script.examples)))
    alike = [each for each in given if len(each) == len(arguments)]
    for _ in range(chance.randint(1, 3) if arguments else 0):
        place = chance.randrange(len(arguments))
        arguments[place] = _value_near(arguments[place], [each[place] for each in alike], arguments, chance)
    if arguments in given or not _fits(arguments, alike):
        return None
    text, tolerance = f"{call.function}({', '.join(map(repr, arguments))})", replace(call.result, checks=())
    near = FunctionCall(text, f"<{_ANSWER}>", tolerance, unchanged=call.unchanged)
    if names_in(near.call):
        return None
    return _example(
        replace(script, turns=(), later=(), calls=(near,), asked_of_solution=(_ANSWER,)), ((_ANSWER, ""),), 0
    )


def _value_near(value: Any, given: list[Any], arguments: _Arguments, chance: random.Random) -> Any:
    """`given` are the values that the scenarios have in its place."""
    options = [chance.choice(given)]
    if type(value) is int:
        numbers = [each for each in given if type(each) is int]
        items = [item for each in arguments if isinstance(each, list | tuple) for item in each]
        near = [value - 1, value + 1, *(item for item in items if type(item) is int)]
        options += [number for number in near if min(numbers, default=0) <= number <= max(numbers, default=0)]
    elif isinstance(value, list | tuple) and value:
        lists = [each for each in given if isinstance(each, list | tuple)]
        place, shortest = chance.randrange(len(value)), min(map(len, lists), default=0)
        shorter = type(value)([*value[:place], *value[place + 1 :]]), value[: place + 1]
        options += [each for each in shorter if shortest <= len(each) < len(value)]
        if len({len(each) for each in lists}) > 1 and not all(map(_is_in_order, lists)):
            options += [type(value)(chance.sample(value, len(value))) for _ in range(2)]
    return chance.choice(options)


def _is_in_order(items: Sequence[Any]) -> bool:
    try:
        return list(items) in (sorted(items), sorted(items, reverse=True))
    except TypeError:
        return False


def _fits(arguments: _Arguments, given: list[_Arguments]) -> bool:
    """A number that is never more than a list's length in the scenarios stays so."""

    def within(each: _Arguments) -> set[tuple[int, int]]:
        return {
            (one, other)
            for one, number in enumerate(each)
            for other, items in enumerate(each)
            if type(number) is int and isinstance(items, list | tuple | str) and 0 <= number <= len(items)
        }

    return bool(given) and set.intersection(*map(within, given)) <= within(arguments)
