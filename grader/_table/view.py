"""All that the page is told. The dealer's cards are read through `dealer_shown` alone."""

from .._blackjack.engine import Round
from .._blackjack.rules import DECK_SIZE
from .game import Game


def view(game: Game) -> dict[str, object]:
    state, rules = game.round, game.spec.rules
    return {
        "round": game.number,
        "dealer": state.dealer_shown if state else (),
        "hands": state.hands if state else (),
        "active": _active(state),
        "message": _message(game),
        "figures": _figures(game),
        "moves": () if rules.deal_only else rules.moves,
        "actions": game.actions,
        "personDeals": game.person_deals,
    }


def _active(state: Round | None) -> int | str | None:
    """The hand that the buttons play."""
    if not state or state.turn == "over" or state.rules.deal_only:
        return None
    return "dealer" if state.turn == "dealer" else state.active


def _message(game: Game) -> list[str]:
    state = game.round
    if not state:
        return ["Ready when you are."]
    if state.rules.deal_only:
        return ["The cards are dealt."]
    if state.turn == "over":
        return game.spec.strings.results(state.outcomes)
    if state.turn == "dealer":
        return ["Dealer's move."]
    return [f"Play your {('first', 'second')[state.active]} hand." if len(state.hands) > 1 else "Your move."]


def _figures(game: Game) -> list[tuple[str, object]]:
    """The four that matter most under these rules, in reading order."""
    state, rules = game.round, game.spec.rules
    figures: dict[str, object] = {
        "You": " / ".join(str(rules.count(hand)) for hand in state.hands) if state else "–",
        "Dealer": rules.count(state.dealer_shown) if state else "–",
    }
    if rules.chips:
        figures["Chips"] = game.chips
    if rules.shows_bet:
        figures["Bet"] = state.bet if state else rules.bet
    figures |= {"Deck": state.cards_left if state else DECK_SIZE, "Round": game.number or "–"}
    return list(figures.items())[:4]
