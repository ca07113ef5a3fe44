"""`grader play`: the reference game."""

import click

from .options import assignment_option


@click.command()
@assignment_option
@click.option("--seed", type=int, metavar="N", help="Deal the same cards each time.")
def play(assignment: str, seed: int | None) -> None:
    """Play the reference game."""
    import random

    from .._assignment.loading import load_assignment
    from .._blackjack.narrator import Narrator, shuffled

    spec, rng = load_assignment(assignment).spec, random.Random(seed)
    try:
        Narrator(spec, print, input).play(lambda: shuffled(spec.rules, rng))
    except EOFError:
        print()
