"""Finds which random picks give which card, in a program whose deck is no list that can be put in order.

The picks then stand in for a pile, whose first place is the first card drawn. That says nothing about what
the deck holds or how well it is shuffled: it is only a way to choose the cards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader._blackjack.game.cards import FACE_DOWN, Card, Hand
from grader._blackjack.game.plans import Plan
from grader._blackjack.game.rules import DECK_SIZE
from grader._model.running import CueKind, Path, Pile, RandomDraw, Setup, Tape
from grader._session.tape import along

from .croupier import Croupier
from .played import Played

_WAYS: dict[str, tuple[CueKind, ...]] = {
    "pick": ("pick",),
    "shuffle": ("first of a shuffle", "last of a shuffle"),
    "fraction": ("fraction",),
}
_MOST_STARTS = 6
_MOST_PATHS = 120  # each costs two games or more
_MOST_LOOKS = 8  # at one path
_MOST_LOOKS_AT_RANKS = 50  # three deals in four have a ten anyway


def picked_piles(croupier: Croupier, draws: Sequence[RandomDraw]) -> Iterator[tuple[Pile, Hand]]:
    """Each reading of a deal's `draws` under which every card can be had, with the card of each path."""
    right = Counter(croupier.spec.rules.deck())
    starts: dict[tuple[str, int, str, int], int] = {}
    for moment, (draw, after) in enumerate(pairwise(draws)):
        starts.setdefault((draw.kind, draw.options, after.kind, after.options), moment)
    for (kind, options, _, following), moment in list(starts.items())[:_MOST_STARTS]:
        for way in _WAYS[kind]:
            paths: list[Path]
            if len(right) <= (options or DECK_SIZE) <= max(_MOST_PATHS, right.total()):
                paths = [(step,) for step in _steps(options or DECK_SIZE)]
            elif len(right) <= options * following <= _MOST_PATHS:
                paths = _two_steps(croupier, way, moment, options)
            else:
                continue
            leading_to = _follow(croupier, way, moment, paths)
            if leading_to.keys() == right.keys():
                # Equal cards may have a path each, or share one.
                copies = [(card, n) for card, count in right.items() for n in range(count)]
                paths = [leading_to[card][n % len(leading_to[card])] for card, n in copies]
                pile = Pile(moment, _numbered(len(paths)), way=way, paths=tuple(paths))
                yield pile, tuple(card for card, _ in copies)


def keyed_piles(draws: Sequence[RandomDraw]) -> Iterator[Pile]:
    """A fraction for every card may be the keys of a heap."""
    fractions = [moment for moment, draw in enumerate(draws) if draw.kind == "fraction"]
    if len(fractions) >= DECK_SIZE:
        yield Pile(fractions[0], _numbered(DECK_SIZE), way="keys")


def _numbered(size: int) -> tuple[str, ...]:
    return tuple(map(str, range(size)))


def _steps(options: int) -> list[tuple[int, int]]:
    return [(option, options) for option in range(options)]


def _play(croupier: Croupier, tape: Tape, seed: int, only_deal: bool) -> Played | None:
    if croupier.spent:
        return None
    return croupier.run(Plan(only_deal=only_deal), Setup(seed, tape, record=True))


def _two_steps(croupier: Croupier, way: CueKind, moment: int, options: int) -> list[Path]:
    """The second pick may depend on the first, as when each value has its own list of suits."""
    paths: list[Path] = []
    for first in _steps(options):
        played = _play(croupier, along([(first,)], way, moment), croupier.seed, only_deal=True)
        later = played.ending.draws[moment + 1 :] if played else ()
        following = later[0].options if later else 0
        if not 0 < following <= _MOST_PATHS - len(paths):
            return []
        paths += [(first, second) for second in _steps(following)]
    return paths


def _follow(croupier: Croupier, way: CueKind, moment: int, paths: list[Path]) -> dict[Card, list[Path]]:
    """The paths that lead to each card; nothing, if one of them leads to no card in particular."""
    leading_to = defaultdict(list)
    for path in paths:
        if not (card := _always_dealt(croupier, along([path], way, moment))):
            return {}
        leading_to[card].append(path)
    return leading_to


def _always_dealt(croupier: Croupier, tape: Tape) -> Card | None:
    """The one card that is in the deal whatever the other picks are."""
    only_deal = not croupier.spec.rules.hole_card  # or else it may be the card that lies face down
    deals: list[set[Card]] = []
    for look in range(_MOST_LOOKS if croupier.spec.rules.suits else _MOST_LOOKS_AT_RANKS):
        played = _play(croupier, tape, croupier.game_seed("path", look), only_deal)
        if not played or not played.arrivals or played.ending.runaway:
            return None
        dealt = {*played.arrivals.deal.player[:2], *played.arrivals.deal.dealer[:2]}
        if FACE_DOWN not in dealt:
            deals.append(dealt)
            if len(always := set.intersection(*deals)) <= 1:
                return next(iter(always), None)
    return None
