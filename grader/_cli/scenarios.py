"""`grader scenarios`: list scenarios and prove them against the reference."""

from pathlib import Path

import click

from .options import assignment_option, python_option


@click.command()
@click.argument("path", required=False, type=click.Path(exists=True, path_type=Path))
@assignment_option
@python_option
@click.option("--no-bugs", is_flag=True, help="Do not look for bugs that the scenarios would miss.")
def scenarios(path: Path | None, assignment: str | None, python: str | None, no_bugs: bool) -> int:
    """List scenarios, and prove each against the reference game or your solution.

    PATH is an assignment's folder, or one file of scenarios. If it has a solution, bugs are planted in
    that, and for each that would be missed you get a scenario to paste.
    """
    from grader._assignment.listing import list_scenarios, own_assignment
    from grader._errors import UsageError
    from grader._exercises import gaps_of, loader_for
    from grader._runner.choose import find_host, with_packages

    from .choosing import choose_assignment
    from .missed_bugs import gaps_in_words

    option = (own_assignment(path, assignment) if path else None) or choose_assignment(assignment)
    host = find_host(python)
    try:
        lines, problems, packages, whole = list_scenarios(loader_for(host), path, option)
        with_packages(host, packages)  # so that a misspelt one is met now, and a platform's image has them
    except UsageError as error:
        if not path and not Path(option).exists():
            raise
        lines, problems, whole = [], [str(error)], None
    click.echo("\n".join(lines))
    for problem in problems:
        click.echo(f"Not valid: {problem}", err=True)
    if whole and not no_bugs and (gaps := gaps_of(whole)):
        click.echo("\n" + gaps_in_words(gaps))
    return int(bool(problems))
