"""Settings that are each well formed, and that together make no game that can be judged."""

from collections.abc import Iterator
from typing import NamedTuple

from .layout import Layout
from .notation import CARD_PLACES
from .rules import PAYS
from .spec import RESULTS, Spec
from .templates import places, squeezed

_COUNTS = ("player_count", "dealer_count")
_MAY_QUOTE = {**dict.fromkeys([*RESULTS, "bust_line"], _COUNTS), "bad_input": ("typed",)}


class Problem(NamedTuple):
    message: str
    place: tuple[str, ...]  # the keys that lead to the setting


def problems(spec: Spec) -> Iterator[Problem]:
    if contradiction := spec.rules.contradiction():
        name, reason = contradiction
        yield Problem(f"`{name}` makes no sense here: {reason}", ("rules", name))
    if key := spec.words.clash(spec.rules.moves):
        yield Problem(f"the word for `{key}` would be taken for another answer. Change it.", ("moves", key))
    if spec.strict and spec.wording == "free":
        yield Problem(
            "`strict` fixes every line, and `wording: free` none. Turn one of the two off.", ("strict",)
        )
    yield from _in_strings(spec)
    yield from _in_cards(spec)
    if spec.status != Layout():
        yield from (Problem(problem, ("status", key)) for key, problem in spec.status.problems(spec.rules))


def _in_strings(spec: Spec) -> Iterator[Problem]:
    strings = spec.strings
    for result, outcome in RESULTS.items():
        same = [other for other in RESULTS if strings.text_of(other) == strings.text_of(result)]
        if any(PAYS[RESULTS[other]] * PAYS[outcome] < 0 for other in same) and strings.label(result):
            problem = "a win and a loss have the same text, so they cannot be told apart. Change one."
            yield Problem(problem, ("strings", result))
    if strings.label("bust_line") in map(strings.text_of, RESULTS):
        problem = "`bust_line` is printed as well as the result, so it needs other text. Did you mean `bust`?"
        yield Problem(problem, ("strings", "bust_line"))
    if strings.bad_input and not spec.rules.bad_input:
        yield Problem(
            "`bad_input` is off under `rules`, so no reply is due. Delete it.", ("strings", "bad_input")
        )
    # In format 1, a result could always hold braces of its own.
    for key in ("bust", "dealer_blackjack", "both_blackjack", "made_21", "bust_line", "bad_input"):
        for place in set(places(strings.label(key))).difference(_MAY_QUOTE[key]):
            known = " and ".join(f"`{{{name}}}`" for name in _MAY_QUOTE[key])
            yield Problem(f"there is no `{{{place}}}` here, only {known}.", ("strings", key))


def _in_cards(spec: Spec) -> Iterator[Problem]:
    notation, rules = spec.cards, spec.rules
    used = places(notation.card_template(rules))
    if "rank" not in used or len(set(used)) < len(used) or not set(used) <= set(CARD_PLACES):
        problem = '`card` needs `{rank}` once, and may have `{suit}` and `{value}`: "{rank} of {suit}".'
        yield Problem(problem, ("cards", "card"))
    if "suit" in used and not rules.suits:
        yield Problem("`suits` is off under `rules`, so a card has no `{suit}`.", ("cards", "card"))
    if places(notation.hand) != ["cards"]:
        yield Problem(
            '`hand` needs `{cards}` once, and nothing else in braces: "[{cards}]".', ("cards", "hand")
        )
    if not notation.between and not rules.suits:
        yield Problem(
            "cards without suits would run together. Put something `between` them.", ("cards", "between")
        )
    if not rules.ranks and any(getattr(notation.ranks, f"rank_{face}") for face in "JQK"):
        yield Problem("there is no J, Q or K yet. Put `ranks: true` under `rules`.", ("cards", "ranks"))
    for key, names in (("ranks", notation.rank_names(rules)), ("suits", notation.suit_names())):
        written = [squeezed(name).lower() for name in names.values()]
        if len(set(written)) < len(written) or "" in written:
            yield Problem(f"each of the {key} needs a name of its own.", ("cards", key))
