"""`grader replay`: play a reported game again by hand."""

from pathlib import Path
from typing import Any

import click

from .options import assignment_option, job_options, make_job


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("game")
@click.option("--pdb", "debug", is_flag=True, help="Step through it in Python's debugger.")
@assignment_option
@job_options
def replay(file: Path, game: str, debug: bool, **options: Any) -> int:
    """Run FILE by hand, set up as it was in GAME.

    GAME is a code from a report, or a scenario's name. In Blackjack, 10-8/10-7-2 is your cards, then the
    dealer's.
    FILE may go through a zip, like those in the `file` column of grades.csv.
    """
    from grader._batch.replaying import replay_game
    from grader._intake import read_file

    job = make_job(about=[file], runs_checks=False, **options)  # it may be pasted in a student's folder
    return replay_game(read_file(file, job.naming), job, game, debug, lambda text: click.echo(text, err=True))
