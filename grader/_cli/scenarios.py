"""`grader scenarios`: list scenarios and prove them against the reference."""

from pathlib import Path

import click

from .options import assignment_option, python_option


@click.command()
@click.argument("path", required=False, type=click.Path(exists=True, path_type=Path))
@assignment_option
@python_option
def scenarios(path: Path | None, assignment: str | None, python: str | None) -> int:
    """List scenarios, and prove each against the reference game or your solution.

    PATH is an assignment's folder, or one file of scenarios.
    """
    from grader._assignment.listing import list_scenarios, own_assignment
    from grader._errors import UsageError
    from grader._exercises import loader_for
    from grader._runner.choose import find_host, with_packages

    from .choosing import choose_assignment

    option = (own_assignment(path, assignment) if path else None) or choose_assignment(assignment)
    host = find_host(python)
    try:
        lines, problems, packages = list_scenarios(loader_for(host), path, option)
        with_packages(host, packages)  # so that a misspelt one is met now, and a platform's image has them
    except UsageError as error:
        if not path and not Path(option).exists():
            raise
        lines, problems = [], [str(error)]
    click.echo("\n".join(lines))
    for problem in problems:
        click.echo(f"Not valid: {problem}", err=True)
    return int(bool(problems))
