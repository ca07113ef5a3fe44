"""`grader bundle`: an autograder to upload."""

from pathlib import Path

import click

from .options import assignment_option


@click.command()
@click.argument("platform", type=click.Choice(["gradescope", "classroom50"]))
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    help="Default: autograder.zip for Gradescope, the folder autograder for Classroom 50.",
)
@assignment_option
@click.option(
    "--seed", type=click.IntRange(0, 10**18 - 1), metavar="N", default=0, help="Seed of the random games."
)
def bundle(platform: str, out: Path | None, assignment: str, seed: int) -> None:
    """Build an autograder for Gradescope or Classroom 50.

    It carries this copy of the grader, and the assignment.
    """
    from .._course import bundles

    if platform == "gradescope":
        bundles.gradescope(out := out or Path("autograder.zip"), assignment, seed)
        click.echo(f"Wrote {out}. Upload it as the Gradescope assignment's autograder.")
    else:
        bundles.classroom50(out := out or Path("autograder"), assignment, seed)
        click.echo(f"Wrote {out}. Its files go in CLASSROOM/autograders/ASSIGNMENT/ for Classroom 50.")
