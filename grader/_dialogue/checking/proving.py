"""Proves an assignment's checks by the teacher's solution, and writes them out for a copy that has none."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from grader._dialogue.inquiry import Interview
from grader._dialogue.solution import Solution
from grader._errors import GraderError, UsageError
from grader._model.exercise import Exercise, Scenario
from grader._model.running import Bench
from grader._source import Source

from .check_file import CheckFile, PythonCheck
from .examining import Examiner
from .playing_a_case import ErrorInCheck, loaded
from .pruning import with_only

if TYPE_CHECKING:
    from .cases import AnyCheck


def that_load(scenarios: Sequence[Scenario], problems: list[str]) -> list[Scenario]:
    """All but the checks of a file that Python cannot run from top to bottom."""
    broken = set()
    for file in _by_file(scenarios):
        try:
            loaded(file)
        except ErrorInCheck as error:
            problems.append(f"{file.path}, line {error.line}: {error.problem}")
            broken.add(file)
    return [each for each in scenarios if getattr(each.script, "file", None) not in broken]


def proved_check(
    scenario: Scenario, interview: Interview, bench: Bench, solution: Solution, exercise: Exercise
) -> Scenario:
    """Raises `UsageError` unless the solution passes it. The interview and the bench are the solution's."""
    name, source = solution.path.name, Source(solution.program.source)
    check: AnyCheck = replace(scenario.script, hidden=False)  # which would need a process for each run
    examiner = Examiner(interview, bench, [check], source, _strict=True, _blames=False)
    try:
        seen = examiner.explore([replace(scenario, script=check)])
    except ErrorInCheck as error:
        raise UsageError(
            f"with {name}, line {error.line} of this check goes wrong: {error.problem}"
        ) from None
    except GraderError as error:
        raise UsageError(f"{name} could not be put to this check: {error}") from None
    if not (played := seen.scenarios.get(check.name)) or seen.shortfall:
        raise UsageError(f"this check could not be set up for {name}.")
    for sighting in played.game.verdict.sightings:
        said = exercise.word(sighting.fault.kind, sighting.fault, (), source)
        raise UsageError(f"{name} fails this check. {said.message} {said.seen} {said.wanted}".strip())
    if isinstance(check, PythonCheck):
        return replace(scenario, script=replace(scenario.script, file=replace(check.file, is_proved=True)))
    return scenario


def files_for(scenarios: Sequence[Scenario]) -> dict[str, bytes]:
    """Each file of checks, with only those that are among these scenarios."""
    texts = [with_only(file, functions) for file, functions in _by_file(scenarios).items()]
    names = ["checks.py", *(f"checks-{number}.py" for number in range(2, len(texts) + 1))]
    return {name: text.encode() for name, text in zip(names, texts, strict=False)}


def _by_file(scenarios: Sequence[Scenario]) -> dict[CheckFile, set[str]]:
    functions: dict[CheckFile, set[str]] = {}
    for scenario in scenarios:
        if isinstance(check := scenario.script, PythonCheck):
            functions.setdefault(check.file, set()).add(check.function)
    return functions
