"""`grader play`: the reference game."""

from typing import Any

import click

from .options import assignment_option


@click.command()
@assignment_option
@click.option("--seed", type=int, metavar="N", help="Deal the same cards each time.")
@click.option(
    "--deal",
    "codes",
    metavar="CODE",
    multiple=True,
    help="Choose a round's cards, such as 10-8/K-7-2 (yours, then the dealer's). Repeat for later rounds.",
)
@click.option("--table", is_flag=True, help="Play in the browser.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The table's port. Default: any free one."
)
@click.option("--no-open", is_flag=True, help="Print the table's address without opening a browser.")
def play(assignment: str | None, **options: Any) -> None:
    """Play the reference game, in the terminal or the browser."""
    from grader._exercises import load_assignment

    from .choosing import choose_assignment

    option = choose_assignment(assignment, runs_checks=False)
    load_assignment(option, runs_checks=False).exercise.play_reference(option, **options)
