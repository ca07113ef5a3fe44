"""Gives each spot in a program's output the meaning that its values agree with, game after game.

The player's cards are known by now. The dealer's are the others: those that hold its face-up card, and those
that are new. A meaning need only fit most games, so that a program which is sometimes wrong is still read.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader._blackjack.game.cards import Hand, has_unseen, without
from grader._blackjack.game.dialect import Meaning, Spot
from grader._blackjack.game.rules import BEST, DECK_SIZE, USUAL_STAND
from grader._blackjack.transcript.own_lines import LONGEST_HAND
from grader._blackjack.transcript.spots import Value, meaning_at, widenings

from .players_hand import Held, PlayersHand
from .samples import SampleGame, SampleTurn, totals, varies, varying_spots

Meanings = Mapping[Spot, Meaning]
# The share of games that a meaning must fit. Of several that do, the first is taken.
_NEEDED: dict[Meaning, float] = {
    **dict.fromkeys(("player_hand", "player_new", "player_total", "player_count", "dealer_hand"), 0.7),
    "dealer_card": 0.95,
    "dealer_count": 0.7,
    "repeat": 0.95,
    "deck": 0.7,
    "dealer_new": 0.95,
    "dealer_total": 0.85,
}
_WHOLE_HANDS = ("player_hand", "dealer_hand")
_FEWEST, _FEWEST_FOR_A_HAND = 8, 3  # games; a single card or a number may agree by chance
# A spot with fewer or lower values is counting something, such as the cards or the chips.
_FEWEST_KINDS, _HIGH_CARD = 4, 7
_DEALERS_TOTALS = range(4, 32)
_HIDDEN_POINTS = range(1, 12)  # that a card adds which is never shown
_ROUNDS = 3


class _Vote(NamedTuple):
    value: Value
    fits: frozenset[Meaning]


def find_meanings(games: Sequence[SampleGame], player: PlayersHand) -> Meanings:
    followed = [(game, held) for game in games if (held := player.follow(game))]
    meanings = _decide([vote for game, held in followed for vote in _votes(game, held, {}, None)])
    up = _face_up_spot(followed, meanings)
    # Each round follows the dealer's cards by what the round before has found.
    for _ in range(_ROUNDS):
        earlier = meanings
        meanings = _decide([vote for game, held in followed for vote in _votes(game, held, earlier, up)])
        if meanings == earlier:
            break
    return meanings


def _face_up_spot(followed: Sequence[tuple[SampleGame, list[Held]]], meanings: Meanings) -> Spot | None:
    """The first at which the deal shows other cards than the player's, and which the dealer's hand holds."""
    deals = [game.turns[0] for game, _ in followed]
    spots = [
        spot
        for spot, values in varying_spots(deals).items()
        if not (meaning_at(spot, meanings) or "").startswith(("player", "repeat"))
        if _are_cards(values) and max(len(value.cards) for value in values) <= LONGEST_HAND
    ]

    def is_held_at_the_end(spot: Spot) -> bool:
        pairs = [
            (game.turns[0].at(spot), game.turns[-1])
            for game, _ in followed
            if game.turns[-1].after == "stand"
        ]
        held = sum(any(_holds(later, up.cards) for later in last.values) for up, last in pairs if up)
        return held > 0.7 * len(pairs)

    return max(spots, key=is_held_at_the_end, default=None)


def _holds(value: Value, cards: Hand) -> bool:
    return len(value.cards) > 1 and not without(cards, value.cards)


def _are_cards(values: Sequence[Value]) -> bool:
    points = {card.value for value in values for card in value.cards}
    is_a_spread = len(points) >= _FEWEST_KINDS and max(points) >= _HIGH_CARD
    return is_a_spread and sum(bool(value.cards) for value in values) > 0.95 * len(values)


def _votes(game: SampleGame, held: Sequence[Held], known: Meanings, up_spot: Spot | None) -> Iterator[_Vote]:
    """For each value, all that it could mean."""
    face_up = game.turns[0].at(up_spot) if up_spot else None
    up: Hand = face_up.cards if face_up else ()
    dealer: Hand = ()
    shown_last = (v.cards for v in game.turns[-1].values if meaning_at(v.spot, known) == "dealer_hand")
    last_hand = max(shown_last, key=len, default=())
    for turn, player in zip(game.turns, held, strict=False):
        hands = _dealers_hands(turn, dealer, known, face_up)
        for index, value in enumerate(turn.values):
            fits = _of_the_player(value, player, turn)
            fits |= _of_the_dealer(value, up, hands[index:], up_spot)
            if turn.goes_on:
                fits.discard("dealer_total")
            if turn.goes_on and last_hand and without(value.cards, last_hand):
                fits.discard("dealer_new")  # the dealer never came to hold it
            if turn.goes_on and len(hands[-1]) == 1 and last_hand and value.number in totals(last_hand[:2]):
                fits.add("dealer_count")  # it gives the hidden card away
            on_the_table = len(player.hand) + max(2, len(hands[-1]))
            if (
                value.number
                and value.number > DECK_SIZE / 2
                and (value.number + on_the_table) % DECK_SIZE == 0
            ):
                fits.add("deck")
            yield _Vote(value, frozenset(fits))
        dealer = hands[-1]


def _dealers_hands(turn: SampleTurn, dealer: Hand, known: Meanings, face_up: Value | None) -> list[Hand]:
    """The dealer's cards before each value of the turn, and after the last."""
    hands = [dealer]
    for value in turn.values:
        meaning = meaning_at(value.spot, known)
        if value is face_up or (meaning in ("dealer_hand", "dealer_card") and len(value.cards) > 1):
            dealer = value.cards
        elif meaning == "dealer_new":
            dealer += value.cards
        hands.append(dealer)
    return hands


def _of_the_player(value: Value, player: Held, turn: SampleTurn) -> set[Meaning]:
    fits: set[Meaning] = set()
    hand, cards = player.hand, value.cards
    if value in player.told_by and player.showing != "hand":
        fits.add("player_new" if player.showing == "new" else "player_total")
    if sorted(cards) == sorted(hand):
        fits.add("player_hand")
    is_spelt_out = has_unseen(hand) and len(cards) == len(hand) and totals(hand)[0] in totals(cards)
    if is_spelt_out or (cards and not without(cards, hand)):
        fits.add("repeat")
    if value.number is not None and BEST - value.number in totals(hand):
        fits.add("repeat")  # how far it falls short
    if value.number in totals(hand):
        fits |= {"repeat"} if _is_one_of_two_totals(value, turn) else {"repeat", "player_count"}
    return fits


def _is_one_of_two_totals(value: Value, turn: SampleTurn) -> bool:
    """As in "7 or 17", where neither is the count."""
    beside = (other.number for other in turn.values if other.line == value.line and other.number)
    return any(abs(number - (value.number or 0)) == 10 for number in beside)


def _of_the_dealer(value: Value, up: Hand, hands: Sequence[Hand], up_spot: Spot | None) -> set[Meaning]:
    """`hands` is the dealer's cards just before this value, and from then on."""
    fits: set[Meaning] = set()
    before, cards = hands[0], value.cards
    if 1 < len(cards) <= LONGEST_HAND and not without(up, cards):
        fits |= {"dealer_hand", "dealer_card"}
    if (
        len(cards) == 1
        and cards == up
        and (value.number is None or (up_spot and value.spot[2:4] == up_spot[2:4]))
    ):
        fits.add("dealer_card")
    if 0 < len(cards) <= LONGEST_HAND:
        fits.add("dealer_new")
    if (cards and not without(cards, before)) or (len(before) == 1 and value.number in totals(before)):
        fits.add("repeat")
    # A count may stand above the cards that it counts.
    following = next((hand for hand in hands[2:] if hand != hands[1]), before)
    if any(len(hand) > 1 and value.number in totals(hand) for hand in (before, following)):
        fits |= {"dealer_count", "dealer_total"}
    is_unfinished = len(hands[-1]) < 2 or totals(hands[-1])[-1] < USUAL_STAND
    has_one_more = bool(before) and (value.number or 0) - totals(before)[0] in _HIDDEN_POINTS
    if (is_unfinished or has_one_more) and value.spot.after != "deal" and value.number in _DEALERS_TOTALS:
        fits.add("dealer_total")
    return fits


def _decide(votes: Sequence[_Vote]) -> Meanings:
    """A loose description of a spot has a meaning only if no closer one has another."""
    at_spot: dict[Spot, list[_Vote]] = defaultdict(list)
    for vote in votes:
        at_spot[vote.value.spot].append(vote)
    ballots: dict[Spot, list[_Vote]] = defaultdict(list)
    for spot, own in at_spot.items():
        for wider in widenings(spot):
            ballots[wider] += own
    meanings = {spot: meaning for spot, own in ballots.items() if (meaning := _winner(own))}
    for spot in [spot for spot, meaning in meanings.items() if meaning == "deck"]:
        anywhere = ballots[Spot(None, None, spot.shape, spot.slot, None)]
        if not varies(vote.value for vote in anywhere) or _winner(anywhere) != "deck":
            meanings[spot] = "nothing"  # such as 100 chips, which with four cards would make two decks
    disputed = set()
    for spot in at_spot:
        closer = None
        for wider in widenings(spot):
            meaning = meanings.get(wider)
            if closer and meaning != closer and {meaning, closer} != {"dealer_card", "dealer_hand"}:
                disputed.add(wider)
            if meaning not in ("nothing", "unclear"):
                closer = closer or meaning
    agreed = {spot: meaning for spot, meaning in meanings.items() if spot not in disputed}
    return _counts_of_one_card_or_more(agreed) | agreed


def _counts_of_one_card_or_more(meanings: Meanings) -> dict[Spot, Meaning]:
    """A dealer's line may count its face-up card, and later its hand. At a rare moment it could be either."""
    headed: dict[Spot, set[Meaning]] = defaultdict(set)
    for spot, meaning in meanings.items():
        if spot.heading:
            headed[spot._replace(after=None, repeats=None)].add(meaning)
    return {spot: "repeat" for spot, found in headed.items() if found == {"repeat", "dealer_count"}}


def _winner(votes: Sequence[_Vote]) -> Meaning | None:
    """None if there are too few to tell."""
    values = [vote.value for vote in votes]
    for meaning, share in _NEEDED.items():
        if len(votes) < (_FEWEST_FOR_A_HAND if meaning in _WHOLE_HANDS else _FEWEST):
            continue
        if sum(meaning in vote.fits for vote in votes) >= share * len(votes) and _is_likely(meaning, values):
            return meaning
    if len(votes) < _FEWEST:
        return None
    return "unclear" if varies(values) else "nothing"


def _is_likely(meaning: Meaning, values: Sequence[Value]) -> bool:
    if meaning == "deck":
        return True  # it is the same after every deal
    return varies(values) and (meaning != "dealer_new" or _are_cards(values))
