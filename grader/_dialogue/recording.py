"""Writes a scenario out again so that it needs none of the teacher's programs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader._model.exercise import Scenario
from grader._source import SourceFile

from .placeholders import names_in
from .script import Script, StudentTests

_OF_THE_SECRET = ("secret", "low", "high")
_GIVEN = ("files", "date", "network")


def recorded(script: Script) -> dict[str, Any]:
    """The scenario with its examples listed, each with what the solution gave for it."""
    data = {key: value for key, value in script.written.items() if key not in ("inputs", "examples", "runs")}
    steps = [dict(step) for step in data["steps"]]
    examples = [dict(values) for values in script.examples]
    # A Python value is read just as it is written, which only a placeholder is sure to be.
    returning = (step for step in steps if "returns" in step)
    calls = [call for call in script.calls if call.returns]
    for number, (step, call) in enumerate(zip(returning, calls, strict=True), 1):
        step["returns"] = f"<returned {number}>"
        for example, values in zip(examples, script.examples, strict=True):
            example[f"returned {number}"] = call.filled(values).returns
            for name in names_in(call.returns).intersection(script.asked_of_solution):
                del example[name]
    if script.secret and not script.asked_of_solution:
        examples = [
            {name: text for name, text in each.items() if name not in _OF_THE_SECRET} for each in examples
        ]
    elif script.secret:  # what the solution says may depend on the secret, so each example keeps its own
        for step in steps:
            step.update({"secret": "<secret>"} if "secret" in step else {})
    distinct = [dict(values) for values in dict.fromkeys(tuple(each.items()) for each in examples) if values]
    return data | {"steps": steps} | ({"examples": distinct} if distinct else {})


def modules_of(scenario: Scenario) -> list[SourceFile]:
    """The teacher's modules with which it runs the student's tests."""
    tests = scenario.script.tests if isinstance(scenario.script, Script) else None
    return [module for module in (tests.right, tests.faulty) if module] if tests else []


def with_own_modules(scenarios: Sequence[Scenario]) -> list[Scenario]:
    """Those that need the teacher's modules give way to one that runs the tests with the student's own."""
    by_module: dict[str, list[Scenario]] = {}
    for scenario in filter(modules_of, scenarios):
        by_module.setdefault(scenario.script.tests.module, []).append(scenario)
    kept = [scenario for scenario in scenarios if not modules_of(scenario)]
    for module, replaced in by_module.items():
        name = f"Your tests pass with your own {module} (your teacher will try them with others)"
        at_least, points = (
            max(each.script.tests.at_least for each in replaced),
            sum(e.points for e in replaced),
        )
        written = {key: value for key, value in replaced[0].script.written.items() if key in _GIVEN}
        written |= {"name": name, "points": points, "steps": [{"tests": module, "at_least": at_least}]}
        script = replace(replaced[0].script, tests=StudentTests(module, at_least=at_least), written=written)
        kept.append(replace(replaced[0], name=name, script=script, points=points))
    return kept
