"""The games in which the program's own randomness picks the cards."""

from dataclasses import replace
from itertools import cycle

from .._blackjack import randomness
from .._blackjack.cards import Deal
from .._blackjack.plans import Luck, Plan
from .._blackjack.rules import BEST
from .._blackjack.seen import cards_seen
from .._blackjack.sweep import BAD_INPUTS, Case, cases
from .._blackjack.verdict import Fault
from .._driver.choose import open_driver
from .._driver.model import Setup
from .deck_finder import Found
from .evidence import Evidence
from .session import Played, Session

_BLIND_GAMES = 8  # for a program that shows no cards
_SEARCH_GAMES = 500
_LONG_GAMES, _LONG_ROUNDS = 4, 30
_BAD_INDEX = ("IndexError", "KeyError", "ValueError")
_AFTER_A_SPLIT = ("hit stand hit", "hit hit hit hit hit", "stand hit hit hit", "double split stand double")
_STAND_AT = (BEST, 0, 17, BEST, 13, 0, 19, 15)


def force_picks(session: Session) -> None:
    """Find a random index that can fall outside the deck."""
    games: tuple[tuple[Luck, int], ...] = (("high", BEST), ("high", 0), ("low", BEST))
    for luck, stand_at in games:
        if session.spent:
            return
        plan = Plan(seed=session.game_seed(luck, stand_at), luck=luck, stand_at=stand_at)
        played = session.run(plan, Setup(plan.seed, luck))
        # A program may fairly refuse, or never finish with, a run of picks that no real game would give it.
        if (played.seen and not played.ending.failed) or played.ending.error in _BAD_INDEX:
            session.keep(played)


def play_long_games(session: Session, evidence: Evidence) -> None:
    """Find what is not reset between rounds, and what happens when the chips run out."""
    games = []
    for number in range(_LONG_GAMES):
        if session.spent:
            return
        plan = Plan(seed=session.game_seed("long", number), stand_at=BEST, rounds=_LONG_ROUNDS, bold=True)
        played = session.run(plan, Setup(plan.seed, prompts=session.driver.limits.prompts * _LONG_ROUNDS))
        if not played.ending.runaway:  # the limits are for games of a few rounds
            games.append(session.keep(played))
    seen = [[cards_seen(beats, session.spec.rules) for beats in game.reader.rounds] for game in games]
    fault = randomness.cards_never_return([[each.deal for each in rounds if each] for rounds in seen])
    if fault and not any(game.verdict.faults for game in games):
        evidence.faults.append(fault)


def first_to_show_cards(session: Session) -> Played | None:
    for number in range(_BLIND_GAMES):
        played = session.play(Plan(seed=session.game_seed("blind", number), stand_at=_STAND_AT[number]))
        if played and played.seen:
            return played
    return None


def check_shuffle(session: Session, found: Found, evidence: Evidence) -> None:
    rules = session.spec.rules
    odd_cards = any(f.kind == "foreign-card" for played in session.games for f in played.verdict.faults)
    unreadable = any(
        not card.suit for played in session.games if played.seen for card in played.seen.deal.cards
    )
    sample = randomness.Sample(() if unreadable else found.deck or (() if odd_cards else rules.deck()))
    for number, stand_at in zip(range(1, randomness.MOST_GAMES + 1), cycle(_STAND_AT)):
        plan = Plan(seed=session.game_seed(number), stand_at=stand_at, rounds=1 + rules.rounds)
        if not (played := session.play(plan)):
            break
        if played.seen:
            later = [cards_seen(beats, rules) for beats in played.reader.rounds[1:2]]
            sample.add([seen.deal for seen in (played.seen, *later) if seen])
        if number >= randomness.FIRST_LOOK and number % randomness.NEXT_LOOK == 0:
            if fault := sample.fault():
                evidence.faults += [] if _random_by_other_means(session, played, fault) else [fault]
                break
            if sample.settled:
                break
    if sample.games > 1:
        evidence.held.add("shuffle")


def _random_by_other_means(session: Session, played: Played, fault: Fault) -> bool:
    """Whether the deal changes with nothing but a new Python, as the order of a set does."""
    driver = session.driver
    if fault.kind != "same-game":
        return False
    for hash_seed in (1, 2, 3):
        with open_driver(driver.program, driver.limits, replace(driver.host, hash_seed=hash_seed)) as other:
            fresh = Session(other, session.spec, session.seed)
            fresh.openings = session.openings
            seen = fresh.run(played.plan, Setup(played.plan.seed)).seen
        # A set of suits changes only the suits.
        if seen and played.seen and _ranks(seen.deal) != _ranks(played.seen.deal):
            return True
    return False


def _ranks(deal: Deal) -> list[str]:
    return sorted(card.rank for card in deal.cards)


def search_seeds(session: Session, evidence: Evidence, wanted: frozenset[Case]) -> None:
    """Reach what stacking could not, by playing more unstacked games."""
    rules = session.spec.rules
    odd: list[tuple[str, ...]] = [BAD_INPUTS * 2]
    odd += [moves for bad in BAD_INPUTS for moves in ((bad,), (bad, bad), ("hit", bad, bad))] * 2
    extra = rules.moves[2:]
    special = cycle([(), *((move,) for move in extra), (), *(("hit", move) for move in extra), ()])
    splits = cycle(_AFTER_A_SPLIT)
    for number in range(_SEARCH_GAMES):
        moves = odd[number] if number < len(odd) else next(special)
        stand_at = (0, 22, 12, 0, 15, 17, 22, 19, 8, 22)[number % 10]
        plan = Plan(moves=moves, seed=session.game_seed("search", number), stand_at=stand_at)
        if not (played := session.play(plan)):
            break
        if played.seen and "split" in rules.legal_moves([played.seen.deal.player[:2]]):
            # Pairs are scarce, so each is played again in a way of its own.
            session.play(replace(plan, moves=("split", *next(splits).split())))
    for played in session.games:
        if played.seen and not played.hidden:
            evidence.reached |= cases(replace(played.script, rounds=1), rules) & wanted
