"""Rewrites the part of a YAML text whose value has changed, and leaves every other character as it was typed.

A library that loads and dumps the whole text would respell it: `+5` as `5`, with its own indentation. Here
the parser only says where each value lies. A `#` remark in a part that goes is kept, on a line of its own.
"""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import yaml

_INDENT = 2


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


class _KeyAndValue(NamedTuple):
    key: Any
    value: Any


def spliced(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    """The text, which holds `old`, changed to hold `new`. A new top-level key goes where `new` has it."""
    if text and not text.endswith("\n"):
        text += "\n"
    layout = _Layout(text)
    if layout.root is None:
        return text + _block(new, 0)
    pieces, done = [], 0
    for splice in sorted(layout.splices(layout.root, old, new), key=lambda each: (each.start, each.end)):
        pieces += [text[done : splice.start], splice.text]
        done = max(done, splice.end)
    return "".join([*pieces, text[done:]])


class _Layout(yaml.SafeLoader):
    """Where each value, dash and remark of a text lies."""

    def __init__(self, text: str) -> None:
        readable = text.replace("\N{NO-BREAK SPACE}", " ")
        super().__init__(readable)
        self._text, self._readable, self._scanned = text, readable, 0
        self._dashes: list[int] = []
        self._remarks: list[tuple[int, str]] = []
        self.root: Any = None
        while self.check_node():  # empty documents may lie around the one that counts
            node = self.get_node()
            if isinstance(node, yaml.CollectionNode) and self.root is None:
                self.root = node.value[0] if isinstance(node, yaml.SequenceNode) and node.value else node

    def get_token(self) -> Any:
        token: Any = super().get_token()
        start, end = token.start_mark.index, token.end_mark.index
        if isinstance(token, yaml.BlockEntryToken):
            self._dashes.append(start)
        if getattr(token, "style", None) in ("|", ">"):  # a remark can follow the sign
            start = self._line_end(start)
        for remark in re.compile("#.*").finditer(self._readable, self._scanned, start):
            self._remarks.append((remark.start(), self._text[remark.start() : remark.end()]))
        self._scanned = max(self._scanned, end)
        return token

    def splices(self, node: Any, old: Any, new: Any) -> Iterator[_Splice]:
        """Those that make the node hold `new`, in its own style."""
        if old == new:
            return
        if not (_is_block(node) and new and type(old) is type(new)):
            yield from self._replace(node.start_mark.index, self._end(node), self._in_flow(node, old, new))
        elif isinstance(node, yaml.MappingNode):
            yield from self._mapping(node, old, new)
        else:
            yield from self._sequence(node, old, new)

    def _mapping(self, node: Any, old: dict[str, Any], new: dict[str, Any]) -> Iterator[_Splice]:
        pairs = {key.value: _KeyAndValue(key, value) for key, value in node.value}
        column = node.value[0][0].start_mark.column
        for name, pair in pairs.items():
            if name in new:
                yield from self._pair(pair, old.get(name), new[name])
            elif name in old:
                yield from self._delete(pair.key.start_mark.index, self._end(pair.value))
        # Each new key follows the key before it in `new`.
        place = self._line_end(self._end(node))
        if node is self.root and column == 0:
            place = node.start_mark.index
        for name, value in new.items():
            if name not in pairs:
                yield _Splice(place, place, _block({name: value}, column))
            elif node is self.root:
                place = self._line_end(self._end(pairs[name].value))

    def _pair(self, pair: _KeyAndValue, old: Any, new: Any) -> Iterator[_Splice]:
        if old and type(old) is type(new) and (new or not _is_block(pair.value)):
            yield from self.splices(pair.value, old, new)
        elif old == new:
            return
        elif new and isinstance(new, dict | list):  # in place of nothing, or of an empty pair of brackets
            end = self._end(pair.value)
            yield from self._replace(pair.key.end_mark.index, end, ":")
            below = self._line_end(end)
            yield _Splice(below, below, _block(new, pair.key.start_mark.column + _INDENT))
        else:
            yield from self._replace(pair.key.end_mark.index, self._end(pair.value), f": {_flow(new)}")

    def _sequence(self, node: Any, old: list[Any], new: list[Any]) -> Iterator[_Splice]:
        dashes = [self._dashes[bisect_left(self._dashes, item.start_mark.index) - 1] for item in node.value]
        column, place = dashes[0] - self._line_start(dashes[0]), self._line_start(dashes[0])
        for before, after in _aligned(old, new):
            if before is None:
                assert after is not None
                yield _Splice(place, place, _block([new[after]], column))
                continue
            item = node.value[before]
            place = self._line_end(self._end(item))
            if after is None:
                yield from self._delete(dashes[before], self._end(item))
            else:
                yield from self.splices(item, old[before], new[after])

    def _in_flow(self, node: Any, old: Any, new: Any) -> str:
        """A value on one line, with the parts that are unchanged as they were typed."""
        if old == new:
            return self._text[node.start_mark.index : self._end(node)]
        items = []
        if isinstance(node, yaml.MappingNode) and isinstance(new, dict):
            nodes = {key.value: value for key, value in node.value}
            for name, value in new.items():
                written = self._in_flow(nodes[name], old[name], value) if name in old else _flow(value)
                items.append(f"{_key(name)}: {written}")
            return "{" + ", ".join(items) + "}"
        if isinstance(node, yaml.SequenceNode) and isinstance(new, list):
            for before, after in _aligned(old, new):
                if after is not None and before is not None:
                    items.append(self._in_flow(node.value[before], old[before], new[after]))
                elif after is not None:
                    items.append(_flow(new[after]))
            return "[" + ", ".join(items) + "]"
        return _flow(new)

    def _replace(self, start: int, end: int, text: str) -> Iterator[_Splice]:
        yield _Splice(start, end, text)
        line = self._line_start(start)
        lost = [remark for remark in self._remarks_in(start, end) if remark not in text]
        yield _Splice(line, line, self._as_lines(lost, line))

    def _delete(self, start: int, end: int) -> Iterator[_Splice]:
        """Take out whole lines, but for the dash of a list whose item they begin."""
        line, end = self._line_start(start), self._line_end(end)
        remarks = self._as_lines(self._remarks_in(start, end), line)
        dash = self._text[line:start].rstrip()
        yield _Splice(line, end, f"{dash}\n{remarks}" if dash else remarks)

    def _remarks_in(self, start: int, end: int) -> list[str]:
        return [remark for place, remark in self._remarks if start <= place < end]

    def _as_lines(self, remarks: list[str], line: int) -> str:
        text = self._readable[line : self._line_end(line)]
        indentation = text[: len(text) - len(text.lstrip(" "))]
        return "".join(f"{indentation}{remark}\n" for remark in remarks)

    def _end(self, node: Any) -> int:
        """Where a value's last line of text ends. The parser's own mark can lie past the remarks after it."""
        while _is_block(node):
            node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        end: int = node.end_mark.index
        return end - 1 if self._text[end - 1] == "\n" else end

    def _line_start(self, place: int) -> int:
        return self._text.rfind("\n", 0, place) + 1

    def _line_end(self, place: int) -> int:
        return self._text.index("\n", place) + 1


def _is_block(node: Any) -> bool:
    return isinstance(node, yaml.CollectionNode) and not node.flow_style


def _aligned(old: list[Any], new: list[Any]) -> Iterator[tuple[int | None, int | None]]:
    """Each item's index before and after, with None where it is missing. An edited item keeps its place."""
    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        befores, afters = range(old_start, old_end), range(new_start, new_end)
        if len(befores) == len(afters):
            yield from zip(befores, afters, strict=True)
        else:
            yield from ((before, None) for before in befores)
            yield from ((None, after) for after in afters)


def _block(value: Any, column: int) -> str:
    """A mapping, or a list of mappings, as whole lines."""
    margin, lines = " " * column, []
    if isinstance(value, list):
        for item in value:
            lines.append(f"{margin}- {_block(item, column + _INDENT).lstrip()}")
        return "".join(lines)
    for name, item in value.items():
        if item and isinstance(item, dict | list):
            lines.append(f"{margin}{_key(name)}:\n{_block(item, column + _INDENT)}")
        else:
            lines.append(f"{margin}{_key(name)}: {_flow(item)}\n")
    return "".join(lines)


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_key(name)}: {_flow(item)}" for name, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    # JSON is YAML too, once the characters that YAML refuses or takes for line ends are escaped.
    written = json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08X}" for each in written)


def _key(name: str) -> str:
    is_plain = re.fullmatch(r"\w+([ -]\w+)*", name) and name[0].isalpha() and yaml.safe_load(name) == name
    return name if is_plain else _flow(name)
