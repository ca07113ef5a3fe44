"""Reads YAML as a teacher writes it, and reports each mistake with its file, its line and its mend."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec
import yaml

from .._errors import UsageError
from .._intake.text import read_text
from .slips import slip

T = TypeVar("T")
Place = tuple[str | int, ...]

_MOST_BYTES, _MOST_VALUES, _DEEPEST = 256 * 1024, 20_000, 12
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TEXT_KEYS = {"name", "moves", "strings", "expect"}  # under these, `no` is a word
_KINDS = {
    "object": "indented `key: value` lines",
    "array": "a list, such as [10, 7]",
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
}
_SYNTAX_MENDS = {
    "mapping values": "Put text that holds a colon in quotes, straight not curly, and line keys up.",
    "cannot start any token": "Indent with spaces, not tabs, and quote text that starts with a symbol.",
    "tab": "Indent with spaces, not tabs.",
    "flow sequence": "Close the list with ], and put commas between its items.",
    "quoted scalar": "Close the quotes.",
}


@dataclass(frozen=True)
class Document:
    """One mapping from a file. Scalars stay text until the schema says what they are."""

    path: Path
    data: Any
    lines: dict[Place, int]

    def where(self, *place: str | int) -> str:
        known = next(place[:n] for n in range(len(place), -1, -1) if place[:n] in self.lines)
        return f"{self.path}, line {self.lines[known]}"

    def error(self, message: str, *place: str | int) -> UsageError:
        return UsageError(f"{self.where(*place)}: {message}")

    def convert(self, schema: type[T]) -> T:
        try:
            return msgspec.convert(self.data, schema, strict=False)
        except msgspec.ValidationError as error:
            problem, _, path = str(error).partition(" - at `")
            steps = re.findall(r"\.(\w+)|\[(\d+)\]", path)
            raise self._explain(problem, tuple(key or int(index) for key, index in steps), schema) from None

    def _explain(self, problem: str, place: Place, schema: Any) -> UsageError:
        for step in place:
            schema = _fields(schema).get(str(step))
        key = next((step for step in reversed(place) if isinstance(step, str)), "this")
        if match := re.match(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
            return self.error(unknown("key", match[1], list(_fields(schema))), *place, match[1])
        if match := re.match(r"Object missing required field `(.*)`", problem):
            return self.error(f"`{match[1]}` is missing. Add a `{match[1]}:` line.", *place)
        if choices := [choice for choice in get_args(schema) if isinstance(choice, str)]:
            return self.error(f"`{key}` must be one of: {', '.join(choices)}.", *place)
        wanted = problem.removeprefix("Expected ").partition(", got")[0].replace(" | null", "")
        wanted = re.sub(r"`str` matching regex .*", "one line of text", wanted)
        wanted = re.sub(
            r"`([\w |]+)`", lambda m: " or ".join(_KINDS.get(k, k) for k in m[1].split(" | ")), wanted
        )
        return self.error(f"{f'`{key}`' if place else 'this'} must be {wanted}.", *place)


def unknown(what: str, name: str, known: list[str]) -> str:
    close = get_close_matches(name.lower(), known, 1)
    mend = f"Did you mean `{close[0]}`?" if close else f"Use one of: {', '.join(known)}."
    return f"there is no {what} `{name}`. {mend}"


def read_documents(path: Path) -> list[Document]:
    """A file's mappings, whether they are set apart by `---` or written as a list."""
    text = read_text(path, _MOST_BYTES).replace("\N{NO-BREAK SPACE}", " ")  # pasted from a web page
    parser = _Parser(path, text)
    try:
        return list(parser.documents())
    except yaml.MarkedYAMLError as error:
        unclosed = error.context_mark and re.search("flow|quoted", error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        said = f"{error.problem} {error.context or ''}".strip()
        mends = (mend for clue, mend in _SYNTAX_MENDS.items() if clue in said)
        mend = next(mends, "Check the indentation, colons and brackets here.")
        raise UsageError(
            f"{path}, line {mark.line + 1 if mark else 1}: this is not YAML ({said}). {mend}"
        ) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise UsageError(f"{path}, line {line}: there is a control character here. Delete it.") from None


class _Parser:
    """Builds values from PyYAML's events, which gives each a line and lets size be refused early."""

    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        self._events: Iterator[Any] = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        self._source = re.split("[\n\x85\u2028\u2029]", text + "\n")  # as YAML counts lines
        self._lines: dict[Place, int] = {}
        self._values = 0

    def documents(self) -> Iterator[Document]:
        for event in self._events:
            if isinstance(event, yaml.SequenceStartEvent):
                yield from map(self._document, self._until(yaml.SequenceEndEvent))
            elif isinstance(event, yaml.NodeEvent) and getattr(event, "value", None) != "":
                yield self._document(event)

    def _document(self, event: Any) -> Document:
        self._lines = {}
        return Document(self._path, self._value(event, ()), self._lines)

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self._events), end):
            yield event

    def _value(self, event: Any, place: Place) -> Any:
        self._lines.setdefault(place, event.start_mark.line + 1)
        self._values += 1
        if self._values > _MOST_VALUES or len(place) > _DEEPEST:
            self._refuse(event, f"a file may hold {_MOST_VALUES:,} values, nested {_DEEPEST} deep. Split it.")
        if isinstance(event, yaml.AliasEvent):
            self._refuse(
                event, f"`*{event.anchor}` is an alias, and those are not read. Write the value out."
            )
        if isinstance(event, yaml.SequenceStartEvent):
            return [
                self._value(item, (*place, n)) for n, item in enumerate(self._until(yaml.SequenceEndEvent))
            ]
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(place)
        self._check_meant(event, place)
        if event.style or _TEXT_KEYS.intersection(place):
            return event.value
        return _SWITCHES.get(event.value.lower(), event.value)

    def _mapping(self, place: Place) -> dict[str, Any]:
        mapping = {}
        for key in self._until(yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                self._refuse(key, "a key must be a plain word.")
            here = (*place, key.value)
            if here in self._lines:
                mend = "Delete one, or put a line of --- between two scenarios."
                self._refuse(key, f"`{key.value}` is already given on line {self._lines[here]}. {mend}")
            self._lines[here] = key.start_mark.line + 1
            event = next(self._events)
            if getattr(event, "value", None) != "" or event.style:  # a key with nothing after it is unset
                mapping[key.value] = self._value(event, here)
            else:
                self._check_meant(event, here)
        return mapping

    def _check_meant(self, scalar: Any, place: Place) -> None:
        end = scalar.end_mark
        if not scalar.style and (problem := slip(place, scalar, self._source[end.line][end.column :])):
            self._refuse(scalar, problem)

    def _refuse(self, event: Any, message: str) -> None:
        raise UsageError(f"{self._path}, line {event.start_mark.line + 1}: {message}")


def _fields(schema: Any) -> dict[str, Any]:
    for option in (schema, *get_args(schema)):
        if isinstance(option, type) and issubclass(option, msgspec.Struct):
            return {field.encode_name: field.type for field in msgspec.structs.fields(option)}
    return {}
