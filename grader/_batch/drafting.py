"""Drafts a dialogue's folder from a teacher's solution, and proves it as any assignment is proved."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import yaml

from grader._assignment.folders import FILES_FOLDER, SETTINGS_FILES
from grader._assignment.supplying import supplied
from grader._errors import UsageError
from grader._exercises import draft_from, loader_for, try_out
from grader._intake import read_file
from grader._model.assignment import Assignment
from grader._model.planting import Draft
from grader._model.submission import Submission
from grader._source import Source, syntax_error

from .from_solution import Request
from .job import Job
from .taking_along import TakenAlong, taken_along

SOLUTION, SCENARIOS = "solution.py", "scenarios.yaml"
_SETTINGS_HEADER = (
    "# Drafted from solution.py, which students never get. `grader scenarios` checks any change.\n"
)
_SCENARIOS_HEADER = """\
# Drafted from solution.py. Read each scenario against your handout, and delete what that does not ask for.
# Prompts, greetings and complaints are left to each student.
"""


class Drafted(NamedTuple):
    draft: Draft
    assignment: Assignment
    taken: TakenAlong


class Signs(NamedTuple):
    """Of a solution being a game of Blackjack."""

    uses_chance: bool  # when it is run
    has_21: bool
    says_so: bool

    @property
    def may_be_blackjack(self) -> bool:
        return self.uses_chance or self.is_meant_as_blackjack

    @property
    def is_meant_as_blackjack(self) -> bool:
        """Then it must not become a dialogue just because its game cannot be learnt."""
        return sum(self) > 1


def signs_of_blackjack(solution: Path, job: Job) -> Signs:
    submission = _read(solution, job)
    supplies = taken_along(submission).supplies
    run = try_out(supplied(submission, supplies)[1], job.assignment.limits, supplies.packages, job.host)
    numbers = {
        getattr(node, "value", None) for node in Source(submission.code).nodes if hasattr(node, "kind")
    }
    is_named = re.search(r"black ?_?jack|dealer", f"{solution.name} {submission.code}", re.IGNORECASE)
    return Signs(
        bool(run.ending.draws or run.ending.effort), not numbers.isdisjoint({21, 22}), bool(is_named)
    )


def draft_assignment(solution: Path, job: Job, folder: Path, asked: Request) -> Drafted:
    """Writes the assignment into the empty `folder`. Raises `UsageError` if there is nothing to test."""
    submission = _read(solution, job)
    taken = taken_along(submission)
    _, program = supplied(replace(submission, name=SOLUTION), taken.supplies)
    draft = draft_from(program, job.assignment.limits, taken.supplies.packages, job.host)
    if not draft.scenarios:
        raise UsageError(f"{solution}: no scenario could be drafted. {draft.obstacle} Nothing was written.")
    files = {f"{FILES_FOLDER}/{file.name}": file.data for file in taken.supplies.files}
    files |= {each.name: each.source.encode() for each in submission.helpers if each.name in taken.kept_back}
    files[SOLUTION] = submission.source.encode()
    files[SETTINGS_FILES[0]] = _settings(solution, asked, draft, taken).encode()
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return Drafted(*_proved(draft, folder, job), taken)


def _read(solution: Path, job: Job) -> Submission:
    submission = read_file(solution, job.naming)
    if submission.unreadable:
        raise UsageError(f"{solution}: {submission.unreadable.message}")
    if error := syntax_error(submission.code):
        raise UsageError(f"{solution}: Python cannot read this: {error.msg} (line {error.lineno}).")
    return submission


def _settings(solution: Path, asked: Request, draft: Draft, taken: TakenAlong) -> str:
    named = asked.name if solution.stem in ("solution", "main") else solution.stem
    title = " ".join(re.findall(r"[^\W_]+", named)).capitalize()[:80] or "Program"
    settings: dict[str, object] = {"format": 1, "kind": "dialogue", "title": title, "solution": SOLUTION}
    if asked.file_name:
        settings["file_name"] = asked.file_name
    if taken.supplies.packages:
        settings["requires"] = list(taken.supplies.packages)
    text = _SETTINGS_HEADER + yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)
    starter = "".join(f"  {line}".rstrip() + "\n" for line in draft.starter.splitlines())
    return f"{text}\nstarter: |\n{starter}" if starter else text


def _proved(draft: Draft, folder: Path, job: Job) -> tuple[Draft, Assignment]:
    """A scenario that the solution does not pass every time is dropped."""
    loader = loader_for(job.host)

    def write(scenarios: list[str]) -> None:
        (folder / SCENARIOS).write_text(_SCENARIOS_HEADER + "---\n".join(scenarios), encoding="utf-8")

    write(list(draft.scenarios))
    inspection = loader.inspect(str(folder))
    if not inspection.problems:
        return draft, inspection.assignment
    proved = {scenario.name for scenario in inspection.assignment.scenarios}
    kept = [text for text in draft.scenarios if yaml.load(text, yaml.BaseLoader)["name"] in proved]
    if not kept:
        reason = inspection.problems[0].partition(": ")[2]
        raise UsageError(f"No scenario could be drafted that the solution always passes: {reason}")
    write(kept)
    dropped = f"{len(draft.scenarios) - len(kept)} of the scenarios, which the solution did not always pass."
    return replace(draft, scenarios=tuple(kept), left_out=(*draft.left_out, dropped)), loader.load(
        str(folder)
    )
