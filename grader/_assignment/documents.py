"""Reads YAML as a teacher writes it.

A file comes in, and its mappings go out as `Document`s, which know the line of every value. Every mistake
is a `UsageError` that gives the file, the line and how to fix it.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import msgspec
import yaml
from yaml.constructor import SafeConstructor

from grader._errors import UsageError
from grader._intake.text import read_text
from grader._intake.yaml_nodes import Index, NodeComposer

from .misfits import KeyPath, find_misfit
from .slips import Conventions, slip

T = TypeVar("T")

_DEEPEST = 12
_TAG = "tag:yaml.org,2002:"
_SYNTAX_FIXES = {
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
    lines: dict[KeyPath, int]

    def where(self, *place: str | int) -> str:
        known = next(place[:n] for n in range(len(place), -1, -1) if place[:n] in self.lines)
        return f"{self.path}, line {self.lines[known]}"

    def error(self, message: str, *place: str | int) -> UsageError:
        return UsageError(f"{self.where(*place)}: {message}")

    def convert(self, schema: type[T]) -> T:
        try:
            return msgspec.convert(self.data, schema, strict=False)
        except msgspec.ValidationError:
            place, problem = find_misfit(self.data, schema)
            raise self.error(problem, *place) from None


def read_documents(path: Path, keys: Conventions) -> list[Document]:
    """A file's mappings, whether they are set apart by `---` or written as a list."""
    return list(_parsed_once(path, read_text(path, keys.most_bytes), keys))


@lru_cache
def _parsed_once(path: Path, text: str, keys: Conventions) -> tuple[Document, ...]:
    """A command reads some files several times. No reader changes a document's data."""
    return tuple(parse_documents(path, text, keys))


def parse_documents(path: Path, text: str, keys: Conventions) -> list[Document]:
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # pasted from a web page
    try:
        return _Loader(path, text, keys).documents()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(path, error) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise UsageError(f"{path}, line {line}: there is a control character here. Delete it.") from None


def _syntax_error(path: Path, error: yaml.MarkedYAMLError) -> UsageError:
    # PyYAML gives the kind of a syntax error only in words.
    unclosed = error.context_mark and re.search("flow|quoted", error.context or "")
    position = error.context_mark if unclosed else error.problem_mark
    line = position.line + 1 if position else 1
    said = f"{error.problem} {error.context or ''}".strip()
    fixes = (fix for clue, fix in _SYNTAX_FIXES.items() if clue in said)
    fix = next(fixes, "Check the indentation, colons and brackets here.")
    return UsageError(f"{path}, line {line}: this is not YAML ({said}). {fix}")


class _Loader(NodeComposer):
    """Checks each value and notes its line as PyYAML comes to it, so that the first mistake is reported."""

    def __init__(self, path: Path, text: str, keys: Conventions) -> None:
        super().__init__(text)
        self._path, self._text, self._keys = path, text, keys
        self._source_lines = re.split("[\n\x85\u2028\u2029]", text + "\n")  # as YAML counts lines
        self._value_count = 0
        self._place: KeyPath | None = None  # of the list or mapping being read; None between documents
        self._lines: dict[KeyPath, int] = {}
        self._documents: list[Document] = []

    def documents(self) -> list[Document]:
        while self.check_node():
            self.get_node()
        return self._documents

    def compose_node(self, parent: yaml.Node | None, index: Index) -> yaml.Node:
        event = self.peek_event()
        if parent is None and (isinstance(event, yaml.SequenceStartEvent) or _is_empty(event)):
            return super().compose_node(parent, index)  # a list of documents, or none
        if self._place is None:
            self._lines = {}
            node = self._compose_value(parent, index, ())
            self._documents.append(
                Document(self._path, SafeConstructor().construct_document(node), self._lines)
            )
            return node
        if index is None:
            self._check_key(event, self._place)
            return _tagged(super().compose_node(parent, index), "str")
        if isinstance(index, int):
            return self._compose_value(parent, index, (*self._place, index))
        place = (*self._place, index.value)
        if _is_empty(event) and not event.style:
            self._check_meant(event, place)
            is_in_braces = isinstance(parent, yaml.MappingNode) and parent.flow_style
            needs_a_value = len(place) > 1 and place[0] in self._keys.never_unset
            if is_in_braces and (needs_a_value or (len(place) > 1 and self._follows_prose(parent))):
                self._refuse(event, "inside { }, a comma ends the text. Put the text in quotes.")
            if needs_a_value:
                self._refuse(event, f'`{index.value}` has nothing after it. For an empty line, write "".')
            return _tagged(super().compose_node(parent, index), "null")
        return self._compose_value(parent, index, place)

    def _compose_value(self, parent: yaml.Node | None, index: Index, place: KeyPath) -> yaml.Node:
        self._check_value(self.peek_event(), place)
        outer, self._place = self._place, place
        node = super().compose_node(parent, index)
        self._place = outer
        if len(place) == 3 and place[::2] == self._keys.python:
            return self._as_written(node)
        if isinstance(node, yaml.MappingNode):
            # A key with nothing after it is unset.
            node.value = [(key, value) for key, value in node.value if value.tag != _TAG + "null"]
            return _tagged(node, "map")
        if isinstance(node, yaml.SequenceNode):
            return _tagged(node, "seq")
        if place[-1:] == ("points",):
            node.value = node.value.removeprefix("+")
        return _tagged(node, "bool" if _is_switch(node, place, self._keys) else "str")

    def _as_written(self, node: Any) -> yaml.Node:
        """A Python value, in which quotes tell text from a number."""
        text = self._text[node.start_mark.index : node.end_mark.index]
        if "\n" in text or text.startswith("- "):
            self._refuse(node, "write the value on one line, as Python would: [1, 2].")
        return yaml.ScalarNode(_TAG + "str", text)

    def _follows_prose(self, mapping: Any) -> bool:
        return any(key.value in self._keys.prose for key, _ in mapping.value[-1:])

    def _check_key(self, event: Any, mapping: KeyPath) -> None:
        if not isinstance(event, yaml.ScalarEvent):
            self._refuse(event, "a key must be a plain word.")
        place = (*mapping, event.value)
        if place in self._lines:
            fix = "Delete one, or put a line of --- between two scenarios."
            if mapping:
                fix = "Join the two, or delete one."
            self._refuse(event, f"`{event.value}` is already given on line {self._lines[place]}. {fix}")
        self._lines[place] = _line(event)

    def _check_value(self, event: Any, place: KeyPath) -> None:
        self._lines.setdefault(place, _line(event))
        self._value_count += 1
        if self._value_count > self._keys.most_values or len(place) > _DEEPEST:
            most = self._keys.most_values
            self._refuse(event, f"a file may hold {most:,} values, nested {_DEEPEST} deep. Split it.")
        if isinstance(event, yaml.AliasEvent):
            self._refuse(
                event, f"`*{event.anchor}` is an alias, and those are not read. Write the value out."
            )
        if isinstance(event, yaml.ScalarEvent) and not event.style:
            self._check_meant(event, place)

    def _check_meant(self, unquoted: Any, place: KeyPath) -> None:
        end = unquoted.end_mark
        if problem := slip(place, unquoted, self._source_lines[end.line][end.column :], self._keys):
            self._refuse(unquoted, problem)

    def _refuse(self, event: Any, message: str) -> NoReturn:
        raise UsageError(f"{self._path}, line {_line(event)}: {message}")


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _is_empty(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and event.value == ""


def _is_switch(scalar: Any, place: KeyPath, keys: Conventions) -> bool:
    if scalar.style or any(key in place for key in (*keys.prose, *keys.prose_below, *keys.compared)):
        return False
    return scalar.value.lower() in SafeConstructor.bool_values


def _tagged(node: yaml.Node, kind: str) -> yaml.Node:
    """The tag says what the constructor builds. One that is written in the file is never obeyed."""
    node.tag = _TAG + kind
    return node
