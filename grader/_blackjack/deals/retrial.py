"""Quick looks at an edited copy of a program, with what has been learnt about the program itself."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from grader._blackjack.game.cards import FACE_DOWN
from grader._blackjack.game.plans import Plan
from grader._blackjack.referee import faults
from grader._model.faults import Fault
from grader._model.running import Setup

from . import unstacked
from .croupier import Croupier
from .deck_finder import read_pile
from .played import Played

_GLANCES = 3  # games in which an edit to the shuffle must show
_MOST_DEALS = 160


def again(croupier: Croupier, before: Played, setup: Setup) -> Played | None:
    """None if the cards no longer arrive, as when the edit comes before the moment of stacking."""
    after = croupier.rerun(before, setup)
    if after is before:
        return before
    if before.plan.deal and before.arrivals and after.arrivals:
        opening = {*after.arrivals.deal.player[:2], *after.arrivals.deal.dealer[:2]} - {FACE_DOWN}
        if not opening <= {*before.plan.deal.cards, *before.arrivals.deal.cards}:
            return None
    return replace(before, transcript=after.transcript, arrivals=after.arrivals)


def still_has(croupier: Croupier, fault: Fault, games: Sequence[Played]) -> bool:
    if isinstance(fault, faults.WrongCards | faults.DeckSize):
        return _deck_is_wrong(croupier)
    by_chance = [played for played in games if played.by_chance and played.plan.lean == "seed"]
    by_chance = [played for played in by_chance if not played.hidden]
    if not _changes_only_the_cards(croupier, [played for played in by_chance if not played.is_long]):
        return True
    if isinstance(fault, faults.CardsNeverReturn):
        return unstacked.play_long_games(croupier).fault is not None
    trial = unstacked.try_shuffle(croupier, croupier.spec.rules.deck(), hangs=False, most=_MOST_DEALS)
    return trial.fault is not None or len(trial.games) == _MOST_DEALS


def _changes_only_the_cards(croupier: Croupier, games: Sequence[Played]) -> bool:
    """Whether a few games now have other cards than before and than one another, and no new fault."""
    kinds = {sighting.fault.kind for played in games for sighting in played.verdict.sightings}
    openings, changed = set(), False
    for before in games[-_GLANCES:]:
        after = croupier.run(before.plan, before.setup)
        if not after.arrivals or any(each.fault.kind not in kinds for each in after.verdict.sightings):
            return False
        openings.add(after.arrivals.deal.player[:2])
        changed |= after.transcript.lines != before.transcript.lines
    return changed and len(openings) > 1


def _deck_is_wrong(croupier: Croupier) -> bool:
    rules, deal = croupier.spec.rules, Plan(only_deal=True)
    dealt = croupier.run(deal, Setup(croupier.seed))
    about_the_deck = (faults.WrongTotal, faults.ForeignCard)
    if dealt.ending.failed or any(isinstance(s.fault, about_the_deck) for s in dealt.verdict.sightings):
        return True
    piles = croupier.run(deal, Setup(croupier.seed, survey=True)).ending.piles
    decks = [cards for pile in piles if (cards := read_pile(pile, croupier.spec))]
    if rules.cards_repeat:  # a list of the ranks looks like cards too
        decks.sort(key=len, reverse=True)
    return bool(decks) and Counter(decks[0]) != Counter(rules.deck())
