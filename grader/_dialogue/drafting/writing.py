"""Writes sketches out as YAML. Those with the same name and steps become one scenario with examples."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import yaml

from .sketching import Sketch

_PLAIN = re.compile(r"[\w<][\w<>().,+/:= -]*(?<! )|-\d[\d.]*")
_PLAIN_IN_BRACKETS = re.compile(r"[\w<][\w<>./ -]*(?<! )|-\d[\d.]*")


class _Row(dict[str, str]):
    """An example, which is written on one line."""


class _ScenarioDumper(yaml.SafeDumper):
    yaml_implicit_resolvers: Any = {}  # noqa: RUF012  the reader takes `7` and `yes` as text

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def choose_scalar_style(self) -> str:
        pattern = _PLAIN_IN_BRACKETS if self.flow_level else _PLAIN
        text = getattr(self.event, "value", "")
        return (
            ""
            if pattern.fullmatch(text) and not re.search(r": |:$", text)
            else "'"
            if '"' in text and text.isprintable()
            else '"'
        )

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_row(self, row: _Row) -> yaml.Node:
        return self.represent_mapping("tag:yaml.org,2002:map", row, flow_style=True)

    def represent_list(self, items: Iterable[Any]) -> yaml.SequenceNode:
        is_short = all(isinstance(item, str) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_short)


_ScenarioDumper.add_representer(_Row, _ScenarioDumper.represent_row)
_ScenarioDumper.add_representer(list, _ScenarioDumper.represent_list)


def as_yaml(scenario: dict[str, Any]) -> str:
    return yaml.dump(scenario, Dumper=_ScenarioDumper, sort_keys=False, allow_unicode=True, width=10_000)


def scenarios_of(sketches: Sequence[Sketch]) -> list[dict[str, Any]]:
    groups: dict[str, list[Sketch]] = defaultdict(list)
    for sketch in sketches:
        groups[repr((sketch.name, sketch.settings, sketch.steps))].append(sketch)
    scenarios = [_scenario(group) for group in groups.values()]
    names = [scenario["name"] for scenario in scenarios]
    for place, (scenario, name) in enumerate(zip(scenarios, names, strict=True)):
        if earlier := names[:place].count(name):
            scenario["name"] += f", part {earlier + 1}"
    return sorted(scenarios, key=lambda scenario: names.index(scenario["name"].partition(", part ")[0]))


def _scenario(group: list[Sketch]) -> dict[str, Any]:
    """A value that is the same in every example goes into the steps."""
    first = group[0]
    in_code = "".join(str(step.get(key)) for step in first.steps for key in ("call", "do", "returns"))
    shared = {}
    for name, value in first.example.items():
        is_safe = value.isprintable() and "<" not in value
        if f"<{name}>" in in_code:  # quotes there would be read as Python's
            is_safe = bool(re.fullmatch(r"-?[\d.]+|True|False|None", value))
        if is_safe and all(each.example[name] == value for each in group):
            shared[f"<{name}>"] = value
    scenario = _filled({"name": first.name, **first.settings, "steps": first.steps}, shared)
    rows = [
        _Row((name, value) for name, value in each.example.items() if f"<{name}>" not in shared)
        for each in group
    ]
    return dict(scenario, examples=rows) if rows[0] else dict(scenario)


def _filled(part: Any, values: dict[str, str]) -> Any:
    if isinstance(part, dict):
        filled = {key: _filled(value, values) for key, value in part.items()}
        return {key: value for key, value in filled.items() if value or key != "never"}
    if isinstance(part, list):
        return [_filled(item, values) for item in part]
    return re.sub(r"<[\w ]+>", lambda found: values.get(found[0], found[0]), part)
