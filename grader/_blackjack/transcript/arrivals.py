"""Which cards reached which seat, going by the blocks that a program printed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader._blackjack.game.cards import FACE_DOWN, SEATS, UNSEEN, Deal, Hand, Seat, has_unseen, without
from grader._blackjack.game.rules import Rules

from .blocks import Block
from .events import Beat


@dataclass(frozen=True)
class Arrivals:
    deal: Deal  # cards that first showed together are in a likely order
    # For each card of `deal`, all that first showed with it: hands may be printed in any order.
    groups: dict[Seat, list[Hand]]


def dealer_opening(before: Hand, after: Hand) -> Hand:
    """`before`, with its face-down card turned over if `after` shows it."""
    if FACE_DOWN not in before or FACE_DOWN in after or not (new := without(after, before)):
        return before
    if set(before) == {FACE_DOWN}:
        return after[: len(before)]
    place = before.index(FACE_DOWN)
    hole = after[place] if place < len(after) and after[place] in new else new[0]
    return tuple(hole if card == FACE_DOWN else card for card in before)


def arrivals_in(beats: Sequence[Beat], rules: Rules) -> Arrivals | None:
    blocks = [block for beat in beats for block in beat.blocks]
    if not blocks or not blocks[0].cards:
        return None
    if not (blocks[0].hands[0] and blocks[0].dealer) and not blocks[0].readable:
        return None  # an empty hand will do, but not one that is missing
    if has_unseen(blocks[-1].cards):
        blocks = [_face_down_if_unseen(block) for block in blocks]
    groups: dict[Seat, list[Hand]] = {seat: [] for seat in SEATS}
    cards: dict[Seat, Hand] = dict.fromkeys(SEATS, ())

    def add(seat: Seat, new: Hand) -> None:
        cards[seat] += new
        groups[seat] += [new] * len(new)

    held = [blocks[0].hands[0][:2]]
    add("player", held[0])
    for block in blocks:
        if len(block.hands) > len(held):
            held = _split(held[0], block)
        for index, hand in enumerate(block.hands):
            add(SEATS[index], without(hand, held[index]))
            held[index] = hand
    final = blocks[-1].dealer
    opening = dealer_opening(blocks[0].dealer[:2], final)
    for part in (opening[:1], opening[1:]) if rules.hole_card else (opening,):
        add("dealer", part)
    add("dealer", _in_drawing_order(opening, without(final, opening), rules))
    return Arrivals(Deal(cards["player"], cards["dealer"], cards["second"]), groups)


def _face_down_if_unseen(block: Block) -> Block:
    """A card that is known only from a total could be any."""
    player, dealer = (
        tuple(FACE_DOWN if card.suit == UNSEEN else card for card in hand)
        for hand in (block.held, block.dealer)
    )
    return replace(block, hands=(player,), dealer=dealer)


def _split(pair: Hand, block: Block) -> list[Hand]:
    in_order = bool(pair) and pair[0] in block.hands[0] and pair[-1] in block.hands[1]
    return [pair[:1], pair[1:2]] if in_order else [pair[1:2], pair[:1]]


def _in_drawing_order(opening: Hand, drawn: Hand, rules: Rules) -> Hand:
    for order in (drawn, drawn[::-1], tuple(sorted(drawn, key=lambda card: card.value))):
        if rules.dealer_draws(opening + order[:-1]):
            return order
    return drawn
