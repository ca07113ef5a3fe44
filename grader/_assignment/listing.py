"""Describes an assignment's scenarios for a teacher."""

from pathlib import Path

from .._blackjack.reference import rehearse
from .._blackjack.rules import Spec
from .loading import SETTINGS_FILES, inspect_assignment, settings_in
from .model import Scenario


def list_scenarios(path: Path | None, option: str) -> tuple[list[str], list[str]]:
    """Lines to print, and what is wrong."""
    if path and path.is_dir() and (inner := sorted(path.glob("*/assignment.yaml"))) and not settings_in(path):
        parts = [list_scenarios(settings.parent, option) for settings in inner]
        return [line for part in parts for line in part[0]], [text for part in parts for text in part[1]]
    single = path if path and path.is_file() and path.name.lower() not in SETTINGS_FILES else None
    if path and not single:
        option = str(path)
    elif single and option == "classic" and settings_in(single.parent):
        option = str(single.parent)
    assignment, problems = inspect_assignment(option, single)
    width = max((len(scenario.name) for scenario in assignment.scenarios), default=0)
    lines = [f"  ok  {s.name:{width}}  {_describe(s, assignment.spec)}" for s in assignment.scenarios]
    total = f"{len(lines)} proved, {len(problems)} not valid; marked out of {assignment.max_score}"
    return [*lines, f"{assignment.name}: {total}."], problems


def _describe(scenario: Scenario, spec: Spec) -> str:
    parts = [scenario.plan.code]
    reader = rehearse(spec, scenario.plan).reader
    if scenario.plan.deal:
        parts += [reader.lines[line] for line in reader.rounds[0][-1].results]
    parts += [f"({scenario.points} points)"] * bool(scenario.points) + ["(hidden)"] * scenario.hidden
    return "  ".join(parts)
