"""`grader check`: one file, with feedback in the terminal."""

from pathlib import Path
from typing import Any

import click

from .options import job_options, jobs_option, make_job


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@jobs_option
@job_options
def check(file: Path, jobs: int | None, **options: Any) -> int:
    """Check your own program before you hand it in."""
    from .._grading.redaction import for_student
    from .._grading.submission import grade
    from .._intake import read_file

    result = for_student(grade(read_file(file), make_job(**options)))
    click.echo(f"{result.score}/{result.max_score} {result.error or ''}")
    for finding in result.findings:
        click.echo(f"{finding.rule}: {finding.message} {finding.seen} {finding.replay}")
    return 3 if result.score is None else int(not result.passed)
