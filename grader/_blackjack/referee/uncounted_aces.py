"""Finds an ace that stays 11 in a program that shows no count, by how the round then ends."""

from grader._blackjack.game.cards import FACE_DOWN, Hand, has_unseen
from grader._blackjack.game.rules import BEST, PAYS
from grader._blackjack.transcript.events import Beat

from . import faults, situations
from .result_checks import announced
from .scorecard import Scorecard
from .symptoms import any_of, dealer_miscount
from .table import NothingToJudge, Table

# If one of these shows in hands with no such ace too, it is the real mistake.
_OF_THE_PLAYER = (faults.EarlyBust, faults.TurnCut, faults.BustOn21, faults.LostOn21)
_OF_THE_DEALER = (faults.DealerStops, faults.WrongResult)


def check_uncounted_aces(sheet: Scorecard, table: Table, beat: Beat) -> None:
    """Raises if the round ends as it would with a bust that an ace should have saved."""
    rules = sheet.rules
    if not sheet.spec.assigned.applies("aces") or beat.asks == "move" or table.is_split or not beat.blocks:
        return
    final = beat.blocks[-1]
    hand, dealer = table.block.hands[0], final.dealer
    if rules.ace_choice == "asked" or not final.carried or rules.count(hand) > BEST or table.natural:
        return
    is_players = _busts_only_as_11(sheet, "player", hand)
    is_dealers = _busts_only_as_11(sheet, "dealer", dealer)
    if not is_players and not is_dealers:
        return
    said = PAYS[announced(sheet, beat) or "tie"]
    right = None if FACE_DOWN in dealer else PAYS[rules.result(hand, dealer)]
    is_cut_short = beat.move == "hit" and rules.count(hand) < BEST
    if is_players and said < 0 and (is_cut_short or right != said):
        fault = faults.AceStaysHigh("your", hand, rules.count(hand))
        # After a stand, the loss may come of the dealer's count.
        doubts = any_of(*_OF_THE_PLAYER), None if is_cut_short else dealer_miscount
        sheet.broke(situations.ACE_AS_1, fault, table.block.lines["player_hand"], *doubts)
        raise NothingToJudge
    stopped_short = rules.against(rules.count(hand)).dealer_draws(dealer)
    if is_dealers and said > 0 and (stopped_short or right != said):
        fault = faults.AceStaysHigh("the dealer's", dealer, rules.count(dealer))
        sheet.broke(situations.ACE_AS_1, fault, final.lines["dealer_hand"], any_of(*_OF_THE_DEALER))
        raise NothingToJudge


def _busts_only_as_11(sheet: Scorecard, seat: str, hand: Hand) -> bool:
    """Where the side's count is shown, that tells."""
    if sheet.spec.shows(f"{seat}_count", "hit" if seat == "player" else "final") or has_unseen(hand):
        return False
    with_every_ace_high = sum(card.value + 10 * card.is_ace for card in hand)
    return FACE_DOWN not in hand and sheet.rules.count(hand) <= BEST < with_every_ace_high
