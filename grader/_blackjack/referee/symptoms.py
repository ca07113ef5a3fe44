"""Which faults could account for which. Grading's pure pass decides, over all games, whether they do.

A fault is listed here only where one bug really gives both. The narrower the account, the less one bug
hides another, so what depends on the cards of a game is added by the referee and not listed.
"""

from collections.abc import Collection
from functools import lru_cache

from grader._blackjack.game.cards import Card
from grader._blackjack.game.rules import BEST, Outcome
from grader._blackjack.game.spec import Spec
from grader._model.faults import Account, Crashed, Fault, KeptAsking, KeptPrinting, KeptRunning, OutOfMemory

from . import faults as f

_Kinds = tuple[type[Fault], ...]

_WRONG_DECK: _Kinds = (f.WrongCards, f.DeckSize)
_HIDES_CARDS: _Kinds = (f.NoBlock, f.NoOpeningBlock, f.NoBlockAfterCard, f.NoFinalBlock, f.BlockLineMissing)
_NEVER_READS: _Kinds = (f.UnaskedCard, f.HitMany)
SLIPS_IN_A_TURN: _Kinds = (
    f.TurnCut,
    f.EarlyBust,
    f.BustOn21,
    f.AsksAfterBust,
    f.StandAsks,
    f.StandDraws,
    f.NoPrompt,
    f.HitIgnored,
    f.HitToDealer,
    f.NoBlockAfterCard,
    f.BadInputActs,
    *_NEVER_READS,
)

# One bug shows as the fault on the right in some games, and as the one on the left in others.
_SAME_BUG: dict[type[Fault], _Kinds] = {
    KeptPrinting: (KeptRunning, *_NEVER_READS),
    KeptRunning: _NEVER_READS,
    OutOfMemory: (KeptRunning,),
    f.ForeignCard: _WRONG_DECK,
    f.CardTwice: (f.SameHandTwice,),
    f.Miscount: (f.SameHandTwice,),
    f.NeverDealt: (*_WRONG_DECK, f.ForeignCard, Crashed),  # a card that crashes the program is never shown
    f.NeverDrawn: (*_WRONG_DECK, f.ForeignCard, Crashed),
    f.SameHands: (f.SameHandTwice, f.CardTwice, f.NotRemoved, f.OpeningTotal),
    f.OneSuit: _WRONG_DECK,
    f.OneRank: _WRONG_DECK,
    f.StuckCard: (*_WRONG_DECK, f.ForeignCard),
    f.AceCount: (f.WrongCount,),
    f.AceChoiceIgnored: (f.WrongCount,),
    f.AcesAsEleven: (f.WrongCount,),
    f.HoleCount: (f.WrongCount,),
    f.HitIgnored: (f.NoBlockAfterCard, f.StandAsks),
    f.DoubleIgnored: (f.NoBlockAfterCard,),
    f.SplitIgnored: (f.NoBlockAfterCard,),
    f.NoBlockAfterCard: (f.HitToDealer, f.StandDraws),
    f.TurnCut: (f.NoPrompt, *_NEVER_READS),
    f.EarlyBust: (f.NoPrompt, *_NEVER_READS),
    f.BadInputDraws: (f.StandDraws,),
    f.BadInputEnds: (f.StandAsks, f.HitIgnored),
    f.DoubleNotRefused: (f.BadInputActs, f.StandDraws, f.HitIgnored, f.TurnCut),
    f.SplitNotRefused: (f.BadInputActs, f.StandDraws, f.HitIgnored, f.TurnCut),
    f.DoubleAsks: (f.StandDraws,),
    f.SplitHands: (f.StandDraws,),
    f.DealerSkipped: (f.NoFinalBlock, f.NoEnding, f.HoleNeverTurned, f.DealerStops),
    f.DealerEarly: (f.OpeningSize, f.HitToDealer),
    f.DealerAfterBust: (f.DealerEarly, f.HitToDealer),
    f.UnseenDrawAfterBust: (f.DealerAfterBust, f.DealerEarly, f.HitToDealer, f.Miscount),
    f.DealerStops: (f.FinalBlockEarly,),
    f.BustOn21: (f.EarlyBust, f.DealerStops, f.NoFinalBlock, f.FinalBlockEarly, f.HoleNeverTurned),
    f.EndsOn21: (f.BustOn21, f.DealerStops, f.NoFinalBlock, f.NoEnding, f.FinalBlockEarly, f.HoleNeverTurned),
    f.NoFinalBlockOn21: (f.NoFinalBlock, f.BustOn21, f.EndsOn21, f.EarlyBust),
    f.LostOn21: (f.WrongResult, f.BustOn21, f.EndsOn21, f.EarlyBust),
    f.NaturalMissed: (f.FalseNatural,),
    f.NaturalResult: (f.FalseNatural, f.NaturalMissed),
    f.NaturalBeaten: (f.FalseNatural, f.NaturalMissed, f.DealerNaturalMissed, f.NaturalResult),
    f.DealerRestsAfterBust: (f.DealerStops, f.NoFinalBlock, f.FinalBlockEarly, f.HoleNeverTurned),
    f.NoPrompt: (f.FalseNatural,),
    f.TensOutOfShare: (f.ForeignCard, f.NeverDealt, f.SameGame, f.FixedSeed, Crashed, *_HIDES_CARDS),
    f.NoBustLine: (f.BustLineMisspelt,),
    f.NoReply: (f.ReplyMisspelt,),
}

# Once the fault on the right has happened in a round, the one on the left may simply follow.
_KNOCK_ON: dict[type[Fault], _Kinds] = {
    KeptAsking: (f.StandAsks, f.HitIgnored),
    f.OpeningTotal: (f.OpeningSize, f.LeftoverHand, f.OwnDisplay),
    f.OpeningSize: (f.OwnDisplay,),
    f.ForeignCard: (f.OwnDisplay,),
    f.CardTwice: (f.OpeningSize, f.LeftoverHand, f.NotRemoved, f.OpeningTotal),
    f.CardLost: (f.OwnDisplay, f.HandsSwapped),
    f.NotRemoved: (f.OpeningSize, f.OwnDisplay, f.SplitHands),
    f.CardsVanish: (
        f.HitIgnored,
        f.DoubleIgnored,
        f.SplitIgnored,
        f.SplitHands,
        f.OwnDisplay,
        f.HoleNeverTurned,
        f.DealerSkipped,
    ),
    f.Miscount: (
        *(f.OpeningSize, f.CardsVanish, f.CardLost, f.CardTwice, f.HitIgnored, f.HitToDealer, f.StandDraws),
        *(f.OwnDisplay, f.SplitHands),
    ),
    f.HoleShown: (f.OpeningSize, f.OwnDisplay),
    f.StandDraws: (f.NoOpeningBlock,),
    f.HitIgnored: (f.NoOpeningBlock,),
    f.HitMany: (f.NoOpeningBlock, f.OwnDisplay),
    f.NoBlockAfterCard: (f.NoOpeningBlock, f.DealerEarly),
    f.SplitIgnored: (f.NoOpeningBlock, f.OpeningSize),
    f.SplitAllowed: (f.NoOpeningBlock, f.OpeningSize),
    f.DoubleAllowed: (f.OpeningSize,),
    f.NaturalMissed: (f.NoOpeningBlock, f.CountNotNumber),
    f.StandAsks: (f.StandDraws,),
    f.DealerEarly: (f.OwnDisplay,),
    f.DealerAfterBust: (f.AsksAfterBust, f.StandDraws, f.OwnDisplay),
    f.DealerChoice: (f.CardLost, f.HandsSwapped, f.HitToDealer),
    f.NoFinalBlock: (f.TurnCut, f.NoPrompt, f.NoBlockAfterCard),
    f.ExtraBlocks: _NEVER_READS,
    f.TwoFinalBlocks: (f.StandDraws, *_NEVER_READS),
    f.AboutResult: (f.AsksAfterBust, f.CardLost, f.NaturalMissed),
    f.TwoResults: (f.AsksAfterBust, f.StandAsks),
    f.AfterResult: (f.AsksAfterBust, f.StandAsks, f.NaturalMissed, f.DoubleAsks),
    f.WaitsAfterResult: (f.AsksAfterBust, f.StandAsks, f.NaturalMissed, f.DoubleAsks),
    f.NoBustLine: (f.AsksAfterBust, f.DealerAfterBust),
    f.WrongBet: (f.StandDraws, f.SplitHands),
    f.WrongChips: (f.WrongBet, f.AboutResult, f.TwoResults),
}


@lru_cache(maxsize=1024)
def any_of(*kinds: type[Fault]) -> Account:
    return lambda fault: isinstance(fault, kinds)


def any_miscount(fault: Fault) -> bool:
    return isinstance(fault, f.Miscount)


def thinks_21(shown: int | None) -> Account | None:
    """A miscount explains an early end to the turn, if the count shown is 21 or more, or is not known."""
    return any_miscount if shown is None or shown >= BEST else None


def dealer_miscount(fault: Fault) -> bool:
    return isinstance(fault, f.Miscount) and fault.whose != "your" and not isinstance(fault, f.HoleCount)


def behind_the_dealer(spec: Spec) -> Account:
    """A count that is too low makes the dealer draw on, so some formats never show it for the dealer."""
    return dealer_miscount if spec.shows_dealers_first_count else any_miscount


def accounts_for(fault: Fault, earlier: Collection[Fault] = ()) -> tuple[Account, ...]:
    """`earlier` is the faults of the same round, up to the end of the same beat."""
    kinds = list(_listed(type(fault), same_bug=True))
    may_follow = _listed(type(fault), same_bug=False)
    kinds += dict.fromkeys(
        type(other) for other in earlier if isinstance(other, may_follow) and _bears_on(other, fault)
    )
    if isinstance(fault, Crashed):
        kinds += _behind_a_crash(fault)
    accounts = [any_of(*kinds)] if kinds else []
    if isinstance(fault, f.CardTwice):
        accounts.append(_deck_with(fault.card, fault.times))
    elif isinstance(fault, f.OpeningTotal):
        accounts.append(_deck_of_size(fault.total))
    elif isinstance(fault, f.EarlyBust):
        accounts.append(_any_result_too_soon)
    elif isinstance(fault, f.EarlyResult) and fault.is_loss:
        accounts.append(any_of(f.EarlyBust))
    return tuple(accounts)


def _any_result_too_soon(fault: Fault) -> bool:
    """A program that also announces wins or ties during the turn has not taken its losses for busts."""
    return isinstance(fault, f.EarlyResult) and not fault.is_loss


@lru_cache(maxsize=1024)
def cut_alike(total: int, moves: int, low: int) -> Account:
    """A turn that a hit ended on the same count; or as soon, and on a count too `low` to be the reason."""

    def account(fault: Fault) -> bool:
        if not isinstance(fault, f.TurnCut):
            return False
        return fault.total == total or (fault.hits <= moves and fault.total < low)

    return account


@lru_cache(maxsize=64)
def same_result_with_no_draw(meaning: Outcome, stands_on: int) -> Account:
    """That result after a bust, against a dealer who had no card to take."""

    def account(fault: Fault) -> bool:
        if not isinstance(fault, f.WrongResult):
            return False
        return fault.meaning == meaning and fault.player > BEST >= fault.dealer >= stands_on

    return account


@lru_cache(maxsize=1024)
def _deck_with(card: Card, copies: int) -> Account:
    def account(fault: Fault) -> bool:
        if isinstance(fault, f.WrongCards):
            return fault.deck.count(card) >= copies
        return isinstance(fault, f.DeckSize) and fault.is_too_many

    return account


@lru_cache(maxsize=256)
def _deck_of_size(size: int) -> Account:
    return lambda fault: (
        isinstance(fault, f.DeckSize) or (isinstance(fault, f.WrongCards) and fault.size == size)
    )


def _bears_on(earlier: Fault, fault: Fault) -> bool:
    """A wrong deal to one side says nothing of the other side's count."""
    if isinstance(earlier, f.OpeningSize) and isinstance(fault, f.Miscount):
        return (earlier.player if fault.whose == "your" else earlier.dealer) != 2
    return True


def _behind_a_crash(crash: Crashed) -> _Kinds:
    if crash.ending.error == "IndexError" and "empty" in crash.ending.message:
        return (f.WrongCount, f.DealerChoice, f.OpeningTotal, *_NEVER_READS)  # the deck ran out
    return (f.CountNotNumber,) if crash.ending.error == "TypeError" else ()


@lru_cache(maxsize=512)
def _listed(kind: type[Fault], same_bug: bool) -> _Kinds:
    table = _SAME_BUG if same_bug else _KNOCK_ON
    return tuple(root for base in kind.__mro__ for root in table.get(base, ()))
