"""A game to be played: its cards or its seed, and its moves."""

import re
from dataclasses import dataclass
from typing import cast

from grader._model.running import Lean

from .cards import RANKS, SUITS, Card, Deal, Hand
from .rules import BEST, Rules

_SUIT_BY_LETTER = {suit[0]: suit for suit in SUITS}


@dataclass(frozen=True)
class Plan:
    deal: Deal | None = None  # None: the program's own randomness decides
    moves: tuple[str, ...] = ()
    stand_at: int = 0  # once `moves` are used up, hit below this count and then stand
    seed: int = 0
    lean: Lean = "seed"
    rounds: int = 1
    bold: bool = False  # in every round, split any pair; in every other round, double
    only_deal: bool = False  # stop at the first move

    @property
    def size(self) -> tuple[int, int, int]:
        """What "smaller" means for games."""
        return self.rounds, len(self.deal.cards) if self.deal else 0, len(self.moves)

    @property
    def code(self) -> str:
        """A name that is safe in any shell and is enough to deal the game again."""
        if not self.deal:
            return f"{self.lean}-{self.seed}"
        hands = [self.deal.player, *([self.deal.second] if self.deal.second else []), self.deal.dealer]
        return "/".join("-".join(map(_card_code, hand)) for hand in hands)


def _card_code(card: Card) -> str:
    rank = card.rank if card.rank.isalnum() else str(abs(card.value))
    return rank + (card.suit[0] if card.suit in SUITS else "")


def from_code(code: str, rules: Rules) -> Plan | None:
    if match := re.fullmatch(r"(seed|high|low|top)-(\d{1,18})", code):
        return Plan(seed=int(match[2]), lean=cast(Lean, match[1]))
    hands = [_hand(part, rules) for part in code.split("/")]
    if len(hands) not in (2, 3) or not all(hands) or min(len(hands[0]), len(hands[-1])) < 2:
        return None
    deal = Deal(hands[0], hands[-1], hands[1] if len(hands) == 3 else ())
    return Plan(deal, moves_for(deal, rules))


def _hand(code: str, rules: Rules) -> Hand:
    matches = [re.fullmatch(r"(\d{1,3}|[AJQK])([DHSC]?)", card) for card in code.upper().split("-")]
    cards = [
        Card(rules.rank(match[1]) if match[1] in ("1", *RANKS) else match[1], _suit(match[2], rules))
        for match in matches
        if match
    ]
    return tuple(cards) if len(cards) == len(matches) else ()


def _suit(letter: str, rules: Rules) -> str:
    return _SUIT_BY_LETTER.get(letter.lower(), "") if rules.suits else ""


def moves_for(deal: Deal, rules: Rules) -> tuple[str, ...]:
    """The moves that take exactly the deal's cards."""

    def play(hand: Hand) -> tuple[str, ...]:
        hits = ("hit",) * (len(hand) - 2)
        return hits if rules.count(hand) > BEST or rules.ends_the_turn(hand) else (*hits, "stand")

    if not deal.second:
        return () if rules.natural(deal.player, deal.dealer) else play(deal.player)
    return ("split", *play(deal.player[:1] + deal.player[2:]), *play(deal.player[1:2] + deal.second))
