"""The games that the sweep adds for each rule setting that is on."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, pairwise, product

from grader._blackjack.game.cards import FACES, RANKS, Card, Deal, Hand
from grader._blackjack.game.plans import Plan, moves_for
from grader._blackjack.game.rules import Rules

_TENS = ("10", *FACES)
# Programs often have a copy of the dealer's turn for a double and for a split, so each meets the edges.
_DEALERS = (
    "10 7",
    "9 7 A",
    "A 6",
    "A 7",
    "2 3 4 9",
    "A 4 9 5",
    "A A 6",
    "J 5 6",
    "A Q",
    "10 6 6",
    "2 3 2 3 4 5",
)


def played_out(dealer: Hand, player: Hand, rules: Rules) -> Hand:
    """The hand cut or filled to where the dealer stands, so that the same case serves any settings."""
    rules = rules.against(rules.count(player))
    cards = (*dealer, *[Card("7")] * 3)
    return next(cards[:n] for n in range(2, len(cards) + 1) if not rules.dealer_draws(cards[:n]))


def casino_cases(rules: Rules) -> Iterator[Plan]:
    def hand(ranks: str) -> Hand:
        return tuple(Card(rules.rank(rank)) for rank in ranks.split())

    def game(player: str, dealer: str, moves: str = "", second: str = "", rounds: int = 1) -> Plan:
        deal = Deal(hand(player), played_out(hand(dealer), hand(player), rules), hand(second))
        return Plan(deal, tuple(moves.split()) or moves_for(deal, rules), rounds=rounds)

    if rules.aces == "1/11":
        for aces in ("A A", "A A A", "A A A A", "A 5 A", "A A 10", "A A 8 A 9", "5 A A 10", "A 2 A 3 A 9"):
            yield game(aces, "10 9")
            yield game("10 9", aces)
    if rules.ace_choice != "never":
        # One ace that fits is taken as 11, and several as 1. Either choice must decide the result.
        for player in ("A 8", "8 A", "3 5 A", "A A 7", "A 2 A 5"):
            yield game(player, "10 8")
    if rules.naturals:
        for ten, dealer in product(_TENS, ("6 5", "A K")):
            yield from (game(f"A {ten}", dealer), game(f"{ten} A", dealer))
    if rules.dealer_naturals:
        for ten, player in product(_TENS, ("10 9", "4 5")):
            yield from (game(player, f"A {ten}"), game(player, f"{ten} A"))
    if rules.deciding_21 == "free":
        # Where play may go on, only the result shows that a natural is better than another 21.
        for natural in ("A K", "10 A") if rules.naturals else ():
            yield from (game(natural, dealer) for dealer in ("7 6 8", "10 3 K"))
        for natural in ("A K", "10 A") if rules.dealer_naturals else ():
            yield from (game(player, natural) for player in ("7 6 8", "10 6 K"))
    if rules.hit_to_21 == "wins":
        for player, dealer in product(("10 5 6", "2 4 5 10"), ("7 6 8", "10 3 K", "A Q")):
            yield game(player, dealer)
    if rules.dealer_after_bust != "stops":
        # Both bust, with the player's count lower, equal and higher.
        for player, dealer in product(("10 6 6", "9 5 K"), ("8 4 Q", "J 3 Q")):
            yield game(player, dealer)
        yield game("10 4 9", "J 3 Q")
    if rules.double:
        for first, second in combinations_with_replacement(RANKS[:10], 2):
            opening = f"{first} {second}"
            if (first in ("A", second) or second == "10") and rules.count(hand(opening)) < 21:
                yield game(f"{opening} 9", "8 4 6", "double")
        for card, dealer in product(("2", "8", "9", "10"), ("10 9", "6 Q 8")):
            yield game(f"5 6 {card}", dealer, "double")
        for cards in ("7 5 9", "7 5 K", "A 6 3", "A 6 8", "5 5 A", "5 6 A"):
            yield game(cards, "10 4 5", "double")
        for dealer, card in product(_DEALERS, ("7", "K")):
            yield game(f"8 3 {card}", dealer, "double")
        yield game("5 6 9", "10 9", "pizza double")
        yield game("2 3 4", "10 9", "hit double stand")
    if rules.split:
        near_pairs = pairwise(RANKS[1:10])
        for first, second in (*((r, r) for r in RANKS[:9]), *product(_TENS, _TENS), *near_pairs, ("A", "9")):
            if "split" in rules.legal_moves([hand(f"{first} {second}")]):
                yield game(f"{first} {second} 7", "9 8" if first != "9" else "10 8", second="6")
            else:
                yield game(f"{first} {second}", "9 8" if second != "9" else "10 8", "split stand")
        # Each hand busts, loses, ties, wins or makes 21, against a dealer who stands or busts.
        endings = ("7 K", "9", "10", "5 7", "4 9")
        for first, second, dealer in product(endings, endings, ("6 2 Q", "6 J 6")):
            yield game(f"8 8 {first}", dealer, second=second)
        # Programs often have a copy of the turn for each hand, so each meets the edges and the aces.
        for cards in ("4 8", "5 9", "K 2", "K 4", "10 3", "A", "A 7", "A A 5", "A 4 7", "A 9 4"):
            yield from (game(f"8 8 {cards}", "10 4 5", second="9"), game("8 8 9", "10 4 5", second=cards))
        for first, second in (("5 9", "K 4"), ("A", "9 7"), ("9 7", "A")):
            yield game(f"8 8 {first}", "10 4 5", second=second)
        for dealer in _DEALERS:
            yield from (game("8 8 K", dealer, second="5 8"), game("8 8 5 8", dealer, second="K"))
        yield game("9 9", "10 7", "s stand")
        yield game("A A K", "10 9", second="Q")
        yield game("A A A 9", "10 9", second="5 8")
        yield game("2 2 3 3 4 4", "10 9", second="3 4 A 5")
        yield game("4 4 5", "10 9", "hit split stand")
        yield game("7 7 7", "10 9", "split split stand split stand", second="7")
        yield game("7 7 9", "10 9", "split pizza stand pizza stand", second="10")
        if rules.double:
            yield game("5 6 9", "10 9", "split double")
            yield game("7 7 4", "10 9", "split double stand double stand", second="3")
    if rules.rounds:
        for player in ("10 10", "10 7", "10 9", "10 7 8", "A K"):
            yield game(player, "10 9", rounds=2)
        yield game("10 9", "10 6 8", rounds=4)
        if rules.double:
            yield game("5 6 9", "10 9", "double", rounds=2)
        if rules.split:
            yield game("8 8 9", "10 8", second="10", rounds=2)
