"""Works out a solution's rules from its games: how it counts aces, where its dealer stops, and its deck."""

from collections.abc import Sequence
from itertools import product
from typing import Literal

from msgspec.structs import replace

from grader._blackjack.dialects.keys import Keys
from grader._blackjack.dialects.talker import Talker, cannot
from grader._blackjack.feedback.phrases import dealer_goal
from grader._blackjack.game.cards import Hand, without
from grader._blackjack.game.rules import DECK_SIZE, Rules
from grader._blackjack.referee.dealer_checks import kindest_order
from grader._blackjack.transcript.prompts import words_of
from grader._model.running import Setup
from grader._session.probing import saying

from .endings import Finish
from .games import Scene

_TOTALS = (17, 16, 18, 15, 19, 14, 20)  # the usual first, as it wins a tie
_MOST_ODD_TURNS = 0.25
_SOFT: tuple[Literal["stand", "hit"], ...] = ("stand", "hit")


def fit_dealer(scenes: Sequence[Scene], rules: Rules) -> tuple[Rules, float]:
    """The rules under which most of its dealer's turns were right, and their share."""
    turns = _dealers_turns(scenes)

    def share(rules: Rules) -> float:
        return 1 - len(_odd_turns(turns, rules)) / len(turns)

    options = product(_TOTALS, _SOFT if rules.aces == "1/11" else _SOFT[:1])
    readings = [replace(rules, dealer_stands_on=total, soft_17=soft) for total, soft in options]
    readings += [replace(rules, dealer_draws_to="player"), replace(rules, dealer_draws_to="past_player")]
    readings += [replace(rules, dealer_draws_to="total_and_player", dealer_stands_on=n) for n in _TOTALS]
    best = max(readings, key=share)
    return best, share(best)


def require_a_dealers_rule(scenes: Sequence[Scene], rules: Rules) -> None:
    """A dealer who is wrong now and then is left for the grader to show."""
    turns = _dealers_turns(scenes)
    odd = _odd_turns(turns, rules)
    if len(odd) > _MOST_ODD_TURNS * len(turns):
        raise cannot(
            odd[0].talk,
            f"The dealer must draw up to a total from {min(_TOTALS)} to {max(_TOTALS)}, or to the player's. "
            f"Drawing {dealer_goal(rules)} fits best, and this game is one of many that it does not fit.",
        )


def _dealers_turns(scenes: Sequence[Scene]) -> list[Scene]:
    return [scene for scene in scenes if scene.kind == "stand" and scene.dealer]


def _odd_turns(turns: Sequence[Scene], rules: Rules) -> list[Scene]:
    """A solution may sort the dealer's hand, or show its newest card first."""
    reorders = any(without(turn.up, turn.dealer[:2]) for turn in turns)

    def is_right(turn: Scene) -> bool:
        house, hand = rules.against(rules.count(turn.player)), turn.dealer
        if reorders:
            hand = turn.up + kindest_order(turn.up, without(hand, turn.up), house)
        return _is_played_out(hand, house)

    return [turn for turn in turns if not is_right(turn)]


def _is_played_out(hand: Hand, rules: Rules) -> bool:
    return not rules.dealer_draws(hand) and all(rules.dealer_draws(hand[:n]) for n in range(2, len(hand)))


def finishes(scenes: Sequence[Scene]) -> list[Finish]:
    """How each game ended, where the player's last hand was shown."""
    in_play = {words_of(line.shape) for s in scenes if s.kind in ("deal", "hit") for line in s.lines}
    found = []
    for scene in scenes:
        if scene.player and scene.kind not in ("deal", "hit"):
            lines = frozenset(words_of(line.shape) for line in scene.lines) - in_play
            found.append(Finish(scene.player, scene.dealer or scene.up, scene.kind == "stand", lines))
    return found


def count_decks(talker: Talker, keys: Keys, scenes: Sequence[Scene], rules: Rules) -> str:
    """For a solution that does not show its deck's size: by the cards that repeat, and by how it picks."""
    tables = (scene.player + (scene.dealer or scene.up) for scene in scenes)
    one_deck = replace(rules, decks="1").deck()
    if rules.suits and not any(
        table.count(card) > one_deck.count(card) for table in tables for card in table
    ):
        return "1"
    seed = keys.asked.setup.seed
    watching = Setup(seed, record=True, survey=True)
    dealt, hit = (talker.talk(seed, saying(*typed), watching).ending for typed in ((), (keys.hit,)))
    for_the_hit = {(kind, options) for kind, options, _ in hit.draws[len(dealt.draws) :]}
    if for_the_hit and for_the_hit <= {(kind, options) for kind, options, _ in dealt.draws}:
        return "infinite"
    sizes = [len(pile.labels) for pile in dealt.piles] + [draw.options for draw in dealt.draws]
    return str(max((size // DECK_SIZE for size in sizes if size % DECK_SIZE == 0 < size), default=1))
