"""The rules that one status block shows: its format, its counts and its cards."""

from collections import Counter
from functools import lru_cache

from grader._blackjack.game.aces import has_a_choice
from grader._blackjack.game.cards import FACE_DOWN, SEATS, UNSEEN, Card, Hand, face_up, has_unseen, without
from grader._blackjack.game.rules import Rules
from grader._blackjack.transcript.blocks import Block
from grader._model.faults import Situation

from . import faults, situations
from .scorecard import Scorecard
from .symptoms import any_of


def check_format(sheet: Scorecard, block: Block) -> None:
    if not block.flaw:
        sheet.held(situations.BLOCK_FORMAT)
    elif not block.flaw.wanted:
        sheet.broke(situations.BLOCK_FORMAT, faults.OwnDisplay(), block.flaw.line)
    else:
        flaw = block.flaw
        slip = faults.BlockFormat if flaw.printed else faults.BlockLineMissing
        sheet.broke(situations.BLOCK_FORMAT, slip(flaw.printed, flaw.wanted), flaw.line)
    if block.swapped:
        sheet.broke(situations.BLOCK_FORMAT, faults.HandsSwapped(), block.lines["player_hand"])
    if block.respelt:
        sheet.notes.add("suit-spelling")


def check_contents(sheet: Scorecard, block: Block, before: Block | None) -> None:
    _check_cards(sheet, block, situations.DECK_AFTER_DRAW if before else situations.TWO_EACH)
    _check_deck_size(sheet, block, before)
    for seat, hand in [*zip(SEATS, block.hands, strict=False), ("dealer", block.dealer)]:
        _check_count(sheet, block, before, seat, hand)


def check_face_down(sheet: Scorecard, block: Block) -> None:
    if not sheet.rules.hole_card:
        return
    second_is_right = (FACE_DOWN in block.dealer[1:]) == sheet.spec.hides_the_dealer
    if block.dealer[:1] == (FACE_DOWN,) and (second_is_right or sheet.spec.own_display):
        sheet.held(situations.HOLE_DOWN)
    else:
        sheet.broke(situations.HOLE_DOWN, faults.HoleShown(), block.lines["dealer_hand"])


def check_bet(sheet: Scorecard, block: Block, doubled: bool) -> None:
    if "bet" not in block.values:
        return
    right = sheet.rules.bet * (2 if doubled else len(block.hands))
    if block.number("bet") == right:
        sheet.held(situations.BET)
    else:
        sheet.broke(situations.BET, faults.WrongBet(block.values["bet"][:40], right), block.lines["bet"])


def _check_count(sheet: Scorecard, block: Block, before: Block | None, seat: str, hand: Hand) -> None:
    field, rules = f"{seat}_count", sheet.rules
    if field not in block.values or has_unseen(hand):
        return
    shown, right = block.number(field), rules.count(hand)
    general = situations.DEALER_COUNT if seat == "dealer" else situations.COUNT_OF_TWO
    if len(hand) > 2:
        general = situations.COUNT_OF_MORE
    if shown == right:
        sheet.held(situations.HOLE_COUNT if FACE_DOWN in hand else general)
        if rules.aces == "1/11" and (aces := _aces_in(hand)):
            sheet.held(_ace_situation(hand, aces, rules))
        return
    if any(card.rank not in _ranks(rules) for card in hand):
        return  # a card that should not exist has no right value
    low, aces = sum(card.value for card in hand), _aces_in(hand)
    by_the_aces = aces and shown in range(low, low + 10 * aces + 1, 10)
    kind: type[faults.Miscount] = faults.WrongCount
    situation = general
    if shown is None and not block.values[field][:1].isdigit():
        kind = faults.CountNotNumber
    elif by_the_aces and has_a_choice(hand):
        kind, situation = faults.AceChoiceIgnored, situations.ACE_CHOSEN
    elif by_the_aces and rules.aces == "1/11":
        kind, situation = faults.AceCount, _ace_situation(hand, aces, rules)
    elif FACE_DOWN in hand:
        kind, situation = faults.HoleCount, situations.HOLE_COUNT
    elif by_the_aces:
        kind = faults.AcesAsEleven
    miscount = kind(
        whose="the dealer's" if seat == "dealer" else "your",
        hand=hand,
        shown=block.values[field][:40],
        right=right,
        stale=before is not None and before.values.get(field) == block.values[field],
        aces=aces,
        too_high=(shown or 0) > right,
    )
    # It may be the count of the one card that it meant to show.
    half_hidden = rules.hole_card and seat == "dealer" and len(hand) == 2
    sheet.broke(situation, miscount, block.lines[field], any_of(faults.HoleShown) if half_hidden else None)


def _aces_in(hand: Hand) -> int:
    return [card.value for card in hand].count(1)


def _ace_situation(hand: Hand, aces: int, rules: Rules) -> Situation:
    if aces > 1:
        return situations.SEVERAL_ACES
    return situations.ACE_AS_11 if rules.is_soft(hand) else situations.ACE_AS_1


def _check_cards(sheet: Scorecard, block: Block, situation: Situation) -> None:
    shown, copies = block.cards, _copies(sheet.rules)
    different = set(shown)
    if len(different) == len(shown) and different <= copies.keys():
        return  # as in most blocks
    cards = [card for card in face_up(shown) if (card.suit or not sheet.rules.suits) and card.suit != UNSEEN]
    for card, times in Counter(cards).items():
        line = block.lines["dealer_hand" if card in block.dealer else "player_hand"]
        if card not in copies:
            sheet.broke(situations.WHOLE_DECK, faults.ForeignCard(card), line)
            if card.rank not in _ranks(sheet.rules) and sheet.rules.ranks:  # it has no right value
                sheet.doubt_the_rest(any_of(faults.ForeignCard))
        elif times > copies[card] and not sheet.rules.endless:
            sheet.broke(situation, faults.CardTwice(card, times), line)


def _check_deck_size(sheet: Scorecard, block: Block, before: Block | None) -> None:
    if (left := block.number("deck")) is None:
        return
    line, in_hands, size = block.lines["deck"], len(block.cards), sheet.rules.deck_size
    if before is None:
        if left + in_hands == size:
            sheet.held(situations.DECK_AFTER_DEAL)
        else:
            wrong = faults.OpeningTotal(left, size - in_hands, left + in_hands)
            sheet.broke(situations.DECK_AFTER_DEAL, wrong, line)
        return
    # A layout may show the deck at some moments only.
    had = (
        size - len(before.cards) if before.carried and "deck" not in before.values else before.number("deck")
    )
    if had is not None:
        right = had - (in_hands - len(before.cards))
        if left != right:
            to_dealer = len(block.dealer) > len(before.dealer) and not without(block.held, before.held)
            kind = faults.NotRemoved if left > right else faults.CardsVanish
            sheet.broke(situations.DECK_AFTER_DRAW, kind(had, left, right, to_dealer), line)
        elif left != had:
            sheet.held(situations.DECK_AFTER_DRAW)


@lru_cache
def _copies(rules: Rules) -> Counter[Card]:
    return Counter(rules.deck())


@lru_cache
def _ranks(rules: Rules) -> frozenset[str]:
    return frozenset(card.rank for card in (*rules.deck(), FACE_DOWN))
