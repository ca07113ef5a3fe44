"""`grader scenarios`: list scenarios and prove them against the reference."""

from pathlib import Path

import click

from grader._errors import UsageError
from grader._output.log import plain

from .options import assignment_option, python_option


@click.command()
@click.argument("path", required=False, metavar="[PATH|NAME]", type=click.Path(path_type=Path))
@assignment_option
@python_option
@click.option("--no-bugs", is_flag=True, help="Do not look for bugs that the scenarios would miss.")
def scenarios(path: Path | None, assignment: str | None, python: str | None, no_bugs: bool) -> int:
    """List scenarios, and prove each against the reference game or your solution.

    PATH is an assignment's folder, or one file of scenarios. If it has a solution, bugs are planted in
    that, and for each that would be missed you get a scenario to paste.

    In a course, all its assignments are proved, unless you give the NAME of one.
    """
    from grader._assignment.listing import own_assignment

    from .choosing import choose_assignment
    from .course_asked import course_here, is_as_started, items_asked_for

    is_a_path = path is not None and path.exists()
    course = None if assignment or is_a_path else course_here()
    if course and (path or not is_as_started(course)):
        statuses = []
        for item in items_asked_for(course, [str(path)] if path else []):
            click.secho(plain(f"{item.name}:"), bold=True)
            statuses.append(_prove(None, item.option, python, no_bugs))
        return max(statuses)
    if path and not is_a_path:
        raise UsageError(f"{path}: this does not exist.")
    option = (own_assignment(path, assignment) if path else None) or choose_assignment(assignment)
    return _prove(path, option, python, no_bugs)


def _prove(path: Path | None, option: str, python: str | None, no_bugs: bool) -> int:
    from grader._assignment.listing import list_scenarios
    from grader._exercises import gaps_of, loader_for
    from grader._runner.choose import find_host, with_packages

    from .missed_bugs import gaps_in_words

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
