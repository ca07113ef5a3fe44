"""Describes an assignment's scenarios for a teacher."""

from pathlib import Path
from typing import NamedTuple

from grader._model.assignment import Assignment
from grader._model.exercise import Exercise, Scenario, Scripted
from grader._model.learner import Learner

from .folders import SETTINGS_FILES, as_option, settings_in
from .loading import Loader


class Listing(NamedTuple):
    lines: list[str]
    problems: list[str]
    packages: tuple[str, ...] = ()  # that the one assignment requires
    assignment: Assignment | None = None  # if it is one, whole and valid


def own_assignment(path: Path, named: str | None) -> str | None:
    """The assignment that `path` is, or that lies beside it if none is named."""
    if path.is_dir() or path.name.lower() in SETTINGS_FILES:
        return as_option(path)
    return as_option(path.parent) if named is None and settings_in(path.parent) else None


def list_scenarios(loader: Loader, path: Path | None, option: str) -> Listing:
    if path and path.is_dir() and (inner := sorted(path.glob("*/assignment.yaml"))) and not settings_in(path):
        parts = [list_scenarios(loader, settings.parent, option) for settings in inner]
        return Listing(
            [line for p in parts for line in p.lines], [text for p in parts for text in p.problems]
        )
    single = path if path and path.is_file() and path.name.lower() not in SETTINGS_FILES else None
    if path and not single:
        option = as_option(path)
    inspection = loader.inspect(option, single)
    assignment, problems = inspection.assignment, inspection.problems
    width = max((len(scenario.name) for scenario in assignment.scenarios), default=0)
    lines = [f"  ok  {s.name:{width}}  {_describe(s, assignment.exercise)}" for s in assignment.scenarios]
    exercise = assignment.exercise
    state = (
        "valid (no solution to prove by)"
        if isinstance(exercise, Scripted) and not exercise.solution_file
        else "proved"
    )
    total = f"{len(lines)} {state}, {len(problems)} not valid; marked out of {assignment.max_score}"
    lines += exercise.not_checked() if isinstance(exercise, Learner) else ()
    whole = None if single or problems else assignment
    return Listing([*lines, f"{assignment.name}: {total}."], problems, assignment.supplies.packages, whole)


def _describe(scenario: Scenario, exercise: Exercise) -> str:
    parts = [exercise.describe(scenario)]
    if scenario.points:
        parts.append(f"({scenario.points} points)")
    if scenario.hidden:
        parts.append("(hidden)")
    return "  ".join(parts)
