"""Says what changed from one check to the next. The page keeps the `Summary` of its last check."""

import hashlib

from msgspec import Struct

from grader._intake.names import from_comment
from grader._model.mistakes import bare_message
from grader._model.naming import Naming
from grader._model.results import Points, Result
from grader._model.submission import Submission


class Summary(Struct, frozen=True):
    name: str  # of the file
    student: str
    signed: str  # the name on its first line, if there is one
    digest: str  # of all its files
    score: Points | None
    findings: tuple[tuple[str, str], ...]  # the rule and the message of each
    passed: tuple[str, ...]  # rules


def summary_of(submission: Submission, result: Result, naming: Naming) -> Summary:
    return Summary(
        name=result.name,
        student=result.student,
        signed=from_comment(result.source, naming) or "",
        digest=hashlib.sha256(ascii((submission.code, submission.attachments)).encode()).hexdigest(),
        score=result.score,
        findings=tuple((finding.rule, bare_message(finding)) for finding in result.findings),
        passed=tuple(rule.rule for rule in result.rules if rule.status == "passed"),
    )


def what_changed(before: Summary, after: Summary) -> list[str]:
    """Sentences for the student. There are none for two people's programs on one computer."""
    if before.score is None or after.score is None or not _is_one_students(before, after):
        return []
    if (before.name, before.digest) == (after.name, after.digest):
        return ["Your program has not changed. Did you save it?"]
    mended = [f"Fixed: {message}" for rule, message in before.findings if rule in after.passed]
    if after.score == before.score:
        return [f"Your mark is still {after.score}.", *mended]
    way = "up" if after.score > before.score else "down"
    return [f"Your mark went {way} from {before.score} to {after.score}.", *mended]


def _is_one_students(before: Summary, after: Summary) -> bool:
    if before.digest == after.digest:
        return True  # it was renamed, at most
    if before.signed and after.signed:
        return before.signed == after.signed
    return before.name == after.name or before.student == after.student
