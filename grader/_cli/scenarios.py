"""`grader scenarios`: list scenarios and prove them against the reference."""

from pathlib import Path

import click

from .options import assignment_option


@click.command()
@click.argument("path", required=False, type=click.Path(exists=True, path_type=Path))
@assignment_option
def scenarios(path: Path | None, assignment: str) -> int:
    """List scenarios, and prove each against the reference game.

    PATH is an assignment's folder, or one file of scenarios.
    """
    from .._assignment.listing import list_scenarios
    from .._errors import UsageError

    try:
        lines, problems = list_scenarios(path, assignment)
    except UsageError as error:
        if not path and not Path(assignment).exists():
            raise
        lines, problems = [], [str(error)]
    click.echo("\n".join(lines))
    for problem in problems:
        click.echo(f"Not valid: {problem}", err=True)
    return int(bool(problems))
