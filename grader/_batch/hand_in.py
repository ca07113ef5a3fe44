"""Grades a folder that is known to be one student's, as a platform or the page for students supplies it."""

from dataclasses import replace
from pathlib import Path

from grader._intake import collect
from grader._model.results import Finding, Result, RuleScore
from grader._model.submission import Submission

from .job import Job, grade

_MOST_LISTED = 10


class NoProgram(Exception):
    def __init__(self, listed: str) -> None:
        self.listed = listed  # what was there, and why each file is not one


def grade_hand_in(folder: Path, job: Job) -> Result:
    try:
        return grade(main_program(folder, job), job)
    except NoProgram as none:
        return _no_program(none.listed, job)


def main_program(folder: Path, job: Job) -> Submission:
    """The likeliest program there, with all the other files beside it."""
    submissions, skipped = collect([folder], job.naming, is_one_hand_in=True)
    if not submissions:
        lines = (f"{_within(folder, file.file)}: {file.reason}" for file in skipped[:_MOST_LISTED])
        raise NoProgram("\n".join(lines))
    chosen = max(submissions, key=lambda submission: _likelihood(submission, job))
    helpers = {helper.name for helper in chosen.helpers}
    if any(other is not chosen and other.name not in helpers for other in submissions):
        note = f"There is more than one Python file here. Only {_within(folder, chosen.file)} was graded."
        chosen = replace(chosen, notes=(*chosen.notes, note))
    return chosen


def _likelihood(submission: Submission, job: Job) -> tuple[object, ...]:
    is_starter = submission.unreadable and submission.unreadable.kind == "starter"
    is_misnamed = any(fault.kind == "file-name" for fault in job.assignment.exercise.check_file(submission))
    return not is_starter, not is_misnamed, job.naming.mentioned_in(submission.name), len(submission.source)


def _no_program(listed: str, job: Job) -> Result:
    finding = Finding(
        "runs",
        "no-program",
        "No Python program was found in what you handed in.",
        seen=listed,
        hint=f"Hand in your {job.naming.file_name} file.",
    )
    most = job.assignment.max_score
    rule = RuleScore("runs", "A program was handed in", "failed", 0, most)
    return Result("", "No program", 0, most, findings=(finding,), rules=(rule,))


def _within(folder: Path, file: str) -> str:
    return file.removeprefix(f"{folder.as_posix()}/")
