"""Puts a Blackjack fault into a beginner's words, which are in messages.yaml under the fault's kind."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import structs

from grader._blackjack.game.cards import FACE_DOWN, Hand
from grader._blackjack.game.rules import BEST, PAYS
from grader._blackjack.game.spec import Spec
from grader._blackjack.referee import faults
from grader._common import messages
from grader._common.terms import Terms
from grader._model.exercise import Wording
from grader._model.faults import Fault, Kind
from grader._model.naming import Naming
from grader._model.results import NearMiss
from grader._source import Source

from .hints import printer, sharper_hint
from .patterns import STANDS_ON, Held, deck_difference, describe_cards, headline, listed
from .phrases import phrases

_TERMS = Terms(
    run="game",
    program="game",
    entry="move",
    needs="a deck and two hands",
    mix_up="a whole card in place of its number",
    emptied="If it is the deck, what should have stopped the drawing?",
)
_VERDICTS = {1: "that you won", 0: "that it is a tie", -1: "that you lost"}


@lru_cache
def catalogue() -> dict[str, messages.MessageTemplate]:
    return messages.catalogue(Path(__file__).with_suffix(".yaml"))


@lru_cache
def _for_free_wording() -> dict[str, dict[str, str]]:
    return msgspec.yaml.decode(Path(__file__).with_name("free_wording.yaml").read_bytes(), type=dict)


@lru_cache
def kinds() -> dict[str, Kind]:
    return messages.kinds(catalogue())


def word(
    kind: str,
    example: Fault,
    found: Sequence[Fault],
    spec: Spec,
    source: Source,
    naming: Naming,
    held: Held = (),
) -> Wording:
    own_parts = _for_free_wording().get(kind, {}) if spec.wording == "free" else {}
    wording = structs.replace(catalogue()[kind], **own_parts).filled(_facts(example, spec, source, naming))
    near_miss = None
    if isinstance(example, faults.WrongText) and example.printed:
        near_miss = NearMiss(example.printed[:300], example.wanted[:300])
    is_general = kind == "crash" or "message" in own_parts
    message = wording.message if is_general else headline(wording.message, found, held)
    message = message.replace(STANDS_ON, str(spec.rules.dealer_stands_on))
    hint = (found and sharper_hint(example, held, source, spec.words)) or wording.hint
    return replace(wording, message=message, hint=hint, near_miss=near_miss)


def _facts(fault: Fault, spec: Spec, source: Source, naming: Naming) -> dict[str, object]:
    """The fault's fields as a sentence would quote them, and the phrases that follow from them."""
    rules, facts = spec.rules, phrases(spec) | messages.facts(fault, source, naming, _TERMS)
    facts["printer"] = printer(source)
    if "hand" in facts:
        facts["hand"] = _ranks(facts["hand"], spec)
    if "hands" in facts:
        facts["hands"] = " beside ".join(_ranks(hand, spec) for hand in facts["hands"])
    if "outcome" in facts:
        facts["verdict"] = _VERDICTS[PAYS[facts["outcome"]]]
    match fault:
        case faults.WrongCards():
            facts["difference"] = deck_difference(fault.deck, fault.right)
        case faults.NeverDealt():
            facts["missing"] = describe_cards(fault.missing)
        case faults.OpeningSize():  # a card that may lie face down is not counted on
            dealers = "" if fault.dealer == 2 else f", and the dealer with {fault.dealer}"
            facts["started"] = f"{fault.player} card{'' if fault.player == 1 else 's'}{dealers}"
        case faults.EarlyBust():
            facts["what"] = "a loss was announced" if fault.asked else "the game ended with a loss"
        case faults.EndsOn21():
            facts["dealer"] = (
                "its card still face down" if FACE_DOWN in fault.hand else f"only {rules.count(fault.hand)}"
            )
        case faults.NoEnding():
            facts["turn"] = f"`{spec.words.typed(fault.move)}`" if fault.move in rules.moves else "your turn"
        case faults.AboutResult() if fault.player > BEST and fault.dealer < rules.dealer_stands_on:
            # The dealer may have drawn since its hand was last shown, and after a bust it does not matter.
            facts["had"], facts["counts"] = f"You had {fault.player}", f"your {fault.player}"
        case faults.AboutResult():
            facts["had"] = f"You had {fault.player} and the dealer had {fault.dealer}"
            facts["counts"] = f"{fault.player} and {fault.dealer}"
        case faults.TwoResults():
            facts["said"] = listed([f"`{text}`" for text in fault.said[:4]])
    return facts


def _ranks(hand: Hand, spec: Spec) -> str:
    names = {rank: name.strip("'") for rank, name in spec.cards.rank_names(spec.rules).items()}
    return listed(
        ["a face-down card" if card == FACE_DOWN else names.get(card.rank, card.rank) for card in hand[:12]]
    )
