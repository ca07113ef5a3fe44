"""The games from which a dialect is learnt, as the values that each of their turns printed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader._blackjack.game.cards import Card, Hand
from grader._blackjack.game.dialect import After, CardWords, Meaning, Spot
from grader._blackjack.transcript.spots import Value, meaning_at, values_in
from grader._session.probing import saying
from grader._session.transcript import Transcript, first_lines, words_in

from .keys import Keys
from .talker import Talker

_GAMES, _DEALS = 96, 24
_HITS = (0, 1, 12, 0, 1, 2)
_MOST_RUNAWAYS = 2  # for one way of playing
_MOST_LINES = 200
_USUALLY = 0.7


class SampleTurn(NamedTuple):
    after: After
    values: Sequence[Value]  # their cards are mere points, with an ace as 1
    as_shown: Sequence[Value]  # the same, with ranks and suits
    lines: Sequence[str]
    goes_on: bool  # another move is asked for
    is_cut_short: bool = False  # it went on to show other cards as a deal does, and that is left out

    def meant(self, meanings: Mapping[Spot, Meaning]) -> list[Meaning | None]:
        """One for each value. A line may show the dealer's face-up card at first, and its hand later."""
        found: list[Meaning | None] = []
        for value in self.values:
            meaning = meaning_at(value.spot, meanings)
            found.append("dealer_hand" if meaning == "dealer_card" and len(value.cards) > 1 else meaning)
        return found

    def at(self, spot: Spot) -> Value | None:
        return next((value for value in self.values if value.spot == spot), None)


class SampleGame(NamedTuple):
    talk: Transcript
    turns: Sequence[SampleTurn]


def play_sample(talker: Talker, keys: Keys | None) -> list[Transcript]:
    """Without keys, only the deal."""
    talks = []
    runaways: Counter[bool] = Counter()
    for seed in range(1, (_GAMES if keys else _DEALS) + 1):
        hits = _HITS[seed % len(_HITS)]
        if talker.bench.spent or runaways[hits > 2] >= _MOST_RUNAWAYS:
            continue
        talks.append(talker.talk(seed, keys.hitting(hits) if keys else saying()))
        runaways[hits > 2] += talks[-1].ending.runaway
    return talks


def read_sample(talks: Iterable[Transcript], keys: Keys | None, words: CardWords) -> list[SampleGame]:
    games = _without_chance_headings([_read_game(talk, keys, words) for talk in talks])
    stood = [game.turns[1] for game in games if game.turns[1:] and game.turns[1].after == "stand"]
    if stood and all(turn.goes_on for turn in stood):
        dealing = [spot.shape for spot in varying_spots([game.turns[0] for game in games])]
        return [_first_round(game, dealing) for game in games] if dealing else games
    return games


def _read_game(talk: Transcript, keys: Keys | None, words: CardWords) -> SampleGame:
    turns = []
    for turn in talk.turns:
        after: After = "deal" if turn.typed is None else "hit" if keys and turn.typed == keys.hit else "stand"
        # What comes before the deal is in the reader's first beat too.
        lines = first_lines(
            talk.lines[0 if after == "deal" else turn.span.start : turn.span.stop], _MOST_LINES
        )
        shown = values_in(lines, after, words)
        values = [value._replace(cards=as_points(value.cards)) for value in shown]
        turns.append(SampleTurn(after, values, shown, lines, bool(keys and turn.site in keys.sites)))
    return SampleGame(talk, turns)


def _without_chance_headings(games: list[SampleGame]) -> list[SampleGame]:
    """A line that has a label, and comes once after a move, is known whatever remark stands above it."""
    turns: Counter[After] = Counter()
    headings: dict[tuple[After | None, str], Counter[str | None]] = defaultdict(Counter)
    for turn in (turn for game in games for turn in game.turns if turn.goes_on):
        turns[turn.after] += 1
        spots = [value.spot for value in turn.values if value.spot.slot == 0 and words_in(value.spot.shape)]
        shapes = Counter(spot.shape for spot in spots)
        for spot in (spot for spot in spots if shapes[spot.shape] == 1):
            headings[spot.after, spot.shape][spot.heading] += 1
    loose = set()
    for (after, shape), times in headings.items():
        if after and max(times.values()) < _USUALLY * turns[after] <= times.total():
            loose.add((after, shape))

    def loosened(value: Value) -> Value:
        is_loose = (value.spot.after, value.spot.shape) in loose
        return value._replace(spot=value.spot._replace(heading=None)) if is_loose else value

    def in_turn(turn: SampleTurn) -> SampleTurn:
        return turn._replace(values=[*map(loosened, turn.values)], as_shown=[*map(loosened, turn.as_shown)])

    return [game._replace(turns=[*map(in_turn, game.turns)]) for game in games] if loose else games


def _first_round(game: SampleGame, dealing: Sequence[str]) -> SampleGame:
    """For a program that deals again unasked. `dealing` is the shapes of the values that a deal shows."""
    for index, turn in enumerate(game.turns):
        shapes = [value.spot.shape for value in turn.values]
        starts = [n for n in range(len(shapes)) if shapes[n : n + len(dealing)] == dealing]
        # The turn's own table may be in the same lines as a deal.
        later = starts[1:] if index == 0 else [start for start in starts if start > 0]
        if later or (starts and turn.after == "stand"):
            end = (later or starts)[0]
            dealt_first = [value.cards for value in game.turns[0].values]
            is_other_deal = any(value.cards not in dealt_first for value in turn.values[end:])
            last = turn._replace(
                values=turn.values[:end],
                as_shown=turn.as_shown[:end],
                goes_on=False,
                is_cut_short=is_other_deal,
            )
            return game._replace(turns=[*game.turns[:index], last])
    return game


@lru_cache(maxsize=4096)
def as_points(cards: Hand) -> Hand:
    """One line may show a king of hearts, and another the same card as 10."""
    return tuple([Card(str(card.value)) for card in cards])


def varying_spots(turns: Sequence[SampleTurn]) -> dict[Spot, list[Value]]:
    """Those that most of these turns have, and at which they differ. They are in the order printed."""
    by_spot: dict[Spot, list[Value]] = defaultdict(list)
    for turn in turns:
        for value in turn.values:
            by_spot[value.spot].append(value)
    usual = {spot: values for spot, values in by_spot.items() if len(values) >= _USUALLY * len(turns)}
    return {spot: values for spot, values in usual.items() if varies(values)}


def varies(values: Iterable[Value]) -> bool:
    return len({(value.cards, value.number) for value in values}) > 1


@lru_cache(maxsize=4096)
def totals(hand: Hand) -> range:
    """Every total that a program might give these cards, however it counts its aces."""
    low = sum(card.value for card in hand)
    return range(low, low + 10 * sum(card.is_ace for card in hand) + 1, 10)
