"""Turns a solution's own lines into the format that students must keep to, if the teacher asks for that."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec

from grader._blackjack.dialects.keys import Keys
from grader._blackjack.dialects.talker import Talker, cannot
from grader._blackjack.game.layout import HAND_FIELDS
from grader._blackjack.game.notation import Notation
from grader._blackjack.game.rules import BEST, Rules
from grader._blackjack.game.spec import BLOCK_FIELDS, Spec
from grader._blackjack.game.templates import places
from grader._blackjack.transcript.format import is_ruler
from grader._blackjack.transcript.prompts import words_of
from grader._session.transcript import Transcript

from .games import SLOT, Scene, with_slots
from .notation import learn_notation
from .results import learn_results
from .status import View, learn_view, without_stray_rulers

Settings = dict[str, Any]  # as in assignment.yaml


def with_format(settings: Settings, scenes: Sequence[Scene], talker: Talker, keys: Keys) -> Settings:
    """Add the solution's cards, lines and strings to the settings of its play."""
    rules = msgspec.convert(settings["rules"], Rules)
    talks = [scene.talk for scene in scenes if scene.turn.typed is None]
    cards = learn_notation(talks) | {"hand": "{cards}"}
    scenes = with_slots(scenes, Spec(rules, cards=msgspec.convert(cards, Notation)))
    views = _views(scenes, rules)
    status = without_stray_rulers({moment: view.lines for moment, view in views.items()})
    results = learn_results(scenes, rules, {re.sub(r"\{\w+\}", SLOT, t) for v in status.values() for t in v})
    is_hit_then_final = {*status["hit"], *status["final"]} <= {*views["bust"].every}
    if is_hit_then_final or status["bust"] == status["hit"] == status["final"]:
        del status["bust"]
    if {*status["dealer_bust"]} == {*status["final"]}:
        del status["dealer_bust"]
    for moment in ("hit", "final"):
        if status[moment] == status["deal"]:
            del status[moment]
    settings = settings | {
        "rules": settings["rules"] | results.rules | {"result_last": results.is_last},
        "cards": cards,
        "status": status,
        "strings": results.strings | settings["strings"] | _prompt(keys, talks),
        "after_table": results.after_table,
    }
    _refuse_echoes(settings, talker, talks[0])
    return _with_brackets_on_the_hand(settings)


def _views(scenes: Sequence[Scene], rules: Rules) -> dict[str, View]:
    busts = [s for s in scenes if s.kind == "ended by hit" and rules.count(s.player) > BEST]

    def view(kind: str, needs: str, dealer_is_over: bool = False) -> View:
        known = [s for s in scenes if s.kind == kind and s.player and (s.dealer or kind != "stand")]
        alike = [scene for scene in known if (rules.count(scene.dealer) > BEST) == dealer_is_over]
        return learn_view(alike or known, rules, kind == "stand", needs)

    return {
        "deal": view("deal", "player_hand"),
        "hit": view("hit", "player_hand"),
        "final": view("stand", "dealer_hand"),
        "bust": learn_view(busts, rules, True, "player_hand"),
        "dealer_bust": view("stand", "dealer_hand", dealer_is_over=True),
    }


def _prompt(keys: Keys, talks: Sequence[Transcript]) -> dict[str, str]:
    """For the sample games, if it is always the same and says what to type."""
    prompts = {talk.turns[0].prompt for talk in talks if talk.turns[0].site in keys.sites}
    prompt = prompts.pop().lower()
    is_plain = not prompts and all(word.lower() in prompt for word in (keys.hit, keys.stand))
    return {"prompt": keys.asked.last.prompt} if is_plain else {}


def _refuse_echoes(settings: Settings, talker: Talker, talk: Transcript) -> None:
    """A name or a bet that was typed before the deal would be taken for part of the required text."""
    required = [
        *(line for lines in settings["status"].values() for line in lines),
        *settings["strings"].values(),
    ]
    for answer in talker.opening:
        echo = re.compile(rf"(?<!\w){re.escape(answer)}(?!\w)", re.IGNORECASE)
        if answer.lower() not in ("", "y", "yes", "1") and (
            line := next(
                (
                    line
                    for line in required
                    if line != settings["strings"].get("prompt") and echo.search(line)
                ),
                None,
            )
        ):
            raise cannot(talk, f"The line `{line}` repeats `{answer}`, which was typed before the deal.")


def _with_brackets_on_the_hand(settings: Settings) -> Settings:
    lines = [line for each in settings["status"].values() for line in each]
    fields = [(line, field) for line in lines for field in places(line) if field in HAND_FIELDS]
    if not all(f"[{{{field}}}]" in line for line, field in fields):
        return settings
    status = {
        moment: [re.sub(r"\[(\{\w+_hand\})\]", r"\1", line) for line in each]
        for moment, each in settings["status"].items()
    }
    return settings | {"status": status, "cards": settings["cards"] | {"hand": "[{cards}]"}}


def as_standard_block(settings: Settings) -> Settings | None:
    """The same reading as `classic`'s block with other labels, which is judged more closely, if it is one."""
    lines = settings["status"]["deal"]
    fields = [field for field in BLOCK_FIELDS if not field.startswith(("second", "bet"))]
    rows = [line.removesuffix(f" {{{field}}}") for line, field in zip(lines[1:-1], fields, strict=False)]
    is_block = (
        len(lines) == len(fields) + 2 and lines[0] == lines[-1] and not any(map(places, [lines[0], *rows]))
    )
    if not is_block or len(settings["status"]) > 1:
        return None
    labels = dict(zip(fields, rows, strict=True)) | {"ruler": lines[0]}
    return settings | {"status": {}, "strings": labels | settings["strings"]}


def without_decoration(settings: Settings) -> Settings:
    """A row of dashes shows nothing of the game, so no student loses a point for leaving it out."""

    def is_decoration(line: str) -> bool:
        return is_ruler(line) and not places(line) and not words_of(line)

    status = settings["status"].items()
    return settings | {
        "status": {m: [line for line in each if not is_decoration(line)] for m, each in status}
    }
