"""Puts a dialogue's fault into a beginner's words, which are in messages.yaml under the fault's kind."""

import shlex
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from grader._common import messages
from grader._common.terms import Terms
from grader._model.evidence import Game
from grader._model.exercise import Wording
from grader._model.faults import Fault
from grader._model.naming import Naming
from grader._model.results import NearMiss
from grader._source import Source

from . import faults

_OF_LOGIC = (
    faults.NotSaid,
    faults.NoSuchLine,
    faults.WrongLastLine,
    faults.WrongReturn,
    faults.Said,
    faults.NotAsDescribed,
    faults.AboutOneCase,
    faults.AboutFile,
    faults.AboutSource,
    faults.MissedBug,
)
_OF_ASKING = (faults.EndsEarly, faults.KeepsAsking, faults.WrongPrompt, faults.ExtraLine, faults.WrongExit)
_LONGEST_OCCASION = 80


@lru_cache
def catalogue() -> dict[str, messages.MessageTemplate]:
    return messages.catalogue(Path(__file__).with_name("messages.yaml"))


def occasion_of(game: Game | None, takes_arguments: bool) -> str:
    """Words that tell a run from others where nothing was typed, such as " with the argument `a.csv`"."""
    if not game:
        return ""
    if calls := game.setup.call:
        begun = calls.lines[: len(game.ending.calls)]
        is_sure = begun and game.ending.failed  # or else the run went on, past the call that failed
        return f" in `{begun[-1]}`" if is_sure and len(begun[-1]) <= _LONGEST_OCCASION else ""
    arguments = game.setup.given.arguments
    if not arguments:
        return " when it was given no arguments" if takes_arguments else ""
    return f" when it was given `{shlex.join(arguments)[:_LONGEST_OCCASION]}`"


def word(
    kind: str, fault: Fault, source: Source, naming: Naming, hints: Mapping[str, str], occasion: str = ""
) -> Wording:
    """`hints` are the teacher's own, by scenario."""
    facts = messages.facts(fault, source, naming, Terms())
    facts["when"] = facts.get("when") or occasion
    if isinstance(fault, faults.InScenario):
        facts["setting"] = "" if fault.secret is None else f"The secret was {fault.secret}. "
    if "printed" in facts:
        facts["shown"] = {"": "nothing", "\n": "nothing more"}.get(facts["printed"], f"`{facts['printed']}`")
    if isinstance(fault, faults.AboutText) and fault.then_asks and not fault.printed:
        facts["shown"] = "nothing" if isinstance(fault, faults.WrongPrompt) else "only a question"
    if isinstance(fault, faults.WrongLastLine):
        last = f"The last line that it printed{facts['when']} was {facts['shown']}."
        facts["closing"] = last if fault.printed else f"It printed {facts['shown']}{facts['when']}."
    if isinstance(fault, faults.AboutCall):
        outcome = fault.outcome or (fault.wanted and f"return `{fault.wanted[:250]}`")
        facts |= {
            "outcome": outcome or "come back to its caller",
            "and_outcome": outcome and f", and {outcome}",
        }
    if isinstance(fault, faults.AboutSource):
        facts["place"] = source.place(fault.source_line or 0)
    wording = catalogue()[kind].filled(facts)
    if isinstance(fault, faults.AboutCall) and fault.difference:
        wording = replace(wording, wanted=f"{wording.wanted} {fault.difference[:300]}")
    if isinstance(fault, faults.WrongArguments) and fault.call.endswith("()"):
        wording = replace(wording, wanted="It must work when it is given no values.")
    if isinstance(fault, faults.FailingTest):
        return replace(wording, hint=fault.advice or wording.hint)
    if isinstance(fault, faults.Misworded):
        return replace(wording, near_miss=NearMiss(fault.printed[:300], fault.wanted[:300]))
    if isinstance(fault, _OF_LOGIC + _OF_ASKING):
        return replace(wording, hint=hints.get(fault.scenario) or wording.hint)
    return wording
