"""Makes the record of a run, from its results and the record of the run before."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath

from msgspec.structs import replace as replace_in

from grader._batch.batch import Batch
from grader._intake.names import spellings
from grader._model.results import Result, Run
from grader._model.submission import Submission
from grader._output.places import source_line

from .look_alikes import ComparedProgram, look_alikes
from .record import Attempt, Options, Record, Student, version_of


def every_attempt(submissions: Iterable[Submission]) -> list[Submission]:
    return [attempt for latest in submissions for attempt in (*latest.earlier, latest)]


def new_record(
    run: Run, options: Options, latest: list[Submission], batch: Batch, last: Record | None
) -> Record:
    attempts, programs = {}, {}
    for submission, result in zip(batch.submissions, batch, strict=True):
        attempts[submission.file] = _attempt(submission, result, batch.stored_as(submission))
        programs[submission.file] = _to_compare(result)
    students = [
        Student(
            s.student,
            s.student_id,
            s.platform,
            tuple(attempts[a.file] for a in every_attempt([s])),
            s.attempts,
            row=s.row,
            signed=tuple(each.signed for each in every_attempt([s]) if each.signed),
        )
        for s in latest
    ]
    before = earlier_selves(students, last)
    exercise = batch.job.assignment.exercise
    starter = exercise.starter().decode()
    similar = look_alikes([programs[submission.file] for submission in latest], starter, exercise.handout())
    remembered = tuple(_remembering(student, before.get(student.file)) for student in students)
    return Record(replace(run, similar=similar), options, remembered, exercise.identity)


def earlier_selves(students: Iterable[Student], last: Record | None) -> dict[str, Student]:
    """By the file that each has now. Namesakes are told apart by their files."""
    known: dict[object, list[Student]] = {}
    for student in last.students if last else ():
        known.setdefault(_identity(student), []).append(student)
    now: dict[object, list[Student]] = {}
    for student in students:
        now.setdefault(_identity(student), []).append(student)
    return {
        student.file: earlier
        for identity, namesakes in now.items()
        for student in namesakes
        for earlier in known.get(identity, ())
        if earlier.file == student.file or len(namesakes) == len(known[identity]) == 1
    }


def _identity(student: Student) -> object:
    return (student.platform, student.id) if student.id else min(spellings(student.name), default="")


def _to_compare(result: Result) -> ComparedProgram:
    mistakes = tuple(
        (finding.message, source_line(result.source_of(finding.file), finding.line))
        for finding in result.findings
        if finding.line
    )
    # A platform keeps each student's files apart, even within one folder.
    folder = "" if result.platform else str(PurePosixPath(result.file).parent)
    return ComparedProgram(result.file, result.code, mistakes, folder)


def _attempt(submission: Submission, result: Result, stored: str) -> Attempt:
    findings = tuple((finding.rule, finding.message) for finding in result.findings)
    version = version_of(submission.code)
    return Attempt(
        stored,
        submission.file,
        version,
        result.score,
        submission.late,
        submission.handed_in,
        findings,
        submission.utc_offset,
        submission.downloaded,
        file_date=submission.saved[: len("2026-03-09 14:05")] if submission.is_in_zip else "",
    )


def _remembering(student: Student, earlier: Student | None) -> Student:
    if not earlier:
        return student
    times = {attempt.version: attempt.in_worksheet for attempt in earlier.attempts}
    attempts = (replace_in(each, in_worksheet=times.get(each.version, "")) for each in student.attempts)
    student, old = replace_in(student, attempts=tuple(attempts)), earlier.attempts[-1]
    if old.version == student.attempts[-1].version:
        return replace_in(student, replaced=earlier.replaced)
    is_still_here = any(attempt.version == old.version for attempt in student.attempts)
    return student if is_still_here else replace_in(student, replaced=old)
