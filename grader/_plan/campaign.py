"""All the games that one submission plays, in the order that tells most soonest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from .._assignment.model import Assignment
from .._blackjack.cards import Deal, Hand
from .._blackjack.patterns import deck_difference
from .._blackjack.plans import Plan
from .._blackjack.rules import DECK_SIZE
from .._blackjack.sweep import SweepGame, sweep
from .._blackjack.verdict import Fault
from . import unstacked
from .deck_finder import Found, find_deck
from .evidence import Evidence
from .opening import first_game
from .session import Played, Session, pardon


def play_all(session: Session, assignment: Assignment) -> Evidence:
    evidence = Evidence()
    first = first_game(session)
    if first.ending.kind == "syntax":
        return evidence
    shown = first if first.seen else unstacked.first_to_show_cards(session)
    if not shown:
        return evidence
    found = find_deck(session, shown)
    _check_deck(session, found, shown, evidence)
    for scenario in assignment.scenarios:
        plan = scenario.plan
        if played := session.play(plan, scenario.hidden):
            scenario.check(played.reader, played.verdict, played.arrived and played.deal == played.plan.deal)
            evidence.scenarios[scenario] = played
    unstacked.force_picks(session)
    unstacked.check_shuffle(session, found, evidence)
    if assignment.spec.rules.rounds:
        unstacked.play_long_games(session, evidence)
    planned = sweep(assignment.spec.rules)
    missed = _play_sweep(session, planned.games, evidence)
    pardon(session.games)
    faulty = evidence.faults or any(played.verdict.faults for played in session.games)
    for seed in range(1, 4):
        if not faulty and len(missed) < len(planned.games) / 4:
            # Other suits, and other cards around them, may be all that these need.
            missed = _play_sweep(
                session, [(replace(plan, seed=seed), case) for plan, case in missed], evidence
            )
    if evidence.reached != planned.cases and not (session.stacker and faulty):
        unstacked.search_seeds(session, evidence, planned.cases)
    pardon(session.games)
    return evidence


def _play_sweep(session: Session, games: Sequence[SweepGame], evidence: Evidence) -> list[SweepGame]:
    """Returns those whose cases were not reached."""
    missed = []
    for plan, reaches in games:
        if (played := session.play(plan)) and played.arrived:
            evidence.reached |= reaches
        elif reaches:
            missed.append((plan, reaches))
    return missed


def _check_deck(session: Session, found: Found, shown: Played, evidence: Evidence) -> None:
    right = session.spec.rules.deck()
    totals = [f for f in shown.verdict.faults if f.kind == "opening-total" and f.facts["left"] != DECK_SIZE]
    # No slip in dealing loses a whole suit's worth of cards: a shuffle or a cut did.
    halved = any(DECK_SIZE // 4 <= fault.facts["total"] <= DECK_SIZE * 3 // 4 for fault in totals)
    if found.deck and Counter(found.deck) != Counter(right):
        facts = {
            "size": len(found.deck),
            "difference": deck_difference(found.deck, right),
            "deck": found.deck,
        }
        lost = found.built_right and len(found.deck) == DECK_SIZE and set(found.deck) < set(right)
        evidence.faults.append(Fault("shuffle-loses-cards" if lost else "wrong-deck", facts=facts))
        if proof := _show_extra_card(found.deck, right):
            session.play(proof)
    elif (found.deck or found.built_right) and not halved:
        evidence.held.add("deck")
    else:
        # With no deck to look at, only cards left in it by the deal mark a wrong total as the deal's doing.
        evidence.faults += [replace(fault, kind="deck-size") for fault in totals]


def _show_extra_card(deck: Hand, right: Hand) -> Plan | None:
    """A game that puts one copy too many of some card on the table."""
    if not (extra := Counter(deck) - Counter(right)):
        return None
    card = min(extra, key=lambda card: (right.count(card), card))
    cards = (card,) * (right.count(card) + 1)
    cards += tuple(other for other in sorted(deck, key=lambda c: -c.value) if other != card)[
        : 4 - min(4, len(cards))
    ]
    return Plan(Deal(cards[:2] + cards[4:], cards[2:4]), ("hit",) * len(cards[4:]))
