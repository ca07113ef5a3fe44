"""The changes that the page can ask for. Each says what it expects to find, so no tab overwrites another."""

from typing import Any, Literal

import msgspec

from grader._review.editing import Refused, Written

Place = list[str | int]


class Step(msgspec.Struct):
    """`set` with no value removes a key. `remove` takes the item `was` out of a list."""

    action: Literal["set", "add", "remove"]
    place: Place
    value: Any = None
    was: Any = None


def value_at(data: Any, place: Place) -> Any:
    for step in place:
        try:
            data = data[step]
        except (LookupError, TypeError):
            return None
    return data


def apply(step: Step, values: Written, now: Any) -> None:
    conflict = Refused("this was changed in another tab, or in the file. Reload the page to see how.")
    if step.action == "set" and _or_nothing(now) not in (_or_nothing(step.was), _or_nothing(step.value)):
        raise conflict
    *above, last = step.place
    chain: list[Any] = [values]
    for name in above:
        chain.append(chain[-1].setdefault(name, {}) if isinstance(name, str) else chain[-1][name])
    holder, value = chain[-1], step.value
    if isinstance(value, dict):
        value = {key: each for key, each in value.items() if each is not None}
    if step.action == "add":
        holder.setdefault(last, []).append(value)
    elif step.action == "remove":
        if step.was not in (now or []):
            raise conflict
        del holder[last][now.index(step.was)]
    else:
        holder[last] = value
    for holder, key in reversed(list(zip(chain, step.place, strict=True))):
        if holder[key] in (None, [], {}) or (isinstance(holder[key], dict) and [*holder[key]] == ["version"]):
            del holder[key]


def _or_nothing(value: Any) -> Any:
    return None if value is False or value == "" else value
