"""Says what a program's failing games have in common: the pattern, not the instance.

The failing games cannot show that something always or never happens. That is said only if no other game
shows the opposite.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from grader._blackjack.game.cards import SUITS, Card
from grader._blackjack.game.rules import BEST, Outcome
from grader._blackjack.referee import faults, situations
from grader._model.faults import Crashed, Fault, Situation
from grader._source import only

STANDS_ON = "{stands_on}"  # the caller fills it in

_T = TypeVar("_T")
Held = Collection[Situation]  # those that went right in some game
_Describe = Callable[[Sequence[Any], Held], str | None]

_PATTERNS: dict[type[Fault], _Describe] = {}
_GAMES: dict[Outcome | None, str] = {
    "tie": "Ties",
    "win": "Wins",
    "loss": "Losses",
    "dealer_bust": "Dealer busts",
    "blackjack": "Blackjacks",
}


# Each of these messages says that something does not work, which it does wherever its situation holds.
_DENIED: dict[type[Fault], Situation] = {
    faults.OpeningSize: situations.TWO_EACH,
    faults.NoOpeningBlock: situations.FIRST_BLOCK,
    faults.NoBlockAfterCard: situations.HIT_BLOCK,
    faults.NoFinalBlock: situations.FINAL_BLOCK,
    faults.NoPrompt: situations.FIRST_PROMPT,
    faults.HitIgnored: situations.HIT,
    faults.HitMany: situations.HIT,
    faults.StandAsks: situations.STAND,
    faults.StandDraws: situations.STAND,
    faults.BadInputDraws: situations.BAD_WORD,
    faults.BadInputEnds: situations.BAD_WORD,
    faults.HoleNeverTurned: situations.HOLE_TURNED,
    faults.DoubleIgnored: situations.DOUBLE,
    faults.SplitIgnored: situations.SPLIT_PAIR,
    faults.SplitCutShort: situations.SPLIT_PLAYED,
}


def headline(usual: str, found: Sequence[Fault], held: Held) -> str:
    """A sharper message than the kind's `usual` one, if these faults allow it. It is true of the first."""
    if not found:
        return usual
    kind = type(found[0])
    if kind in _PATTERNS and (sharper := _PATTERNS[kind](found, held)):
        return sharper
    return _at_times(usual) if _DENIED.get(kind) in held else usual


def _at_times(message: str) -> str:
    return f"In some games, {message[0].lower()}{message[1:]}"


def _pattern(*kinds: type[Fault]) -> Callable[[_Describe], _Describe]:
    def register(describe: _Describe) -> _Describe:
        _PATTERNS.update(dict.fromkeys(kinds, describe))
        return describe

    return register


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]])) or "no cards"


def describe_cards(cards: Iterable[Card]) -> str:
    """Whole suits and ranks by name, and the rest one by one."""
    left, parts = set(cards), []
    for suit in sorted({card.suit for card in left} - {""}):
        if sum(card.suit == suit for card in left) >= 10:
            parts.append(f"the {suit}")
            left = {card for card in left if card.suit != suit}
    for rank in dict.fromkeys(card.rank for card in sorted(left, key=lambda card: (card.value, card))):
        same = sorted(card for card in left if card.rank == rank)
        parts += (
            [f"the {rank}s"]
            if len(same) >= len(SUITS) or not same[0].suit
            else [f"the {card}" for card in same]
        )
    return listed(parts if len(parts) <= 5 else [*parts[:4], "others"])


def deck_difference(deck: Sequence[Card], right: Sequence[Card]) -> str:
    has, wanted = Counter(deck), Counter(right)
    missing, extra = wanted - has, has - wanted
    problems = [
        ("has no {}", [card for card in missing if card not in has]),
        ("has too few of {}", [card for card in missing if card in has]),
        ("has too many of {}", [card for card in extra if card in wanted]),
        ("should have no {}", [card for card in extra if card not in wanted]),
    ]
    said = [words.format(describe_cards(cards)) for words, cards in problems if cards]
    return ", and ".join(
        text.replace("the ", "").replace(" and ", " or ") if " no " in text else text for text in said
    )


def _shared(values: Iterable[_T]) -> _T | None:
    """The value that every failing game has, if there is one."""
    return only(set(values))


@_pattern(faults.DealerOverdraws)
def _overdraws(found: Sequence[faults.DealerOverdraws], held: Held) -> str | None:
    # Where a hand is shown sorted, the total that it drew on is a guess, so a few may be off.
    total, times = Counter(f.total for f in found).most_common(1)[0]
    if times >= 0.8 * len(found) and found[0].total == total:
        return f"Your dealer takes a card on {'a soft' if all(f.soft for f in found) else 'exactly'} {total}."
    if sum(f.total == f.player for f in found) >= 0.8 * len(found) and found[0].total == found[0].player:
        return f"Your dealer keeps drawing at {STANDS_ON} or more when level with you."
    if all(f.total <= f.player for f in found):
        return f"Your dealer keeps drawing at {STANDS_ON} or more while not ahead of you."
    if situations.dealer_took(0) not in held:
        return f"Your dealer always takes a card, even on {STANDS_ON} or more."
    return None


@_pattern(faults.DealerStops)
def _stops(found: Sequence[faults.DealerStops], held: Held) -> str | None:
    draws = _shared(f.draws for f in found)
    if len(found) > 3 and (player := _shared(f.player for f in found)):
        return f"Your dealer stops below {STANDS_ON} when you have {player}."
    is_the_most = draws == situations.most_dealer_draws(held)
    if draws and is_the_most:
        return f"Your dealer never takes more than {draws} {'card' if draws == 1 else 'cards'}."
    if total := _shared(f.total for f in found):
        return f"Your dealer stands on {'a soft ' if all(f.soft for f in found) else ''}{total}."
    if all(f.total > f.player for f in found):
        return f"Your dealer stops below {STANDS_ON} once ahead of you."
    if all(f.total >= f.player for f in found):
        return f"Your dealer stops below {STANDS_ON} once it has caught up with you."
    return "Your dealer does not draw." if is_the_most else None


class _Games(NamedTuple):
    """The games that go wrong."""

    name: str | None  # such as "Ties"
    when: str  # the totals that it takes


def _games(found: Sequence[faults.AboutResult], held: Held) -> _Games:
    player, dealer = _shared(f.player for f in found), _shared(f.dealer for f in found)
    name = _GAMES.get(_shared(f.outcome for f in found))
    if all(f.player > BEST for f in found):
        name, dealer = "Your busts", None
    elif all(f.player == f.dealer and f.outcome != "blackjack" for f in found):
        name = "Ties"
    if player and dealer:
        return _Games(name, f" when you have {player} and the dealer has {dealer}")
    if player:
        return _Games(name, f" when you have {player}")
    if dealer:
        return _Games(name, f" when the dealer has {dealer}")
    if name and situations.compared(found[0].player, found[0].dealer) in held:
        name = f"Some of {name.lower()}" if name.startswith("Your") else f"Some {name.lower()}"
    return _Games(name, "")


@_pattern(faults.WrongResult)
def _wrong_result(found: Sequence[faults.WrongResult], held: Held) -> str:
    games, when = _games(found, held)
    said = _GAMES.get(_shared(f.meaning for f in found))
    if any(f.meaning == f.outcome for f in found):  # the right outcome, by another result's line
        return f"The wrong line announces the result{when}."
    if games and said:
        return f"{games} are announced as {said.lower()}{when}."
    if {(f.outcome, f.meaning) for f in found} == {("win", "loss"), ("loss", "win")}:
        swapped = "Wins and losses are announced the wrong way round."
        is_partly_right = any(situations.compared(f.player, f.dealer) in held for f in found)
        return _at_times(swapped) if is_partly_right else swapped
    if said:
        return f"Your program wrongly says `{found[0].printed[:60]}`{when}."
    return f"{games} get the wrong result{when}." if games else f"The wrong result is announced{when}."


@_pattern(faults.NoResult)
def _no_result(found: Sequence[faults.NoResult], held: Held) -> str | None:
    games, when = _games(found, held)
    return f"{games} end with no result{when}." if games else None


@_pattern(faults.WrongCount)
def _count(found: Sequence[faults.WrongCount], held: Held) -> str:
    owners = {"your": "Your count", "the dealer's": "The dealer's count"}
    whose = owners.get(_shared(f.whose for f in found) or "", "A count")
    shortest = min(len(f.hand) for f in found)
    rank = only(set.intersection(*({card.rank for card in f.hand} for f in found)))
    if all(f.stale for f in found):
        return f"{whose} is not brought up to date after a new card."
    if rank and len(found) > 8 and rank != "?":
        return f"{whose} goes wrong when the hand has {'an ace' if rank in '1A' else f'a {rank}'}."
    if shortest > 2:
        return f"{whose} goes wrong once the hand has {shortest} cards."
    return f"{whose} does not match the hand."


@_pattern(faults.AceCount)
def _ace_count(found: Sequence[faults.AceCount], held: Held) -> str | None:
    if all(f.aces > 1 for f in found):
        return "A hand with more than one ace is counted wrongly."
    if (too_high := _shared(f.too_high for f in found)) is None:
        return None
    return "An ace stays 11 when that busts the hand." if too_high else "An ace counts 1 where 11 would fit."


@_pattern(Crashed)
def _crash(found: Sequence[Crashed], held: Held) -> str | None:
    if all(f.move is not None and not f.move.strip() for f in found):
        return "Your program crashes when the move is an empty line."
    return None


@_pattern(faults.BadInputDraws, faults.BadInputEnds)
def _bad_input(found: Sequence[faults.BadInputActs], held: Held) -> str | None:
    effect = "gives you a card" if isinstance(found[0], faults.BadInputDraws) else "ends your turn"
    if all(f.again for f in found):
        return f"Bad input twice in a row {effect}."
    return None if any(f.move.strip() for f in found) else f"An empty line {effect}."


@_pattern(faults.WrongDeck)
def _wrong_deck(found: Sequence[faults.WrongDeck], held: Held) -> str:
    return f"Your deck {deck_difference(found[0].deck, found[0].right)}."


@_pattern(faults.OpeningTotal)
def _opening_total(found: Sequence[faults.OpeningTotal], held: Held) -> str | None:
    none_left_it = all(f.left - f.right == f.total - f.left for f in found)
    return "The deck is still whole after the deal." if none_left_it else None


@_pattern(faults.NoFinalBlock)
def _no_final_block(found: Sequence[faults.NoFinalBlock], held: Held) -> str | None:
    if all(f.stands for f in found):
        return "There is no final status block when the dealer draws nothing."
    games = _GAMES.get(_shared(f.meaning for f in found))
    return f"{games} have no final status block." if games else None


@_pattern(faults.AsksAfterBust)
def _asks_after_bust(found: Sequence[faults.AsksAfterBust], held: Held) -> str | None:
    total = _shared(f.total for f in found)
    return f"You are asked for a move on exactly {total}, which is a bust." if total else None


@_pattern(faults.TurnCut)
def _turn_cut(found: Sequence[faults.TurnCut], held: Held) -> str | None:
    hits = _shared(f.hits for f in found)
    return f"Your turn ends by itself after hit number {hits}." if hits else None


@_pattern(faults.NoPrompt)
def _no_prompt(found: Sequence[faults.NoPrompt], held: Held) -> str | None:
    total = _shared(f.total for f in found)
    return f"You are not asked for a move when you are dealt exactly {total}." if total else None


@_pattern(faults.NoBlockAfterCard)
def _no_block_after_card(found: Sequence[faults.NoBlockAfterCard], held: Held) -> str | None:
    return "The card that ends your turn is not shown straight away." if all(f.ended for f in found) else None


@_pattern(faults.NotRemoved)
def _not_removed(found: Sequence[faults.NotRemoved], held: Held) -> str | None:
    return "A card that the dealer draws stays in the deck." if all(f.to_dealer for f in found) else None
