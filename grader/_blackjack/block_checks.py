"""The rules that one status block shows: its format, its counts and its cards."""

from collections import Counter
from functools import lru_cache

from .blocks import Block
from .cards import FACE_DOWN, SEATS, Card, Hand, without
from .rules import DECK_SIZE, Rules
from .verdict import Unjudgeable, Verdict

_CARDS_ASTRAY = ("card-twice", "not-removed", "cards-vanish")


def check_block(block: Block, before: Block | None, rules: Rules, verdict: Verdict) -> None:
    if flaw := block.flaw:
        verdict.fault("format" if flaw.printed else "format-missing", **vars(flaw))
        if not all(len(hand) > 1 or (hand and hand[0].suit) for hand in (*block.hands, block.dealer)):
            raise Unjudgeable  # something other than a hand was printed in its place
    if block.swapped:
        verdict.fault("hands-swapped", block.lines["player_hand"])
    if block.respelt:
        verdict.notes.add("suit-spelling")
    _check_cards(block, rules, verdict)
    _check_deck_size(block, before, verdict)
    if any(fault.kind in _CARDS_ASTRAY for fault in verdict.faults):
        verdict.unreliable = True
    for seat, hand in [*zip(SEATS, block.hands, strict=False), ("dealer", block.dealer)]:
        _check_count(block, before, seat, hand, rules, verdict)


def _check_count(
    block: Block, before: Block | None, seat: str, hand: Hand, rules: Rules, verdict: Verdict
) -> None:
    field = f"{seat}_count"
    if field not in block.values:
        return
    shown, right = block.number(field), rules.count(hand)
    aces = sum([card.value == 1 for card in hand]) if rules.aces == "1/11" else 0
    if shown == right:
        verdict.held.update(("count", "aces") if aces else ("count",))
        return
    if any(card.rank not in _ranks(rules) for card in hand):
        return  # a card that should not exist has no right value
    verdict.notes.add(f"{seat}-miscounted")
    if any(fault.kind in _CARDS_ASTRAY for fault in verdict.faults):
        return  # it may be the right count for the hand that the program really holds
    low = sum(card.value for card in hand)
    if shown is None and not block.values[field][:1].isdigit():
        kind = "count-not-number"
    elif aces and shown in range(low, low + 10 * aces + 1, 10):
        kind = "ace-count"
    else:
        kind = "hole-count" if FACE_DOWN in hand else "count"
    verdict.fault(
        kind,
        block.lines[field],
        seat=seat,
        whose="the dealer's" if seat == "dealer" else "your",
        hand=hand,
        shown=block.values[field][:40],
        right=right,
        stale=before is not None and before.values.get(field) == block.values[field],
        aces=aces,
        too_high=(shown or 0) > right,
    )


def _check_cards(block: Block, rules: Rules, verdict: Verdict) -> None:
    cards = [card for card in block.cards if card.suit and card != FACE_DOWN]
    copies = _copies(rules)
    if len(set(cards)) == len(cards) and all(card in copies for card in cards):
        return
    for card, times in Counter(cards).items():
        line = block.lines["dealer_hand" if card in block.dealer else "player_hand"]
        if card not in copies:
            verdict.fault("foreign-card", line, card=card)
        elif times > copies[card]:
            verdict.fault("card-twice", line, card=card, times=times)


def _check_deck_size(block: Block, before: Block | None, verdict: Verdict) -> None:
    if (left := block.number("deck")) is None:
        return
    line, in_hands = block.lines["deck"], len(block.cards)
    if before is None:
        verdict.held.add("deal")
        if left + in_hands == DECK_SIZE:
            verdict.held.add("deck")
        else:
            verdict.fault("opening-total", line, left=left, right=DECK_SIZE - in_hands, total=left + in_hands)
    elif (had := before.number("deck")) is not None:
        drawn = in_hands - len(before.cards)
        if left != had - drawn:
            to_dealer = bool(without(block.dealer, before.dealer))
            kind = "not-removed" if left > had - drawn else "cards-vanish"
            verdict.fault(kind, line, had=had, left=left, right=had - drawn, to_dealer=to_dealer)


@lru_cache
def _copies(rules: Rules) -> Counter[Card]:
    return Counter(rules.deck())


@lru_cache
def _ranks(rules: Rules) -> frozenset[str]:
    return frozenset(card.rank for card in (*rules.deck(), FACE_DOWN))
