"""`grader autograde`: what runs on an autograding platform."""

from pathlib import Path
from typing import Any

import click

from .._errors import GraderError
from .options import job_options, make_job


@click.command()
@click.argument("platform", type=click.Choice(["gradescope", "classroom50"]))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--out", default=".", type=click.Path(file_okay=False, path_type=Path), help="Where the results go."
)
@job_options
def autograde(platform: str, folder: Path, out: Path, **options: Any) -> None:
    """Grade one student's FOLDER, as a bundle does.

    Writes Gradescope's results.json or Classroom 50's result.json, and exits with 0 whatever the mark.
    """
    from .._export import classroom50, github, gradescope
    from .._export.checks import mark
    from .._export.hand_in import grade_hand_in
    from .._export.log import on_github
    from .._files import write_atomically

    form = gradescope if platform == "gradescope" else classroom50
    # If grading fails, no file left from before, or committed by the student, may stand as the mark.
    (out / form.RESULTS).unlink(missing_ok=True)
    result = grade_hand_in(folder, make_job(**options))
    if result.score is None:
        raise GraderError(f"{result.file} was not graded: {result.error}")
    out.mkdir(parents=True, exist_ok=True)
    for name, text in form.files(result).items():
        write_atomically(out / name, text.encode())
    click.echo(f"{mark(result)}, written to {out / form.RESULTS}")
    if on_github():
        github.annotate([result])
