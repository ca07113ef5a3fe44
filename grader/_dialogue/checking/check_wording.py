"""Puts what a check found into a beginner's words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from grader._common import messages
from grader._model.exercise import Vocabulary, Wording
from grader._model.faults import Fault, Kind

from . import check_faults
from .check_faults import PREFIX, RULE, InCheck

if TYPE_CHECKING:
    from .cases import AnyCheck

_STEERED = "The grader steered your random numbers to get this run, which can also happen by chance."
_RANKED_WITH = "wrong-return"


@lru_cache
def _catalogue() -> dict[str, messages.MessageTemplate]:
    every = messages.catalogue(Path(__file__).with_name("messages.yaml"))
    return {kind: template for kind, template in every.items() if template.rule == RULE}


def kinds(of_scenarios: Mapping[str, Kind]) -> dict[str, Kind]:
    """A check can find any fault that a scenario can, and those of its own."""
    own = dict.fromkeys(_catalogue(), Kind(RULE, of_scenarios[_RANKED_WITH].rank, "wrong"))
    return {PREFIX + name: replace(kind, rule=RULE) for name, kind in {**of_scenarios, **own}.items()}


def vocabulary(fault: InCheck, of_scenarios: Vocabulary, checks: Sequence["AnyCheck"]) -> Vocabulary:
    """What edits may draw on: also the texts that the check names."""
    check = next(each for each in checks if each.name == fault.check)
    named = [each for each in check.constants if isinstance(each, str)]
    texts = tuple(dict.fromkeys((*of_scenarios.texts, *named)))
    numbers = (*of_scenarios.numbers, *(each for each in check.constants if isinstance(each, int)))
    clues = ("random.",) if isinstance(fault.fault, check_faults.AboutPick) else ()
    return replace(of_scenarios, texts=texts, alternatives=(texts,), numbers=numbers, clues=clues)


def word(fault: InCheck, hint: str, as_for_a_scenario: Callable[[Fault], Wording]) -> Wording:
    """`hint` is the teacher's own."""
    inner = fault.fault
    if inner.kind in _catalogue():
        facts = msgspec.structs.asdict(inner)
        facts["What"] = facts.get("what", "")[:1].upper() + facts.get("what", "")[1:]
        wording = _catalogue()[inner.kind].filled(facts)
    else:
        wording = as_for_a_scenario(inner)
    if hint and isinstance(inner, check_faults.Unmet | check_faults.BadPick):
        wording = replace(wording, hint=hint)
    setting = "" if isinstance(inner, check_faults.AboutPick) else fault.setting
    parts = setting, wording.seen.strip(), _STEERED if fault.is_steered else ""
    return replace(wording, seen=" ".join(filter(None, parts)))
