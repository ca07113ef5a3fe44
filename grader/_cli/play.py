"""`grader play`: the reference game."""

from contextlib import suppress
from typing import TYPE_CHECKING

import click

from .._errors import UsageError
from .options import assignment_option

if TYPE_CHECKING:
    from .._table.game import Game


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
def play(
    assignment: str, seed: int | None, codes: tuple[str, ...], table: bool, port: int | None, no_open: bool
) -> None:
    """Play the reference game, in the terminal or the browser."""
    from .._assignment.loading import load_assignment
    from .._blackjack.narrator import Narrator
    from .._table.deals import decks
    from .._table.game import Game

    spec = load_assignment(assignment).spec
    new_deck = decks(spec.rules, codes, seed)
    if table:
        return _serve(Game(spec, new_deck), port or 0, no_open)
    if port is not None or no_open:
        raise UsageError("--port and --no-open are for the browser. Add --table.")
    if len(codes) > 1 and not spec.rules.rounds:
        raise UsageError(f"{assignment} plays one round in the terminal. Give one --deal, or add --table.")
    try:
        Narrator(spec, print, input).play(new_deck)
    except EOFError:
        print()


def _serve(game: "Game", port: int, no_open: bool) -> None:
    import threading
    import webbrowser

    from .._table.server import TableServer

    with TableServer(game, port) as server, suppress(KeyboardInterrupt):
        click.echo(f"The table is at {server.url} (Ctrl+C closes it)")
        if not no_open:  # in a thread, as some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
