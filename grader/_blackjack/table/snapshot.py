"""All that the page is told of a sitting, as JSON values.

The dealer's cards are read through `dealer_shown` alone, so a face-down card never reaches the browser.
"""

import hashlib
import json

from grader._blackjack.game.aces import ACE_QUESTION
from grader._blackjack.game.engine import Round

from .sitting import Sitting


def snapshot(sitting: Sitting) -> dict[str, object]:
    return {**_in_view(sitting), "position": position(sitting), "personDeals": sitting.person_deals}


def position(sitting: Sitting) -> str:
    """Names what the player can see. Unlike a count of moves, it also holds when the table is restarted."""
    return hashlib.sha256(json.dumps(_in_view(sitting)).encode()).hexdigest()[:16]


def _in_view(sitting: Sitting) -> dict[str, object]:
    state = sitting.round
    return {
        "round": sitting.round_number,
        "dealer": state.dealer_shown if state else (),
        "hands": state.hands if state else (),
        "active": _active(state),
        "message": _message(sitting),
        "figures": _figures(sitting),
        "moves": _buttons(sitting),
        "actions": sitting.actions,
    }


def _buttons(sitting: Sitting) -> tuple[str, ...]:
    state, rules = sitting.round, sitting.spec.rules
    if state and state.open_ace is not None:
        return state.legal_moves
    return () if rules.deal_only else rules.moves


def _active(state: Round | None) -> int | str | None:
    """The hand that the buttons play."""
    if not state or state.turn == "over" or state.rules.deal_only:
        return None
    return "dealer" if state.turn == "dealer" else state.active


def _message(sitting: Sitting) -> list[str]:
    state = sitting.round
    if not state:
        return ["Ready when you are."]
    if state.rules.deal_only:
        return ["The cards are dealt."]
    if state.turn == "over":
        return sitting.spec.results(state.hands, state.dealer, state.natural)
    if state.open_ace is not None:
        return [ACE_QUESTION]
    if state.turn == "dealer":
        return ["Dealer's move."]
    return [f"Play your {('first', 'second')[state.active]} hand." if len(state.hands) > 1 else "Your move."]


def _figures(sitting: Sitting) -> list[tuple[str, object]]:
    """The four that matter most under these rules, in reading order."""
    state, rules = sitting.round, sitting.spec.rules
    figures: dict[str, object] = {
        "You": " / ".join(str(rules.count(hand)) for hand in state.hands) if state else "–",
        "Dealer": rules.count(state.dealer_shown) if state else "–",
    }
    if rules.chips:
        figures["Chips"] = sitting.chips
    if rules.shows_bet:
        figures["Bet"] = state.bet if state else rules.bet
    if not rules.endless:
        figures["Deck"] = state.cards_left if state else rules.deck_size
    figures["Round"] = sitting.round_number or "–"
    return list(figures.items())[:4]
