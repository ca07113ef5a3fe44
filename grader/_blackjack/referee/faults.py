"""Every kind of Blackjack fault, as a type whose fields are the facts that its message quotes.

A type's tag is its key in feedback/messages.yaml. A type without a tag only shares fields.
"""

from collections.abc import Hashable

from grader._blackjack.game.cards import Card, Hand
from grader._blackjack.game.rules import Outcome
from grader._model.faults import Fault

# The deck and the shuffle


class WrongCards(Fault, frozen=True):
    size: int
    deck: Hand
    right: Hand


class WrongDeck(WrongCards, frozen=True, tag="wrong-deck"): ...


class ShuffleLosesCards(WrongCards, frozen=True, tag="shuffle-loses-cards"): ...


class WrongTotal(Fault, frozen=True):
    left: int  # in the deck after the deal
    right: int
    total: int

    @property
    def is_too_many(self) -> bool:
        return self.left > self.right


class DeckSize(WrongTotal, frozen=True, tag="deck-size"): ...


class AboutCard(Fault, frozen=True):
    card: Card


class ForeignCard(AboutCard, frozen=True, tag="foreign-card"): ...


class TensOutOfShare(Fault, frozen=True, tag="tens-out-of-share"):
    tens: int
    cards: int


class SameGame(Fault, frozen=True, tag="same-game"):
    games: int


class FixedSeed(Fault, frozen=True, tag="fixed-seed"):
    games: int
    source_line: int

    @property
    def own_line(self) -> int:
        return self.source_line


class TooOften(Fault, frozen=True):
    times: int
    games: int


class SameDeals(TooOften, frozen=True, tag="same-deals"): ...


class SameHands(TooOften, frozen=True, tag="same-hands"): ...


class OneSuit(TooOften, frozen=True, tag="one-suit"): ...


class OneRank(TooOften, frozen=True, tag="one-rank"): ...


class StuckCard(TooOften, frozen=True, tag="stuck-card"):
    card: Card
    place: str


class NeverDealt(Fault, frozen=True, tag="never-dealt"):
    missing: Hand
    games: int


class NeverPicked(NeverDealt, frozen=True, tag="never-picked"):
    """Where cards never run out, there is no deck to find it missing from."""


class NeverDrawn(Fault, frozen=True, tag="never-drawn"):
    who: str
    times: int
    suit: str


# The status block


class NoBlock(Fault, frozen=True, tag="no-block"): ...


class OwnDisplay(Fault, frozen=True, tag="own-display"): ...


class OwnKeys(Fault, frozen=True, tag="own-keys"):
    own_hit: str
    own_stand: str


class WrongText(Fault, frozen=True):
    printed: str
    wanted: str

    @property
    def instance(self) -> Hashable:
        return self.kind, self.wanted.partition(":")[0]  # each label and each result is typed by itself


class BlockFormat(WrongText, frozen=True, tag="format"): ...


class BlockLineMissing(WrongText, frozen=True, tag="format-missing"): ...


class HandsSwapped(Fault, frozen=True, tag="hands-swapped"): ...


class SameHandTwice(Fault, frozen=True, tag="same-hand-twice"):
    @property
    def hides_result(self) -> bool:
        return True


class NoOpeningBlock(Fault, frozen=True, tag="no-opening-block"): ...


class BlockDuringDeal(Fault, frozen=True, tag="block-during-deal"): ...


class NoBlockAfterCard(Fault, frozen=True, tag="no-block-after-card"):
    move: str
    ended: bool  # the card ended the turn

    @property
    def hides_result(self) -> bool:
        return self.ended


class MissingFinalBlock(Fault, frozen=True):
    stands: bool  # the dealer had no need to draw
    meaning: Outcome | None

    @property
    def hides_result(self) -> bool:
        return not self.stands


class NoFinalBlock(MissingFinalBlock, frozen=True, tag="no-final-block"): ...


class NoFinalBlockOn21(MissingFinalBlock, frozen=True, tag="no-final-block-on-21"): ...


class FinalBlockEarly(Fault, frozen=True, tag="final-block-early"):
    dealer: int


class ExtraBlocks(Fault, frozen=True, tag="extra-blocks"):
    blocks: int


class TwoFinalBlocks(Fault, frozen=True, tag="two-final-blocks"):
    blocks: int


class SecondBlock(Fault, frozen=True, tag="second-block"): ...


# Dealing


class OpeningSize(Fault, frozen=True, tag="opening-size"):
    player: int
    dealer: int


class LeftoverHand(Fault, frozen=True, tag="leftover-hand"): ...


class OpeningTotal(WrongTotal, frozen=True, tag="opening-total"): ...


class DeckOutOfStep(Fault, frozen=True):
    had: int
    left: int
    right: int
    to_dealer: bool


class NotRemoved(DeckOutOfStep, frozen=True, tag="not-removed"): ...


class CardsVanish(DeckOutOfStep, frozen=True, tag="cards-vanish"): ...


class CardTwice(AboutCard, frozen=True, tag="card-twice"):
    times: int


class CardLost(AboutCard, frozen=True, tag="card-lost"): ...


# Counts


class Miscount(Fault, frozen=True):
    whose: str
    hand: Hand
    shown: str
    right: int
    stale: bool  # it is as in the block before
    aces: int
    too_high: bool

    @property
    def comes_from_none(self) -> bool:
        return self.shown == "None"


class CountNotNumber(Miscount, frozen=True, tag="count-not-number"): ...


class WrongCount(Miscount, frozen=True, tag="count"): ...


class AcesAsEleven(Miscount, frozen=True, tag="aces-as-11"): ...


class AceCount(Miscount, frozen=True, tag="ace-count"): ...


class AceStaysHigh(Fault, frozen=True, tag="ace-stays-high"):
    whose: str
    hand: Hand
    right: int


class AceChoiceIgnored(Miscount, frozen=True, tag="ace-choice-ignored"): ...


class AceNotAsked(Fault, frozen=True, tag="ace-not-asked"):
    hand: Hand


# The face-down card


class HoleShown(Fault, frozen=True, tag="hole-shown"): ...


class HoleCount(Miscount, frozen=True, tag="hole-count"): ...


class HoleWrongCard(AboutCard, frozen=True, tag="hole-wrong-card"): ...


class HoleNeverTurned(Fault, frozen=True, tag="hole-never-turned"):
    @property
    def hides_result(self) -> bool:
        return True


# The player's turn


class OnTotal(Fault, frozen=True):
    total: int  # the player's


class NoPrompt(OnTotal, frozen=True, tag="no-prompt"): ...


class ExtraQuestion(Fault, frozen=True, tag="extra-question"):
    printed: str


class StandDraws(Fault, frozen=True, tag="stand-draws"): ...


class StandAsks(Fault, frozen=True, tag="stand-asks"): ...


class HitIgnored(OnTotal, frozen=True, tag="hit-ignored"): ...


class HitToDealer(Fault, frozen=True, tag="hit-to-dealer"): ...


class UnaskedCard(AboutCard, frozen=True, tag="unasked-card"): ...


class HitMany(Fault, frozen=True, tag="hit-many"):
    cards: int


class TurnCut(OnTotal, frozen=True, tag="turn-cut"):
    hits: int


class BadInputActs(Fault, frozen=True):
    move: str
    again: bool  # it was the second in a row


class BadInputDraws(BadInputActs, frozen=True, tag="bad-input-draws"): ...


class BadInputEnds(BadInputActs, frozen=True, tag="bad-input-ends"): ...


class NoReply(Fault, frozen=True, tag="no-reply"):
    move: str
    wanted: str


class ReplyMisspelt(WrongText, frozen=True, tag="reply-misspelt"): ...


class NoBustLine(Fault, frozen=True, tag="no-bust-line"):
    total: int
    wanted: str


class BustLineMisspelt(WrongText, frozen=True, tag="bust-line-misspelt"): ...


class EarlyBust(OnTotal, frozen=True, tag="early-bust"):
    asked: bool  # it still asked for another move


class BustOn21(Fault, frozen=True, tag="bust-on-21"): ...


class AsksAfterBust(OnTotal, frozen=True, tag="asks-after-bust"): ...


class DealerAfterBust(OnTotal, frozen=True, tag="dealer-after-bust"): ...


class UnseenDrawAfterBust(OnTotal, frozen=True, tag="unseen-draw-after-bust"):
    """No card is shown, but the result is one that the dealer's first two cards cannot give."""

    dealer: int
    printed: str


class DealerRestsAfterBust(OnTotal, frozen=True, tag="dealer-rests-after-bust"): ...


class AsksOn21(Fault, frozen=True, tag="asks-on-21"): ...


class Winning21Missed(Fault, frozen=True, tag="winning-21-missed"): ...


# Naturals, doubles and splits


class NaturalMissed(Fault, frozen=True, tag="natural-missed"):
    hand: Hand


class DealerNaturalMissed(Fault, frozen=True, tag="dealer-natural-missed"): ...


class FalseNatural(OnTotal, frozen=True, tag="false-natural"):
    hand: Hand


class DoubleIgnored(OnTotal, frozen=True, tag="double-ignored"): ...


class DoubleMany(Fault, frozen=True, tag="double-many"):
    cards: int


class DoubleAsks(Fault, frozen=True, tag="double-asks"): ...


class DoubleAllowed(Fault, frozen=True, tag="double-allowed"):
    hands: tuple[Hand, ...]


class DoubleNotRefused(Fault, frozen=True, tag="double-not-refused"):
    hands: tuple[Hand, ...]


class SplitIgnored(Fault, frozen=True, tag="split-ignored"):
    hands: tuple[Hand, ...]


class SplitAllowed(Fault, frozen=True, tag="split-allowed"):
    hands: tuple[Hand, ...]


class SplitNotRefused(Fault, frozen=True, tag="split-not-refused"):
    hands: tuple[Hand, ...]


class DealerSkipped(Fault, frozen=True, tag="dealer-skipped"): ...


class SplitHands(Fault, frozen=True, tag="split-hands"): ...


class SplitWrongHand(Fault, frozen=True, tag="split-wrong-hand"): ...


class SplitCutShort(Fault, frozen=True, tag="split-cut-short"): ...


# The dealer's turn


class DealerEarly(Fault, frozen=True, tag="dealer-early"): ...


class EndsOn21(Fault, frozen=True, tag="ends-on-21"):
    hand: Hand  # the dealer's


class DealerChoice(Fault, frozen=True):
    total: int  # the dealer's, when the choice was made
    soft: bool
    player: int
    draws: int


class DealerStops(DealerChoice, frozen=True, tag="dealer-stops"): ...


class DealerOverdraws(DealerChoice, frozen=True, tag="dealer-overdraws"): ...


class ChaseStops(DealerStops, frozen=True, tag="chase-stops"):
    """Where the dealer goes by the player's count."""


class ChaseOverdraws(DealerOverdraws, frozen=True, tag="chase-overdraws"): ...


# The result


class EarlyResult(OnTotal, frozen=True, tag="early-result"):
    is_loss: bool


class NoEnding(Fault, frozen=True, tag="no-ending"):
    move: str


class TwoResults(Fault, frozen=True, tag="two-results"):
    said: tuple[str, ...]
    wanted: str
    outcome: Outcome


class AboutResult(Fault, frozen=True):
    player: int
    dealer: int
    outcome: Outcome
    wanted: str


class NoResult(AboutResult, frozen=True, tag="no-result"): ...


class OtherResult(AboutResult, frozen=True):
    printed: str
    meaning: Outcome | None
    hand: Hand


class WrongResult(OtherResult, frozen=True, tag="wrong-result"): ...


class LostOn21(OtherResult, frozen=True, tag="lost-on-21"): ...


class NaturalResult(OtherResult, frozen=True, tag="natural-result"): ...


class NaturalBeaten(OtherResult, frozen=True, tag="natural-beaten"):
    """A natural did not settle the result, or two naturals settled it wrongly."""

    who: str  # was dealt 21


class Misspelt(WrongText, frozen=True, tag="misspelt"): ...


class ResultBeforeBlock(Fault, frozen=True, tag="result-before-block"): ...


class AfterResult(Fault, frozen=True, tag="after-result"):
    printed: str


class WaitsAfterResult(Fault, frozen=True, tag="waits-after-result"): ...


# Chips and rounds


class WrongBet(Fault, frozen=True, tag="bet"):
    shown: str
    right: int


class WrongChips(Fault, frozen=True, tag="chips"):
    had: int
    shown: int
    right: int
    change: int


class NoChips(Fault, frozen=True, tag="no-chips"):
    wanted: str


class NoAgain(Fault, frozen=True, tag="no-again"): ...


class AgainIgnored(Fault, frozen=True, tag="again-ignored"): ...


class QuitIgnored(Fault, frozen=True, tag="quit-ignored"): ...


class NoReshuffle(TooOften, frozen=True, tag="no-reshuffle"): ...


class CardsNeverReturn(Fault, frozen=True, tag="cards-never-return"):
    rounds: int


# What a class may also require


class StrictPrompt(WrongText, frozen=True, tag="strict-prompt"): ...


class StrictFinal(Fault, frozen=True, tag="strict-final"):
    wanted: str


class StrictExtra(Fault, frozen=True, tag="strict-extra"):
    printed: str


class ExpectedText(WrongText, frozen=True, tag="expected-text"):
    scenario: str
    after: str


# What costs nothing where an assignment leaves the wording to the student.
OF_WORDING = (
    *(OwnDisplay, OwnKeys, WrongText, BlockDuringDeal, ExtraQuestion, ExtraBlocks, TwoFinalBlocks),
    *(NoReply, NoBustLine, AfterResult, WaitsAfterResult, ResultBeforeBlock),
)
