"""Writes an assignment out again without its hidden scenarios.

The files are made from the values that were read, so no comment and no file's name can give a game away.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from grader._errors import UsageError
from grader._model.assignment import Assignment
from grader._model.exercise import Scenario, Scripted

from .documents import read_documents
from .folders import SETTINGS_FILES, find_settings, shipped_names
from .loading import Loader
from .settings import WritesChecks
from .slips import Conventions
from .supplying import in_course_folder


class _QuotingDumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        # The reader refuses some unquoted text that YAML itself allows.
        style = None if re.fullmatch(r"[\w-]+|<\w+ \d+>", text) else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_QuotingDumper.add_representer(str, _QuotingDumper.represent_text)


def students_copy(loader: Loader, assignment: Assignment) -> dict[str, bytes]:
    settings, documents = loader.as_written(assignment)
    own = {"extends": assignment.option} if assignment.option in shipped_names() else settings.data
    own = own | {"for_students": True}
    if isinstance(assignment.exercise, Scripted):
        shown = [scenario for scenario in assignment.scenarios if not scenario.hidden]
        if not shown:
            raise UsageError(
                f"{assignment.name}: every scenario is hidden, so students would have none to check by."
            )
        return _recorded(
            assignment, assignment.exercise, own, assignment.exercise.without_teachers_modules(shown)
        )
    # Inherited scenarios are written out too, or one that the teacher has hidden would come back.
    files = {SETTINGS_FILES[0]: _dump([own | {"name": assignment.name, "inherit_scenarios": False}])}
    visible = (documents[scenario.name] for scenario in assignment.scenarios if not scenario.hidden)
    for number, (_, group) in enumerate(groupby(visible, lambda document: document.path), 1):
        files[f"scenarios-{number:03}.yaml"] = _dump([document.data for document in group])
    return in_course_folder(files, assignment.supplies)


def is_students_copy(folder: Path) -> bool:
    try:
        documents = read_documents(find_settings(str(folder)), Conventions())
    except UsageError:
        return False
    settings = (each.data for each in documents if isinstance(each.data, dict))
    return any(str(each.get("for_students")).lower() == "true" for each in settings)


def platforms_copy(loader: Loader, assignment: Assignment) -> dict[str, bytes] | None:
    """Whole but for the solution, as students may be able to read a platform's files. None if it has none."""
    exercise = assignment.exercise
    if not (isinstance(exercise, Scripted) and exercise.solution_file):
        return None
    return _recorded(assignment, exercise, loader.as_written(assignment)[0].data, assignment.scenarios)


def _recorded(
    assignment: Assignment, exercise: Scripted, settings: dict[str, Any], scenarios: Sequence[Scenario]
) -> dict[str, bytes]:
    """What the solution supplied is written out in its place."""
    identity = assignment.exercise.identity
    tested = dict(assignment.rubric)
    for name, rule in assignment.exercise.rules.items():
        if len(scenarios) < len(assignment.scenarios) and rule.hidden and rule.hidden >= set(rule.situations):
            del tested[name]
    own = {key: value for key, value in settings.items() if key != "solution"}
    own |= {"name": assignment.name, "title": identity.title, "inherit_scenarios": False, "rubric": tested}
    files = {SETTINGS_FILES[0]: _dump([own])} | exercise.teachers_modules(scenarios)
    for number, scenario in enumerate(scenarios, 1):
        if not (written := exercise.recorded(scenario)):
            continue
        files[f"scenarios-{number:03}.yaml"] = text = _dump([written])
        if len(text) > Conventions.most_bytes or text.count(b"\n") > Conventions.most_values // 2:
            raise UsageError(f"{scenario.where}: this is too much to record. Give it fewer `runs`.")
    if isinstance(exercise, WritesChecks):
        files |= exercise.check_files(scenarios)
    return in_course_folder(files, assignment.supplies)


def _dump(mappings: list[dict[str, Any]]) -> bytes:
    return yaml.dump_all(mappings, Dumper=_QuotingDumper, sort_keys=False, allow_unicode=True).encode()
