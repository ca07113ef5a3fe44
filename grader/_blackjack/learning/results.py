"""Finds the line with which a solution announces each way that a game can end.

It is the last line that goes with that ending and not with its opposite. No English is understood here.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from grader._blackjack.dialects.talker import cannot
from grader._blackjack.game.cards import FACES
from grader._blackjack.game.rules import BEST, Rules
from grader._blackjack.game.spec import Strings
from grader._blackjack.transcript.prompts import words_of
from grader._model.learner import CannotLearn

from .games import Parsed, Scene
from .status import labelled

_ALWAYS, _USUALLY, _SELDOM = 0.95, 0.7, 0.3
_ENDINGS = {
    "win": "the player has more than the dealer",
    "loss": "the player has less than the dealer",
    "dealer_bust": "the dealer goes over 21",
    "bust": "the player goes over 21",
    "tie": "the counts are equal",
}
_OPPOSITES = {
    "win": "loss",
    "dealer_bust": "loss",
    "face": "loss",
    "ten": "loss",
    "loss": "win",
    "bust": "win",
}
_OPPOSITES |= {"dealer_blackjack": "win", "made_21": "loss"}
_BOTH = "both_blackjack"


class LearntResults(NamedTuple):
    strings: dict[str, str]
    rules: dict[str, object]  # the settings that follow from them
    is_last: bool  # nothing is printed after it
    after_table: bool  # it follows the last hand


def by_ending(scenes: Sequence[Scene], rules: Rules) -> dict[str, list[Scene]]:
    """Only those whose ending is plain."""
    found: dict[str, list[Scene]] = {name: [] for name in (*_ENDINGS, *_OPPOSITES, _BOTH)}
    for scene in scenes:
        if scene.kind in ("deal", "hit") or not scene.player:
            continue
        player, dealer = rules.count(scene.player), rules.count(scene.dealer or scene.up)
        if (
            scene.kind == "stand"
            and scene.dealer
            and player < BEST
            and (dealer != BEST or len(scene.dealer) > 2)
        ):
            found[Rules().outcome(player, dealer)].append(scene)
        elif scene.kind == "ended by hit" and player > BEST >= dealer:
            found["bust"].append(scene)
        elif rules.wins_by_hitting(scene.player) and dealer < BEST:
            found["made_21"].append(scene)
        elif rules.naturals and len(scene.player) == 2 and player == BEST > dealer:
            found["face" if any(card.rank in FACES for card in scene.player) else "ten"].append(scene)
        elif rules.natural(scene.player) and rules.dealer_natural(scene.dealer):
            found[_BOTH].append(scene)
        elif player < BEST and (scene.kind == "ended by deal" or rules.dealer_natural(scene.dealer)):
            found["dealer_blackjack"].append(scene)
    return found


def learn_results(scenes: Sequence[Scene], rules: Rules, status: Collection[str]) -> LearntResults:
    """`status` is the templates of the table, which are never a result."""
    endings = by_ending(scenes, rules)
    playing = _shares([scene for scene in scenes if scene.kind in ("deal", "hit")])
    shares = {name: _shares(each) for name, each in endings.items()}
    shares["win"] = shares["win"] or shares["dealer_bust"]
    lines: dict[str, list[Parsed]] = {}
    for name, games in endings.items():
        rivals = [shares[_OPPOSITES[name]]] if name in _OPPOSITES else []
        own = [
            shape
            for shape, share in shares[name].items()
            if share > _USUALLY
            and words_of(shape)
            and playing.get(shape, 0) < _SELDOM
            and shape not in status
            if all(rival.get(shape, 0) < _SELDOM for rival in rivals)
            if min(shares["win"].get(shape, 0), shares["loss"].get(shape, 0)) < _SELDOM
        ]
        model = max(games, key=lambda scene: sum(line.shape in own for line in scene.lines), default=None)
        lines[name] = (
            [line for line in model.lines if line.shape in own and not _has_a_hand(line)] if model else []
        )
        if name in _ENDINGS and name not in rules.never_by_counts and not lines[name]:
            raise _no_result(name, games, [scene for scene in scenes if scene.kind == "stand"], status)
    text = {name: _template(endings[name], each[-1], rules) for name, each in lines.items() if each}
    text = {"win": text["dealer_bust"], "tie": Strings().tie} | text  # for endings that never come
    strings = {name: text[name] for name in ("win", "dealer_bust", "loss", "tie")}
    settings: dict[str, object] = {}
    if rules.tie != "tie":
        del strings["tie"]
    if text.get("made_21", text["win"]) != text["win"]:
        strings["made_21"] = text["made_21"]
    if text["bust"] != text["loss"]:
        strings["bust"] = text["bust"]
    if own_lines := [line for line in lines["bust"][:-1] if shares["loss"].get(line.shape, 0) < _SELDOM]:
        strings["bust_line"] = _template(endings["bust"], own_lines[-1], rules)
    _add_naturals(text, rules, strings, settings)
    shapes = {each[-1].shape for each in lines.values() if each}
    endings_seen = [_after_result(scene, shapes) for name in _ENDINGS for scene in endings[name]]
    is_last = not any(after for after in endings_seen)
    after_table = not any(hand for _, hand in (pair for after in endings_seen for pair in after))
    return LearntResults(strings, settings, is_last, after_table)


def _no_result(
    name: str, games: Sequence[Scene], stood: Sequence[Scene], status: Collection[str]
) -> CannotLearn:
    """Shows a game that differs from the others with its ending, if there is one."""
    when = f"{_ENDINGS[name]}, by the usual values of the cards"
    if not games:
        return cannot(stood[0].talk, f"There was no game in which {when}.")
    always = {shape for shape, share in _shares(stood).items() if share > _ALWAYS}.union(status)
    closings: dict[str, list[tuple[Scene, Parsed]]] = defaultdict(list)
    for scene in games:
        if own := [line for line in scene.lines if line.shape not in always and words_of(line.shape)]:
            closings[own[-1].shape].append((scene, own[-1]))
    examples = [each[0] for each in sorted(closings.values(), key=len, reverse=True)]
    if not examples:
        return cannot(games[0].talk, f"Where {when}, no line says so.")
    scene, line = examples[:2][-1]
    but = f"but here it prints `{line.printed.text}`" if examples[1:] else "as it does for other results"
    usual = examples[0][1].printed.text
    return cannot(scene.talk, f"Where {when}, it most often prints `{usual}`, {but}.", line.printed)


def _add_naturals(
    text: Mapping[str, str], rules: Rules, strings: dict[str, str], settings: dict[str, object]
) -> None:
    natural = text.get("face") or text.get("ten")
    if not natural:
        return
    strings["blackjack"] = natural
    if not rules.ranks or text.get("ten", natural) == natural:
        settings["blackjack"] = "any"
    if rules.dealer_naturals and "dealer_blackjack" in text:
        if text["dealer_blackjack"] != text["loss"]:
            strings["dealer_blackjack"] = text["dealer_blackjack"]
        if text.get(_BOTH, text["tie"]) not in (text["tie"], text["dealer_blackjack"], natural):
            strings[_BOTH] = text[_BOTH]


def _shares(scenes: Sequence[Scene]) -> dict[str, float]:
    times = Counter(shape for scene in scenes for shape in dict.fromkeys(line.shape for line in scene.lines))
    return {shape: count / len(scenes) for shape, count in times.items()}


def _has_a_hand(line: Parsed) -> bool:
    return any(len(slot.cards) > 1 for slot in line.slots)


def _template(scenes: Sequence[Scene], like: Parsed, rules: Rules) -> str:
    sample = [(scene, line) for scene in scenes for line in scene.lines if line.shape == like.shape]
    if template := labelled(sample, rules, ("player_count", "dealer_count")):
        return template
    scene, line = sample[0]
    raise cannot(
        scene.talk, "A result may quote the two counts, and this one holds another figure.", line.printed
    )


def _after_result(scene: Scene, shapes: Collection[str]) -> list[tuple[str, bool]]:
    """Each line after it, prompts included, and whether it holds a hand."""
    result = max((line.printed.number for line in scene.lines if line.shape in shapes), default=None)
    hands = {line.printed.number for line in scene.lines if _has_a_hand(line)}
    later = [line for line in scene.turn.lines if result is not None and line.number > result]
    return [(line.text, line.number in hands) for line in later]
