"""Judges each of the dealer's choices, from the hand before its turn and the hand after."""

from collections.abc import Sequence
from dataclasses import replace

from grader._blackjack.game.cards import FACE_DOWN, UNSEEN, Card, Hand, face_up, has_unseen, without
from grader._blackjack.game.rules import BEST, Rules
from grader._blackjack.transcript.arrivals import dealer_opening
from grader._blackjack.transcript.blocks import Block

from . import faults, situations
from .scorecard import Scorecard
from .symptoms import any_miscount, behind_the_dealer


def check_dealer(sheet: Scorecard, before: Block, final: Block, totals: Sequence[int]) -> None:
    player = min(totals)
    rules = sheet.rules.against(player)
    if has_unseen(final.dealer):
        if not (dealer := _with_its_hidden_card(sheet, before, final, rules)):
            return _check_total(sheet, final, player)
        final = replace(final, dealer=dealer)
    opening = dealer_opening(before.dealer, final.dealer)
    first = final.dealer[: len(opening)]
    if rules.hole_card and without(before.dealer, first) == (FACE_DOWN,):
        opening = first  # whichever of them it hid
    if first != opening:
        sheet.notes.add("dealer-reordered")
    drawn = without(final.dealer, opening)
    if sheet.habits.reorders_dealer or "dealer-reordered" in sheet.notes:
        known = face_up(before.dealer) if sheet.spec.frees_the_hole_card else opening
        hand = known + kindest_order(known, without(final.dealer, known), rules)
        opening, drawn = hand[: len(opening)], hand[len(opening) :]
    line = final.lines["dealer_hand"]
    sheet.held(situations.dealer_took(len(drawn)))
    for taken in range(len(drawn) + 1):
        hand, draws = opening + drawn[:taken], taken < len(drawn)
        situation, count = situations.dealer_choice(hand, player, rules), rules.count(hand)
        if draws == rules.dealer_draws(hand):
            sheet.held(situation)
            if rules.dealer_chases and count == player:
                sheet.held(situations.DEALER_LEVEL)
            continue
        # It goes by its own count, which shows only before its first draw and after its last.
        if draws:
            surely_right = hand == before.dealer and before.number("dealer_count") == count
        else:
            shown = final.number("dealer_count")
            surely_right = shown is not None and shown < rules.dealer_stands_on
        kind: type[faults.DealerChoice] = faults.DealerOverdraws if draws else faults.DealerStops
        if rules.dealer_chases:
            kind = faults.ChaseOverdraws if draws else faults.ChaseStops
        fault = kind(count, rules.is_soft(hand), player, len(drawn))
        takes_you_for_bust = final.carried and player <= BEST < (final.number("player_count") or 0)
        doubts = (
            None if surely_right else behind_the_dealer(sheet.spec),
            any_miscount if takes_you_for_bust else None,
        )
        sheet.broke(situation, fault, line, *doubts)
        return None


def _with_its_hidden_card(sheet: Scorecard, before: Block, final: Block, rules: Rules) -> Hand:
    """The dealer's hand, where every draw is told and the total tells the card that was face down."""
    dialect, up = sheet.spec.own_display, face_up(before.dealer)
    if not dialect or not dialect.hole_stays_down or len(up) != 1:
        return ()
    drawn = without((card for card in final.dealer if card.suit != UNSEEN), up)
    hands = [(Card(str(value)), *up, *drawn) for value in range(1, 11)]
    possible = [hand for hand in hands if rules.count(hand) == rules.count(final.dealer)]
    return possible[0] if len(possible) == 1 else ()


def _check_total(sheet: Scorecard, final: Block, player: int) -> None:
    """With only a total to go by, a dealer can be seen to stop too soon, but never to have drawn rightly."""
    rules = sheet.rules.against(player)
    count = rules.count(final.dealer)
    if count < rules.dealer_stands_on:
        kind = faults.ChaseStops if rules.dealer_chases else faults.DealerStops
        stops = kind(count, False, player, len(final.dealer) - 2)
        sheet.broke(situations.dealer_choice(final.dealer, player, rules), stops, final.lines["dealer_hand"])


def kindest_order(opening: Hand, drawn: Hand, rules: Rules) -> Hand:
    """Where the order on the screen is not the order of drawing, any card may have been the last."""
    return _right_order(opening, drawn, rules) or tuple(sorted(drawn, key=lambda card: card.value))


def _right_order(opening: Hand, drawn: Hand, rules: Rules) -> Hand | None:
    """One in which each card was due."""
    by_value = {card.value: card for card in drawn}
    for value in sorted(by_value, reverse=True):
        rest = without(drawn, [by_value[value]])
        if rules.dealer_draws(opening + rest) and (order := _right_order(opening, rest, rules)) is not None:
            return (*order, by_value[value])
    return None if drawn else ()
