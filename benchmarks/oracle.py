"""Decides whether a mutant really breaks the handout, sharing no code with the grader.

It runs the program thousands of times in one process, with random moves and real shuffles, and compares
each game with the one that the handout dictates for the cards shown. A change within the free choices,
such as another deal order or another prompt, is no break. Run it only on programs that you trust.

    python benchmarks/oracle.py classic|casino < program.py     prints why it is broken, or nothing
"""

import ast
import builtins
import io
import os
import random
import re
import signal
import sys
import time
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout, suppress

GAMES = 3000
SUITS = ("diamonds", "hearts", "spades", "clubs")
RESULTS = ("Blackjack, you won!", "Dealer busts, you won!", "You won!", "It's a tie!", "You lost!")
HIDDEN = ("?", "?")
BLOCK = re.compile(
    r"^-{36}\nYour hand: (\[.*\])\nYour count: (\d+)\n"
    r"(?:Your second hand: (\[.*\])\nYour second count: (\d+)\n)?"
    r"Dealer's hand: (\[.*\])\nDealer's count: (\d+)\n(?:Your bet: (\d+)\n)?"
    r"Number of cards in deck: (\d+)\n-{36}$",
    re.MULTILINE,
)
Hand = list[tuple[str, str]]


class Broken(BaseException):
    pass


def require(holds: object, what: str) -> None:
    if not holds:
        raise Broken(what)


class Game:
    """Stands in for `input`: checks what has been printed since the last call, and picks the next move."""

    def __init__(self, casino: bool, rng: random.Random, out: io.StringIO) -> None:
        self.casino, self.rng, self.out = casino, rng, out
        ranks = "A 2 3 4 5 6 7 8 9 10 J Q K" if casino else "1 2 3 4 5 6 7 8 9 10 10 10 10"
        self.deck = Counter((rank, suit) for rank in ranks.split() for suit in SUITS)
        self.chips, self.rounds, self.move = 100, rng.choice([1, 1, 2, 3]), "yes"
        self.shown: list[Hand] = []  # each round's cards
        self.new_round()

    def new_round(self) -> None:
        self.hands: list[Hand] = []
        self.dealer: Hand = []
        self.active, self.stake, self.stand_at = 0, 10, self.rng.choice([0, 12, 17, 19, 21])

    def count(self, hand: Hand) -> int:
        values = [{"A": 1, "?": 0}.get(r, 10) if not r.isdigit() else int(r) for r, _ in hand]
        return sum(values) + 10 * (self.casino and 1 in values and sum(values) <= 11)

    def blocks(self, text: str) -> list[tuple[list[Hand], Hand]]:
        found = []
        for first, count, second, count2, dealer, dealer_count, bet, left in BLOCK.findall(text):
            pairs = [(first, count), *([(second, count2)] if second else []), (dealer, dealer_count)]
            hands = [
                [(str(r), s.lower().removesuffix("s") + "s" * (s != "?")) for r, s in ast.literal_eval(h)]
                for h, _ in pairs
            ]
            cards = [card for hand in hands for card in hand]
            require([self.count(hand) for hand in hands] == [int(n) for _, n in pairs], "count")
            require(
                len(cards) + int(left) == 52 and Counter(c for c in cards if c != HIDDEN) <= self.deck, "deck"
            )
            require(bet == (str(self.stake * (len(hands) - 1)) if self.casino else ""), "bet")
            found.append((hands[:-1], hands[-1]))
        require(len(found) == text.count("Number of cards in deck"), "damaged block")
        return found

    def step(self, waiting: bool) -> str:
        text = re.sub(r"\x1b\[[\d;]*\w", "", self.out.getvalue())
        self.out.seek(0)
        self.out.truncate()
        if self.move == "no":
            require(not waiting and not BLOCK.search(text), "goes on after no")
            return ""
        blocks = self.apply(self.blocks(text))
        lines = [line for line in text.split("\n") if line.strip()]
        said = [line for line in lines if re.sub("^(First|Second) hand: ", "", line) in RESULTS]
        over = self.active == len(self.hands)
        on_21 = self.active == len(self.hands) - 1 and self.count(self.hands[-1]) == 21
        if not over and not (on_21 and said):
            require(waiting and not said, "turn ends early")
            require(all(self.same(b) and len(b[1]) == 2 for b in blocks), "cards change")
            require(
                all((b[1][0] == HIDDEN) == self.casino for b in [*blocks, ([], self.dealer)]), "hole card"
            )
            return self.choose()
        wanted = self.showdown(blocks)
        require(said == wanted, "result")
        if self.casino:
            self.chips += sum(self.stake * (-1 if "lost" in line else 1) for line in wanted)
            require(waiting and f"Your chips: {self.chips}" in lines, "chips or next round")
        else:
            require(not waiting and lines[-1] == wanted[0], "last line")
        self.rounds -= 1
        self.new_round()
        return "yes" if self.rounds else "no"

    def same(self, block: tuple[list[Hand], Hand]) -> bool:
        kept = Counter(card for card in self.dealer if card != HIDDEN) <= Counter(block[1])
        return kept and list(map(sorted, block[0])) == list(map(sorted, self.hands))

    def apply(self, blocks: list[tuple[list[Hand], Hand]]) -> list[tuple[list[Hand], Hand]]:
        """Take the block that shows the move, and return the others."""
        if self.move not in ("yes", "hit", "double", "split"):
            self.active += self.move == "stand"
            return blocks
        require(blocks, "no block")
        hands, dealer = blocks[0]
        if self.move == "yes":
            require(list(map(len, hands)) == [2] and len(dealer) == 2, "deal")
            self.shown.append(hands[0] + dealer)
            self.dealer, self.active = dealer, int(self.casino and self.count(hands[0]) == 21)
        else:
            sizes = (
                [2, 2]
                if self.move == "split"
                else [len(h) + (n == self.active) for n, h in enumerate(self.hands)]
            )
            old, new = (Counter(card for hand in these for card in hand) for these in (self.hands, hands))
            require(list(map(len, hands)) == sizes and old <= new, "draw")
            require(self.move != "split" or all(set(hand) & set(old) for hand in hands), "split")
            require(self.move == "double" or len(dealer) == 2, "dealer draws early")
            self.shown[-1] += list(new - old)
            self.active += self.move == "double" or self.count(hands[self.active]) > 21
            require(self.active == len(hands) or dealer[0] == self.dealer[0] or not self.casino, "hole card")
        self.hands = hands
        return blocks[(self.move != "double" or len(blocks) > 1) :]

    def showdown(self, blocks: list[tuple[list[Hand], Hand]]) -> list[str]:
        require(all(map(self.same, blocks)), "cards change")
        totals = list(map(self.count, self.hands))
        natural = self.move == "yes" and self.casino
        dealer = blocks[-1][1] if blocks else self.dealer
        if natural or min(totals) > 21:
            require(len(dealer) == 2, "dealer draws for nothing")
        else:
            require(
                blocks and HIDDEN not in dealer and all(len(b[1]) == 2 for b in blocks[:-1]), "final block"
            )
            opening = dealer[:2] if self.casino else self.dealer
            drawn = Counter(dealer) - Counter(opening)
            require(self.count(dealer) >= 17, "dealer stops")
            before_last = (self.count(list((Counter(dealer) - Counter([card])).elements())) for card in drawn)
            require(not drawn or (self.count(opening) < 17 and min(before_last) < 17), "dealer draws")
            self.shown[-1] += list(drawn)
        if natural:
            return [RESULTS[0 if any(rank in "JQK" for rank, _ in self.hands[0]) else 2]]
        house = self.count(dealer)
        tie = 2 if self.casino else 3
        picks = [
            4 if t > 21 else 1 if house > 21 else 2 if t > house else 4 if t < house else tie for t in totals
        ]
        names = ["First hand: ", "Second hand: "] if len(picks) == 2 else [""]
        return [name + RESULTS[pick] for name, pick in zip(names, picks, strict=True)]

    def choose(self) -> str:
        hand, roll = self.hands[self.active], self.rng.random()
        if roll < 0.1:
            return self.rng.choice(["pizza", "", "7", "  ", "été"])
        if self.casino and self.count(hand) < 21:
            first = len(self.hands) == 1 and len(hand) == 2
            pair = first and (hand[0][0] == hand[1][0] or {hand[0][0], hand[1][0]} <= set("JQK"))
            if roll < (0.9 if pair else 0.25):
                return "split" if pair else "illegal split"
            if roll > 0.85:
                self.stake *= 1 + first
                return "double" if first else "illegal double"
        return "hit" if self.count(hand) < self.stand_at else "stand"

    def input(self, prompt: str = "") -> str:
        self.move = self.step(waiting=True)
        return self.move.removeprefix("illegal ")


def low_cards_first(shuffle, rng: random.Random):  # type: ignore[no-untyped-def]
    """A shuffle that puts small cards at both ends: a possible order, and the way to long hands."""

    def biased(cards: list[object]) -> None:
        shuffle(cards)
        cards.sort(
            key=lambda card: bool(re.search(r"\b[A123]\b", repr(card))) * -rng.random() - rng.random() / 2
        )
        cards[:] = cards[::2] + cards[1::2][::-1]

    return biased


def why_broken(source: str, casino: bool) -> str:
    def time_up(*_: object) -> None:
        print("hangs", file=sys.__stdout__, flush=True)
        os._exit(0)

    code, rng, shuffle = compile(source, "mutant", "exec"), random.Random(1), random.shuffle
    random.seed(2)
    signal.signal(signal.SIGPROF, time_up)
    time.sleep = os.system = lambda _: 0  # type: ignore[assignment]
    fair: list[list[Hand]] = []
    for number in range(GAMES):
        out = io.StringIO()
        game = Game(casino, rng, out)
        builtins.input = game.input  # type: ignore[assignment]
        sys.stdin = io.StringIO()
        random.shuffle = shuffle if number % 3 else low_cards_first(shuffle, rng)  # type: ignore[assignment]
        signal.setitimer(signal.ITIMER_PROF, 0.5)
        try:
            with redirect_stdout(out), redirect_stderr(out), suppress(SystemExit):
                exec(code, {"__name__": "__main__"})
            game.step(waiting=False)
        except (Broken, Exception) as error:
            return f"{type(error).__name__}: {error}"[:80]
        fair += [game.shown] * (number % 3 > 0)
    for place in range(1 + casino):
        rounds = [shown[place] for shown in fair if len(shown) > place]
        if len({tuple(cards[:4]) for cards in rounds}) < len(rounds) / 2:
            return "deals repeat"
        if set(game.deck) - {card for cards in rounds for card in cards}:
            return "a card never comes up"
    return ""


if __name__ == "__main__":
    print(why_broken(sys.stdin.read(), sys.argv[1] == "casino"))
