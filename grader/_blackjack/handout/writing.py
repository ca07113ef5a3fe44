"""Fills the templates of the starter and the handout. Neither holds anything that plays the game."""

import random
import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader._blackjack.deals.casino_cases import played_out
from grader._blackjack.deals.rehearsal import Rehearsal
from grader._blackjack.feedback.phrases import ace_rule, dealer_goal, deck_rule
from grader._blackjack.game.cards import FACE_DOWN, Card, Deal
from grader._blackjack.game.layout import MOMENTS
from grader._blackjack.game.plans import Plan, moves_for
from grader._blackjack.game.spec import Spec
from grader._blackjack.game.templates import filled, places
from grader._model.naming import Naming

_SHOWN_AS = {
    "player_count": "<your count>",
    "dealer_count": "<the dealer's count>",
    "typed": "<what was typed>",
}
_PRINTED_AS = {
    "player_hand": "hand_text(player_hand)",
    "second_hand": "hand_text(second_hand)",
    "dealer_hand": "hand_text(dealer_hand)",
    "dealer_card": "card_text(dealer_hand[0])",
    "deck": "len(deck)",
}


def starter(spec: Spec, naming: Naming) -> str:
    return _render("starter.j2", spec, naming)


def handout(spec: Spec, naming: Naming) -> str:
    return _render("handout.j2", spec, naming)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(python=repr, code=_code, printing=_printing)
    return templates


def _render(template: str, spec: Spec, naming: Naming) -> str:
    rules, notation, layout = spec.rules, spec.cards, spec.layout
    card = Card(rules.rank("Q"), "hearts" if rules.suits else "")
    return (
        _templates()
        .get_template(template)
        .render(
            spec=spec,
            rules=rules,
            strings=spec.strings,
            words=spec.words,
            strict=spec.strict,
            naming=naming,
            layout=layout,
            moments=[moment for moment in MOMENTS if layout and getattr(layout, moment)],
            text=lambda name: filled(spec.strings.text_of(name), _SHOWN_AS),
            deck_rule=deck_rule(rules),
            ace_rule=ace_rule(rules),
            dealer_goal=dealer_goal(rules),
            example=notation.show_alone(card, rules),
            face_down=notation.show_card(FACE_DOWN, rules),
            rank_names=notation.rank_names(rules),
            samples=lambda: _samples(spec),
        )
    )


def _samples(spec: Spec) -> list[tuple[str, list[str]]]:
    """A game for each ending that looks different, with its caption."""
    rules = spec.rules
    endings = [("A whole game:", "4 A 3", "9 5")]
    if not rules.deal_only:
        endings.append(("The player goes over 21:", "K 6 8", "2 J"))
    if spec.status.dealer_bust:
        endings.append(("The dealer goes over 21:", "K 8", "Q 3 9"))
    if rules.naturals:
        endings.append(("The player is dealt 21:", "A K", "8 6"))
    games = []
    for caption, *seats in endings:
        player, dealer = (tuple(Card(rules.rank(rank)) for rank in hand.split()) for hand in seats)
        deal = Deal(player, played_out(dealer, player, rules))
        plan = Plan(deal, moves_for(deal, rules), seed=random.Random(caption).randrange(100))
        lines = Rehearsal(spec, plan).transcript.shown_lines()
        games.append((caption, [line.text + (line.typed or "") for line in lines]))
    return games


def _code(text: str) -> str:
    """As Markdown code, whatever backticks it holds."""
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def _printing(template: str) -> str:
    """The Python that makes this line."""
    fields = places(template)
    parts = re.split(r"\{\w+\}", template)
    pieces = [repr(parts[0])] if parts[0] else []
    for field, after in zip(fields, parts[1:], strict=True):
        value = _PRINTED_AS.get(field, field)
        pieces += [value if "_text" in value else f"str({value})", *([repr(after)] if after else [])]
    return " + ".join(pieces)
