"""Reads Blackjack's own settings and scenarios from an assignment."""

import re
from functools import partial
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from grader._assignment.documents import Document
from grader._assignment.handouts import handout_for
from grader._assignment.settings import Settings, rubric_schema
from grader._assignment.slips import Conventions
from grader._common import handing_in
from grader._model.exercise import Scenario

from .feedback.pictures import presentation
from .game.layout import Layout
from .game.notation import Notation
from .game.problems import problems
from .game.rules import RULE_TITLES, Rules
from .game.spec import Spec, Strings, Wording
from .game.words import MOVES, Words
from .naming import FILE_NAME, naming

# Every command imports this module, so those that play Blackjack are imported only when they are needed.
if TYPE_CHECKING:
    from .exercise import Blackjack

_Rubric = rubric_schema([*RULE_TITLES, *handing_in.RULES])
_SWITCHES = {
    "aces": "aces: 1/11",
    "hole-card": "hole_card: true",
    "bet": "chips: 100",
    "bad-input": "bad_input: true",
    **{rule: f"{rule}: true" for rule in ("naturals", "double", "split", "rounds")},
}


class BlackjackSettings(Settings):
    wording: Wording = "exact"
    rules: Rules = Rules()
    strings: Strings = Strings()
    moves: Words = Words()
    cards: Notation = Notation()
    status: Layout = Layout()
    rubric: _Rubric = msgspec.field(default_factory=_Rubric)  # type: ignore[valid-type]


class BlackjackReader:
    schema = BlackjackSettings
    conventions = Conventions(compared=("strings", "cards", "status", "expect", "moves"), moves=MOVES)
    base = "classic"
    naming = staticmethod(naming)
    presentation = staticmethod(presentation)

    def exercise(self, settings: BlackjackSettings, document: Document) -> "Blackjack":
        from .exercise import Blackjack

        spec = _spec(settings)
        for problem, place in problems(spec):
            raise document.error(problem, *place)
        # Only this file's points: those that are inherited go quietly with their rule.
        for rule, points in document.data.get("rubric", {}).items():
            if float(points) and not spec.applies(rule):
                raise document.error(f"the rule `{rule}` is off, {_why_off(rule, spec)}", "rubric", rule)
        handout = handout_for(document, self.base)
        return Blackjack(spec, settings.file_name or FILE_NAME, handout, settings.starter)

    def scenario(self, document: Document, exercise: "Blackjack", expectations: bool) -> Scenario:
        from .scenarios import read_scenario

        return read_scenario(document, exercise.spec, expectations)


def _why_off(rule: str, spec: Spec) -> str:
    if reason := spec.unshowable().get(rule):
        return f"as {reason}. Show one in `status`, or delete these points."
    if rule == "final-line" and spec.wording == "free":
        return "as the wording is free. Set `wording: exact`, or delete these points."
    switch = _SWITCHES.get(rule, "deal_only: false")
    return f"so its points would not count. Add `{switch}` under `rules`, or delete these points."


def _spec(settings: BlackjackSettings) -> Spec:
    """With what follows from the settings: cards without suits, and the sample's questions in their words."""
    rules, strings, words = settings.rules, settings.strings, settings.moves
    if settings.cards.card and "{suit}" not in settings.cards.card:
        rules = replace(rules, suits=False)
    for key in ("prompt", "again"):
        text = re.sub(
            r"'(hit|stand|double|split|yes|no)'", partial(_in_own_words, words), getattr(strings, key)
        )
        strings = replace(strings, **{key: text})
    return Spec(rules, strings, settings.strict, words, settings.cards, settings.status, settings.wording)


def _in_own_words(words: Words, quoted: re.Match[str]) -> str:
    word = getattr(words, quoted[1])
    return quoted[0] if word == quoted[1] else f"{quoted[1]} ({word})"
