"""Writes up a mistake as a finding: its words, its game, its line and the command that replays it."""

import os
import shlex
from collections.abc import Collection
from dataclasses import replace

from grader._model.assignment import Assignment
from grader._model.evidence import Game, Location, Mistake
from grader._model.faults import Crashed, FailedRun, Sighting, Situation
from grader._model.results import Crash, Edit, Finding, Frame, Region, ShownGame
from grader._model.running import Ending
from grader._model.submission import Submission
from grader._source import Source, is_heading


def write_up(
    mistake: Mistake,
    submission: Submission,
    source: Source,
    assignment: Assignment,
    seed: int,
    is_typo: bool = False,
    held: Collection[Situation] = (),
) -> Finding:
    """`held` is the situations that went right in some game that the student may see."""
    cause, fault, location = mistake.cause, mistake.fault, mistake.location or Location(None)
    faults = [fault]
    if not cause.program_fault:
        faults += [witness.sighting.fault for witness in cause.showable]
    wording = assignment.exercise.word(cause.kind, fault, faults, source, held, mistake.game)
    message, hint = wording.message, wording.hint
    if cause.only_after:
        message += f" It happens only after {cause.only_after.words}."
        if not isinstance(fault, FailedRun):
            hint = cause.only_after.hint
    if isinstance(fault, Crashed) and fault.ending.line and location.line not in (None, fault.ending.line):
        hint = f"Python stopped on {source.place(fault.ending.line)}. {hint}"  # which is its "this line"
    crash = _crash(fault.ending, submission) if isinstance(fault, FailedRun) else None
    game = None
    if mistake.game and mistake.game.ending.kind != "syntax":
        game = shown_game(mistake.game, mistake.sighting)
    finding = Finding(
        rule=cause.rule,
        kind=cause.kind,
        message=message,
        seen=wording.seen,
        wanted=wording.wanted,
        hint=f"{location.fact} {location.hint or hint}".strip(),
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
    return _in_its_file(finding, source)


def shown_game(game: Game, sighting: Sighting | None) -> ShownGame | None:
    """None if there is nothing to show or replay, as where the source was only read."""
    shown = game.record.shown(sighting)
    return shown if shown.code else None


def _in_its_file(finding: Finding, source: Source) -> Finding:
    """The same finding, with each line numbered as it is in its own file."""
    if finding.edit:
        finding = replace(finding, edit=_edit_in_its_files(finding.edit, source))
    if finding.line:
        file, line = source.place(finding.line)
        return replace(finding, file=file, line=line)
    if region := finding.region:
        file, first = source.place(region.first)
        return replace(
            finding, file=file, region=Region(first, source.place(region.last).line, region.function)
        )
    return finding


def _edit_in_its_files(edit: Edit, source: Source) -> Edit:
    """A line that is added lies in the file of the line above it."""
    lines, file = [], ""
    for each in edit.lines:
        if not each.line:
            lines.append(replace(each, file=file))
        elif is_heading(each.text):  # the context of a line that is added at the top of a helper
            file = source.place(each.line + 1).file
        else:
            file, number = source.place(each.line)
            lines.append(replace(each, file=file, line=number))
    return replace(edit, lines=tuple(lines))


def _crash(ending: Ending, submission: Submission) -> Crash | None:
    if not ending.frames:
        return None
    source, frames = Source(submission.code), []
    for number, function in ending.frames[-8:]:
        file, line = source.place(number)
        code = source.lines[number - 1].strip()[:200] if 0 < number <= len(source.lines) else None
        frames.append(Frame(line, function[:80], code, file))
    return Crash(submission.name, tuple(frames), ending.error[:80], ending.message[:300])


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
