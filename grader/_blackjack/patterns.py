"""Says what a program's failing games have in common: the pattern, not the instance."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .cards import SUITS, Card

Facts = Sequence[dict[str, Any]]

_GAMES = {
    "tie": "Ties",
    "win": "Wins",
    "loss": "Losses",
    "dealer_bust": "Dealer busts",
    "blackjack": "Blackjacks",
}


def pattern(kind: str, facts: Facts) -> str | None:
    return _PATTERNS[kind](facts) if facts and kind in _PATTERNS else None


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]])) or "no cards"


def describe_cards(cards: Iterable[Card]) -> str:
    """Whole suits and ranks by name, and the rest one by one."""
    left, parts = set(cards), []
    for suit in sorted({card.suit for card in left}):
        if sum(card.suit == suit for card in left) >= 10:
            parts.append(f"the {suit}")
            left = {card for card in left if card.suit != suit}
    for rank in dict.fromkeys(card.rank for card in sorted(left, key=lambda card: (card.value, card))):
        same = sorted(card for card in left if card.rank == rank)
        parts += [f"the {rank}s"] if len(same) >= len(SUITS) else [f"the {card}" for card in same]
    return listed(parts if len(parts) <= 5 else [*parts[:4], "others"])


def deck_difference(deck: Sequence[Card], right: Sequence[Card]) -> str:
    has, wanted = Counter(deck), Counter(right)
    missing, extra = wanted - has, has - wanted
    problems = [
        ("has no {}", [card for card in missing if card not in has]),
        ("has too few of {}", [card for card in missing if card in has]),
        ("has too many of {}", [card for card in extra if card in wanted]),
        ("should have no {}", [card for card in extra if card not in wanted]),
    ]
    said = [words.format(describe_cards(cards)) for words, cards in problems if cards]
    return ", and ".join(
        text.replace("the ", "").replace(" and ", " or ") if " no " in text else text for text in said
    )


def _only(facts: Facts, name: str) -> Any:
    """The value that every failing game shares, if there is one."""
    values = {fact[name] for fact in facts}
    return values.pop() if len(values) == 1 else None


def _overdraws(facts: Facts) -> str | None:
    # Where a hand is shown sorted, the total that it drew on is a guess, so a few may be off.
    total, times = Counter(fact["total"] for fact in facts).most_common(1)[0]
    if times >= 0.8 * len(facts):
        return f"Your dealer takes a card on {'a soft' if _only(facts, 'soft') else 'exactly'} {total}."
    if sum(fact["total"] == fact["player"] for fact in facts) >= 0.8 * len(facts):
        return "Your dealer keeps drawing at 17 or more when level with you."
    if all(fact["total"] <= fact["player"] for fact in facts):
        return "Your dealer keeps drawing at 17 or more while not ahead of you."
    return "Your dealer always takes a card, even on 17 or more." if _only(facts, "draws") == 1 else None


def _stops(facts: Facts) -> str | None:
    draws, total = _only(facts, "draws"), _only(facts, "total")
    if player := len(facts) > 3 and _only(facts, "player"):
        return f"Your dealer stops below 17 when you have {player}."
    if draws:
        return f"Your dealer never takes more than {draws} {'card' if draws == 1 else 'cards'}."
    if total:
        return f"Your dealer stands on {'a soft ' if _only(facts, 'soft') else ''}{total}."
    if all(fact["total"] >= fact["player"] for fact in facts):
        return "Your dealer stops below 17 once ahead of you."
    return "Your dealer does not draw." if draws == 0 else None


def _games(facts: Facts) -> tuple[str | None, str]:
    """The kind of game that goes wrong, and the totals it takes."""
    player, dealer = _only(facts, "player"), _only(facts, "dealer")
    games = _GAMES.get(_only(facts, "outcome"))
    if all(fact["player"] > 21 for fact in facts):
        games, dealer = "Your busts", None
    if player and dealer:
        return games, f" when you have {player} and the dealer has {dealer}"
    return games, f" when you have {player}" if player else f" when the dealer has {dealer}" if dealer else ""


def _wrong_result(facts: Facts) -> str:
    games, when = _games(facts)
    said = _GAMES.get(_only(facts, "meaning"))
    if all(fact["player"] == fact["dealer"] for fact in facts):
        games = "Ties"
    if games and said:
        return f"{games} are announced as {said.lower()}{when}."
    if {(fact["outcome"], fact["meaning"]) for fact in facts} == {("win", "loss"), ("loss", "win")}:
        return "Wins and losses are announced the wrong way round."
    if said:
        return f"Your program wrongly says `{facts[0]['printed'][:60]}`{when}."
    return f"{games} get the wrong result{when}." if games else f"The wrong result is announced{when}."


def _games_that(what: str) -> Callable[[Facts], str | None]:
    def describe(facts: Facts) -> str | None:
        games, when = _games([{"player": fact["totals"][0], "outcome": None} | fact for fact in facts])
        return f"{games} {what}{when}." if games else None

    return describe


def _count(facts: Facts) -> str:
    whose = {"your": "Your count", "the dealer's": "The dealer's count"}.get(_only(facts, "whose"), "A count")
    shortest = min(len(fact["hand"]) for fact in facts)
    shared = set.intersection(*({card.rank for card in fact["hand"]} for fact in facts))
    if _only(facts, "stale"):
        return f"{whose} is not brought up to date after a new card."
    if len(shared) == 1 and len(facts) > 8 and (rank := shared.pop()) != "?":
        return f"{whose} goes wrong when the hand has {'an ace' if rank in '1A' else f'a {rank}'}."
    if shortest > 2:
        return f"{whose} goes wrong once the hand has {shortest} cards."
    return f"{whose} does not match the hand."


def _ace_count(facts: Facts) -> str | None:
    if all(fact["aces"] > 1 for fact in facts):
        return "A hand with more than one ace is counted wrongly."
    if (too_high := _only(facts, "too_high")) is None:
        return None
    return "An ace stays 11 when that busts the hand." if too_high else "An ace counts 1 where 11 would fit."


def _bad_input(effect: str) -> Callable[[Facts], str | None]:
    def describe(facts: Facts) -> str | None:
        if all(fact.get("again") for fact in facts):
            return effect.format("bad input twice in a row").capitalize()
        blank = not any((fact["move"] or "").strip() for fact in facts)
        return effect.format("an empty line").capitalize() if blank else None

    return describe


def _no_final_block(facts: Facts) -> str | None:
    if _only(facts, "stands"):
        return "There is no final status block when the dealer draws nothing."
    games = _GAMES.get(_only(facts, "meaning"))
    return games and f"{games} have no final status block."


def _when_all(name: str, message: str) -> Callable[[Facts], str | None]:
    return lambda facts: message.format(value) if (value := _only(facts, name)) else None


_PATTERNS: dict[str, Callable[[Facts], str | None]] = {
    "dealer-overdraws": _overdraws,
    "dealer-stops": _stops,
    "wrong-result": _wrong_result,
    "no-result": _games_that("end with no result"),
    "count": _count,
    "ace-count": _ace_count,
    "bad-input-crash": _bad_input("Your program crashes when the move is {}."),
    "bad-input-draws": _bad_input("{} gives you a card."),
    "bad-input-ends": _bad_input("{} ends your turn."),
    "wrong-deck": _when_all("difference", "Your deck {}."),
    "asks-after-bust": _when_all("total", "You are asked for a move on exactly {}, which is a bust."),
    "turn-cut": _when_all("hits", "Your turn ends by itself after hit number {}."),
    "no-final-block": _no_final_block,
    "no-prompt": _when_all("total", "You are not asked for a move when you are dealt exactly {}."),
    "no-block-after-card": _when_all("ended", "The card that ends your turn is not shown straight away."),
    "not-removed": _when_all("to_dealer", "A card that the dealer draws stays in the deck."),
}
