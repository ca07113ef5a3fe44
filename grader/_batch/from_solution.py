"""Learns an assignment from a teacher's solution, and proves it by grading that solution.

Each reading that the exercise offers is written out as it would be kept, loaded as any assignment is, and
used to grade the solution. Only files that gave it full marks are returned.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from grader._assignment.folders import FILES_FOLDER, SETTINGS_FILES
from grader._assignment.handouts import OWN
from grader._assignment.supplying import supplied
from grader._errors import GraderError, UsageError
from grader._exercises import load_assignment
from grader._intake import read_file
from grader._investigate.budget import BudgetedRunner
from grader._investigate.sharing import Sharing, Unrepeatable
from grader._model.learner import CannotLearn, Learner, Lesson
from grader._model.results import Result
from grader._model.submission import Submission
from grader._runner.choose import open_drivers, with_packages
from grader._source import Source

from .job import Job, grade
from .taking_along import taken_along

_HEADER = """\
# Learnt from a solution, which gets full marks by it. You may edit it: `grader scenarios` checks it, and
# `grader play` shows the game that it describes. Whatever is not set here is as in the assignment it extends.
"""


@dataclass(frozen=True)
class Request:
    """What a teacher asks for that a solution cannot show."""

    name: str
    file_name: str | None = None
    exact_wording: bool = False


@dataclass(frozen=True)
class Learnt:
    plain_words: Sequence[tuple[str, str]]
    remarks: tuple[str, ...]
    result: Result  # the solution's own

    @property
    def proved(self) -> bool:
        return self.result.passed


def learn(solution: Path, job: Job, folder: Path, asked: Request) -> Learnt:
    """Writes the assignment into the empty `folder`. If it is not `proved`, it must not be kept.

    Raises `CannotLearn` if the solution cannot be read as any assignment at all.
    """
    submission = read_file(solution, job.naming)
    if submission.unreadable:
        raise UsageError(f"{solution}: {submission.unreadable.message}")
    named = {"name": asked.name} | ({"file_name": asked.file_name} if asked.file_name else {})
    taken = taken_along(submission)
    job = replace(job, host=with_packages(job.host, taken.supplies.packages))
    for file in taken.supplies.files:
        (folder / FILES_FOLDER / file.name).parent.mkdir(parents=True, exist_ok=True)
        (folder / FILES_FOLDER / file.name).write_bytes(file.data)
    required = {"requires": list(taken.supplies.packages)} if taken.supplies.packages else {}
    for lesson in _lessons(submission, job, asked.exact_wording):
        settings = {"format": 1, **named, "extends": job.assignment.name, **required, **lesson.settings}
        remarks = "".join(f"# {remark}\n" for remark in lesson.remarks)
        (folder / SETTINGS_FILES[0]).write_text(_HEADER + remarks + _as_yaml(settings), encoding="utf-8")
        try:
            assignment = load_assignment(str(folder))
        except UsageError as error:
            raise CannotLearn(f"Its settings would not be valid: {str(error).partition(': ')[2]}") from None
        exercise = assignment.exercise
        assert isinstance(exercise, Learner)
        result = grade(submission, replace(job, assignment=replace(assignment, find_lines=False)))
        if result.score is None:
            raise GraderError(f"{solution} could not be graded: {result.error}")
        learnt = Learnt([*exercise.in_plain_words(), *taken.described()], lesson.remarks, result)
        if learnt.proved:
            (folder / OWN).write_text(exercise.own_handout(), encoding="utf-8")
            break
    return learnt


def _lessons(submission: Submission, job: Job, exact_wording: bool) -> list[Lesson]:
    learner, limits = job.assignment.exercise, job.assignment.limits
    assert isinstance(learner, Learner)
    source = Source(submission.code)
    _, program = supplied(submission, job.assignment.supplies)
    with open_drivers(program, limits, job.host) as (fresh, shared):
        try:
            return list(
                learner.lessons(BudgetedRunner(Sharing(fresh, shared), limits), source, exact_wording)
            )
        except Unrepeatable:
            return list(learner.lessons(BudgetedRunner(fresh, limits), source, exact_wording))


class _SettingsDumper(yaml.SafeDumper):
    """Indents lists, and quotes all text but the keys, as YAML must not read it as anything else."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def serialize_node(
        self, node: yaml.Node, parent: yaml.Node | None, index: yaml.Node | int | None
    ) -> None:
        if isinstance(node, yaml.ScalarNode) and node.tag.endswith(":str") and index is not None:
            node.style = '"'
        super().serialize_node(node, parent, index)


def _as_yaml(settings: dict[str, object]) -> str:
    sections = []
    for key, value in settings.items():
        text = yaml.dump({key: value}, Dumper=_SettingsDumper, sort_keys=False, allow_unicode=True, width=999)
        sections.append(f"\n{text}" if isinstance(value, dict) else text)
    return "".join(sections)
