"""An assignment's settings in words, for its messages, its handout and its starter to share."""

from typing import Any

from grader._blackjack.game.cards import FACE_DOWN
from grader._blackjack.game.rules import RULE_TITLES, Rules
from grader._blackjack.game.spec import Spec

# For each value of a setting that says who wins.
WINNERS = {
    "player": "the player wins",
    "dealer": "the dealer wins",
    "tie": "it is a tie",
    "free": "it is a tie or the dealer wins, as you choose",
}


def rule_titles(spec: Spec) -> dict[str, str]:
    """Each claims no more than is checked."""
    rules = spec.rules
    titles = RULE_TITLES | {
        "deck": "The right cards come up"
        if rules.endless
        else f"The deck is the right {rules.deck_size} cards",
        "dealer-turn": f"The dealer draws to {rules.dealer_stands_on}",
    }
    if rules.dealer_chases:
        titles["dealer-turn"] = f"The dealer draws {dealer_goal(rules)}"
    if rules.ace_choice == "asked":
        titles["aces"] = "The player chooses what an ace counts"
    if not spec.shows_cards_leave:
        titles["deal"] = "Each side gets two cards, and keeps them"
    if not spec.counts_blocks:
        titles["hole-card"] = "One of the dealer's cards stays face down"
    if spec.hides_the_dealer:
        titles["hole-card"] = "The dealer's cards stay face down"
    if rules.dealer_naturals:
        titles["naturals"] = "21 on the deal ends the game at once"
    if rules.naturals and rules.deciding_21 == "free":
        titles["naturals"] = "21 on the deal settles the result"
    if rules.dealer_after_bust == "plays":
        titles["player-bust"] = "Over 21 ends your turn, and the dealer plays on"
    if spec.wording == "free":
        titles["status"] = "The cards are shown after each move"
    if not rules.result_last:
        titles["final-line"] = "The result is spelt exactly"
    return titles


def ace_rule(rules: Rules) -> str:
    if rules.aces == "1":
        return "An ace always counts 1."
    by_itself = "counts 11, or 1 where 11 would take the hand over 21."
    if rules.ace_choice == "asked":
        return (
            f"The player is asked if an ace is to count 1 or 11, and types that. The dealer's ace {by_itself}"
        )
    return f"An ace {by_itself}"


def dealer_goal(rules: Rules) -> str:
    """Follows "the dealer draws"."""
    return {
        "total": f"while below {rules.dealer_stands_on}",
        "player": "while behind the player",
        "past_player": "until ahead of the player",
        "total_and_player": f"while below {rules.dealer_stands_on} or behind the player",
    }[rules.dealer_draws_to]


def dealer_rule(rules: Rules) -> str:
    if rules.dealer_chases:
        return f"The dealer draws {dealer_goal(rules)}, and then stops."
    total = rules.dealer_stands_on
    soft = f" A soft {total}, with an ace counting 11, draws too." if rules.soft_17 == "hit" else ""
    return f"The dealer draws below {total} and stops at {total} or more, whatever you hold.{soft}"


def natural_rule(rules: Rules) -> str:
    if not rules.dealer_naturals:
        return "21 on your first two cards wins, whatever the dealer has."
    both = WINNERS[rules.tie if rules.both_naturals == "tie" else rules.both_naturals]
    return f"21 on the first two cards beats any other hand, a drawn 21 too. If both sides have it, {both}."


def deck_rule(rules: Rules) -> str:
    ace = "1 to 9" if rules.aces == "1" else "the ace and 2 to 9"
    ranks = "A, 2 to 10, J, Q and K" if rules.ranks else f"{ace} once and 10 four times"
    if rules.endless:
        suit = ", in any of the four suits" if rules.suits else ""
        return f"Each card is picked afresh from these thirteen{suit}: {ranks}."
    suits = "Diamonds, hearts, spades and clubs" if rules.suits else "The four suits"
    one = f"{suits} each have {ranks}: 52 cards."
    if rules.decks == "1":
        return one
    return f"{one} The game uses {rules.decks} such decks together: {rules.deck_size} cards."


def phrases(spec: Spec) -> dict[str, Any]:
    """What messages.yaml may quote of the settings."""
    rules, words = spec.rules, spec.words
    face_down = spec.cards.show_card(FACE_DOWN, rules)
    hidden = f"the dealer's first card, and only that one, as {face_down}"
    if not spec.counts_blocks:
        hidden = "your cards alone" if spec.hides_the_dealer else "just one of the dealer's cards"
    if rules.blackjack == "any" or not rules.ranks:
        blackjack = "21 on your first two cards"
    else:
        blackjack = "an ace and a face, as your first two cards"
    return {
        **{move: getattr(words, move) for move in ("hit", "stand", "double", "split", "yes", "no")},
        "stands_on": rules.dealer_stands_on,
        "deck_size": rules.deck_size,
        "dealer_rule": dealer_rule(rules),
        "deck_rule": deck_rule(rules),
        "natural_rule": natural_rule(rules),
        "bust_ends": "your turn" if rules.dealer_after_bust == "plays" else "the game",
        "face_down": face_down,
        "hidden": hidden,
        "hole_card": "first card" if spec.counts_blocks else "hidden card",
        "given_away": "not face down" if spec.counts_blocks else "on show",
        "blackjack": blackjack,
        "final_once": "Show the block" if spec.layout else "Show the block once",
    }


def unchecked(spec: Spec) -> list[str]:
    """What this format gives no sight of, so that no mark rests on it."""
    found = [f"The rule `{rule}` is off, as {reason}." for rule, reason in spec.unshowable().items()]
    if not spec.shows_cards_leave and not spec.rules.endless:
        found.append(
            "Whether a card leaves the deck is not checked, as cards repeat and the status has no deck line."
        )
    return found
