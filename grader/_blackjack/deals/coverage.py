"""How much of the sweep a program's games reached, and which game stands in for one that was not dealt."""

from collections.abc import Collection, Mapping, Sequence

from grader._blackjack.game.plans import Plan
from grader._blackjack.game.rules import BEST, Rules
from grader._blackjack.game.spec import Spec
from grader._model.evidence import Game
from grader._model.results import Coverage

from .played import Played
from .rehearsal import Rehearsal
from .sweep import Case, dealer_endings, sweep


def coverage(
    games: Mapping[Played, Game], reached: Collection[Case], stacked: bool, rules: Rules
) -> Coverage:
    planned = sweep(rules)
    cells: dict[tuple[int, int] | None, str] = {}
    for played, game in games.items():
        # Where the deck can be stacked, the order of the dealer's cards is known and need not be guessed.
        counts = not played.hidden and (played.arrived or not stacked)
        if counts and cells.get(cell := _cell(played, rules)) != "f":
            cells[cell] = "f" if game.verdict.sightings else "p"
    grid = tuple(
        "".join(cells.get((p, d), "-") for d in dealer_endings(rules)) for p in planned.player_totals
    )
    return Coverage(
        method="stacked" if any(played.arrived for played in games) else "seed search" if reached else "none",
        reached=len(reached),
        total=len(planned.cases),
        player_totals=planned.player_totals,
        dealer_totals=dealer_endings(rules) if grid else (),
        grid=grid,
    )


def _cell(played: Played, rules: Rules) -> tuple[int, int] | None:
    """Where the game should have ended, whatever the program made of it."""
    deal = played.plan.deal if played.arrived else played.arrivals and played.arrivals.deal
    if not deal or deal.second or any(move not in ("hit", "stand") for move in played.moves):
        return None
    hands = (deal.dealer[:n] for n in range(2, len(deal.dealer) + 1))
    dealer = next((hand for hand in hands if not rules.dealer_draws(hand)), ())
    return rules.count(deal.player), rules.count(dealer)


def similar_game(plan: Plan, games: Sequence[Played], spec: Spec) -> Played | None:
    """A game that ended on the same totals as the plan's, or at least the same way."""
    rules = spec.rules

    def story(totals: tuple[int, int], moves: tuple[str, ...]) -> tuple[object, ...]:
        unusual = frozenset(move for move in moves if move not in ("hit", "stand"))
        return rules.outcome(*totals), totals[0] > BEST, len(unusual) > 0, unusual & {*rules.moves}

    drawn = Rehearsal(spec, plan).drawn
    wanted = rules.count(drawn.player), rules.count(drawn.dealer)
    distances = {}
    for played in games:
        if played.arrivals and not played.hidden:
            found = rules.count(played.arrivals.deal.player), rules.count(played.arrivals.deal.dealer)
            if story(found, played.moves) == story(wanted, plan.moves):
                distances[played] = sum(a != b for a, b in zip(found, wanted, strict=True))
    return min(distances, key=distances.__getitem__, default=None)
