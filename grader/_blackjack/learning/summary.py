"""An assignment's settings in plain words, for a teacher to hold against their own handout."""

from grader._blackjack.feedback.phrases import ace_rule, dealer_rule, deck_rule, unchecked
from grader._blackjack.game.cards import Card
from grader._blackjack.game.layout import MOMENTS
from grader._blackjack.game.reference import block_lines
from grader._blackjack.game.spec import BLOCK_FIELDS, Spec

_MOMENTS = {
    "deal": "After the deal",
    "hit": "After a hit",
    "final": "At the end",
    "bust": "After a bust",
    "dealer_bust": "Dealer's bust",
}


def summary(spec: Spec) -> list[tuple[str, str]]:
    """Each line, with its heading."""
    rules = spec.rules
    hand = tuple(
        Card(rules.rank(rank), suit if rules.suits else "")
        for rank, suit in (("Q", "hearts"), ("5", "clubs"))
    )
    cards = [f"A hand is written {spec.cards.show_hand(hand, rules)}", deck_rule(rules), ace_rule(rules)]
    if rules.endless:
        cards.insert(2, "The cards never run out.")
    sections = {"Cards": cards, **_status(spec)}
    if rules.deal_only:
        sections["Moves"] = ["None: the game ends after the deal."]
    else:
        sections = {"Moves": _moves(spec), **sections, "Dealer": _dealer(spec), "Results": _results(spec)}
        sections["Free choices"] = _free_choices(spec)
    if spec.wording == "free":
        sections = _in_any_words(sections)
    sections["Not checked"] = unchecked(spec)
    return [(heading, line) for heading, lines in sections.items() for line in lines]


def _in_any_words(sections: dict[str, list[str]]) -> dict[str, list[str]]:
    """Without the lines that only the sample game keeps to."""
    of_play = ("Moves", "Dealer", "Results", "Free choices")
    kept = {heading: sections[heading] for heading in of_play if heading in sections}
    wording = "Each student's own: the keys, the cards' look and every line. Those below are examples."
    return {"Wording": [wording], "Cards": sections["Cards"][1:], **kept}


def _moves(spec: Spec) -> list[str]:
    rules, words = spec.rules, spec.words
    lines = [", ".join(f"`{words.typed(move)}` to {move}" for move in rules.moves) + "."]
    if rules.hit_to_21 == "ends_turn":
        lines.append("A hit to 21 ends the turn.")
    if rules.bad_input:
        reply = f", with the reply `{spec.strings.bad_input}`" if spec.strings.bad_input else "."
        lines.append(f"Anything else is refused{reply}")
    if rules.rounds:
        lines.append(f"After a game, `{words.yes}` deals afresh and `{words.no}` stops.")
    return lines


def _status(spec: Spec) -> dict[str, list[str]]:
    if layout := spec.layout:
        moments = [moment for moment in MOMENTS if layout.lines(moment)]
        return {_MOMENTS[moment]: list(layout.lines(moment)) for moment in moments}
    shown = {"second": spec.rules.split, "bet": spec.rules.shows_bet}
    fields = {field: f"{{{field}}}" for field in BLOCK_FIELDS if shown.get(field.partition("_")[0], True)}
    return {"The table": block_lines(fields, spec.strings)}


def _dealer(spec: Spec) -> list[str]:
    rules = spec.rules
    lines = [dealer_rule(rules).replace("whatever you hold", "whatever the player holds")]
    if spec.hides_the_dealer:
        lines.append("Neither card is shown during the player's turn.")
    else:
        lines.append(
            "One card is face down during the player's turn."
            if rules.hole_card
            else "Both cards are face up."
        )
    if rules.dealer_after_bust == "plays":
        lines.append("The dealer plays on after the player's bust.")
    return lines


def _free_choices(spec: Spec) -> list[str]:
    """What a student's game may do either way."""
    rules, lines = spec.rules, []
    if rules.ace_choice == "free":
        lines.append("Whether the player is asked what an ace is to count.")
    if rules.hit_to_21 == "free":
        lines.append("Whether the player is still asked for a move on 21.")
    if rules.dealer_after_bust == "free":
        lines.append("Whether the dealer still draws after the player's bust.")
    if rules.deciding_21 == "free" and (rules.naturals or rules.hit_to_21 == "wins"):
        lines.append("Whether play goes on after a 21 that has settled the result.")
    if rules.equal_busts == "free":
        lines.append("Whether equal counts over 21 are called a tie.")
    if rules.both_naturals == "free":
        lines.append("Whether 21 on the deal for both sides is a tie or the dealer's win.")
    return lines


def _results(spec: Spec) -> list[str]:
    rules, text = spec.rules, spec.strings.text_of
    results = {
        "Higher count": text("win"),
        "Lower count": text("loss"),
        "Equal counts": text(rules.outcome(rules.dealer_stands_on, rules.dealer_stands_on)),
        "Dealer busts": text("dealer_bust"),
        "Player busts": text("bust"),
        "On that bust, also": spec.strings.bust_line,
    }
    if rules.dealer_after_bust == "plays":
        results["Both bust"] = text(spec.both_bust_key)
    if rules.hit_to_21 == "wins":
        results["A hit to 21 wins"] = text("made_21")
    if rules.naturals:
        results["Dealt 21" if rules.blackjack == "any" else "Dealt an ace and a face"] = text("blackjack")
    if rules.dealer_naturals:
        results["Dealer is dealt 21"] = text("dealer_blackjack")
        results["Both are dealt 21"] = text(spec.both_naturals_key)
    lines = [f"{name}: `{line}`" for name, line in results.items() if line]
    if not rules.rounds and spec.wording == "exact":
        lines.append(
            "The result is the last line." if rules.result_last else "Anything may follow the result."
        )
    return lines
