"""Finds the value for which msgspec refused some data, and says what was wanted there.

Data that does not fit its schema comes in, and the first misfit goes out. msgspec stays the only judge:
it is asked about smaller and smaller parts. Its own error is just a sentence, and a JSON Schema validator
would be a second judge that disagrees, since it does not take the text "5" for a number.
"""

from difflib import get_close_matches
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

KeyPath = tuple[str | int, ...]  # the keys and positions that lead to a value

_KINDS: dict[type, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    dict: "indented `key: value` lines",
    list: "a list, such as [10, 7]",
}
_BOUNDS = {
    "gt": ">",
    "ge": ">=",
    "lt": "<",
    "le": "<=",
    "min_length": "of length >=",
    "max_length": "of length <=",
}


class Misfit(NamedTuple):
    place: KeyPath
    problem: str  # and how to fix it


def unknown(what: str, name: str, known: list[str]) -> str:
    close = get_close_matches(name.lower(), known, 1)
    fix = f"Did you mean `{close[0]}`?" if close else f"Use one of: {', '.join(known)}."
    return f"there is no {what} `{name}`. {fix}"


def find_misfit(value: Any, schema: Any, place: KeyPath = ()) -> Misfit:
    if get_origin(schema) in (Union, UnionType):
        return _in_union(value, [option for option in get_args(schema) if option is not NoneType], place)
    if get_origin(schema) is Literal:
        return _must_be(place, f"one of: {', '.join(get_args(schema))}")
    kind = _kind(schema)
    if not _fits(value, kind):
        return _must_be(place, _KINDS[kind])
    if get_origin(schema) is Annotated:
        bare, meta = get_args(schema)
        if wanted := _bound_missed(value, kind, meta):
            return _must_be(place, wanted)
        return find_misfit(value, bare, place)
    if get_origin(schema) is list:
        [item_schema] = get_args(schema)
        position = next(n for n, item in enumerate(value) if not _fits(item, item_schema))
        return find_misfit(value[position], item_schema, (*place, position))
    if get_origin(schema) is dict:
        return _in_dict(value, schema, place)
    return _in_struct(value, schema, place)


def _in_union(value: Any, options: list[Any], place: KeyPath) -> Misfit:
    for option in options:
        if len(options) == 1 or _fits(value, _kind(option)):
            return find_misfit(value, option, place)
    return _must_be(place, " or ".join(_KINDS[_kind(option)] for option in options))


def _in_dict(mapping: dict[str, Any], schema: Any, place: KeyPath) -> Misfit:
    """The teacher chose these keys, so a message about a plain value names the mapping and not the key."""
    key, value = next((key, value) for key, value in mapping.items() if not _fits({key: value}, schema))
    key_schema, value_schema = get_args(schema)
    if not _fits(key, key_schema):
        return find_misfit(key, key_schema, place)
    is_struct = isinstance(value_schema, type) and issubclass(value_schema, Struct)
    return find_misfit(value, value_schema, (*place, key) if is_struct else place)


def _in_struct(mapping: dict[str, Any], schema: type[Struct], place: KeyPath) -> Misfit:
    fields = {field.encode_name: field for field in msgspec.structs.fields(schema)}
    for key, value in mapping.items():
        if key in fields and not _fits(value, fields[key].type):
            return find_misfit(value, fields[key].type, (*place, key))
        if key not in fields and schema.__struct_config__.forbid_unknown_fields:
            return Misfit((*place, key), unknown("key", key, list(fields)))
    missing = next(key for key, field in fields.items() if field.required and key not in mapping)
    return Misfit(place, f"`{missing}` is missing. Add a `{missing}:` line.")


def _must_be(place: KeyPath, wanted: str) -> Misfit:
    keys = [step for step in place if isinstance(step, str)]
    subject = f"`{keys[-1]}`" if keys else "this"
    return Misfit(place, f"{subject} must be {wanted}.")


def _bound_missed(value: Any, kind: type, meta: Meta) -> str | None:
    for name, relation in _BOUNDS.items():
        bound = getattr(meta, name)
        if bound is not None and not _fits(value, Annotated[kind, Meta(**{name: bound})]):
            return f"{_KINDS[kind]} {relation} {float(bound) if kind is float else bound}"
    if meta.pattern and not _fits(value, Annotated[kind, Meta(pattern=meta.pattern)]):
        return meta.description or "one line of text"
    return None


def _kind(schema: Any) -> type:
    """The plain type that a value must have before its bounds or its parts matter."""
    if get_origin(schema) is Annotated:
        return _kind(get_args(schema)[0])
    kind: type = get_origin(schema) or schema
    return dict if issubclass(kind, Struct) else kind


def _fits(value: Any, schema: Any) -> bool:
    try:
        msgspec.convert(value, schema, strict=False)
    except msgspec.ValidationError:
        return False
    return True
