"""The situations that put each rule to the test. A rule passes only when all of its own were seen to hold.

Each list keeps to what its rule is about, so that one bug does not put another rule out of reach, and each
situation is common enough for a few hundred random games to meet. The referee may also record finer ones,
which tell how often a mistake spoils a game but are not required.
"""

from collections.abc import Collection
from functools import lru_cache

from grader._blackjack.game.cards import Hand
from grader._blackjack.game.rules import BEST, Outcome, Rules
from grader._blackjack.game.spec import Spec
from grader._model.faults import Situation

RUNS_DEAL = Situation("runs", "the deal")
RUNS_HIT = Situation("runs", "a hit")
RUNS_TO_END = Situation("runs", "coming to an end")
RUNS_BUST = Situation("runs", "a bust")
RUNS_DEALER_STANDS = Situation("runs", "a dealer who need not draw")
RUNS_DEALER_DRAWS = Situation("runs", "a dealer who must draw")
RUNS_DEALER = Situation("runs", "the dealer's turn")
WHOLE_DECK = Situation("deck", "all the cards")
SHUFFLE = Situation("shuffle", "many deals")
TWO_EACH = Situation("deal", "two cards each")
DECK_AFTER_DEAL = Situation("deal", "the deck after the deal")
DECK_AFTER_DRAW = Situation("deal", "the deck after a draw")
COUNT_OF_TWO = Situation("count", "your two cards")
DEALER_COUNT = Situation("count", "the dealer's cards")
COUNT_OF_MORE = Situation("count", "three cards or more")
ACE_AS_11 = Situation("aces", "an ace as 11")
ACE_AS_1 = Situation("aces", "an ace as 1")
SEVERAL_ACES = Situation("aces", "two aces")
ACE_CHOSEN = Situation("aces", "choosing an ace's value")
BLOCK_FORMAT = Situation("status", "the format")
FIRST_BLOCK = Situation("status", "a block after the deal")
HIT_BLOCK = Situation("status", "a block after a hit")
FINAL_BLOCK = Situation("status", "a block after the dealer's turn")
HOLE_DOWN = Situation("hole-card", "the card face down")
HOLE_COUNT = Situation("hole-card", "the count beside it")
HOLE_TURNED = Situation("hole-card", "the card turned over")
ACE_AND_FACE = Situation("naturals", "an ace and a face")
ACE_AND_TEN = Situation("naturals", "an ace and a 10")
DEALER_NATURAL = Situation("naturals", "21 on the dealer's first two cards")
NO_NATURAL = Situation("naturals", "a deal of less than 21")
FIRST_PROMPT = Situation("player-turn", "asking after the deal")
HIT = Situation("player-turn", "a hit")
NEXT_PROMPT = Situation("player-turn", "asking after a hit")
STAND = Situation("player-turn", "standing")
STOPS_ON_21 = Situation("player-turn", "a hit to 21")
BAD_WORD = Situation("bad-input", "a word that is no move")
BAD_BLANK = Situation("bad-input", "an empty line")
HIT_TO_LESS = Situation("player-bust", "a hit to 20 or less")
HIT_TO_21 = Situation("player-bust", "a hit to 21")
HIT_TO_22 = Situation("player-bust", "a hit to 22")
HIT_TO_MORE = Situation("player-bust", "a hit to 23 or more")
DOUBLE = Situation("double", "a double")
LATE_DOUBLE = Situation("double", "a double after a hit")
SPLIT_DOUBLE = Situation("double", "a double after a split")
SPLIT_PAIR = Situation("split", "a pair")
SPLIT_FACES = Situation("split", "two different faces")
SPLIT_REFUSED = Situation("split", "a split that is not allowed")
SPLIT_HITS = (Situation("split", "a hit on the first hand"), Situation("split", "a hit on the second hand"))
SPLIT_PLAYED = Situation("split", "both hands played")
DEALER_WAITS = Situation("dealer-turn", "during your turn")
DEALER_LEVEL = Situation("dealer-turn", "the dealer level with you")
PLAYER_BUSTS = Situation("outcome", "you going bust")
BOTH_BUST = Situation("outcome", "both sides going bust")
WINNING_21 = Situation("outcome", "a hit to 21")
NO_RESULT_YET = Situation("outcome", "during your turn")
AN_ENDING = Situation("outcome", "an ending after your turn")
LAST_LINE = Situation("final-line", "an exact result as the last line")
BET = Situation("bet", "the bet")
CHIPS_WON = Situation("bet", "chips after a win")
CHIPS_LOST = Situation("bet", "chips after a loss")
NEW_ROUND = Situation("rounds", "playing again")
LAST_ROUND = Situation("rounds", "stopping")

_LOW_TOTALS = 11  # these are rare one by one, so they count as one
_RESULTS = {
    outcome: Situation("outcome", name)
    for outcome, name in {
        "dealer_bust": "the dealer going bust",
        "win": "a higher count",
        "tie": "equal counts",
        "loss": "a lower count",
    }.items()
}


def after_hit(count: int) -> Situation:
    if count < BEST:
        return HIT_TO_LESS
    return {BEST: HIT_TO_21, BEST + 1: HIT_TO_22}.get(count, HIT_TO_MORE)


def natural(outcome: Outcome) -> Situation:
    return ACE_AND_FACE if outcome == "blackjack" else ACE_AND_TEN


def result(hand: Hand, dealer: int, rules: Rules) -> Situation:
    player = rules.count(hand)
    if rules.wins_by_hitting(hand):
        return WINNING_21
    if min(player, dealer) > BEST and rules.dealer_after_bust == "plays":
        return BOTH_BUST
    return compared(player, dealer)


def compared(player: int, dealer: int) -> Situation:
    return PLAYER_BUSTS if player > BEST else _RESULTS[Rules().outcome(player, dealer)]


def dealer_choice(hand: Hand, player: int, rules: Rules) -> Situation:
    """Whether to draw on this hand, against this count."""
    count = rules.count(hand)
    return _dealer_on(count, count > player, count == rules.dealer_stands_on and rules.is_soft(hand))


@lru_cache(maxsize=64)
def dealer_took(cards: int) -> Situation:
    """A whole turn of the dealer's. It is never required, and keeps a message from saying "never" wrongly."""
    return Situation("dealer-turn", f"a turn of {cards} cards")


def most_dealer_draws(held: Collection[Situation]) -> int:
    return max((cards for cards in range(BEST) if dealer_took(cards) in held), default=0)


@lru_cache(maxsize=256)
def _dealer_on(count: int, ahead: bool, soft: bool = False) -> Situation:
    if count <= _LOW_TOTALS:
        return Situation("dealer-turn", f"the dealer on {_LOW_TOTALS} or less")
    if count >= BEST:
        return Situation("dealer-turn", f"the dealer on {BEST} or more")
    if soft:
        return Situation("dealer-turn", f"the dealer on a soft {count}")
    return Situation("dealer-turn", f"the dealer on {count} and {'ahead' if ahead else 'not ahead'}")


@lru_cache
def required(spec: Spec) -> tuple[Situation, ...]:
    """For every rule that applies and is judged by playing."""
    rules = spec.rules
    found = [RUNS_DEAL, WHOLE_DECK, SHUFFLE, TWO_EACH, DECK_AFTER_DEAL, COUNT_OF_TWO, FIRST_BLOCK]
    if not (rules.deal_only and rules.hole_card):
        found.append(DEALER_COUNT)
    found += [ACE_AS_11, SEVERAL_ACES, HOLE_DOWN, HOLE_COUNT, BET, BLOCK_FORMAT]
    if not rules.deal_only:
        found += [RUNS_HIT, DECK_AFTER_DRAW, COUNT_OF_MORE, ACE_AS_1, HIT_BLOCK, FINAL_BLOCK, HOLE_TURNED]
        found += [RUNS_DEALER, RUNS_TO_END]
        found += [ACE_AND_FACE, ACE_AND_TEN, NO_NATURAL, FIRST_PROMPT, HIT, NEXT_PROMPT, STAND]
        found += [BAD_WORD, BAD_BLANK, HIT_TO_LESS, HIT_TO_21, HIT_TO_22, HIT_TO_MORE, DOUBLE, LATE_DOUBLE]
        found += [SPLIT_PAIR, SPLIT_REFUSED, *SPLIT_HITS, SPLIT_PLAYED]
        found += [
            _dealer_on(count, ahead) for count in range(_LOW_TOTALS, BEST + 1) for ahead in (True, False)
        ]
        found += [PLAYER_BUSTS, *_RESULTS.values(), LAST_LINE, NEW_ROUND, LAST_ROUND]
        if rules.split:
            found.append(SPLIT_DOUBLE)
        if rules.ranks:
            found.append(SPLIT_FACES)
        if rules.dealer_chases:
            found.append(DEALER_LEVEL)
        elif rules.aces == "1/11":
            found.append(_dealer_on(rules.dealer_stands_on, True, soft=True))
        if rules.ace_choice == "asked":
            found.append(ACE_CHOSEN)
        if rules.chips:
            found += [CHIPS_WON, CHIPS_LOST]
        if rules.dealer_naturals:
            found.append(DEALER_NATURAL)
        if rules.dealer_after_bust == "plays":
            found.append(BOTH_BUST)
        if rules.hit_to_21 != "free":
            found.append(WINNING_21 if rules.hit_to_21 == "wins" else STOPS_ON_21)
    if rules.blackjack == "any" or not rules.ranks:  # every natural has the same result
        never = ACE_AND_TEN if rules.blackjack == "any" else ACE_AND_FACE
        found = [situation for situation in found if situation != never]
    unshowable = _unshowable(spec) | {_RESULTS[outcome] for outcome in rules.never_by_counts}
    return tuple(s for s in dict.fromkeys(found) if spec.applies(s.rule) and s not in unshowable)


def _unshowable(spec: Spec) -> set[Situation]:
    """Those that the assignment's own lines give no sight of."""
    shows, hidden = spec.shows, spec.rules.hole_card
    seen_by = {
        DECK_AFTER_DEAL: shows("deck", "deal"),
        DECK_AFTER_DRAW: shows("deck", "hit", "final"),
        COUNT_OF_TWO: shows("player_count", "deal", "final"),
        DEALER_COUNT: shows("dealer_count", "final") or (not hidden and shows("dealer_count", "deal")),
        HOLE_COUNT: shows("dealer_count", "deal", "hit"),
        BET: shows("bet"),
    }
    of_more = shows("player_count", "hit", "final") or shows("dealer_count", "final")
    seen_by |= dict.fromkeys((COUNT_OF_MORE, ACE_AS_1), of_more)
    seen_by[BLOCK_FORMAT] = spec.wording == "exact"
    return {situation for situation, seen in seen_by.items() if not seen}
