"""Holds a showing of the table against the handout's format. This is apart from reading what it shows."""

import re
from collections.abc import Mapping, Sequence

from grader._blackjack.game.cards import FACE_DOWN, Hand
from grader._blackjack.game.layout import NUMBER_FIELDS
from grader._blackjack.game.reference import show_hand
from grader._blackjack.game.spec import Spec
from grader._blackjack.game.templates import filled, fixed_text, places

from .blocks import Flaw, Mention, whole_number
from .prompts import words_of

_RULER = re.compile(r"([^\w\s.]|_)\1{3}")


def is_ruler(line: str) -> bool:
    return _RULER.search(line) is not None


def is_shown(templates: Sequence[str], lines: Mapping[int, str], mentions: Sequence[Mention]) -> bool:
    """Whether these lines of the handout's are all there, exactly and in order."""
    exact = {mention.line: mention.template for mention in mentions if mention.exact}
    printed = (exact.get(number, line) for number, line in lines.items())
    return all(template in printed for template in templates)


def is_an_attempt(templates: Sequence[str], lines: Mapping[int, str], mentions: Sequence[Mention]) -> bool:
    """Whether a showing is meant for the handout's, and is not a display of the program's own."""
    due = {field for template in templates for field in places(template)}
    shown = due.intersection(mention.field for mention in mentions)
    wording = {words_of(fixed_text(template)) for template in templates} - {""}
    in_its_words = any(each.template or words_of(lines.get(each.line, "")) in wording for each in mentions)
    is_framed = any(map(is_ruler, templates)) and any(map(is_ruler, lines.values()))
    if is_framed or in_its_words:
        return len(shown) > len(due) / 2
    return shown == due and any(map(is_ruler, templates))


def first_flaw(
    templates: Sequence[str], lines: Mapping[int, str], mentions: Sequence[Mention], spec: Spec
) -> Flaw | None:
    """The first of the handout's lines that is wrong or missing. `mentions` has one for each field shown."""
    by_field = {mention.field: mention for mention in mentions}
    wanted = [_as_it_should_be(template, by_field, lines, spec) for template in templates]
    printed = _printed_for(templates, lines, by_field) if spec.layout else list(lines)
    texts = [lines[number] for number in printed]
    for index, right in enumerate(wanted):
        text = texts[index] if index < len(texts) else ""
        if text != right:
            is_missing = len(texts) < len(wanted) and (not text or text in wanted)
            return Flaw(printed[min(index, len(printed) - 1)], "" if is_missing else text, right)
    return None


def _printed_for(
    templates: Sequence[str], lines: Mapping[int, str], by_field: Mapping[str, Mention]
) -> list[int]:
    """The lines that stand for the handout's, where the program's own may lie between them."""
    with_values = sorted({by_field[f].line for each in templates for f in places(each) if f in by_field})
    numbers, printed = list(lines), set(with_values)
    for index, template in enumerate(templates):
        if places(template):
            continue
        below = next((by_field.get(f) for later in templates[index:] for f in places(later)), None)
        near = [n for n in numbers if n < below.line][::-1] if below else numbers[::-1]
        spare = [number for number in near if number not in printed]
        same = [number for number in spare if lines[number] == template]
        alike = [number for number in spare[:1] if is_ruler(lines[number]) == is_ruler(template)]
        printed.update((same or alike)[:1])
    return sorted(printed) or numbers[-1:]


def _as_it_should_be(
    template: str, by_field: Mapping[str, Mention], lines: Mapping[int, str], spec: Spec
) -> str:
    """The handout's line, with the program's own cards and figures in it."""
    mentions = [by_field[field] for field in places(template) if field in by_field]
    if mentions and all(mention.exact and mention.template == template for mention in mentions):
        return lines[mentions[0].line]
    values = dict.fromkeys(places(template), "...")
    for mention in mentions:
        if mention.field in NUMBER_FIELDS:
            is_figure = whole_number(mention.text) is not None or mention.field != "deck"
            values[mention.field] = mention.text if is_figure else "(a number)"
        else:
            values[mention.field] = _written(mention.cards, mention.field, spec) or "..."
    return spec.line(template, values) if spec.layout else filled(template, values)


def _written(hand: Hand, field: str, spec: Spec) -> str:
    rules = spec.assigned.rules
    if rules.suits:
        hand = tuple(card._replace(suit=card.suit or "(its suit)") for card in hand)
    if not spec.layout:
        return show_hand(hand, rules)
    if field == "dealer_card":
        up = [card for card in hand if card != FACE_DOWN]
        return spec.cards.show_alone(up[-1], rules) if up else ""
    return spec.cards.show_hand(hand, rules) if hand else ""
