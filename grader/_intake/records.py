"""The files in which Blackboard and Gradescope say who a student is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from grader._intake.files import MAX_METADATA_BYTES
from grader._intake.text import decode, size_in_words

_MAX_YAML_DEPTH = 50


@dataclass(frozen=True)
class Record:
    student: str
    id: str | None
    attempts: int = 1


def blackboard_receipt(data: bytes) -> Record | None:
    found = re.match(r"[^:\n]+: *(.+) \((.+)\)", decode(data).lstrip()[:300])
    return Record(found[1].strip(), found[2]) if found else None


def gradescope_metadata(data: bytes) -> dict[str, Record]:
    """The record for each folder. Raises ValueError with the reason when there are none to be had."""
    if len(data) > MAX_METADATA_BYTES:
        raise ValueError(f"it is larger than {size_in_words(MAX_METADATA_BYTES)}")
    people: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    earlier: dict[str, set[str]] = defaultdict(set)
    for keys, value in _scalars(decode(data)):
        match keys:
            case [folder, ":submitters", index, key]:
                people[folder][index][key] = value
            case [folder, ":history", index, *_]:
                earlier[folder].add(index)
    return {folder: _record(list(team.values()), len(earlier[folder]) + 1) for folder, team in people.items()}


def _record(team: list[dict[str, str]], attempts: int) -> Record:
    student = " and ".join(person[":name"] for person in team if person.get(":name"))
    return Record(student, team[0].get(":sid") or team[0].get(":email") if len(team) == 1 else None, attempts)


@dataclass
class _Level:
    is_mapping: bool
    key: str = ""
    nodes: int = 0


def _scalars(text: str) -> Iterator[tuple[list[str], str]]:
    """Each value with the keys that lead to it.

    The file holds every past result of every student, so it is streamed, and aliases are never expanded.
    """
    import yaml

    levels = [_Level(is_mapping=False)]
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.CollectionEndEvent):
                levels.pop()
            elif isinstance(event, yaml.NodeEvent):
                level, value = levels[-1], getattr(event, "value", "")
                level.nodes += 1
                if level.is_mapping and level.nodes % 2:
                    level.key = value
                elif isinstance(event, yaml.ScalarEvent):
                    yield [step.key if step.is_mapping else str(step.nodes) for step in levels[1:]], value
                if isinstance(event, yaml.CollectionStartEvent):
                    levels.append(_Level(isinstance(event, yaml.MappingStartEvent)))
            if len(levels) > _MAX_YAML_DEPTH:
                raise ValueError(f"it is nested more than {_MAX_YAML_DEPTH} deep")
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise ValueError("it is not valid YAML" + (f" at line {mark.line + 1}" if mark else "")) from None
