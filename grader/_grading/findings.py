"""Writes up a mistake as a finding: its words, its game, its line and the command that replays it."""

import os
import shlex

from grader._model.assignment import Assignment
from grader._model.evidence import Location, Mistake
from grader._model.faults import FailedRun
from grader._model.results import Crash, Finding, Frame
from grader._model.running import Ending
from grader._model.submission import Submission
from grader._source import Source


def write_up(
    mistake: Mistake,
    submission: Submission,
    source: Source,
    assignment: Assignment,
    seed: int,
    is_typo: bool = False,
) -> Finding:
    cause, fault, location = mistake.cause, mistake.fault, mistake.location or Location(None)
    faults = [fault]
    if not cause.program_fault:
        faults += [witness.sighting.fault for witness in cause.showable]
    wording = assignment.exercise.word(cause.kind, fault, faults, source)
    message, hint = wording.message, wording.hint
    if cause.only_after:
        message += f" It happens only after {cause.only_after.words}."
        if not isinstance(fault, FailedRun):
            hint = cause.only_after.hint
    crash = _crash(fault.ending, submission) if isinstance(fault, FailedRun) else None
    game = None
    if mistake.game and mistake.game.ending.kind != "syntax":
        game = mistake.game.record.shown(mistake.sighting)
    return Finding(
        rule=cause.rule,
        kind=cause.kind,
        message=message,
        seen=wording.seen,
        wanted=wording.wanted,
        hint=location.hint or hint,
        line=location.line,
        traceback=_traceback(crash) if crash else "",
        near_miss=wording.near_miss,
        game=game,
        replay=_command(submission, assignment, game.code, seed) if game else "",
        hidden=cause.hidden,
        crash=crash,
        columns=location.columns,
        gap=location.gap,
        region=location.region,
        edit=location.edit if is_typo or not assignment.for_students else None,
        typo=is_typo,
    )


def _crash(ending: Ending, submission: Submission) -> Crash | None:
    if not ending.frames:
        return None
    code = {n: text.strip()[:200] for n, text in enumerate(submission.source.split("\n"), 1)}
    frames = tuple(Frame(n, function[:80], code.get(max(n, 1))) for n, function in ending.frames[-8:])
    return Crash(submission.name, frames, ending.error[:80], ending.message[:300])


def _traceback(crash: Crash) -> str:
    return "\n".join(["Traceback (most recent call last):", *crash.lines])


def _command(submission: Submission, assignment: Assignment, code: str, seed: int) -> str:
    """As the student would type it, in the folder that holds their file."""
    name = f"./{submission.name}" if submission.name.startswith("-") else submission.name
    words = ["grader", "replay", name, code]
    if assignment.students_option:
        words += ["--assignment", assignment.students_option]
    if seed:
        words += ["--seed", str(seed)]
    if os.name == "nt":
        return " ".join(f'"{word}"' if " " in word else word for word in words)
    return shlex.join(words)
