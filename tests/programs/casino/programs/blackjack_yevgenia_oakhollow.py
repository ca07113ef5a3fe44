# Yevgenia Oakhollow
from __future__ import annotations

import itertools
import random
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
SUITS = ("clubs", "diamonds", "hearts", "spades")
GREEN = "\033[32m"
RED = "\033[31m"
RESET = "\033[0m"
STAKE = 10
rng = random.Random()


class Card(NamedTuple):
    rank: str
    suit: str

    @property
    def low(self) -> int:
        return min(RANKS.index(self.rank) + 1, 10)

    @property
    def face(self) -> bool:
        return RANKS.index(self.rank) >= 10


class Result(Enum):
    BLACKJACK = "Blackjack, you won!"
    DEALER_BUST = "Dealer busts, you won!"
    WIN = "You won!"
    LOSS = "You lost!"


def best(cards: list[Card]) -> int:
    low = sum(card.low for card in cards)
    soft = low <= 11 and any(card.rank == "A" for card in cards)
    return low + 10 if soft else low


def fresh_deck() -> list[Card]:
    deck = [Card(*pair) for pair in itertools.product(RANKS, SUITS)]
    rng.shuffle(deck)
    return deck


@dataclass
class Table:
    deck: list[Card] = field(default_factory=fresh_deck)
    hands: list[list[Card]] = field(default_factory=list)
    dealer: list[Card] = field(default_factory=list)
    stake: int = STAKE

    def draw(self, number: int) -> list[Card]:
        return [self.deck.pop() for _ in range(number)]

    def render(self, hole: bool = True) -> None:
        lines = []
        for owner, hand in zip(("Your", "Your second"), self.hands):
            tidy = sorted(hand, key=lambda card: RANKS.index(card.rank))
            lines.append(f"{owner} hand: {[list(card) for card in tidy]}")
            lines.append(f"{owner} count: {best(hand)}")
        dealer = [list(card) for card in self.dealer]
        if hole:
            dealer[0] = ["?", "?"]
        lines.append(f"Dealer's hand: {dealer}")
        lines.append(f"Dealer's count: {best(self.dealer[1:] if hole else self.dealer)}")
        lines.append(f"Your bet: {self.stake * len(self.hands)}")
        lines.append(f"Number of cards in deck: {len(self.deck)}")
        print("\n".join(["-" * 36, *lines, "-" * 36]))


def splittable(a: Card, b: Card) -> bool:
    return a.rank == b.rank or (a.face and b.face)


def take_turns(table: Table) -> None:
    # A split appends to the list, so this loop reaches the new hand too.
    for hand in table.hands:
        while best(hand) <= 21:
            untouched = len(table.hands) == 1 and len(hand) == 2
            move = input("hit, stand, double or split > ").casefold().strip()
            if move == "stand":
                break
            if move == "hit":
                hand += table.draw(1)
            elif move == "double" and untouched:
                table.stake *= 2
                hand += table.draw(1)
                table.render()
                break
            elif move == "split" and untouched and splittable(*hand):
                moved = hand.pop()
                hand += table.draw(1)
                table.hands.append([moved, *table.draw(1)])
            else:
                print(f"{RED}Not now.{RESET}")
                continue
            table.render()


def compare(hand: list[Card], dealer: list[Card]) -> Result:
    if best(hand) > 21:
        return Result.LOSS
    if best(dealer) > 21:
        return Result.DEALER_BUST
    return Result.WIN if best(hand) >= best(dealer) else Result.LOSS


def play(table: Table) -> list[Result]:
    table.hands.append(table.draw(2))
    table.dealer += table.draw(2)
    table.render()
    if best(table.hands[0]) == 21:
        table.render(hole=False)
        return [Result.BLACKJACK if any(card.face for card in table.hands[0]) else Result.WIN]
    take_turns(table)
    if any(best(hand) <= 21 for hand in table.hands):
        while best(table.dealer) < 17:
            table.dealer += table.draw(1)
    table.render(hole=False)
    return [compare(hand, table.dealer) for hand in table.hands]


def main() -> int:
    chips = 100
    for number in itertools.count(1):
        print(f"Round {number}")
        table = Table()
        results = play(table)
        prefixes = ["First hand: ", "Second hand: "] if len(results) == 2 else [""]
        for prefix, result in zip(prefixes, results):
            lost = result is Result.LOSS
            print(f"{prefix}{RED if lost else GREEN}{result.value}{RESET}")
            chips += -table.stake if lost else table.stake
        print(f"Your chips: {chips}")
        if input("Play on? [yes/no] ").casefold().strip() != "yes":
            return 0


if __name__ == "__main__":
    raise SystemExit(main())
