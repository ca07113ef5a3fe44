"""Gradescope's results.json."""

import json

from .._results import Result
from .checks import checks, overview

RESULTS = "results.json"


def files(result: Result) -> dict[str, str]:
    tests = [
        {
            "name": check.title,
            "status": "passed" if check.passed else "failed",
            "score": check.score,
            "max_score": check.max_score,
            "output": check.text,
        }
        for check in checks(result)
    ]
    results = {
        "score": result.score,
        "output": overview(result),
        # The default at the top renders HTML.
        **dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text"),
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return {RESULTS: json.dumps(results, indent=1)}
