"""The games in which the program's own randomness picks the cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from grader._blackjack.game.cards import Deal, Hand, has_unseen
from grader._blackjack.game.plans import Plan
from grader._blackjack.game.rules import BEST
from grader._blackjack.referee import faults
from grader._blackjack.transcript.arrivals import arrivals_in
from grader._model.faults import Fault
from grader._model.running import Lean, Setup

from . import randomness
from .croupier import Croupier
from .played import Played
from .sweep import BAD_INPUTS

_BLIND_GAMES = 8  # for a program that shows no cards
_SEARCH_GAMES = 500
_LONG_GAMES, _LONG_ROUNDS = 4, 30
BAD_INDEX = ("IndexError", "KeyError", "ValueError")
_AFTER_A_SPLIT = (
    "hit stand hit",
    "hit hit hit hit hit",
    "stand hit hit hit",
    "double split stand double",
    "pizza stand pizza stand",
)
_STAND_AT = (BEST, 0, 17, BEST, 13, 0, 19, 15)


class GameSeries(NamedTuple):
    """Games, and the fault that only all of them together show."""

    games: Sequence[Played]
    fault: Fault | None = None


def force_picks(croupier: Croupier) -> Iterator[Played]:
    """Find a random index that can fall outside the deck."""
    games: tuple[tuple[Lean, int], ...] = (("high", BEST), ("high", 0), ("low", BEST))
    for lean, stand_at in games:
        played = croupier.by_chance(
            Plan(seed=croupier.game_seed(lean, stand_at), lean=lean, stand_at=stand_at)
        )
        # A program may fairly refuse, or never finish with, a run of picks that no real game would give it.
        if played and ((played.arrivals and not played.ending.failed) or played.ending.error in BAD_INDEX):
            yield played


def play_long_games(croupier: Croupier) -> GameSeries:
    """Find what is not reset between rounds, and what happens when the chips run out."""
    games: list[Played] = []
    for number in range(_LONG_GAMES):
        if croupier.spent:
            return GameSeries(games)
        plan = Plan(seed=croupier.game_seed("long", number), stand_at=BEST, rounds=_LONG_ROUNDS, bold=True)
        played = croupier.run(plan, Setup(plan.seed))
        if not played.ending.runaway:  # the limits are for games of a few rounds
            games.append(played)
    if any(game.verdict.sightings for game in games):
        return GameSeries(games)
    return GameSeries(games, randomness.cards_never_return([_deals(game) for game in games]))


def _deals(played: Played) -> list[Deal]:
    rounds = (arrivals_in(beats, played.transcript.spec.rules) for beats in played.transcript.rounds)
    return [arrivals.deal for arrivals in rounds if arrivals]


def until_cards_show(croupier: Croupier) -> Iterator[Played]:
    for number in range(_BLIND_GAMES):
        if played := croupier.by_chance(
            Plan(seed=croupier.game_seed("blind", number), stand_at=_STAND_AT[number])
        ):
            yield played
            if played.arrivals:
                return


def try_shuffle(croupier: Croupier, deck: Hand, hangs: bool, most: int = randomness.MOST_GAMES) -> GameSeries:
    """`deck` is the cards that must all come up. A program that `hangs` is only asked to deal."""
    rounds = 2 if croupier.spec.rules.rounds else 1
    sample = randomness.Sample(deck, croupier.spec.rules)
    games: list[Played] = []
    for number, stand_at in zip(range(1, most + 1), cycle(_STAND_AT)):
        if not (
            played := croupier.by_chance(
                Plan(seed=croupier.game_seed(number), stand_at=stand_at, rounds=rounds, only_deal=hangs)
            )
        ):
            break
        games.append(played)
        if played.arrivals:
            sample.add(_deals(played)[:2] if len(played.transcript.rounds) > 1 else [played.arrivals.deal])
        if number >= randomness.FIRST_LOOK and number % randomness.NEXT_LOOK == 0:
            if fault := sample.fault():
                excused = isinstance(fault, faults.SameGame) and (
                    _totals_differ(games) or _random_by_other_means(croupier, played)
                )
                return GameSeries(games, None if excused else fault)
            if sample.settled:
                break
    return GameSeries(games)


def _totals_differ(games: Sequence[Played]) -> bool:
    """Where a deal is shown only as a total, its cards all look alike."""
    deals = [block.held for played in games for block in played.transcript.rounds[0][0].blocks[:1]]
    return len(set(filter(has_unseen, deals))) > 1


def _random_by_other_means(croupier: Croupier, played: Played) -> bool:
    """Whether the deal changes with nothing but a new Python, as the order of a set does."""
    for hash_seed in (1, 2, 3):
        other = croupier.run(played.plan, Setup(played.plan.seed, hash_seed=hash_seed)).arrivals
        # A set of suits changes only the suits.
        if other and played.arrivals and _ranks(other.deal) != _ranks(played.arrivals.deal):
            return True
    return False


def fixed_seed_line(games: Sequence[Played]) -> int | None:
    """The line that gives the same seed in every game."""
    if not games:
        return None
    always = set.intersection(*(set(played.ending.seeds) for played in games))
    return max((line for line, _ in always if line not in games[0].setup.clock_seeds), default=None)


def _ranks(deal: Deal) -> list[str]:
    return sorted(card.rank for card in deal.cards)


def search_seeds(croupier: Croupier) -> Iterator[Played]:
    """Reach what stacking could not, by playing more unstacked games."""
    rules = croupier.spec.rules
    odd: list[tuple[str, ...]] = [BAD_INPUTS * 2]
    odd += [moves for bad in BAD_INPUTS for moves in ((bad,), (bad, bad), ("hit", bad, bad))] * 2
    extra = rules.moves[2:]
    special = cycle([(), *((move,) for move in extra), (), *(("hit", move) for move in extra), ()])
    splits = cycle(_AFTER_A_SPLIT)
    for number in range(_SEARCH_GAMES):
        moves = odd[number] if number < len(odd) else next(special)
        stand_at = (0, 22, 12, 0, 15, 17, 22, 19, 8, 22)[number % 10]
        plan = Plan(moves=moves, seed=croupier.game_seed("search", number), stand_at=stand_at)
        if not (played := croupier.by_chance(plan)):
            return
        yield played
        is_pair = played.arrivals and "split" in rules.legal_moves([played.arrivals.deal.player[:2]])
        # Pairs are scarce, so each is played again in a way of its own.
        if is_pair and (again := croupier.by_chance(replace(plan, moves=("split", *next(splits).split())))):
            yield again
