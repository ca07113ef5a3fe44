"""The files in which Blackboard and Gradescope say who a student is."""

import re
from dataclasses import dataclass
from datetime import datetime

import yaml
from yaml.constructor import SafeConstructor

from .files import MAX_METADATA_BYTES
from .text import decode, size_in_words
from .yaml_nodes import Index, NodeComposer

_MAX_YAML_DEPTH = 50
_KEYS_READ = (":submitters", ":history", ":name", ":sid", ":email", ":created_at")
_LEFT_OUT = yaml.SequenceNode("", [])


@dataclass(frozen=True)
class PlatformRecord:
    student: str
    id: str | None
    attempts: int = 1
    handed_in: str = ""
    utc_offset: str = ""


def blackboard_receipt(data: bytes) -> PlatformRecord | None:
    found = re.match(r"[^:\n]+: *(.+) \((.+)\)", decode(data).lstrip()[:300])
    return PlatformRecord(found[1].strip(), found[2]) if found else None


def gradescope_metadata(data: bytes) -> dict[str, PlatformRecord]:
    """The record for each folder. Raises ValueError with the reason when there are none to be had."""
    if len(data) > MAX_METADATA_BYTES:
        raise ValueError(f"it is larger than {size_in_words(MAX_METADATA_BYTES)}")
    composer = _MetadataComposer(decode(data))
    records = {}
    try:
        while composer.check_node():
            for folder, submission in _entries(composer.get_node()).items():
                if record := _record(_entries(submission)):
                    records[folder] = record
    except yaml.YAMLError as error:
        position = getattr(error, "problem_mark", None)
        line = f" at line {position.line + 1}" if position else ""
        raise ValueError(f"it is not valid YAML{line}") from None
    return records


def _record(submission: dict[str, yaml.Node]) -> PlatformRecord | None:
    team = [_texts(person) for person in _items(submission.get(":submitters"))]
    if not any(team):
        return None
    student = " and ".join(person[":name"] for person in team if person.get(":name"))
    attempts = len(_items(submission.get(":history"))) + 1
    own_id = None if len(team) > 1 else team[0].get(":sid") or team[0].get(":email")
    return PlatformRecord(student, own_id, attempts, *_time_as_written(submission.get(":created_at")))


def _time_as_written(node: yaml.Node | None) -> tuple[str, str]:
    """The time on the platform's clock, and that clock's offset. This computer's time zone plays no part."""
    if not (isinstance(node, yaml.ScalarNode) and SafeConstructor.timestamp_regexp.match(node.value)):
        return "", ""
    try:
        when = SafeConstructor().construct_yaml_timestamp(node)
    except ValueError:
        return "", ""
    if not isinstance(when, datetime) or not 2000 <= when.year < 3000:
        return "", ""
    # To YAML, a time with no zone is in UTC.
    offset = "Z" if node.value.endswith("Z") or not when.tzinfo else f"{when:%z}"
    return f"{when:%Y-%m-%d %H:%M}", offset


def _items(node: yaml.Node | None) -> list[yaml.Node]:
    return node.value if isinstance(node, yaml.SequenceNode) else []


def _entries(node: yaml.Node | None) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        return {}
    return {key.value: value for key, value in node.value if isinstance(key, yaml.ScalarNode)}


def _texts(node: yaml.Node) -> dict[str, str]:
    return {key: value.value for key, value in _entries(node).items() if isinstance(value, yaml.ScalarNode)}


class _MetadataComposer(NodeComposer):
    """The file holds every past result of every student, so only the parts that name students are kept."""

    _depth = 0

    def compose_node(self, parent: yaml.Node | None, index: Index) -> yaml.Node:
        event = self.peek_event()
        if isinstance(event, yaml.AliasEvent):  # following these could multiply the work
            self.get_event()
            return _LEFT_OUT
        if isinstance(event, yaml.CollectionStartEvent) and self._depth + 1 >= _MAX_YAML_DEPTH:
            raise ValueError(f"it is nested more than {_MAX_YAML_DEPTH} deep")
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        if self._depth > 1 and isinstance(index, yaml.Node) and index.value not in _KEYS_READ:
            return _LEFT_OUT
        return node
