"""Classroom 50's result.json, and the page that it shows the student."""

import json
import os
from collections.abc import Iterator
from datetime import datetime, timezone

from .._errors import UsageError
from .._results import Result
from . import markdown
from .checks import Check, checks

RESULTS = "result.json"
_FROM_RUNNER = {
    "classroom": "CLASSROOM",
    "assignment": "ASSIGNMENT",
    "submission": "SUBMISSION_TAG",
    "commit": "COMMIT_URL",
    "release": "RELEASE_URL",
}


def files(result: Result) -> dict[str, str]:
    if unset := [name for name in _FROM_RUNNER.values() if name not in os.environ]:
        raise UsageError(
            f"Classroom 50's runner sets these variables, but they are unset: {', '.join(unset)}."
        )
    found = list(_in_whole_numbers(checks(result)))
    tests = [
        {"test-name": check.title, "passed": check.passed, "score": score, "max-score": most}
        for check, score, most in found
    ]
    data = {
        "schema": "classroom50/result/v1",
        **{field: os.environ[name] for field, name in _FROM_RUNNER.items()},
        "review": os.environ.get("REVIEW_URL") or os.environ["COMMIT_URL"],
        "datetime": f"{datetime.now(timezone.utc):%Y-%m-%dT%H:%M:%SZ}",
        "score": sum(score for _, score, _ in found),
        "max-score": sum(most for _, _, most in found),
        "tests": tests,
    }
    return {"release-body.md": markdown.section(result).lstrip(), RESULTS: json.dumps(data, indent=1)}


def _in_whole_numbers(found: list[Check]) -> Iterator[tuple[Check, int, int]]:
    """Each check's score and maximum. Fractions are carried forward, so only the total is rounded down."""
    unit = 1 if any(check.max_score % 1 for check in found) else 100  # in hundredths of a point
    carried = 0
    for check in found:
        score, carried = divmod(round(check.score * 100) + carried, unit)
        yield check, score, round(check.max_score * 100) // unit
